//! Availability, held to what plans do at every sample place of the region.

use std::collections::{BTreeMap, HashSet};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, from_value, json};
use stockroute_geography::{Address, Country, Place, Region};
use stockroute_model::{Availability, Reach, SellerScope, Service, Sku};
use stockroute_routing::{Refusal, Territory};

use crate::world::{World, merged};

const SKUS: [&str; 3] = ["PLAIN", "ACID", "SELLERS-ACID"];

#[test]
fn availability_is_what_plans_can_take_at_each_place() {
    let mut seen = HashSet::new();
    for seed in 0..120 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let (territory, country) = pick_territory(rng);
        let mut world = World::new();
        let border =
            json!({"include": [{"country": "US", "postal_codes": ["027*", "0280*", "99999"]}, {"country": "LI"}]});
        world.network.put_zone("border".parse().unwrap(), from_value(border).unwrap()).unwrap();
        let places = samples(&world, &territory);
        let world = stocked(world, &places, rng);
        let (service, seller) =
            (pick(rng, &["standard", "standard", "express"]), pick(rng, &[None, Some("acme"), Some("*")]));
        let scope: SellerScope = from_value(json!(seller)).unwrap();
        let survey = world.network.survey(&territory, &service.parse().unwrap(), &scope).unwrap();

        // A plan for `*` needs the SKU in the platform's catalogue.
        for sku in &SKUS[..if seller == Some("*") { 2 } else { 3 }] {
            let line = json!({"sku": sku, "quantity": 1000, "seller": seller});
            let order = json!({"lines": [line], "service": service, "allow_partial": true});
            let taken: Vec<_> = places.iter().map(|place| take_all(&world, &order, place)).collect();
            let sku: Sku = sku.parse().unwrap();
            let found = world.network.availability(&survey, &sku, world.stock.levels(&sku));
            compare(&found, &taken, country == "US", &format!("seed {seed}, {territory:?}, {found:?}"));
            assert_eq!(world.network.totals(&survey, &sku, world.stock.levels(&sku)), found.totals);
            seen.insert((found.totals.reach(), found.totals.min_deliverable > found.totals.deliverable));
        }
    }
    assert_eq!(seen.len(), 4, "all, all only by parts together, part and none should each occur: {seen:?}");
}

#[test]
fn a_rule_finer_than_the_samples_reaches_part_and_promises_nothing() {
    let sector = json!({"include": [{"country": "GB", "postal_codes": ["NG1 5*"]}]});
    let nottingham = json!({"address": {"country": "GB", "postal_code": "NG1 5FS"}, "rates": [{"zone": sector}]});
    let dubai = json!({"address": {"country": "AE", "subdivision": "DU", "lat": 25.2, "lon": 55.27}, "rates": [{"max_km": 30}]});
    let world =
        World::new().warehouse("nottingham", 0.0, nottingham, &[("A", 1)]).warehouse("dubai", 0.0, dubai, &[("A", 10)]);
    for (address, expected) in [
        (json!({"country": "GB"}), (1, 0, 1)),
        (json!({"country": "GB", "postal_code": "NG1"}), (1, 0, 1)),
        (json!({"country": "GB", "postal_code": "ng15fs"}), (1, 1, 0)),
        (json!({"country": "GB", "postal_code": "NG1 6AA"}), (0, 0, 0)),
        (json!({"country": "AE", "subdivision": "Dubayy"}), (10, 0, 10)),
        (json!({"country": "QA"}), (0, 0, 0)),
    ] {
        let territory = world.network.territory(&from_value(address.clone()).unwrap()).unwrap();
        let survey = world.network.survey(&territory, &Service::default(), &SellerScope::Platform).unwrap();
        let sku = "A".parse().unwrap();
        let totals = world.network.totals(&survey, &sku, world.stock.levels(&sku));
        assert_eq!((totals.in_region, totals.deliverable, totals.partly_deliverable), expected, "{address}");
        assert_eq!(totals.min_deliverable, totals.deliverable, "{address}");
    }
}

#[test]
fn every_postal_code_that_resolves_can_be_asked_about() {
    let network = World::new().network;
    for country in ["US", "PR", "GB", "CA", "NL", "IE", "BR", "JP", "LV", "KE", "HK"] {
        let country: Country = country.parse().unwrap();
        for code in ["12345", "00901", "1", "AB", "SW1A", "K1A", "D02", "1012", "LV-1050", "100-0001", "94103-1234"] {
            let address = Address { postal_code: Some(code.into()), ..country.into() };
            let Ok(territory) = network.territory(&address) else { continue };
            let survey = network.survey(&territory, &Service::default(), &SellerScope::Platform);
            assert_eq!(survey.map(|survey| survey.classes()), Ok(1), "{country} {code}");
        }
    }
}

/// The units and transit days that a plan for everything gets from each warehouse.
type Taken = BTreeMap<String, (u64, Option<u16>)>;

fn take_all(world: &World, order: &Value, place: &Place) -> Taken {
    let shipments = match world.plan(merged(order.clone(), json!({"destination": place.to_address()}))) {
        Ok(plan) => plan.shipments,
        Err(Refusal::InsufficientStock(_) | Refusal::Unserviceable { .. }) => Vec::new(),
        Err(other) => panic!("{other}"),
    };
    let taken =
        shipments.iter().map(|one| (one.warehouse.to_string(), (one.lines[0].quantity.into(), one.transit_days)));
    taken.collect()
}

/// Where samples are not `complete` addresses, a warehouse that reaches none of them may still be said to reach part.
fn compare(found: &Availability, taken: &[Taken], complete: bool, case: &str) {
    // No stated time is worse than any.
    let days = |days: Option<u16>| days.unwrap_or(u16::MAX);
    let warehouses = found.warehouses.as_ref().unwrap();
    for supply in warehouses {
        let shipped: Vec<_> = taken.iter().filter_map(|place| place.get(supply.warehouse.as_str())).collect();
        match shipped.len() {
            0 => assert!(supply.reach == Reach::None || (!complete && supply.reach == Reach::Part), "{case}"),
            some => assert_eq!(supply.reach, if some == taken.len() { Reach::All } else { Reach::Part }, "{case}"),
        }
        assert!(shipped.iter().all(|(units, _)| *units == u64::from(supply.available)), "{case}");
        let longest = shipped.iter().map(|(_, transit)| days(*transit)).max();
        assert_eq!(days(supply.transit_days), days(longest), "{case}");
    }
    let is_listed = |id: &String| warehouses.iter().any(|supply| supply.warehouse.as_str() == id);
    assert!(taken.iter().flat_map(Taken::keys).all(is_listed), "{case}");

    let sum =
        |reach| warehouses.iter().filter(|one| one.reach == reach).map(|one| u64::from(one.available)).sum::<u64>();
    let totals = found.totals;
    assert_eq!((totals.deliverable, totals.partly_deliverable), (sum(Reach::All), sum(Reach::Part)), "{case}");
    let fewest = taken.iter().map(|place| place.values().map(|(units, _)| units).sum::<u64>()).min();
    assert_eq!(Some(totals.min_deliverable), fewest, "{case}");
    let wait = taken.iter().filter_map(|place| place.values().map(|(_, transit)| days(*transit)).min()).max();
    assert_eq!(days(totals.transit_days), days(wait), "{case}");
}

fn pick<T: Clone>(rng: &mut StdRng, options: &[T]) -> T {
    options.choose(rng).unwrap().clone()
}

fn pick_territory(rng: &mut StdRng) -> (Territory, &'static str) {
    let subdivision = |country: &str, code: &str| Territory::Subdivision(country.parse().unwrap(), code.into());
    let country = |country: &str| Territory::Country(country.parse().unwrap());
    let postal_code =
        Territory::PostalCode { country: "US".parse().unwrap(), postal_code: "02903".into(), subdivision: None };
    let options = [
        (subdivision("US", "RI"), "US"),
        (subdivision("US", "DE"), "US"),
        (postal_code, "US"),
        (Territory::Zone("border".parse().unwrap()), "US and LI"),
        (subdivision("IT", "TS"), "IT"),
        (country("MT"), "MT"),
        (country("IS"), "IS"),
        (country("AE"), "AE"),
    ];
    pick(rng, &options)
}

fn samples(world: &World, territory: &Territory) -> Vec<Place> {
    let region = match territory {
        Territory::Country(country) => Region::Country(*country),
        Territory::Subdivision(country, code) => Region::Subdivision(*country, code),
        Territory::PostalCode { country, postal_code, .. } => Region::PostalCode(*country, postal_code),
        Territory::Zone(id) => Region::Zone(world.network.compiled_zone(id).unwrap()),
        Territory::Everywhere => unreachable!(),
    };
    world.network.gazetteer().samples(region).unwrap()
}

/// Warehouses whose rates are drawn around the region's own places, so that their edges cut through it.
fn stocked(mut world: World, places: &[Place], rng: &mut StdRng) -> World {
    for number in 0..rng.random_range(2..=7) {
        let rates: Vec<_> = (0..rng.random_range(1..=3)).map(|_| rate(places, rng)).collect();
        let reno = json!({"country": "US", "postal_code": "89502"});
        let warehouse = json!({
            "address": if rng.random_bool(0.8) { json!(pick(rng, places).to_address()) } else { reno },
            "seller": pick(rng, &[None, None, Some("acme"), Some("acme"), Some("other")]),
            "active": rng.random_bool(0.9),
            "rates": rates,
        });
        world = world.warehouse(&format!("w{number}"), 0.0, warehouse, &SKUS.map(|sku| (sku, rng.random_range(0..9))));
    }
    world
        .product(json!({"sku": "PLAIN"}))
        .product(json!({"sku": "PLAIN", "seller": "acme", "tags": ["hazmat"]}))
        .product(json!({"sku": "ACID", "tags": ["hazmat"]}))
        .product(json!({"sku": "SELLERS-ACID", "seller": "acme", "tags": ["hazmat"]}))
}

fn rate(places: &[Place], rng: &mut StdRng) -> Value {
    let everything: Vec<_> =
        [places[0].country, places[places.len() - 1].country].map(|c| json!({"country": c})).into();
    let zone = match rng.random_range(0..7) {
        0 => Value::Null,
        1 => json!("border"),
        2..=4 => json!({"include": [area(places, rng)]}),
        _ => json!({"include": everything, "exclude": [area(places, rng)]}),
    };
    json!({
        "service": pick(rng, &["standard", "standard", "express"]),
        "zone": zone,
        "max_km": pick(rng, &[None, None, None, Some(25), Some(400)]),
        "excluded_tags": pick(rng, &[&[][..], &["hazmat"], &["frozen"]]),
        "transit_days": pick(rng, &[None, Some(1), Some(2), Some(3), Some(5)]),
    })
}

fn area(places: &[Place], rng: &mut StdRng) -> Value {
    let Place { country, postal_code, subdivision, lat, lon, .. } = pick(rng, places);
    match (rng.random_range(0..5), postal_code, subdivision) {
        (0, Some(code), _) => json!({"country": country, "postal_codes": [code]}),
        (1, _, Some(code)) => json!({"country": country, "subdivisions": [code]}),
        (2, ..) => json!({"center": {"lat": lat, "lon": lon}, "radius_km": rng.random_range(5..80)}),
        (3, ..) => {
            let edge = lat + pick(rng, &[-5.0, 5.0]);
            let ring = [[lon - 9.0, lat], [lon + 9.0, lat], [lon + 9.0, edge], [lon - 9.0, edge], [lon - 9.0, lat]];
            json!({"geometry": {"type": "Polygon", "coordinates": [ring]}})
        }
        _ => json!({"country": country}),
    }
}
