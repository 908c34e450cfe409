//! The largest orders and numbers, and the end of the budget.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::{Value, json};
use stockroute_routing::{Budget, Level, Refusal};

use crate::world::{World, flat, line, merged};

/// Warehouses that each stock `share` of the SKUs, and an order for one unit of every SKU.
fn scattered(warehouses: u32, skus: u32, share: f64, fixed: u32, dearest_unit: u32) -> (World, Value) {
    let (mut world, rng) = (World::new(), &mut Xoshiro256PlusPlus::seed_from_u64(1));
    for slot in 0..warehouses {
        world = world.warehouse(
            &format!("w{slot}"),
            f64::from(slot) / 50.0,
            flat(fixed + rng.random_range(0..fixed / 4)),
            &[],
        );
    }
    for sku in 0..skus {
        let level = |slot| {
            let stocked = slot == sku % warehouses || rng.random_bool(share);
            stocked.then(|| Level { slot, available: 1, unit_cost: rng.random_range(0..=dearest_unit) })
        };
        world.stock.insert(sku.to_string().parse().unwrap(), (0..warehouses).filter_map(level).collect());
    }
    (world, json!({"lines": (0..skus).map(|sku| line(&sku.to_string(), 1)).collect::<Vec<_>>()}))
}

#[test]
fn an_order_of_two_thousand_lines_is_proven_but_not_begun_on_the_quick_budget() {
    let (mut world, order) = scattered(12, 2000, 0.6, 800, 100);
    let plan = world.plan(order.clone()).unwrap();
    assert!(plan.optimal);
    assert_eq!(plan.shipments.iter().map(|shipment| shipment.lines.len()).sum::<usize>(), 2000);

    world.options.budget = Budget::QUICK;
    assert_eq!(world.plan(order), Err(Refusal::SearchExhausted));
}

#[test]
fn past_its_budget_the_search_answers_a_plan_and_a_bound_that_enclose_the_optimum() {
    let (mut world, order) = scattered(40, 60, 1.0, 3000, 1000);
    let best = world.plan(order.clone()).unwrap();
    assert!(best.optimal);

    world.options.budget = Budget::QUICK;
    let hasty = world.plan(order).unwrap();
    assert!(!hasty.optimal);
    assert!(hasty.lower_bound < best.cost && best.cost <= hasty.cost);
    assert!(hasty.lower_bound > best.cost * 3 / 4, "{} is a poor bound on {}", hasty.lower_bound, best.cost);
}

#[test]
fn a_limit_that_the_budget_cannot_settle_is_not_called_impossible() {
    let (mut world, order) = scattered(60, 80, 0.15, 800, 0);
    let fewest = world.plan(merged(order.clone(), json!({"strategy": "fewest_shipments"}))).unwrap();
    assert!(fewest.optimal);
    let too_few = merged(order, json!({"max_shipments": fewest.shipments.len() - 1}));
    assert!(matches!(world.plan(too_few.clone()), Err(Refusal::NoPlan { constraint: "max_shipments", .. })));

    world.options.budget = Budget::of(0);
    assert_eq!(world.plan(too_few), Err(Refusal::SearchExhausted));
}

#[test]
fn the_largest_numbers_are_exact_or_refused_but_never_wrap() {
    let dearest = json!({"per_shipment": 1_000_000_000, "per_unit": 1_000_000_000, "per_kg": 1e9});
    let mut world = World::new().product(json!({"sku": "SHIP", "weight_kg": 1e6}));
    for (slot, id) in (0..).zip(["a", "b"]) {
        world = world.warehouse(id, 1.0, json!({"rates": [dearest]}), &[("SHIP", u32::MAX)]);
        world.add_level("A", Level { slot, available: u32::MAX, unit_cost: 1_000_000_000 - slot });
    }
    let plan = world.plan(json!({"lines": vec![line("A", 1_000_000); 2000]})).unwrap();
    assert_eq!((plan.cost, plan.optimal), (1_000_000_000 + 2_000_000_000 * 1_999_999_999, true));

    let refusal = world.plan(json!({"lines": [line("SHIP", 1_000_000)]})).unwrap_err();
    assert!(refusal.to_string().starts_with("lines: the order would cost"), "{refusal}");
}
