//! Deleting old history, so that what is left still adds up.

use std::collections::BTreeMap;

use jiff::Timestamp;
use stockroute_model::{Bucket, Delta, ReservationId};
use uuid::Uuid;

use crate::{
    Error, Ledger, MovementRow, events, movements, pools,
    shipments::{self, SkuIndex},
    sql::{Query, Session, Value, only, values},
    steps,
};

/// The tables wait for a round, and on SQLite sales do too, so it is kept to a few dozen milliseconds.
const POSITIONS_A_ROUND: u64 = 500;
/// Far more of a partition's journal than a rebuild or a waiting answer can ask about.
const LINKS_KEPT: u64 = 1_000_000;
const LINKS_A_ROUND: u64 = 5_000;
/// Of a row in `reservations`.
const HAS_NO_EVENT: &str = "(SELECT 1 FROM reservation_steps WHERE reservation_id = id LIMIT 1) IS NULL";

impl Ledger {
    /// Deletes some of the oldest events that were recorded before a time and lie before a position. A reservation
    /// that is finished goes with its last event. True if there may be more.
    pub async fn forget_events(&self, before: Timestamp, keep_from: u64) -> Result<bool, Error> {
        let mut session = self.between_windows().await?;
        let newest = events::lock(&mut session).await?;
        let pruned = Query::new("SELECT value FROM sequences WHERE name = 'pruned'", []);
        let after: u64 = only(session.rows(pruned).await?)?.int("value")?;

        // The newest stays, as it is what a cursor for `now` is made of.
        let mut end = newest.min(keep_from).min(after + 1 + POSITIONS_A_ROUND);
        for table in [movements::TABLE.name, steps::TABLE.name, pools::MOVEMENTS.name] {
            let sql = format!(
                "SELECT position FROM {table} WHERE position > ? AND position < ? AND recorded_at >= ? \
                 ORDER BY position LIMIT 1"
            );
            let recent = session.rows(Query::new(sql, values![after, end, before])).await?;
            end = recent.first().map_or(Ok(end), |row| row.int("position"))?;
        }
        if end <= after + 1 {
            return Ok(false);
        }
        bring_forward(&mut session, after, end).await?;
        forget_pool_movements(&mut session, end).await?;
        let stepped = steps::forget(&mut session, after, end).await?;
        forget_reservations(&mut session, stepped).await?;
        session.execute(Query::new("UPDATE sequences SET value = ? WHERE name = 'pruned'", values![end - 1])).await?;
        session.commit().await.map(|()| true)
    }

    /// Looks at a page of the reservations that were made before a time, and deletes those that had finished by then and
    /// have no event to go with. A restore can leave such. Returns where to go on, if there are more.
    #[doc(hidden)]
    pub async fn forget_eventless(&self, before: Timestamp, after: Option<Uuid>) -> Result<Option<Uuid>, Error> {
        let sql = format!(
            "SELECT id, NOT is_open AND updated_at < ? AND {HAS_NO_EVENT} AS is_due FROM reservations \
             WHERE id > ? AND id < ? ORDER BY id LIMIT ?"
        );
        let newest = ReservationId::new(before, Bucket::new(0), 0);
        let rows = self
            .database
            .rows(Query::new(sql, values![before, after.unwrap_or_default(), newest, POSITIONS_A_ROUND]))
            .await?;
        let page: Vec<_> =
            rows.iter().map(|row| Ok((row.uuid("id")?, row.flag("is_due")?))).collect::<Result<_, Error>>()?;
        let due: Vec<_> = page.iter().filter(|(_, is_due)| *is_due).map(|(id, _)| *id).collect();
        if !due.is_empty() {
            let mut session = self.between_windows().await?;
            forget_reservations(&mut session, due).await?;
            session.commit().await?;
        }
        Ok(page.last().map(|(id, _)| *id))
    }

    /// Deletes some of a partition's oldest links. True if there may be more.
    pub async fn forget_links(&self, partition: u16) -> Result<bool, Error> {
        let end = self.head(partition).await?.1.position.number.saturating_sub(LINKS_KEPT);
        let sql = "DELETE FROM journal_links WHERE partition_number = ? AND entry IN ( \
                       SELECT entry FROM journal_links WHERE partition_number = ? AND entry < ? ORDER BY entry LIMIT ?)";
        Ok(self.database.execute(Query::new(sql, values![partition, partition, end, LINKS_A_ROUND])).await? > 0)
    }

    /// No change to `on_hand` that occurred after this has been deleted.
    pub async fn whole_since(&self) -> Result<Timestamp, Error> {
        let query = Query::new("SELECT value FROM sequences WHERE name = 'whole_since'", []);
        Timestamp::from_microsecond(only(self.database.rows(query).await?)?.int("value")?)
            .map_err(crate::error::corrupt)
    }
}

/// Replaces each cell's movements up to `end` with one that is their sum, in the place of the last. Nothing is left
/// of a cell that was deleted by then.
async fn bring_forward(session: &mut Session, after: u64, end: u64) -> Result<(), Error> {
    let sql = format!(
        "DELETE FROM movements WHERE position IN ( \
             SELECT old.position FROM (SELECT DISTINCT warehouse, sku FROM movements WHERE position > ? AND position < ?) \
             touched JOIN movements old USING (warehouse, sku) WHERE old.position < ? \
         ) RETURNING {}",
        movements::TABLE.columns
    );
    let rows = session.rows(Query::new(sql, values![after, end, end])).await?;
    let mut old: Vec<_> = rows.iter().map(movements::read).collect::<Result<_, _>>()?;
    old.sort_by_key(|row| row.position);
    let flows = old.iter().filter(|row| row.after.flow != 0 || row.after.version == 0);
    note_forgotten(session, flows.map(|row| row.occurred_at).max()).await?;

    let mut sums = BTreeMap::<_, (Delta, &MovementRow)>::new();
    for row in &old {
        let (sum, last) = sums.entry((&row.warehouse, &row.sku)).or_insert((Delta::ZERO, row));
        *sum += row.by;
        *last = row;
    }
    let kept = sums.into_values().filter(|(_, last)| last.after.version > 0);
    let rows = kept.map(|(sum, last)| movements::brought_forward(sum, last));
    session.insert(&movements::TABLE, rows.collect()).await
}

/// No audit sums a pool's history, so nothing is brought forward.
async fn forget_pool_movements(session: &mut Session, end: u64) -> Result<(), Error> {
    let sql = "DELETE FROM pool_movements WHERE position < ? RETURNING occurred_at";
    let rows = session.rows(Query::new(sql, values![end])).await?;
    let times: Vec<_> = rows.iter().map(|row| row.time("occurred_at")).collect::<Result<_, _>>()?;
    note_forgotten(session, times.into_iter().max()).await
}

/// Notes the time of the latest change to `on_hand` that has been deleted.
async fn note_forgotten(session: &mut Session, latest: Option<Timestamp>) -> Result<(), Error> {
    let Some(latest) = latest.map(Timestamp::as_microsecond) else { return Ok(()) };
    let sql = "UPDATE sequences SET value = ? WHERE name = 'whole_since' AND value < ?";
    session.execute(Query::new(sql, values![latest, latest])).await.map(drop)
}

/// Deletes those of these reservations that are finished and have no event left.
async fn forget_reservations(session: &mut Session, ids: Vec<Uuid>) -> Result<(), Error> {
    let finished = format!("DELETE FROM reservations WHERE id IN ? AND NOT is_open AND {HAS_NO_EVENT} RETURNING id");
    let deleted = session.rows(Query::new(finished, [Value::Uuids(ids)])).await?;
    shipments::clear(session, deleted.iter().map(|row| row.uuid("id")).collect::<Result<_, _>>()?, &SkuIndex::new())
        .await
}
