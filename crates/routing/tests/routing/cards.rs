//! Rate cards, and the choice among carriers.

use serde_json::{Value, from_value, json};
use stockroute_model::{RateCard, SellerScope, Service, v2::PlannedShipment};
use stockroute_routing::{Incoming, Level, Refusal, Territory};

use crate::world::{World, line, merged, order};

const POUND_KG: f64 = 0.453_592_37;

fn ground() -> Value {
    json!({"unit": "lb", "breaks": [1, 2, 3], "dim_divisor": 139, "prices": {"2": [1020, 1105, 1150]}})
}

fn by_ground(more: Value) -> Value {
    merged(json!({"carrier": "ground", "card": "ground", "card_zone": "2"}), more)
}

fn world(product: Value, rates: Value) -> World {
    let world = World::new().card("ground", ground()).product(merged(json!({"sku": "A"}), product));
    world.warehouse("east", 1.0, json!({"rates": rates}), &[("A", 1_000_000), ("B", 9)])
}

fn only(world: &World, fields: Value) -> PlannedShipment {
    let mut plan = world.best_plan(fields).unwrap();
    assert!(plan.optimal && plan.shipments.len() == 1, "{plan:?}");
    plan.shipments.remove(0)
}

#[test]
fn a_shipment_pays_for_its_billable_weight_parcel_by_parcel() {
    let cube = |cm: f64| json!({"weight_kg": 0.1, "length_cm": cm, "width_cm": cm, "height_cm": cm});
    for (product, units, expected) in [
        (json!({"weight_kg": POUND_KG}), 2, (1105, 2.0, 1)),
        (json!({"weight_kg": 0.454}), 2, (1105, 2.0, 1)),
        (json!({"weight_kg": 0.456}), 2, (1150, 2.01, 1)),
        (json!({}), 5, (1020, 0.0, 1)),
        (json!({"weight_kg": POUND_KG}), 3, (1150, 3.0, 1)),
        (json!({"weight_kg": POUND_KG}), 4, (1150 + 1020, 4.0, 2)),
        (json!({"weight_kg": POUND_KG}), 6, (2 * 1150, 6.0, 2)),
        (json!({"weight_kg": POUND_KG}), 1_000_000, (333_333 * 1150 + 1020, 1e6, 333_334)),
        // Six inches cubed are 216 cubic inches.
        (cube(15.24), 1, (1105, 1.55, 1)),
    ] {
        let shipment =
            only(&world(product.clone(), json!([by_ground(json!({}))])), json!({"lines": [line("A", units)]}));
        assert_eq!(
            (shipment.cost, shipment.billable_weight.unwrap(), shipment.parcels.unwrap()),
            expected,
            "{product}"
        );
    }
    let with_costs = world(json!({"weight_kg": 0.4}), json!([by_ground(json!({"per_shipment": 7, "per_unit": 100}))]));
    assert_eq!(only(&with_costs, json!({"lines": [line("A", 2)]})).shipping_cost, 1105 + 7 + 200);
}

#[test]
fn a_unit_above_the_last_break_cannot_go_by_that_card_and_everything_says_so() {
    let (heavy, one) = (json!({"weight_kg": 2}), json!({"lines": [line("A", 1)]}));
    let with_freight =
        world(heavy.clone(), json!([by_ground(json!({})), {"carrier": "freight", "per_shipment": 9_000}]));
    assert_eq!(only(&with_freight, one.clone()).carrier.unwrap().as_str(), "freight");

    let World { network, stock, options } = &world(heavy, json!([by_ground(json!({}))]));
    let (order, sku) = (order(one), "A".parse().unwrap());
    assert!(matches!(network.best_plan(&order, stock, options), Err(Refusal::InsufficientStock(_))));
    let cause = "one unit counts as 4.41 lb, and the rate card ground ends at 3 lb";
    assert!(network.cause_of_shortage(&order, stock, options, &sku).unwrap().ends_with(cause));
    let explanation = network.explain_plan(&order, stock, options, None).unwrap();
    assert_eq!(explanation.0[0].ruled_out[0].detail.as_deref(), Some(cause));
    let survey = network.survey(&Territory::Everywhere, &Service::default(), &SellerScope::Platform).unwrap();
    let deliverable =
        |sku: &str| network.totals(&survey, &sku.parse().unwrap(), stock.levels(&sku.parse().unwrap())).deliverable;
    assert_eq!((deliverable("A"), deliverable("B")), (0, 9));
}

#[test]
fn a_shipment_goes_by_the_best_carrier_that_takes_all_of_it() {
    let rates = json!([
        {"carrier": "post", "max_km": 10, "per_shipment": 1},
        {"carrier": "post", "per_shipment": 400, "transit_days": 4, "excluded_tags": ["hazmat"]},
        {"carrier": "post", "per_shipment": 2},
        by_ground(json!({"transit_days": 3})),
        {"carrier": "air", "per_shipment": 3_000, "transit_days": 1},
    ]);
    let world = world(json!({"tags": ["hazmat"]}), rates);
    for (fields, carrier, cost) in [
        (json!({"lines": [line("B", 1)]}), "post", 400),
        (json!({"lines": [line("B", 1), line("A", 1)]}), "ground", 1020),
        (json!({"lines": [line("B", 1)], "deliver_by": "2027-03-04"}), "ground", 1020),
        (json!({"lines": [line("B", 1)], "strategy": "fastest"}), "air", 3_000),
        (json!({"lines": [line("B", 1)], "strategy": "nearest"}), "post", 400),
    ] {
        let shipment = only(&world, fields.clone());
        assert_eq!((shipment.carrier.unwrap().as_str(), shipment.cost), (carrier, cost), "{fields}");
    }
}

#[test]
fn products_that_no_one_carrier_takes_together_are_refused_by_name() {
    let rates = json!([{"carrier": "a", "excluded_tags": ["x"]}, {"carrier": "b", "excluded_tags": ["y"]}]);
    let world = world(json!({"tags": ["x"]}), rates).product(json!({"sku": "B", "tags": ["y"]}));
    world.check(&[
        (json!({"lines": [line("A", 1), line("B", 2)]}), "no plan: carrier"),
        (json!({"lines": [line("A", 1), line("B", 2)], "allow_partial": true}), "east B×2; unfilled A×1"),
    ]);
}

#[test]
fn units_that_are_waited_for_are_priced_and_dated_by_their_carrier() {
    let world = world(json!({"weight_kg": POUND_KG}), json!([by_ground(json!({"transit_days": 1}))]));
    let mut world = world.carrier("ground", json!({"collection_days": ["fri"], "delivery_days": ["mon"]}));
    let (level, expected_on) = (Level { slot: 0, available: 1, unit_cost: 0 }, "2027-03-09".parse().unwrap());
    world.stock.insert("A".parse().unwrap(), vec![level]);
    let incoming = Incoming { level: Level { available: 9, ..level }, source: "PO-1".parse().unwrap(), expected_on };
    world.stock.expect("A".parse().unwrap(), vec![incoming]);
    let plan = world.best_plan(json!({"lines": [line("A", 3)]})).unwrap();
    let shown = |one: &PlannedShipment| format!("{} {} {}", one.cost, one.ships_on, one.delivers_by.unwrap());
    assert!(plan.optimal);
    assert_eq!(
        Vec::from_iter(plan.shipments.iter().map(shown)),
        ["1020 2027-03-05 2027-03-08", "1105 2027-03-12 2027-03-15"]
    );
}

#[test]
fn a_card_that_is_wrong_is_refused_by_its_field() {
    let card = |more: Value| from_value::<RateCard>(merged(ground(), more)).unwrap();
    let mut with_nan = card(json!({}));
    with_nan.breaks[1] = f64::NAN;
    let mut world = world(json!({}), json!([by_ground(json!({}))]));
    for (card, complaint) in [
        (
            card(json!({"prices": {"2": [1020, 900, 1150]}})),
            "prices.2[1]: prices must never fall, but 900 at 2 lb follows",
        ),
        (card(json!({"prices": {"2": [1020, 1105]}})), "prices.2: has 2 prices, and needs one for each of the 3"),
        (card(json!({"prices": {}})), "prices: a card needs at least one zone"),
        (
            card(json!({"prices": {"3": [1, 2, 3]}})),
            "warehouse east, at rates[0].card_zone: the rate card ground has no zone 2",
        ),
        (card(json!({"breaks": [1, 1.004, 3]})), "breaks[1]: breaks must rise"),
        (card(json!({"breaks": [0, 1, 3]})), "breaks[0]: must be a number from 0.01"),
        (card(json!({"breaks": []})), "breaks: a card needs at least one"),
        (card(json!({"dim_divisor": 0})), "dim_divisor: must be"),
        (with_nan, "breaks[1]: must be a number from 0.01 to 100000, not NaN"),
    ] {
        let error = world.network.put_card("ground".parse().unwrap(), card).unwrap_err().0;
        assert!(error.contains(complaint), "{error}");
    }
    assert!(world.network.remove_card(&"ground".parse().unwrap()).unwrap_err().0.contains("warehouse east"));
    assert_eq!(only(&world, json!({"lines": [line("A", 1)]})).cost, 1020);
}

#[test]
fn a_rate_or_a_size_that_is_wrong_is_refused_by_its_field() {
    let mut network = World::new().card("ground", ground()).network;
    for (rate, complaint) in [
        (json!({"card": "air", "card_zone": "2"}), "rates[0].card: there is no rate card air"),
        (
            json!({"card": "ground", "card_zone": "9"}),
            "rates[0].card_zone: the rate card ground has no zone 9; it has 2",
        ),
        (json!({"card": "ground"}), "rates[0].card_zone: is needed"),
        (json!({"card_zone": "2"}), "rates[0].card: is needed"),
        (json!({"chart": "east"}), "rates[0].chart: there is no zone chart east"),
    ] {
        let warehouse = from_value(json!({"address": {"country": "US"}, "rates": [rate]})).unwrap();
        let error = network.set_warehouse("w".parse().unwrap(), 0, warehouse).unwrap_err().0;
        assert!(error.starts_with(complaint), "{error}");
    }
    let mut product: stockroute_model::v2::Product =
        from_value(json!({"sku": "A", "length_cm": 1, "width_cm": 1})).unwrap();
    assert!(network.set_product(product.clone()).unwrap_err().0.starts_with("height_cm: is needed"));
    product.height_cm = Some(f64::NAN);
    assert!(network.set_product(product.clone()).unwrap_err().0.ends_with("not NaN"));
    product.weight_kg = f64::NAN;
    assert!(network.set_product(product).unwrap_err().0.starts_with("weight_kg"));
}
