//! The current levels of pools, and the history of those that users see.

use std::collections::BTreeMap;

use jiff::Timestamp;
use stockroute_model::{
    AsOf, Cause, Counter, Effect, Label, Levels, Movement, Sku, WarehouseId,
    supply::{ALLOCATED, Pool, SupplyStep},
};

use crate::{
    Error, Ledger,
    cells::levels,
    sql::{Query, Row, Table, Value, values},
};

pub(crate) const TABLE: Table = Table {
    name: "pools",
    columns: "warehouse, pool, sku, bucket, on_hand, held, committed, safety_stock, unit_cost, version, flow, backdated, \
              counted_at, updated_at",
    key: 3,
};
pub(crate) const MOVEMENTS: Table = Table {
    name: "pool_movements",
    columns: "position, recorded_at, occurred_at, warehouse, pool, sku, reason, note, actor, on_hand_change, flow, \
              on_hand, safety_stock, unit_cost, version",
    key: 0,
};

/// A change to unsellable units, to an inbound's or a transfer's heading, to what a line has received, or to an
/// allocation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PoolMovement {
    /// Its place among all the ledger's events.
    pub position: u64,
    pub recorded_at: Timestamp,
    pub occurred_at: Timestamp,
    pub warehouse: WarehouseId,
    pub pool: Pool,
    pub sku: Sku,
    pub reason: String,
    pub note: Option<Label>,
    pub actor: String,
    pub change: i64,
    /// The `on_hand`, settings and version that it left.
    pub after: Levels,
}

#[doc(hidden)]
impl Ledger {
    /// A page of the history of a warehouse's unsellable units, for all SKUs if none are named.
    pub async fn unsellable_movements(
        &self,
        warehouse: &WarehouseId,
        skus: &[Sku],
        newest_first: bool,
        after: Option<u64>,
        limit: usize,
    ) -> Result<Vec<PoolMovement>, Error> {
        let sql = format!(
            "SELECT {} FROM pool_movements WHERE warehouse = ? AND pool IN ('damaged', 'quality_control', 'set_aside')",
            MOVEMENTS.columns
        );
        let query = Query::new(sql, values![warehouse])
            .and("sku IN ?", (!skus.is_empty()).then(|| Value::texts(skus)))
            .in_order("position", newest_first, after, None);
        self.database.rows(query.then("LIMIT ?", values![limit])).await?.iter().map(read_movement).collect()
    }

    /// For each of these counters of a pool that exists, what a count that was taken at a time is based on.
    pub async fn pool_count_bases(
        &self,
        warehouse: &WarehouseId,
        pool: &Pool,
        skus: &[&Sku],
        time: Timestamp,
    ) -> Result<BTreeMap<Sku, AsOf>, Error> {
        let sql = "SELECT sku, backdated, flow - ( \
                       SELECT CAST(coalesce(sum(m.flow), 0) AS bigint) FROM pool_movements m \
                       WHERE m.warehouse = pools.warehouse AND m.pool = pools.pool AND m.sku = pools.sku \
                           AND m.occurred_at > ? \
                   ) AS flow FROM pools WHERE warehouse = ? AND pool = ? AND sku IN ?";
        let query = Query::new(sql, values![time, warehouse, pool.to_string().as_str(), Value::texts(skus)]);
        let read =
            |row: &Row| Ok((row.text("sku")?, AsOf { time, flow: row.int("flow")?, backdated: row.int("backdated")? }));
        self.database.rows(query).await?.iter().map(read).collect()
    }

    /// The inbounds, by the pools of their headings, that have not changed since a time.
    pub async fn idle_inbounds(&self, since: Timestamp) -> Result<Vec<(WarehouseId, Pool)>, Error> {
        let sql = "SELECT warehouse, pool FROM pools WHERE pool LIKE 'inbound/%' AND updated_at < ?";
        let rows = self.database.rows(Query::new(sql, values![since])).await?;
        rows.iter().map(|row| Ok((row.text("warehouse")?, row.text("pool")?))).collect()
    }
}

/// A row of [`TABLE`].
pub(crate) fn row((warehouse, pool, sku): (WarehouseId, Pool, &Sku), levels: &Levels, time: Timestamp) -> Vec<Value> {
    let Levels { on_hand, held, committed, safety_stock, unit_cost, version, flow, backdated, counted_at } = *levels;
    let key = values![&warehouse, pool.to_string().as_str(), sku, warehouse.bucket().get()];
    [&key[..], &values![on_hand, held, committed, safety_stock, unit_cost, version, flow, backdated, counted_at, time]]
        .concat()
}

pub(crate) fn read(row: &Row) -> Result<(Counter, Levels), Error> {
    Ok((row.text::<Pool>("pool")?.counter(&row.text("warehouse")?, &row.text("sku")?), levels(row)?))
}

/// A row of [`MOVEMENTS`], if the movement is one that users see. Orders' claims are in their own history.
pub(crate) fn movement_row(position: u64, time: Timestamp, cause: &Cause, movement: &Movement) -> Option<[Value; 15]> {
    let (Movement { by, flow, occurred_at, after, .. }, (warehouse, pool, sku)) = (movement, movement.counter.pool()?);
    let is_a_receipt = cause.reason == SupplyStep::Received.as_str();
    let is_shown = match pool {
        Pool::Unsellable(_) => by.on_hand != 0 || *flow != 0,
        Pool::InboundLines(_) => *flow > 0,
        Pool::Inbound(_) | Pool::Transfer(_) => *flow > 0 && !is_a_receipt,
        Pool::Allocation(_) => cause.reason == ALLOCATED && after.version == 1 && movement.effect == Effect::Applied,
        _ => false,
    };
    let reason = cause.event.map_or(cause.reason.as_str(), |nearest| nearest.as_str());
    is_shown.then(|| {
        values![
            position,
            time,
            *occurred_at,
            &warehouse,
            pool.to_string().as_str(),
            sku,
            reason,
            cause.note.as_ref(),
            cause.actor.as_str(),
            by.on_hand,
            *flow,
            after.on_hand,
            after.safety_stock,
            after.unit_cost,
            after.version,
        ]
    })
}

pub(crate) fn read_movement(row: &Row) -> Result<PoolMovement, Error> {
    Ok(PoolMovement {
        position: row.int("position")?,
        recorded_at: row.time("recorded_at")?,
        occurred_at: row.time("occurred_at")?,
        warehouse: row.text("warehouse")?,
        pool: row.text("pool")?,
        sku: row.text("sku")?,
        reason: row.text("reason")?,
        note: row.optional_text("note")?,
        actor: row.text("actor")?,
        change: row.int("on_hand_change")?,
        after: Levels {
            on_hand: row.int("on_hand")?,
            safety_stock: row.int("safety_stock")?,
            unit_cost: row.int("unit_cost")?,
            version: row.int("version")?,
            ..Levels::default()
        },
    })
}
