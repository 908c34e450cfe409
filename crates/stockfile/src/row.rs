//! A row of a table, whichever kind of file it came from.

use std::fmt;

use compact_str::{CompactString, format_compact};

use crate::FileError;

/// Longer text is no SKU, name or number, so only enough of it is kept to say so.
const MAX_TEXT_BYTES: usize = 2_048;

/// A table that is read from the top, one row at a time.
pub(crate) trait Rows {
    /// Fills `row` with the next row that is not blank, or answers false at the end.
    fn advance(&mut self, row: &mut Row) -> Result<bool, FileError>;
}

#[derive(Debug, Default)]
pub(crate) struct Row {
    pub(crate) number: u32,
    /// The fields of a line of text, blank ones included. A sheet's cells cannot slip sideways, so it has none.
    pub(crate) fields: Option<usize>,
    /// By ascending column, without blanks, so that a far-off value costs no more than a near one.
    pub(crate) values: Vec<(usize, Value)>,
}

impl Row {
    pub(crate) fn get(&self, column: usize) -> Option<&Value> {
        let found = self.values.binary_search_by_key(&column, |(column, _)| *column).ok()?;
        Some(&self.values[found].1)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Value {
    Text(CompactString),
    Number(f64),
    /// A sheet's time of day, or its date and time, in ISO's form. It has no offset, and is neither a SKU nor a quantity.
    Date(CompactString),
}

impl Value {
    /// The text without its padding, unless that is all there is. `="007"` keeps a spreadsheet from making a number of
    /// 007, and stands for that text.
    pub(crate) fn text(text: &str) -> Option<Self> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || c.is_control());
        let guarded = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
        let text = guarded.filter(|inner| !inner.contains('"')).map_or(text, str::trim);
        if text.len() > MAX_TEXT_BYTES {
            return Some(Self::Text(format_compact!("{}…", &text[..text.floor_char_boundary(MAX_TEXT_BYTES)])));
        }
        (!text.is_empty()).then(|| Self::Text(text.into()))
    }

    pub(crate) fn is_any_of(&self, words: &[&str]) -> bool {
        matches!(self, Self::Text(text) if words.iter().any(|word| text.eq_ignore_ascii_case(word)))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Number(number) => number.fmt(f),
            Self::Date(_) => f.write_str("a date"),
        }
    }
}
