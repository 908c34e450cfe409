//! Addresses as customers type them, and zones as merchants and their maps write them.

use serde_json::{Value, from_value, json};
use stockroute_geography::{Address, Gazetteer, Membership::*, Missing, ZoneSpec};

use crate::{at, compile, place, zone_of};

fn address(country: &str, postal_code: &str, subdivision: &str) -> Address {
    from_value(json!({"country": country, "postal_code": postal_code, "subdivision": subdivision})).unwrap()
}

fn without(country: &str, subdivisions: &[&str]) -> Value {
    json!({"include": [{"country": country}], "exclude": [{"country": country, "subdivisions": subdivisions}]})
}

#[test]
fn a_subdivision_is_known_by_its_everyday_names_and_by_shops_codes() {
    for (country, typed, code) in [
        ("AE", "Dubai", "DU"),
        ("AE", "دبي", "DU"),
        ("CN", "北京", "BJ"),
        ("CN", "CN2", "BJ"),
        ("DE", "Bavaria", "BY"),
        ("ES", "Cantabria", "CB"),
        ("ES", "Cataluña", "CT"),
        ("GR", "Αττική", "I"),
        ("IE", "Co. Dublin", "D"),
        ("IN", "TS", "TG"),
        ("IN", "IN-TS", "TG"),
        ("IT", "Lombardy", "25"),
        ("JP", "東京都", "13"),
        ("JP", "東京", "13"),
        ("JP", "京都", "26"),
        ("JP", "JP13", "13"),
        ("MX", "NL", "NLE"),
        ("MX", "Q ROO", "ROO"),
        ("MY", "KUL", "14"),
        ("RU", "Москва", "MOW"),
        ("RU", "Московская область", "MOS"),
        ("TH", "เชียงใหม่", "50"),
        ("US", "State of New York", "NY"),
        ("ZA", "GT", "GP"),
    ] {
        let found = Gazetteer::builtin().resolve(&address(country, "", typed));
        assert_eq!(found.map(|place| place.subdivision), Ok(Some(code.into())), "{typed}");
    }
}

#[test]
fn every_listed_code_of_a_shop_is_read_as_its_subdivision() {
    for line in include_str!("../../examples/names/shop-codes.tsv").lines() {
        let [country, typed, code] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        assert_eq!(place(json!({"country": country, "subdivision": typed})).subdivision.unwrap(), code, "{line}");
    }
}

#[test]
fn an_unknown_subdivision_is_set_aside_for_a_customer_and_refused_elsewhere() {
    let (gazetteer, leeds) = (Gazetteer::builtin(), address("GB", "LS1 9ZZ", "West Yorkshire"));
    assert_eq!(gazetteer.resolve_destination(&leeds), Ok(at("GB", "LS1 9ZZ")));
    assert!(gazetteer.doubt(&leeds).unwrap().to_string().contains("\"West Yorkshire\" is no subdivision of GB"));
    assert_eq!(gazetteer.resolve(&leeds).unwrap_err().field, "subdivision");

    let somewhere = gazetteer.resolve_destination(&address("GB", "", "West Yorkshire")).unwrap();
    assert_eq!(compile(without("GB", &["NIR"])).unwrap().contains(&somewhere), Unknown(Missing::Subdivision));
}

#[test]
fn a_subdivision_that_contradicts_its_postal_code_passes_only_where_both_would() {
    let gazetteer = Gazetteer::builtin();
    let anchorage = address("US", "99501", "AL");
    let doubt = gazetteer.doubt(&anchorage).unwrap().to_string();
    assert_eq!(doubt, "the postal code 99501 is in AK (Alaska), but the subdivision is AL (Alabama)");
    let only = |states: &[&str]| json!({"include": [{"country": "US", "subdivisions": states}]});
    for (zone, expected) in [
        (without("US", &["AK", "HI"]), Outside),
        (without("US", &["AL"]), Outside),
        (without("US", &["HI"]), Inside),
        (only(&["AL", "GA"]), Outside),
        (only(&["AL", "AK"]), Inside),
    ] {
        assert_eq!(
            compile(zone.clone()).unwrap().contains(&gazetteer.resolve(&anchorage).unwrap()),
            expected,
            "{zone}"
        );
    }
    for agreed in [address("US", "99501", "Alaska"), address("IT", "20121", "MI"), address("GB", "CH1 9ZZ", "WLS")] {
        assert_eq!(gazetteer.doubt(&agreed), None);
    }
}

#[test]
fn a_postal_code_on_a_border_is_judged_if_the_zone_is_the_same_on_both_sides() {
    let chester = at("GB", "CH1 9ZZ");
    assert_eq!(chester.subdivision, None);
    for (excluded, expected) in [
        (&["NIR"][..], Inside),
        (&["NIR", "SCT", "IOW"], Inside),
        (&["ENG", "WLS"], Outside),
        (&["WLS"], Unknown(Missing::Subdivision)),
        (&["ENG"], Unknown(Missing::Subdivision)),
    ] {
        assert_eq!(compile(without("GB", excluded)).unwrap().contains(&chester), expected, "{excluded:?}");
    }
    // No code of South Africa has a known subdivision, so none can be ruled out.
    assert_eq!(compile(without("ZA", &["WC"])).unwrap().contains(&at("ZA", "2000")), Unknown(Missing::Subdivision));
}

#[test]
fn a_postal_code_may_be_in_the_digits_of_any_script() {
    for (country, typed, expected) in [
        ("SA", "١٢٢١١", "12211"),
        ("IR", "\u{200F}۱۱۳۶۹", "11369"),
        ("IN", "११०००१", "110001"),
        ("TH", "๑๐๒๐๐", "10200"),
    ] {
        assert_eq!(at(country, typed).postal_code.unwrap(), expected);
    }
}

#[test]
fn a_rule_that_looks_like_a_range_with_a_dash_is_doubted_and_still_compiles() {
    let doubts = |country: &str, rule: &str| {
        let zone = json!({"include": [{"country": country, "postal_codes": [rule]}]});
        compile(zone.clone()).unwrap();
        from_value::<ZoneSpec>(zone).unwrap().doubts().count()
    };
    for (country, rule) in [
        ("GB", "HS1-9"),
        ("KE", "80100-80499"),
        ("KE", "80100–499"),
        ("KE", "80100 to 80499"),
        ("IE", "D01-D24"),
        ("AT", "10-20"),
        ("IN", "110-120"),
        ("DE", "10-20*"),
    ] {
        assert_eq!(doubts(country, rule), 1, "{rule}");
    }
    for (country, rule) in [
        ("GB", "SW1A-1AA"),
        ("GB", "HS1...HS9"),
        ("US", "94103-1234"),
        ("IE", "D02-X285"),
        ("PL", "00-950"),
        ("PL", "00-*"),
        ("JP", "100-0000...100-9999"),
        ("LV", "LV-1050"),
        ("SA", "12211-1234"),
        ("KY", "KY1-1102"),
    ] {
        assert_eq!(doubts(country, rule), 0, "{rule}");
    }
}

#[test]
fn features_and_collections_are_their_polygons_without_those_that_are_flat() {
    let square = |west: f64| json!([[west, 50], [west + 1.0, 50], [west + 1.0, 51], [west, 51], [west, 50]]);
    let flat = json!([[12, 50], [12.02, 50], [12.04, 50], [12, 50]]);
    let feature = |geometry: Value| json!({"geometry": geometry, "type": "Feature", "properties": {"name": "Marsh"}});
    let marsh = feature(json!({"type": "MultiPolygon", "coordinates": [[square(10.0), flat], [flat]]}));
    let fen = feature(json!({"type": "Polygon", "coordinates": [square(14.0)]}));
    let both = json!({"type": "FeatureCollection", "features": [marsh, feature(Value::Null), fen]});
    for (geometry, expected) in [(marsh, [Inside, Outside, Outside]), (both, [Inside, Outside, Inside])] {
        let zone = zone_of(json!({"geometry": geometry}));
        let points = [(50.5, 10.5), (50.0, 12.02), (50.5, 14.5)];
        assert_eq!(
            points.map(|(lat, lon)| zone.contains(&place(json!({"country": "DE", "lat": lat, "lon": lon})))),
            expected
        );
    }
    let only_flat = json!({"include": [{"geometry": {"type": "MultiPolygon", "coordinates": [[flat]]}}]});
    assert!(compile(only_flat).unwrap_err().reason.contains("encloses nothing"));
}
