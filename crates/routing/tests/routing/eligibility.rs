//! Which rate a warehouse ships by, and what an incomplete address allows.

use serde_json::{Value, json};
use stockroute_routing::Level;

use crate::world::{World, line, merged, summary};

fn to(destination: Value, sku: &str) -> Value {
    json!({"destination": merged(json!({"country": "US"}), destination), "lines": [line(sku, 1)]})
}

fn provisionally(order: Value) -> Value {
    merged(order, json!({"provisional": true}))
}

fn states(codes: &[&str]) -> Value {
    json!({"include": [{"country": "US", "subdivisions": codes}]})
}

/// In Wichita, with a local, an Alaskan, a national and an express rate.
fn carrier() -> World {
    let rates = json!([
        {"max_km": 200, "per_shipment": 100, "transit_days": 1},
        {"zone": states(&["AK"]), "per_shipment": 900, "transit_days": 7, "excluded_tags": ["hazmat"]},
        {"zone": {"include": [{"country": "US"}]}, "per_shipment": 50, "transit_days": 3},
        {"service": "express", "zone": states(&["KS"]), "per_shipment": 2000},
    ]);
    let world = World::new().product(json!({"sku": "GAS", "tags": ["hazmat"]}));
    world.warehouse("w", 0.5, json!({"rates": rates}), &[("A", 1), ("GAS", 1)])
}

#[test]
fn the_first_rate_that_fits_wins_even_when_a_later_one_is_cheaper() {
    let cost = |order| carrier().plan(order).unwrap().cost;
    assert_eq!(cost(to(json!({"postal_code": "67202"}), "A")), 100);
    assert_eq!(cost(to(json!({"postal_code": "99501"}), "A")), 900);
    assert_eq!(cost(to(json!({"postal_code": "10001"}), "A")), 50);
    assert_eq!(cost(merged(to(json!({"postal_code": "67202"}), "A"), json!({"service": "express"}))), 2000);
}

#[test]
fn an_excluded_tag_does_not_fall_through_to_the_next_rate() {
    carrier().check(&[
        (to(json!({"postal_code": "99501"}), "GAS"), "short GAS 0/1"),
        (to(json!({"postal_code": "10001"}), "GAS"), "w GAS×1"),
    ]);
}

#[test]
fn a_rate_that_might_come_first_still_bars_its_tags_and_lengthens_the_promise() {
    let plan = carrier().plan(to(json!({}), "A")).unwrap();
    assert_eq!((plan.cost, plan.shipments[0].transit_days), (50, Some(7)));
    assert!(summary(carrier().plan(to(json!({}), "GAS"))).starts_with("unserviceable: "));
    carrier().check(&[(provisionally(to(json!({}), "GAS")), "w GAS×1")]);
}

#[test]
fn a_rule_that_needs_more_of_the_address_says_which_part_unless_the_order_is_provisional() {
    let postal = json!({"include": [{"country": "US", "postal_codes": ["672*"]}]});
    for (rate, destination, part) in [
        (json!({"zone": states(&["KS"])}), json!({}), "subdivision"),
        (json!({"zone": postal}), json!({"subdivision": "KS"}), "postal"),
        (json!({"max_km": 900}), json!({}), "lat"),
    ] {
        let world = World::new().warehouse("w", 0.5, json!({"rates": [rate]}), &[("A", 1)]);
        // Another warehouse that surely reaches the address must not turn the cause into a shortage.
        let beside_an_empty_one = World::new().warehouse("w", 0.5, json!({"rates": [rate]}), &[("A", 1)]).warehouse(
            "empty",
            1.0,
            json!({}),
            &[],
        );
        for world in [world, beside_an_empty_one] {
            let refusal = summary(world.plan(to(destination.clone(), "A")));
            assert!(refusal.starts_with("unserviceable: ") && refusal.contains(part), "{refusal}");
            world.check(&[(provisionally(to(destination.clone(), "A")), "w A×1")]);
        }
    }
}

#[test]
fn a_destination_that_no_rate_reaches_is_unserviceable_even_provisionally() {
    let refusal = "unserviceable: no active warehouse has a rate for standard shipping to NZ";
    carrier().check(&[
        (to(json!({"country": "NZ"}), "A"), refusal),
        (provisionally(to(json!({"country": "NZ"}), "A")), refusal),
        (
            json!({"lines": [line("A", 1)], "service": "drone"}),
            "unserviceable: no active warehouse has a rate for drone shipping to US KS 67202",
        ),
    ]);
}

#[test]
fn inactive_unknown_and_repeated_levels_add_nothing() {
    let mut world = World::new()
        .warehouse("closed", 1.0, json!({"active": false}), &[("A", 5)])
        .warehouse("no-rates", 1.0, json!({"rates": []}), &[("A", 5)])
        .warehouse("open", 2.0, json!({}), &[("A", 1), ("A", 1)]);
    world.add_level("A", Level { slot: u32::MAX, available: 5, unit_cost: 0 });
    world.check(&[(json!({"lines": [line("A", 2)]}), "short A 1/2")]);
}
