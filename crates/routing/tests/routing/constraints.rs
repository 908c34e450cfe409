//! Constraints, sellers and the refusals that name them.

use serde_json::{Value, json};

use crate::world::{World, flat, line, merged};

fn with(sku: &str, quantity: u32, fields: Value) -> Value {
    merged(line(sku, quantity), fields)
}

fn whole(sku: &str, quantity: u32) -> Value {
    with(sku, quantity, json!({"split": false}))
}

fn two_warehouses() -> World {
    let rate = |cost: u32, days: u32| json!({"rates": [{"per_unit": cost, "transit_days": days}]});
    World::new().warehouse("cheap", 1.0, rate(1, 5), &[("A", 3), ("B", 1)]).warehouse(
        "dear",
        2.0,
        rate(9, 1),
        &[("A", 4), ("C", 2)],
    )
}

#[test]
fn a_constraint_changes_the_plan() {
    two_warehouses().check(&[
        (json!({"lines": [line("A", 4)]}), "cheap A×3; dear A×1"),
        (json!({"lines": [line("A", 4)], "max_shipments": 1}), "dear A×4"),
        (json!({"lines": [line("A", 4)], "max_shipments": 1, "strategy": "nearest"}), "dear A×4"),
        (json!({"lines": [whole("A", 4)]}), "dear A×4"),
        (json!({"lines": [whole("A", 2), whole("A", 2), whole("A", 2)]}), "cheap A×2; dear A×2 A×2"),
        (json!({"lines": [whole("A", 2), whole("A", 3), whole("A", 2)]}), "cheap A×3; dear A×2 A×2"),
        (json!({"lines": [line("A", 1)], "exclude_warehouses": ["cheap", "long-gone"]}), "dear A×1"),
        (json!({"lines": [line("A", 1)], "deliver_by": "2027-03-05"}), "dear A×1"),
        (json!({"lines": [line("A", 1)], "deliver_by": "2027-03-06"}), "cheap A×1"),
        (json!({"lines": [line("A", 2), with("A", 3, json!({"warehouse": "cheap"}))]}), "cheap A×3; dear A×2"),
    ]);
}

#[test]
fn a_refusal_names_the_constraint_that_caused_it() {
    two_warehouses().check(&[
        (json!({"lines": [line("B", 1), line("C", 1)], "max_shipments": 1}), "no plan: max_shipments"),
        (json!({"lines": [line("B", 1), whole("C", 2)], "max_shipments": 1}), "no plan: max_shipments"),
        (json!({"lines": [whole("A", 5)], "max_shipments": 2}), "no plan: split"),
        (
            json!({"lines": [line("B", 1)], "exclude_warehouses": ["cheap"], "max_shipments": 1}),
            "no plan: exclude_warehouses",
        ),
        (
            json!({"lines": [line("B", 1)], "deliver_by": "2027-03-02", "exclude_warehouses": ["dear"]}),
            "no plan: deliver_by",
        ),
        (json!({"lines": [with("B", 1, json!({"warehouse": "dear"}))]}), "no plan: warehouse"),
        (json!({"lines": [whole("A", 8)], "max_shipments": 1}), "short A 7/8"),
    ]);
}

#[test]
fn a_partial_order_fills_as_many_units_as_its_constraints_allow() {
    let partial = |fields| merged(json!({"allow_partial": true}), fields);
    two_warehouses().check(&[
        (partial(json!({"lines": [line("A", 9), line("Z", 1)]})), "cheap A×3; dear A×4; unfilled A×2 Z×1"),
        (partial(json!({"lines": [line("B", 1), line("C", 2)], "max_shipments": 1})), "dear C×2; unfilled B×1"),
        (partial(json!({"lines": [whole("A", 5)]})), "dear A×4; unfilled A×1"),
        (partial(json!({"lines": [line("A", 5)], "strategy": "fastest"})), "cheap A×3; dear A×2"),
        (partial(json!({"lines": [line("Z", 1)]})), "short Z 0/1"),
        (partial(json!({"lines": [line("B", 2)], "exclude_warehouses": ["cheap"]})), "no plan: exclude_warehouses"),
    ]);
}

fn marketplace() -> World {
    let rates = json!([{"per_unit": 1, "per_kg": 100, "excluded_tags": ["hazmat"]}]);
    World::new()
        .product(json!({"sku": "A"}))
        .warehouse("own", 1.0, json!({"rates": [{"per_unit": 5}]}), &[("A", 2), ("MUG", 1)])
        .warehouse("acme-1", 2.0, json!({"seller": "acme", "rates": rates}), &[("A", 2), ("MUG", 1)])
}

#[test]
fn a_line_is_filled_only_from_its_sellers_warehouses() {
    let from = |seller: &str, sku, quantity| with(sku, quantity, json!({"seller": seller}));
    marketplace().check(&[
        (json!({"lines": [line("A", 3)]}), "short A 2/3"),
        (json!({"lines": [from("acme", "A", 1)]}), "acme-1 A×1"),
        (json!({"lines": [from("zeta", "A", 1)]}), "short A 0/1"),
        (json!({"lines": [from("*", "A", 3)]}), "own A×1; acme-1 A×2"),
        (json!({"lines": [from("*", "A", 2), from("acme", "A", 2)]}), "own A×2; acme-1 A×2"),
        (json!({"lines": [from("*", "A", 3), from("acme", "A", 2)]}), "short A 4/5"),
        (
            json!({"lines": [from("*", "MUG", 1)]}),
            "lines[0].seller: \"*\" needs a SKU in the platform's catalogue; add a product for MUG, or name a seller",
        ),
        (
            json!({"lines": [with("A", 1, json!({"warehouse": "acme-1"}))]}),
            "lines[0].warehouse: acme-1 does not belong to the platform; set the line's `seller`",
        ),
    ]);
}

#[test]
fn a_sellers_record_holds_only_in_its_warehouses_and_yields_to_the_platforms() {
    let world = marketplace()
        .product(json!({"sku": "MUG", "seller": "acme", "weight_kg": 2}))
        .product(json!({"sku": "A", "seller": "acme", "tags": ["hazmat"], "tracked": false}));
    let cost = |sku, seller: Option<&str>| {
        world.plan(json!({"lines": [with(sku, 1, json!({"seller": seller}))]})).unwrap().cost
    };
    assert_eq!((cost("MUG", Some("acme")), cost("MUG", None), cost("A", Some("acme"))), (201, 5, 1));
}

#[test]
fn an_untracked_product_is_always_available_and_in_no_shipment() {
    let world = World::new()
        .product(json!({"sku": "GIFT", "tracked": false}))
        .product(json!({"sku": "EBOOK", "seller": "acme", "tracked": false}))
        .warehouse("w", 1.0, flat(5), &[("A", 1), ("GIFT", 1)]);
    world.check(&[
        (json!({"lines": [line("GIFT", 99), line("A", 1)]}), "w A×1"),
        (json!({"lines": [line("GIFT", 1)], "service": "email", "strategy": "fastest"}), ""),
        (json!({"lines": [line("GIFT", 1)], "strategy": "fewest_shipments"}), ""),
        (json!({"lines": [line("GIFT", 1), line("Z", 1)], "allow_partial": true}), "unfilled Z×1"),
        (json!({"lines": [with("EBOOK", 1, json!({"seller": "acme"}))]}), ""),
        (json!({"lines": [line("EBOOK", 1)]}), "short EBOOK 0/1"),
    ]);
}

#[test]
fn a_bad_order_is_refused_by_its_field() {
    two_warehouses().check(&[
        (json!({"lines": []}), "lines: an order needs at least one line"),
        (json!({"lines": vec![line("A", 1); 2001]}), "lines: at most 2000 lines, not 2001"),
        (json!({"lines": [line("A", 1)], "max_shipments": 0}), "max_shipments: must be at least 1"),
        (
            json!({"lines": [line("A", 1)], "exclude_warehouses": vec!["x"; 10_001]}),
            "exclude_warehouses: at most 10000 warehouses, not 10001",
        ),
        (json!({"lines": [with("A", 1, json!({"warehouse": "x"}))]}), "lines[0].warehouse: there is no warehouse x"),
    ]);
    let pole = json!({"lines": [line("A", 1)], "destination": {"country": "US", "lat": 91, "lon": 0}});
    assert!(two_warehouses().plan(pole).unwrap_err().to_string().starts_with("destination.lat: "));
}
