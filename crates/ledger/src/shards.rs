//! Spread cells. `cells` and `movements` show each as one cell; `shards` has the counters that it is made of.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use stockroute_model::{Counter, Delta, Effect, Levels, Movement, Sku, Spread, WarehouseId, current::Change};

use crate::{
    Error, Ledger,
    cells::{self, LEVELS, OFFSETS},
    counters::{SHARD_COLUMNS, shard},
    sql::{Query, Row, Session, Value, values},
};

/// The spread cells that some changes touch.
#[derive(Default)]
pub(crate) struct Merger(BTreeMap<Counter, Merged>);

struct Merged {
    spread: Spread,
    /// The levels of the cell's own counter.
    own: Levels,
    /// Its version counts the movements that are shown, so a transfer leaves no gap.
    shown: Levels,
    updated_at: Timestamp,
}

impl Ledger {
    /// The cells that an operator has spread, each with its number of shards.
    pub async fn spread_cells(&self) -> Result<BTreeMap<(WarehouseId, Sku), u16>, Error> {
        let rows = self.database.rows(Query::new("SELECT warehouse, sku, shards FROM spread_cells", [])).await?;
        rows.iter().map(|row| Ok(((row.text("warehouse")?, row.text("sku")?), row.int("shards")?))).collect()
    }

    /// With no shards, the cell is to be gathered.
    pub async fn set_spread(&self, warehouse: &WarehouseId, sku: &Sku, shards: Option<u16>) -> Result<(), Error> {
        let put = "INSERT INTO spread_cells VALUES (?, ?, ?) \
                   ON CONFLICT (warehouse, sku) DO UPDATE SET shards = excluded.shards";
        let query = match shards {
            Some(shards) => Query::new(put, values![warehouse, sku, shards]),
            None => Query::new("DELETE FROM spread_cells WHERE warehouse = ? AND sku = ?", values![warehouse, sku]),
        };
        self.database.execute(query).await.map(drop)
    }

    /// Makes a cell one that was never spread. Its shards must be empty, and every partition must be fenced and then
    /// loaded again.
    #[doc(hidden)]
    pub async fn forget_shards(&self, warehouse: &WarehouseId, sku: &Sku) -> Result<(), Error> {
        let mut session = self.database.begin().await?;
        for change in ["DELETE FROM shards", "UPDATE cells SET version_offset = 0"] {
            session
                .execute(Query::new(format!("{change} WHERE warehouse = ? AND sku = ?"), values![warehouse, sku]))
                .await?;
        }
        session.commit().await
    }
}

impl Merger {
    /// `any_stored` says whether the ledger has any shards.
    pub(crate) async fn load(session: &mut Session, changes: &[&Change], any_stored: bool) -> Result<Self, Error> {
        let counters = || changes.iter().flat_map(|change| &change.movements).map(|movement| &movement.counter);
        let shards: BTreeSet<_> = counters().filter(|counter| matches!(counter, Counter::Shard(..))).collect();
        if !any_stored && shards.is_empty() {
            return Ok(Self::default());
        }
        let touched: BTreeSet<_> = counters().filter_map(Counter::cell).collect();
        let skus = Value::texts(touched.iter().map(|(_, sku)| sku));
        let query = Query::new(format!("SELECT {SHARD_COLUMNS} FROM shards WHERE sku IN ?"), [skus]);
        let mut parts: BTreeMap<_, _> = shards.into_iter().map(|shard| (shard.clone(), Levels::default())).collect();
        for row in &session.rows(query).await? {
            parts.extend([shard(row)?]);
        }

        let mut merger = Self::default();
        for (cell, spread) in Spread::all_of(&parts) {
            if !touched.contains(&(&spread.warehouse, &spread.sku)) {
                continue;
            }
            let sql = format!("SELECT {LEVELS}, {OFFSETS}, updated_at FROM cells WHERE warehouse = ? AND sku = ?");
            let read =
                |row: &Row| Ok::<_, Error>((cells::own_levels(row)?, cells::levels(row)?, row.time("updated_at")?));
            let rows = session.rows(Query::new(sql, values![&spread.warehouse, &spread.sku])).await?;
            let (own, shown, updated_at) = rows.first().map(read).transpose()?.unwrap_or_default();
            merger.0.insert(cell, Merged { spread, own, shown, updated_at });
        }
        Ok(merger)
    }

    pub(crate) fn has(&self, cell: &Counter) -> bool {
        self.0.contains_key(cell)
    }

    /// Takes in a change, and returns what it did to each spread cell as a whole.
    pub(crate) fn merge(&mut self, change: &Change, time: Timestamp) -> Vec<Movement> {
        let mut wholes = Vec::new();
        for (cell, merged) in &mut self.0 {
            let mut whole = None;
            for movement in change.movements.iter().filter(|movement| movement.counter.cell() == cell.cell()) {
                if let Counter::Shard(_, _, shard, part) = movement.counter {
                    merged.spread.parts.insert((shard, part), movement.after);
                    whole.get_or_insert((Delta::ZERO, 0, time));
                } else {
                    merged.own = movement.after;
                    whole = Some((movement.by, movement.flow, movement.occurred_at));
                }
            }
            let Some((by, flow, occurred_at)) = whole else { continue };
            let (before, mut after) = (merged.shown, merged.spread.whole(&merged.own));
            let change = |of: fn(Levels) -> u32| i64::from(of(after)) - i64::from(of(before));
            let by = Delta { held: change(|levels| levels.held), committed: change(|levels| levels.committed), ..by };
            let settings = |levels: Levels| (levels.safety_stock, levels.unit_cost);
            let is_shown = by != Delta::ZERO || flow != 0 || settings(after) != settings(before) || before.version == 0;
            after.version = before.version + u64::from(is_shown);
            (merged.shown, merged.updated_at) = (after, merged.updated_at.max(time));
            let movement = Movement { counter: cell.clone(), effect: Effect::Applied, by, flow, occurred_at, after };
            wholes.extend(is_shown.then_some(movement));
        }
        wholes
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Vec<Value>> {
        self.0.values().map(|Merged { spread, own, shown, updated_at }| {
            cells::row(&spread.warehouse, &spread.sku, shown, own, *updated_at).into()
        })
    }
}
