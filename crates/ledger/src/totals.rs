//! Stock by SKU, across warehouses.

use stockroute_model::{Sku, WarehouseId};

use crate::{
    Error, Ledger,
    sql::{Query, Value, values},
};

impl Ledger {
    /// A page of the SKUs that have a cell anywhere.
    pub async fn skus(&self, after: Option<&Sku>, limit: usize) -> Result<Vec<Sku>, Error> {
        let query = Query::new("SELECT DISTINCT sku FROM cells WHERE true", [])
            .and("sku > ?", after)
            .then("ORDER BY sku LIMIT ?", values![limit]);
        self.database.rows(query).await?.iter().map(|row| row.text("sku")).collect()
    }

    /// The units available in these warehouses together, for each of the SKUs that has a cell anywhere.
    pub async fn available(&self, skus: &[&Sku], warehouses: &[WarehouseId]) -> Result<Vec<(Sku, u64)>, Error> {
        let sql = "SELECT sku, CAST(sum(CASE WHEN warehouse IN ? AND on_hand > held + committed + safety_stock \
                       THEN on_hand - held - committed - safety_stock ELSE 0 END) AS bigint) AS units \
                   FROM cells WHERE sku IN ? GROUP BY sku ORDER BY sku";
        let rows = self.database.rows(Query::new(sql, [Value::texts(warehouses), Value::texts(skus)])).await?;
        rows.iter().map(|row| Ok((row.text("sku")?, row.int("units")?))).collect()
    }
}
