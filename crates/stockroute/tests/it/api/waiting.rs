//! The life of an order that waits for supply.

use serde_json::{Value, json};
use stockroute_testkit::{Shop, eventually, order};

use crate::{in_turn, shop, supply::*, with};

async fn open() -> Shop {
    let shop = shop().await;
    open_warehouse(&shop, "east", 100).await;
    open_warehouse(&shop, "west", 900).await;
    shop
}

#[tokio::test]
async fn a_plan_waits_for_as_few_units_as_it_can_and_then_for_the_earliest_supply() {
    let shop = open().await;
    shop.adjust("west", &[("A", 2)]).await.ok();
    expect(&shop, "east/LATE", 20, &[("A", 9)]).await.ok();
    expect(&shop, "west/SOON", 5, &[("A", 2)]).await.ok();
    let plan =
        |units, more| shop.post("/v1/plans", with(with(order(&[("A", units)]), json!({"wait_until": day(30)})), more));
    for (units, more, expected) in [
        (2, json!({}), "west: 2 A"),
        (3, json!({}), "west SOON: 1 A; west: 2 A"),
        (5, json!({}), "east LATE: 1 A; west SOON: 2 A; west: 2 A"),
        (5, json!({"max_shipments": 2}), "east LATE: 3 A; west: 2 A"),
        (5, json!({"allow_partial": true, "wait_until": day(19)}), "west SOON: 2 A; west: 2 A"),
        (5, json!({"allow_partial": true, "deliver_by": day(21)}), "west SOON: 2 A; west: 2 A"),
    ] {
        let plan = plan(units, more.clone()).await.ok();
        assert_eq!((sources(&plan).as_str(), &plan["optimal"]), (expected, &json!(true)), "{more}");
    }
    let explained = plan(5, json!({"explain": true})).await.ok();
    let east =
        explained["explanation"][0]["candidates"].as_array().unwrap().iter().find(|one| one["warehouse"] == "east");
    assert_eq!(east.unwrap()["delivers_by"], day(22));
    let quotes = shop.post("/v1/quotes", with(order(&[("A", 3)]), json!({"wait_until": day(30)}))).await.ok();
    assert_eq!(quotes["items"][0]["delivers_by"], day(7));
    plan(3, json!({"wait_until": null})).await.refused(409, "insufficient_stock");
}

#[tokio::test]
async fn a_waiting_hold_that_expires_frees_its_place_and_can_be_sold_after_all() {
    let shop = open().await;
    expect(&shop, "east/PO-1", 5, &[("A", 2)]).await.ok();
    let hold = wait_with(&shop, &[("A", 2)], json!({"ttl_seconds": 1})).await.ok();
    settles(&shop, "east", "A", [0, 0, 0, 2, 0]).await;
    shop.step(&hold, "confirm", json!({})).await.refused(409, "reservation_expired");
    assert_eq!(sources(&shop.step(&hold, "confirm", json!({"reacquire": true})).await.ok()), "east PO-1: 2 A");
    preorder(&shop, &[("A", 1)]).await.refused(409, "insufficient_stock");
}

#[tokio::test]
async fn a_waiting_hold_is_amended_with_its_own_units_and_is_not_sold_once_they_are_lost() {
    let shop = open().await;
    expect(&shop, "east/PO-1", 5, &[("A", 3)]).await.ok();
    let hold = wait_with(&shop, &[("A", 2)], json!({})).await.ok();
    let amend =
        |more| shop.put(&format!("/v1/reservations/{}", hold["id"].as_str().unwrap()), with(order(&[("A", 3)]), more));
    amend(json!({})).await.refused(409, "insufficient_stock");
    assert_eq!(sources(&amend(json!({"wait_until": day(5)})).await.ok()), "east PO-1: 3 A");
    expect(&shop, "east/PO-1", 5, &[("A", 1)]).await.ok();
    becomes(&shop, &hold, "east PO-1!: 3 A").await;
    let refusal = shop.step(&hold, "confirm", json!({})).await.refused(409, "insufficient_stock");
    assert_eq!(refusal["shortages"], json!([{"sku": "A", "requested": 3, "available": 1}]));
    shop.step(&hold, "release", json!({})).await.ok();
    settles(&shop, "east", "A", [0, 0, 0, 1, 0]).await;
}

#[tokio::test]
async fn a_waiting_sale_keeps_its_place_through_edits_and_gives_up_waiting_units_first() {
    let shop = open().await;
    shop.adjust("east", &[("A", 1)]).await.ok();
    expect(&shop, "east/PO-1", 5, &[("A", 4), ("B", 1)]).await.ok();
    let (sale, newer) = (in_turn(preorder(&shop, &[("A", 4)])).await, in_turn(preorder(&shop, &[("A", 1)])).await);
    let edit = |body| shop.step(&sale, "edit", body);
    let moved =
        edit(json!({"destination": {"country": "US", "postal_code": "94103"}, "add": [{"sku": "B", "quantity": 1}]}));
    assert_eq!(sources(&moved.await.ok()), "east PO-1: 3 A, 1 B; east: 1 A");
    assert_eq!(sources(&shop.step(&sale, "cancel", lines(&[("A", 1)])).await.ok()), "east PO-1: 2 A, 1 B; east: 1 A");
    edit(json!({"wait_until": null})).await.refused(409, "insufficient_stock");

    shop.step(&sale, "pause", json!({})).await.ok();
    receive(&shop, "east/PO-1", &[("A", 2)]).await.ok();
    becomes(&shop, &sale, "east PO-1: 1 B; east: 3 A").await;
    shop.adjust("west", &[("B", 1)]).await.ok();
    let hurried = edit(json!({"wait_until": null})).await.ok();
    assert_eq!((sources(&hurried).as_str(), &hurried["wait_until"]), ("east: 3 A; west: 1 B", &Value::Null));
    assert_eq!(shop.reread(&newer).await.ok(), newer);
    shop.step(&newer, "cancel", json!({})).await.ok();
    settles(&shop, "east", "A", [3, 0, 3, 2, 0]).await;
}

#[tokio::test]
async fn units_for_a_line_that_may_not_be_split_stay_set_aside_and_go_on_when_it_is_cancelled() {
    let shop = open().await;
    expect(&shop, "east/PO-1", 5, &[("A", 6)]).await.ok();
    let whole = json!({"confirm": true, "lines": [{"sku": "A", "quantity": 3, "split": false}]});
    let (first, second) = (in_turn(wait_with(&shop, &[], whole)).await, in_turn(preorder(&shop, &[("A", 1)])).await);
    receive(&shop, "east/PO-1", &[("A", 2)]).await.ok();
    settles(&shop, "east", "A", [2, 2, 0, 4, 4]).await;
    shop.sell(&[("A", 1)]).await.refused(409, "insufficient_stock");
    shop.adjust("east", &[("A", -1)]).await.refused(409, "insufficient_stock");
    assert_eq!(shop.reread(&second).await.ok(), second);

    shop.step(&first, "cancel", json!({})).await.ok();
    becomes(&shop, &second, "east: 1 A").await;
    settles(&shop, "east", "A", [2, 0, 1, 4, 0]).await;
    shop.sell(&[("A", 1)]).await.ok();
}

#[tokio::test]
async fn a_waiting_shipment_that_is_rejected_or_moved_takes_nothing_off_the_shelf() {
    let shop = open().await;
    expect(&shop, "east/PO-1", 5, &[("A", 4)]).await.ok();
    expect(&shop, "west/PO-2", 9, &[("A", 2)]).await.ok();
    let (rejected, moved) = (preorder(&shop, &[("A", 2)]).await.ok(), preorder(&shop, &[("A", 2)]).await.ok());
    shop.adjust("east", &[("A", 2)]).await.ok();
    let answer = shop.shipment_step(&rejected, "east", "reject", json!({"shelf_empty": true})).await.ok();
    assert_eq!(sources(&answer), "west PO-2: 2 A");
    assert_eq!(
        sources(&shop.shipment_step(&moved, "east", "move", json!({"warehouse": "east"})).await.ok()),
        "east: 2 A"
    );
    settles(&shop, "east", "A", [2, 0, 2, 4, 0]).await;
}

#[tokio::test]
async fn waiting_shipments_keep_to_the_daily_capacity_when_they_are_planned_moved_and_served() {
    let shop = shop().await;
    let east = json!({"address": {"country": "US", "postal_code": "08817"}, "daily_capacity": 2});
    shop.put("/v1/warehouses/east", east).await.ok();
    expect(&shop, "east/PO-1", 5, &[("A", 5)]).await.ok();
    for _ in 0..5 {
        preorder(&shop, &[("A", 1)]).await.ok();
    }
    let leave_from = async |query: &str, first: i64| {
        let are_dated = async || {
            let items = shop.all(&format!("/v1/warehouses/east/shipments?{query}")).await;
            let mut days: Vec<_> = items.iter().map(|item| item["ships_on"].as_str().unwrap().to_owned()).collect();
            days.sort();
            (days == [0, 0, 1, 1, 2].map(|later| day(first + later))).then_some(())
        };
        eventually("the shipments fill the days", are_dated).await;
    };
    leave_from("waiting=true", 5).await;
    expect(&shop, "east/PO-1", 10, &[("A", 5)]).await.ok();
    leave_from("waiting=true", 10).await;
    receive(&shop, "east/PO-1", &[]).await.ok();
    leave_from("", 0).await;
}

#[tokio::test]
async fn a_waiting_order_is_erased_only_once_it_has_ended() {
    let shop = open().await;
    expect(&shop, "east/PO-1", 5, &[("A", 2)]).await.ok();
    let sale = wait_with(&shop, &[("A", 1)], json!({"confirm": true, "customer": "lovelace"})).await.ok();
    let erase = || shop.post("/v1/erasures", json!({"customer": "lovelace"}));
    assert_eq!(erase().await.ok()["open"], json!([sale["id"]]));
    expect(&shop, "east/PO-1", 6, &[("A", 2)]).await.ok();
    receive(&shop, "east/PO-1", &[]).await.ok();
    shop.shipment_step(&becomes(&shop, &sale, "east: 1 A").await, "east", "ship", json!({})).await.ok();
    assert_eq!(erase().await.ok()["erased"], json!([sale["id"]]));
    let timeline = shop.all(&format!("/v1/reservations/{}/events", sale["id"].as_str().unwrap())).await;
    assert!(timeline.iter().any(|entry| entry["action"] == "served" && entry["step"] == "rerouted"));
    let is_gone =
        async || (!json!([timeline, shop.events("type=*").await]).to_string().contains("lovelace")).then_some(());
    eventually("no event names the customer", is_gone).await;
}

#[tokio::test]
async fn units_that_pass_quality_control_go_to_the_preorder_that_they_came_for() {
    let shop = open().await;
    expect(&shop, "east/PO-1", 5, &[("A", 10)]).await.ok();
    let sale = preorder(&shop, &[("A", 9)]).await.ok();
    shop.post(&format!("{}/receive", inbound("east/PO-1")), json!({"state": "quality_control"})).await.ok();
    becomes(&shop, &sale, "east PO-1!: 9 A").await;
    let passed = with(lines(&[("A", 10)]), json!({"from": "quality_control", "to": "sellable"}));
    shop.post("/v1/warehouses/east/moves", passed).await.ok();
    let refusal = shop.sell(&[("A", 2)]).await.refused(409, "insufficient_stock");
    assert_eq!(refusal["shortages"][0]["available"], 1);
    becomes(&shop, &sale, "east: 9 A").await;
    settles(&shop, "east", "A", [10, 0, 9, 0, 0]).await;
}

#[tokio::test]
async fn the_shelf_makes_up_what_a_closed_inbound_lacks_of_an_order_that_must_leave_whole() {
    let shop = open().await;
    let unsplit = json!({"lines": [{"sku": "A", "quantity": 5, "split": false}]});
    for (sku, terms) in [("A", unsplit), ("B", json!({"max_shipments": 1}))] {
        let name = format!("east/PO-{sku}");
        expect(&shop, &name, 5, &[(sku, 5)]).await.ok();
        let sale = wait_with(&shop, &[(sku, 5)], with(json!({"confirm": true}), terms)).await.ok();
        receive(&shop, &name, &[(sku, 3)]).await.ok();
        close(&shop, &name).await.ok();
        shop.adjust("east", &[(sku, 1)]).await.ok();
        settles(&shop, "east", sku, [4, 4, 0, 0, 5]).await;
        shop.adjust("east", &[(sku, 2)]).await.ok();
        becomes(&shop, &sale, &format!("east: 5 {sku}")).await;
        settles(&shop, "east", sku, [6, 0, 5, 0, 0]).await;
    }
}

#[tokio::test]
async fn an_order_that_has_lost_its_supply_displaces_no_older_hold_and_stays_lost_when_edited() {
    let shop = open().await;
    expect(&shop, "east/PO-1", 5, &[("A", 10)]).await.ok();
    let older = wait_with(&shop, &[("A", 6)], json!({})).await.ok();
    let newer = wait_with(&shop, &[("A", 4)], json!({})).await.ok();
    expect(&shop, "east/PO-1", 5, &[("A", 6)]).await.ok();
    becomes(&shop, &newer, "east PO-1!: 4 A").await;
    for reacquire in [false, true] {
        shop.step(&newer, "confirm", json!({"reacquire": reacquire})).await.refused(409, "insufficient_stock");
    }
    shop.step(&older, "confirm", json!({})).await.ok();

    close(&shop, "east/PO-1").await.ok();
    becomes(&shop, &older, "east PO-1!: 6 A").await;
    let edited =
        shop.step(&older, "edit", json!({"destination": {"country": "US", "postal_code": "94103"}})).await.ok();
    assert_eq!(sources(&edited), "east PO-1!: 6 A");
}

#[tokio::test]
async fn a_shipment_that_could_leave_now_is_not_moved_to_where_it_would_wait() {
    let shop = open().await;
    shop.adjust("east", &[("A", 1)]).await.ok();
    expect(&shop, "west/PO-1", 5, &[("A", 1)]).await.ok();
    let sale = preorder(&shop, &[("A", 1)]).await.ok();
    shop.shipment_step(&sale, "east", "move", json!({"warehouse": "west"})).await.refused(409, "insufficient_stock");
}
