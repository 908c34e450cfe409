//! Cells that have been deleted, and may have been made again.
//!
//! Redis forgets a deleted cell, so its versions there begin at 1 again. Those who mirror stock apply only higher
//! versions, so the tables go on from the last one that they showed.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use stockroute_model::{Counter, Effect, Levels, Movement, Sku, WarehouseId, current::Change};

use crate::{
    Error, Ledger,
    sql::{Query, Row, Session, Sheet, Table, Value, values},
};

const TABLE: Table = Table { name: "deleted_cells", columns: "sku, warehouse, version, deleted_at", key: 2 };
const ANY: &str = "SELECT sku FROM deleted_cells LIMIT 1";
/// So many are found quickly enough for the log's own connections.
const FEW_CELLS: usize = 100;

/// For those of a window's cells that are deleted in it or were before.
#[derive(Default)]
pub(crate) struct ShownVersions {
    newest: BTreeMap<Counter, u64>,
    /// The window's deletions, each with the version before it.
    deletions: BTreeMap<Counter, (u64, Timestamp)>,
}

impl Ledger {
    /// When each of these cells was last deleted, for those that were after a time.
    #[doc(hidden)]
    pub async fn deleted_since(
        &self,
        warehouse: &WarehouseId,
        skus: &[&Sku],
        time: Timestamp,
    ) -> Result<BTreeMap<Sku, Timestamp>, Error> {
        // Every change of stock asks this, and must not wait behind searches.
        let are_few = skus.len() <= FEW_CELLS;
        if !are_few && self.database.urgent_rows(Query::new(ANY, [])).await?.is_empty() {
            return Ok(BTreeMap::new());
        }
        let sql = "SELECT sku, deleted_at FROM deleted_cells WHERE sku IN ? AND warehouse = ? AND deleted_at > ?";
        let query = Query::new(sql, values![Value::texts(skus), warehouse, time]);
        let rows = if are_few { self.database.urgent_rows(query) } else { self.database.rows(query) }.await?;
        rows.iter().map(|row| Ok((row.text("sku")?, row.time("deleted_at")?))).collect()
    }
}

impl ShownVersions {
    pub(crate) async fn load(session: &mut Session, changes: &[&Change]) -> Result<Self, Error> {
        let movements = || changes.iter().flat_map(|change| &change.movements);
        let mut newest: BTreeMap<_, _> =
            movements().filter(|one| is_deletion(one)).map(|one| (one.counter.clone(), 0)).collect();
        let version = |row: &Row| Ok((Counter::Cell(row.text("warehouse")?, row.text("sku")?), row.int("version")?));
        if !session.rows(Query::new(ANY, [])).await?.is_empty() {
            let touched: BTreeSet<_> = movements().filter_map(|one| one.counter.cell()).collect();
            let sql = "SELECT warehouse, sku, version FROM deleted_cells WHERE sku IN ?";
            let skus: BTreeSet<_> = touched.iter().map(|(_, sku)| sku).collect();
            let rows = session.rows(Query::new(sql, [Value::texts(skus)])).await?;
            let earlier = rows.iter().map(version).collect::<Result<Vec<_>, Error>>()?;
            newest.extend(
                earlier.into_iter().filter(|(cell, _)| cell.cell().is_some_and(|cell| touched.contains(&cell))),
            );
        }

        let mut by_warehouse = BTreeMap::<_, Vec<_>>::new();
        for (warehouse, sku) in newest.keys().filter_map(Counter::cell) {
            by_warehouse.entry(warehouse).or_default().push(sku);
        }
        let mut existing = Vec::new();
        for (warehouse, skus) in by_warehouse {
            let sql = "SELECT warehouse, sku, version FROM cells WHERE warehouse = ? AND sku IN ?";
            existing.extend(session.rows(Query::new(sql, values![warehouse, Value::texts(skus)])).await?);
        }
        newest.extend(existing.iter().map(version).collect::<Result<Vec<_>, Error>>()?);
        Ok(Self { newest, deletions: BTreeMap::new() })
    }

    /// Takes in a movement that changed a cell. Returns it as it is shown, if that differs. A deletion shows version 0.
    pub(crate) fn advance(&mut self, movement: &Movement, time: Timestamp) -> Option<Movement> {
        let newest = self.newest.get_mut(&movement.counter)?;
        if is_deletion(movement) {
            self.deletions.insert(movement.counter.clone(), (*newest, time));
            return None;
        }
        *newest = movement.after.version.max(*newest + 1);
        Some(Movement { after: Levels { version: *newest, ..movement.after }, ..movement.clone() })
    }

    /// The levels that a cell was left with in Redis, as they are shown.
    pub(crate) fn shown(&self, cell: &Counter, own: &Levels) -> Levels {
        Levels { version: self.newest.get(cell).map_or(own.version, |shown| own.version.max(*shown)), ..*own }
    }

    pub(crate) fn rows(&self) -> Sheet {
        let row = |(cell, (version, time)): (&Counter, &(u64, Timestamp))| {
            cell.cell().map(|(warehouse, sku)| values![sku, warehouse, *version, *time].into())
        };
        Sheet::of(&TABLE, self.deletions.iter().filter_map(row).collect())
    }
}

fn is_deletion(movement: &Movement) -> bool {
    movement.after.version == 0
        && movement.effect == Effect::Applied
        && matches!(movement.counter, Counter::Cell(..))
        && !movement.counter.is_pool()
}
