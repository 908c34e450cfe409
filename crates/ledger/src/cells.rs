//! The current levels of cells.

use std::collections::BTreeMap;

use jiff::Timestamp;
use stockroute_model::{Levels, Sku, WarehouseId};

use crate::{
    Error, Ledger,
    error::corrupt,
    sql::{Query, Row, Table, Value, values},
};

pub(crate) const TABLE: Table = Table {
    name: "cells",
    columns: "warehouse, sku, bucket, on_hand, held, committed, safety_stock, unit_cost, version, flow, backdated, \
              counted_at, updated_at, held_offset, committed_offset, version_offset",
    key: 2,
};
/// For rows that replace none.
pub(crate) const NEW: Table = Table { key: 0, ..TABLE };

/// The columns that [`levels`] reads.
pub(crate) const LEVELS: &str =
    "on_hand, held, committed, safety_stock, unit_cost, version, flow, backdated, counted_at";

/// The columns that [`own_levels`] reads besides those.
pub(crate) const OFFSETS: &str = "held_offset, committed_offset, version_offset";

/// Whether `sku` has some text, with its ASCII letters in lower case.
pub(crate) const CONTAINS: &str = "replace(lower(sku), ?, '') <> lower(sku)";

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
        let query = self.select_cells(warehouse, filter, after).and(CONTAINS, search.as_deref());
        self.read_cells(query, limit).await
    }

    /// The query for the cells that pass all of a filter but its `search`.
    pub(crate) fn select_cells(&self, warehouse: &WarehouseId, filter: &CellFilter, after: Option<&Sku>) -> Query {
        let select = Query::new(format!("SELECT sku, {LEVELS}, updated_at FROM"), []);
        let query = match filter.skus.is_empty() {
            true => select.then("cells WHERE warehouse = ?", values![warehouse]),
            false => {
                let named = values![Value::texts(&filter.skus), warehouse];
                select.then(self.database.named_cells(), named).then("WHERE true", [])
            }
        };
        query
            .and("sku > ?", after)
            .and("held + committed - on_hand > ?", filter.short.then_some(0_i64))
            .and("on_hand + held + committed > ?", filter.in_use.then_some(0_i64))
    }

    pub(crate) async fn read_cells(&self, selected: Query, limit: usize) -> Result<Vec<Cell>, Error> {
        let cell =
            |row: &Row| Ok(Cell { sku: row.text("sku")?, levels: levels(row)?, updated_at: row.time("updated_at")? });
        self.database.rows(selected.then("ORDER BY sku LIMIT ?", values![limit])).await?.iter().map(cell).collect()
    }

    /// The levels of those of these cells that exist. At least one SKU must be named.
    #[doc(hidden)]
    pub async fn levels(&self, warehouse: &WarehouseId, skus: Vec<Sku>) -> Result<BTreeMap<Sku, Levels>, Error> {
        let filter = CellFilter { skus, ..CellFilter::default() };
        let cells = self.cells(warehouse, &filter, None, filter.skus.len()).await?;
        Ok(cells.into_iter().map(|cell| (cell.sku, cell.levels)).collect())
    }

    /// A page of the SKUs of which a warehouse has units on hand, in the order of their bytes.
    #[doc(hidden)]
    pub async fn stocked_skus(
        &self,
        warehouse: &WarehouseId,
        after: Option<&Sku>,
        limit: usize,
    ) -> Result<Vec<Sku>, Error> {
        let query = Query::new("SELECT sku FROM cells WHERE warehouse = ? AND on_hand > 0", values![warehouse]);
        let query = query.and("sku > ?", after).then("ORDER BY sku LIMIT ?", values![limit]);
        self.database.rows(query).await?.iter().map(|row| row.text("sku")).collect()
    }
}

pub(crate) fn levels(row: &Row) -> Result<Levels, Error> {
    Ok(Levels {
        on_hand: row.int("on_hand")?,
        held: row.int("held")?,
        committed: row.int("committed")?,
        safety_stock: row.int("safety_stock")?,
        unit_cost: row.int("unit_cost")?,
        version: row.int("version")?,
        flow: row.int("flow")?,
        backdated: row.int("backdated")?,
        counted_at: row.optional_time("counted_at")?,
    })
}

/// The levels of a cell's own counter in Redis, which differ from those that users see once it has been spread, or
/// deleted and made again.
pub(crate) fn own_levels(row: &Row) -> Result<Levels, Error> {
    let shown = levels(row)?;
    let out_of_range = || corrupt("a cell's offset is out of range");
    Ok(Levels {
        held: shown.held.checked_add_signed(row.int("held_offset")?).ok_or_else(out_of_range)?,
        committed: shown.committed.checked_add_signed(row.int("committed_offset")?).ok_or_else(out_of_range)?,
        version: shown.version.checked_add_signed(row.int("version_offset")?).ok_or_else(out_of_range)?,
        ..shown
    })
}

/// A row of [`TABLE`]. A spread cell is `shown` as a whole, which differs from its `own` counter.
pub(crate) fn row(warehouse: &WarehouseId, sku: &Sku, shown: &Levels, own: &Levels, time: Timestamp) -> [Value; 16] {
    let Levels { on_hand, held, committed, safety_stock, unit_cost, version, flow, backdated, counted_at } = *shown;
    values![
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
    ]
}
