//! What the reports of stock files and order files share: the columns that were read, and notes on rows.

use std::collections::BTreeMap;

use stockroute_wire::{RowNote, UsedColumn};

use crate::{
    failure::Failure,
    output::{Output, joined},
};

const MAX_RUNS_SHOWN: usize = 8;

pub(crate) fn show_columns(used: &[UsedColumn], ignored: &[String], output: Output) -> Result<(), Failure> {
    let used = used.iter().map(|column| match column.title == column.read_as {
        true => column.title.clone(),
        false => format!("{} (as {})", column.title, column.read_as),
    });
    output.line(format_args!("Columns used: {}", joined(used)))?;
    if ignored.is_empty() { Ok(()) } else { output.line(format_args!("Columns ignored: {}", joined(ignored))) }
}

/// Each list comes with the word for its kind of note. With `all`, no row's number is left out.
pub(crate) fn show_notes(lists: &[(&str, &[RowNote])], all: bool, output: Output) -> Result<(), Failure> {
    for (kind, notes) in lists {
        remarks(notes, all).try_for_each(|remark| output.line(format_args!("{kind}, {remark}")))?;
    }
    Ok(())
}

/// One for each reason, such as `2 rows (4-5): the quantity is blank`.
pub(crate) fn remarks(notes: &[RowNote], all: bool) -> impl Iterator<Item = String> {
    by_reason(notes).into_iter().map(move |(reason, rows)| {
        let list = runs(&rows, if all { usize::MAX } else { MAX_RUNS_SHOWN });
        if rows.len() == 1 {
            format!("row {list}: {reason}")
        } else {
            format!("{} rows ({list}): {reason}", rows.len())
        }
    })
}

/// Each reason once, in the order of its first row.
fn by_reason(notes: &[RowNote]) -> Vec<(&str, Vec<u32>)> {
    let mut groups = BTreeMap::<&str, Vec<u32>>::new();
    notes.iter().for_each(|note| groups.entry(&note.reason).or_default().push(note.row));
    let mut groups = Vec::from_iter(groups);
    groups.iter_mut().for_each(|(_, rows)| rows.sort_unstable());
    groups.sort_by_key(|(_, rows)| rows[0]);
    groups
}

/// Such as `2-5, 9`. A row stands twice in a layout with a column for each location.
fn runs(rows: &[u32], most: usize) -> String {
    let mut runs = rows.chunk_by(|earlier, later| later - earlier <= 1).map(|run| match (run[0], run[run.len() - 1]) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    });
    joined(runs.by_ref().take(most)) + if runs.next().is_some() { ", …" } else { "" }
}
