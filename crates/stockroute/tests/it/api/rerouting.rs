use serde_json::{Value, json};
use stockroute_testkit::{Api, order};

use crate::{in_turn, parcels, shop, with};

async fn sell(shop: &Api, order: Value) -> Value {
    shop.post("/v1/reservations", with(order, json!({"confirm": true}))).await.ok()
}

#[tokio::test]
async fn rejected_units_join_a_shipment_that_the_order_already_has_and_never_go_back() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    shop.warehouse("west", "89502", 900, &[("B", 5)]).await;
    let sale = shop.sell(&[("A", 2), ("B", 1)]).await.ok();
    shop.warehouse("south", "30336", 200, &[("A", 5)]).await;
    shop.adjust("west", &[("A", 2)]).await.ok();

    for _ in 0..2 {
        let moved = shop.shipment_step(&sale, "east", "reject", json!({"out_of_stock": true})).await.ok();
        assert_eq!(
            (parcels(&moved).as_str(), &moved["cost"], &moved["version"]),
            ("west: 2 A, 1 B", &json!(900), &json!(2))
        );
        assert_eq!([shop.levels("east", "A").await, shop.levels("west", "A").await], [[3, 0, 0], [2, 0, 2]]);
    }
    let moved = shop.shipment_step(&sale, "west", "reject", json!({"lines": [{"sku": "A", "quantity": 2}]})).await.ok();
    assert_eq!(parcels(&moved), "south: 2 A; west: 1 B");
    assert_eq!(shop.levels("west", "A").await, [2, 0, 0]);
}

#[tokio::test]
async fn a_part_that_moves_takes_its_cost_with_it() {
    let shop = shop().await;
    for (id, per_unit) in [("east", 10), ("west", 30)] {
        let rates = json!([{"per_shipment": 100, "per_unit": per_unit}]);
        shop.put(&format!("/v1/warehouses/{id}"), json!({"address": {"country": "US"}, "rates": rates})).await.ok();
        shop.adjust(id, &[("A", 5)]).await.ok();
    }
    let sale = shop.sell(&[("A", 5)]).await.ok();
    let moved = shop.shipment_step(&sale, "east", "reject", json!({"lines": [{"sku": "A", "quantity": 2}]})).await.ok();
    assert_eq!([&moved["shipments"][0]["cost"], &moved["shipments"][1]["cost"], &moved["cost"]], [130, 160, 290]);
}

#[tokio::test]
async fn with_nowhere_to_go_a_rejection_changes_nothing_unless_it_may_cancel() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 3)]).await;
    shop.warehouse("west", "89502", 200, &[("A", 1)]).await;
    let anothers = json!({"seller": "acme", "address": {"country": "US"}, "rates": [{}]});
    shop.put("/v1/warehouses/acme-1", anothers).await.ok();
    shop.adjust("acme-1", &[("A", 9)]).await.ok();
    let sale = shop.sell(&[("A", 3)]).await.ok();
    let reply = shop.shipment_step(&sale, "east", "reject", json!({"out_of_stock": true})).await;
    assert_eq!(
        reply.refused(409, "insufficient_stock")["shortages"],
        json!([{"sku": "A", "requested": 3, "available": 1}])
    );
    assert_eq!((shop.reread(&sale).await.ok(), shop.levels("east", "A").await), (sale.clone(), [3, 0, 3]));

    let moved = shop.shipment_step(&sale, "east", "reject", json!({"otherwise": "cancel"})).await.ok();
    assert_eq!((&moved["status"], &moved["lines"][0]["cancelled"]), (&json!("confirmed"), &json!(2)));
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "A").await], [[3, 0, 0], [1, 0, 1]]);
    let ended = shop.shipment_step(&moved, "west", "reject", json!({"otherwise": "cancel"})).await.ok();
    assert_eq!(ended["status"], "cancelled");
}

#[tokio::test]
async fn a_rejection_keeps_to_the_orders_constraints() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 50)]).await;
    shop.warehouse("west", "89502", 200, &[("A", 50)]).await;
    let line = |fields| json!({"lines": [with(json!({"sku": "A", "quantity": 2}), fields)]});
    let cases = [
        (json!({"max_shipments": 1}), "max_shipments"),
        (json!({"exclude_warehouses": ["west"]}), "exclude_warehouses"),
        (line(json!({"split": false})), "split"),
        (line(json!({"warehouse": "east"})), "warehouse"),
    ];
    for (constraint, named) in cases {
        let sale = sell(&shop, with(order(&[("A", 2)]), constraint)).await;
        let reply = shop.shipment_step(&sale, "east", "reject", json!({"lines": [{"sku": "A", "quantity": 1}]})).await;
        assert_eq!(reply.refused(409, "no_plan")["constraint"], named);
    }
    let sale = sell(&shop, with(order(&[("A", 2)]), json!({"max_shipments": 1}))).await;
    assert_eq!(parcels(&shop.shipment_step(&sale, "east", "reject", json!({})).await.ok()), "west: 2 A");
}

#[tokio::test]
async fn one_call_empties_a_closed_warehouse_and_reports_what_could_not_move() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 9), ("RARE", 1)]).await;
    shop.warehouse("west", "89502", 200, &[("A", 9)]).await;
    let (hold, sale, stuck) = (
        in_turn(shop.hold(&[("A", 1)])).await,
        in_turn(shop.sell(&[("A", 3)])).await,
        in_turn(shop.sell(&[("RARE", 1)])).await,
    );
    shop.shipment_step(&sale, "east", "ship", json!({"lines": [{"sku": "A", "quantity": 1}]})).await.ok();
    shop.put("/v1/warehouses/east", json!({"address": {"country": "US"}, "active": false})).await.ok();

    let report = shop.post("/v1/warehouses/east/reroute", json!({"reason": "flood"})).await.ok();
    let ids = |list: &str| report[list].as_array().unwrap().iter().map(|item| &item["reservation"]).collect::<Vec<_>>();
    assert_eq!((ids("moved"), ids("stuck")), (vec![&hold["id"], &sale["id"]], vec![&stuck["id"]]));
    assert_eq!(report["stuck"][0]["refusal"]["code"], "insufficient_stock");
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "A").await], [[8, 0, 0], [9, 1, 2]]);
    assert_eq!(parcels(&shop.step(&hold, "confirm", json!({})).await.ok()), "west: 1 A");
}

#[tokio::test]
async fn one_call_moves_just_what_a_short_cell_lacks() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 9), ("B", 9)]).await;
    shop.warehouse("west", "89502", 200, &[("A", 9), ("B", 9)]).await;
    shop.sell(&[("A", 4), ("B", 1)]).await.ok();
    shop.hold(&[("A", 2)]).await.ok();
    shop.post("/v1/warehouses/east/counts", json!({"counted_at": "now", "lines": [{"sku": "A", "on_hand": 3}]}))
        .await
        .ok();

    shop.post("/v1/warehouses/east/reroute", json!({})).await.ok();
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "A").await], [[3, 0, 3], [9, 2, 1]]);
    assert_eq!(shop.levels("east", "B").await, [9, 0, 1]);
}

#[tokio::test]
async fn cancelled_units_take_their_cost_with_them() {
    let shop = shop().await;
    for (id, sku) in [("east", "A"), ("west", "B")] {
        let rates = json!([{"per_shipment": 100, "per_unit": 10}]);
        shop.put(&format!("/v1/warehouses/{id}"), json!({"address": {"country": "US"}, "rates": rates})).await.ok();
        shop.adjust(id, &[(sku, 5)]).await.ok();
    }
    let sale = shop.sell(&[("A", 4), ("B", 1)]).await.ok();
    let lines = json!([{"sku": "A", "quantity": 3}, {"sku": "B", "quantity": 1}]);
    shop.step(&sale, "cancel", json!({"lines": lines})).await.ok();
    let sent = shop.shipment_step(&sale, "east", "ship", json!({})).await.ok();
    assert_eq!([&sale["cost"], &sent["cost"]], [250, 110]);
}

#[tokio::test]
async fn sold_units_of_a_product_that_is_no_longer_tracked_are_moved_or_refused() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 2)]).await;
    let sale = shop.sell(&[("A", 2)]).await.ok();
    shop.post("/v1/products", json!({"products": [{"sku": "A", "tracked": false}]})).await.ok();
    shop.shipment_step(&sale, "east", "reject", json!({})).await.refused(409, "insufficient_stock");
    assert_eq!(shop.reread(&sale).await.ok(), sale);

    shop.warehouse("west", "89502", 900, &[("A", 2)]).await;
    let moved = shop.shipment_step(&sale, "east", "reject", json!({})).await.ok();
    assert_eq!((parcels(&moved).as_str(), shop.levels("west", "A").await), ("west: 2 A", [2, 0, 2]));
}
