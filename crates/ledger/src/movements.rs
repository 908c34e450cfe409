//! The history of every cell.

use jiff::Timestamp;
use stockroute_model::{
    Cause, Counter, Delta, Effect, Label, Levels, Movement, ReservationId, SERVICE, Sku, WarehouseId,
    current::{Change, Record},
};

use crate::{
    Error, Ledger,
    cells::{LEVELS, levels},
    sql::{Query, Row, Table, Value, values},
};

pub(crate) const TABLE: Table = Table {
    name: "movements",
    columns: "position, recorded_at, occurred_at, warehouse, sku, reason, note, actor, reservation_id, on_hand_change, \
              held_change, committed_change, flow, on_hand, held, committed, safety_stock, unit_cost, version",
    key: 0,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MovementRow {
    /// Its place among all the ledger's events.
    pub position: u64,
    pub recorded_at: Timestamp,
    pub occurred_at: Timestamp,
    pub warehouse: WarehouseId,
    pub sku: Sku,
    pub reason: String,
    pub note: Option<Label>,
    pub actor: String,
    pub reservation: Option<ReservationId>,
    pub by: Delta,
    /// The quantities, settings and version that it left.
    pub after: Levels,
}

impl Ledger {
    /// A page of a warehouse's history, for all SKUs if none are named.
    pub async fn movements(
        &self,
        warehouse: &WarehouseId,
        skus: &[Sku],
        newest_first: bool,
        after: Option<u64>,
        limit: usize,
    ) -> Result<Vec<MovementRow>, Error> {
        let query =
            Query::new(format!("SELECT {} FROM movements WHERE warehouse = ?", TABLE.columns), values![warehouse]);
        let query = match skus {
            [] => query,
            [sku] => query.and("sku = ?", Some(sku)),
            _ => query.and("sku IN ?", Some(Value::texts(skus))),
        };
        let query = match newest_first {
            true => query.and("position < ?", after).then("ORDER BY position DESC", []),
            false => query.and("position > ?", after).then("ORDER BY position", []),
        };
        self.database.rows(query.then("LIMIT ?", values![limit])).await?.iter().map(read).collect()
    }

    /// The cells that have changed most since a time, each with how often, and its levels now.
    pub async fn busiest(&self, since: Timestamp, limit: usize) -> Result<Vec<(WarehouseId, Sku, u64, Levels)>, Error> {
        // The bound keeps it quick during the very rush that it is for.
        const NEWEST: u64 = 100_000;
        let newest = self.horizon().await?.position;
        let sql = format!(
            "SELECT warehouse, sku, changes, {LEVELS} FROM ( \
                 SELECT warehouse, sku, count(*) AS changes FROM ( \
                     SELECT warehouse, sku, recorded_at FROM movements WHERE position > ? ORDER BY position LIMIT ? \
                 ) newest WHERE recorded_at > ? GROUP BY warehouse, sku ORDER BY changes DESC, warehouse, sku LIMIT ? \
             ) busy JOIN cells USING (warehouse, sku) ORDER BY changes DESC, warehouse, sku"
        );
        let query = Query::new(sql, values![newest.saturating_sub(NEWEST), NEWEST, since, limit]);
        let cell = |row: &Row| Ok((row.text("warehouse")?, row.text("sku")?, row.int("changes")?, levels(row)?));
        self.database.rows(query).await?.iter().map(cell).collect()
    }
}

pub(crate) fn row(
    position: u64,
    time: Timestamp,
    (warehouse, sku): (&WarehouseId, &Sku),
    Change { cause, record, .. }: &Change,
    Movement { by, flow, occurred_at, after, .. }: &Movement,
) -> [Value; 19] {
    values![
        position,
        time,
        *occurred_at,
        warehouse,
        sku,
        cause.event.map_or(cause.reason.as_str(), |nearest| nearest.as_str()),
        cause.note.as_ref(),
        cause.actor.as_str(),
        record.as_ref().map(Record::id),
        by.on_hand,
        by.held,
        by.committed,
        *flow,
        after.on_hand,
        after.held,
        after.committed,
        after.safety_stock,
        after.unit_cost,
        after.version,
    ]
}

/// The movement that replaces all of a cell's up to `last`. Like a count it has no `flow`, as no unit came or went.
pub(crate) fn brought_forward(by: Delta, last: &MovementRow) -> Vec<Value> {
    let MovementRow { position, recorded_at: time, warehouse, sku, after, .. } = last;
    let counter = Counter::Cell(warehouse.clone(), sku.clone());
    let movement = Movement { counter, effect: Effect::Applied, by, flow: 0, occurred_at: *time, after: *after };
    let cause = Cause::new(SERVICE, "brought_forward");
    let change = Change { marker: None, cause, record: None, movements: Vec::new() };
    row(*position, *time, (warehouse, sku), &change, &movement).into()
}

pub(crate) fn read(row: &Row) -> Result<MovementRow, Error> {
    Ok(MovementRow {
        position: row.int("position")?,
        recorded_at: row.time("recorded_at")?,
        occurred_at: row.time("occurred_at")?,
        warehouse: row.text("warehouse")?,
        sku: row.text("sku")?,
        reason: row.text("reason")?,
        note: row.optional_text("note")?,
        actor: row.text("actor")?,
        reservation: row.optional_uuid("reservation_id")?.map(ReservationId),
        by: Delta {
            on_hand: row.int("on_hand_change")?,
            held: row.int("held_change")?,
            committed: row.int("committed_change")?,
        },
        after: Levels {
            flow: row.int("flow")?,
            on_hand: row.int("on_hand")?,
            held: row.int("held")?,
            committed: row.int("committed")?,
            safety_stock: row.int("safety_stock")?,
            unit_cost: row.int("unit_cost")?,
            version: row.int("version")?,
            ..Levels::default()
        },
    })
}
