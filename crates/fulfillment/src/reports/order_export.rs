//! Sales as an order file.

use std::collections::HashSet;

use futures_util::{Stream, stream};
use stockroute_ledger::{Ledger, current::OrderSearch};
use stockroute_model::{
    Label, Quantity, ReservationId, Status,
    current::{OrderLine, Reservation, units_at},
};
use stockroute_stockfile::orders::{OpenOrder, OrderExport};
use stockroute_wire::current::OrderExportQuery;

use super::Reports;
use crate::{Error, operation::digest};

const PAGE: usize = 200;

struct Exporter {
    ledger: Ledger,
    search: OrderSearch,
    after: Option<ReservationId>,
    file: OrderExport,
    /// The digests of those that have been written. A reader would take two orders with one reference for one.
    references: HashSet<[u8; 16]>,
}

impl Reports {
    pub async fn export_orders(
        &self,
        query: OrderExportQuery,
    ) -> Result<impl Stream<Item = Result<Vec<u8>, Error>> + use<>, Error> {
        self.durability.barrier_all().await?;
        let (span, _) = self.span(query.from, query.to, query.time_zone.as_deref())?;
        let search = OrderSearch { from: Some(span.start), to: Some(span.end), ..OrderSearch::default() };
        let (file, references) = Default::default();
        let exporter = Exporter { ledger: self.ledger.clone(), search, after: None, file, references };
        Ok(stream::try_unfold(Some(exporter), |exporter| async move {
            let Some(mut exporter) = exporter else { return Ok(None) };
            let page = exporter.page().await?;
            Ok(Some((page, exporter.after.is_some().then_some(exporter))))
        }))
    }
}

impl Exporter {
    async fn page(&mut self) -> Result<Vec<u8>, Error> {
        let found = self.ledger.search_orders(&self.search, self.after, None, PAGE).await?;
        self.after = found.get(PAGE - 1).map(|last| last.id);
        let mut orders = Vec::new();
        for sale in found.into_iter().filter(|one| matches!(one.status, Status::Confirmed | Status::Fulfilled)) {
            let reference = match sale.reference.clone().filter(|own| self.references.insert(digest(own))) {
                Some(own) => own,
                None => sale.id.to_string().parse::<Label>()?,
            };
            let lines = kept_lines(&sale);
            let Reservation { order, customer, created_at, promised_by, wait_until, channel, .. } = sale;
            orders.push(OpenOrder {
                reference,
                destination: order.destination,
                service: order.service,
                customer,
                placed_at: Some(created_at),
                promised_by,
                wait_until,
                channel: channel.map(|id| id.to_string()),
                lines,
                rows: Vec::new(),
            });
        }
        Ok(self.file.page(&orders))
    }
}

/// With the units that were sold and not cancelled. A kit counts while any of it is left.
fn kept_lines(sale: &Reservation) -> Vec<OrderLine> {
    let kept = sale.kept();
    let keep = |(number, line): (u32, &OrderLine)| {
        let mut line = line.clone();
        line.quantity = Quantity::try_from(i64::from(line.units_having(|sku| units_at(&kept, number, sku)))).ok()?;
        Some(line)
    };
    (0..).zip(&sale.order.lines).filter_map(keep).collect()
}
