//! Low-stock thresholds. No guard reads them, so Redis does not have them.

use stockroute_model::{Sku, WarehouseId};

use crate::{
    Error, Ledger, events,
    sql::{Query, Row, Table, Value, only, values},
};

const TABLE: Table = Table { name: "low_stock_thresholds", columns: "warehouse, sku, since, threshold", key: 3 };
/// Of the row `t`.
const IS_IN_FORCE: &str = "threshold > 0 AND since = \
    (SELECT max(since) FROM low_stock_thresholds WHERE warehouse = t.warehouse AND sku = t.sku)";

impl Ledger {
    /// Sets thresholds, no two for one SKU, for every movement that is committed from now on.
    pub async fn set_thresholds(&self, warehouse: &WarehouseId, thresholds: &[(&Sku, u32)]) -> Result<(), Error> {
        let mut session = self.database.begin_brief().await?;
        // With this lock, no movement can be read first without its threshold and later with it.
        let since = events::lock(&mut session).await?;
        let rows = thresholds.iter().map(|(sku, threshold)| values![warehouse, *sku, since, *threshold].into());
        session.insert(&TABLE, rows.collect()).await?;
        session.commit().await
    }

    /// A page of the thresholds in force, for all SKUs if none are named.
    pub async fn thresholds(
        &self,
        warehouse: &WarehouseId,
        skus: &[Sku],
        after: Option<&Sku>,
        limit: usize,
    ) -> Result<Vec<(Sku, u32)>, Error> {
        self.thresholds_until(warehouse, skus, after, None, limit).await
    }

    /// How many are in force in these warehouses.
    #[doc(hidden)]
    pub async fn count_thresholds(&self, warehouses: &[&WarehouseId]) -> Result<u64, Error> {
        let sql =
            format!("SELECT count(*) AS total FROM low_stock_thresholds t WHERE warehouse IN ? AND {IS_IN_FORCE}");
        only(self.database.rows(Query::new(sql, [Value::texts(warehouses)])).await?)?.int("total")
    }

    pub(crate) async fn thresholds_until(
        &self,
        warehouse: &WarehouseId,
        skus: &[Sku],
        after: Option<&Sku>,
        until: Option<&Sku>,
        limit: usize,
    ) -> Result<Vec<(Sku, u32)>, Error> {
        let sql = format!("SELECT sku, threshold FROM low_stock_thresholds t WHERE warehouse = ? AND {IS_IN_FORCE}");
        let query = Query::new(sql, values![warehouse])
            .and("sku IN ?", (!skus.is_empty()).then(|| Value::texts(skus)))
            .in_order("sku", false, after, until)
            .then("LIMIT ?", values![limit]);
        self.database.rows(query).await?.iter().map(|row: &Row| Ok((row.text("sku")?, row.int("threshold")?))).collect()
    }
}
