//! How each country writes its postal codes.

use std::sync::LazyLock;

use crate::Country;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Format {
    /// `shape` has `9` for a digit, `A` for a letter and `?` for either; its other characters are only printed.
    /// An address may give the whole code or just its first `short` symbols.
    Fixed { shape: &'static str, short: usize },
    /// An area, a district of varying length, and an inward code.
    British,
    /// No known format: any letters and digits.
    Free,
}

const fn fixed(shape: &'static str, short: usize) -> Format {
    Format::Fixed { shape, short }
}

const FORMATS: &[(Format, &str)] = &[
    (Format::British, "GB GG IM JE"),
    (fixed("999", 3), "FO IS"),
    (fixed("9999", 4), "AT AU BD BE BG CH CY DK GL HU LI MK NO NZ PH SI SJ ZA"),
    (fixed("99999", 5), "AX DE DO DZ EE ES FI GT HR ID IT KR LK MA MX MY PK RS SM TH TR UA UY VA"),
    (fixed("99999", 5), "BL FR GF GP MC MF MQ NC PF PM RE WF YT"),
    (fixed("999999", 6), "BY CN CO EC IN RO RU SG"),
    (fixed("9999999", 7), "CL"),
    (fixed("999 99", 5), "CZ GR SE SK"),
    (fixed("99-999", 5), "PL"),
    (fixed("999-9999", 3), "JP"),
    (fixed("9999-999", 4), "PT"),
    (fixed("99999-999", 5), "BR"),
    (fixed("99999-9999", 5), "AS FM GU MH MP PR PW US VI"),
    (fixed("9999 AA", 4), "NL"),
    (fixed("9999AAA", 4), "AR"),
    (fixed("A9A 9A9", 3), "CA"),
    (fixed("A9? ????", 3), "IE"),
    (fixed("AAA 9999", 3), "MT"),
    (fixed("ad999", 3), "AD"),
    (fixed("az 9999", 4), "AZ"),
    (fixed("ht9999", 4), "HT"),
    (fixed("l-9999", 4), "LU"),
    (fixed("lt-99999", 5), "LT"),
    (fixed("lv-9999", 4), "LV"),
    (fixed("md-9999", 4), "MD"),
];

impl Format {
    pub(super) fn of(country: Country) -> Self {
        static BY_COUNTRY: LazyLock<Vec<Format>> = LazyLock::new(|| {
            let find = |country: Country| FORMATS.iter().find(|(_, codes)| codes.contains(country.as_str()));
            Country::all().map(|country| find(country).map_or(Format::Free, |&(format, _)| format)).collect()
        });
        BY_COUNTRY[country.index()]
    }
}

pub(super) fn slots(shape: &str) -> impl Iterator<Item = u8> {
    shape.bytes().filter(|slot| matches!(slot, b'9' | b'A' | b'?'))
}

/// Whether `symbols` are a code of this shape, or the start of one.
pub(super) fn begins(shape: &str, symbols: &[u8]) -> bool {
    let mut slots = slots(shape);
    symbols.iter().all(|symbol| match slots.next() {
        Some(b'9') => symbol.is_ascii_digit(),
        Some(b'A') => symbol.is_ascii_alphabetic(),
        slot => slot.is_some(),
    })
}

/// Drops the letters that may stand before a numeric code: the country (`SE-114 55`), its older one-letter sign
/// (`D-10115`), or Argentina's province.
pub(super) fn without_lead<'a>(country: Country, shape: &str, symbols: &'a [u8]) -> &'a [u8] {
    let (lead, rest) = symbols.split_at(symbols.iter().take_while(|s| s.is_ascii_alphabetic()).count());
    let known = match (country.as_str(), lead) {
        ("AR", [_]) | ("LI", b"FL") | ("FI", b"FIN") => true,
        ("AT" | "BE" | "DE" | "ES" | "FR" | "HU" | "IT" | "LU" | "NO" | "PT" | "SE", [sign]) => {
            country.as_str().as_bytes()[0] == *sign
        }
        (code, _) => code.as_bytes() == lead,
    };
    if known && !rest.is_empty() && slots(shape).next() == Some(b'9') { rest } else { symbols }
}

/// `symbols` with the shape's separators.
pub(super) fn print(shape: &str, symbols: impl Iterator<Item = char>) -> String {
    let (mut text, mut symbols) = (String::with_capacity(shape.len()), symbols.peekable());
    for slot in shape.chars() {
        match slot {
            _ if symbols.peek().is_none() => break,
            '9' | 'A' | '?' => text.extend(symbols.next()),
            _ => text.push(slot.to_ascii_uppercase()),
        }
    }
    text
}
