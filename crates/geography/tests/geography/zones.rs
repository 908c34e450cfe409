use serde_json::{Value, json};
use stockroute_geography::{MAX_AREAS, Membership::*, Missing};

use crate::{at, compile, place, zone_of};

fn polygon(rings: Value) -> Value {
    json!({"geometry": {"type": "Polygon", "coordinates": rings, "bbox": [0, 0, 1, 1]}})
}

fn rectangle(west: f64, east: f64, lat: f64) -> Value {
    json!([[west, -lat], [east, -lat], [east, lat], [west, lat], [west, -lat]])
}

/// Checks points of the equator.
fn check(area: Value, inside: &[f64], outside: &[f64]) {
    let zone = zone_of(area.clone());
    for (expected, lons) in [(Inside, inside), (Outside, outside)] {
        for lon in lons {
            assert_eq!(zone.contains(&place(json!({"country": "FJ", "lat": 0, "lon": lon}))), expected, "{lon} {area}");
        }
    }
}

#[test]
fn a_hole_is_outside_and_an_edge_inside() {
    check(polygon(json!([rectangle(0.0, 10.0, 5.0), rectangle(4.0, 6.0, 1.0)])), &[0.0, 2.0, 4.0], &[5.0, 11.0]);
}

#[test]
fn the_antimeridian_may_be_crossed_in_any_notation() {
    let halves = json!([[rectangle(170.0, 180.0, 5.0)], [rectangle(-180.0, -170.0, 5.0)]]);
    let mut areas = vec![json!({"geometry": {"type": "MultiPolygon", "coordinates": halves}})];
    areas.extend(
        [(170.0, -170.0), (170.0, 190.0), (-190.0, -170.0)].map(|(w, e)| polygon(json!([rectangle(w, e, 5.0)]))),
    );
    areas.push(json!({"center": {"lat": 0, "lon": 181}, "radius_km": 1000}));
    for area in areas {
        check(area, &[175.0, 180.0, -180.0, -175.0], &[0.0, 165.0, -165.0]);
    }
    check(polygon(json!([rectangle(170.0, 190.0, 5.0), rectangle(-178.0, -176.0, 1.0)])), &[-175.0], &[-177.0]);
    check(polygon(json!([rectangle(-180.0, 180.0, 5.0)])), &[0.0, 179.0], &[]);
    check(polygon(json!([rectangle(-180.0, 100.0, 5.0)])), &[0.0], &[120.0]);
}

#[test]
fn an_exclusion_that_cannot_be_checked_is_not_passed() {
    let without = |area| compile(json!({"include": [{"country": "US"}], "exclude": [area]})).unwrap();
    let (us, new_york) = (place(json!({"country": "US"})), place(json!({"country": "US", "subdivision": "NY"})));
    let mainland = without(json!({"country": "US", "subdivisions": ["AK", "us-hi"]}));
    assert_eq!(mainland.contains(&us), Unknown(Missing::Subdivision));
    assert_eq!(mainland.contains(&new_york), Inside);
    assert_eq!(mainland.contains(&at("US", "96813")), Outside);
    assert_eq!(mainland.contains(&place(json!({"country": "CA"}))), Outside);
    assert_eq!(
        without(json!({"country": "US", "postal_codes": ["100*"]})).contains(&new_york),
        Unknown(Missing::PostalCode)
    );

    let no_manhattan = without(json!({"center": {"lat": 40.75, "lon": -74}, "radius_km": 10}));
    assert_eq!(no_manhattan.contains(&us), Unknown(Missing::Coordinates));
    assert_eq!(no_manhattan.contains(&new_york), Unknown(Missing::Coordinates));
    assert_eq!(no_manhattan.contains(&place(json!({"country": "US", "subdivision": "CA"}))), Inside);
    assert_eq!(no_manhattan.contains(&at("US", "10001")), Outside);
}

#[test]
fn a_circle_around_a_countrys_own_point_does_not_contain_the_country() {
    let kenya = place(json!({"country": "KE"}));
    let zone = zone_of(json!({"center": {"lat": kenya.lat, "lon": kenya.lon}, "radius_km": 30}));
    assert_eq!(zone.contains(&kenya), Unknown(Missing::Coordinates));
}

#[test]
fn provinces_and_their_regions_both_make_zones() {
    let (milan, lombardy) = (
        zone_of(json!({"country": "IT", "subdivisions": ["MI"]})),
        zone_of(json!({"country": "IT", "subdivisions": ["25"]})),
    );
    assert_eq!(milan.contains(&at("IT", "20121")), Inside);
    assert_eq!(milan.contains(&at("IT", "25121")), Outside);
    assert_eq!(milan.contains(&place(json!({"country": "IT", "subdivision": "25"}))), Unknown(Missing::Subdivision));
    assert_eq!(lombardy.contains(&place(json!({"country": "IT", "subdivision": "MI"}))), Inside);
}

#[test]
fn puerto_rico_is_one_place_under_either_country() {
    for san_juan in [at("US", "00901"), at("PR", "00901")] {
        for (area, expected) in [
            (json!({"country": "US"}), Inside),
            (json!({"country": "PR"}), Inside),
            (json!({"country": "US", "subdivisions": ["PR"]}), Inside),
            (json!({"country": "US", "postal_codes": ["009*"]}), Inside),
            (json!({"country": "US", "subdivisions": ["FL"]}), Outside),
            (json!({"country": "VI"}), Outside),
        ] {
            assert_eq!(zone_of(area.clone()).contains(&san_juan), expected, "{area}");
        }
    }
}

#[test]
fn a_bad_area_is_refused_by_its_field() {
    for (area, start) in [
        (json!({}), ": needs exactly one"),
        (json!({"country": "US", "radius_km": 3}), ": needs exactly one"),
        (json!({"subdivisions": ["CA"]}), ".country: is required"),
        (json!({"country": "US", "subdivisions": []}), ".subdivisions: is empty"),
        (json!({"country": "US", "subdivisions": ["CA", "XX"]}), ".subdivisions[1]: \"XX\" is not"),
        (json!({"country": "US", "subdivisions": ["CA\n"]}), ".subdivisions[0]: \"CA\\n\" contains a control"),
        (
            json!({"country": "US", "postal_codes": ["10299...10001"]}),
            ".postal_codes[0]: \"10299...10001\" is reversed",
        ),
        (json!({"center": {"lat": 91, "lon": 0}, "radius_km": 3}), ".center.lat: 91"),
        (json!({"center": {"lat": 1, "lon": 0}, "radius_km": -3}), ".radius_km: -3"),
        (json!({"center": {"lat": 1, "lon": 0}}), ".radius_km: is required"),
        (polygon(json!([])), ".geometry.coordinates: needs"),
        (polygon(json!([[]])), ".geometry.coordinates[0]: encloses nothing"),
        (polygon(json!([[[0, 0], [1, 1], [2, 2]]])), ".geometry.coordinates[0]: encloses nothing"),
        (polygon(json!([[[37, -122], [38, -122], [38, -121]]])), ".geometry.coordinates[0]: position 0"),
        (polygon(json!([[[0, 80], [120, 80], [-120, 70]]])), ".geometry.coordinates[0]: goes around a pole"),
    ] {
        let error = compile(json!({"include": [{"country": "US"}], "exclude": [area]})).unwrap_err().to_string();
        assert!(error.starts_with(&format!("exclude[0]{start}")), "{error}");
    }
    let areas = |count| json!({"include": vec![json!({"country": "US"}); count]});
    assert!(compile(areas(0)).is_err() && compile(areas(MAX_AREAS)).is_ok());
    assert!(compile(areas(MAX_AREAS + 1)).unwrap_err().reason.contains("the limit is 1000"));
}
