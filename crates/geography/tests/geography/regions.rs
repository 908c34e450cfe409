use serde_json::{Value, json};
use stockroute_geography::{Country, Gazetteer, Place, Region};

use crate::{at, compile, zone_of};

fn samples(region: Region<'_>) -> Vec<Place> {
    Gazetteer::builtin().samples(region).unwrap()
}

fn country(code: &str) -> Country {
    code.parse().unwrap()
}

#[test]
fn every_country_has_samples_that_are_what_checkout_resolves() {
    for country in Country::all() {
        let places = samples(Region::Country(country));
        assert!(!places.is_empty(), "{country}");
        for place in places.iter().step_by(1 + places.len() / 500) {
            assert_eq!(Gazetteer::builtin().resolve(&place.to_address()).as_ref(), Ok(place));
        }
    }
}

#[test]
fn a_subdivision_is_sampled_by_its_postal_codes() {
    let hawaii = samples(Region::Subdivision(country("US"), "us-hi"));
    assert!(
        hawaii.contains(&at("US", "96813")) && hawaii.iter().all(|place| place.subdivision.as_deref() == Some("HI"))
    );
    let milan = samples(Region::Subdivision(country("IT"), "MI"));
    assert!(milan.contains(&at("IT", "20121")) && !milan.contains(&at("IT", "25121")));
    assert_eq!(samples(Region::PostalCode(country("GB"), "ng15fs")), [at("GB", "NG1 5FS")]);
    assert!(Gazetteer::builtin().samples(Region::Subdivision(country("US"), "XX")).is_err());
}

#[test]
fn a_country_without_postal_codes_is_sampled_by_its_subdivisions() {
    let emirates: Vec<_> =
        samples(Region::Country(country("AE"))).into_iter().filter_map(|place| place.subdivision).collect();
    assert_eq!(emirates, ["AJ", "AZ", "DU", "FU", "RK", "SH", "UQ"]);
    assert_eq!(samples(Region::Country(country("HK"))).len(), 1);
}

#[test]
fn a_zone_is_sampled_without_what_it_excludes() {
    let spec = json!({"include": [{"country": "US", "subdivisions": ["NY"]}], "exclude": [{"country": "US", "postal_codes": ["100*"]}]});
    let places = samples(Region::Zone(&compile(spec).unwrap()));
    assert!(places.contains(&at("US", "12207")) && !places.contains(&at("US", "10001")));
}

#[test]
fn a_shape_is_sampled_across_borders() {
    let places = samples(Region::Zone(&zone_of(json!({"center": {"lat": 47.56, "lon": 7.59}, "radius_km": 12}))));
    for place in [at("CH", "4051"), at("DE", "79576"), at("FR", "68300")] {
        assert!(places.contains(&place), "{place:?}");
    }
}

#[test]
fn a_zone_smaller_than_the_gazetteer_knows_still_has_a_sample() {
    let of = |area: Value| samples(Region::Zone(&zone_of(area)));
    assert_eq!(of(json!({"country": "GB", "postal_codes": ["NG1 5FS"]})), [at("GB", "NG1 5FS")]);
    let [dubai] = &of(json!({"center": {"lat": 25.2, "lon": 55.27}, "radius_km": 30}))[..] else { panic!() };
    assert_eq!((dubai.country, dubai.lat, &dubai.subdivision), (country("AE"), 25.2, &None));
}
