//! Lines that are collected in a store.

use jiff::{Timestamp, ToSpan};
use serde_json::{Value, json};
use stockroute_testkit::{Shop, eventually, order};

use crate::{parcels, shop, supply::listed, with};

fn store(postal_code: &str, keep_days: u32) -> Value {
    json!({"address": {"country": "US", "postal_code": postal_code}, "rates": [], "daily_capacity": 1,
           "pickup": {"ready_in_hours": 2, "keep_days": keep_days}})
}

/// `soho` and `queens` offer pickup, and `depot` ships.
async fn open(keep_days: u32) -> Shop {
    let shop = shop().await;
    shop.warehouse("depot", "08817", 500, &[("A", 9), ("B", 9)]).await;
    for (id, postal_code) in [("soho", "10012"), ("queens", "11101")] {
        shop.put(&format!("/v1/warehouses/{id}"), store(postal_code, keep_days)).await.ok();
        shop.adjust(id, &[("A", 5)]).await.ok();
    }
    shop
}

/// Two of A to collect, and one of B to deliver.
fn mixed(more: Value) -> Value {
    let lines = json!([{"sku": "A", "quantity": 2, "pickup": "soho"}, {"sku": "B", "quantity": 1}]);
    with(with(order(&[]), json!({"lines": lines, "confirm": true, "max_shipments": 1})), more)
}

fn time(value: &Value) -> Timestamp {
    value.as_str().unwrap().parse().unwrap()
}

#[tokio::test]
async fn a_line_is_collected_beside_one_that_is_delivered() {
    let shop = open(7).await;
    let hold = shop.post("/v1/reservations", mixed(json!({"confirm": false}))).await.ok();
    shop.shipment_step(&hold, "soho", "ready", json!({})).await.refused(409, "invalid_state");
    let sale = shop.step(&hold, "confirm", json!({})).await.ok();
    let pickup = &sale["shipments"][0];
    assert_eq!(
        (parcels(&sale), &sale["cost"], &sale["lines"][0]["pickup"]),
        ("depot: 1 B; soho: 2 A".into(), &json!(500), &json!("soho"))
    );
    assert_eq!(
        (&pickup["pickup"], &pickup["shipping_cost"], &sale["shipments"][1]["pickup"]),
        (&json!(true), &json!(0), &json!(false))
    );
    assert_eq!(time(&pickup["ready_by"]).duration_since(time(&sale["created_at"]) - 1.second()).as_hours(), 2);
    // It has taken none of the store's one parcel a day.
    let second = shop.post("/v1/reservations", mixed(json!({}))).await.ok();
    assert_eq!(listed(&shop, "soho", "pickup=true").await.len(), 2);
    assert_eq!(listed(&shop, "soho", "pickup=false").await.len(), 0);
    shop.post("/v1/reservations", mixed(json!({}))).await.refused(409, "insufficient_stock");
    shop.shipment_step(&second, "depot", "ready", json!({})).await.refused(409, "invalid_state");

    let till = shop.as_role(json!({"role": "warehouse", "warehouses": ["soho"]})).await;
    let ready = till.shipment_step(&sale, "soho", "ready", json!({})).await.ok();
    let pickup = &ready["shipments"][0];
    assert_eq!(
        (time(&pickup["collect_by"]), &pickup["overdue"]),
        (time(&pickup["ready_at"]) + 168.hours(), &json!(false))
    );
    assert_eq!(till.shipment_step(&sale, "soho", "ready", json!({})).await.ok()["version"], ready["version"]);
    shop.step(&sale, "cancel", json!({})).await.refused(409, "invalid_state");
    till.shipment_step(&sale, "soho", "ship", json!({})).await.ok();
    assert_eq!(shop.levels("soho", "A").await, [3, 0, 2]);
    assert_eq!(shop.events("type=reservation.ready").await.len(), 1);
}

#[tokio::test]
async fn a_pickup_that_is_not_collected_in_time_is_listed_and_told_of_once() {
    let shop = open(0).await;
    let other = shop.second_node(crate::PROGRAM).await;
    let [left, waiting] = [
        shop.post("/v1/reservations", mixed(json!({}))).await.ok(),
        shop.post("/v1/reservations", mixed(json!({}))).await.ok(),
    ];
    shop.shipment_step(&left, "soho", "ready", json!({})).await.ok();
    let told = eventually("an event tells of it", async || shop.events("type=reservation.overdue").await.pop()).await;
    assert_eq!((&told["data"]["id"], &told["data"]["shipments"][0]["overdue"]), (&left["id"], &json!(true)));
    assert_eq!(listed(&shop, "soho", "overdue=true").await, [left["id"].clone()]);
    assert_eq!(listed(&shop, "soho", "overdue=false").await, [waiting["id"].clone()]);
    assert_eq!(other.api.reread(&left).await.ok()["version"], 3);
    // A reader that knows neither step sees the nearest older one.
    assert_eq!(shop.events("type=reservation.amended").await.len(), 2);

    let collected = shop.shipment_step(&left, "soho", "ship", json!({})).await.ok();
    assert_eq!((&collected["shipments"][0]["overdue"], &collected["late"]), (&json!(false), &json!(false)));
    assert_eq!(listed(&shop, "soho", "overdue=true").await.len(), 0);
    assert_eq!(shop.events("type=reservation.overdue").await.len(), 1);
}

#[tokio::test]
async fn a_pickup_stays_at_its_store_until_it_is_moved_to_another_or_cancelled() {
    let shop = open(7).await;
    let sale = shop.post("/v1/reservations", mixed(json!({}))).await.ok();
    let edit = json!({"destination": {"country": "US", "postal_code": "94103"}, "add": [{"sku": "A", "quantity": 1, "pickup": "soho"}]});
    let edited = shop.step(&sale, "edit", edit).await.ok();
    assert_eq!(
        (parcels(&edited), &edited["shipments"][0]["id"]),
        ("depot: 1 B; soho: 2 A, 1 A".into(), &sale["shipments"][0]["id"])
    );

    let refusal = shop.shipment_step(&sale, "soho", "reject", json!({"unpin": true})).await.refused(409, "no_plan");
    assert_eq!(refusal["constraint"], "pickup");
    shop.shipment_step(&sale, "soho", "move", json!({"warehouse": "depot"}))
        .await
        .invalid("depot does not offer pickup");
    let half_a_line = json!({"warehouse": "queens", "lines": [{"line": 0, "quantity": 1}]});
    assert_eq!(
        shop.shipment_step(&sale, "soho", "move", half_a_line).await.refused(409, "no_plan")["constraint"],
        "pickup"
    );
    let moved = shop.shipment_step(&sale, "soho", "move", json!({"warehouse": "queens"})).await.ok();
    assert_eq!(
        (parcels(&moved), &moved["lines"][0]["pickup"]),
        ("depot: 1 B; queens: 2 A, 1 A".into(), &json!("queens"))
    );
    let cancelled = shop.shipment_step(&moved, "queens", "reject", json!({"otherwise": "cancel"})).await.ok();
    assert_eq!(cancelled["lines"][0]["cancelled"], 2);
    assert_eq!([shop.levels("soho", "A").await, shop.levels("queens", "A").await], [[5, 0, 0]; 2]);
}

#[tokio::test]
async fn a_storefront_sees_the_nearest_stores_page_by_page_and_no_figure_of_stock() {
    let shop = open(7).await;
    shop.adjust("queens", &[("A", 1)]).await.ok();
    let front = shop.as_role(json!({"role": "storefront"})).await;
    let near = "/v1/pickup?sku=A&quantity=6&country=US&postal_code=10012";
    let stores = front.all(&format!("{near}&limit=1")).await;
    let expected = json!({"warehouse": "soho", "name": null, "address": {"country": "US", "postal_code": "10012"},
                          "distance_km": 0.0, "in_stock": false, "ready_by": null, "opening_hours": []});
    assert_eq!((stores.len(), &stores[0], &stores[1]["in_stock"]), (2, &expected, &json!(true)));
    assert!(time(&stores[1]["ready_by"]) > Timestamp::now() + 119.minutes());
    assert_eq!(front.all(&format!("{near}&radius_km=1")).await, [expected]);
    assert_eq!(front.all(&format!("{near}&in_stock=true")).await[0]["warehouse"], "queens");
    front.get(&format!("{near}&radius_km=NaN")).await.invalid("radius_km");
    front.get("/v1/pickup?sku=A&country=US&postal_code=x").await.invalid("postal_code");

    let hours = |opens: &str| json!({"opening_hours": [{"days": ["mon"], "opens": opens, "closes": "09:01"}]});
    shop.put("/v1/warehouses/soho", with(store("10012", 7), hours("9 am"))).await.invalid("opening_hours[0].opens");
    shop.put("/v1/warehouses/soho", with(store("10012", 7), hours("09:00"))).await.invalid("pickup.ready_in_hours");
}
