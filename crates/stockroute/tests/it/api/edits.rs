//! A paid order gets a new address, service, date or lines.

use futures_util::future::join_all;
use serde_json::{Value, json};
use stockroute_testkit::{Api, Shop, order};

use crate::{in_turn, parcels, shop, with};

/// `east` and `west`, each the cheaper on its own coast.
async fn coasts(east: &[(&str, i64)], west: &[(&str, i64)]) -> Shop {
    let shop = shop().await;
    for (id, postal_code, stock) in [("east", "08817", east), ("west", "89502", west)] {
        let rates = json!([{"per_shipment": 500, "per_km": 0.1, "transit_days": 4},
            {"service": "express", "per_shipment": 2000, "per_km": 0.1, "transit_days": 1}]);
        let warehouse = json!({"address": {"country": "US", "postal_code": postal_code}, "rates": rates});
        shop.put(&format!("/v1/warehouses/{id}"), warehouse).await.ok();
        shop.adjust(id, stock).await.ok();
    }
    shop
}

fn to(postal_code: &str) -> Value {
    json!({"destination": {"country": "US", "postal_code": postal_code}})
}

fn units(list: &str, sku: &str, quantity: u32) -> Value {
    json!({list: [{"sku": sku, "quantity": quantity}]})
}

async fn all_cells(shop: &Api) -> Vec<Value> {
    [shop.all("/v1/warehouses/east/stock").await, shop.all("/v1/warehouses/west/stock").await].concat()
}

#[tokio::test]
async fn a_new_address_is_planned_again_and_a_dry_run_shows_just_that() {
    let shop = coasts(&[("A", 5)], &[("A", 5)]).await;
    let sale = shop.sell(&[("A", 2)]).await.ok();
    let change = with(to("94103"), json!({"service": "express"}));
    let preview = shop.step(&sale, "edit", with(change.clone(), json!({"dry_run": true}))).key("same").await.ok();
    assert_eq!((parcels(&preview).as_str(), &preview["version"]), ("west: 2 A", &json!(1)));
    assert_eq!((shop.reread(&sale).await.ok(), shop.levels("west", "A").await), (sale.clone(), [5, 0, 0]));

    let edited = shop.step(&sale, "edit", change.clone()).key("same").await.ok();
    assert_eq!(with(edited.clone(), json!({"version": 1, "dry_run": true})), preview);
    assert_eq!((&edited["promised_by"], &edited["optimal"]), (&edited["shipments"][0]["delivers_by"], &json!(true)));
    assert!(edited["promised_by"].as_str() < sale["promised_by"].as_str());
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "A").await], [[5, 0, 0], [5, 0, 2]]);
    assert!(shop.step(&sale, "edit", change.clone()).key("same").await.is_replay());
    assert_eq!(shop.step(&sale, "edit", change).await.ok(), edited);
    shop.shipment_step(&sale, "east", "ship", json!({})).await.refused(409, "invalid_state");
}

#[tokio::test]
async fn lines_keep_their_indexes_and_untouched_shipments_their_ids() {
    let shop = coasts(&[("A", 5), ("C", 5)], &[("B", 5), ("D", 5)]).await;
    shop.post("/v1/products", json!({"products": [{"sku": "CARD", "tracked": false}]})).await.ok();
    let sale = shop.sell(&[("A", 2), ("B", 1)]).await.ok();
    let add = json!({"add": [{"sku": "CARD", "quantity": 1}, {"sku": "D", "quantity": 3}]});
    let edited = shop.step(&sale, "edit", with(add, units("remove", "A", 1))).await.ok();
    let lines: Vec<_> =
        edited["lines"].as_array().unwrap().iter().map(|one| json!([one["sku"], one["cancelled"]])).collect();
    assert_eq!(json!(lines), json!([["A", 1], ["B", 0], ["CARD", 0], ["D", 0]]));
    assert_eq!((parcels(&edited).as_str(), &edited["cost"]), ("east: 2 A; west: 1 B, 3 D", &sale["cost"]));
    assert_eq!([0, 1].map(|at| &edited["shipments"][at]["id"]), [0, 1].map(|at| &sale["shipments"][at]["id"]));
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "D").await], [[5, 0, 1], [5, 0, 3]]);
    assert_eq!(shop.all("/v1/reservations?sku=D").await.len(), 1);
}

#[tokio::test]
async fn the_last_unit_stays_the_orders_while_a_hundred_carts_race_its_edits() {
    let shop = coasts(&[("LAST", 1), ("B", 50)], &[("B", 50)]).await;
    let sale = shop.sell(&[("LAST", 1), ("B", 1)]).await.ok();
    let edits = async {
        for postal_code in ["94103", "10001"].repeat(5) {
            assert!(parcels(&shop.step(&sale, "edit", to(postal_code)).await.ok()).contains("1 LAST"));
        }
    };
    let cart = async |_| {
        for _ in 0..5 {
            shop.hold(&[("LAST", 1)]).until_answered().await.refused(409, "insufficient_stock");
        }
    };
    tokio::join!(edits, join_all((0..100).map(cart)));
    assert_eq!((shop.levels("east", "LAST").await, &shop.reread(&sale).await.ok()["version"]), ([1, 0, 1], &json!(11)));
}

#[tokio::test]
async fn a_refused_edit_leaves_the_order_and_every_cell_as_they_were() {
    let shop = coasts(&[("A", 2)], &[("A", 2), ("B", 1)]).await;
    let (sale, hold) = (shop.sell(&[("A", 2)]).await.ok(), shop.hold(&[("B", 1)]).await.ok());
    let cells = all_cells(&shop).await;
    let edit = |change| shop.step(&sale, "edit", with(with(to("94103"), units("remove", "A", 1)), change));
    edit(units("add", "B", 1)).await.refused(409, "insufficient_stock");
    edit(json!({"service": "drone"})).await.refused(422, "unserviceable_destination");
    assert_eq!(edit(json!({"deliver_by": "2020-01-01"})).await.refused(409, "no_plan")["constraint"], "deliver_by");
    assert_eq!(edit(json!({"expected_version": 7})).await.refused(409, "version_conflict")["reservation"], sale);
    edit(to("1")).await.invalid("destination.postal_code");
    edit(units("remove", "A", 3)).await.invalid("remove[0].quantity");
    edit(json!({"add": [{"sku": "A", "quantity": 1, "warehouse": "none"}]})).await.invalid("add[0].warehouse");
    edit(json!({"add": vec![json!({"sku": "A", "quantity": 1}); 2_000]})).await.invalid("at most 2000 lines");
    shop.step(&sale, "edit", json!({})).await.invalid("an edit needs");
    shop.step(&hold, "edit", to("94103")).await.refused(409, "invalid_state");
    assert_eq!((shop.reread(&sale).await.ok(), all_cells(&shop).await), (sale, cells));
}

#[tokio::test]
async fn an_edit_that_races_a_ship_has_one_winner_and_so_has_one_that_races_an_accept() {
    let shop = coasts(&[("A", 100)], &[("A", 100)]).await;
    let (mut shipped, mut accepted, mut edited) = (0, 0, 0);
    for step in ["ship", "accept"].repeat(15) {
        let sale = shop.sell(&[("A", 1)]).await.ok();
        let (edit, rival) = (shop.step(&sale, "edit", to("94103")), shop.shipment_step(&sale, "east", step, json!({})));
        match tokio::join!(edit.until_answered(), rival.until_answered()) {
            (edit, rival) if edit.status == 200 => {
                rival.refused(409, "invalid_state");
                edited += 1;
            }
            (edit, rival) => {
                edit.refused(409, "invalid_state");
                rival.ok();
                *(if step == "ship" { &mut shipped } else { &mut accepted }) += 1;
            }
        }
    }
    let cells = [shop.levels("east", "A").await, shop.levels("west", "A").await];
    assert_eq!(cells, [[100 - shipped, 0, accepted], [100, 0, edited]]);
}

#[tokio::test]
async fn an_edit_after_a_shipment_and_a_return_takes_only_what_is_unshipped() {
    let shop = coasts(&[("A", 5)], &[("A", 5)]).await;
    let sale = shop.sell(&[("A", 4)]).await.ok();
    shop.shipment_step(&sale, "east", "ship", units("lines", "A", 2)).await.ok();
    shop.step(&sale, "returns", with(units("lines", "A", 1), json!({"warehouse": "east"}))).await.ok();
    let edited = shop.step(&sale, "edit", with(to("94103"), units("add", "A", 1))).await.ok();
    assert_eq!(parcels(&edited), "east: 2 A; west: 2 A, 1 A");
    assert_eq!([&edited["lines"][0]["shipped"], &edited["lines"][0]["returned"]], [2, 1]);
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "A").await], [[4, 0, 0], [5, 0, 3]]);
    // A warehouse that still had the rest on its list must not be told that it has sent it.
    shop.shipment_step(&sale, "east", "ship", json!({})).await.refused(409, "invalid_state");

    let rest = json!({"remove": [{"line": 0, "quantity": 2}, {"line": 1, "quantity": 1}]});
    assert_eq!(shop.step(&sale, "edit", rest).await.ok()["status"], "fulfilled");
    shop.step(&sale, "edit", units("add", "A", 1)).await.refused(409, "invalid_state");
    assert_eq!(shop.levels("west", "A").await, [5, 0, 0]);
}

#[tokio::test]
async fn each_seller_keeps_its_own_lines_and_hears_of_a_shipment_that_it_loses() {
    let shop = coasts(&[("A", 5)], &[("A", 5), ("B", 5)]).await;
    let acme = shop.as_role(json!({"role": "seller", "seller": "acme"})).await;
    acme.warehouse("acme-1", "30336", 100, &[("A", 5)]).await;
    let east = shop.as_role(json!({"role": "warehouse", "warehouses": ["east"]})).await;
    let lines = json!([{"sku": "A", "quantity": 1}, {"sku": "A", "quantity": 2, "seller": "acme"}]);
    let sale = shop.post("/v1/reservations", with(order(&[]), json!({"confirm": true, "lines": lines}))).await.ok();
    let add = json!({"add": [{"sku": "A", "quantity": 1, "seller": "acme"}]});
    let edited = shop.step(&sale, "edit", with(to("94103"), add)).await.ok();
    assert_eq!(parcels(&edited), "acme-1: 2 A, 1 A; west: 1 A");
    let cells = [shop.levels("east", "A").await, shop.levels("west", "A").await, shop.levels("acme-1", "A").await];
    assert_eq!(cells, [[5, 0, 0], [5, 0, 1], [5, 0, 3]]);

    let told = &east.events("type=reservation.amended").await[0]["data"];
    assert_eq!((&told["shipments"], &told["withdrawals"][0]["shipment"]), (&json!([]), &sale["shipments"][0]["id"]));
    assert_eq!(told["destination"]["precision"], "country");
    let seen = acme.reread(&sale).await.ok();
    assert!(!seen.to_string().contains("east") && parcels(&seen) == "acme-1: 2 A, 1 A", "{seen}");
    acme.step(&sale, "edit", to("10001")).await.refused(403, "forbidden");
}

#[tokio::test]
async fn an_edit_counts_against_the_customers_limit() {
    let shop = coasts(&[("A", 50), ("B", 50)], &[("A", 50)]).await;
    shop.post("/v1/products", json!({"products": [{"sku": "A", "customer_limit": 3}]})).await.ok();
    let buy = |sku, customer: Value| {
        shop.post("/v1/reservations", with(order(&[(sku, 2)]), json!({"confirm": true, "customer": customer})))
    };
    let (first, second) = (buy("A", json!("ada")).await.ok(), buy("B", json!("ada")).await.ok());
    for dry_run in [true, false] {
        let add = with(units("add", "A", 2), json!({"dry_run": dry_run}));
        shop.step(&second, "edit", add).await.refused(409, "customer_limit");
    }
    shop.step(&first, "edit", with(units("remove", "A", 2), units("add", "A", 1))).await.ok();
    shop.step(&second, "edit", units("add", "A", 2)).await.ok();
    shop.step(&first, "edit", units("add", "A", 1)).await.refused(409, "customer_limit");

    let guest = buy("A", Value::Null).await.ok();
    shop.step(&guest, "edit", units("add", "A", 2)).await.refused(409, "customer_limit");
    // A limit that has been lowered since stops no other change.
    shop.post("/v1/products", json!({"products": [{"sku": "A", "customer_limit": 1}]})).await.ok();
    shop.step(&second, "edit", with(to("94103"), units("add", "B", 1))).await.ok();
}

#[tokio::test]
async fn an_edit_keeps_its_place_in_a_days_capacity_and_needs_one_for_a_new_shipment() {
    let shop = shop().await;
    for (id, sku) in [("east", "A"), ("west", "B")] {
        shop.put(&format!("/v1/warehouses/{id}"), json!({"address": {"country": "US"}, "daily_capacity": 1}))
            .await
            .ok();
        shop.adjust(id, &[(sku, 9)]).await.ok();
    }
    let day = |order: &Value, at: usize| order["shipments"][at]["ships_on"].as_str().unwrap().to_owned();
    let (sale, other) = (shop.sell(&[("A", 1)]).await.ok(), shop.sell(&[("B", 1)]).await.ok());
    shop.sell(&[("A", 1)]).await.ok();
    let edited = shop.step(&sale, "edit", with(to("94103"), units("add", "B", 1))).await.ok();
    assert_eq!((parcels(&edited).as_str(), day(&edited, 0)), ("east: 1 A; west: 1 B", day(&sale, 0)));
    assert!(day(&edited, 1) > day(&other, 0), "{edited}");
}

#[tokio::test]
async fn an_order_keeps_its_place_at_a_short_cell() {
    let shop = coasts(&[("A", 2)], &[("B", 1)]).await;
    let (older, newer) = (in_turn(shop.sell(&[("A", 1)])).await, in_turn(shop.sell(&[("A", 1)])).await);
    let count = json!({"counted_at": "now", "lines": [{"sku": "A", "on_hand": 1}]});
    shop.post("/v1/warehouses/east/counts", count).await.ok();
    assert_eq!(parcels(&shop.step(&newer, "edit", to("30336")).await.ok()), "east: 1 A");
    shop.step(&newer, "edit", units("add", "A", 1)).await.refused(409, "insufficient_stock");
    shop.adjust("west", &[("A", 1)]).await.ok();
    assert_eq!(parcels(&shop.step(&older, "edit", to("10002")).await.ok()), "east: 1 A");
    // It is the newer that goes without, and so the one that moves.
    assert_eq!(shop.post("/v1/warehouses/east/reroute", json!({})).await.ok()["moved"][0]["reservation"], newer["id"]);
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "A").await], [[1, 0, 1], [1, 0, 1]]);
}

#[tokio::test]
async fn the_rest_of_a_line_that_may_not_be_split_stays_with_its_warehouse() {
    let shop = coasts(&[("A", 5)], &[("A", 5)]).await;
    let lines = json!({"confirm": true, "lines": [{"sku": "A", "quantity": 2, "split": false}]});
    let sale = shop.post("/v1/reservations", with(order(&[]), lines)).await.ok();
    shop.shipment_step(&sale, "east", "ship", units("lines", "A", 1)).await.ok();
    assert_eq!(parcels(&shop.step(&sale, "edit", to("94103")).await.ok()), "east: 1 A; east: 1 A");
}
