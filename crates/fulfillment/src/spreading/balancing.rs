//! Moving a spread cell's units to its shards and back. The rules are in `stockroute_model`'s `Spread`.

use std::{sync::Arc, time::Duration};

use futures_util::future::{join_all, try_join_all};
use stockroute_model::{Cause, Move, SERVICE, Sku, Spread, WarehouseId, supply::Pool};
use stockroute_reservation::{Outcome, Partition, current::Write};
use tokio::time::{Instant, sleep};

use super::Spreading;
use crate::{Error, attempts::deadline, troubles::Watch};

const BALANCE_EVERY: Duration = Duration::from_secs(1);
/// Fewer units than this for each shard stay with the cell, or the last ones would go to and fro.
const LEAST_SHARE: u32 = 8;
/// A crowd may change the levels before a move lands, so it is tried this many times.
const TRIES: u32 = 4;

impl Spreading {
    /// Finishes transfers that a node left, lends what has come in, and gathers what should not be out.
    pub(crate) async fn keep_balancing(self: Arc<Self>, watch: Watch) {
        loop {
            sleep(BALANCE_EVERY).await;
            // A ledger that is down is named by itself.
            if self.durability.require_ledger().is_ok() {
                watch.note(self.balance().await);
            }
        }
    }

    async fn balance(&self) -> Result<(), Error> {
        let wanted = self.ledger.spread_cells().await?;
        for spread in self.matrix.spreads() {
            let Spread { warehouse, sku, .. } = &spread;
            // Only the cell itself can set units aside for backorders.
            let is_owing = self.matrix.with_pools(warehouse, |pools| Pool::Backorder.levels(pools, sku)).promised() > 0;
            let is_wanted = wanted.contains_key(&(warehouse.clone(), sku.clone()))
                && !is_owing
                && !self.is_allocated(warehouse, sku);
            if spread.spare() > 0 && (!is_wanted || self.matrix.unlent(warehouse, sku) < Some(0)) {
                self.gather(warehouse, sku).await?;
            } else if !spread.deliveries().is_empty() {
                self.deliver(warehouse, sku).await?;
            }
        }
        for ((warehouse, sku), shards) in wanted {
            self.lend(&warehouse, &sku, shards, LEAST_SHARE * u32::from(shards)).await?;
        }
        Ok(())
    }

    /// Asks for half as much after each refusal, so that a crowd on the cell cannot keep it from lending.
    pub(super) async fn lend(&self, warehouse: &WarehouseId, sku: &Sku, shards: u16, least: u32) -> Result<(), Error> {
        for tries in 0..TRIES {
            let units = self.matrix.unlent(warehouse, sku).unwrap_or_default().max(0).unsigned_abs() >> tries;
            if units < least || self.is_allocated(warehouse, sku) {
                break;
            }
            if self.transfer(Spread::new(warehouse.clone(), sku.clone()).lend(units, shards)).await? {
                return self.deliver(warehouse, sku).await;
            }
            self.matrix.of(warehouse.bucket()).refresh(None).await?;
        }
        Ok(())
    }

    /// Brings back to a cell all that no hold has. True if there was any.
    pub(super) async fn gather(&self, warehouse: &WarehouseId, sku: &Sku) -> Result<bool, Error> {
        // A crowd that finds no shard with enough shares one gathering.
        let asked = Instant::now();
        let _one_at_a_time = self.gathering.lock().await;
        for tries in 0..TRIES {
            self.refresh_since(if tries == 0 { asked } else { Instant::now() }).await?;
            let Some(spread) = self.matrix.spread(warehouse, sku).filter(|spread| spread.spare() > 0) else {
                return Ok(tries > 0);
            };
            try_join_all(spread.drains().into_iter().map(|drain| self.transfer(drain)).collect::<Vec<_>>()).await?;
            self.deliver(warehouse, sku).await?;
        }
        Ok(true)
    }

    /// Finishes the transfers that the log has. It needs no table, so a sale that gathers waits for no window.
    pub(super) async fn deliver(&self, warehouse: &WarehouseId, sku: &Sku) -> Result<(), Error> {
        let parts: Vec<_> =
            self.matrix.partitions().iter().map(|each| self.logged_shards(each, warehouse, sku)).collect();
        let (mut spread, mut gap) = (Spread::new(warehouse.clone(), sku.clone()), None);
        for part in join_all(parts).await {
            match part {
                Ok(part) => spread.parts.extend(part.into_iter().flat_map(|part| part.parts)),
                // The shards that can be reached still get what is theirs.
                Err(error) => gap = Some(error),
            }
        }
        try_join_all(spread.deliveries().into_iter().map(|moves| self.transfer(moves)).collect::<Vec<_>>()).await?;
        gap.map_or(Ok(()), Err)
    }

    /// One partition's counters of a cell's shards, at levels that no loss of Redis can take back.
    async fn logged_shards(
        &self,
        partition: &Partition,
        warehouse: &WarehouseId,
        sku: &Sku,
    ) -> Result<Option<Spread>, Error> {
        partition.refresh(None).await?;
        let Some((shards, position)) = partition.shards_of(warehouse, sku) else { return Ok(None) };
        self.durability.wait_for(partition, position).await.map(|()| Some(shards))
    }

    /// One atomic write, and a wait for the log. False if a guard refused it.
    async fn transfer(&self, moves: Vec<Move>) -> Result<bool, Error> {
        self.durability.require_ledger()?;
        let Some(partition) = moves.first().map(|first| self.matrix.of(first.counter.bucket())) else {
            return Ok(false);
        };
        let cause = Some(Cause::new(SERVICE, "spread"));
        match partition.apply(&Write { moves, cause, ..Write::new(partition.epoch()?, deadline()) }).await? {
            Outcome::Applied { position, .. } => self.durability.wait_for(partition, position).await.map(|()| true),
            _ => Ok(false),
        }
    }

    pub(super) async fn refresh_since(&self, since: Instant) -> Result<(), Error> {
        let refreshes: Vec<_> =
            self.matrix.partitions().iter().map(|partition| partition.refresh(Some(since))).collect();
        Ok(try_join_all(refreshes).await.map(drop)?)
    }
}
