//! Finding reservations. One index leads a search, and where that cannot answer it alone, only so many rows are tried.

use std::collections::{HashMap, HashSet};

use jiff::{SignedDuration, Timestamp};
use stockroute_model::{Bucket, ChannelId, Label, ReservationId, Sku, Status, WarehouseId, current::Reservation};

use crate::{
    Error, Ledger,
    searches::without_case,
    shipments::Line,
    sql::{Query, Value, values},
};

const MOST_TRIED: usize = 10_000;
/// Fewer of an id's characters would often match by chance.
const SHORTEST_ID: usize = 8;
/// An id has about the time at which its reservation was made. An import moves it later, by a millisecond for each
/// order before it that has the same time.
pub(crate) const ID_EARLIER_BY: SignedDuration = SignedDuration::from_mins(1);
pub(crate) const ID_LATER_BY: SignedDuration = SignedDuration::from_mins(10);

/// Which reservations to list. The default is all, oldest first.
#[derive(Debug, Clone, Default)]
pub struct OrderSearch {
    pub status: Option<Status>,
    pub reference: Option<Label>,
    pub customer: Option<Label>,
    pub sku: Option<Sku>,
    /// Made at this time or later.
    pub from: Option<Timestamp>,
    /// Made before this time.
    pub to: Option<Timestamp>,
    /// Those that are late, or those that are not, and the time by which that is judged.
    pub late: Option<(bool, Timestamp)>,
    pub paused: Option<bool>,
    pub channel: Option<ChannelId>,
    /// No index answers it. Pass what [`Ledger::orders_with_text`] finds in `only`.
    pub text: Option<Label>,
    pub only: Vec<Selection>,
    pub newest_first: bool,
}

/// Some of the reservations.
#[derive(Debug, Clone)]
pub enum Selection {
    These(Vec<ReservationId>),
    /// The sales that wait for supply.
    Waiting,
    /// The sales whose supply is lost, or that one of these warehouses is to send.
    Stuck(Vec<WarehouseId>),
}

impl Selection {
    fn narrow(&self, query: Query) -> Query {
        const WAITING: &str = "SELECT reservation_id FROM shipments WHERE awaits IS NOT NULL AND status = 'confirmed'";
        match self {
            Self::These(ids) => query.then("AND id IN ?", [Value::Uuids(ids.iter().map(|id| id.0).collect())]),
            Self::Waiting => query.then(&format!("AND id IN ({WAITING})"), []),
            Self::Stuck(closed) => {
                let of_closed = "SELECT reservation_id FROM shipments WHERE warehouse IN ? AND status = 'confirmed'";
                query.then(
                    &format!("AND id IN ({WAITING} AND supply_lost UNION ALL {of_closed})"),
                    [Value::texts(closed)],
                )
            }
        }
    }
}

impl OrderSearch {
    /// Its SKU, if that is what narrows it most.
    fn leading_sku(&self) -> Option<&Sku> {
        let is_named = self.reference.is_some() || self.customer.is_some();
        self.sku.as_ref().filter(|_| !is_named && self.text.is_none() && self.only.is_empty())
    }

    /// The ids that its leading index gives, if some of those may not match.
    fn candidates(&self) -> Option<(Query, &'static str)> {
        let status = self.status.map(Status::as_str);
        let is_unindexed = self.late.is_some()
            || self.paused.is_some()
            || self.channel.is_some()
            || self.text.is_some()
            || self.from.or(self.to).is_some();
        let of_reservations = |condition| Query::new(format!("SELECT id FROM reservations WHERE {condition}"), []);
        let query = match self.leading_sku() {
            Some(sku) if is_unindexed || status.is_some() => {
                let sql = "SELECT reservation_id AS id FROM reservation_skus WHERE sku = ?";
                return Some((Query::new(sql, values![sku]), "reservation_id"));
            }
            _ if !is_unindexed || self.reference.is_some() || self.customer.is_some() => return None,
            _ if self.paused == Some(true) => of_reservations("paused"),
            _ if matches!(self.late, Some((true, _))) => of_reservations("late_from IS NOT NULL"),
            _ if self.channel.is_some() => {
                of_reservations("true").and("channel = ?", self.channel.as_ref().map(ChannelId::as_str))
            }
            _ => of_reservations("true").and("status = ?", status),
        };
        Some((query, "id"))
    }

    /// Adds its conditions on a row of `reservations`.
    fn narrow(&self, query: Query) -> Query {
        let late_at = |wanted| self.late.filter(|(late, _)| *late == wanted).map(|(_, now)| now);
        let paused = self.paused.map_or("", |paused| if paused { "AND paused" } else { "AND NOT paused" });
        self.only
            .iter()
            .fold(query, |query, selection| selection.narrow(query))
            .and("status = ?", self.status.map(Status::as_str))
            .and("reference = ?", self.reference.as_ref().map(Label::as_str))
            .and("customer = ?", self.customer.as_ref().map(Label::as_str))
            .and("channel = ?", self.channel.as_ref().map(ChannelId::as_str))
            .and("created_at >= ?", self.from)
            .and("created_at < ?", self.to)
            .and("late_from <= ?", late_at(true))
            .and("coalesce(late_from > ?, true)", late_at(false))
            .then(paused, [])
    }

    /// Sorts by a column of ids, and keeps to those that its times and its page allow.
    fn in_order(&self, query: Query, id: &str, after: Option<ReservationId>, until: Option<ReservationId>) -> Query {
        query
            .and(&format!("{id} >= ?"), self.from.map(|time| id_at(time, -ID_EARLIER_BY)))
            .and(&format!("{id} < ?"), self.to.map(|time| id_at(time, ID_LATER_BY)))
            .in_order(id, self.newest_first, after, until)
    }
}

/// The lowest id that has a time, give or take some.
pub(crate) fn id_at(time: Timestamp, slack: SignedDuration) -> ReservationId {
    ReservationId::new(stockroute_model::later(time, slack).max(Timestamp::UNIX_EPOCH), Bucket::new(0), 0)
}

#[doc(hidden)]
impl Ledger {
    /// A page of reservations, looking no further than `until`.
    pub async fn search_orders(
        &self,
        search: &OrderSearch,
        after: Option<ReservationId>,
        until: Option<ReservationId>,
        limit: usize,
    ) -> Result<Vec<Reservation>, Error> {
        // Written as joins, these would let the database read every order of a best seller before the first page.
        let (query, id) = match search.leading_sku() {
            Some(sku) => {
                let sql = "SELECT (SELECT document FROM reservations WHERE id = reservation_id) AS document \
                           FROM reservation_skus WHERE sku = ? \
                           AND (SELECT 1 FROM reservations WHERE id = reservation_id";
                (search.narrow(Query::new(sql, values![sku])).then(") = 1", []), "reservation_id")
            }
            None => {
                let has_sku = "(SELECT 1 FROM reservation_skus WHERE sku = ? AND reservation_id = id) = 1";
                let query = search.narrow(Query::new("SELECT document FROM reservations WHERE true", []));
                (query.and(has_sku, search.sku.as_ref()), "id")
            }
        };
        let query = search.in_order(query, id, after, until).then("LIMIT ?", values![limit]);
        self.database.rows(query).await?.iter().map(|row| row.json("document")).collect()
    }

    /// Those, no further than `until`, whose reference or customer has the search's text in any case, or whose id ends
    /// with it. The databases agree on case only in ASCII, so it is judged here.
    pub async fn orders_with_text(
        &self,
        search: &OrderSearch,
        after: Option<ReservationId>,
        until: Option<ReservationId>,
    ) -> Result<Selection, Error> {
        let text = without_case(search.text.as_ref().map_or("", Label::as_str));
        let query = search.narrow(Query::new("SELECT id, reference, customer FROM reservations WHERE true", []));
        let mut found = Vec::new();
        for row in &self.database.rows(search.in_order(query, "id", after, until)).await? {
            let id = row.uuid("id")?;
            let labels: [Option<Label>; 2] = [row.optional_text("reference")?, row.optional_text("customer")?];
            if labels.iter().flatten().any(|label| without_case(label.as_str()).contains(&text))
                || (text.len() >= SHORTEST_ID && id.to_string().ends_with(&text))
            {
                found.push(ReservationId(id));
            }
        }
        Ok(Selection::These(found))
    }

    /// How far one search may look.
    pub async fn end_of_search(
        &self,
        search: &OrderSearch,
        after: Option<ReservationId>,
    ) -> Result<Option<ReservationId>, Error> {
        let Some((query, id)) = search.candidates() else { return Ok(None) };
        let query = search.in_order(query, id, after, None).then("LIMIT 1 OFFSET ?", values![MOST_TRIED - 1]);
        self.database.rows(query).await?.first().map(|row| row.uuid("id").map(ReservationId)).transpose()
    }

    /// For each of these references that some reservation has, the SKUs of those that have it.
    pub async fn skus_by_reference(&self, references: Vec<Label>) -> Result<HashMap<Label, HashSet<Sku>>, Error> {
        let sql = "SELECT reference, coalesce(lines, '[]') AS lines \
                   FROM reservations LEFT JOIN shipments ON reservation_id = id \
                   WHERE reference IS NOT NULL AND reference IN ?";
        let mut found = HashMap::<_, HashSet<_>>::new();
        for row in &self.database.rows(Query::new(sql, [Value::texts(references)])).await? {
            let lines: Vec<Line<Sku>> = row.json("lines")?;
            found.entry(row.text("reference")?).or_default().extend(lines.into_iter().map(|line| line.1));
        }
        Ok(found)
    }
}
