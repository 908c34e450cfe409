//! Deleting cells: at a caller's request, and in the background for warehouses that are deleted.

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use stockroute_ledger::{Cell, CellFilter};
use stockroute_model::{
    Action, Cause, Count, Counter, Effect, Invalid, Levels, Move, SERVICE, ShipmentStatus, Sku, Units, WarehouseId,
    supply::Pool,
};
use stockroute_wire::{DeletionRequest, current::Cells};
use tokio::time::{Instant, sleep};

use super::Stock;
use crate::{Actor, Answer, Call, Error, Work, checks::some_lines, operation::Operation, troubles::Watch};

const DELETED: &str = "deleted";
const TIDY_EVERY: Duration = Duration::from_secs(1);
const CELLS_A_WRITE: usize = 500;
/// Work in bulk rests this many times as long as it took, which leaves the stores to checkout.
const REST_FACTOR: u32 = 2;

impl Stock {
    /// All or none. One that does not exist is `unchanged`.
    pub async fn delete_cells(
        &self,
        call: &Call,
        warehouse: &WarehouseId,
        request: &DeletionRequest,
    ) -> Result<Answer<Cells>, Error> {
        call.actor.warehouse(&self.settings.current().network, warehouse)?;
        some_lines("skus", request.skus.len())?;
        let mut skus: Vec<_> = request.skus.iter().collect();
        skus.sort_unstable();
        if let Some(twice) = skus.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Invalid::field("skus", format_args!("{} stands twice", twice[0])).into());
        }
        call.actor.share.spend(Work::Change(skus.len())).await;
        self.matrix.of(warehouse.bucket()).refresh(Some(Instant::now())).await?;
        if let Some(sku) = skus.iter().find(|sku| self.matrix.spread(warehouse, sku).is_some()) {
            return Err(Error::InvalidState(format!(
                "{sku} has shards, as it was spread; an admin's `rebuild --partitions` removes those of a gathered cell"
            )));
        }
        let mut moves: Vec<_> = request.skus.iter().map(|sku| deletion(warehouse, sku)).collect();
        for sku in &request.skus {
            moves.extend(self.pool_deletions(warehouse, sku)?);
        }
        let (operation, cause) = (self.receipts.operation(call, request), Cause::new(&call.actor.name, DELETED));
        let changed = self.change(warehouse, &operation, cause, moves).await?;
        // Later requests look for the deletion in the tables.
        self.durability.barrier(self.matrix.of(warehouse.bucket())).await?;
        self.report(&call.actor, warehouse, changed).await
    }

    /// A cell's empty pools go with it, and so do its settings for backorders. Any other pool is in the way.
    fn pool_deletions(&self, warehouse: &WarehouseId, sku: &Sku) -> Result<Vec<Move>, Error> {
        let (mut moves, mut is_in_use) = (Vec::new(), false);
        self.matrix.of(warehouse.bucket()).each_pool(sku, Some(warehouse), |_, pool, levels, _| {
            let is_a_setting = *pool == Pool::Backorder;
            is_in_use |= levels.promised() > 0 || (levels.on_hand > 0 && !is_a_setting);
            let actions = is_a_setting.then_some(Action::Drain).into_iter().chain([Action::DELETE]);
            moves.extend(actions.map(|action| Move { counter: pool.counter(warehouse, sku), action }));
        });
        let allocations = self.matrix.allocations(warehouse, sku);
        if let Some((allocation, _)) = allocations.in_force().next() {
            let channel = &allocation.channel;
            return Err(Error::InvalidState(format!(
                "{sku} has an allocation for the channel {channel}; remove that first"
            )));
        }
        for counter in allocations.0.keys().map(|retired| retired.counter(warehouse, sku)) {
            moves.extend([Action::Drain, Action::DELETE].map(|action| Move { counter: counter.clone(), action }));
        }
        if is_in_use {
            return Err(Error::InvalidState(format!(
                "only an empty cell can be deleted: {sku} has units that are unsellable, incoming or waited for"
            )));
        }
        Ok(moves)
    }

    /// Refuses a change that is dated before its cell was deleted, as the count that may have included it has gone.
    pub(super) async fn require_not_deleted_since(
        &self,
        warehouse: &WarehouseId,
        skus: &[&Sku],
        (field, time): (&str, Timestamp),
    ) -> Result<(), Error> {
        match self.ledger.deleted_since(warehouse, skus, time).await?.keys().next() {
            Some(sku) => {
                Err(Invalid::field(field, format_args!("{sku} was deleted after {time}; count it again")).into())
            }
            None => Ok(()),
        }
    }

    /// Gives cells that were once deleted the versions that the tables show, which go on where Redis's begin again.
    pub(super) async fn number_as_listed(
        &self,
        warehouse: &WarehouseId,
        cells: &mut [(Sku, Effect, Levels)],
    ) -> Result<(), Error> {
        let existing: Vec<_> = cells.iter().filter(|(.., levels)| levels.version > 0).map(|(sku, ..)| sku).collect();
        let once_deleted = self.ledger.deleted_since(warehouse, &existing, Timestamp::UNIX_EPOCH).await?;
        if !once_deleted.is_empty() {
            self.spreading.barrier_cells(warehouse).await?;
            let listed = self.ledger.levels(warehouse, once_deleted.into_keys().collect()).await?;
            cells.iter_mut().for_each(|(sku, _, levels)| *levels = *listed.get(sku).unwrap_or(levels));
        }
        Ok(())
    }

    pub(crate) async fn require_no_open_order(&self, warehouse: &WarehouseId) -> Result<(), Error> {
        self.durability.barrier_orders_at(warehouse).await?;
        for status in [ShipmentStatus::Held, ShipmentStatus::Confirmed] {
            if let Some((order, _)) = self.ledger.shipments(warehouse, status, None, 1).await?.first() {
                return Err(Error::InvalidState(format!(
                    "{warehouse} still has open orders, such as {}; re-route, ship or cancel them first",
                    order.id
                )));
            }
        }
        Ok(())
    }

    /// Counts every cell of a warehouse as empty.
    pub(crate) async fn empty(&self, actor: &Actor, warehouse: &WarehouseId) -> Result<(), Error> {
        self.spreading.barrier_cells(warehouse).await?;
        let count = |Cell { sku, levels, .. }: &Cell| {
            let expected_on_hand = Units::try_from(i64::from(levels.on_hand)).ok();
            let action = Action::Count(Count { on_hand: Units::default(), expected_on_hand, as_of: None });
            (levels.on_hand > 0).then(|| Move { counter: Counter::Cell(warehouse.clone(), sku.clone()), action })
        };
        self.change_all(warehouse, Cause::new(&actor.name, "removed"), count).await
    }

    /// Deletes the cells of deleted warehouses, on every node, until the service stops.
    pub(crate) async fn keep_tidying(self: Arc<Self>, watch: Watch) {
        loop {
            sleep(TIDY_EVERY).await;
            // A ledger that is down is named by itself.
            if self.durability.require_ledger().is_ok() {
                watch.note(self.tidy().await);
            }
        }
    }

    async fn tidy(&self) -> Result<(), Error> {
        let is_due = |id: &&WarehouseId| self.matrix.cells_in(id) > 0;
        if !self.settings.current().retired.keys().any(|id| is_due(&id)) {
            return Ok(());
        }
        let due: Vec<_> = self.settings.newest().await?.retired.keys().filter(is_due).cloned().collect();
        for warehouse in &due {
            let delete = |Cell { sku, levels, .. }: &Cell| {
                let can_go = (levels.on_hand, levels.held, levels.committed) == (0, 0, 0)
                    && self.matrix.has_cell(warehouse, sku)
                    && self.matrix.spread(warehouse, sku).is_none()
                    && self.settings.current().retired.contains_key(warehouse);
                can_go.then(|| deletion(warehouse, sku))
            };
            match self.change_all(warehouse, Cause::new(SERVICE, DELETED), delete).await {
                // A cell has got units since the tables were read. The next round passes it by.
                Err(error) if error.is_refusal() => {}
                outcome => outcome?,
            }
        }
        Ok(())
    }

    /// Goes through a warehouse's cells, and makes the move that each needs.
    async fn change_all(
        &self,
        warehouse: &WarehouseId,
        cause: Cause,
        needed: impl Fn(&Cell) -> Option<Move>,
    ) -> Result<(), Error> {
        let (mut after, all) = (None, CellFilter::default());
        loop {
            let began = Instant::now();
            let cells = self.ledger.cells(warehouse, &all, after.as_ref(), CELLS_A_WRITE).await?;
            let Some(last) = cells.last() else { return Ok(()) };
            after = Some(last.sku.clone());
            let moves: Vec<_> = cells.iter().filter_map(&needed).collect();
            if !moves.is_empty() {
                self.durability.keep_bulk_pace().await?;
                self.change(warehouse, &Operation::minted(), cause.clone(), moves).await?;
            }
            sleep(began.elapsed() * REST_FACTOR).await;
        }
    }
}

fn deletion(warehouse: &WarehouseId, sku: &Sku) -> Move {
    Move { counter: Counter::Cell(warehouse.clone(), sku.clone()), action: Action::DELETE }
}
