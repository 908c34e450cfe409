//! `missing=zero`, with its guard against a truncated file.

use jiff::Timestamp;
use stockroute_model::{Invalid, Sku, Units, WarehouseId};
use stockroute_stockfile::{self as stockfile, StockFile};
use stockroute_wire::ImportOptions;

use super::StockImports;
use crate::Error;

const DEFAULT_MAX_MISSING_PERCENT: u8 = 50;
/// The row of a count that `missing=zero` adds.
pub(super) const NO_ROW: u32 = 0;

impl StockImports {
    /// Counts of zero for the stocked cells that a full snapshot leaves out.
    pub(super) async fn missing_cells(
        &self,
        file: &StockFile,
        warehouses: &[WarehouseId],
        query: &ImportOptions,
        counted_at: Option<Timestamp>,
    ) -> Result<Vec<stockfile::Count>, Error> {
        let refuse = |why: String| Err(Invalid::field("missing", why).into());
        if file.unplaced > 0 {
            return refuse(format!(
                "{} rows name no cell that can be told, so the file is no full snapshot; a dry run without missing=zero lists them",
                file.unplaced
            ));
        }
        let Some(as_of) = file.counts.iter().filter_map(|count| count.as_of).min().or(counted_at) else {
            return refuse("emptying cells needs counted_at".into());
        };
        let is_in_file = |warehouse: &WarehouseId, sku: &Sku| {
            file.counts.binary_search_by_key(&(warehouse, sku), |count| (&count.warehouse, &count.sku)).is_ok()
                || file.mentioned.binary_search_by_key(&(warehouse, sku), |(warehouse, sku)| (warehouse, sku)).is_ok()
        };
        let mut missing = Vec::new();
        let most = usize::from(query.max_missing_percent.unwrap_or(DEFAULT_MAX_MISSING_PERCENT));
        for warehouse in warehouses {
            let (mut stocked, mut after, before) = (0, None, missing.len());
            while let skus = self.ledger.stocked_skus(warehouse, after.as_ref(), 5_000).await?
                && let Some(last) = skus.last()
            {
                after = Some(last.clone());
                stocked += skus.len();
                missing.extend(skus.into_iter().filter(|sku| !is_in_file(warehouse, sku)).map(|sku| {
                    stockfile::Count {
                        row: NO_ROW,
                        warehouse: warehouse.clone(),
                        sku,
                        on_hand: Units::default(),
                        as_of: Some(as_of),
                    }
                }));
            }
            let emptied = missing.len() - before;
            if emptied * 100 > stocked * most {
                return refuse(format!(
                    "the file leaves out {emptied} of the {stocked} stocked cells of {warehouse}, more than {most}%, so it \
                     may be truncated; if it is whole, raise max_missing_percent"
                ));
            }
        }
        Ok(missing)
    }
}
