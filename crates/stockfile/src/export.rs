//! The CSV export, which reads back as the counts that it was written from.

use std::mem;

use csv::{Terminator, WriterBuilder};
use jiff::Timestamp;
use stockroute_model::{Sku, WarehouseId};

use crate::escape_text;

/// Without the byte-order mark, Excel reads the file in the computer's legacy code page.
const HEADER: &str = "\u{FEFF}warehouse,sku,on_hand,held,committed,available,safety_stock,unit_cost,as_of";
const SUPPLY_HEADER: &str = ",incoming,waiting,damaged,quality_control,set_aside,backorder_limit,backorder_days";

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
        self.page_with_supply(false, rows.into_iter().map(|row| (row, [0; 7])))
    }

    /// As [`Self::page`]. If `is_shown`, each row ends with its figures for `incoming`, `waiting`, the three unsellable
    /// states and the two settings for backorders.
    #[doc(hidden)]
    pub fn page_with_supply<'a>(
        &mut self,
        is_shown: bool,
        rows: impl Iterator<Item = (ExportRow<'a>, [u64; 7])>,
    ) -> Vec<u8> {
        let header = [HEADER, if is_shown { SUPPLY_HEADER } else { "" }, "\r\n"].concat();
        let header = if mem::replace(&mut self.started, true) { String::new() } else { header };
        let mut writer = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(Vec::from(header));
        for (row, supply) in rows {
            let fields = (
                escape_text(row.warehouse.as_str()),
                escape_text(row.sku.as_str()),
                [row.on_hand, row.held, row.committed, row.available, row.safety_stock, row.unit_cost],
                format!("{:.6}", row.as_of),
                if is_shown { &supply[..] } else { &[] },
            );
            writer.serialize(fields).expect("rows of one shape can be written to memory");
        }
        writer.into_inner().expect("memory can be flushed")
    }
}
