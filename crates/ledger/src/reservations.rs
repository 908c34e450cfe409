//! Reservations as they are now.

use std::sync::Arc;

use jiff::Timestamp;
use stockroute_model::{
    ReservationId,
    current::{Home, Reservation},
};

use crate::{
    Error, Ledger,
    sql::{Query, Row, Table, Value, values},
};

pub(crate) const TABLE: Table = Table {
    name: "reservations",
    columns: "id, bucket, status, is_open, version, reference, customer, country, cost, created_at, updated_at, \
              expires_at, document, legs, late_from, paused, channel",
    key: 1,
};
/// For rows that replace none.
pub(crate) const NEW: Table = Table { key: 0, ..TABLE };
pub(crate) const LEGS: Table = Table { name: "legs", columns: "partition_number, reservation_id, document", key: 2 };

impl Ledger {
    #[doc(hidden)]
    pub async fn find_home(&self, id: ReservationId) -> Result<Option<Home>, Error> {
        let query = Query::new("SELECT id, document, legs FROM reservations WHERE id = ?", values![id]);
        self.database.rows(query).await?.first().map(home).transpose()
    }
}

/// Reads the columns `id, document, legs`.
pub(crate) fn home(row: &Row) -> Result<Home, Error> {
    Ok(Home { id: ReservationId(row.uuid("id")?), reservation: Some(row.json("document")?), legs: row.json("legs")? })
}

/// A row of [`TABLE`]. `document` is the reservation's JSON.
pub(crate) fn row(
    home: &Home,
    reservation: &Reservation,
    document: Arc<str>,
    time: Timestamp,
) -> Result<[Value; 17], Error> {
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
        reservation.late_from(),
        reservation.paused,
        Value::Text(reservation.channel.as_ref().map(|id| id.as_str().into())),
    ])
}
