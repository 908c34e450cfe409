//! The steps that one reservation took: reading them, and erasing what is personal in them.

use jiff::Timestamp;
use stockroute_model::{EventKind, Reservation, ReservationId};

use crate::{
    Error, Ledger,
    sql::{Query, Row, Value, values},
};

#[derive(Debug, Clone)]
pub struct TimelineRow {
    /// Its place among all the ledger's events.
    pub position: u64,
    pub recorded_at: Timestamp,
    pub step: EventKind,
    pub actor: String,
    pub after: Reservation,
}

impl Ledger {
    /// A page of a reservation's events, oldest first.
    pub async fn timeline(
        &self,
        id: ReservationId,
        after: Option<u64>,
        limit: usize,
    ) -> Result<Vec<TimelineRow>, Error> {
        let sql =
            "SELECT position, recorded_at, type, actor, document FROM reservation_events WHERE reservation_id = ?";
        let query =
            Query::new(sql, values![id]).and("position > ?", after).then("ORDER BY position LIMIT ?", values![limit]);
        self.database.rows(query).await?.iter_mut().map(read).collect()
    }

    /// Edits the reservation as each of its events shows it.
    pub async fn rewrite_events(&self, id: ReservationId, edit: impl Fn(&mut Reservation)) -> Result<(), Error> {
        let mut session = self.database.begin().await?;
        let events =
            Query::new("SELECT position, document FROM reservation_events WHERE reservation_id = ?", values![id]);
        for mut row in session.rows(events).await? {
            let (position, mut reservation): (u64, _) = (row.int()?, row.json()?);
            edit(&mut reservation);
            let sql = "UPDATE reservation_events SET document = ? WHERE position = ?";
            session.execute(Query::new(sql, values![Value::json(&reservation)?, position])).await?;
        }
        session.commit().await
    }
}

fn read(row: &mut Row) -> Result<TimelineRow, Error> {
    Ok(TimelineRow {
        position: row.int()?,
        recorded_at: row.time()?,
        step: row.text()?,
        actor: row.text()?,
        after: row.json()?,
    })
}
