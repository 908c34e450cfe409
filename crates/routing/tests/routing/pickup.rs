//! Lines that are collected, and stores' hours.

use serde_json::{Value, from_value, json};
use stockroute_model::{Plan, SellerScope};

use crate::world::{World, address, flat, line, merged, summary};

fn store(more: Value) -> Value {
    merged(json!({"rates": [], "pickup": {"ready_in_hours": 2, "keep_days": 7}}), more)
}

fn collected(sku: &str, quantity: u32) -> Value {
    merged(line(sku, quantity), json!({"pickup": "soho"}))
}

#[test]
fn a_pickup_takes_the_stores_units_first_and_is_no_parcel() {
    let soho = store(json!({"rates": [{"per_shipment": 1}], "daily_capacity": 1}));
    let world =
        World::new().warehouse("soho", 0.1, soho, &[("A", 3)]).warehouse("far", 5.0, flat(500), &[("A", 9), ("B", 9)]);
    for (fields, expected) in [
        (json!({"lines": [line("A", 1), collected("A", 2)]}), "soho A×2; soho A×1"),
        (json!({"lines": [line("A", 2), collected("A", 2)], "max_shipments": 1}), "soho A×2; far A×2"),
        (json!({"lines": [collected("A", 4)]}), "short A 3/4"),
        (json!({"lines": [collected("A", 4), line("C", 1)], "allow_partial": true}), "soho A×3; unfilled A×1 C×1"),
        (json!({"lines": [collected("B", 1), line("B", 1)], "allow_partial": true}), "far B×1; unfilled B×1"),
        (json!({"lines": [collected("B", 1)], "allow_partial": true}), "short B 0/1"),
        (json!({"lines": [collected("A", 1)], "exclude_warehouses": ["soho"]}), "no plan: exclude_warehouses"),
        (json!({"lines": [collected("A", 1)], "deliver_by": "2027-02-28"}), "no plan: deliver_by"),
        (
            json!({"lines": [merged(line("A", 1), json!({"pickup": "far"}))]}),
            "lines[0].pickup: far does not offer pickup",
        ),
    ] {
        assert_eq!(summary(world.best_plan(fields.clone()).map(Plan::from)), expected, "{fields}");
    }
    let plan = world.best_plan(json!({"lines": [collected("A", 1)], "service": "unheard-of"})).unwrap();
    let pickup = &plan.shipments[0];
    assert_eq!((pickup.pickup, plan.cost, pickup.capacity), (true, 0, None));
    assert_eq!(pickup.ready_by.unwrap().to_string(), "2027-03-01T14:00:00Z");
}

#[test]
fn a_pickup_is_ready_after_so_many_opening_hours() {
    let hours = json!([
        {"days": ["mon", "tue"], "opens": "09:00", "closes": "12:00"},
        {"days": ["mon"], "opens": "14:00", "closes": "18:00"},
        {"days": ["sat"], "opens": "22:00", "closes": "04:00"},
    ]);
    let fields = store(json!({"time_zone": "America/New_York", "opening_hours": hours, "holidays": ["2027-03-08"]}));
    let world = World::new().warehouse("soho", 0.1, fields, &[]);
    for (now, ready_by) in [
        ("2027-03-01T06:00-05:00", "2027-03-01T11:00-05:00"),
        ("2027-03-01T09:30:01-05:00", "2027-03-01T11:31-05:00"),
        ("2027-03-01T11:00-05:00", "2027-03-01T15:00-05:00"),
        // It would be ready just as the store closes.
        ("2027-03-01T16:00-05:00", "2027-03-02T09:00-05:00"),
        ("2027-03-07T01:00-05:00", "2027-03-07T03:00-05:00"),
        ("2027-03-07T03:00-05:00", "2027-03-09T10:00-05:00"),
        // The clocks go forward at two.
        ("2027-03-14T00:30-05:00", "2027-03-14T03:30-04:00"),
    ] {
        let found = world.network.in_slot(0).unwrap().ready_by(now.parse().unwrap());
        assert_eq!(found, Some(ready_by.parse().unwrap()), "{now}");
    }
}

#[test]
fn stores_are_listed_nearest_first_with_whether_they_have_it_all() {
    let world = World::new()
        .warehouse("far", 2.0, store(json!({})), &[("A", 2), ("B", 2)])
        .warehouse("near", 1.0, store(json!({})), &[("A", 2), ("B", 1)])
        .warehouse("shut", 0.5, store(json!({"active": false})), &[("A", 2)])
        .warehouse("depot", 0.1, flat(1), &[("A", 2)]);
    let (skus, here) = (["A", "B"].map(|sku| sku.parse().unwrap()), from_value(address(0.0)).unwrap());
    let stores =
        world.network.stores(&here, &SellerScope::Platform, (&skus, 2.try_into().unwrap()), &world.stock).unwrap();
    let listed: Vec<_> = stores.iter().map(|store| (store.depot.id.as_str(), store.in_stock)).collect();
    assert_eq!(listed, [("near", false), ("far", true)]);
}
