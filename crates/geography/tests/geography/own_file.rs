use serde_json::{from_value, json};
use stockroute_geography::{Gazetteer, Precision};

use crate::at;

#[test]
fn a_file_adds_and_replaces_codes_however_it_was_saved() {
    let clean = "country,postal_code,subdivision,lat,lon\nKE,80100,KE-28,-4.05,39.67\nUS,94103,,37.5,-122.5\n";
    let utf16: Vec<_> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let european = format!("Our codes\n\n{}", clean.replace(',', ";").replace('.', ",").replace('\n', "\r\n"));
    let geonames =
        "KE\t80100\t\"Old Town\tMombasa\t99\t\t\t\t\t-4.05\t39.67\t4\nUS\t94103\tSF\t\t\t\t\t\t\t37.5\t-122.5\t\n";
    for file in [clean.as_bytes(), &utf16, european.as_bytes(), geonames.as_bytes()] {
        let gazetteer = Gazetteer::builtin().with_file(file).unwrap();
        let find = |country, code| {
            gazetteer.resolve(&from_value(json!({"country": country, "postal_code": code})).unwrap()).unwrap()
        };
        for (found, subdivision, lat) in [(find("KE", "80100"), "28", -4.05), (find("US", "94103"), "CA", 37.5)] {
            assert_eq!(
                (found.subdivision.as_deref(), found.lat, found.precision),
                (Some(subdivision), lat, Precision::PostalCode)
            );
        }
        assert_eq!(find("US", "10001"), at("US", "10001"));
    }
    assert_eq!(at("KE", "80100").precision, Precision::Country);
}

#[test]
fn a_row_without_a_code_places_its_subdivision() {
    let gazetteer =
        Gazetteer::builtin().with_file(b"Country,Zip,State,Latitude,Longitude\nAE,,AZ,24.45,54.38").unwrap();
    let found = gazetteer.resolve(&from_value(json!({"country": "AE", "subdivision": "AZ"})).unwrap()).unwrap();
    assert_eq!((found.lat, found.precision), (24.45, Precision::Subdivision));
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    for (rows, start) in [
        ("", "the file has no places"),
        ("\nUS,501,40.8,-73", "line 3: \"501\" is not a postal code of US"),
        ("US,,40,-74", "line 2: postal_code is empty"),
        ("US,10001,91,0", "line 2: lat 91"),
        ("US,10001,NaN,0", "line 2: lat NaN"),
        ("US,10001,40", "line 2: lon \"\" is not"),
        ("US,10001,40,7,-74,0", "line 2: has more than 4 cells"),
        ("USA,10001,40,-74", "line 2: \"USA\" is not"),
    ] {
        let error =
            Gazetteer::builtin().with_file(format!("country,postal_code,lat,lon\n{rows}").as_bytes()).unwrap_err();
        assert!(error.to_string().starts_with(start), "{error}");
    }
    assert!(Gazetteer::builtin().with_file(b"US,10001,40,-74").unwrap_err().to_string().contains("needs a header"));
}
