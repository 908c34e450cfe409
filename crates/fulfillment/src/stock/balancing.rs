//! Moving a spread cell's units to its shards and back. The rules are in `stockroute_model`'s `Spread`.

use std::{sync::Arc, time::Duration};

use futures_util::future::try_join_all;
use stockroute_model::{Cause, Move, SERVICE, Sku, Spread, WarehouseId};
use stockroute_reservation::{Outcome, Write};
use tokio::time::{Instant, sleep};

use crate::{Error, Service, operation::deadline};

const BALANCE_EVERY: Duration = Duration::from_secs(1);
/// Fewer units than this for each shard stay with the cell, or the last ones would go to and fro.
const LEAST_SHARE: u32 = 8;
/// A crowd may change the levels before a move lands, so it is tried this many times.
const TRIES: u32 = 4;

impl Service {
    /// Finishes transfers that a node left, lends what has come in, and gathers what should not be out.
    pub(crate) async fn balance_spreads(self: Arc<Self>) {
        loop {
            sleep(BALANCE_EVERY).await;
            if let Err(error) = self.balance().await {
                tracing::debug!(%error, "spread cells could not be balanced");
            }
        }
    }

    async fn balance(&self) -> Result<(), Error> {
        self.durability.require_ledger()?;
        let wanted = self.ledger.spread_cells().await?;
        for spread in self.matrix.spreads() {
            let Spread { warehouse, sku, .. } = &spread;
            let is_wanted = wanted.contains_key(&(warehouse.clone(), sku.clone()));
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
            if units < least {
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

    async fn deliver(&self, warehouse: &WarehouseId, sku: &Sku) -> Result<(), Error> {
        let deliveries = self.ledger.spread(warehouse, sku).await?.map_or_else(Vec::new, |spread| spread.deliveries());
        try_join_all(deliveries.into_iter().map(|moves| self.transfer(moves)).collect::<Vec<_>>()).await.map(drop)
    }

    /// One atomic write, and a wait for the ledger's tables. False if a guard refused it.
    async fn transfer(&self, moves: Vec<Move>) -> Result<bool, Error> {
        self.durability.require_ledger()?;
        self.durability.require_prompt_tables()?;
        let Some(partition) = moves.first().map(|first| self.matrix.of(first.counter.bucket())) else {
            return Ok(false);
        };
        let (cause, epoch) = (Some(Cause::new(SERVICE, "spread")), partition.epoch()?);
        match partition.write(&Write { moves, cause, ..Write::new(epoch, deadline()) }).await? {
            Outcome::Applied { position, .. } => {
                self.durability.wait_for_tables(partition, epoch, position).await.map(|()| true)
            }
            // Another node may have made the same delivery, and the ledger should show it.
            _ => self.durability.barrier(partition).await.map(|_| false),
        }
    }

    pub(super) async fn refresh_since(&self, since: Instant) -> Result<(), Error> {
        let refreshes: Vec<_> =
            self.matrix.partitions().iter().map(|partition| partition.refresh(Some(since))).collect();
        Ok(try_join_all(refreshes).await.map(drop)?)
    }
}
