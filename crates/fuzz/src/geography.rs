//! Addresses, postal rules and an operator's gazetteer file.

use std::collections::BTreeSet;

use stockroute_geography::{
    Address, Area, Country, FileError, Gazetteer, Membership, Place, Region, Zone, ZoneError, ZoneSpec,
};

/// The input's lines are an address's country, postal code and subdivision, and then rules for that country.
pub(crate) fn postal(input: &[u8]) -> bool {
    let (text, gazetteer) = (String::from_utf8_lossy(input), Gazetteer::builtin());
    let mut lines = text.lines().map(String::from);
    let Some(country) = lines.next().and_then(|line| line.parse::<Country>().ok()) else { return false };
    let place = gazetteer.resolve(&Address { postal_code: lines.next(), subdivision: lines.next(), ..country.into() });
    let rules: Vec<_> = lines.collect();
    let alone: Vec<_> = rules.iter().filter_map(|rule| zone(country, vec![rule.clone()], &gazetteer).ok()).collect();
    let Ok(place) = place else { return false };
    assert_eq!(gazetteer.resolve(&place.to_address()).as_ref(), Ok(&place));
    check_place(&place, &gazetteer);

    let is_sound = !rules.is_empty() && alone.len() == rules.len();
    let together = zone(country, rules, &gazetteer);
    assert_eq!(together.is_ok(), is_sound);
    let Ok(together) = together else { return false };
    // Rules are merged into spans, which must hold what each of them did and no more.
    let (verdict, verdicts): (_, Vec<_>) =
        (together.contains(&place), alone.iter().map(|zone| zone.contains(&place)).collect());
    assert!(verdict == Membership::Inside || !verdicts.contains(&Membership::Inside));
    assert_eq!(verdict == Membership::Outside, verdicts.iter().all(|verdict| *verdict == Membership::Outside));
    true
}

pub(crate) fn gazetteer(input: &[u8]) -> bool {
    const SAMPLES_CHECKED: usize = 8;
    let gazetteer = match Gazetteer::builtin().with_file(input) {
        Ok(gazetteer) => gazetteer,
        Err(FileError::Line { line, .. }) => {
            assert!((1..=input.split(|byte| b"\r\n".contains(byte)).count()).contains(&line));
            return false;
        }
        Err(_) => return false,
    };
    let text = String::from_utf8_lossy(input);
    let cells = text.split([',', ';', '|', '\t', '\r', '\n']);
    for country in cells.filter_map(|cell| cell.parse::<Country>().ok()).collect::<BTreeSet<_>>() {
        check_place(&gazetteer.resolve(&country.into()).unwrap(), &gazetteer);
        for sample in gazetteer.samples(Region::Country(country)).unwrap().iter().take(SAMPLES_CHECKED) {
            check_place(&gazetteer.resolve(&sample.to_address()).unwrap(), &gazetteer);
        }
    }
    true
}

/// A place is on the earth, and its postal code is a rule that holds it.
fn check_place(place: &Place, gazetteer: &Gazetteer) {
    assert!(place.lat.abs() <= 90.0 && place.lon.abs() <= 180.0, "{place:?}");
    if let Some(code) = &place.postal_code {
        let own = zone(place.country, vec![code.clone()], gazetteer).unwrap();
        assert_eq!(own.contains(place), Membership::Inside, "{place:?}");
    }
}

fn zone(country: Country, rules: Vec<String>, gazetteer: &Gazetteer) -> Result<Zone, ZoneError> {
    let include = vec![Area { postal_codes: Some(rules), ..country.into() }];
    Zone::compile(&ZoneSpec { include, exclude: Vec::new() }, gazetteer)
}
