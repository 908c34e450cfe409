use rust_xlsxwriter::Workbook;
use stockroute_stockfile::{
    FileError,
    limits::{MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROW_BYTES, MAX_ROWS},
};

use crate::{assert_unreadable, options, read};

#[track_caller]
fn assert_too_large(bytes: impl AsRef<[u8]>, words: &str) {
    let error = stockroute_stockfile::read(bytes.as_ref(), &options()).err();
    assert!(matches!(&error, Some(FileError::TooLarge(text)) if text.contains(words)), "{error:?} lacks {words}");
}

#[test]
fn text_past_a_limit_is_refused() {
    assert_too_large(vec![0; MAX_FILE_BYTES + 1], "256 MiB");
    assert_too_large(format!("sku,qty\nA,1{}", ",".repeat(MAX_COLUMNS)), "2048 columns");
    assert_too_large(format!("sku,qty\nA,1\n{}", "é".repeat(MAX_ROW_BYTES as usize)), "line 3 is longer");
}

#[test]
fn a_row_may_be_as_long_as_the_limit_and_no_longer() {
    let file = |row: usize| format!("sku,qty,note\r\nA,1,{}\r\n{}", "n".repeat(row - 4), "B,2,\r\n".repeat(2_000));
    assert_eq!(read(file(MAX_ROW_BYTES as usize)).counts.len(), 2);
    assert_too_large(file(MAX_ROW_BYTES as usize + 1), "line 2 is longer");
}

#[test]
fn each_figure_of_a_wide_file_counts_towards_the_limit_on_rows() {
    let header = format!("Handle,SKU{}\n", ",east".repeat(2_000));
    assert_too_large(header + &"a\n".repeat(MAX_ROWS as usize / 2_000 + 1), "2000000 rows");
}

fn workbook_with_a_note_at(row: u32, column: u16) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row_matrix(0, 0, [["sku", "qty"], ["A", "1"]]).unwrap().write(row, column, "note").unwrap();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn a_far_off_cell_is_one_row_unless_it_is_past_the_last_column() {
    let file = read(workbook_with_a_note_at(1_048_575, MAX_COLUMNS as u16 - 1));
    assert_eq!((file.rows, file.skipped[0].row), (2, 1_048_576));
    assert_too_large(workbook_with_a_note_at(1_048_575, 16_383), "row 1048576 goes past the limit of 2048 columns");
}

/// A workbook whose directory gives another unpacked size for one part.
fn declaring(part: &str, size: u32) -> Vec<u8> {
    const SIZE_BEFORE_NAME: usize = 22;
    let mut bytes = workbook_with_a_note_at(2, 0);
    let name = bytes.windows(part.len()).rposition(|window| window == part.as_bytes()).unwrap();
    bytes[name - SIZE_BEFORE_NAME..][..4].copy_from_slice(&size.to_le_bytes());
    bytes
}

#[test]
fn a_workbook_is_judged_by_its_declared_sizes_and_held_to_them() {
    assert_too_large(declaring("xl/worksheets/sheet1.xml", 513 << 20), "512 MiB");
    assert_too_large(declaring("xl/sharedStrings.xml", 97 << 20), "96 MiB");
    assert_too_large(declaring("xl/styles.xml", 9 << 20), "8 MiB");
    assert_unreadable(declaring("xl/worksheets/sheet1.xml", 10), &options(), "not a sound xlsx");
}
