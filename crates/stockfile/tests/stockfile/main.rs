#![allow(clippy::unwrap_used)]

mod carriers;
mod cells;
mod export;
mod figures;
mod limits;
mod orders;
mod other_systems;
mod samples;
mod text;
mod workbooks;

use stockroute_stockfile::{FileError, Note, Options, StockFile};

fn options() -> Options {
    let warehouses = [("east", "East Depot"), ("west", "West Depot")];
    Options {
        warehouse: Some("east".parse().unwrap()),
        warehouses: warehouses.map(|(id, name)| (id.parse().unwrap(), Some(name.into()))).into(),
        ..Options::default()
    }
}

fn read(bytes: impl AsRef<[u8]>) -> StockFile {
    read_with(bytes, &options())
}

/// Also checks what holds for every file.
fn read_with(bytes: impl AsRef<[u8]>, options: &Options) -> StockFile {
    let file = stockroute_stockfile::read(bytes.as_ref(), options).unwrap();
    assert_eq!(file.rows as usize, file.counts.len() + file.merged as usize + file.skipped.len() + file.errors.len());
    let cells: Vec<_> = file.counts.iter().map(|count| (count.warehouse.clone(), count.sku.clone())).collect();
    assert!(cells.is_sorted_by(|a, b| a < b) && file.mentioned.is_sorted_by(|a, b| a < b));
    assert!(file.mentioned.iter().all(|cell| cells.binary_search(cell).is_err()));
    file
}

fn counts(file: &StockFile) -> Vec<String> {
    file.counts.iter().map(|count| format!("{} {} {}", count.warehouse, count.sku, count.on_hand)).collect()
}

fn mentioned(file: &StockFile) -> Vec<String> {
    file.mentioned.iter().map(|(warehouse, sku)| format!("{warehouse} {sku}")).collect()
}

/// Each note must be on the given row and hold the given words.
#[track_caller]
fn assert_notes(notes: &[Note], expected: &[(u32, &str)]) {
    let matches = |(note, (row, words)): (&Note, &(u32, &str))| note.row == *row && note.reason.contains(words);
    assert!(notes.len() == expected.len() && notes.iter().zip(expected).all(matches), "{notes:?} is not {expected:?}");
}

#[track_caller]
fn assert_unreadable(bytes: impl AsRef<[u8]>, options: &Options, words: &str) {
    let result = stockroute_stockfile::read(bytes.as_ref(), options);
    assert!(matches!(&result, Err(FileError::Unreadable(text)) if text.contains(words)), "{result:?} lacks {words}");
}
