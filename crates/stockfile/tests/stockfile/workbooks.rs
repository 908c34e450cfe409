use rust_xlsxwriter::{Format, Formula, Workbook};
use stockroute_stockfile::Options;

use crate::{assert_notes, assert_unreadable, counts, options, read, read_with};

#[test]
fn typed_cells_are_read_for_what_they_hold() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let date = Format::new().set_num_format("yyyy-mm-dd");
    sheet.write(0, 0, "Stock in March").unwrap().write_row(2, 1, ["SKU", "Qty", "as_of"]).unwrap();
    sheet.write_row(3, 1, [4_006_381_333_931.0, 1234.0]).unwrap();
    sheet.write(4, 1, "A").unwrap().write(4, 2, Formula::new("=0.1*30").set_result("3.0000000000000004")).unwrap();
    sheet.write(6, 1, "B").unwrap().write(6, 2, 1.234).unwrap();
    sheet.write_row(7, 1, [1.234_567_890_123_45e17, 1.0]).unwrap();
    sheet.write_with_format(8, 1, 46_082, &date).unwrap().write(8, 2, 1).unwrap();
    sheet.write_row(9, 1, ["C", "1"]).unwrap().write_with_format(9, 3, 46_082.5, &date).unwrap();

    let file = read(workbook.save_to_buffer().unwrap());
    assert_eq!(counts(&file), ["east 4006381333931 1234", "east A 3"]);
    assert_notes(&file.warnings, &[(4, "leading zeros")]);
    assert_notes(&file.errors, &[(7, "whole number"), (8, "spreadsheet"), (9, "spreadsheet"), (10, "offset")]);
}

#[test]
fn the_sheet_is_the_only_visible_one_with_stock_or_the_one_named() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "Read me").unwrap();
    workbook.add_worksheet().set_hidden(true).write_row_matrix(0, 0, [["sku", "qty"], ["A", "1"]]).unwrap();
    workbook.add_worksheet().write_row_matrix(0, 0, [["sku", "qty"], ["A", "2"]]).unwrap();
    assert_eq!(counts(&read(workbook.save_to_buffer().unwrap())), ["east A 2"]);

    workbook.add_worksheet().write_row_matrix(0, 0, [["sku", "qty"], ["A", "3"]]).unwrap();
    let bytes = workbook.save_to_buffer().unwrap();
    let named = |name: &str| Options { sheet: Some(name.into()), ..options() };
    assert_unreadable(&bytes, &options(), "`Sheet3` and `Sheet4` both hold stock");
    assert_eq!(counts(&read_with(&bytes, &named("Sheet4"))), ["east A 3"]);
    assert_unreadable(&bytes, &named("April"), "no sheet `April`");
}

#[test]
fn a_damaged_or_old_workbook_is_refused_with_the_fix() {
    let bytes = Workbook::new().save_to_buffer().unwrap();
    assert_unreadable(&bytes, &options(), "empty");
    assert_unreadable(&bytes[..bytes.len() / 2], &options(), "save it again");
    assert_unreadable(b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", &options(), "save it as .xlsx");
}
