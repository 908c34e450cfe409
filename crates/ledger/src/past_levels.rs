//! The levels that cells had at some time, which are those that their last movements by then left.

use jiff::{SignedDuration, Timestamp};
use stockroute_model::{Sku, WarehouseId, later};

use crate::{
    Error, Ledger, MovementRow, movements,
    sql::{Query, values},
};

/// A warehouse's movements are in the order of their times, but for those of a spread cell, which come from several
/// partitions.
const MOST_OUT_OF_ORDER: SignedDuration = SignedDuration::from_mins(10);
/// Passing over so many movements is quicker than looking for a better bound.
const FEW_MOVEMENTS: u64 = 2_000;

#[doc(hidden)]
impl Ledger {
    /// The earliest time at which retention has left a warehouse's levels known.
    pub async fn levels_known_since(&self, warehouse: &WarehouseId) -> Result<Timestamp, Error> {
        let sql = "SELECT recorded_at FROM movements WHERE warehouse = ? \
                   AND position <= (SELECT value FROM sequences WHERE name = 'pruned') ORDER BY position DESC LIMIT 1";
        let rows = self.database.rows(Query::new(sql, values![warehouse])).await?;
        let summed = rows.first().map(|row| row.time("recorded_at")).transpose()?;
        Ok(self.whole_since().await?.max(summed.unwrap_or_default()))
    }

    /// A position past which none of a warehouse's movements was recorded by a time.
    pub async fn position_after(&self, warehouse: &WarehouseId, time: Timestamp) -> Result<u64, Error> {
        let (mut low, mut high, time) = (0, self.horizon().await?.position, later(time, MOST_OUT_OF_ORDER));
        while high - low > FEW_MOVEMENTS {
            let (middle, sql) = (
                low.midpoint(high),
                "SELECT position, recorded_at FROM movements WHERE warehouse = ? AND position > ? AND position <= ? \
                 ORDER BY position LIMIT 1",
            );
            match self.database.rows(Query::new(sql, values![warehouse, middle, high])).await?.first() {
                Some(next) if next.time("recorded_at")? <= time => low = next.int("position")?,
                _ => high = middle,
            }
        }
        Ok(high)
    }

    /// Looks at a page of the SKUs that a warehouse has ever had. Returns the last movement of each that had a cell at a
    /// time, and the SKU to go on after. `bound` is from [`Self::position_after`].
    pub async fn levels_at(
        &self,
        warehouse: &WarehouseId,
        (time, bound): (Timestamp, u64),
        after: Option<&Sku>,
        limit: usize,
    ) -> Result<(Vec<MovementRow>, Option<Sku>), Error> {
        let mut skus = std::collections::BTreeSet::<Sku>::new();
        for table in ["cells", "deleted_cells"] {
            let query = Query::new(format!("SELECT sku FROM {table} WHERE warehouse = ?"), values![warehouse]);
            for row in
                self.database.rows(query.and("sku > ?", after).then("ORDER BY sku LIMIT ?", values![limit])).await?
            {
                skus.insert(row.text("sku")?);
            }
        }
        let sql = format!(
            "SELECT {} FROM movements WHERE position IN (SELECT ( \
                 SELECT position FROM movements WHERE warehouse = ? AND sku = name AND position <= ? AND recorded_at <= ? \
                 ORDER BY sku DESC, position DESC LIMIT 1 \
             ) FROM {}) AND version > 0 ORDER BY sku",
            movements::TABLE.columns,
            self.database.names(),
        );
        let named = crate::sql::Value::texts(skus.iter().take(limit));
        let rows = self.database.rows(Query::new(sql, values![warehouse, bound, time, named])).await?;
        Ok((rows.iter().map(movements::read).collect::<Result<_, _>>()?, skus.into_iter().nth(limit - 1)))
    }

    /// Also those that have been deleted.
    pub async fn warehouses_that_had_cells(&self) -> Result<Vec<WarehouseId>, Error> {
        let rows = self
            .database
            .rows(Query::new("SELECT warehouse FROM cells UNION SELECT warehouse FROM deleted_cells", []))
            .await?;
        rows.iter().map(|row| row.text("warehouse")).collect()
    }
}
