//! Writing the current levels of every kind of counter, and reading back those that are not cells.

use std::collections::BTreeMap;

use jiff::Timestamp;
use stockroute_model::{Counter, Levels, Sku, WarehouseId, supply::Pool};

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

/// The rows of the five tables of counters, each with its newest levels. `counters` has the levels after each movement,
/// oldest first. `cells` has the rows of spread cells, which the caller has already folded with their shards.
pub(crate) fn rows(
    mut counters: Vec<(&Counter, &Levels, Timestamp)>,
    mut cells: Vec<Vec<Value>>,
    versions: &ShownVersions,
) -> ([Sheet; 5], DeletedCells) {
    // Sorted rows touch each page of an index once. The sort is stable, so a counter's last levels stay last.
    counters.sort_by_key(|(counter, ..)| *counter);
    let newest = counters.chunk_by(|one, next| one.0 == next.0).filter_map(<[_]>::last);
    let (mut days, mut purchases, mut shards, mut pools) = (vec![], vec![], vec![], vec![]);
    let mut deleted = DeletedCells::new();
    for &(counter, levels, time) in newest {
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
                cells.push(cells::row(warehouse, sku, &versions.shown(counter, levels), levels, time))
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
