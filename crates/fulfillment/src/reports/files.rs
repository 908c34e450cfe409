//! The reports as CSV, with the byte order mark that a spreadsheet needs.

use csv::Writer;
use stockroute_stockfile::escape_text;
use stockroute_wire::current::{FulfillmentItem, FulfillmentReport, Grouping, ShortageItem, ShortagesReport};

const IN_MEMORY: &str = "rows of one length can be written to memory";
const FIGURES: [&str; 10] = [
    "orders",
    "units",
    "shipments",
    "split_orders",
    "shipping_cost",
    "cost",
    "late_orders",
    "rejected_units",
    "cancelled_units",
    "returned_units",
];

#[doc(hidden)]
pub fn fulfillment_csv(report: &FulfillmentReport) -> Vec<u8> {
    let mut file = file_with((report.group_by, FIGURES));
    for FulfillmentItem { key, figures } in &report.items {
        let key = key.as_deref().unwrap_or_default();
        let key = if report.group_by == Grouping::Day { key.into() } else { escape_text(key) };
        file.serialize((key, figures)).expect(IN_MEMORY);
    }
    file.into_inner().expect(IN_MEMORY)
}

#[doc(hidden)]
pub fn shortages_csv(report: &ShortagesReport) -> Vec<u8> {
    let mut file = file_with(["sku", "seller", "refusals", "units", "missing_units"]);
    for ShortageItem { sku, seller, figures } in &report.items {
        let seller = Option::<String>::from(seller.clone()).unwrap_or_default();
        file.serialize((escape_text(sku.as_str()), escape_text(&seller), figures)).expect(IN_MEMORY);
    }
    file.into_inner().expect(IN_MEMORY)
}

fn file_with(header: impl serde::Serialize) -> Writer<Vec<u8>> {
    let mut file = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::from("\u{feff}"));
    file.serialize(header).expect(IN_MEMORY);
    file
}
