//! Sellers' stock files in every layout, and carriers' tables.

use std::io::{Cursor, Write};

use jiff::Timestamp;
use stockroute_stockfile::{Decimal, Duplicates, Export, ExportRow, Options, StockFile, carriers, read};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

/// The parts of a workbook that are the same for every input.
const FRAME: [(&str, &str); 3] = [
    (
        "_rels/.rels",
        r#"<Relationships><Relationship Id="a" Target="xl/workbook.xml"
            Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>"#,
    ),
    (
        "xl/_rels/workbook.xml.rels",
        r#"<Relationships><Relationship Id="a" Target="worksheets/sheet1.xml"
            Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>"#,
    ),
    ("xl/workbook.xml", r#"<workbook><sheets><sheet name="Stock" sheetId="1" r:id="a"/></sheets></workbook>"#),
];

/// A file's bytes, read with the default options and with others.
pub(crate) fn table(input: &[u8]) -> bool {
    let others = Options {
        encoding: Some("windows-1252".into()),
        duplicates: Duplicates::Sum,
        decimal: Some(Decimal::Comma),
        ..options()
    };
    check(input, &options()) | check(input, &others)
}

/// A file's bytes as a price table, which must come out in order, and as a zone chart, which must have no gap.
pub(crate) fn carrier_table(input: &[u8]) -> bool {
    let card = carriers::read_card(input, &Options::default(), carriers::CardOptions::default()).map(|read| read.table);
    if let Ok(card) = &card {
        assert!(card.prices.values().all(|prices| prices.len() == card.breaks.len() && prices.is_sorted()));
    }
    let in_the_us = carriers::ChartOptions { country: "US".parse().unwrap(), prefix_digits: None };
    let chart = carriers::read_chart(input, &Options::default(), in_the_us).map(|read| read.table);
    if let Ok(chart) = &chart {
        assert!(chart.rows.iter().all(|row| row.zones.len() == chart.services.len()));
    }
    card.is_ok() || chart.is_ok()
}

/// A sheet's XML and then, each after a form feed, the shared text and the styles. They are zipped here, since no
/// mutation of an archive would get past its checksums.
pub(crate) fn workbook(input: &[u8]) -> bool {
    let names = ["xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/styles.xml"];
    let given = names.into_iter().zip(input.split(|byte| *byte == b'\x0c'));
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in FRAME.map(|(name, xml)| (name, xml.as_bytes())).into_iter().chain(given) {
        archive.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
        archive.write_all(bytes).unwrap();
    }
    check(archive.finish().unwrap().get_ref(), &options())
}

fn options() -> Options {
    let warehouses = [("east", "East Depot"), ("west", "West Depot"), ("007", "west depot")];
    Options {
        warehouse: Some("east".parse().unwrap()),
        warehouses: warehouses.map(|(id, name)| (id.parse().unwrap(), Some(name.into()))).into(),
        ..Options::default()
    }
}

/// Every row is accounted for, no cell is counted twice, and the export of the counts reads back as those counts.
fn check(bytes: &[u8], given: &Options) -> bool {
    let Ok(file) = read(bytes, given) else { return false };
    assert_eq!(file.rows as usize, file.counts.len() + file.merged as usize + file.skipped.len() + file.errors.len());
    let cells: Vec<_> = file.counts.iter().map(|count| (count.warehouse.clone(), count.sku.clone())).collect();
    assert!(cells.is_sorted_by(|a, b| a < b) && file.mentioned.is_sorted_by(|a, b| a < b));
    assert!(file.mentioned.iter().all(|cell| cells.binary_search(cell).is_err()));

    let export = Export::default().page(file.counts.iter().map(|count| ExportRow {
        warehouse: &count.warehouse,
        sku: &count.sku,
        on_hand: count.on_hand.get().into(),
        held: 0,
        committed: 0,
        available: 0,
        safety_stock: 0,
        unit_cost: 0,
        as_of: Timestamp::UNIX_EPOCH,
    }));
    let counts = |file: StockFile| Vec::from_iter(file.counts.into_iter().map(|c| (c.warehouse, c.sku, c.on_hand)));
    assert_eq!(counts(read(&export, &options()).unwrap()), counts(file));
    true
}
