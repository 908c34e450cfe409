//! Moving, accepting and pausing, and how others learn of those steps.

use serde_json::{Value, json};
use stockroute_testkit::{Api, Shop, order};

use crate::{PROGRAM, in_turn, parcels, receiver::Receiver, with};

async fn open() -> Shop {
    let shop = Shop::open(PROGRAM, &[("webhook-allow", "127.0.0.1/32")]).await;
    shop.warehouse("east", "08817", 100, &[("A", 5), ("B", 5)]).await;
    shop.warehouse("west", "89502", 900, &[("A", 5)]).await;
    shop
}

async fn sell_pinned(shop: &Api, quantity: u32) -> Value {
    let lines = json!([{"sku": "A", "quantity": quantity, "warehouse": "east"}]);
    shop.post("/v1/reservations", with(order(&[]), json!({"confirm": true, "lines": lines}))).await.ok()
}

async fn work_list(shop: &Api, query: &str) -> Vec<Value> {
    let items = shop.all(&format!("/v1/warehouses/east/shipments?{query}")).await;
    items.into_iter().map(|item| item["reservation"].clone()).collect()
}

fn one_of(sku: &str) -> Value {
    json!({"lines": [{"sku": sku, "quantity": 1}]})
}

#[tokio::test]
async fn a_move_sends_even_pinned_units_from_the_warehouse_that_it_names() {
    let shop = open().await;
    shop.warehouse("south", "30336", 50, &[("A", 1)]).await;
    shop.as_role(json!({"role": "seller", "seller": "acme"})).await.warehouse("acme-1", "30336", 1, &[("A", 9)]).await;
    let sale = sell_pinned(&shop, 3).await;
    assert_eq!(sale["lines"][0]["warehouse"], "east");
    let move_to = |to: &str, more| shop.shipment_step(&sale, "east", "move", with(json!({"warehouse": to}), more));
    assert_eq!(move_to("south", json!({})).await.refused(409, "insufficient_stock")["shortages"][0]["available"], 1);
    for (to, why) in [("none", "no warehouse"), ("east", "already leaves"), ("acme-1", "another's")] {
        move_to(to, json!({})).await.invalid(why);
    }
    assert_eq!(shop.reread(&sale).await.ok(), sale);

    assert_eq!(parcels(&move_to("west", one_of("A")).await.ok()), "east: 2 A; west: 1 A");
    let moved = move_to("west", json!({})).await.ok();
    assert_eq!(
        (parcels(&moved).as_str(), &moved["cost"], &moved["rejections"]),
        ("west: 3 A", &json!(900), &json!([]))
    );
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "A").await], [[5, 0, 0], [5, 0, 3]]);
    // A move is no rejection, so the units may come back.
    assert_eq!(parcels(&shop.shipment_step(&moved, "west", "reject", json!({})).await.ok()), "east: 3 A");
}

#[tokio::test]
async fn an_accepted_shipment_changes_only_by_force_or_by_its_own_warehouse() {
    let shop = open().await;
    let east = shop.as_role(json!({"role": "warehouse", "warehouses": ["east"]})).await;
    let (sale, other) = (shop.sell(&[("A", 4)]).await.ok(), shop.sell(&[("B", 1)]).await.ok());
    let accepted = east.shipment_step(&sale, "east", "accept", json!({})).await.ok();
    assert!(accepted["shipments"][0]["accepted_at"].is_string());
    assert_eq!(east.shipment_step(&sale, "east", "accept", json!({})).await.ok(), accepted);
    assert_eq!(work_list(&shop, "accepted=true").await, [sale["id"].clone()]);
    assert_eq!(work_list(&shop, "accepted=false").await, [other["id"].clone()]);

    let changes = |force: bool| {
        let (force, remove) = (json!({"force": force}), json!({"remove": one_of("A")["lines"]}));
        let move_one = with(one_of("A"), json!({"warehouse": "west"}));
        [
            shop.step(&sale, "cancel", with(one_of("A"), force.clone())),
            shop.step(&sale, "edit", with(remove, force.clone())),
            shop.shipment_step(&sale, "east", "move", with(move_one, force)),
        ]
    };
    let others = [shop.step(&sale, "cancel", json!({})), shop.step(&sale, "edit", json!({"service": "express"}))];
    for change in changes(false).into_iter().chain(others) {
        assert!(change.await.refused(409, "invalid_state")["detail"].as_str().unwrap().contains("force"));
    }
    for change in changes(true) {
        change.await.ok();
    }
    // What is added goes in a shipment of its own, and a cancel takes from the others first.
    let added = shop.step(&sale, "edit", json!({"add": one_of("B")["lines"]})).await.ok();
    assert_eq!(parcels(&added), "east: 1 B; east: 3 A; west: 1 A");
    shop.step(&sale, "cancel", one_of("A")).await.ok();
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "A").await], [[5, 0, 1], [5, 0, 0]]);
    east.shipment_step(&sale, "east", "reject", json!({})).await.ok();
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "A").await], [[5, 0, 0], [5, 0, 1]]);
}

#[tokio::test]
async fn a_paused_order_keeps_its_units_and_is_off_the_work_lists() {
    let shop = open().await;
    let (sale, other) = (shop.sell(&[("A", 2)]).await.ok(), shop.sell(&[("B", 1)]).await.ok());
    let paused = shop.step(&sale, "pause", json!({"reason": "fraud check"})).await.ok();
    assert_eq!(
        [&paused["status"], &paused["paused"], &paused["pause_reason"]],
        [&json!("confirmed"), &json!(true), &json!("fraud check")]
    );
    assert_eq!(shop.step(&sale, "pause", json!({})).await.ok(), paused);
    for step in ["ship", "accept"] {
        shop.shipment_step(&sale, "east", step, json!({})).await.refused(409, "invalid_state");
    }
    assert_eq!((work_list(&shop, "").await, shop.levels("east", "A").await), (vec![other["id"].clone()], [5, 0, 2]));
    assert_eq!(shop.all("/v1/reservations?paused=true&sku=A").await, [paused]);
    assert_eq!(shop.all("/v1/reservations?paused=false").await, [other]);
    let east = shop.as_role(json!({"role": "warehouse", "warehouses": ["east"]})).await;
    assert!(!east.reread(&sale).await.text.contains("fraud"));

    let resumed = shop.step(&sale, "resume", json!({"reason": "cleared"})).await.ok();
    assert_eq!((&resumed["pause_reason"], work_list(&shop, "").await.len()), (&Value::Null, 2));
    assert_eq!(shop.step(&sale, "resume", json!({})).await.ok(), resumed);
    shop.step(&sale, "pause", json!({"reason": "Ada called"})).await.ok();
    assert_eq!(shop.step(&sale, "cancel", json!({})).await.ok()["paused"], false);
    shop.step(&shop.hold(&[("A", 1)]).await.ok(), "pause", json!({})).await.refused(409, "invalid_state");
    shop.post("/v1/erasures", json!({"reservation": sale["id"]})).await.ok();
    assert!(!shop.get(&format!("/v1/reservations/{}/events", sale["id"].as_str().unwrap())).await.text.contains("Ada"));
}

#[tokio::test]
async fn a_closed_warehouse_gives_up_paused_orders_and_pinned_or_accepted_ones_when_asked() {
    let shop = open().await;
    let (paused, accepted) = (in_turn(shop.sell(&[("A", 1)])).await, in_turn(shop.sell(&[("A", 1)])).await);
    sell_pinned(&shop, 1).await;
    shop.step(&paused, "pause", json!({})).await.ok();
    shop.shipment_step(&accepted, "east", "accept", json!({})).await.ok();
    shop.put("/v1/warehouses/east", json!({"address": {"country": "US"}, "active": false})).await.ok();
    for (asked, stuck) in [
        (json!({}), vec!["invalid_state", "no_plan"]),
        (json!({"unpin": true}), vec!["invalid_state"]),
        (json!({"force": true}), vec![]),
    ] {
        let report = shop.post("/v1/warehouses/east/reroute", asked).await.ok();
        let codes: Vec<_> = report["stuck"].as_array().unwrap().iter().map(|one| &one["refusal"]["code"]).collect();
        assert_eq!((report["moved"].as_array().unwrap().len(), json!(codes)), (1, json!(stuck)));
    }
    assert_eq!(shop.levels("west", "A").await, [5, 0, 3]);
}

#[tokio::test]
async fn an_empty_shelf_loses_all_but_what_other_orders_have() {
    let shop = open().await;
    let sale = sell_pinned(&shop, 1).await;
    shop.hold(&[("A", 1)]).await.ok();
    let moved = shop.shipment_step(&sale, "east", "reject", json!({"shelf_empty": true, "unpin": true})).await.ok();
    assert_eq!((parcels(&moved).as_str(), &moved["lines"][0]["warehouse"]), ("west: 1 A", &Value::Null));
    assert_eq!([shop.levels("east", "A").await, shop.levels("east", "B").await], [[1, 1, 0], [5, 0, 0]]);
}

#[tokio::test]
async fn a_reservation_shows_its_constraints_and_the_order_that_it_replaces() {
    let shop = open().await;
    let first = shop.sell(&[("A", 1)]).await.ok();
    let terms = json!({"max_shipments": 2, "exclude_warehouses": ["west"], "allow_partial": true, "keep_promise": true,
        "replaces": first["id"]});
    let lines = json!({"lines": [{"sku": "A", "quantity": 1, "split": false}]});
    let second = shop.post("/v1/reservations", with(with(order(&[]), lines), terms.clone())).await.ok();
    assert_eq!((with(second.clone(), terms), &second["lines"][0]["split"]), (second.clone(), &json!(false)));
    assert_eq!(shop.reread(&second).await.ok(), second);
    let unknown = json!({"replaces": first["shipments"][0]["id"]});
    shop.post("/v1/reservations", with(order(&[("A", 1)]), unknown)).await.invalid("replaces");
}

#[tokio::test]
async fn a_new_step_has_its_own_name_only_for_those_who_ask() {
    let (shop, receiver) = (open().await, Receiver::start().await);
    let wanted = json!(["reservation.rerouted", "reservation.paused"]);
    let hook = shop.post("/v1/webhooks", json!({"url": receiver.url("/"), "types": wanted})).await.ok();
    assert_eq!(shop.get(&format!("/v1/webhooks/{}", hook["id"].as_str().unwrap())).await.ok()["types"], wanted);
    let (sale, support) = (shop.sell(&[("A", 1)]).await.ok(), shop.as_role(json!({"role": "checkout"})).await);
    support.step(&sale, "edit", json!({"add": one_of("A")["lines"]})).await.ok();
    support.step(&sale, "pause", json!({"reason": "fraud check"})).await.ok();
    support.step(&sale, "resume", json!({"reason": "cleared"})).await.ok();
    let moved = support.shipment_step(&sale, "east", "move", json!({"warehouse": "west"})).await.ok();
    support.shipment_step(&moved, "west", "accept", json!({})).await.ok();

    let names = |items: &[Value], field: &str| {
        let all = items.iter().filter_map(|item| item[field].as_str()).filter(|name| !name.starts_with("stock."));
        all.map(|name| name.trim_start_matches("reservation.")).collect::<Vec<_>>().join(" ")
    };
    let (old, new) =
        ("confirmed amended amended amended rerouted amended", "confirmed edited paused resumed moved accepted");
    for (query, expected) in [("", old), ("type=*", new), ("type=reservation.edited", "edited")] {
        assert_eq!(names(&shop.events(query).await, "type"), expected, "{query}");
    }
    assert_eq!(names(&receiver.events(2).await, "type"), "paused rerouted");
    let timeline = shop.all(&format!("/v1/reservations/{}/events", sale["id"].as_str().unwrap())).await;
    assert_eq!(["step", "action", "reason"].map(|field| names(&timeline, field)), [old, new, "fraud check cleared"]);
    let key = support.get("/v1/whoami").await.ok();
    assert!(timeline[1..].iter().all(|entry| entry["actor"].as_str().unwrap().contains(key["id"].as_str().unwrap())));
    assert_eq!(names(&shop.all("/v1/warehouses/west/movements").await, "reason"), "received rerouted");
}
