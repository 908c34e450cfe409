//! Weights and prices as a price table writes them.

use crate::{
    Decimal,
    figure::Notation,
    reason::{Cause, quote},
    row::Value,
};

/// Their currencies have no minor unit, or share the sign with one that has.
const WHOLE_CURRENCIES: [&str; 8] = ["¥", "￥", "円", "₩", "원", "₫", "JPY", "KRW"];
const CURRENCY_SIGNS: &str = "$€£¥￥₩₫₹₽₺₪₱฿₴₦円元원";
const CURRENCY_WORDS: [&str; 14] =
    ["kr", "zł", "kč", "fr", "sfr", "ft", "lei", "rs", "rp", "rm", "r", "лв", "eur", "euro"];
const UP_TO: [&str; 8] = ["up to", "not over", "to", "max", "bis", "≤", "<=", "<"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Kg,
    G,
    Lb,
    Oz,
}

/// A cell's figure, and the text before and after it.
pub(super) struct Amount<'a> {
    before: &'a str,
    figure: Figure<'a>,
    after: &'a str,
}

enum Figure<'a> {
    Number(f64),
    Text(&'a str),
}

impl Unit {
    pub(super) fn named(word: &str) -> Option<Self> {
        match word.trim_end_matches('.').to_lowercase().as_str() {
            "kg" | "kgs" | "kilo" | "kilos" | "kilogram" | "kilograms" => Some(Self::Kg),
            "g" | "gram" | "grams" => Some(Self::G),
            "lb" | "lbs" | "pound" | "pounds" => Some(Self::Lb),
            "oz" | "ounce" | "ounces" => Some(Self::Oz),
            _ => None,
        }
    }

    pub(super) fn is_metric(self) -> bool {
        matches!(self, Self::Kg | Self::G)
    }

    /// How many make a kilogram, or a pound.
    pub(super) fn to_the_whole(self) -> f64 {
        match self {
            Self::Kg | Self::Lb => 1.0,
            Self::G => 1000.0,
            Self::Oz => 16.0,
        }
    }
}

impl<'a> Amount<'a> {
    /// None if the cell has no digit.
    pub(super) fn of(value: &'a Value) -> Option<Self> {
        match value {
            Value::Number(number) => Some(Self { before: "", figure: Figure::Number(*number), after: "" }),
            Value::Text(text) => Self::in_text(text),
            Value::Date(_) => None,
        }
    }

    /// As [`Self::of`]. Of a range such as `1-2 kg`, the upper end; `5E-01` is no range.
    pub(super) fn of_weight(value: &'a Value) -> Option<Self> {
        let Value::Text(text) = value else { return Self::of(value) };
        let range = text
            .split_once(['-', '–'])
            .filter(|(lower, _)| lower.contains(|c: char| c.is_ascii_digit()) && !lower.ends_with(['e', 'E']));
        Self::in_text(range.map_or(text, |(_, upper)| upper))
    }

    fn in_text(text: &'a str) -> Option<Self> {
        let (first, last) = (text.find(char::is_numeric)?, text.char_indices().rfind(|(_, c)| c.is_numeric())?);
        let (mut before, end) = (&text[..first], last.0 + last.1.len_utf8());
        // The point of `.5` is the figure's, and that of `Fr.5` is not.
        if let Some(rest) = before.strip_suffix(['.', ',']).filter(|rest| !rest.ends_with(char::is_alphabetic)) {
            before = rest;
        }
        // As in the German `5,- €`.
        let after =
            text[end..].strip_prefix(['.', ',']).and_then(|rest| rest.strip_prefix(['-', '–'])).unwrap_or(&text[end..]);
        Some(Self { before: before.trim(), figure: Figure::Text(&text[before.len()..end]), after: after.trim() })
    }

    /// The decimal mark, if its figure can be read with only one.
    pub(super) fn decimal(&self) -> Option<Decimal> {
        let Figure::Text(text) = self.figure else { return None };
        let reads = |decimal| Notation { decimal: Some(decimal), comma_separated: false }.number(text).is_ok();
        match (reads(Decimal::Point), reads(Decimal::Comma)) {
            (true, false) => Some(Decimal::Point),
            (false, true) => Some(Decimal::Comma),
            _ => None,
        }
    }

    /// Its weight, and the unit that it names.
    pub(super) fn weight(&self, notation: Notation) -> Result<(f64, Option<Unit>), String> {
        let unit = Unit::named(self.after);
        let is_limit = self.before.is_empty()
            || UP_TO.iter().any(|words| self.before.trim_end_matches('.').eq_ignore_ascii_case(words));
        if !is_limit || (unit.is_none() && !self.after.is_empty()) {
            return Err("is not a weight; write a number, with kg, g, lb or oz if the header does not say which".into());
        }
        Some(self.number(notation)?)
            .filter(|weight| *weight > 0.0)
            .map(|weight| (weight, unit))
            .ok_or("must be above 0".into())
    }

    /// Empty if it names none.
    pub(super) fn currency(&self) -> String {
        [self.before, self.after].concat()
    }

    /// In minor units, with halves rounded up.
    pub(super) fn price(&self, notation: Notation, minor_digits: Option<u8>) -> Result<i64, String> {
        let currency = self.currency();
        if ![self.before, self.after].into_iter().all(|text| text.is_empty() || is_currency(text)) {
            return Err(
                "is not a price; write an amount that is not below 0, in whole dollars, euros or the like, with \
                        or without their sign"
                    .into(),
            );
        }
        if minor_digits.is_none() && WHOLE_CURRENCIES.iter().any(|sign| currency.contains(sign)) {
            let sign = quote(&currency);
            return Err(format!(
                "is in {sign}, which may have no cents; say so with the option `minor_digits`, as 0 or 2"
            ));
        }
        let has_cents = minor_digits != Some(0);
        let decimal = if has_cents { notation.decimal } else { self.decimal_beside_thousands().or(notation.decimal) };
        let amount = self.number(Notation { decimal, ..notation })?;
        if !has_cents && amount.fract() != 0.0 && matches!(self.figure, Figure::Text(_)) {
            return Err("has a fraction, though `minor_digits` is 0".into());
        }
        // The small addition keeps 1.005, which is stored as 1.00499…, from being rounded down.
        Ok((amount * 10_f64.powi(minor_digits.unwrap_or(2).into()) + 1e-6).round() as i64)
    }

    /// If its figure ends in a mark and three digits, the other mark.
    fn decimal_beside_thousands(&self) -> Option<Decimal> {
        let Figure::Text(text) = self.figure else { return None };
        match text.as_bytes().iter().nth_back(3)? {
            b'.' => Some(Decimal::Comma),
            b',' => Some(Decimal::Point),
            _ => None,
        }
    }

    fn number(&self, notation: Notation) -> Result<f64, &'static str> {
        let number = match self.figure {
            Figure::Number(number) => Ok(number),
            Figure::Text(text) => notation.number(text),
        };
        match number {
            Ok(number) if number.is_finite() => Ok(number),
            Err(Cause::AmbiguousNumber) => {
                Err("has a mark that may be for thousands or for decimals; set the option `decimal`")
            }
            _ => Err("is not a number, or has another decimal mark than the rest of the file"),
        }
    }
}

/// A sign, as in `$` or `US$`, a code such as `USD`, or a word such as `kr.`. Cents and pence are none.
fn is_currency(text: &str) -> bool {
    let is_capitals = |text: &str| text.bytes().all(|byte| byte.is_ascii_uppercase());
    let country = text.strip_suffix(|sign| CURRENCY_SIGNS.contains(sign));
    country.map_or(text.len() == 3 && is_capitals(text), |country| country.len() <= 3 && is_capitals(country))
        || CURRENCY_WORDS.contains(&text.trim_end_matches('.').to_lowercase().as_str())
}
