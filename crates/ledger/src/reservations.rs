//! Reservations, their shipments and their events.

use jiff::Timestamp;
use stockroute_model::{
    Cause, EventKind, Home, Label, Reservation, ReservationId, Shipment, ShipmentLine, ShipmentStatus, Sku, Status,
    WarehouseId,
};
use uuid::Uuid;

use crate::{
    Error, Ledger,
    sql::{Query, Row, Rows, Table, Value, values},
};

pub(crate) const EVENTS: Table = Table {
    name: "reservation_events",
    columns: "position, recorded_at, type, reservation_id, version, actor, document",
    key: 0,
};
const RESERVATIONS: Table = Table {
    name: "reservations",
    columns: "id, bucket, status, is_open, version, reference, customer, country, cost, created_at, updated_at, \
              expires_at, document, legs",
    key: 1,
};
const LINES: Table = Table {
    name: "shipment_lines",
    columns: "reservation_id, shipment, line, warehouse, sku, status, ships_on, quantity, shipped, cancelled, returned",
    key: 3,
};

/// Which reservations to list. The default is all, oldest first.
#[derive(Debug, Clone, Default)]
pub struct ReservationFilter {
    pub status: Option<Status>,
    pub reference: Option<Label>,
    pub customer: Option<Label>,
    pub sku: Option<Sku>,
    pub newest_first: bool,
}

impl Ledger {
    pub async fn home(&self, id: ReservationId) -> Result<Option<Home>, Error> {
        let query = Query::new("SELECT id, document, legs FROM reservations WHERE id = ?", values![id]);
        self.database.rows(query).await?.first_mut().map(home).transpose()
    }

    /// A page of reservations.
    pub async fn reservations(
        &self,
        filter: &ReservationFilter,
        after: Option<ReservationId>,
        limit: usize,
    ) -> Result<Vec<Reservation>, Error> {
        let query = Query::new("SELECT document FROM reservations WHERE true", [])
            .and("status = ?", filter.status.map(Status::as_str))
            .and("reference = ?", filter.reference.as_ref().map(Label::as_str))
            .and("customer = ?", filter.customer.as_ref().map(Label::as_str))
            .and("id IN (SELECT reservation_id FROM shipment_lines WHERE sku = ?)", filter.sku.as_ref());
        let query = match filter.newest_first {
            true => query.and("id < ?", after).then("ORDER BY id DESC LIMIT ?", values![limit]),
            false => query.and("id > ?", after).then("ORDER BY id LIMIT ?", values![limit]),
        };
        self.database.rows(query).await?.iter_mut().map(Row::json).collect()
    }

    /// A page of a warehouse's shipments, oldest first: each one's reservation and number.
    pub async fn shipments(
        &self,
        warehouse: &WarehouseId,
        status: ShipmentStatus,
        after: Option<(ReservationId, u32)>,
        limit: usize,
    ) -> Result<Vec<(Reservation, u32)>, Error> {
        let sql = "SELECT document, shipment FROM ( \
                       SELECT DISTINCT reservation_id, shipment FROM shipment_lines WHERE warehouse = ? AND status = ?";
        let mut query = Query::new(sql, values![warehouse, status.as_str()]);
        if let Some((id, number)) = after {
            query = query.then("AND (reservation_id, shipment) > (?, ?)", values![id, number]);
        }
        let rest = "ORDER BY reservation_id, shipment LIMIT ? \
                    ) page JOIN reservations ON id = reservation_id ORDER BY reservation_id, shipment";
        let mut rows = self.database.rows(query.then(rest, values![limit])).await?;
        rows.iter_mut().map(|row| Ok((row.json()?, row.int()?))).collect()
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
                       FROM shipment_lines \
                       WHERE warehouse = ? AND status IN ('held', 'confirmed') AND sku IN ? \
                           AND quantity > shipped + cancelled \
                       GROUP BY sku, reservation_id \
                   ) waiting WHERE place <= ? ORDER BY sku, reservation_id";
        let mut rows = self.database.rows(Query::new(sql, values![warehouse, Value::texts(skus), limit])).await?;
        rows.iter_mut().map(|row| Ok((row.text()?, ReservationId(row.uuid()?)))).collect()
    }
}

/// Reads the columns `id, document, legs`.
pub(crate) fn home(row: &mut Row) -> Result<Home, Error> {
    Ok(Home { id: ReservationId(row.uuid()?), reservation: Some(row.json()?), legs: row.json()? })
}

/// The last state of a reservation among some changes.
pub(crate) struct Latest<'a> {
    pub(crate) home: &'a Home,
    pub(crate) reservation: &'a Reservation,
    pub(crate) document: Value,
    pub(crate) time: Timestamp,
}

pub(crate) fn event_row(position: i64, event: EventKind, cause: &Cause, latest: &Latest<'_>) -> Vec<Value> {
    let (Reservation { id, version, .. }, document) = (latest.reservation, latest.document.clone());
    values![position, latest.time, event.as_str(), *id, *version, cause.actor.as_str(), document].into()
}

pub(crate) fn delete_lines(reservations: Vec<Uuid>) -> Query {
    Query::new("DELETE FROM shipment_lines WHERE reservation_id IN ?", [Value::Uuids(reservations)])
}

pub(crate) fn rows<'a>(homes: impl Iterator<Item = Latest<'a>>) -> Result<[Rows; 2], Error> {
    let (mut rows, mut lines) = (Vec::new(), Vec::new());
    for Latest { home, reservation, document, time } in homes {
        let Reservation { id, status, version, reference, customer, created_at, expires_at, .. } = reservation;
        rows.push(Vec::from(values![
            *id,
            id.bucket().get(),
            status.as_str(),
            reservation.is_open(),
            *version,
            reference.as_ref(),
            customer.as_ref(),
            reservation.destination.country.as_str(),
            reservation.cost(),
            *created_at,
            time,
            *expires_at,
            document,
            Value::json(&home.legs)?,
        ]));
        for shipment in &reservation.shipments {
            let place = Some((shipment, shipment.status(*status)));
            lines.extend(shipment.lines.iter().map(|line| line_row(*id, place, line)));
        }
        lines.extend(reservation.untracked.iter().map(|line| line_row(*id, None, line)));
    }
    Ok([(&RESERVATIONS, rows), (&LINES, lines)])
}

fn line_row(id: ReservationId, place: Option<(&Shipment, ShipmentStatus)>, line: &ShipmentLine) -> Vec<Value> {
    let number = place.map_or(0, |(shipment, _)| shipment.number);
    let warehouse = Value::Text(place.map(|(shipment, _)| shipment.warehouse.as_str().into()));
    let status = Value::Text(place.map(|(_, status)| status.as_str().into()));
    let ships_on = Value::Date(place.map(|(shipment, _)| shipment.ships_on));
    let ShipmentLine { line, sku, quantity, shipped, cancelled, returned, .. } = line;
    values![id, number, *line, warehouse, sku, status, ships_on, *quantity, *shipped, *cancelled, *returned].into()
}
