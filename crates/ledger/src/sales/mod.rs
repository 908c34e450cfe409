//! The table that reports add up. It has a few figures of each sale, and outlives retention.

mod sums;

use std::collections::BTreeMap;

use stockroute_model::{CarrierId, ShipmentLine, Status, WarehouseId, current::Reservation};
use uuid::Uuid;

pub use self::sums::{SalePart, SalesLabel, SalesSum};
use crate::{
    Error, Ledger,
    sql::{Query, Session, Sheet, Table, Value, values},
};

pub(crate) const TABLE: Table = Table {
    name: "sales",
    columns: "reservation_id, part, created_at, late_from, shipments, units, cancelled_units, returned_units, \
              rejected_units, cost, shipping_cost, warehouse, carrier, channel, subdivision, other_parts",
    key: 0,
};

/// The tables wait for a round of the backfill.
const RESERVATIONS_A_ROUND: usize = 500;

/// What one warehouse has done for a sale by one carrier, or the sum of that over many sales.
#[derive(Debug, Clone, Copy, Default)]
pub struct SaleFigures {
    pub shipments: u64,
    /// Those that are not cancelled.
    pub units: u64,
    pub cancelled_units: u64,
    pub returned_units: u64,
    pub rejected_units: u64,
    pub cost: u64,
    pub shipping_cost: u64,
}

impl SaleFigures {
    fn add_lines(&mut self, lines: &[ShipmentLine]) {
        for line in lines {
            self.units += u64::from(line.quantity.saturating_sub(line.cancelled));
            self.cancelled_units += u64::from(line.cancelled);
            self.returned_units += u64::from(line.returned);
        }
    }
}

pub(crate) fn is_sale(reservation: &Reservation) -> bool {
    matches!(reservation.status, Status::Confirmed | Status::Fulfilled | Status::Cancelled)
}

/// Adds a sale's rows of [`TABLE`].
pub(crate) fn add_rows(sheet: &mut Sheet, sale: &Reservation) -> Result<(), Error> {
    let (parts, place) = (parts_of(sale), &sale.destination);
    let subdivision = place.subdivision.iter().fold(place.country.to_string(), |country, code| country + "-" + code);
    let text = |id: Option<&str>| Value::Text(id.map(Into::into));
    for (number, (&(warehouse, carrier), own)) in parts.iter().enumerate() {
        let others = parts.iter().filter(|(other, figures)| **other != (warehouse, carrier) && figures.units > 0);
        let others =
            Vec::from_iter(others.map(|((warehouse, carrier), figures)| (warehouse, carrier, figures.shipments)));
        sheet.push(values![
            sale.id,
            number,
            sale.created_at,
            sale.late_from(),
            own.shipments,
            own.units,
            own.cancelled_units,
            own.returned_units,
            own.rejected_units,
            own.cost,
            own.shipping_cost,
            text(warehouse.map(WarehouseId::as_str)),
            text(carrier.map(CarrierId::as_str)),
            text(sale.channel.as_ref().map(|id| id.as_str())),
            subdivision.as_str(),
            Value::list_or_null(&others)?,
        ]);
    }
    Ok(())
}

fn parts_of(sale: &Reservation) -> BTreeMap<(Option<&WarehouseId>, Option<&CarrierId>), SaleFigures> {
    let mut parts = BTreeMap::<_, SaleFigures>::new();
    for shipment in &sale.shipments {
        let part = parts.entry((Some(&shipment.warehouse), sale.carrier_of(shipment.number))).or_default();
        part.add_lines(&shipment.lines);
        part.shipments += u64::from(shipment.is_open() || shipment.has_left());
        part.cost = part.cost.saturating_add(shipment.cost);
        part.shipping_cost = part.shipping_cost.saturating_add(shipment.shipping_cost);
    }
    for rejection in &sale.rejections {
        let units: u64 = rejection.lines.iter().map(|line| u64::from(line.quantity)).sum();
        parts.entry((Some(&rejection.warehouse), None)).or_default().rejected_units += units;
    }
    if !sale.untracked.is_empty() {
        parts.entry((None, None)).or_default().add_lines(&sale.untracked);
    }
    parts
}

pub(crate) async fn clear(session: &mut Session, sales: Vec<Uuid>) -> Result<(), Error> {
    if !sales.is_empty() {
        session.execute(Query::new("DELETE FROM sales WHERE reservation_id IN ?", [Value::Uuids(sales)])).await?;
    }
    Ok(())
}

#[doc(hidden)]
impl Ledger {
    /// Adds some of the sales that an earlier release stored. True if there may be more.
    pub async fn backfill_sales(&self) -> Result<bool, Error> {
        let place = || Query::new("SELECT after_id FROM sales_backfill", []);
        if self.database.rows(place()).await?.is_empty() {
            return Ok(false);
        }
        let mut session = self.between_windows().await?;
        let Some(after) = session.rows(place()).await?.first().map(|row| row.uuid("after_id")).transpose()? else {
            return Ok(false);
        };
        let sql = "SELECT document FROM reservations WHERE id > ? ORDER BY id LIMIT ?";
        let rows = session.rows(Query::new(sql, values![after, RESERVATIONS_A_ROUND])).await?;
        let page: Vec<Reservation> = rows.iter().map(|row| row.json("document")).collect::<Result<_, _>>()?;

        let (mut sheet, mut sales) = (Sheet::new(&TABLE, false), page.iter().filter(|one| is_sale(one)));
        clear(&mut session, sales.clone().map(|sale| sale.id.0).collect()).await?;
        sales.try_for_each(|sale| add_rows(&mut sheet, sale))?;
        session.write(vec![sheet]).await?;
        let last = page.get(RESERVATIONS_A_ROUND - 1).map(|last| last.id);
        let progress = match last {
            Some(id) => Query::new("UPDATE sales_backfill SET after_id = ?", values![id]),
            None => Query::new("DELETE FROM sales_backfill", []),
        };
        session.execute(progress).await?;
        session.commit().await.map(|()| last.is_some())
    }
}
