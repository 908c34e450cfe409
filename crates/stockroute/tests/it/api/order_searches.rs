//! Finding orders by a part of their names, and by what keeps them from being sent.

use serde_json::{Value, json};
use stockroute_testkit::{Api, eventually, order};

use crate::{shop, supply, with};

async fn found(api: &Api, query: &str) -> Vec<Value> {
    api.all(&format!("/v1/reservations?{query}")).await.into_iter().map(|order| order["id"].clone()).collect()
}

fn ids(orders: &[&Value]) -> Vec<Value> {
    let mut ids = Vec::from_iter(orders.iter().map(|order| order["id"].clone()));
    ids.sort_by_key(ToString::to_string);
    ids
}

#[tokio::test]
async fn a_search_ignores_case_in_any_alphabet_and_takes_the_end_of_an_id() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 9), ("B", 9)]).await;
    let place = async |sku, more| shop.post("/v1/reservations", with(order(&[(sku, 1)]), more)).await.ok();
    let first = place("A", json!({"reference": "WEB-Ü1", "confirm": true})).await;
    let second = place("B", json!({"reference": "100%", "customer": "Jürgen@web-ü.example"})).await;
    let third = place("A", json!({})).await;

    assert_eq!(found(&shop, "search=web-ü").await, ids(&[&first, &second]));
    let page = shop.get("/v1/reservations?search=web-ü&limit=1").await.ok();
    assert_eq!(found(&shop, &format!("search=web-ü&after={}", page["next"].as_str().unwrap())).await.len(), 1);
    assert_eq!(found(&shop, "search=web-ü&status=confirmed").await, ids(&[&first]));
    for query in ["search=JÜRGEN", "search=%25", "search=web&sku=B"] {
        assert_eq!(found(&shop, query).await, ids(&[&second]), "{query}");
    }
    let id = third["id"].as_str().unwrap();
    for end in [id, &id[28..].to_uppercase()] {
        assert_eq!(found(&shop, &format!("search={end}")).await, ids(&[&third]));
    }
    assert_eq!(found(&shop, &format!("search={}", &id[29..])).await, ids(&[]));

    let store = shop.as_role(json!({"role": "warehouse", "warehouses": ["east"], "takes_returns": true})).await;
    store.get("/v1/reservations?reference=100%25&search=jürgen").await.refused(403, "forbidden");
}

#[tokio::test]
async fn sales_are_listed_by_what_keeps_them_from_being_sent() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 6)]).await;
    shop.warehouse("west", "89502", 100, &[("W", 6)]).await;
    for _ in 0..3 {
        shop.sell(&[("A", 2)]).await.ok();
    }
    let (closed_in, sent) = (shop.sell(&[("W", 1)]).await.ok(), shop.sell(&[("W", 1)]).await.ok());
    shop.shipment_step(&sent, "west", "ship", json!({})).await.ok();
    shop.hold(&[("W", 1)]).await.ok();
    supply::expect(&shop, "east/PO-1", 3, &[("P", 5)]).await.ok();
    supply::expect(&shop, "east/PO-2", 3, &[("Q", 5)]).await.ok();
    let (waiting, let_down) =
        (supply::preorder(&shop, &[("P", 1)]).await.ok(), supply::preorder(&shop, &[("Q", 1)]).await.ok());
    assert_eq!([found(&shop, "blocked=short").await, found(&shop, "blocked=stuck").await], [ids(&[]), ids(&[])]);

    shop.post("/v1/warehouses/east/adjustments", json!({"force": true, "lines": [{"sku": "A", "delta": -3}]}))
        .await
        .ok();
    let mut work = shop.all("/v1/warehouses/east/shipments").await;
    assert_eq!(work[0]["version"], 1);
    work.retain(|item| item["short"] == true);
    assert_eq!(work.len(), 2);
    assert_eq!(
        found(&shop, "blocked=short").await,
        Vec::from_iter(work.iter().map(|item| item["reservation"].clone()))
    );
    assert_eq!(found(&shop, "blocked=waiting").await, ids(&[&waiting, &let_down]));
    assert_eq!(found(&shop, "blocked=waiting&sku=Q").await, ids(&[&let_down]));

    supply::close(&shop, "east/PO-2").await.ok();
    shop.put("/v1/warehouses/west", json!({"address": {"country": "US"}, "active": false})).await.ok();
    let are_stuck = async || (found(&shop, "blocked=stuck").await == ids(&[&closed_in, &let_down])).then_some(());
    eventually("both are stuck", are_stuck).await;
}
