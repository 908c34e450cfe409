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

impl ReservationFilter {
    /// Its SKU, if that is what narrows it most.
    pub(crate) fn leading_sku(&self) -> Option<&Sku> {
        self.sku.as_ref().filter(|_| self.reference.is_none() && self.customer.is_none())
    }
}

impl Ledger {
    pub async fn home(&self, id: ReservationId) -> Result<Option<Home>, Error> {
        let query = Query::new("SELECT id, document, legs FROM reservations WHERE id = ?", values![id]);
        self.database.rows(query).await?.first().map(home).transpose()
    }

    /// A page of reservations.
    pub async fn reservations(
        &self,
        filter: &ReservationFilter,
        after: Option<ReservationId>,
        limit: usize,
    ) -> Result<Vec<Reservation>, Error> {
        self.reservations_until(filter, after, None, limit).await
    }

    /// As [`Self::reservations`], looking no further than `until`.
    #[doc(hidden)]
    pub async fn reservations_until(
        &self,
        filter: &ReservationFilter,
        after: Option<ReservationId>,
        until: Option<ReservationId>,
        limit: usize,
    ) -> Result<Vec<Reservation>, Error> {
        let status = filter.status.map(Status::as_str);
        // Written as joins, these would let the database read every order of a best seller before the first page.
        let (query, id) = match filter.leading_sku() {
            Some(sku) => {
                let sql = "SELECT (SELECT document FROM reservations WHERE id = reservation_id) AS document \
                           FROM reservation_skus WHERE sku = ?";
                let has_status = "(SELECT status FROM reservations WHERE id = reservation_id) = ?";
                (Query::new(sql, values![sku]).and(has_status, status), "reservation_id")
            }
            None => {
                let has_sku = "(SELECT 1 FROM reservation_skus WHERE sku = ? AND reservation_id = id) = 1";
                let query = Query::new("SELECT document FROM reservations WHERE true", [])
                    .and("status = ?", status)
                    .and("reference = ?", filter.reference.as_ref().map(Label::as_str))
                    .and("customer = ?", filter.customer.as_ref().map(Label::as_str))
                    .and(has_sku, filter.sku.as_ref());
                (query, "id")
            }
        };
        let query = query.in_order(id, filter.newest_first, after, until).then("LIMIT ?", values![limit]);
        self.database.rows(query).await?.iter().map(|row| row.json("document")).collect()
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
