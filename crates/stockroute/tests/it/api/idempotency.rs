use futures_util::future::join_all;
use serde_json::json;
use stockroute_testkit::{Shop, eventually};

use crate::{PROGRAM, shop};

#[tokio::test]
async fn fifty_concurrent_repeats_of_one_key_hold_once() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 100), ("LAST", 1)]).await;
    shop.warehouse("west", "89502", 100, &[("B", 100)]).await;
    for (key, lines) in [("plenty", [("A", 1), ("B", 1)]), ("last", [("LAST", 1), ("B", 1)])] {
        let replies = join_all((0..50).map(async |_| shop.hold(&lines).key(key).until_answered().await)).await;
        assert!(replies.iter().all(|reply| reply.status == 201 && reply.body["id"] == replies[0].body["id"]));
        assert_eq!(replies.iter().filter(|reply| !reply.is_replay()).count(), 1);
    }
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "B").await], [[100, 1, 0], [100, 2, 0]]);
}

#[tokio::test]
async fn a_key_belongs_to_one_request_on_one_path() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let hold = shop.hold(&[("A", 1)]).key("k").await.ok();
    assert_eq!(shop.hold(&[("A", 1)]).key("\"k\"").await.ok(), hold);
    shop.hold(&[("A", 2)]).key("k").await.refused(422, "idempotency_key_reused");
    shop.hold(&[("A", 99)]).key("k").await.refused(422, "idempotency_key_reused");
    assert!(!shop.step(&hold, "confirm", json!({})).key("k").await.is_replay());
    assert!(shop.step(&hold, "confirm", json!({})).key("k").await.is_replay());
    assert_eq!(shop.levels("east", "A").await, [5, 0, 1]);
}

#[tokio::test]
async fn a_refusal_is_not_remembered() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 1)]).await;
    shop.hold(&[("A", 2)]).key("k").await.refused(409, "insufficient_stock");
    shop.adjust("east", &[("A", 1)]).await.ok();
    let reply = shop.hold(&[("A", 2)]).key("k").await;
    assert_eq!((reply.status, reply.is_replay()), (201, false));
}

#[tokio::test]
async fn every_post_that_changes_something_replays() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 9)]).await;
    let sale = shop.sell(&[("A", 6)]).await.ok();
    let hold = shop.hold(&[("A", 1)]).await.ok();
    let one = json!({"lines": [{"sku": "A", "quantity": 1}]});
    let counts = json!({"lines": [{"sku": "A", "on_hand": 20, "expected_on_hand": 13}, {"sku": "B", "on_hand": 1}]});
    let requests = [
        shop.adjust("east", &[("A", 4)]),
        shop.post("/v1/warehouses/east/counts", counts),
        shop.request("POST", "/v1/stock/imports?warehouse=east&counted_at=now").bytes("sku,quantity\nA,30\n"),
        shop.shipment_step(&sale, "east", "ship", one.clone()),
        shop.step(&sale, "cancel", one.clone()),
        shop.step(&sale, "returns", json!({"warehouse": "east", "lines": one["lines"]})),
        shop.step(&hold, "extend", json!({"ttl_seconds": 60})),
        shop.post("/v1/products", json!({"products": [{"sku": "A"}]})),
        shop.post("/v1/keys", json!({"name": "web", "role": "checkout"})),
        shop.post("/v1/warehouses/east/reroute", json!({})),
    ];
    for request in requests.map(|request| request.key("k")) {
        let (first, again) = (request.until_answered().await, request.until_answered().await);
        assert_eq!((first.is_replay(), again.is_replay(), again.status), (false, true, first.status), "{}", again.text);
        assert_eq!(again.body, first.ok());
    }
    assert_eq!(shop.levels("east", "A").await, [30, 1, 4]);
    assert_eq!(shop.all("/v1/keys").await.len(), 1);
}

#[tokio::test]
async fn a_key_is_forgotten_after_its_window() {
    let shop = Shop::open(PROGRAM, &[("idempotency-seconds", "1")]).await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let first = shop.hold(&[("A", 1)]).key("k").await.ok();
    // A repeat that meets the key at the moment when it expires gets 503.
    let fresh =
        async || Some(shop.hold(&[("A", 1)]).key("k").until_answered().await).filter(|reply| !reply.is_replay());
    assert_ne!(eventually("the key is forgotten", fresh).await.ok()["id"], first["id"]);
}

#[tokio::test]
async fn a_key_in_the_query_is_refused_and_sells_nothing() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 9)]).await;
    for name in ["Idempotency-Key", "idempotency_key"] {
        shop.sell(&[("A", 1)]).query(&[(name, "same")]).await.invalid("must be sent as a header");
    }
    assert_eq!(shop.levels("east", "A").await, [9, 0, 0]);
}
