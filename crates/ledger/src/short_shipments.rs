//! Which shipments go without, where a cell has sold more than it has. The newest give way.

use std::collections::HashMap;

use stockroute_model::{ReservationId, Sku, WarehouseId};
use uuid::Uuid;

use crate::{
    Error, Ledger,
    shipments::{Line, NEWEST_FIRST},
    sql::{Query, Value, values},
};

const SHIPMENTS_A_STRIDE: usize = 500;

/// A reservation, and the number of one of its shipments.
type ShipmentKey = (ReservationId, u32);

#[doc(hidden)]
impl Ledger {
    /// Where cells lack so many sold units, the oldest shipment that goes without each SKU. A SKU is left out if that
    /// shipment is older than the reservation `since`.
    pub async fn first_short_shipments(
        &self,
        warehouse: &WarehouseId,
        lacking: HashMap<Sku, u32>,
        since: ReservationId,
    ) -> Result<HashMap<Sku, ShipmentKey>, Error> {
        self.walk_short_shipments(warehouse, lacking, since, |_| {}).await
    }

    /// The sales that go without something, in any warehouse. It reads every cell, as an index would slow each sale.
    pub async fn short_sales(&self) -> Result<Vec<ReservationId>, Error> {
        let sql = "SELECT warehouse, sku, committed - on_hand AS lacking FROM cells WHERE committed > on_hand";
        let (mut oversold, mut sales) = (HashMap::<WarehouseId, HashMap<Sku, u32>>::new(), Vec::new());
        for row in &self.database.rows(Query::new(sql, [])).await? {
            oversold.entry(row.text("warehouse")?).or_default().insert(row.text("sku")?, row.int("lacking")?);
        }
        for (warehouse, lacking) in oversold {
            self.walk_short_shipments(&warehouse, lacking, ReservationId(Uuid::nil()), |sale| sales.push(sale)).await?;
        }
        Ok(sales)
    }

    /// Visits the sales that go without, newest first. Answers as [`Self::first_short_shipments`].
    async fn walk_short_shipments(
        &self,
        warehouse: &WarehouseId,
        mut lacking: HashMap<Sku, u32>,
        since: ReservationId,
        mut visit: impl FnMut(ReservationId),
    ) -> Result<HashMap<Sku, ShipmentKey>, Error> {
        let (mut firsts, mut last) = (HashMap::new(), (ReservationId(Uuid::max()), 0));
        while !lacking.is_empty() {
            let sql = format!(
                "SELECT reservation_id, shipment, lines FROM shipments \
                 WHERE warehouse = ? AND status = 'confirmed' AND awaits IS NULL AND (reservation_id, shipment) < (?, ?) \
                     AND reservation_id IN ( \
                         SELECT reservation_id FROM reservation_skus WHERE sku IN ? AND reservation_id BETWEEN ? AND ? \
                     ) {NEWEST_FIRST} LIMIT ?"
            );
            let values =
                values![warehouse, last.0, last.1, Value::texts(lacking.keys()), since, last.0, SHIPMENTS_A_STRIDE];
            let rows = self.database.rows(Query::new(sql, values)).await?;
            for row in &rows {
                last = (ReservationId(row.uuid("reservation_id")?), row.int("shipment")?);
                for (_, sku, quantity, shipped, cancelled, _) in row.json::<Vec<Line<Sku>>>("lines")? {
                    let unshipped = quantity.saturating_sub(shipped).saturating_sub(cancelled);
                    let Some(units) = lacking.get_mut(&sku).filter(|_| unshipped > 0) else { continue };
                    visit(last.0);
                    *units = units.saturating_sub(unshipped);
                    if *units == 0 {
                        lacking.remove(&sku);
                        firsts.insert(sku, last);
                    }
                }
            }
            if rows.len() < SHIPMENTS_A_STRIDE {
                break;
            }
        }
        Ok(firsts)
    }
}
