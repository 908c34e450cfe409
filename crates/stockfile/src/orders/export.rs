//! Writing an order file.

use csv::{Terminator, WriterBuilder};
use stockroute_model::{Label, WarehouseId};

use super::OpenOrder;
use crate::escape_text;

const HEADER: &str = "\u{FEFF}reference,sku,seller,pickup,country,subdivision,postal_code,service,channel,customer,\
    quantity,lat,lon,placed_at,promised_by,wait_until\r\n";

/// Writes one a page at a time. It has no column `warehouse`, so whoever reads it plans each order afresh.
#[derive(Debug, Default)]
pub struct OrderExport {
    has_begun: bool,
}

impl OrderExport {
    /// The first page starts with the header, even if it has no rows.
    pub fn page(&mut self, orders: &[OpenOrder]) -> Vec<u8> {
        let header = if std::mem::replace(&mut self.has_begun, true) { "" } else { HEADER };
        let mut writer = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(Vec::from(header));
        for (order, line) in orders.iter().flat_map(|order| order.lines.iter().map(move |line| (order, line))) {
            let (to, seller) = (&order.destination, Option::<String>::from(line.seller.clone()));
            let texts = [
                Some(order.reference.as_str()),
                Some(line.sku.as_str()),
                seller.as_deref(),
                line.pickup.as_ref().map(WarehouseId::as_str),
                Some(to.country.as_str()),
                to.subdivision.as_deref(),
                to.postal_code.as_deref(),
                Some(order.service.as_str()),
                order.channel.as_deref(),
                order.customer.as_ref().map(Label::as_str),
            ];
            let (texts, placed_at) =
                (texts.map(|text| text.map(escape_text)), order.placed_at.map(|time| format!("{time:.6}")));
            let row = (texts, line.quantity.get(), to.lat, to.lon, placed_at, order.promised_by, order.wait_until);
            writer.serialize(row).expect("rows of one shape can be written to memory");
        }
        writer.into_inner().expect("memory can be flushed")
    }
}
