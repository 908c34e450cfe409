//! Zone charts.

use serde_json::{Value, from_value, json};
use stockroute_model::{SellerScope, Service, ZoneChart};
use stockroute_routing::{Refusal, Territory};

use crate::world::{World, line, merged};

fn chart(rows: &[(&str, &str, Value)]) -> ZoneChart {
    let rows: Vec<_> = rows.iter().map(|(from, to, zones)| json!({"from": from, "to": to, "zones": zones})).collect();
    from_value(json!({"country": "US", "services": ["Ground", "Air"], "rows": rows})).unwrap()
}

fn usual() -> ZoneChart {
    chart(&[
        ("004", "005", json!(["2", "8"])),
        ("006", "009", json!([null, "8"])),
        ("100", "149", json!(["2", null])),
        ("10004", "10005", json!(["8", null])),
        ("900", "961", json!(["8", "8"])),
    ])
}

fn world(rates: &[Value]) -> World {
    let mut world = World::new().card("card", json!({"unit": "kg", "breaks": [5], "prices": {"2": [200], "8": [800]}}));
    world.network.put_chart("east".parse().unwrap(), usual()).unwrap();
    let rates: Vec<_> =
        rates.iter().map(|rate| merged(json!({"card": "card", "chart": "east"}), rate.clone())).collect();
    world.warehouse("east", 1.0, json!({"rates": rates}), &[("A", 5)])
}

fn cost(world: &World, destination: Value, more: Value) -> Option<u64> {
    match world.best_plan(merged(json!({"destination": destination, "lines": [line("A", 1)]}), more)) {
        Err(Refusal::Unserviceable { .. }) => None,
        plan => Some(plan.unwrap().cost),
    }
}

fn at(postal_code: &str) -> Value {
    json!({"country": "US", "postal_code": postal_code})
}

#[test]
fn the_narrowest_row_gives_the_zone_and_a_place_with_none_is_not_served() {
    let world = world(&[json!({"chart_service": "ground"}), json!({"service": "air"})]);
    for (destination, ground, air) in [
        (at("00501"), Some(200), Some(800)),
        (at("10001"), Some(200), None),
        (at("10004-1234"), Some(800), None),
        (at("10006"), Some(200), None),
        (at("50301"), None, None),
        (json!({"country": "PR", "postal_code": "00601"}), None, Some(800)),
        (json!({"country": "DE", "postal_code": "10115"}), None, None),
        (json!({"country": "US"}), None, None),
    ] {
        let costs = ["standard", "air"].map(|service| cost(&world, destination.clone(), json!({"service": service})));
        assert_eq!(costs, [ground, air], "{destination}");
    }
    assert_eq!(cost(&world, json!({"country": "US"}), json!({"provisional": true})), Some(800));
    assert_eq!(world.network.chart(&"east".parse().unwrap()), Some(usual()));
}

#[test]
fn a_rate_that_names_a_zone_too_fits_only_there_and_availability_agrees() {
    let rate = |zone: &str, days: u32| json!({"chart_service": "Ground", "card_zone": zone, "transit_days": days});
    let World { network, stock, .. } = &world(&[rate("2", 1), rate("8", 5)]);
    for (state, expected) in [("CA", (5, 0, Some(5))), ("TX", (0, 0, None)), ("NY", (0, 5, Some(5)))] {
        let (state, sku) = (Territory::Subdivision("US".parse().unwrap(), state.into()), "A".parse().unwrap());
        let survey = network.survey(&state, &Service::default(), &SellerScope::Platform).unwrap();
        let totals = network.totals(&survey, &sku, stock.levels(&sku));
        assert_eq!((totals.deliverable, totals.partly_deliverable, totals.transit_days), expected, "{state:?}");
    }
}

#[test]
fn a_chart_that_is_wrong_or_would_leave_a_zone_unpriced_is_refused() {
    let (mut network, both) = (world(&[json!({"chart_service": "Ground"})]).network, json!(["2", "2"]));
    for (rows, complaint) in [
        (vec![("100", "149", both.clone()), ("120", "120", both.clone())], "rows[1]: 120-120 overlaps 100-149"),
        (vec![("10", "11", both.clone()), ("115", "125", both.clone())], "rows[1]: 115-125 overlaps 10-11"),
        (vec![("4", "012", both.clone())], "rows[0]: 4 and 012 differ in length"),
        (vec![("200", "100", both.clone())], "is reversed"),
        (vec![("", "", both.clone())], "rows[0]: a prefix needs"),
        (vec![("100", "149", json!(["2"]))], "rows[0].zones: needs one for each of the 2 services"),
        (vec![("100", "149", json!(["5", "2"]))], "rates[0].chart: east gives a zone that has no price"),
        (vec![], "rows: a chart needs at least one"),
    ] {
        let error = network.put_chart("east".parse().unwrap(), chart(&rows)).unwrap_err().0;
        assert!(error.contains(complaint), "{error}");
    }
    assert!(network.remove_chart(&"east".parse().unwrap()).is_err());
    let unnamed = json!({"address": {"country": "US"}, "rates": [{"card": "card", "chart": "east"}]});
    let error = network.set_warehouse("w".parse().unwrap(), 1, from_value(unnamed).unwrap()).unwrap_err().0;
    assert_eq!(error, "rates[0].chart_service: must be one of the chart east's: Ground, Air");
}
