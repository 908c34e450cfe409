//! Changing a network.

use serde_json::{Value, from_value, json};
use stockroute_model::{Product, Rate, Warehouse};

use crate::world::{World, address, line, merged};

fn warehouse(fields: Value) -> Warehouse {
    from_value(merged(json!({"address": address(1.0)}), fields)).unwrap()
}

#[test]
fn a_bad_warehouse_is_refused_by_its_field_and_the_old_one_stands() {
    let mut world = World::new().warehouse("w", 1.0, json!({}), &[("A", 1)]);
    let rate = |rate: Value| warehouse(json!({"rates": [{}, rate]}));
    let not_a_number =
        Warehouse { rates: Some(vec![Rate { per_kg: f64::NAN, ..Rate::default() }]), ..warehouse(json!({})) };
    for (bad, field) in [
        (rate(json!({"zone": "nowhere"})), "rates[1].zone: there is no zone nowhere"),
        (rate(json!({"zone": {"include": [{}]}})), "rates[1].zone.include[0]"),
        (rate(json!({"per_km": -0.1})), "rates[1].per_km: "),
        (rate(json!({"per_unit_km": 1e300})), "rates[1].per_unit_km: "),
        (rate(json!({"max_km": -1})), "rates[1].max_km: "),
        (rate(json!({"transit_days": 366})), "rates[1].transit_days: "),
        (rate(json!({"excluded_tags": vec!["t"; 65]})), "rates[1].excluded_tags: "),
        (not_a_number, "rates[0].per_kg: "),
        (warehouse(json!({"rates": vec![json!({}); 1001]})), "rates: at most"),
        (warehouse(json!({"seller": "acme"})), "rates: a seller's"),
        (warehouse(json!({"address": {"country": "US", "lat": 91, "lon": 0}})), "address.lat: "),
        (warehouse(json!({"time_zone": "Mars/Olympus"})), "time_zone: "),
        (warehouse(json!({"time_zone": "Etc/Unknown"})), "time_zone: "),
        (warehouse(json!({"working_days": []})), "working_days: "),
        (warehouse(json!({"holidays": vec!["2027-01-01"; 1001]})), "holidays: "),
        (warehouse(json!({"handling_days": 366})), "handling_days: "),
        (warehouse(json!({"daily_capacity": 0})), "daily_capacity: "),
    ] {
        let refusal = world.network.put_warehouse("w".parse().unwrap(), 0, bad).unwrap_err().0;
        assert!(refusal.starts_with(field), "{refusal}");
    }
    assert!(world.network.put_warehouse("other".parse().unwrap(), 0, warehouse(json!({}))).is_err());
    world.check(&[(json!({"lines": [line("A", 1)]}), "w A×1")]);
}

#[test]
fn a_mistake_in_a_rates_zone_is_named() {
    for (zone, cause) in
        [(json!({"includes": []}), "`includes`"), (json!("a b"), "a zone id"), (json!(7), "a zone's id")]
    {
        let error = from_value::<Rate>(json!({"zone": zone})).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_bad_product_is_refused_by_its_field() {
    let good: Product = from_value(json!({"sku": "A"})).unwrap();
    for weight_kg in [-1.0, f64::NAN, f64::INFINITY, 1e7] {
        let refusal = World::new().network.put_product(Product { weight_kg, ..good.clone() }).unwrap_err();
        assert!(refusal.0.starts_with("weight_kg: "), "{refusal}");
    }
}

#[test]
fn rates_follow_a_named_zone_which_cannot_be_removed_while_they_do() {
    let (home, zone) =
        ("home".parse().unwrap(), |country| from_value(json!({"include": [{"country": country}]})).unwrap());
    let mut world = World::new();
    world.network.put_zone("home".parse().unwrap(), zone("CA")).unwrap();
    world = world.warehouse("w", 1.0, json!({"rates": [{"zone": "home"}]}), &[("A", 1)]);
    assert!(world.plan(json!({"lines": [line("A", 1)]})).is_err());

    world.network.put_zone("home".parse().unwrap(), zone("US")).unwrap();
    world.check(&[(json!({"lines": [line("A", 1)]}), "w A×1")]);
    assert!(world.network.remove_zone(&home).unwrap_err().0.contains("warehouse w"));

    assert!(world.network.remove_warehouse(&"w".parse().unwrap()));
    assert_eq!((world.network.remove_zone(&home), world.network.remove_zone(&home)), (Ok(true), Ok(false)));
}

#[test]
fn a_change_to_a_clone_leaves_the_original_alone() {
    let world = World::new().product(json!({"sku": "A"})).warehouse("w", 1.0, json!({}), &[("A", 1)]);
    let (mut clone, sku) = (world.network.clone(), "A".parse().unwrap());
    clone.put_warehouse("w".parse().unwrap(), 7, warehouse(json!({"active": false}))).unwrap();
    assert!(clone.remove_product(None, &sku));

    assert!(clone.in_slot(0).is_none() && clone.product(None, &sku).is_none());
    assert!(world.network.product(None, &sku).is_some());
    world.check(&[(json!({"lines": [line("A", 1)]}), "w A×1")]);
}

#[test]
fn services_are_those_of_active_warehouses() {
    let world = World::new()
        .warehouse("a", 1.0, json!({}), &[])
        .warehouse("b", 1.0, json!({"rates": [{"service": "express"}, {}]}), &[])
        .warehouse("c", 1.0, json!({"active": false, "rates": [{"service": "drone"}]}), &[]);
    assert_eq!(json!(world.network.services()), json!(["express", "standard"]));
}
