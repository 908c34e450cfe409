//! Reservations' shipments, and the index of the SKUs in them. The view `shipment_lines` joins the two.

use std::collections::BTreeSet;

use jiff::Timestamp;
use stockroute_model::{
    ReservationId, Shipment, ShipmentLine, ShipmentStatus, Sku, WarehouseId, current::Reservation, supply::Source,
};
use uuid::Uuid;

use crate::{
    Error, Ledger,
    sql::{Query, Session, Sheet, Table, Value, values},
};

pub(crate) const TABLE: Table = Table {
    name: "shipments",
    columns: "reservation_id, shipment, warehouse, status, ships_on, lines, accepted, paused, awaits, supply_lost, \
              pickup, collect_by, kits",
    key: 0,
};
pub(crate) const NEW_SKUS: Table = Table { name: "reservation_skus", columns: "sku, reservation_id", key: 0 };
const SKUS: Table = Table { key: 2, ..NEW_SKUS };

const OLDEST_FIRST: &str = "ORDER BY reservation_id, shipment";
pub(crate) const NEWEST_FIRST: &str = "ORDER BY reservation_id DESC, shipment DESC";

/// Rows of `reservation_skus`.
pub(crate) type SkuIndex = BTreeSet<(ReservationId, Sku)>;

/// One of a shipment's `lines`: its line, SKU and quantity, and the units shipped, cancelled and returned.
pub(crate) type Line<Sku> = (u32, Sku, u32, u32, u32, u32);

/// Which of a warehouse's shipments to list.
#[derive(Debug, Clone, Copy)]
pub struct WorkFilter<'a> {
    pub status: ShipmentStatus,
    pub accepted: Option<bool>,
    pub waiting: Option<bool>,
    pub awaits: Option<&'a Source>,
    pub supply_lost: Option<bool>,
    pub pickup: Option<bool>,
    /// Those that are overdue, or those that are not, and the time by which that is judged.
    pub overdue: Option<(bool, Timestamp)>,
    pub with_paused: bool,
    pub newest_first: bool,
}

impl WorkFilter<'_> {
    pub fn all(status: ShipmentStatus) -> Self {
        Self {
            status,
            accepted: None,
            waiting: None,
            awaits: None,
            supply_lost: None,
            pickup: None,
            overdue: None,
            with_paused: true,
            newest_first: false,
        }
    }
}

impl Ledger {
    /// A page of a warehouse's shipments, by age: each one's reservation and number.
    #[doc(hidden)]
    pub async fn work_list(
        &self,
        warehouse: &WarehouseId,
        filter: WorkFilter<'_>,
        after: Option<(ReservationId, u32)>,
        limit: usize,
    ) -> Result<Vec<(Reservation, u32)>, Error> {
        let sql = "SELECT document, shipment FROM ( \
                       SELECT reservation_id, shipment FROM shipments WHERE warehouse = ? AND status = ?";
        let accepted = filter.accepted.map_or("", |is_so| if is_so { "AND accepted" } else { "AND NOT accepted" });
        let pickup =
            filter.pickup.map_or("", |is_so| if is_so { "AND pickup IS NOT NULL" } else { "AND pickup IS NULL" });
        let overdue_at = |wanted| filter.overdue.filter(|(is_so, _)| *is_so == wanted).map(|(_, now)| now);
        let mut query = Query::new(sql, values![warehouse, filter.status.as_str()])
            .then(accepted, [])
            .then(
                filter.waiting.map_or("", |is_so| if is_so { "AND awaits IS NOT NULL" } else { "AND awaits IS NULL" }),
                [],
            )
            .and("awaits = ?", filter.awaits.map(Source::as_str))
            .and("supply_lost = ?", filter.supply_lost)
            .then(pickup, [])
            .and("collect_by <= ?", overdue_at(true))
            .and("coalesce(collect_by > ?, true)", overdue_at(false))
            .then(if filter.with_paused { "" } else { "AND NOT paused" }, []);
        let (past, order) = if filter.newest_first { ("<", NEWEST_FIRST) } else { (">", OLDEST_FIRST) };
        if let Some((id, number)) = after {
            query = query.then(&format!("AND (reservation_id, shipment) {past} (?, ?)"), values![id, number]);
        }
        let rest = format!("{order} LIMIT ?) page JOIN reservations ON id = reservation_id {order}");
        let rows = self.database.rows(query.then(&rest, values![limit])).await?;
        rows.iter().map(|row| Ok((row.json("document")?, row.int("shipment")?))).collect()
    }

    /// The pickups that are overdue, and that no event has told of: each one's reservation and number.
    #[doc(hidden)]
    pub async fn unreported_pickups(&self, now: Timestamp, limit: usize) -> Result<Vec<(ReservationId, u32)>, Error> {
        let sql = "SELECT reservation_id, shipment FROM shipments WHERE pickup = 'ready' AND collect_by <= ? \
                   ORDER BY collect_by LIMIT ?";
        let rows = self.database.rows(Query::new(sql, values![now, limit])).await?;
        rows.iter().map(|row| Ok((ReservationId(row.uuid("reservation_id")?), row.int("shipment")?))).collect()
    }

    /// The oldest reservations that wait for units of each of these SKUs at a warehouse, at most `limit` a SKU.
    pub async fn waiting_for(
        &self,
        warehouse: &WarehouseId,
        skus: &[&Sku],
        limit: usize,
    ) -> Result<Vec<(Sku, ReservationId)>, Error> {
        let sql = "SELECT sku, reservation_id FROM ( \
                       SELECT sku, reservation_id, row_number() OVER (PARTITION BY sku ORDER BY reservation_id) AS place \
                       FROM shipment_lines l \
                       WHERE warehouse = ? AND status IN ('held', 'confirmed') AND sku IN ? \
                           AND quantity > shipped + cancelled \
                           AND NOT EXISTS (SELECT 1 FROM waiting_lines w \
                               WHERE w.reservation_id = l.reservation_id AND w.shipment = l.shipment) \
                       GROUP BY sku, reservation_id \
                   ) waiting WHERE place <= ? ORDER BY sku, reservation_id";
        let rows = self.database.rows(Query::new(sql, values![warehouse, Value::texts(skus), limit])).await?;
        rows.iter().map(|row| Ok((row.text("sku")?, ReservationId(row.uuid("reservation_id")?)))).collect()
    }
}

/// Adds a reservation's rows of [`TABLE`].
pub(crate) fn add_rows(sheet: &mut Sheet, reservation: &Reservation) -> Result<(), Error> {
    let tracked = reservation.shipments.iter().map(|shipment| (Some(shipment), &shipment.lines));
    for (shipment, lines) in tracked.chain([(None, &reservation.untracked)]).filter(|(_, lines)| !lines.is_empty()) {
        let text = |of: &dyn Fn(&Shipment) -> &str| Value::Text(shipment.map(|shipment| of(shipment).into()));
        let wait = shipment.and_then(|shipment| reservation.waiting(shipment.number)).map(|(_, wait)| wait);
        let collect_by = shipment.and_then(|shipment| reservation.overdue_from(shipment));
        let pickup = shipment.and_then(|shipment| reservation.pickup_of(shipment.number));
        let stage = pickup.map(|pickup| if collect_by.is_some() && !pickup.is_reported { "ready" } else { "other" });
        let kits: BTreeSet<_> = lines.iter().filter_map(|line| kit_of(reservation, line.line)).collect();
        sheet.push(values![
            reservation.id,
            shipment.map_or(0, |shipment| shipment.number),
            text(&|shipment| shipment.warehouse.as_str()),
            text(&|shipment| shipment.status(reservation.status).as_str()),
            Value::Date(shipment.map(|shipment| shipment.ships_on)),
            Value::json(&lines.iter().map(line).collect::<Vec<_>>())?,
            shipment.is_some_and(|shipment| reservation.accepted_at(shipment.number).is_some()),
            reservation.paused && shipment.is_some_and(Shipment::is_open),
            Value::Text(wait.map(|wait| wait.source.as_str().into())),
            wait.is_some_and(|wait| wait.is_lost),
            Value::Text(stage.map(Into::into)),
            collect_by,
            Value::list_or_null(&Vec::from_iter(kits))?,
        ]);
    }
    Ok(())
}

/// Those that a search finds it by: what its shipments have, and the kits that this is part of.
pub(crate) fn skus_of(reservation: &Reservation) -> impl Iterator<Item = &Sku> {
    reservation.lines().flat_map(|line| [&line.sku].into_iter().chain(kit_of(reservation, line.line)))
}

fn kit_of(reservation: &Reservation, line: u32) -> Option<&Sku> {
    reservation.order.lines.get(line as usize).filter(|line| line.is_kit()).map(|kit| &kit.sku)
}

/// Deletes some reservations' shipments and places in queues, and leaves these SKUs as all that they have in the index.
pub(crate) async fn clear(session: &mut Session, reservations: Vec<Uuid>, skus: &SkuIndex) -> Result<(), Error> {
    if reservations.is_empty() {
        return Ok(());
    }
    let sql = "DELETE FROM shipments WHERE reservation_id IN ? \
               RETURNING reservation_id, lines, coalesce(kits, '[]') AS kits, awaits IS NOT NULL AS waited";
    let (mut had, mut waited) = (SkuIndex::new(), Vec::new());
    for row in &session.rows(Query::new(sql, [Value::Uuids(reservations)])).await? {
        let (id, lines): (_, Vec<Line<Sku>>) = (ReservationId(row.uuid("reservation_id")?), row.json("lines")?);
        had.extend(lines.into_iter().map(|line| line.1).chain(row.json::<Vec<Sku>>("kits")?).map(|sku| (id, sku)));
        waited.extend(row.flag("waited")?.then_some(id.0));
    }
    if !waited.is_empty() {
        session
            .execute(Query::new("DELETE FROM waiting_lines WHERE reservation_id IN ?", [Value::Uuids(waited)]))
            .await?;
    }
    let gone: Vec<_> = had.difference(skus).collect();
    for of_one in gone.chunk_by(|one, next| one.0 == next.0) {
        let (id, skus) = (of_one[0].0, Value::texts(of_one.iter().map(|(_, sku)| sku)));
        let sql = "DELETE FROM reservation_skus WHERE reservation_id = ? AND sku IN ?";
        session.execute(Query::new(sql, values![id, skus])).await?;
    }
    session.insert(&SKUS, skus.difference(&had).map(|(id, sku)| values![sku, *id].into()).collect()).await
}

fn line(line: &ShipmentLine) -> Line<&Sku> {
    (line.line, &line.sku, line.quantity, line.shipped, line.cancelled, line.returned)
}
