//! The steps that reservations took. Each keeps the reservation as it left it: whole, or as a patch to an earlier step's.

use std::{collections::HashMap, sync::Arc};

use jiff::Timestamp;
use stockroute_model::{
    ReservationId,
    current::{Reservation, StepKind},
};
use uuid::Uuid;

use crate::{
    Error, Ledger,
    error::corrupt,
    patch,
    sql::{Query, Row, Session, Table, Value, read_document, values},
};

pub(crate) const TABLE: Table = Table {
    name: "reservation_steps",
    columns: "position, recorded_at, type, reservation_id, version, actor, content, base",
    key: 0,
};

/// Selects the columns that [`read`] reads, of the steps `s`.
pub(crate) const SELECT: &str = "SELECT s.position, s.recorded_at, s.type, s.actor, s.content, \
    CASE WHEN s.base IS NOT NULL THEN coalesce((SELECT content FROM reservation_steps WHERE position = s.base), '') END \
    AS base_content FROM reservation_steps s";

#[derive(Debug, Clone)]
pub struct TimelineRow {
    /// Its place among all the ledger's events.
    pub position: u64,
    pub recorded_at: Timestamp,
    pub step: StepKind,
    pub actor: String,
    pub after: Reservation,
}

/// For each reservation, the newest step that keeps it whole.
#[derive(Default)]
pub(crate) struct Bases(HashMap<ReservationId, Base>);

struct Base {
    position: u64,
    version: u32,
    document: Arc<str>,
}

impl Ledger {
    /// A page of a reservation's events, oldest first.
    #[doc(hidden)]
    pub async fn steps_of(
        &self,
        id: ReservationId,
        after: Option<u64>,
        limit: usize,
    ) -> Result<Vec<TimelineRow>, Error> {
        let query = of(id).and("s.position > ?", after).then("ORDER BY s.position LIMIT ?", values![limit]);
        self.database.rows(query).await?.iter().map(read).collect()
    }

    /// A reservation as its last event left it.
    #[doc(hidden)]
    pub async fn after_last_step(&self, id: ReservationId) -> Result<Option<Reservation>, Error> {
        let rows = self.database.rows(of(id).then("ORDER BY s.position DESC LIMIT 1", [])).await?;
        rows.first().map(|row| Ok(read(row)?.after)).transpose()
    }

    /// Edits the reservation as each of its events shows it.
    #[doc(hidden)]
    pub async fn rewrite_steps(&self, id: ReservationId, edit: impl Fn(&mut Reservation)) -> Result<(), Error> {
        let mut session = self.between_windows().await?;
        rewrite(&mut session, of(id), edit).await?;
        session.commit().await
    }
}

impl Bases {
    pub(crate) async fn load(session: &mut Session, reservations: Vec<Uuid>) -> Result<Self, Error> {
        let mut bases = Self::default();
        if reservations.is_empty() {
            return Ok(bases);
        }
        let sql = "SELECT reservation_id, position, version, content FROM reservation_steps \
                   WHERE reservation_id IN ? AND base IS NULL ORDER BY reservation_id, position";
        for row in &session.rows(Query::new(sql, [Value::Uuids(reservations)])).await? {
            let id = ReservationId(row.uuid("reservation_id")?);
            let (position, version, document): (_, _, String) =
                (row.int("position")?, row.int("version")?, row.text("content")?);
            bases.0.insert(id, Base { position, version, document: document.into() });
        }
        Ok(bases)
    }

    /// The `content` and `base` of a reservation's next step, which leaves it as `document`.
    pub(crate) fn keep(&mut self, position: u64, after: &Reservation, document: Arc<str>) -> Result<[Value; 2], Error> {
        if let Some(base) = self.0.get(&after.id) {
            let patch = patch::between(&base.document, &document)?;
            // Patches to one base keep growing, so a new base is kept once they have together cost about as much.
            let steps = after.version.saturating_sub(base.version) as usize;
            if patch.len() < document.len() && patch.len() * steps < 2 * document.len() {
                return Ok([Value::Json(patch.into()), base.position.into()]);
            }
        }
        self.0.insert(after.id, Base { position, version: after.version, document: document.clone() });
        Ok([Value::Json(document), Value::Int(None)])
    }
}

/// Deletes the steps between two positions, and returns their reservations. The later steps of those stay readable.
pub(crate) async fn forget(session: &mut Session, after: u64, end: u64) -> Result<Vec<Uuid>, Error> {
    const OLD: &str = "FROM reservation_steps WHERE position > ? AND position < ?";
    let sql =
        format!("{SELECT} WHERE s.reservation_id IN (SELECT reservation_id {OLD}) AND s.position >= ? AND s.base < ?");
    rewrite(session, Query::new(sql, values![after, end, end, end]), |_| {}).await?;
    let delete = Query::new(format!("DELETE {OLD} RETURNING reservation_id"), values![after, end]);
    session.rows(delete).await?.iter().map(|row| row.uuid("reservation_id")).collect()
}

pub(crate) fn read(row: &Row) -> Result<TimelineRow, Error> {
    let (position, recorded_at, step, actor) =
        (row.int("position")?, row.time("recorded_at")?, row.text("type")?, row.text("actor")?);
    let (content, base): (String, Option<String>) = (row.text("content")?, row.optional_text("base_content")?);
    let document = match base {
        Some(base) if base.is_empty() => return Err(corrupt(format_args!("the step at {position} has lost its base"))),
        Some(base) => patch::apply(&base, &content)?,
        None => content,
    };
    Ok(TimelineRow { position, recorded_at, step, actor, after: read_document(&document)? })
}

fn of(id: ReservationId) -> Query {
    Query::new(SELECT, []).then("WHERE s.reservation_id = ?", values![id])
}

/// Stores some steps again, edited, with their bases among themselves. No other step may have one of them as its base.
async fn rewrite(session: &mut Session, steps: Query, edit: impl Fn(&mut Reservation)) -> Result<(), Error> {
    let mut bases = Bases::default();
    for row in &session.rows(steps.then("ORDER BY s.position", [])).await? {
        let TimelineRow { position, mut after, .. } = read(row)?;
        edit(&mut after);
        let [content, base] = bases.keep(position, &after, serde_json::to_string(&after)?.into())?;
        let sql = "UPDATE reservation_steps SET content = ?, base = ? WHERE position = ?";
        session.execute(Query::new(sql, values![content, base, position])).await?;
    }
    Ok(())
}
