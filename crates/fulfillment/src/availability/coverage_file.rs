//! The coverage report as CSV.

use stockroute_stockfile::escape_text;
use stockroute_wire::{CoverageReport, CoverageRow};

const COLUMNS: [&str; 12] = [
    "sku",
    "country",
    "subdivision",
    "name",
    "service",
    "reach",
    "in_region",
    "deliverable",
    "partly_deliverable",
    "min_deliverable",
    "transit_days",
    "as_of",
];

/// The report for a spreadsheet, which needs the byte order mark to read names such as Île-de-France.
pub fn coverage_csv(report: &CoverageReport) -> Vec<u8> {
    const IN_MEMORY: &str = "rows of one length can be written to memory";
    let (mut file, as_of) = (csv::Writer::from_writer(Vec::from("\u{feff}")), report.as_of.to_string());
    file.write_record(COLUMNS).expect(IN_MEMORY);
    for CoverageRow { sku, subdivision, name, reach, totals } in &report.items {
        let (country, subdivision) = (report.country.as_str(), subdivision.as_deref().unwrap_or_default());
        let texts = [sku.as_str(), country, subdivision, name, report.service.as_str()].map(escape_text);
        let units = [totals.in_region, totals.deliverable, totals.partly_deliverable, totals.min_deliverable];
        file.serialize((texts, reach, units, totals.transit_days, &as_of)).expect(IN_MEMORY);
    }
    file.into_inner().expect(IN_MEMORY)
}
