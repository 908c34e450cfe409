use serde_json::{Value, json};
use stockroute_testkit::{Api, Request, eventually, order};

use crate::{in_turn, parcels, shop, with};

fn amend(shop: &Api, hold: &Value, order: Value) -> Request {
    shop.put(&format!("/v1/reservations/{}", hold["id"].as_str().unwrap()), order)
}

fn units(quantity: u32) -> Value {
    json!({"lines": [{"sku": "A", "quantity": quantity}]})
}

#[tokio::test]
async fn an_amendment_is_not_blocked_by_its_own_hold() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    shop.warehouse("west", "89502", 100, &[("B", 1)]).await;
    let hold = shop.hold(&[("A", 4)]).await.ok();
    shop.post("/v1/plans", order(&[("A", 5)])).await.refused(409, "insufficient_stock");
    shop.post("/v1/plans", with(order(&[("A", 5)]), json!({"reservation": hold["id"]}))).await.ok();

    let amended = amend(&shop, &hold, order(&[("A", 5), ("B", 1)])).await.ok();
    assert_eq!((parcels(&amended).as_str(), &amended["expires_at"]), ("east: 5 A; west: 1 B", &hold["expires_at"]));
    amend(&shop, &hold, order(&[("A", 6)])).await.refused(409, "insufficient_stock");
    assert_eq!(shop.reread(&hold).await.ok(), amended);

    amend(&shop, &hold, order(&[("B", 1)])).await.ok();
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "B").await], [[5, 0, 0], [1, 1, 0]]);
    shop.step(&hold, "confirm", json!({})).await.ok();
    amend(&shop, &hold, order(&[("A", 1)])).await.refused(409, "invalid_state");
}

#[tokio::test]
async fn an_amendment_keeps_its_units_when_safety_stock_has_risen_over_them() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5), ("B", 1)]).await;
    let hold = shop.hold(&[("A", 4)]).await.ok();
    let raise = json!({"lines": [{"sku": "A", "safety_stock": 3}]});
    shop.request("PATCH", "/v1/warehouses/east/stock").json(&raise).await.ok();
    amend(&shop, &hold, order(&[("A", 5)])).await.refused(409, "insufficient_stock");
    amend(&shop, &hold, order(&[("A", 4), ("B", 1)])).await.ok();
}

#[tokio::test]
async fn a_payment_cannot_confirm_a_cart_that_has_changed() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let hold = shop.hold(&[("A", 1)]).await.ok();
    amend(&shop, &hold, with(order(&[("A", 2)]), json!({"expected_version": 1}))).await.ok();
    let confirm = |version| shop.step(&hold, "confirm", json!({"expected_version": version}));
    assert_eq!(confirm(1).await.refused(409, "version_conflict")["reservation"]["lines"][0]["quantity"], 2);
    for _ in 0..2 {
        assert_eq!(confirm(2).await.ok()["status"], "confirmed");
    }
    confirm(1).await.refused(409, "version_conflict");
}

#[tokio::test]
async fn a_provisional_hold_needs_a_full_address_before_it_is_sold() {
    let shop = shop().await;
    let rates = json!([{"zone": {"include": [{"country": "US", "postal_codes": ["100*"]}]}}]);
    shop.put("/v1/warehouses/east", json!({"address": {"country": "US"}, "rates": rates})).await.ok();
    shop.adjust("east", &[("A", 1)]).await.ok();
    let cart = with(order(&[("A", 1)]), json!({"destination": {"country": "US"}}));
    shop.post("/v1/reservations", cart.clone()).await.refused(422, "unserviceable_destination");

    let hold = shop.post("/v1/reservations", with(cart, json!({"provisional": true}))).await.ok();
    shop.step(&hold, "confirm", json!({})).await.refused(409, "invalid_state");
    amend(&shop, &hold, order(&[("A", 1)])).await.ok();
    assert_eq!(shop.step(&hold, "confirm", json!({})).await.ok()["status"], "confirmed");
}

#[tokio::test]
async fn stock_counted_to_zero_during_payment_stops_the_sale_unless_it_is_found_elsewhere() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 2)]).await;
    let hold = shop.hold(&[("A", 2)]).await.ok();
    shop.post("/v1/warehouses/east/counts", json!({"counted_at": "now", "lines": [{"sku": "A", "on_hand": 0}]}))
        .await
        .ok();
    let refusal = shop.step(&hold, "confirm", json!({})).await.refused(409, "insufficient_stock");
    assert_eq!(refusal["shortages"], json!([{"sku": "A", "requested": 2, "available": 0}]));
    shop.step(&hold, "confirm", json!({"reacquire": true})).await.refused(409, "insufficient_stock");
    assert_eq!(shop.reread(&hold).await.ok(), hold);

    shop.warehouse("west", "89502", 200, &[("A", 2)]).await;
    assert_eq!(parcels(&shop.step(&hold, "confirm", json!({"reacquire": true})).await.ok()), "west: 2 A");
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "A").await], [[0, 0, 0], [2, 0, 2]]);
}

#[tokio::test]
async fn a_late_payment_reacquires_just_what_was_held() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 2)]).await;
    let partial = with(order(&[("A", 5)]), json!({"allow_partial": true, "ttl_seconds": 1}));
    let hold = shop.post("/v1/reservations", partial).await.ok();
    assert_eq!(hold["unfilled"], json!([{"line": 0, "sku": "A", "quantity": 3}]));
    eventually("it expires", async || (shop.reread(&hold).await.ok()["status"] == "expired").then_some(())).await;

    shop.adjust("east", &[("A", 8)]).await.ok();
    let sale = shop.step(&hold, "confirm", json!({"reacquire": true, "expected_version": 1})).await.ok();
    assert_eq!((&sale["status"], &sale["unfilled"]), (&json!("confirmed"), &hold["unfilled"]));
    assert_eq!(shop.levels("east", "A").await, [10, 0, 2]);
}

#[tokio::test]
async fn a_cancel_after_a_partial_shipment_frees_only_the_unshipped_units() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 10)]).await;
    let sale = shop.sell(&[("A", 5)]).await.ok();
    shop.shipment_step(&sale, "east", "ship", units(2)).await.ok();
    shop.step(&sale, "cancel", units(4)).await.invalid("3 unshipped");
    shop.step(&sale, "cancel", units(1)).await.ok();
    assert_eq!(shop.levels("east", "A").await, [8, 0, 2]);
    for _ in 0..2 {
        let ended = shop.step(&sale, "cancel", json!({})).await.ok();
        let line = &ended["lines"][0];
        assert_eq!(
            (&ended["status"], &line["shipped"], &line["cancelled"]),
            (&json!("fulfilled"), &json!(2), &json!(3))
        );
        assert_eq!(shop.levels("east", "A").await, [8, 0, 0]);
    }
}

#[tokio::test]
async fn a_warehouse_cannot_ship_what_it_does_not_hold_for_the_order() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    shop.warehouse("west", "89502", 200, &[("A", 5), ("B", 5)]).await;
    let (hold, sale, other) =
        (shop.hold(&[("A", 1)]).await.ok(), shop.sell(&[("A", 1)]).await.ok(), shop.sell(&[("B", 1)]).await.ok());
    let foreign = format!("shipments/{}/ship", other["shipments"][0]["id"].as_str().unwrap());
    shop.step(&sale, &foreign, json!({})).await.refused(404, "not_found");
    shop.shipment_step(&other, "west", "ship", units(1)).await.invalid("no A");
    shop.shipment_step(&hold, "east", "ship", json!({})).await.refused(409, "invalid_state");
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "A").await], [[5, 1, 1], [5, 0, 0]]);
}

#[tokio::test]
async fn a_return_is_at_most_what_was_shipped() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 10)]).await;
    shop.warehouse("west", "89502", 200, &[]).await;
    let sale = shop.sell(&[("A", 4)]).await.ok();
    let send_back = |quantity, fields| shop.step(&sale, "returns", with(units(quantity), fields));
    shop.shipment_step(&sale, "east", "ship", units(3)).await.ok();
    send_back(4, json!({"warehouse": "east"})).await.invalid("lines[0].quantity");
    send_back(2, json!({"warehouse": "west"})).await.ok();
    assert_eq!(send_back(1, json!({"warehouse": "east", "restock": false})).await.ok()["lines"][0]["returned"], 3);
    send_back(1, json!({"warehouse": "east"})).await.invalid("lines[0].quantity");
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "A").await], [[7, 0, 1], [2, 0, 0]]);
}

#[tokio::test]
async fn a_sku_on_two_lines_must_be_named_by_its_line() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 10)]).await;
    let sale = shop.sell(&[("A", 1), ("A", 2)]).await.ok();
    shop.step(&sale, "cancel", units(1)).await.invalid("lines[0].line");
    let after = shop.step(&sale, "cancel", json!({"lines": [{"line": 1, "quantity": 2}]})).await.ok();
    assert_eq!([&after["lines"][0]["cancelled"], &after["lines"][1]["cancelled"]], [0, 2]);
}

#[tokio::test]
async fn reservations_are_found_by_status_reference_customer_and_sku() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 10), ("B", 10)]).await;
    let place = async |sku, fields| {
        in_turn(shop.post("/v1/reservations", with(order(&[(sku, 1)]), fields))).await["id"].clone()
    };
    let first = place("A", json!({"reference": "R-1", "customer": "ada", "confirm": true})).await;
    let second = place("B", json!({"reference": "R-2", "customer": "ada"})).await;
    let third = place("A", json!({})).await;
    let cases = [
        ("limit=1", vec![&first, &second, &third]),
        ("status=held", vec![&second, &third]),
        ("reference=R-2", vec![&second]),
        ("customer=ada&sku=A", vec![&first]),
        ("status=expired", vec![]),
    ];
    for (query, expected) in cases {
        let found = shop.all(&format!("/v1/reservations?{query}")).await;
        assert_eq!(found.iter().map(|reservation| &reservation["id"]).collect::<Vec<_>>(), expected, "{query}");
    }
}
