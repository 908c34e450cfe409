//! What orders and stock requests must do differently for a cell that is spread.

use stockroute_model::{Bucket, Counter, Draw, Levels, Reservation, Transition, WarehouseId};
use stockroute_reservation::Fault;

use crate::{Error, Service};

impl Service {
    /// Makes a new hold take from a shard where one has enough, and if it can, from the one beside its home.
    pub(crate) fn draw(&self, hold: &mut Transition) {
        let home = self.matrix.of(hold.reservation.id.bucket()).number;
        let choose = |(counter, shift): &(Counter, stockroute_model::Shift)| {
            let (warehouse, sku) = counter.cell().filter(|_| shift.by.held > 0)?;
            let spread = self.matrix.spread(warehouse, sku)?;
            let able = spread.allowances().filter(|(_, levels)| i64::from(levels.available()) >= shift.by.held);
            let placed = able.map(|(shard, _)| (shard, self.matrix.of(Bucket::new(shard))));
            let (shard, _) = placed
                .filter(|(_, partition)| partition.is_followed().is_ok())
                .max_by_key(|(_, partition)| (partition.number == home, rand::random::<u32>()))?;
            Some(Draw { warehouse: warehouse.clone(), sku: sku.clone(), shard })
        };
        let draws: Vec<_> = hold.shifts.iter().filter_map(choose).collect();
        draws.into_iter().for_each(|draw| hold.draw(draw));
    }

    /// Gathers those of these counters that are spread cells. True if any had units to bring back.
    pub(crate) async fn gather_among(&self, counters: Vec<&Counter>) -> Result<bool, Error> {
        let mut has_moved = false;
        for counter in counters {
            if let Counter::Cell(warehouse, sku) = counter
                && self.matrix.spread(warehouse, sku).is_some_and(|spread| spread.is_active())
            {
                has_moved |= self.gather(warehouse, sku).await?;
            }
        }
        Ok(has_moved)
    }

    /// Whether the cells that refused to sell a hold are spread ones that, as wholes, have its units.
    ///
    /// A sale that lost to a release stays committed in its cell until it is rolled back, while its shard is already
    /// free to give the units to the next hold.
    pub(crate) async fn is_covered(
        &self,
        hold: &Reservation,
        faults: &[(Counter, Fault, Levels)],
    ) -> Result<bool, Error> {
        let claims = hold.claims();
        for (counter, ..) in faults {
            let cell = counter.cell().filter(|(warehouse, sku)| self.matrix.spread(warehouse, sku).is_some());
            let claim = claims.iter().find(|(claimed, _)| claimed.cell() == cell);
            let Some(((warehouse, sku), (_, claim))) = cell.zip(claim) else { return Ok(false) };
            self.barrier_cells(warehouse).await?;
            let whole = self.levels_in_ledger(warehouse, vec![sku.clone()]).await?.remove(sku).unwrap_or_default();
            if i64::from(whole.on_hand) - i64::from(whole.committed) < claim.held {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns once the ledger can answer for a warehouse's cells, whichever partitions they are in.
    pub(crate) async fn barrier_cells(&self, warehouse: &WarehouseId) -> Result<(), Error> {
        if self.matrix.spreads().iter().any(|spread| spread.warehouse == *warehouse && spread.is_active()) {
            self.barrier_orders_at(warehouse).await
        } else {
            self.durability.barrier(self.matrix.of(warehouse.bucket())).await.map(drop)
        }
    }
}
