use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::json;
use stockroute_geography::{Address, Country, Gazetteer, Membership};

use crate::{at, compile, zone_of};

#[test]
fn rules_mean_what_the_merchant_means() {
    for row in include_str!("postal-rules.tsv").lines().skip(1) {
        let [country, rule, code, expected, ..] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let zone = compile(json!({"include": [{"country": country, "postal_codes": [rule]}]}));
        let outcome = match zone.map(|zone| zone.contains(&at(country, code))) {
            Ok(Membership::Inside) => "yes",
            Ok(Membership::Outside) => "no",
            Ok(Membership::Unknown(_)) => "unknown",
            Err(_) => "refused",
        };
        assert_eq!(outcome, expected, "{row}");
    }
}

#[test]
fn overlapping_ranges_cover_what_their_numbers_do() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..100 {
        let ranges: Vec<_> = [(); 5]
            .map(|()| rng.random_range(880..1100))
            .into_iter()
            .map(|low| (low, low + rng.random_range(0..40)))
            .collect();
        let rules: Vec<_> = ranges.iter().map(|(low, high)| format!("{low:05}...{high:05}")).collect();
        let zone = zone_of(json!({"country": "US", "postal_codes": rules}));
        for zip in 870..1150 {
            let inside = ranges.iter().any(|&(low, high)| (low..=high).contains(&zip));
            let expected = if inside { Membership::Inside } else { Membership::Outside };
            assert_eq!(zone.contains(&at("US", &format!("{zip:05}"))), expected, "{zip} in {rules:?}");
        }
    }
}

#[test]
fn any_text_is_refused_or_resolves_to_a_stable_code_that_matches_itself() {
    let (mut rng, gazetteer) = (StdRng::seed_from_u64(2), Gazetteer::builtin());
    let alphabet: Vec<_> = "00011299AABNZz  -*.é\0".chars().collect();
    for code in ["GB", "US", "CA", "NL", "AR", "IE", "LU", "AE"] {
        let country: Country = code.parse().unwrap();
        for _ in 0..5000 {
            let text: String =
                (0..rng.random_range(1..15)).map(|_| alphabet[rng.random_range(0..alphabet.len())]).collect();
            let as_rule = compile(json!({"include": [{"country": code, "postal_codes": [text]}]}));
            assert!(as_rule.is_err() || !text.contains('\0'));
            let Ok(place) = gazetteer.resolve(&Address { postal_code: Some(text.clone()), ..country.into() }) else {
                continue;
            };
            assert_eq!(gazetteer.resolve(&place.to_address()).as_ref(), Ok(&place), "{text:?}");
            if let Some(printed) = &place.postal_code {
                let zone = zone_of(json!({"country": code, "postal_codes": [printed]}));
                assert_eq!(zone.contains(&place), Membership::Inside, "{text:?}");
            }
        }
    }
}
