//! What each strategy chooses, and what it costs.

use serde_json::json;
use stockroute_routing::Level;

use crate::world::{World, flat, line};

#[test]
fn each_strategy_minimises_its_own_measure() {
    let depot = |cost: u32, days: u32, priority: i32| json!({"priority": priority, "rates": [{"per_shipment": cost, "transit_days": days}]});
    let world = World::new()
        .warehouse("near", 0.1, depot(900, 3, 5), &[("A", 1)])
        .warehouse("cheap-a", 1.0, depot(100, 4, 5), &[("A", 2)])
        .warehouse("cheap-b", 2.0, depot(100, 4, 5), &[("B", 1)])
        .warehouse("both", 3.0, depot(800, 5, 5), &[("A", 2), ("B", 1)])
        .warehouse("quick", 4.0, depot(950, 1, 5), &[("A", 2), ("B", 1)])
        .warehouse("first", 5.0, depot(999, 9, -1), &[("A", 1), ("B", 1)]);
    let by = |strategy: &str| json!({"lines": [line("A", 2), line("B", 1)], "strategy": strategy});
    world.check(&[
        (by("cheapest"), "cheap-a A×2; cheap-b B×1"),
        (by("fewest_shipments"), "both A×2 B×1"),
        (by("fastest"), "quick A×2 B×1"),
        (by("nearest"), "near A×1; cheap-a A×1; cheap-b B×1"),
        (by("priority"), "near A×1; first A×1 B×1"),
    ]);
}

#[test]
fn equal_costs_go_to_fewer_shipments_then_to_the_nearer_then_to_the_first_id() {
    let world = World::new()
        .warehouse("a-only", 0.1, flat(50), &[("A", 1)])
        .warehouse("b-only", 0.2, flat(50), &[("B", 1)])
        .warehouse("far", 3.0, flat(100), &[("A", 1), ("B", 1), ("C", 1)])
        .warehouse("twin-2", 2.0, flat(100), &[("A", 1), ("B", 1), ("C", 1)])
        .warehouse("twin-1", 2.0, flat(100), &[("A", 1), ("B", 1), ("C", 1)]);
    world.check(&[
        (json!({"lines": [line("A", 1), line("B", 1)]}), "twin-1 A×1 B×1"),
        (json!({"lines": [line("C", 1)], "strategy": "fewest_shipments"}), "twin-1 C×1"),
    ]);
}

#[test]
fn stock_is_summed_over_warehouses_and_lines_over_a_sku() {
    let world = World::new().warehouse("one", 1.0, json!({}), &[("A", 1), ("B", 10), ("C", 0)]).warehouse(
        "two",
        2.0,
        json!({}),
        &[("A", 1), ("B", 15), ("C", 3)],
    );
    world.check(&[
        (json!({"lines": [line("A", 2)]}), "one A×1; two A×1"),
        (json!({"lines": [line("B", 13)]}), "two B×13"),
        (json!({"lines": [line("B", 13)], "strategy": "nearest"}), "one B×10; two B×3"),
        (json!({"lines": [line("C", 3)]}), "two C×3"),
        (json!({"lines": [line("C", 2), line("C", 2)]}), "short C 3/4"),
        (json!({"lines": [line("Z", 1), line("B", 1), line("A", 3)]}), "short Z 0/1; short A 2/3"),
    ]);
}

#[test]
fn a_shipment_costs_what_the_formula_says_and_halves_round_up() {
    // One degree of latitude is 111.195 km.
    let rate = json!({"per_shipment": 876, "per_km": 0.1, "per_unit": 42, "per_unit_km": 0.03, "per_kg": 25});
    let mut world = World::new()
        .product(json!({"sku": "A", "weight_kg": 0.4}))
        .product(json!({"sku": "HALF", "weight_kg": 0.5}))
        .warehouse("w", 1.0, json!({"rates": [rate]}), &[])
        .warehouse("by-weight", 1.0, json!({"rates": [{"per_kg": 5}]}), &[("HALF", 2)]);
    world.add_level("A", Level { slot: 0, available: 9, unit_cost: 1000 });

    let plan = world.plan(json!({"lines": [line("A", 3)]})).unwrap();
    assert_eq!((plan.shipping_cost, plan.cost), (876 + 11 + 3 * (42 + 13), 876 + 11 + 3 * (42 + 13 + 1000)));
    assert!((plan.shipments[0].distance_km - 111.195).abs() < 0.001);
    assert_eq!(world.plan(json!({"lines": [line("HALF", 2)]})).unwrap().cost, 2 * 3);
}

#[test]
fn a_warehouse_that_already_ships_adds_no_fixed_cost_shipment_or_booking() {
    let shipping = json!({"daily_capacity": 1, "rates": [{"per_shipment": 900, "per_unit": 7}]});
    let mut world = World::new().warehouse("new", 1.0, flat(100), &[("A", 5), ("B", 1)]).warehouse(
        "shipping",
        2.0,
        shipping,
        &[("A", 5)],
    );
    world.options.prefer = vec!["shipping".parse().unwrap()];
    world.stock.book(1, "2027-03-01".parse().unwrap(), 1);

    let plan = world.plan(json!({"lines": [line("A", 2)]})).unwrap();
    let shipment = &plan.shipments[0];
    assert_eq!((shipment.cost, shipment.capacity, shipment.ships_on.to_string()), (14, None, "2027-03-01".into()));
    world.check(&[
        (json!({"lines": [line("A", 2)], "strategy": "nearest"}), "shipping A×2"),
        (json!({"lines": [line("A", 2)], "max_shipments": 0}), "shipping A×2"),
        (json!({"lines": [line("A", 7)], "max_shipments": 1}), "new A×5; shipping A×2"),
        (json!({"lines": [line("B", 1)], "max_shipments": 0}), "no plan: max_shipments"),
    ]);
}
