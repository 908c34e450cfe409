//! The search sink against a stand-in that can fail on demand. `scripts/interop` runs it against OpenSearch.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use axum::Json;
use serde_json::{Value, json};
use stockroute_testkit::{Shop, eventually};

use crate::{
    PROGRAM,
    allocations::{allocate, open_channels},
    receiver::Receiver,
};

#[derive(Default)]
struct Index {
    documents: BTreeMap<String, Value>,
    /// The status and the error's type that a document's updates get.
    faults: BTreeMap<String, (u16, &'static str)>,
}

impl Index {
    fn bulk(&mut self, body: &str) -> Json<Value> {
        let lines: Vec<Value> = body.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let update = |pair: &[Value]| {
            let id = pair[0]["update"]["_id"].as_str().unwrap();
            let (status, kind) = match (self.faults.get(id), self.documents.get_mut(id)) {
                (Some(fault), _) => *fault,
                (None, None) => (404, "document_missing_exception"),
                (None, Some(document)) => {
                    *document = pair[1].clone();
                    return json!({"update": {"status": 200}});
                }
            };
            json!({"update": {"status": status, "error": {"type": kind, "reason": "as told"}}})
        };
        Json(json!({"items": lines.chunks(2).map(update).collect::<Vec<_>>()}))
    }
}

#[tokio::test]
async fn an_index_that_is_missing_is_a_failure_and_gets_no_bulk_request() {
    let server = Receiver::start().await;
    server.answer(|_| axum::http::StatusCode::NOT_FOUND);
    let shop = Shop::open(PROGRAM, &[("search-url", &server.url("/mistyped"))]).await;
    shop.warehouse("east", "08817", 100, &[("A", 1)]).await;
    let failure = async || shop.get("/v1/sinks/search").await.ok()["failure"]["error"].as_str().map(String::from);
    assert_eq!(eventually("the sink fails", failure).await, "there is no such index");
    assert!(server.received().iter().all(|request| request.path == "/mistyped"));
}

#[tokio::test]
async fn the_index_follows_what_the_platform_can_sell_through_each_kind_of_failure() {
    let (server, index) = (Receiver::start().await, Arc::new(Mutex::new(Index::default())));
    let odd = "Z \"7\"/é";
    index.lock().unwrap().documents.extend(["A", "BAD", odd].map(|sku| (sku.into(), Value::Null)));
    index.lock().unwrap().faults.insert("BAD".into(), (400, "mapper_parsing_exception"));
    server.answer({
        let index = index.clone();
        move |body| index.lock().unwrap().bulk(body)
    });
    let shows = async |sku: &str, units: u32| {
        let expected = json!({"doc": {"available": units, "in_stock": units > 0}});
        eventually("the index is current", async || (index.lock().unwrap().documents[sku] == expected).then_some(()))
            .await
    };
    let settings = [("search-url", &*server.url("/products")), ("search-authorization", "ApiKey test")];
    let shop = Shop::open(PROGRAM, &settings).await;
    shop.warehouse("east", "08817", 100, &[("A", 5), ("BAD", 1), ("UNLISTED", 1), (odd, 1)]).await;
    shop.warehouse("west", "89502", 100, &[("A", 7)]).await;
    let acme = shop.as_role(json!({"role": "seller", "seller": "acme"})).await;
    acme.warehouse("acme-1", "30336", 100, &[("A", 100)]).await;
    shows(odd, 1).await;
    shop.hold(&[("A", 2), (odd, 1)]).await.ok();
    shows("A", 10).await;
    shows(odd, 0).await;
    let request = &server.received()[1];
    assert_eq!((&*request.path, request.headers["authorization"].as_bytes()), ("/products/_bulk", &b"ApiKey test"[..]));

    index.lock().unwrap().faults.insert("A".into(), (429, "rejected_execution_exception"));
    shop.adjust("east", &[("A", 1)]).await.ok();
    let is_failing = async || shop.get("/v1/sinks/search").await.ok()["failure"]["error"].as_str().map(String::from);
    assert_eq!(eventually("the failure shows", is_failing).await, "rejected_execution_exception: as told");
    index.lock().unwrap().faults.remove("A");
    shows("A", 11).await;

    // This is the answer to an alias with no write index, which is no fault of the document.
    index.lock().unwrap().faults.insert("A".into(), (400, "illegal_argument_exception"));
    shop.adjust("west", &[("A", 1)]).await.ok();
    let names_it = async || is_failing().await.filter(|error| error.starts_with("illegal_argument_exception"));
    eventually("the failure shows", names_it).await;
    index.lock().unwrap().faults.remove("A");
    shows("A", 12).await;
    let log = shop.all("/v1/sinks/search/deliveries").await;
    assert!(log.iter().any(|entry| entry["sku"] == "BAD") && log.iter().all(|entry| entry["sku"] != "UNLISTED"));

    // Neither of these is an event.
    shop.put("/v1/warehouses/west", json!({"address": {"country": "US"}, "active": false})).await.ok();
    shows("A", 4).await;
    index.lock().unwrap().documents.insert("UNLISTED".into(), Value::Null);
    shop.post("/v1/sinks/search/resync", json!({})).await.ok();
    shows("UNLISTED", 1).await;
}

#[tokio::test]
async fn the_index_shows_whole_kits_and_what_its_channel_may_take() {
    let (server, index) = (Receiver::start().await, Arc::new(Mutex::new(Index::default())));
    index.lock().unwrap().documents.extend(["A", "PAIR"].map(|sku| (sku.into(), Value::Null)));
    server.answer({
        let index = index.clone();
        move |body| index.lock().unwrap().bulk(body)
    });
    let shows = async |units: [u32; 2]| {
        let shown = || ["A", "PAIR"].map(|sku| index.lock().unwrap().documents[sku]["doc"]["available"].clone());
        eventually("the index is current", async || (shown() == units).then_some(())).await;
    };
    let shop = Shop::open(PROGRAM, &[("search-url", &server.url("/products")), ("search-channel", "market")]).await;
    open_channels(&shop).await;
    shop.warehouse("east", "08817", 100, &[("A", 9)]).await;
    let pair = |each: u32| json!({"products": [{"sku": "PAIR", "components": [{"sku": "A", "quantity": each}]}]});
    shop.post("/v1/products", pair(2)).await.ok();
    shows([9, 4]).await;
    shop.hold(&[("A", 2)]).await.ok();
    shows([7, 3]).await;
    allocate(&shop, "shop", json!({"protected": 3})).await.ok();
    shows([4, 2]).await;
    allocate(&shop, "market", json!({"cap": 3})).await.ok();
    shows([3, 1]).await;
    shop.post("/v1/products", pair(1)).await.ok();
    shows([3, 3]).await;
    shop.request("DELETE", "/v1/products/PAIR").await.ok();
    shows([3, 0]).await;
}
