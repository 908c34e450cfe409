//! The queues of the orders that wait: one for each SKU of each source, with sales before holds, and the oldest first.

use std::collections::BTreeMap;

use jiff::civil::Date;
use stockroute_model::{ReservationId, Sku, Status, WarehouseId, current::Reservation, supply::Source};

use crate::{
    Error, Ledger,
    sql::{Query, Row, Sheet, Table, values},
};

pub(crate) const TABLE: Table = Table {
    name: "waiting_lines",
    columns: "warehouse, awaits, sku, is_held, reservation_id, shipment, units, expected_on, is_lost",
    key: 0,
};
const OF_SOURCE: &str = "FROM waiting_lines WHERE warehouse = ? AND awaits = ?";

/// One shipment's place in a queue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Waiter {
    pub is_held: bool,
    pub reservation: ReservationId,
    pub shipment: u32,
}

#[derive(Debug, Clone, Copy)]
pub struct Queued {
    pub waiter: Waiter,
    /// Of the queue's SKU.
    pub units: u32,
    pub is_lost: bool,
}

#[doc(hidden)]
impl Ledger {
    /// A page of a queue, from its front.
    pub async fn queue(
        &self,
        (warehouse, source, sku): (&WarehouseId, &Source, &Sku),
        after: Option<Waiter>,
        limit: usize,
    ) -> Result<Vec<Queued>, Error> {
        let sql = format!("SELECT is_held, reservation_id, shipment, units, is_lost {OF_SOURCE} AND sku = ?");
        let mut query = Query::new(sql, values![warehouse, source.as_str(), sku]);
        if let Some(Waiter { is_held, reservation, shipment }) = after {
            query = query
                .then("AND (is_held, reservation_id, shipment) > (?, ?, ?)", values![is_held, reservation, shipment]);
        }
        let rows = self
            .database
            .rows(query.then("ORDER BY is_held, reservation_id, shipment LIMIT ?", values![limit]))
            .await?;
        let read =
            |row: &Row| Ok(Queued { waiter: waiter(row)?, units: row.int("units")?, is_lost: row.flag("is_lost")? });
        rows.iter().map(read).collect()
    }

    /// The shipments that wait for a source and have another day than its own, or are marked as having lost it. Each
    /// comes with whether it has that day.
    pub async fn unsettled_waiters(
        &self,
        warehouse: &WarehouseId,
        source: &Source,
        expected_on: Date,
    ) -> Result<Vec<(Waiter, bool)>, Error> {
        let sql = format!(
            "SELECT DISTINCT is_held, reservation_id, shipment, expected_on = ? AS has_the_day {OF_SOURCE} AND (expected_on <> ? OR is_lost)"
        );
        let rows =
            self.database.rows(Query::new(sql, values![expected_on, warehouse, source.as_str(), expected_on])).await?;
        rows.iter().map(|row| Ok((waiter(row)?, row.flag("has_the_day")?))).collect()
    }
}

/// Adds a reservation's rows of [`TABLE`].
pub(crate) fn add_rows(sheet: &mut Sheet, reservation: &Reservation) {
    for (shipment, wait) in reservation.waits.iter().filter_map(|wait| reservation.waiting(wait.shipment)) {
        let mut by_sku = BTreeMap::<_, u64>::new();
        shipment.lines.iter().for_each(|line| *by_sku.entry(&line.sku).or_default() += u64::from(wait.awaited(line)));
        for (sku, units) in by_sku.into_iter().filter(|(_, units)| *units > 0) {
            sheet.push(values![
                &shipment.warehouse,
                wait.source.as_str(),
                sku,
                reservation.status == Status::Held,
                reservation.id,
                shipment.number,
                units,
                wait.expected_on,
                wait.is_lost,
            ]);
        }
    }
}

fn waiter(row: &Row) -> Result<Waiter, Error> {
    let reservation = ReservationId(row.uuid("reservation_id")?);
    Ok(Waiter { is_held: row.flag("is_held")?, reservation, shipment: row.int("shipment")? })
}
