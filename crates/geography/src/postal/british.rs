//! British postcodes, laid out in fixed fields so that districts compare as numbers: `G1 1AA` is `G_01_1AA`.

use super::{
    Symbols, format,
    key::{BLANK, Key, Span},
};

/// The layout's length up to the end of the area, of the district's number, and of the outward code.
pub(super) const AREA: usize = 2;
const DISTRICT: usize = 4;
const OUTWARD: usize = 5;

/// Lays out a postcode or the start of one.
pub(super) fn lay_out(typed: &Symbols) -> Option<Symbols> {
    let all = typed.as_slice();
    if all == b"GIR0AA" || all.starts_with(b"BFPO") {
        return Some(*typed);
    }
    let whole = all.len() >= 5 && format::begins("9AA", &all[all.len() - 3..]);
    let (outward, inward) = all.split_at(if whole { all.len() - 3 } else { typed.gap.unwrap_or(all.len()) });
    let (area, district) = outward.split_at(outward.iter().take_while(|s| s.is_ascii_alphabetic()).count());
    let mut laid = Symbols::default();
    match *area {
        [a] => laid.extend(&[a, BLANK])?,
        [_, _] => laid.extend(area)?,
        _ => return None,
    }
    match *district {
        [] if inward.is_empty() => {}
        [units] => laid.extend(&[b'0', units])?,
        [_, b'0'..=b'9'] => laid.extend(district)?,
        [units, letter] => laid.extend(&[b'0', units, letter])?,
        _ => return None,
    }
    if !inward.is_empty() {
        laid.extend(&[BLANK][..OUTWARD - laid.len])?;
        laid.extend(inward)?;
    }
    format::begins("9AA", inward).then_some(laid)
}

/// The districts 10 to 19, for a pattern whose star follows the district 1 directly.
pub(super) fn longer_districts(typed: &Symbols, laid: &Symbols) -> Option<Span> {
    match *laid.as_slice() {
        [a, b, b'0', tens @ b'1'..=b'9'] if !typed.ends_with_gap => Some(Span::starting_with(&[a, b, tens])),
        _ => None,
    }
}

pub(super) fn names_a_district(laid: &Symbols) -> bool {
    laid.len >= DISTRICT
}

pub(super) fn print(key: Key) -> String {
    let special = key.symbols().nth(AREA).is_some_and(|c| c.is_ascii_alphabetic());
    let mut text = String::with_capacity(8);
    for (i, symbol) in key.symbols().enumerate() {
        if i == OUTWARD && !special {
            text.push(' ');
        }
        if symbol != char::from(BLANK) && (i, symbol) != (AREA, '0') {
            text.push(symbol);
        }
    }
    text
}
