//! Purchase orders and their receipts.

use serde_json::{Value, json};
use stockroute_testkit::{Shop, order};

use crate::{in_turn, shop, supply::*, with};

async fn open() -> Shop {
    let shop = shop().await;
    open_warehouse(&shop, "east", 100).await;
    open_warehouse(&shop, "west", 900).await;
    shop
}

/// Of its first line: `quantity`, `received`, `outstanding` and `promised`.
fn figures(inbound: &Value) -> [u64; 4] {
    ["quantity", "received", "outstanding", "promised"].map(|field| inbound["lines"][0][field].as_u64().unwrap())
}

#[tokio::test]
async fn an_inbound_is_put_read_listed_and_leaves_the_shelf_as_it_was() {
    let shop = open().await;
    let made = expect(&shop, "east/PO-1", 5, &[("B", 2), ("A", 10)]).await;
    assert_eq!((made.status, &made.body["status"], figures(&made.body)), (201, &json!("open"), [10, 0, 10, 0]));
    let again = shop.put(&inbound("east/PO-1"), made.body.clone()).await;
    assert_eq!((again.status, &again.body), (200, &made.body));
    let cell = shop.cell("east", "A").await;
    assert_eq!(["on_hand", "available", "incoming"].map(|field| cell[field].clone()), [0, 0, 10].map(Value::from));
    shop.hold(&[("A", 1)]).await.refused(409, "insufficient_stock");

    expect(&shop, "east/PO-2", 3, &[("A", 1)]).await.ok();
    receive(&shop, "east/PO-2", &[]).await.ok();
    for (query, ids) in
        [("limit=1", json!(["PO-1", "PO-2"])), ("status=received", json!(["PO-2"])), ("sku=B", json!(["PO-1"]))]
    {
        let found = shop.all(&format!("/v1/warehouses/east/inbounds?{query}")).await;
        assert_eq!(Value::from_iter(found.iter().map(|inbound| inbound["id"].clone())), ids, "{query}");
    }
    shop.request("DELETE", &inbound("east/PO-1")).await.refused(409, "invalid_state");
    shop.request("DELETE", "/v1/warehouses/east").await.refused(409, "invalid_state");
    shop.post("/v1/warehouses/east/deletions", json!({"skus": ["B"]})).await.refused(409, "invalid_state");
    close(&shop, "east/PO-1").await.ok();
    shop.post("/v1/warehouses/east/deletions", json!({"skus": ["B"]})).await.ok();
    shop.request("DELETE", &inbound("east/PO-1")).await.ok();
    shop.get(&inbound("east/PO-1")).await.refused(404, "not_found");
    assert_eq!(expect(&shop, "east/PO-1", 5, &[("A", 1)]).await.status, 201);
}

#[tokio::test]
async fn what_cannot_be_an_inbound_or_a_receipt_is_refused_with_its_cause() {
    let shop = open().await;
    expect(&shop, "east/backorder", 5, &[("A", 1)]).await.invalid("backorder");
    expect(&shop, "east/PO-1", 5, &[]).await.invalid("lines");
    expect(&shop, "east/PO-1", 5, &[("A", 1), ("A", 2)]).await.invalid("stands twice");
    expect(&shop, "east/PO-1", 99_999, &[("A", 1)]).await.invalid("expected_on");
    let skus: Vec<_> = (0..2_001).map(|number| format!("S{number}")).collect();
    let many: Vec<_> = skus.iter().map(|sku| (sku.as_str(), 2)).collect();
    expect(&shop, "east/PO-1", 5, &many).await.invalid("2000");
    expect(&shop, "none/PO-1", 5, &[("A", 1)]).await.refused(404, "not_found");
    receive(&shop, "east/PO-1", &[]).await.refused(404, "not_found");

    expect(&shop, "east/PO-1", 5, &many[..2_000]).await.ok();
    receive(&shop, "east/PO-1", &[("S0", 1), ("a", 1)]).await.invalid("has no a");
    assert_eq!(receive(&shop, "east/PO-1", &[]).await.ok()["status"], "received");
    assert_eq!(shop.levels("east", "S1999").await, [2, 0, 0]);
}

#[tokio::test]
async fn partial_repeated_and_excess_receipts_each_count_once() {
    let shop = open().await;
    expect(&shop, "east/PO-1", 5, &[("A", 10)]).await.ok();
    let sale = preorder(&shop, &[("A", 6)]).await.ok();
    let first = || receive(&shop, "east/PO-1", &[("A", 4)]).key("pallet-1");
    first().await.ok();
    let partly = becomes(&shop, &sale, "east PO-1: 2 A; east: 4 A").await;
    assert_eq!((&partly["cost"], &partly["optimal"]), (&json!(200), &json!(false)));
    let repeated = first().await;
    assert!(repeated.is_replay());
    assert_eq!(figures(&repeated.body)[..3], [10, 4, 6]);
    receive(&shop, "east/PO-1", &[("A", 5)]).key("pallet-1").await.refused(422, "idempotency_key_reused");

    receive(&shop, "east/PO-1", &[("A", 1)]).await.ok();
    becomes(&shop, &sale, "east PO-1: 1 A; east: 5 A").await;
    let excess = receive(&shop, "east/PO-1", &[("A", 8)]).await.ok();
    assert_eq!((&excess["status"], &figures(&excess)[..3]), (&json!("received"), &[10, 13, 0][..]));
    settles(&shop, "east", "A", [13, 0, 6, 0, 0]).await;
    assert_eq!(figures(&receive(&shop, "east/PO-1", &[]).await.ok()), [10, 13, 0, 0]);

    close(&shop, "east/PO-1").await.ok();
    assert!(first().await.is_replay());
    receive(&shop, "east/PO-1", &[("A", 1)]).await.refused(409, "invalid_state");
    expect(&shop, "east/PO-1", 5, &[("A", 20)]).await.refused(409, "invalid_state");
    assert_eq!(shop.levels("east", "A").await, [13, 0, 6]);
}

#[tokio::test]
async fn an_overdue_inbound_promises_from_today_and_a_receipt_that_a_count_has_seen_adds_nothing() {
    let shop = open().await;
    expect(&shop, "east/PO-1", -7, &[("A", 5)]).await.ok();
    let sale = preorder(&shop, &[("A", 2)]).await.ok();
    assert_eq!([&sale["shipments"][0]["expected_on"], &sale["shipments"][0]["ships_on"]], [&day(-7), &day(0)]);

    shop.post("/v1/warehouses/east/counts", json!({"counted_at": "now", "lines": [{"sku": "A", "on_hand": 5}]}))
        .await
        .ok();
    let an_hour_ago = jiff::Timestamp::now() - jiff::SignedDuration::from_hours(1);
    let late = shop.post(&format!("{}/receive", inbound("east/PO-1")), json!({"occurred_at": an_hour_ago})).await.ok();
    assert_eq!(late["status"], "received");
    becomes(&shop, &sale, "east: 2 A").await;
    settles(&shop, "east", "A", [5, 0, 2, 0, 0]).await;
}

#[tokio::test]
async fn a_receipt_serves_sales_before_holds_and_the_oldest_first_whatever_the_safety_stock() {
    let shop = open().await;
    expect(&shop, "east/PO-1", 5, &[("A", 4)]).await.ok();
    shop.request("PATCH", "/v1/warehouses/east/stock")
        .json(&json!({"lines": [{"sku": "A", "safety_stock": 9}]}))
        .await
        .ok();
    let hold = wait_with(&shop, &[("A", 1)], json!({})).await.ok();
    let mut sales = Vec::new();
    for _ in 0..3 {
        sales.push(in_turn(preorder(&shop, &[("A", 1)])).await);
    }
    let ids: Vec<_> = sales.iter().map(|sale| sale["id"].clone()).collect();
    assert_eq!((listed(&shop, "east", "").await, listed(&shop, "east", "waiting=true").await), (vec![], ids.clone()));
    shop.shipment_step(&sales[0], "east", "ship", json!({})).await.refused(409, "invalid_state");
    shop.shipment_step(&sales[0], "east", "accept", json!({})).await.refused(409, "invalid_state");

    receive(&shop, "east/PO-1", &[("A", 2)]).await.ok();
    settles(&shop, "east", "A", [2, 0, 2, 2, 2]).await;
    assert_eq!(
        (listed(&shop, "east", "").await, listed(&shop, "east", "awaits=PO-1").await),
        (ids[..2].into(), ids[2..].into())
    );
    let served = shop.reread(&sales[0]).await.ok()["shipments"][0].clone();
    assert_eq!([&served["id"], &served["ships_on"]], [&sales[0]["shipments"][0]["id"], &json!(day(0))]);
    shop.shipment_step(&sales[0], "east", "ship", json!({})).await.ok();

    receive(&shop, "east/PO-1", &[]).await.ok();
    becomes(&shop, &hold, "east: 1 A").await;
    settles(&shop, "east", "A", [3, 1, 2, 0, 0]).await;
    shop.step(&hold, "confirm", json!({})).await.ok();
    assert_eq!(shop.events("type=stock.back_in_stock").await, [] as [Value; 0]);
}

#[tokio::test]
async fn an_inbound_that_slips_moves_its_orders_dates_and_tells_of_it() {
    let shop = open().await;
    expect(&shop, "east/PO-1", 5, &[("A", 5)]).await.ok();
    let (sale, hold) = (preorder(&shop, &[("A", 1)]).await.ok(), wait_with(&shop, &[("A", 1)], json!({})).await.ok());
    assert_eq!((&sale["promised_by"], &sale["late"]), (&json!(day(7)), &json!(false)));
    expect(&shop, "east/PO-1", 40, &[("A", 5)]).await.ok();
    for order in [&sale, &hold] {
        let has_moved =
            async || Some(shop.reread(order).await.ok()).filter(|now| now["shipments"][0]["ships_on"] == day(40));
        let moved = stockroute_testkit::eventually("the order has the new day", has_moved).await;
        assert_eq!((&moved["shipments"][0]["delivers_by"], &moved["late"]), (&json!(day(42)), &json!(order == &sale)));
    }
    preorder(&shop, &[("A", 1)]).await.refused(409, "insufficient_stock");
    // It keeps its place through an edit, although it would not have waited so long.
    let address = json!({"destination": {"country": "US", "postal_code": "94103"}});
    assert_eq!(sources(&shop.step(&sale, "edit", address).await.ok()), "east PO-1: 1 A");

    let delays = shop.events("type=inbound.delayed").await;
    assert_eq!(
        (delays.len(), &delays[0]["subject"], &delays[0]["data"]["expected_on"]),
        (1, &json!("east/PO-1"), &json!(day(40)))
    );
    assert_eq!(shop.events("type=reservation.rescheduled").await.len(), 2);
    let for_older_readers = shop.events("").await;
    assert!(for_older_readers.iter().all(|event| !event["type"].as_str().unwrap().starts_with("inbound")));
    assert_eq!(for_older_readers.iter().filter(|event| event["type"] == "reservation.amended").count(), 3);
}

#[tokio::test]
async fn the_newest_orders_lose_the_units_of_an_inbound_that_shrinks_or_is_closed() {
    let shop = open().await;
    expect(&shop, "east/PO-1", 5, &[("A", 6)]).await.ok();
    let mut sales = Vec::new();
    for _ in 0..3 {
        sales.push(in_turn(preorder(&shop, &[("A", 2)])).await);
    }
    shop.adjust("west", &[("A", 1)]).await.ok();
    expect(&shop, "east/PO-1", 5, &[("A", 3)]).await.ok();
    becomes(&shop, &sales[1], "east PO-1: 1 A; west: 1 A").await;
    becomes(&shop, &sales[2], "east PO-1!: 2 A").await;
    assert_eq!(shop.reread(&sales[0]).await.ok(), sales[0]);
    assert_eq!(listed(&shop, "east", "supply_lost=true").await, [sales[2]["id"].clone()]);
    assert_eq!(shop.events("type=reservation.supply_lost").await.len(), 1);
    assert_eq!(shop.events("type=reservation.resupplied").await.len(), 1);

    expect(&shop, "east/PO-1", 5, &[("A", 5)]).await.ok();
    becomes(&shop, &sales[2], "east PO-1: 2 A").await;
    receive(&shop, "east/PO-1", &[("A", 2)]).await.ok();
    assert_eq!(close(&shop, "east/PO-1").await.ok()["status"], "closed");
    becomes(&shop, &sales[0], "east: 2 A").await;
    becomes(&shop, &sales[1], "east PO-1!: 1 A; west: 1 A").await;
    shop.request("DELETE", &inbound("east/PO-1")).await.refused(409, "invalid_state");

    // Supply that turns up later is found without being asked for.
    expect(&shop, "west/PO-2", 9, &[("A", 3)]).await.ok();
    becomes(&shop, &sales[1], "west PO-2: 1 A; west: 1 A").await;
    becomes(&shop, &sales[2], "west PO-2: 2 A").await;
    settles(&shop, "east", "A", [2, 0, 2, 0, 0]).await;
}

#[tokio::test]
async fn units_that_come_damaged_serve_nobody() {
    let shop = open().await;
    expect(&shop, "east/PO-1", 5, &[("A", 3)]).await.ok();
    let (older, newer) = (in_turn(preorder(&shop, &[("A", 2)])).await, in_turn(preorder(&shop, &[("A", 1)])).await);
    let damaged = with(lines(&[("A", 1)]), json!({"state": "damaged", "note": "crushed"}));
    shop.post(&format!("{}/receive", inbound("east/PO-1")), damaged).await.ok();
    becomes(&shop, &newer, "east PO-1!: 1 A").await;
    receive(&shop, "east/PO-1", &[]).await.ok();
    becomes(&shop, &older, "east: 2 A").await;
    assert_eq!(shop.cell("east", "A").await["unsellable"], json!({"damaged": 1}));
    let receipts = shop.events("type=inbound.received").await;
    let told = |event: &Value| ["units", "received", "quantity", "note"].map(|field| event["data"][field].clone());
    assert_eq!(json!(Vec::from_iter(receipts.iter().map(told))), json!([[1, 1, 3, "crushed"], [2, 3, 3, null]]));
}

#[tokio::test]
async fn a_seller_runs_its_own_inbounds_within_its_quota_and_sees_no_other() {
    let shop = open().await;
    let acme = shop.as_role(json!({"role": "seller", "seller": "acme"})).await;
    open_warehouse(&acme, "acme-1", 100).await;
    shop.request("PATCH", "/v1/sellers/acme").json(&json!({"quotas": {"cells": 3}})).await.ok();
    expect(&shop, "east/PO-1", 5, &[("A", 3)]).await.ok();
    expect(&acme, "east/PO-2", 5, &[("A", 3)]).await.refused(404, "not_found");
    receive(&acme, "east/PO-1", &[]).await.refused(404, "not_found");
    for id in ["acme-1/PO-1", "acme-1/PO-2", "acme-1/PO-2"] {
        expect(&acme, id, 5, &[("A", 3)]).await.ok();
    }
    expect(&acme, "acme-1/PO-3", 5, &[("A", 3)]).await.refused(409, "invalid_state");
    assert_eq!(acme.all("/v1/incoming").await.len(), 2);
    assert_eq!(acme.events("type=inbound.changed").await.len(), 2);

    let of_acme = json!({"confirm": true, "lines": [{"sku": "A", "quantity": 4, "seller": "acme"}]});
    let sale = wait_with(&shop, &[], of_acme).await.ok();
    assert_eq!(sources(&sale), "acme-1 PO-1: 3 A; acme-1 PO-2: 1 A");
    shop.request("PATCH", "/v1/sellers/acme").json(&json!({"suspended": true})).await.ok();
    shop.request("DELETE", "/v1/sellers/acme").await.refused(409, "invalid_state");
    shop.step(&sale, "cancel", json!({})).await.ok();
    shop.request("DELETE", "/v1/sellers/acme").until_answered().await.ok();
    assert_eq!(shop.all("/v1/incoming?seller=*").await.len(), 1);
}

#[tokio::test]
async fn logistics_sees_what_is_coming_to_a_region_and_availability_agrees_with_checkout() {
    let shop = open().await;
    let local = json!({"address": {"country": "US", "postal_code": "89502"}, "rates": [{"max_km": 100}]});
    shop.put("/v1/warehouses/reno", local).await.ok();
    shop.adjust("west", &[("A", 1)]).await.ok();
    for (name, days, units) in [("east/PO-1", 9, 10), ("west/PO-2", 4, 5), ("reno/PO-3", 2, 7)] {
        expect(&shop, name, days, &[("A", units)]).await.ok();
    }
    preorder(&shop, &[("A", 3)]).await.ok();
    let logistics = shop.as_role(json!({"role": "logistics"})).await;
    let coming = logistics.all("/v1/incoming?country=US&postal_code=10001&limit=1").await;
    let told = |line: &Value| ["expected_on", "inbound", "outstanding", "promised"].map(|field| line[field].clone());
    assert_eq!(
        json!(Vec::from_iter(coming.iter().map(told))),
        json!([[day(4), "PO-2", 5, 2], [day(9), "PO-1", 10, 0]])
    );
    assert_eq!(listed(&logistics, "west", "awaits=PO-2").await.len(), 1);

    for (days, units) in [(3, 0), (4, 3), (30, 13)] {
        let query = format!("/v1/availability?sku=A&country=US&postal_code=10001&wait_until={}", day(days));
        assert_eq!(logistics.get(&query).await.ok()["items"][0]["deliverable"], units);
        let refusal = shop.post("/v1/plans", with(order(&[("A", 99)]), json!({"wait_until": day(days)}))).await;
        assert_eq!(refusal.refused(409, "insufficient_stock")["shortages"][0]["available"], units);
    }
}
