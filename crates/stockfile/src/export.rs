//! The CSV export, which reads back as the counts that it was written from.

use std::mem;

use csv::{Terminator, WriterBuilder};
use jiff::Timestamp;
use stockroute_model::{Sku, WarehouseId};

use crate::escape_text;

/// Without the byte-order mark, Excel reads the file in the computer's legacy code page.
const HEADER: &str = "\u{FEFF}warehouse,sku,on_hand,held,committed,available,safety_stock,unit_cost,as_of\r\n";

/// Writes an export a page at a time.
#[derive(Debug, Default)]
pub struct Export {
    started: bool,
}

/// One cell of stock.
#[derive(Debug, Clone, Copy)]
pub struct ExportRow<'a> {
    pub warehouse: &'a WarehouseId,
    pub sku: &'a Sku,
    pub on_hand: u64,
    pub held: u64,
    pub committed: u64,
    pub available: u64,
    pub safety_stock: u64,
    pub unit_cost: u64,
    /// When the figures were read. It is written to the microsecond, in a form that spreadsheets leave as text.
    pub as_of: Timestamp,
}

impl Export {
    /// The next bytes of the file. The first page starts with the header, even if it has no rows.
    pub fn page<'a>(&mut self, rows: impl IntoIterator<Item = ExportRow<'a>>) -> Vec<u8> {
        let header = if mem::replace(&mut self.started, true) { "" } else { HEADER };
        let mut writer = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(Vec::from(header));
        for row in rows {
            let fields = (
                escape_text(row.warehouse.as_str()),
                escape_text(row.sku.as_str()),
                [row.on_hand, row.held, row.committed, row.available, row.safety_stock, row.unit_cost],
                format!("{:.6}", row.as_of),
            );
            writer.serialize(fields).expect("rows of one shape can be written to memory");
        }
        writer.into_inner().expect("memory can be flushed")
    }
}
