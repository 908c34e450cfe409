//! Reads a carrier's price table into a rate card, and its zone chart.
//!
//! Half a card is no use, so a row that cannot be read refuses the whole file.

mod amounts;
mod card;
mod card_header;
mod chart;
mod prefixes;

use stockroute_model::CardZone;

pub use self::{
    amounts::Unit,
    card::{CardOptions, read_card},
    chart::{ChartOptions, read_chart},
};
use crate::{
    FileError, Note,
    figure::is_digits,
    header::{Column, Header},
    row::{Row, Rows},
};

/// The titles of columns that are for people alone.
const REMARKS: [&str; 6] = ["note", "notes", "comment", "comments", "remark", "remarks"];

/// What a file holds, with its rows that were left out or not taken as they stood.
#[derive(Debug)]
pub struct Read<T> {
    pub table: T,
    pub notes: Vec<Note>,
}

/// Whether a title has nothing but these words, and one of the first kind.
fn is_titled(column: &Column, needed: &[&str], allowed: &[&str]) -> bool {
    let is_in = |words: &[&str], word: &String| words.contains(&word.as_str());
    column.words().any(|word| is_in(needed, &word))
        && column.words().all(|word| is_in(needed, &word) || is_in(allowed, &word))
}

/// The columns after the first `skipped`, without remarks.
fn data_columns(header: &Header, skipped: usize) -> impl Iterator<Item = &Column> {
    header.columns.iter().skip(skipped).filter(|column| !REMARKS.contains(&column.name.as_str()))
}

/// The rows below the header. One with a value under no title has slipped, and is refused.
fn body(rows: &mut impl Rows, header: &Header, most_rows: u32) -> Result<Vec<Row>, FileError> {
    let (mut body, mut row) = (Vec::new(), Row::default());
    let is_titled = |index: usize| header.columns.binary_search_by_key(&index, |column| column.index).is_ok();
    while rows.advance(&mut row)? {
        if body.len() == most_rows as usize {
            return Err(FileError::too_long(most_rows));
        }
        if row.values.len() > 1 && row.values.iter().any(|(index, _)| !is_titled(*index)) {
            let why = "it has a value in a column with no title; put quotes around a value that holds the separator";
            return Err(at(row.number, why));
        }
        body.push(std::mem::take(&mut row));
    }
    Ok(body)
}

/// `Zone 002`, `Z2`, `2*` and `2` are one zone, so a card and a chart agree however each was saved.
fn zone(text: &str) -> Option<CardZone> {
    let after = |word: &str| text.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word));
    let named = ["zones", "zone", "zona"]
        .into_iter()
        .find_map(after)
        .or(after("z").filter(|(_, rest)| !rest.is_empty() && is_digits(rest)));
    let name =
        named.map_or(text, |(_, rest)| rest).trim_end_matches(['*', '+']).trim_matches([' ', '_', ':', '\u{A0}']);
    let number = Some(name.strip_suffix(".0").unwrap_or(name)).filter(|number| !number.is_empty() && is_digits(number));
    let plain = number.map(|number| &number[number.find(|digit| digit != '0').unwrap_or(number.len() - 1)..]);
    plain.unwrap_or(name).parse().ok()
}

fn at(row: u32, why: impl std::fmt::Display) -> FileError {
    FileError::Unreadable(format!("row {row}: {why}"))
}

fn note(row: u32, reason: &str) -> Note {
    Note { row, reason: reason.into() }
}
