//! Reservations as they are now.

use std::sync::Arc;

use jiff::Timestamp;
use stockroute_model::{Home, Label, Reservation, ReservationId, Sku, Status};

use crate::{
    Error, Ledger,
    sql::{Query, Row, Table, Value, values},
};

pub(crate) const TABLE: Table = Table {
    name: "reservations",
    columns: "id, bucket, status, is_open, version, reference, customer, country, cost, created_at, updated_at, \
              expires_at, document, legs",
    key: 1,
};
/// For rows that replace none.
pub(crate) const NEW: Table = Table { key: 0, ..TABLE };
pub(crate) const LEGS: Table = Table { name: "legs", columns: "partition_number, reservation_id, document", key: 2 };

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
            .and("id IN (SELECT reservation_id FROM reservation_skus WHERE sku = ?)", filter.sku.as_ref());
        let query = match filter.newest_first {
            true => query.and("id < ?", after).then("ORDER BY id DESC LIMIT ?", values![limit]),
            false => query.and("id > ?", after).then("ORDER BY id LIMIT ?", values![limit]),
        };
        self.database.rows(query).await?.iter_mut().map(Row::json).collect()
    }
}

/// Reads the columns `id, document, legs`.
pub(crate) fn home(row: &mut Row) -> Result<Home, Error> {
    Ok(Home { id: ReservationId(row.uuid()?), reservation: Some(row.json()?), legs: row.json()? })
}

/// A row of [`TABLE`]. `document` is the reservation's JSON.
pub(crate) fn row(
    home: &Home,
    reservation: &Reservation,
    document: Arc<str>,
    time: Timestamp,
) -> Result<[Value; 14], Error> {
    let Reservation { id, status, version, reference, customer, created_at, expires_at, .. } = reservation;
    Ok(values![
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
        Value::Json(document),
        Value::json(&home.legs)?,
    ])
}
