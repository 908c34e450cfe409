//! What orders and stock requests must do differently for a cell that is spread.

use stockroute_journal::{CounterState, guards};
use stockroute_model::{
    Bucket, Counter, Draw, Levels, Move, Sku, WarehouseId,
    current::{Home, Reservation, Transition},
};
use stockroute_reservation::Fault;

use super::Spreading;
use crate::Error;

impl Spreading {
    /// Makes a new hold take its units from a shard that has enough. One in its home partition is best, as it needs no leg.
    pub(crate) fn place_hold(&self, hold: &mut Transition) {
        let home = self.matrix.of(hold.reservation.id.bucket()).number;
        let choose = |(counter, shift): &(Counter, stockroute_model::Shift)| {
            let (warehouse, sku) = counter.cell().filter(|_| shift.by.held > 0)?;
            let spread = self.matrix.spread(warehouse, sku).filter(|_| !self.is_allocated(warehouse, sku))?;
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

    /// Such a cell keeps its units, as a shard knows nothing of what is protected.
    pub(super) fn is_allocated(&self, warehouse: &WarehouseId, sku: &Sku) -> bool {
        self.matrix.allocations(warehouse, sku).in_force().next().is_some()
    }

    /// The log should have a hold's draw on a shard before it has the step that hands those units to their cell.
    pub(crate) async fn before_durable_step(&self, home: &Home) -> Result<(), Error> {
        for draw in home.reservation.iter().flat_map(|hold| &hold.draws) {
            self.durability.log_all(self.matrix.of(draw.allowance().bucket())).await?;
        }
        Ok(())
    }

    /// Brings back to these counters the free units that they have lent to shards. True if there were any.
    pub(crate) async fn make_room(&self, counters: Vec<&Counter>) -> Result<bool, Error> {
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

    /// Moves to make with some changes of stock, so that one which leaves a spread cell short waits for the sales that
    /// have taken its units and are not yet decided. The history shows those only once they are, and they would seem to
    /// have been made from too little.
    pub(crate) async fn after_pledged_sales(&self, moves: &[Move]) -> Result<Vec<Move>, Error> {
        let mut waits = Vec::new();
        for Move { counter, action } in moves {
            let Some(spread) = counter.cell().and_then(|(warehouse, sku)| self.matrix.spread(warehouse, sku)) else {
                continue;
            };
            let partition = self.matrix.of(counter.bucket());
            let mut state = CounterState { levels: partition.levels(counter).await?.1, ..CounterState::default() };
            let tried = guards::apply(counter, &mut state, action, &mut guards::Carry::default(), partition.now());
            if tried.is_ok_and(|moved| moved.by.on_hand < 0 && moved.after.short() > 0) {
                waits.push(spread.require_no_pledge());
            }
        }
        Ok(waits)
    }

    /// Whether the cells that refused to sell a hold do have its units, so that the confirm should be tried again.
    ///
    /// A sale that lost to a release stays committed in its cell until it is rolled back, while its shard is already
    /// free to give the units to the next hold.
    pub(crate) async fn is_short_only_briefly(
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
            let whole = self.ledger.levels(warehouse, vec![sku.clone()]).await?.remove(sku).unwrap_or_default();
            if i64::from(whole.on_hand) - i64::from(whole.committed) < claim.held {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Turns levels that Redis gave into those that users see. For a spread cell Redis gives only its own counter's, so
    /// the tables are asked.
    pub(crate) async fn as_shown<T>(
        &self,
        warehouse: &WarehouseId,
        mut cells: Vec<(Sku, T, Levels)>,
    ) -> Result<Vec<(Sku, T, Levels)>, Error> {
        self.matrix.of(warehouse.bucket()).refresh(None).await?;
        let skus = cells.iter().map(|(sku, ..)| sku).filter(|sku| self.matrix.spread(warehouse, sku).is_some());
        let skus: Vec<_> = skus.cloned().collect();
        if !skus.is_empty() {
            self.barrier_cells(warehouse).await?;
            let wholes = self.ledger.levels(warehouse, skus).await?;
            cells.iter_mut().for_each(|(sku, _, levels)| *levels = *wholes.get(sku).unwrap_or(levels));
        }
        Ok(cells)
    }

    /// Returns once the ledger can answer for a warehouse's cells, whichever partitions they are in.
    pub(crate) async fn barrier_cells(&self, warehouse: &WarehouseId) -> Result<(), Error> {
        if self.matrix.spreads().iter().any(|spread| spread.warehouse == *warehouse && spread.is_active()) {
            self.durability.barrier_orders_at(warehouse).await
        } else {
            self.durability.barrier(self.matrix.of(warehouse.bucket())).await.map(drop)
        }
    }
}
