use std::time::Duration;

use serde_json::json;
use stockroute_testkit::{Signal, eventually, order};

use crate::{parcels, shop, with};

#[tokio::test]
async fn a_hold_takes_the_cheapest_plan_and_a_confirm_commits_it() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 500, &[("A", 5)]).await;
    shop.warehouse("south", "30336", 400, &[("B", 5)]).await;
    shop.warehouse("west", "89502", 1000, &[("A", 5), ("B", 5)]).await;

    let quote = shop.post("/v1/plans", order(&[("A", 2), ("B", 1)])).await.ok();
    assert_eq!(shop.levels("east", "A").await, [5, 0, 0]);
    let reply = shop.hold(&[("A", 2), ("B", 1)]).await;
    assert_eq!(reply.status, 201);
    let hold = reply.ok();
    for plan in [&quote, &hold] {
        assert_eq!(parcels(plan), "east: 2 A; south: 1 B");
        assert_eq!((&plan["cost"], &plan["optimal"], &plan["lower_bound"]), (&json!(900), &json!(true), &json!(900)));
        assert_eq!(plan["destination"]["subdivision"], "NY");
    }
    assert_eq!((&hold["status"], &hold["version"]), (&json!("held"), &json!(1)));
    assert_eq!(shop.reread(&hold).await.ok(), hold);
    assert_eq!(shop.levels("east", "A").await, [5, 2, 0]);

    for _ in 0..2 {
        let sale = shop.step(&hold, "confirm", json!({})).await.ok();
        assert_eq!((&sale["status"], &sale["version"]), (&json!("confirmed"), &json!(2)));
        assert_eq!([shop.levels("east", "A").await, shop.levels("south", "B").await], [[5, 0, 2], [5, 0, 1]]);
    }
    shop.step(&hold, "release", json!({})).await.refused(409, "invalid_state");
}

#[tokio::test]
async fn units_in_several_warehouses_add_up_to_just_the_order() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("PAIR", 1), ("BULK", 10)]).await;
    shop.warehouse("west", "89502", 200, &[("PAIR", 1), ("BULK", 15)]).await;
    assert_eq!(parcels(&shop.hold(&[("PAIR", 2)]).await.ok()), "east: 1 PAIR; west: 1 PAIR");

    shop.post("/v1/reservations", with(order(&[("BULK", 13)]), json!({"strategy": "nearest"}))).await.ok();
    assert_eq!([shop.levels("east", "BULK").await, shop.levels("west", "BULK").await], [[10, 10, 0], [15, 3, 0]]);
}

#[tokio::test]
async fn two_lines_of_one_sku_are_summed_before_the_check() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let refusal = shop.hold(&[("A", 3), ("A", 3)]).await.refused(409, "insufficient_stock");
    assert_eq!(refusal["shortages"], json!([{"sku": "A", "requested": 6, "available": 5}]));
    assert_eq!(parcels(&shop.hold(&[("A", 3), ("A", 2)]).await.ok()), "east: 3 A, 2 A");
    assert_eq!(shop.levels("east", "A").await, [5, 5, 0]);
}

#[tokio::test]
async fn a_split_order_whose_last_line_is_short_leaves_every_cell_untouched() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    shop.warehouse("west", "89502", 100, &[("B", 5), ("C", 1)]).await;
    let before = (shop.all("/v1/warehouses/east/stock").await, shop.all("/v1/warehouses/west/stock").await);
    let refusal = shop.hold(&[("A", 1), ("B", 1), ("C", 2)]).await.refused(409, "insufficient_stock");
    assert_eq!(refusal["shortages"], json!([{"sku": "C", "requested": 2, "available": 1}]));
    assert_eq!((shop.all("/v1/warehouses/east/stock").await, shop.all("/v1/warehouses/west/stock").await), before);
}

#[tokio::test]
async fn one_warehouses_deficit_does_not_hide_anothers_stock() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    shop.sell(&[("A", 5)]).await.ok();
    shop.post("/v1/warehouses/east/adjustments", json!({"force": true, "lines": [{"sku": "A", "delta": -5}]}))
        .await
        .ok();
    assert_eq!(shop.cell("east", "A").await["short"], 5);
    shop.warehouse("west", "89502", 200, &[("A", 3)]).await;
    assert_eq!(parcels(&shop.hold(&[("A", 3)]).await.ok()), "west: 3 A");
}

#[tokio::test]
async fn a_second_release_frees_nothing() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let (first, _second) = (shop.hold(&[("A", 2)]).await.ok(), shop.hold(&[("A", 3)]).await.ok());
    for _ in 0..2 {
        assert_eq!(shop.step(&first, "release", json!({})).await.ok()["status"], "released");
        assert_eq!(shop.levels("east", "A").await, [5, 3, 0]);
    }
    shop.step(&first, "confirm", json!({})).await.refused(409, "invalid_state");
}

#[tokio::test]
async fn a_hold_ends_by_itself_unless_it_is_extended() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let brief =
        |units, seconds| shop.post("/v1/reservations", with(order(&[("A", units)]), json!({"ttl_seconds": seconds})));
    let extended = brief(1, 3).await.ok();
    shop.step(&extended, "extend", json!({"ttl_seconds": 600})).await.ok();
    let lapsing = brief(2, 3).await.ok();

    eventually("the hold is swept", async || (shop.levels("east", "A").await == [5, 1, 0]).then_some(())).await;
    shop.step(&lapsing, "confirm", json!({})).await.refused(409, "reservation_expired");
    shop.step(&lapsing, "extend", json!({"ttl_seconds": 60})).await.refused(409, "reservation_expired");
    assert_eq!(shop.step(&lapsing, "release", json!({})).await.ok()["status"], "expired");
    assert_eq!(shop.step(&extended, "confirm", json!({})).await.ok()["status"], "confirmed");
}

#[tokio::test]
async fn a_hold_whose_deadline_passes_while_the_service_is_down_is_freed_on_its_return() {
    let mut shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 1)]).await;
    let hold = shop.post("/v1/reservations", with(order(&[("A", 1)]), json!({"ttl_seconds": 2}))).await.ok();
    shop.node.stop(Signal::KILL);
    tokio::time::sleep(Duration::from_millis(2100)).await;
    shop.node.restart().await;
    eventually("the hold is swept", async || (shop.levels("east", "A").await == [1, 0, 0]).then_some(())).await;
    assert_eq!(shop.reread(&hold).await.ok()["status"], "expired");
}

#[tokio::test]
async fn an_untracked_product_is_always_available_and_in_no_shipment() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 1)]).await;
    shop.post("/v1/products", json!({"products": [{"sku": "CARD", "tracked": false}]})).await.ok();
    assert_eq!(parcels(&shop.hold(&[("CARD", 9), ("A", 1)]).await.ok()), "east: 1 A");

    let sale = shop.sell(&[("CARD", 2)]).await.ok();
    assert_eq!((parcels(&sale).as_str(), &sale["status"]), ("", &json!("confirmed")));
    let cancelled = shop.step(&sale, "cancel", json!({})).await.ok();
    assert_eq!((&cancelled["status"], &cancelled["lines"][0]["cancelled"]), (&json!("cancelled"), &json!(2)));
}

#[tokio::test]
async fn an_order_of_two_thousand_lines_works() {
    let shop = shop().await;
    let skus: Vec<_> = (0..2000).map(|number| format!("SKU-{number}")).collect();
    let stock: Vec<_> = skus.iter().map(|sku| (sku.as_str(), 2)).collect();
    shop.warehouse("east", "08817", 100, &stock[..1200]).await;
    shop.warehouse("west", "89502", 100, &stock[1200..]).await;
    let hold = shop.hold(&skus.iter().map(|sku| (sku.as_str(), 1)).collect::<Vec<_>>()).await.ok();
    shop.step(&hold, "confirm", json!({})).await.ok();
    for (warehouse, count) in [("east", 1200), ("west", 800)] {
        let cells = shop.all(&format!("/v1/warehouses/{warehouse}/stock?limit=500")).await;
        assert_eq!(cells.iter().filter(|cell| cell["committed"] == 1 && cell["held"] == 0).count(), count);
    }
}
