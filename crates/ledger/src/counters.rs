//! Writing the current levels of every kind of counter, and reading back those that are not cells.

use std::collections::BTreeMap;

use jiff::Timestamp;
use stockroute_model::{Counter, Effect, Levels, Movement, Sku, WarehouseId, supply::Pool};

use crate::{
    Error, cells,
    deleted_cells::ShownVersions,
    pools,
    sql::{Row, Sheet, Table, Value, values},
};

// The columns that [`day`], [`purchases`] and [`shard`] read.
pub(crate) const DAY_COLUMNS: &str =
    "warehouse, CAST(day AS text) AS day, shipped AS on_hand, held, committed, version, flow, backdated";
pub(crate) const PURCHASE_COLUMNS: &str = "id, bought AS on_hand, held, committed, version, flow, backdated";
pub(crate) const SHARD_COLUMNS: &str =
    "sku, warehouse, shard, part, on_hand, held, committed, version, flow, backdated";

const CAPACITY: Table = Table {
    name: "capacity",
    columns: "warehouse, day, bucket, shipped, held, committed, version, flow, backdated",
    key: 2,
};
const PURCHASES: Table =
    Table { name: "purchases", columns: "id, bucket, bought, held, committed, version, flow, backdated", key: 1 };
const SHARDS: Table = Table {
    name: "shards",
    columns: "sku, warehouse, shard, part, bucket, on_hand, held, committed, version, flow, backdated",
    key: 4,
};

/// By warehouse, and for a pool's counters by pool, the SKUs whose rows are to go.
pub(crate) type DeletedCells = BTreeMap<(WarehouseId, Option<Pool>), Vec<Sku>>;

/// The rows of the five tables of counters, each with its newest levels. The `movements` come oldest first, each with its
/// time. `cells` has the rows of spread cells, which the caller has already folded with their shards. If there is a sheet
/// for `new_cells`, those that these movements make go there.
pub(crate) fn rows(
    mut movements: Vec<(&Movement, Timestamp)>,
    mut cells: Vec<Vec<Value>>,
    mut new_cells: Option<&mut Sheet>,
    versions: &ShownVersions,
) -> ([Sheet; 5], DeletedCells) {
    // Sorted rows touch each page of an index once. The sort is stable, so a counter's last levels stay last.
    movements.sort_by_key(|(movement, _)| &movement.counter);
    let (mut days, mut purchases, mut shards, mut pools) = (vec![], vec![], vec![], vec![]);
    let mut deleted = DeletedCells::new();
    for of_one in movements.chunk_by(|(one, _), (next, _)| one.counter == next.counter) {
        let ((first, _), (Movement { counter, after: levels, .. }, time)) = (of_one[0], of_one[of_one.len() - 1]);
        let Levels { on_hand, held, committed, version, flow, backdated, .. } = *levels;
        let row = |key: &[Value]| -> Vec<Value> {
            [key, &values![counter.bucket().get(), on_hand, held, committed, version, flow, backdated]].concat()
        };
        match counter {
            _ if counter.is_pool() => match counter.pool() {
                Some((warehouse, pool, sku)) if version == 0 => {
                    deleted.entry((warehouse, Some(pool))).or_default().push(sku.clone())
                }
                place => pools.extend(place.map(|place| pools::row(place, levels, time))),
            },
            Counter::Cell(warehouse, sku) if version == 0 => {
                deleted.entry((warehouse.clone(), None)).or_default().push(sku.clone())
            }
            Counter::Cell(warehouse, sku) => {
                let row = cells::row(warehouse, sku, &versions.shown(counter, levels), levels, time);
                match &mut new_cells {
                    Some(sheet) if first.effect == Effect::Applied && first.after.version == 1 => sheet.push(row),
                    _ => cells.push(row.into()),
                }
            }
            Counter::Capacity(warehouse, day) => days.push(row(&values![warehouse, *day])),
            Counter::Purchases(id) => purchases.push(row(&values![*id])),
            Counter::Shard(warehouse, sku, shard, part) => {
                shards.push(row(&values![sku, warehouse, *shard, part.as_str()]));
            }
        }
    }
    let tables =
        [(&cells::TABLE, cells), (&CAPACITY, days), (&PURCHASES, purchases), (&SHARDS, shards), (&pools::TABLE, pools)];
    (tables.map(|(table, rows)| Sheet::of(table, rows)), deleted)
}

pub(crate) fn day(row: &Row) -> Result<(Counter, Levels), Error> {
    Ok((Counter::Capacity(row.text("warehouse")?, row.text("day")?), tally(row)?))
}

pub(crate) fn purchases(row: &Row) -> Result<(Counter, Levels), Error> {
    Ok((Counter::Purchases(row.uuid("id")?), tally(row)?))
}

pub(crate) fn shard(row: &Row) -> Result<(Counter, Levels), Error> {
    let sku = row.text("sku")?;
    Ok((Counter::Shard(row.text("warehouse")?, sku, row.int("shard")?, row.text("part")?), tally(row)?))
}

fn tally(row: &Row) -> Result<Levels, Error> {
    let (on_hand, held, committed) = (row.int("on_hand")?, row.int("held")?, row.int("committed")?);
    let (version, flow, backdated) = (row.int("version")?, row.int("flow")?, row.int("backdated")?);
    Ok(Levels { on_hand, held, committed, version, flow, backdated, ..Levels::default() })
}
