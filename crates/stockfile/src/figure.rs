//! Numbers as people and spreadsheets write them.

use compact_str::CompactString;
use stockroute_model::Units;
use unicode_normalization::UnicodeNormalization;

use crate::{Decimal, reason::Cause, row::Value};

/// A formula's result may miss a whole number by this much.
const ROUNDING_NOISE: f64 = 1e-9;

#[derive(Clone, Copy)]
pub(crate) struct Notation {
    pub(crate) decimal: Option<Decimal>,
    /// Spreadsheets that write a decimal comma separate fields with something else, so here `1,234` is whole.
    pub(crate) comma_separated: bool,
}

impl Notation {
    /// A whole number of either sign, no larger than a cell can hold.
    pub(crate) fn whole(self, value: &Value) -> Result<i64, Cause> {
        let number = match value {
            Value::Number(number) if number.is_finite() => *number,
            Value::Text(text) => self.number(text)?,
            _ => return Err(Cause::NoNumber),
        };
        if number.abs() > f64::from(Units::MAX) {
            Err(Cause::TooMany)
        } else if (number - number.round()).abs() > ROUNDING_NOISE {
            Err(Cause::NotWhole)
        } else {
            Ok(number.round() as i64)
        }
    }

    pub(crate) fn number(self, text: &str) -> Result<f64, Cause> {
        if let Ok(plain) = text.parse::<i32>() {
            return Ok(plain.into());
        }
        let text: CompactString = text.chars().map(usual_form).collect();
        let (sign, digits) = split_sign(text.strip_prefix('\'').unwrap_or(&text));
        let size = match (self.decimal, unsigned(digits, '.', ','), unsigned(digits, ',', '.')) {
            (Some(Decimal::Point), point, _) => point,
            (Some(Decimal::Comma), _, comma) => comma,
            (None, Ok(point), Ok(comma)) if point != comma && !(self.comma_separated && digits.contains(',')) => {
                Err(Cause::AmbiguousNumber)
            }
            (None, Err(Cause::NoNumber), comma) => comma,
            (None, point, _) => point,
        };
        Ok(sign * size?)
    }
}

/// Only full-width forms are normalised, since that would also turn `5²` into 52.
fn usual_form(c: char) -> char {
    match c {
        '\u{FF01}'..='\u{FF5E}' => c.nfkc().next().unwrap_or(c),
        '−' | '–' => '-',
        '’' => '\'',
        c if c.is_whitespace() => ' ',
        c => c,
    }
}

/// Accountants write `(3)` for -3, and some warehouse systems `3-`.
fn split_sign(text: &str) -> (f64, &str) {
    let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    match bracketed.or(text.strip_prefix('-')).or(text.strip_suffix('-')) {
        Some(digits) => (-1.0, digits),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    }
}

fn unsigned(text: &str, decimal: char, thousands: char) -> Result<f64, Cause> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once(decimal).unwrap_or((mantissa, ""));
    let exponent: i16 = exponent.parse().map_err(|_| Cause::NoNumber)?;
    let grouped = || mantissa.len() == text.len() && [thousands, ' ', '\''].iter().any(|&mark| is_grouped(whole, mark));
    if !(is_digits(whole) || grouped()) || !is_digits(fraction) || whole.len() + fraction.len() == 0 {
        return Err(Cause::NoNumber);
    }
    // `1.23E+03` is what a spreadsheet shows for anything from 1225 to 1234.
    if usize::try_from(exponent).is_ok_and(|places| places > fraction.len()) {
        return Err(Cause::RoundedNumber);
    }
    let whole: CompactString = whole.chars().filter(char::is_ascii_digit).collect();
    format!("{whole}.{fraction}e{exponent}").parse().map_err(|_| Cause::NoNumber)
}

/// `1,234,567`, or `12,34,567` as in India.
fn is_grouped(text: &str, mark: char) -> bool {
    let mut groups = text.split(mark);
    let (Some(first), Some(last)) = (groups.next(), groups.next_back()) else { return false };
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && groups.all(|group| group.len() == 3 || (group.len() == 2 && mark == ','))
        && text.split(mark).all(is_digits)
}

pub(crate) fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
