//! Ranges of postal prefixes, as a carrier's zone chart lists them.

use std::cmp::Reverse;

use super::{Missing, PostalMemo, district::is_us_territory};
use crate::{
    Country, Place,
    postal::{self, Code, Key, Rule, Span},
};

/// Finds which of some ranges holds a place. A range of longer prefixes may lie within another, as an exception to it.
#[derive(Debug, Clone)]
pub struct PrefixRanges {
    country: Country,
    /// Sorted and disjoint, each with the number of its range.
    spans: Vec<(Span, u32)>,
}

/// What is wrong with one of the ranges.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum RangeError {
    Unreadable { range: usize, reason: String },
    Overlap { range: usize, earlier: usize },
}

struct Range {
    span: Span,
    symbols: usize,
    number: usize,
}

impl PrefixRanges {
    /// Each range is its first prefix and its last.
    pub fn compile<'a>(country: Country, ranges: impl Iterator<Item = (&'a str, &'a str)>) -> Result<Self, RangeError> {
        let read = |(number, (first, last))| {
            Range::read(country, first, last, number).map_err(|reason| RangeError::Unreadable { range: number, reason })
        };
        let mut ranges: Vec<_> = ranges.enumerate().map(read).collect::<Result<_, _>>()?;
        ranges.sort_by_key(|range| (range.span.first, Reverse(range.span.last), range.symbols));

        let mut table = Self { country, spans: Vec::with_capacity(ranges.len()) };
        let mut around: Vec<&Range> = Vec::new();
        for range in &ranges {
            while let Some(passed) = around.pop_if(|outer| outer.span.last < range.span.first) {
                table.extend(passed, passed.span.last.0 + 1);
            }
            if let Some(outer) = around.last() {
                if range.span.last > outer.span.last || range.symbols <= outer.symbols {
                    let (earlier, range) = (outer.number.min(range.number), outer.number.max(range.number));
                    return Err(RangeError::Overlap { range, earlier });
                }
                table.extend(outer, range.span.first.0);
            }
            around.push(range);
        }
        around.into_iter().rev().for_each(|range| table.extend(range, range.span.last.0 + 1));
        Ok(table)
    }

    /// How many digits an address of this country gives at least, where its codes begin with digits.
    pub fn digits_of_a_code(country: Country) -> Option<usize> {
        postal::leading_digits(country)
    }

    /// The number of the range that holds a place, or the part of its address that would tell.
    pub fn find(&self, place: &Place, memo: &PostalMemo) -> Result<Option<usize>, Missing> {
        let code = if place.country == self.country {
            memo.code(place)
        } else if self.country.as_str() == "US" && is_us_territory(place.country.as_str()) {
            place.postal_code.as_deref().and_then(|code| Code::parse(self.country, code).ok())
        } else {
            return Ok(None);
        };
        let codes = code.ok_or(Missing::PostalCode)?.span;
        match self.spans.get(self.spans.partition_point(|(span, _)| span.last < codes.first)) {
            Some(&(span, number)) if span.first <= codes.first && codes.last <= span.last => Ok(Some(number as usize)),
            Some((span, _)) if span.first <= codes.last => Err(Missing::FullPostalCode),
            _ => Ok(None),
        }
    }

    /// Gives a range those of its keys below `end` that no span has yet.
    fn extend(&mut self, range: &Range, end: u64) {
        let first = self.spans.last().map_or(0, |(span, _)| span.last.0 + 1).max(range.span.first.0);
        if first < end {
            self.spans.push((Span { first: Key(first), last: Key(end - 1) }, range.number as u32));
        }
    }
}

impl Range {
    fn read(country: Country, first: &str, last: &str, number: usize) -> Result<Self, String> {
        let symbols = |prefix: &str| prefix.chars().filter(|c| c.is_alphanumeric()).count();
        let is_numeric = |prefix: &str| prefix.bytes().all(|byte| byte.is_ascii_digit());
        if symbols(first) == 0 || symbols(last) == 0 {
            return Err("a prefix needs at least one letter or digit".into());
        }
        if is_numeric(first) && is_numeric(last) && first.len() != last.len() {
            return Err(format!("{first} and {last} differ in length; restore the leading zeros"));
        }
        let rule = Rule::parse(country, &format!("{first}*...{last}*"))?;
        Ok(Self { span: rule.span, symbols: symbols(first), number })
    }
}
