//! Keeps text from being run or rewritten by a spreadsheet that opens a CSV file.

use std::borrow::Cow;

use crate::figure::is_digits;

pub(crate) const FORMULA_ERRORS: &[&str] = &["#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!"];
pub(crate) const INVISIBLE: [char; 5] = ['\u{200B}', '\u{200E}', '\u{200F}', '\u{2060}', '\u{FEFF}'];
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// A spreadsheet saves a longer number in scientific notation.
const MAX_PLAIN_DIGITS: usize = 11;
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// Puts an apostrophe before text that a spreadsheet would take for a formula (`=A1`), or would rewrite as a
/// number or a date (`007`, `MAR-1`). CSV quoting is still the writer's job.
pub fn escape_text(text: &str) -> Cow<'_, str> {
    if is_at_risk(text) { format!("'{text}").into() } else { text.into() }
}

/// The text behind the apostrophe, if that is an escape and not the text's own.
pub(crate) fn unescape_text(text: &str) -> Option<&str> {
    text.strip_prefix('\'').filter(|rest| is_at_risk(rest))
}

/// Text of another system's, without its escape. Those put an apostrophe before any number or leading zero, and Shopify
/// before any text that begins with a digit.
pub(crate) fn unescape_foreign(text: &str, is_shopify: bool) -> &str {
    let is_guarded = |rest: &&str| {
        rest.starts_with(|c: char| c.is_ascii_digit()) && (is_shopify || is_digits(rest) || rest.starts_with('0'))
    };
    unescape_text(text).or_else(|| text.strip_prefix('\'').filter(is_guarded)).unwrap_or(text)
}

/// `1-Mar` or `Mar-01`, as Excel saves a SKU such as `MAR1` or `3-1` that it took for a date.
pub(crate) fn is_saved_date(text: &str) -> bool {
    let is_day_or_year = |part: &str| (1..=2).contains(&part.len()) && is_digits(part);
    let is_month = |part: &str| {
        matches!(part.as_bytes(), [first, rest @ ..] if first.is_ascii_uppercase()
            && MONTHS.iter().any(|month| month.as_bytes()[0] == first.to_ascii_lowercase() && month.as_bytes()[1..3] == *rest))
    };
    text.split_once('-').is_some_and(|(a, b)| (is_day_or_year(a) && is_month(b)) || (is_month(a) && is_day_or_year(b)))
}

/// Whether a spreadsheet has made this of a code, which is then lost.
pub fn is_mangled(text: &str) -> bool {
    is_scientific(text) || FORMULA_ERRORS.iter().any(|error| text.eq_ignore_ascii_case(error))
}

/// `1.23E+12`, which is all that a spreadsheet saves of a barcode.
fn is_scientific(text: &str) -> bool {
    let Some((mantissa, exponent)) = text.split_once('+') else { return false };
    let Some(mantissa) = mantissa.strip_suffix(['E', 'e']) else { return false };
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    whole.len() == 1 && !exponent.is_empty() && [whole, fraction, exponent].into_iter().all(is_digits)
}

/// Looks past apostrophes, so that text which itself looks escaped gains another and reads back whole.
fn is_at_risk(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.starts_with(['\t', '\r', '\n'])
        || FORMULA_ERRORS.iter().any(|error| text.eq_ignore_ascii_case(error))
        || text.trim_start().starts_with(FORMULA_STARTS)
        || ["true", "false"].iter().any(|truth| text.eq_ignore_ascii_case(truth))
        || is_number_or_date(text)
}

fn is_number_or_date(text: &str) -> bool {
    if is_digits(text) {
        return text.len() > MAX_PLAIN_DIGITS || (text.len() > 1 && text.starts_with('0'));
    }
    let word = text.trim_matches(|c: char| c.is_ascii_digit() || " .,:/+-%$()".contains(c));
    let is_month = |month: &&str| month.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    let is_exponent = word.eq_ignore_ascii_case("e") && !text.starts_with(word) && !text.ends_with(word);
    let is_clock = ["am", "pm"].iter().any(|half| word.eq_ignore_ascii_case(half) && !text.starts_with(word))
        || (word == "T" && text.contains(':'));
    text.contains(|c: char| c.is_ascii_digit())
        && (word.is_empty() || is_exponent || is_clock || (word.len() >= 3 && MONTHS.iter().any(is_month)))
}
