//! A dash in a rule is read as a separator within one code. Merchants often mean a range by it.

use super::{Format, Symbols, format, plain_chars};
use crate::Country;

/// Countries with no fixed format whose codes do have a dash, and how many digits stand before and after it.
const DASHED: [(&str, usize, usize); 6] =
    [("CR", 5, 4), ("IR", 5, 5), ("LB", 4, 4), ("SA", 5, 4), ("TW", 3, 2), ("TW", 3, 3)];

/// Whether a rule has a dash where no code of the country has a separator, or a word in its place.
pub(crate) fn has_stray_dash(country: Country, rule: &str) -> bool {
    let rule: String = plain_chars(rule).collect::<String>().replace('*', "");
    let is_dash = |c: char| matches!(c, '-' | '‐'..='―' | '−' | 'ー');
    let is_stray = |(at, dash): (usize, &str)| {
        let (before, after) = (Symbols::read(&rule[..at])?, Symbols::read(&rule[at + dash.len()..])?);
        let (before, after) = (before.as_slice(), after.as_slice());
        // Letters before a dash are a country's sign, as in `LV-1050`.
        Some(before.iter().any(u8::is_ascii_digit) && !after.is_empty() && !is_separator(country, before, after))
    };
    // NFKC has made an ellipsis three dots.
    let has_stray = rule.match_indices(is_dash).any(|dash| is_stray(dash) == Some(true));
    !rule.contains("...") && (has_stray || rule.to_lowercase().contains(" to "))
}

fn is_separator(country: Country, before: &[u8], after: &[u8]) -> bool {
    match Format::of(country) {
        Format::British => after.len() == 3 && format::begins("9AA", after),
        // An Eircode's second part has four characters, so `D01-D24` is two first parts.
        Format::Fixed { .. } if country.as_str() == "IE" && after.len() == 3 && after[1].is_ascii_digit() => false,
        Format::Fixed { shape, .. } => {
            let before = format::without_lead(country, shape, before).len();
            shape.match_indices([' ', '-']).any(|(at, _)| format::slots(&shape[..at]).count() == before)
        }
        Format::Free => {
            let letters = |symbols: &[u8]| symbols.iter().filter(|symbol| symbol.is_ascii_alphabetic()).count();
            letters(before) != letters(after) || DASHED.contains(&(country.as_str(), before.len(), after.len()))
        }
    }
}
