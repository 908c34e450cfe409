use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{from_value, json};
use stockroute_geography::{Address, Country, EARTH_RADIUS_KM, Gazetteer, Point, Precision, Precision::*};

use crate::{at, place};

#[test]
fn a_country_and_a_postal_code_are_enough() {
    for (country, typed, code, subdivision, precision, (lat, lon)) in [
        ("us", " 94103 ", "94103", "CA", PostalCode, (37.77, -122.41)),
        ("US", "100011234", "10001-1234", "NY", PostalCode, (40.75, -74.0)),
        ("US", "94100", "94100", "CA", PostalPrefix, (37.77, -122.41)),
        ("US", "00901", "00901", "PR", PostalCode, (18.46, -66.1)),
        ("US", "96910", "96910", "GU", PostalCode, (13.45, 144.75)),
        ("JP", "1000001", "100-0001", "13", PostalCode, (35.68, 139.75)),
        ("JP", "812-0011", "812-0011", "40", PostalCode, (33.59, 130.42)),
        ("KR", "63309", "63309", "49", PostalCode, (33.45, 126.57)),
        ("DE", "80331", "80331", "BY", PostalCode, (48.14, 11.57)),
        ("FR", "75001", "75001", "IDF", PostalCode, (48.86, 2.34)),
        ("FR", "97400", "97400", "RE", PostalCode, (-20.88, 55.45)),
        ("BR", "04538133", "04538-133", "SP", PostalPrefix, (-23.59, -46.68)),
        ("BR", "22041-001", "22041-001", "RJ", PostalPrefix, (-22.92, -43.3)),
        ("BR", "76801-000", "76801-000", "RO", PostalPrefix, (-8.76, -63.9)),
        ("GB", "sw1a1aa", "SW1A 1AA", "ENG", PostalPrefix, (51.5, -0.14)),
        ("GB", "g11aa", "G1 1AA", "SCT", PostalPrefix, (55.86, -4.25)),
        ("CA", "m5v3l9", "M5V 3L9", "ON", PostalPrefix, (43.64, -79.39)),
        ("NL", "1012ab", "1012 AB", "NH", PostalPrefix, (52.37, 4.9)),
        ("IE", "D02X285", "D02 X285", "L", PostalPrefix, (53.34, -6.25)),
        ("PT", "1100-148", "1100-148", "11", PostalPrefix, (38.71, -9.13)),
        ("BY", "224000", "224000", "BR", PostalCode, (52.1, 23.7)),
        ("EE", "80010", "80010", "68", PostalCode, (58.38, 24.5)),
        ("PL", "00002", "00-002", "14", PostalCode, (52.23, 21.01)),
    ] {
        let found = at(country, typed);
        assert_eq!((found.postal_code.as_deref(), found.subdivision.as_deref()), (Some(code), Some(subdivision)));
        assert!(found.precision == precision && found.point().distance_km(&Point::new(lat, lon)) < 25.0, "{found:?}");
    }
}

#[test]
fn an_unknown_code_falls_back_to_the_subdivision_and_then_the_country() {
    assert_eq!(at("US", "00000").precision, Precision::Country);
    for name in ["HI", "us-hi", " Hawaii"] {
        let found = place(json!({"country": "US", "postal_code": "00000", "subdivision": name}));
        assert_eq!((found.subdivision.as_deref(), found.precision), (Some("HI"), Subdivision));
        assert!(found.point().distance_km(&Point::new(21.3, -157.8)) < 200.0);
    }
}

#[test]
fn what_is_given_wins() {
    let found = place(json!({"country": "US", "postal_code": "94103", "subdivision": "NV", "lat": 1.5, "lon": 2.5}));
    assert_eq!(
        (found.subdivision.as_deref(), found.lat, found.lon, found.precision),
        (Some("NV"), 1.5, 2.5, Coordinates)
    );
}

#[test]
fn every_country_and_subdivision_resolves_and_survives_json() {
    let gazetteer = Gazetteer::builtin();
    assert_eq!(Country::all().count(), 250);
    for country in Country::all() {
        let codes = gazetteer.subdivisions(country).into_iter().map(|subdivision| Some(subdivision.code.clone()));
        for subdivision in codes.chain([None]) {
            let found = gazetteer.resolve(&Address { subdivision: subdivision.clone(), ..country.into() }).unwrap();
            assert!(found.subdivision == subdivision && (found.lat, found.lon) != (0.0, 0.0), "{found:?}");
            assert_eq!(found, serde_json::from_str(&serde_json::to_string(&found).unwrap()).unwrap());
        }
    }
    assert!(place(json!({"country": "KE"})).point().distance_km(&Point::new(-1.29, 36.82)) < 10.0);
}

#[test]
fn a_bad_address_is_refused_by_its_field() {
    let us = || Address::from("US".parse::<Country>().unwrap());
    let code = |text: &str| Address { postal_code: Some(text.into()), ..us() };
    for (field, address) in [
        ("lat", Address { lat: Some(91.0), lon: Some(0.0), ..us() }),
        ("lat", Address { lat: Some(f64::NAN), lon: Some(0.0), ..us() }),
        ("lon", Address { lat: Some(0.0), lon: Some(181.0), ..us() }),
        ("lon", Address { lat: Some(0.0), ..us() }),
        ("lat", Address { lon: Some(0.0), ..us() }),
        ("postal_code", code("2134")),
        ("postal_code", code("941\u{0}03")),
        ("postal_code", code(&"9".repeat(100_000))),
        ("subdivision", Address { subdivision: Some("CA-ON".into()), ..us() }),
    ] {
        let error = Gazetteer::builtin().resolve(&address).unwrap_err();
        assert!(error.field == field && error.reason.len() < 200, "{error}");
    }
    assert!(from_value::<Address>(json!({"country": "UK"})).unwrap_err().to_string().contains("ISO 3166-1"));
}

#[test]
fn distance_is_the_haversine() {
    let mut rng = StdRng::seed_from_u64(3);
    for _ in 0..10_000 {
        let [a, b] = [(); 2].map(|()| (rng.random_range(-90.0..90.0_f64), rng.random_range(-180.0..180.0_f64)));
        let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
        let h = haversine(b.0 - a.0) + a.0.to_radians().cos() * b.0.to_radians().cos() * haversine(b.1 - a.1);
        let km = Point::new(a.0, a.1).distance_km(&Point::new(b.0, b.1));
        assert!((km - 2.0 * EARTH_RADIUS_KM * h.sqrt().asin()).abs() < 1e-8, "{a:?} to {b:?}");
    }
}

#[test]
fn a_subdivision_with_two_names_goes_by_either() {
    let named = |country: &str, name: &str| {
        let address = serde_json::from_value(serde_json::json!({"country": country, "subdivision": name})).unwrap();
        stockroute_geography::Gazetteer::builtin().resolve(&address).ok().and_then(|place| place.subdivision)
    };
    for (country, name, code) in [
        ("GB", "Wales", Some("WLS")),
        ("GB", "cymru", Some("WLS")),
        ("ES", "Barcelona", Some("B")),
        ("ES", "Gerona", Some("GI")),
        ("SE", "Stockholms län", Some("AB")),
        ("SE", "?", None),
    ] {
        assert_eq!(named(country, name).as_deref(), code, "{name}");
    }
}
