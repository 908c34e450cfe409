use jiff::Timestamp;
use rust_xlsxwriter::Workbook;
use stockroute_model::{Sku, WarehouseId};
use stockroute_stockfile::{Export, ExportRow, Options, escape_text};

use crate::{assert_unreadable, options, read, read_with};

fn row<'a>(warehouse: &'a WarehouseId, sku: &'a Sku) -> ExportRow<'a> {
    let as_of: Timestamp = "2026-03-01T09:30:00.000123Z".parse().unwrap();
    ExportRow { warehouse, sku, on_hand: 9, held: 1, committed: 2, available: 3, safety_stock: 3, unit_cost: 50, as_of }
}

#[test]
fn the_header_comes_once_with_the_mark_that_excel_needs() {
    let (warehouse, sku) = ("east".parse().unwrap(), "=A1,B".parse().unwrap());
    let mut export = Export::default();
    let text = [export.page([]), export.page([row(&warehouse, &sku)])].concat();
    assert_eq!(
        String::from_utf8(text).unwrap(),
        "\u{FEFF}warehouse,sku,on_hand,held,committed,available,safety_stock,unit_cost,as_of\r\n\
         east,\"'=A1,B\",9,1,2,3,3,50,2026-03-01T09:30:00.000123Z\r\n"
    );
}

#[test]
fn only_text_that_a_spreadsheet_would_run_or_rewrite_is_escaped() {
    let formulas = ["=1+1", "+A", "-A", "@A", "\tA", " =A", "＝A", "'=A"];
    for text in
        formulas.into_iter().chain(["007", "4006381333931", "1E5", "1.10", "3-4", "MAR-1", "1 sept", "true", "3 PM"])
    {
        assert_eq!(escape_text(text), format!("'{text}"));
    }
    for text in ["MUG-1", "12345", "0", "'tis", "E5", "5E", "MAY", "MARS-1", "#12", "컵1", ""] {
        assert_eq!(escape_text(text), text);
    }
}

#[test]
fn any_sku_reads_back_from_the_export_and_from_a_workbook_saved_from_it() {
    let pieces = ["", "'", "=", "-", "\"", ",", ";", " ", "0", "7", "1.2E+12", "é", "Total", "#N/A", "sku"];
    let texts = pieces.iter().flat_map(|a| pieces.iter().flat_map(move |b| pieces.map(|c| format!("{a}{b}{c}"))));
    let mut skus: Vec<Sku> = texts.filter_map(|text| text.parse().ok()).collect();
    skus.sort();
    skus.dedup();
    let warehouse: WarehouseId = "-01".parse().unwrap();
    let mut export = Export::default();
    let csv: Vec<u8> =
        skus.chunks(500).flat_map(|page| export.page(page.iter().map(|sku| row(&warehouse, sku)))).collect();

    let table = csv::ReaderBuilder::new().has_headers(false).from_reader(&csv[..]).into_deserialize::<Vec<String>>();
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write_row_matrix(0, 0, table.map(Result::unwrap)).unwrap();

    let options = Options { warehouses: vec![(warehouse.clone(), None)], ..Options::default() };
    let as_of = Some(row(&warehouse, &skus[0]).as_of);
    for bytes in [&csv, &workbook.save_to_buffer().unwrap()] {
        let file = read_with(bytes, &options);
        assert_eq!((&file.errors, &file.skipped, &file.warnings), (&vec![], &vec![], &vec![]));
        assert!(file.counts.iter().map(|count| &count.sku).eq(&skus));
        assert!(file.counts.iter().all(|count| count.on_hand.get() == 9 && count.as_of == as_of));
    }
}

#[test]
fn an_export_that_was_opened_in_another_encoding_is_refused() {
    assert_unreadable("ï»¿warehouse,sku,on_hand\neast,CAFÃ‰,1", &options(), "open the original again as UTF-8");
}

/// LibreOffice 7.4 opened the export as UTF-8, with "Detect special numbers" on, and saved it in each form.
#[test]
fn an_export_reads_the_same_after_libreoffice_has_saved_it() {
    let export = read(include_bytes!("../samples/libreoffice/export.csv")).counts;
    assert_eq!(export.len(), 32);
    assert_eq!(read(include_bytes!("../samples/libreoffice/saved.csv")).counts, export);
    assert_eq!(read(include_bytes!("../samples/libreoffice/saved.xlsx")).counts, export);
}
