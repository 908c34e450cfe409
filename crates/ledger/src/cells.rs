//! The current levels of cells.

use std::collections::BTreeMap;

use jiff::Timestamp;
use stockroute_model::{AsOf, Levels, Sku, WarehouseId};

use crate::{
    Error, Ledger,
    sql::{Query, Row, Table, Value, values},
};

pub(crate) const TABLE: Table = Table {
    name: "cells",
    columns: "warehouse, sku, bucket, on_hand, held, committed, safety_stock, unit_cost, version, flow, backdated, \
              counted_at, updated_at, held_offset, committed_offset, version_offset",
    key: 2,
};

/// The columns that [`levels`] reads.
pub(crate) const LEVELS: &str =
    "on_hand, held, committed, safety_stock, unit_cost, version, flow, backdated, counted_at";

/// As [`LEVELS`], but of a spread cell's own counter.
pub(crate) const OWN_LEVELS: &str = "on_hand, held + held_offset, committed + committed_offset, safety_stock, \
    unit_cost, version + version_offset, flow, backdated, counted_at";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cell {
    pub sku: Sku,
    pub levels: Levels,
    pub updated_at: Timestamp,
}

/// Which of a warehouse's cells to list. The default is all.
#[derive(Debug, Clone, Default)]
pub struct CellFilter {
    pub skus: Vec<Sku>,
    /// Only SKUs that contain this, whatever the case of its ASCII letters.
    pub search: Option<Sku>,
    /// Only cells with less on hand than is promised.
    pub short: bool,
    /// Only cells with anything on hand or promised.
    pub in_use: bool,
}

impl Ledger {
    /// A page of cells, in the order of their SKUs' bytes.
    pub async fn cells(
        &self,
        warehouse: &WarehouseId,
        filter: &CellFilter,
        after: Option<&Sku>,
        limit: usize,
    ) -> Result<Vec<Cell>, Error> {
        let search = filter.search.as_ref().map(|text| text.as_str().to_ascii_lowercase());
        let select = Query::new(format!("SELECT sku, {LEVELS}, updated_at FROM"), []);
        let query = match filter.skus.is_empty() {
            true => select.then("cells WHERE warehouse = ?", values![warehouse]),
            false => {
                let named = values![Value::texts(&filter.skus), warehouse];
                select.then(self.database.named_cells(), named).then("WHERE true", [])
            }
        };
        let query = query
            .and("sku > ?", after)
            .and("replace(lower(sku), ?, '') <> lower(sku)", search.as_deref())
            .and("held + committed - on_hand > ?", filter.short.then_some(0_i64))
            .and("on_hand + held + committed > ?", filter.in_use.then_some(0_i64))
            .then("ORDER BY sku LIMIT ?", values![limit]);
        let cell = |row: &mut Row| Ok(Cell { sku: row.text()?, levels: levels(row)?, updated_at: row.time()? });
        self.database.rows(query).await?.iter_mut().map(cell).collect()
    }

    /// For each of the cells that exist, its levels and the basis of a count taken at `time`.
    pub async fn count_bases(
        &self,
        warehouse: &WarehouseId,
        skus: &[&Sku],
        time: Timestamp,
    ) -> Result<BTreeMap<Sku, (Levels, AsOf)>, Error> {
        let sql = format!(
            "SELECT sku, {LEVELS}, ( \
                 SELECT CAST(coalesce(sum(m.flow), 0) AS bigint) FROM movements m \
                 WHERE m.warehouse = cells.warehouse AND m.sku = cells.sku AND m.flow <> 0 AND m.occurred_at > ? \
             ) FROM {}",
            self.database.named_cells()
        );
        let basis = |row: &mut Row| {
            let (sku, levels, since): (_, _, i64) = (row.text()?, levels(row)?, row.int()?);
            Ok((sku, (levels, AsOf { time, flow: levels.flow - since, backdated: levels.backdated })))
        };
        self.database
            .rows(Query::new(sql, values![time, Value::texts(skus), warehouse]))
            .await?
            .iter_mut()
            .map(basis)
            .collect()
    }
}

pub(crate) fn levels(row: &mut Row) -> Result<Levels, Error> {
    Ok(Levels {
        on_hand: row.int()?,
        held: row.int()?,
        committed: row.int()?,
        safety_stock: row.int()?,
        unit_cost: row.int()?,
        version: row.int()?,
        flow: row.int()?,
        backdated: row.int()?,
        counted_at: row.optional_time()?,
    })
}

/// A row of [`TABLE`]. A spread cell is `shown` as a whole, which differs from its `own` counter.
pub(crate) fn row(warehouse: &WarehouseId, sku: &Sku, shown: &Levels, own: &Levels, time: Timestamp) -> Vec<Value> {
    let Levels { on_hand, held, committed, safety_stock, unit_cost, version, flow, backdated, counted_at } = *shown;
    Vec::from(values![
        warehouse,
        sku,
        warehouse.bucket().get(),
        on_hand,
        held,
        committed,
        safety_stock,
        unit_cost,
        version,
        flow,
        backdated,
        counted_at,
        time,
        i64::from(own.held) - i64::from(held),
        i64::from(own.committed) - i64::from(committed),
        own.version.cast_signed() - version.cast_signed(),
    ])
}
