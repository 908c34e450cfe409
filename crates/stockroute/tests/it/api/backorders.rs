//! Orders that wait for any rise of a cell's stock.

use serde_json::{Value, json};
use stockroute_testkit::{Api, Request, Shop};

use crate::{in_turn, shop, supply::*, with};

async fn open() -> Shop {
    let shop = shop().await;
    open_warehouse(&shop, "east", 100).await;
    open_warehouse(&shop, "west", 900).await;
    shop
}

fn allow(api: &Api, settings: Value) -> Request {
    api.request("PATCH", "/v1/warehouses/east/stock").json(&json!({"lines": [with(json!({"sku": "A"}), settings)]}))
}

#[tokio::test]
async fn no_more_units_wait_than_the_limit_and_only_for_those_who_will_wait_so_long() {
    let shop = open().await;
    let set = allow(&shop, json!({"backorder_limit": 3, "backorder_days": 10})).await.ok();
    assert_eq!(set["items"], json!([with(shop.cell("east", "A").await, json!({"result": "applied"}))]));
    assert_eq!([&set["items"][0]["backorder_limit"], &set["items"][0]["backorder_days"]], [3, 10]);
    allow(&shop, json!({"backorder_days": 731})).await.invalid("backorder_days");
    shop.sell(&[("A", 1)]).await.refused(409, "insufficient_stock");
    wait_with(&shop, &[("A", 1)], json!({"wait_until": day(9)})).await.refused(409, "insufficient_stock");

    let hold = wait_with(&shop, &[("A", 3)], json!({"wait_until": day(10)})).await.ok();
    assert_eq!(
        (sources(&hold).as_str(), &hold["shipments"][0]["delivers_by"]),
        ("east backorder: 3 A", &json!(day(12)))
    );
    preorder(&shop, &[("A", 1)]).await.refused(409, "insufficient_stock");
    settles(&shop, "east", "A", [0, 0, 0, 0, 3]).await;
    assert_eq!(shop.cell("east", "A").await["short"], 0);
    shop.post("/v1/warehouses/east/deletions", json!({"skus": ["A"]})).await.refused(409, "invalid_state");

    allow(&shop, json!({"backorder_limit": 0})).await.ok();
    shop.step(&hold, "confirm", json!({})).await.ok();
    shop.step(&hold, "cancel", json!({})).await.ok();
    shop.post("/v1/warehouses/east/deletions", json!({"skus": ["A"]})).await.ok();
    assert_eq!(shop.adjust("east", &[("A", 1)]).await.ok()["items"][0]["backorder_days"], 0);
}

#[tokio::test]
async fn every_kind_of_rise_serves_the_oldest_backorder_before_anyone_else() {
    let shop = open().await;
    shop.adjust("east", &[("A", 3)]).await.ok();
    let (sent, unsent) = (shop.sell(&[("A", 1)]).await.ok(), shop.sell(&[("A", 1)]).await.ok());
    shop.shipment_step(&sent, "east", "ship", json!({})).await.ok();
    let change_state =
        |from, to| shop.post("/v1/warehouses/east/moves", with(lines(&[("A", 1)]), json!({"from": from, "to": to})));
    change_state("sellable", "quality_control").await.ok();
    allow(&shop, json!({"backorder_limit": 9})).await.ok();
    expect(&shop, "east/PO-1", 60, &[("A", 1)]).await.ok();

    let rises = [
        shop.adjust("east", &[("A", 1)]),
        shop.post("/v1/warehouses/east/counts", json!({"counted_at": "now", "lines": [{"sku": "A", "on_hand": 3}]})),
        shop.request("POST", "/v1/stock/imports?warehouse=east&counted_at=now").bytes("sku,on_hand\nA,4\n"),
        shop.step(&sent, "returns", with(lines(&[("A", 1)]), json!({"warehouse": "east"}))),
        change_state("quality_control", "sellable"),
        receive(&shop, "east/PO-1", &[]),
        shop.step(&unsent, "cancel", json!({})),
    ];
    let mut backorders = Vec::new();
    for _ in 0..=rises.len() {
        backorders.push(in_turn(preorder(&shop, &[("A", 1)])).await);
    }
    let before = shop.events("type=stock.back_in_stock").await;
    for (rise, oldest) in rises.into_iter().zip(&backorders) {
        rise.await.ok();
        shop.hold(&[("A", 1)]).await.refused(409, "insufficient_stock");
        becomes(&shop, oldest, "east: 1 A").await;
    }
    settles(&shop, "east", "A", [7, 0, 7, 0, 1]).await;
    assert_eq!(shop.events("type=stock.back_in_stock").await, before);
}

#[tokio::test]
async fn backorders_leave_the_safety_stock_and_an_inbounds_own_orders_their_units() {
    let shop = open().await;
    allow(&shop, json!({"backorder_limit": 2, "backorder_days": 1, "safety_stock": 1})).await.ok();
    let backorder = preorder(&shop, &[("A", 2)]).await.ok();
    expect(&shop, "east/PO-1", 5, &[("A", 4)]).await.ok();
    let promised = preorder(&shop, &[("A", 2)]).await.ok();
    receive(&shop, "east/PO-1", &[]).await.ok();
    becomes(&shop, &promised, "east: 2 A").await;
    becomes(&shop, &backorder, "east backorder: 1 A; east: 1 A").await;
    settles(&shop, "east", "A", [4, 0, 3, 0, 1]).await;
}

#[tokio::test]
async fn units_that_are_rejected_as_missing_never_serve_a_backorder() {
    let shop = open().await;
    shop.adjust("east", &[("A", 2)]).await.ok();
    let sale = shop.sell(&[("A", 2)]).await.ok();
    allow(&shop, json!({"backorder_limit": 3})).await.ok();
    preorder(&shop, &[("A", 3)]).await.ok();
    shop.shipment_step(&sale, "east", "reject", json!({"out_of_stock": true, "otherwise": "cancel"})).await.ok();
    settles(&shop, "east", "A", [0, 0, 0, 0, 3]).await;
}

#[tokio::test]
async fn units_that_a_hold_gives_back_to_a_shard_serve_a_backorder() {
    let shop = open().await;
    shop.adjust("east", &[("A", 4)]).await.ok();
    shop.put("/v1/warehouses/east/stock/A/spread", json!({"shards": 2})).await.ok();
    let (hold, _) = (shop.hold(&[("A", 2)]).await.ok(), shop.hold(&[("A", 2)]).await.ok());
    allow(&shop, json!({"backorder_limit": 5, "backorder_days": 3})).await.ok();
    let sale = preorder(&shop, &[("A", 2)]).await.ok();
    shop.step(&hold, "release", json!({})).await.ok();
    becomes(&shop, &sale, "east: 2 A").await;
}
