//! Writing the current levels of every kind of counter, and reading back those that are not cells.

use std::collections::HashMap;

use jiff::Timestamp;
use stockroute_model::{Counter, Levels};

use crate::{
    Error, cells,
    shards::Merger,
    sql::{Row, Sheet, Table, Value, values},
};

// The columns that [`day`], [`purchases`] and [`shard`] read.
pub(crate) const DAY_COLUMNS: &str = "warehouse, CAST(day AS text), shipped, held, committed, version, flow, backdated";
pub(crate) const PURCHASE_COLUMNS: &str = "id, bought, held, committed, version, flow, backdated";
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

pub(crate) fn rows(counters: HashMap<&Counter, (&Levels, Timestamp)>, spread: &Merger) -> [Sheet; 4] {
    // In the order of their indexes, neighbours share the pages that are read.
    let mut counters = Vec::from_iter(counters);
    counters.sort_unstable_by_key(|(counter, _)| *counter);
    let (mut cells, mut days, mut purchases, mut shards) = (Vec::from_iter(spread.rows()), vec![], vec![], vec![]);
    for (counter, (levels, time)) in counters {
        let Levels { on_hand, held, committed, version, flow, backdated, .. } = *levels;
        let row = |key: &[Value]| -> Vec<Value> {
            [key, &values![counter.bucket().get(), on_hand, held, committed, version, flow, backdated]].concat()
        };
        match counter {
            Counter::Cell(..) if spread.has(counter) => {}
            Counter::Cell(warehouse, sku) => cells.push(cells::row(warehouse, sku, levels, levels, time)),
            Counter::Capacity(warehouse, day) => days.push(row(&values![warehouse, *day])),
            Counter::Purchases(id) => purchases.push(row(&values![*id])),
            Counter::Shard(warehouse, sku, shard, part) => {
                shards.push(row(&values![sku, warehouse, *shard, part.as_str()]));
            }
        }
    }
    [(&cells::TABLE, cells), (&CAPACITY, days), (&PURCHASES, purchases), (&SHARDS, shards)]
        .map(|(table, rows)| Sheet::of(table, rows))
}

pub(crate) fn day(row: &mut Row) -> Result<(Counter, Levels), Error> {
    Ok((Counter::Capacity(row.text()?, row.text()?), tally(row)?))
}

pub(crate) fn purchases(row: &mut Row) -> Result<(Counter, Levels), Error> {
    Ok((Counter::Purchases(row.uuid()?), tally(row)?))
}

pub(crate) fn shard(row: &mut Row) -> Result<(Counter, Levels), Error> {
    let sku = row.text()?;
    Ok((Counter::Shard(row.text()?, sku, row.int()?, row.text()?), tally(row)?))
}

fn tally(row: &mut Row) -> Result<Levels, Error> {
    let (on_hand, held, committed) = (row.int()?, row.int()?, row.int()?);
    let (version, flow, backdated) = (row.int()?, row.int()?, row.int()?);
    Ok(Levels { on_hand, held, committed, version, flow, backdated, ..Levels::default() })
}
