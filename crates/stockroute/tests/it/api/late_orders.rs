//! The date that a sale was promised for.

use jiff::{Timestamp, ToSpan, civil::Date};
use serde_json::{Value, json};
use stockroute_testkit::{Shop, order};

use crate::{parcels, shop, with};

/// Warehouses with their cost and transit days, in a zone where it is around noon, so that no test crosses midnight.
async fn open(warehouses: &[(&str, u32, u32)]) -> Shop {
    let (shop, zone) = (shop().await, format!("Etc/GMT{:+}", Timestamp::now().as_second() / 3600 % 24 - 12));
    for (id, cost, days) in warehouses {
        let rates = json!([{"per_shipment": cost, "transit_days": days}]);
        let warehouse = json!({"address": {"country": "US"}, "time_zone": zone, "rates": rates});
        shop.put(&format!("/v1/warehouses/{id}"), warehouse).await.ok();
        shop.adjust(id, &[("A", 9)]).await.ok();
    }
    shop
}

fn promise(order: &Value) -> Date {
    order["promised_by"].as_str().unwrap().parse().unwrap()
}

#[tokio::test]
async fn a_rejection_that_misses_the_promise_shows_and_an_edit_makes_a_new_one() {
    let shop = open(&[("first", 100, 2), ("slow", 200, 8)]).await;
    let hold = shop.hold(&[("A", 1)]).await.ok();
    let (sale, timely) = (shop.step(&hold, "confirm", json!({})).await.ok(), shop.sell(&[("A", 1)]).await.ok());
    assert_eq!((&hold["promised_by"], &sale["promised_by"]), (&Value::Null, &hold["shipments"][0]["delivers_by"]));
    let late = shop.shipment_step(&sale, "first", "reject", json!({})).await.ok();
    assert_eq!((&sale["late"], &late["late"], promise(&late)), (&json!(false), &json!(true), promise(&sale)));
    assert_eq!(shop.all("/v1/reservations?late=true").await, std::slice::from_ref(&late));
    assert_eq!(shop.all("/v1/reservations?late=false&status=confirmed").await, [timely]);
    assert_eq!(shop.all("/v1/warehouses/slow/shipments").await[0]["late"], true);

    assert_eq!(shop.step(&sale, "edit", json!({"add": [{"sku": "A", "quantity": 1}]})).await.ok()["late"], true);
    let edited = shop.step(&sale, "edit", json!({"destination": {"country": "US", "postal_code": "94103"}})).await.ok();
    assert_eq!((&edited["late"], promise(&edited)), (&json!(false), promise(&sale) + 6.days()));
}

#[tokio::test]
async fn keeping_a_promise_takes_the_cheapest_timely_plan_or_else_the_soonest() {
    let shop =
        open(&[("first", 100, 3), ("slow", 200, 9), ("later", 300, 5), ("timely", 400, 3), ("quick", 900, 1)]).await;
    let keep = json!({"keep_promise": true});
    let mut sale = shop
        .post("/v1/reservations", with(order(&[("A", 1)]), with(keep.clone(), json!({"confirm": true}))))
        .await
        .ok();
    for (from, to, is_late) in [("first", "timely", false), ("timely", "quick", false), ("quick", "later", true)] {
        sale = shop.shipment_step(&sale, from, "reject", json!({})).await.ok();
        assert_eq!((parcels(&sale), &sale["late"]), (format!("{to}: 1 A"), &json!(is_late)));
    }
    let sale = shop.sell(&[("A", 1)]).await.ok();
    assert_eq!(parcels(&shop.shipment_step(&sale, "first", "reject", keep.clone()).await.ok()), "timely: 1 A");
    let sale = shop.sell(&[("A", 1)]).await.ok();
    shop.put("/v1/warehouses/first", json!({"address": {"country": "US"}, "active": false})).await.ok();
    shop.post("/v1/warehouses/first/reroute", keep).await.ok();
    assert_eq!(parcels(&shop.reread(&sale).await.ok()), "timely: 1 A");
}

#[tokio::test]
async fn a_new_deliver_by_moves_only_the_shipments_that_would_miss_it() {
    let shop = open(&[("slow", 100, 8), ("quick", 900, 2)]).await;
    let sale = shop.sell(&[("A", 1)]).await.ok();
    let same = shop.step(&sale, "edit", json!({"deliver_by": promise(&sale)})).await.ok();
    assert_eq!((&same["shipments"], &same["deliver_by"]), (&sale["shipments"], &sale["promised_by"]));
    let sooner = shop.step(&sale, "edit", json!({"deliver_by": promise(&sale) - 1.day()})).await.ok();
    assert_eq!((parcels(&sooner).as_str(), promise(&sooner)), ("quick: 1 A", promise(&sale) - 6.days()));
    let lifted = shop.step(&sale, "edit", json!({"deliver_by": null})).await.ok();
    assert_eq!((&lifted["shipments"], &lifted["deliver_by"]), (&sooner["shipments"], &Value::Null));
}
