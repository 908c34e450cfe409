//! Searches that no index answers whole. Each looks at only so many rows, and says how far it came.

use stockroute_model::{Sku, WarehouseId};
use unicase::UniCase;

use crate::{
    Cell, CellFilter, Error, Ledger, MovementRow,
    cells::CONTAINS,
    movements,
    sql::{Query, Value, values},
};

/// One statement looks at this many of a warehouse's cells.
const CELLS_A_STRIDE: usize = 5_000;
/// So one search covers a warehouse that has all the cells of a seller's default quota.
const STRIDES: usize = 50;
const MOST_THRESHOLDS: usize = 100_000;
const MOST_MOVEMENTS: usize = 50_000;

#[derive(Debug)]
pub struct Found<T, K> {
    pub rows: Vec<T>,
    /// The last key that was looked at, if there may be more beyond it.
    pub stopped_at: Option<K>,
}

#[doc(hidden)]
impl Ledger {
    /// As [`Self::cells`], with a `search` that ignores case in any alphabet. It may return more than `wanted`.
    pub async fn search_cells(
        &self,
        warehouse: &WarehouseId,
        filter: &CellFilter,
        after: Option<&Sku>,
        wanted: usize,
    ) -> Result<Found<Cell, Sku>, Error> {
        let fold = |text: &Sku| without_case(text.as_str());
        let search = filter.search.as_ref().map(fold);
        let is_scan = filter.skus.is_empty() && (search.is_some() || filter.short || filter.in_use);
        // The databases agree on case only in ASCII, so every other SKU is judged here.
        let may_match = format!("(octet_length(sku) <> length(sku) OR {CONTAINS})");
        let (mut rows, mut after) = (Vec::new(), after.cloned());
        for _ in 0..STRIDES {
            let until =
                if is_scan { self.nth_sku("cells", warehouse, after.as_ref(), CELLS_A_STRIDE).await? } else { None };
            let query = self.select_cells(warehouse, filter, after.as_ref()).and("sku <= ?", until.as_ref());
            let limit = if search.is_some() { usize::MAX } else { wanted };
            let cells = self.read_cells(query.and(&may_match, search.as_deref()), limit).await?;
            rows.extend(
                cells.into_iter().filter(|cell| search.as_ref().is_none_or(|text| fold(&cell.sku).contains(text))),
            );
            after = until;
            if after.is_none() || rows.len() >= wanted {
                break;
            }
        }
        Ok(Found { rows, stopped_at: after })
    }

    /// As [`Self::thresholds`]. The table also has every threshold that was replaced or removed.
    pub async fn search_thresholds(
        &self,
        warehouse: &WarehouseId,
        skus: &[Sku],
        after: Option<&Sku>,
        wanted: usize,
    ) -> Result<Found<(Sku, u32), Sku>, Error> {
        let until = match skus {
            [] => self.nth_sku("low_stock_thresholds", warehouse, after, MOST_THRESHOLDS).await?,
            _ => None,
        };
        Ok(Found {
            rows: self.thresholds_until(warehouse, skus, after, until.as_ref(), wanted).await?,
            stopped_at: until,
        })
    }

    /// As [`Self::movements`]. Several SKUs' histories must be merged, so each gives only its share of the rows.
    pub async fn search_movements(
        &self,
        warehouse: &WarehouseId,
        skus: &[Sku],
        newest_first: bool,
        after: Option<u64>,
        wanted: usize,
    ) -> Result<Found<MovementRow, u64>, Error> {
        if skus.len() <= 1 {
            return Ok(Found {
                rows: self.movements(warehouse, skus, newest_first, after, wanted).await?,
                stopped_at: None,
            });
        }
        // The merged history is whole up to the place where the first SKU's share runs out.
        let (first, share) = (if newest_first { "max" } else { "min" }, (MOST_MOVEMENTS / skus.len()).clamp(1, wanted));
        let ends =
            format!("SELECT coalesce({first}((SELECT position FROM movements WHERE warehouse = ? AND sku = name");
        let ends = Query::new(ends, values![warehouse])
            .in_order("position", newest_first, after, None)
            .then("LIMIT 1 OFFSET ?)), 0) AS until_position FROM", values![share - 1])
            .then(self.database.names(), [Value::texts(skus)]);
        let until = Some(crate::sql::only(self.database.rows(ends).await?)?.int::<u64>("until_position")?)
            .filter(|end| *end > 0);

        let (past, up_to) =
            if newest_first { ("position < ?", "position >= ?") } else { ("position > ?", "position <= ?") };
        let named = "WITH merged AS MATERIALIZED (SELECT position FROM movements WHERE warehouse = ? AND sku IN ?";
        let select = format!(
            ") SELECT {} FROM movements WHERE position IN (SELECT position FROM merged",
            movements::TABLE.columns
        );
        let query = Query::new(named, values![warehouse, Value::texts(skus)])
            .and(past, after)
            .and(up_to, until)
            .then(&select, [])
            .in_order::<u64>("position", newest_first, None, None)
            .then("LIMIT ?)", values![wanted])
            .in_order::<u64>("position", newest_first, None, None);
        let rows = self.database.rows(query).await?.iter().map(movements::read).collect::<Result<_, _>>()?;
        Ok(Found { rows, stopped_at: until })
    }

    /// The SKU of a warehouse's nth row in a table after some SKU, if it has that many.
    async fn nth_sku(
        &self,
        table: &str,
        warehouse: &WarehouseId,
        after: Option<&Sku>,
        n: usize,
    ) -> Result<Option<Sku>, Error> {
        let query = Query::new(format!("SELECT sku FROM {table} WHERE warehouse = ?"), values![warehouse])
            .in_order("sku", false, after, None)
            .then("LIMIT 1 OFFSET ?", values![n - 1]);
        self.database.rows(query).await?.first().map(|row| row.text("sku")).transpose()
    }
}

/// Unicode's folding leaves the Turkish `İ` and `ı` apart from `i` and `I`.
pub fn without_case(text: &str) -> String {
    let folded = UniCase::new(text).to_folded_case();
    if folded.is_ascii() { folded } else { folded.replace("i\u{307}", "i").replace('ı', "i") }
}
