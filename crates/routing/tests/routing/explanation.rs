//! What `explain` says.

use serde_json::{Value, json};
use stockroute_model::{LineExplanation, Obstacle};

use crate::world::{World, flat, line, order};

fn explain(world: &World, fields: Value) -> LineExplanation {
    world.network.explain(&order(fields), &world.stock, &world.options).unwrap().0.remove(0)
}

#[test]
fn each_warehouse_that_is_ruled_out_has_its_reason() {
    let rate = |rate: Value| json!({"rates": [rate]});
    let area = |area: Value| rate(json!({"zone": {"include": [area]}}));
    let rows = [
        (json!({"active": false}), 2, Obstacle::Inactive),
        (json!({"seller": "acme", "rates": [{}]}), 2, Obstacle::OtherSeller),
        (json!({}), 2, Obstacle::Excluded),
        (rate(json!({"service": "express"})), 2, Obstacle::NoService),
        (area(json!({"country": "CA"})), 2, Obstacle::OutsideZone),
        (rate(json!({"max_km": 10})), 2, Obstacle::TooFar),
        (area(json!({"country": "US", "postal_codes": ["67202"]})), 2, Obstacle::AddressIncomplete),
        (rate(json!({"transit_days": 1, "excluded_tags": ["hazmat"]})), 2, Obstacle::ExcludedTag),
        (rate(json!({"transit_days": 9})), 2, Obstacle::TooLate),
        (rate(json!({"transit_days": 1})), 0, Obstacle::OutOfStock),
        (rate(json!({"transit_days": 1})), 1, Obstacle::TooFewUnits),
    ];
    let mut world = World::new().product(json!({"sku": "A", "tags": ["hazmat"]}));
    for (index, (fields, units, _)) in (0..).zip(&rows) {
        world = world.warehouse(&format!("w{index}"), f64::from(index + 1), fields.clone(), &[("A", *units)]);
    }
    let explained = explain(
        &world,
        json!({
            "destination": {"country": "US", "subdivision": "KS", "lat": 37, "lon": -97},
            "lines": [{"sku": "A", "quantity": 2, "split": false}],
            "exclude_warehouses": ["w2"],
            "deliver_by": "2027-03-03",
        }),
    );
    assert_eq!(explained.ruled_out.iter().map(|out| out.reason).collect::<Vec<_>>(), rows.map(|row| row.2));
    assert_eq!(explained.candidates, []);

    let pinned = explain(&world, json!({"lines": [{"sku": "A", "quantity": 1, "warehouse": "w2"}]}));
    assert_eq!((pinned.candidates.len(), pinned.ruled_out[3].reason), (1, Obstacle::PinnedElsewhere));
}

#[test]
fn the_nearest_fifty_of_each_kind_are_listed_with_the_best_candidate_first() {
    let mut world = World::new();
    for index in 0..120 {
        world = world.warehouse(
            &format!("w{index}"),
            f64::from(index) / 100.0,
            flat(1000 - index),
            &[("A", index % 2 * 3)],
        );
    }
    let cheapest = explain(&world, json!({"lines": [line("A", 2)]}));
    assert_eq!((cheapest.candidates.len(), cheapest.ruled_out.len()), (50, 50));
    let best = &cheapest.candidates[0];
    assert_eq!((best.warehouse.as_str(), best.available, best.cost), ("w99", 3, 901));
    assert_eq!(cheapest.ruled_out[49].warehouse.as_str(), "w98");

    let nearest = explain(&world, json!({"lines": [line("A", 2)], "strategy": "nearest"}));
    assert_eq!(nearest.candidates[0].warehouse.as_str(), "w1");
}
