//! Low-stock thresholds. No guard reads them, so Redis does not have them.

use stockroute_model::{Sku, WarehouseId};

use crate::{
    Error, Ledger, events,
    sql::{Query, Row, Table, Value, values},
};

const TABLE: Table = Table { name: "low_stock_thresholds", columns: "warehouse, sku, since, threshold", key: 3 };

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
        let sql = "SELECT sku, threshold FROM low_stock_thresholds t WHERE warehouse = ? AND threshold > 0 AND since = \
                   (SELECT max(since) FROM low_stock_thresholds WHERE warehouse = t.warehouse AND sku = t.sku)";
        let query = Query::new(sql, values![warehouse])
            .and("sku IN ?", (!skus.is_empty()).then(|| Value::texts(skus)))
            .and("sku > ?", after)
            .then("ORDER BY sku LIMIT ?", values![limit]);
        self.database.rows(query).await?.iter_mut().map(|row: &mut Row| Ok((row.text()?, row.int()?))).collect()
    }
}
