use axum::http::StatusCode;
use serde_json::json;
use stockroute_testkit::{Shop, eventually, order};

use crate::{PROGRAM, receiver::Receiver, shop, with};

#[tokio::test]
async fn an_erased_customer_is_in_no_answer_and_the_stock_is_as_it_was() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 10)]).await;
    shop.warehouse("west", "89502", 100, &[("B", 10)]).await;
    let hold = async |customer: &str, postal_code: &str| {
        let destination = json!({"country": "US", "postal_code": postal_code});
        let who = json!({"customer": customer, "reference": format!("{customer}-order"), "destination": destination});
        shop.post("/v1/reservations", with(order(&[("A", 1), ("B", 1)]), who)).await.ok()
    };
    let (shipped, released) = (hold("lovelace", "94103").await, hold("lovelace", "94103").await);
    let (open, anothers) = (hold("lovelace", "60601").await, hold("babbage", "30303").await);
    shop.step(&shipped, "confirm", json!({})).await.ok();
    for warehouse in ["east", "west"] {
        shop.shipment_step(&shipped, warehouse, "ship", json!({"tracking": "1Z-lovelace"})).await.ok();
    }
    shop.step(&released, "release", json!({})).await.ok();

    let erase = || shop.post("/v1/erasures", json!({"customer": "lovelace"}));
    let first = erase().key("once").await.ok();
    assert_eq!(first, json!({"erased": [shipped["id"], released["id"]], "open": [open["id"]], "more": false}));
    assert_eq!(erase().key("once").await.ok(), first);
    assert_eq!(shop.reread(&open).await.ok()["customer"], "lovelace");
    shop.step(&open, "release", json!({})).await.ok();
    assert_eq!(erase().await.ok()["erased"], json!([open["id"]]));

    shop.step(&released, "confirm", json!({"reacquire": true})).await.refused(409, "invalid_state");
    let back = json!({"warehouse": "east", "lines": [{"sku": "A", "quantity": 1}], "restock": true});
    assert_eq!(shop.step(&shipped, "returns", back).await.ok()["destination"]["precision"], "country");
    let shown = json!([shop.events("").await, shop.all("/v1/reservations").await]).to_string();
    assert!(["lovelace", "\"94103\"", "\"60601\""].iter().all(|trace| !shown.contains(trace)), "{shown}");
    assert_eq!(shop.reread(&anothers).await.ok(), anothers);
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "B").await], [[10, 1, 0], [9, 1, 0]]);

    shop.post("/v1/erasures", json!({})).await.invalid("just one");
    shop.post("/v1/erasures", json!({"customer": "a", "reference": "b"})).await.invalid("just one");
}

#[tokio::test]
async fn an_erased_customer_is_in_no_stream_and_no_delivery_that_was_waiting() {
    let (shop, receiver) = (Shop::open(PROGRAM, &[("webhook-allow", "127.0.0.1/32")]).await, Receiver::start().await);
    shop.warehouse("east", "08817", 100, &[("A", 10)]).await;
    receiver.answer(|_| StatusCode::SERVICE_UNAVAILABLE);
    shop.post("/v1/webhooks", json!({"url": receiver.url("/"), "types": ["reservation.released"]})).await.ok();
    // While anyone follows, the node keeps the newest events in memory.
    let mut live = shop.get("/v1/events?after=now&type=reservation.held&type=reservation.released").follow().await;
    shop.hold(&[("A", 1)]).await.ok();
    live.take(1).await;
    let hold = shop.post("/v1/reservations", with(order(&[("A", 1)]), json!({"customer": "lovelace"}))).await.ok();
    shop.step(&hold, "release", json!({})).await.ok();
    let seen = live.take(2).await;
    let has_failed = async || receiver.received().first().map(|first| assert!(first.body.contains("lovelace")));
    eventually("a delivery has failed", has_failed).await;

    shop.post("/v1/erasures", json!({"customer": "lovelace"})).await.ok();
    let resumed = shop.get("/v1/events?type=reservation.released").query(&[("after", seen[0]["id"].as_str().unwrap())]);
    let streamed = resumed.follow().await.take(1).await;
    // An attempt that was under way during the erasure must not be the one that succeeds.
    let under_way = receiver.received().len();
    eventually("it is tried again", async || (receiver.received().len() > under_way).then_some(())).await;
    receiver.answer(|_| StatusCode::OK);
    for events in [streamed, receiver.events(1).await] {
        assert_eq!(events[0]["id"], seen[1]["id"]);
        assert!(!events[0].to_string().contains("lovelace"), "{}", events[0]);
    }
}
