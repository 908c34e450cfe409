//! Forgetting pools that have done their work, which Redis and every node would else keep for good.

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use stockroute_ledger::Ledger;
use stockroute_model::{
    InboundId, SERVICE, WarehouseId,
    supply::{Heading, Inbound, Pool, Pools, Transfer, first_in_use, remove},
};
use tokio::time::sleep;

use super::writer::{Author, Decision, PoolWriter};
use crate::{Error, settings::Settings, troubles::Watch};

const DELETED: &str = "deleted";
const TIDY_EVERY: Duration = Duration::from_secs(1);
const COUNTERS_A_WRITE: usize = 500;

pub(crate) struct SupplyArchive {
    pub(crate) ledger: Ledger,
    pub(crate) settings: Arc<Settings>,
    pub(crate) writer: Arc<PoolWriter>,
}

impl SupplyArchive {
    /// Deletes an inbound that is finished. Its transfer goes first, or the inbound would be made again.
    pub(super) async fn forget(&self, warehouse: &WarehouseId, id: &InboundId, actor: &str) -> Result<(), Error> {
        let finished = |inbound: Option<Inbound>| match inbound {
            Some(open) if !open.is_finished() => Err(Error::InvalidState(format!(
                "the inbound {id} has units outstanding, or orders that wait for it; close it and settle those first"
            ))),
            inbound => Ok(inbound),
        };
        let deleting = |moves: Option<_>| Ok(Decision { reason: DELETED, moves: moves.unwrap_or_default() });
        if let Some(from) =
            finished(self.writer.inbound(warehouse, id).await?)?.and_then(|inbound| inbound.heading.other)
        {
            let delete = |transfer: Option<Transfer>, _| deleting(transfer.map(|transfer| transfer.delete()));
            self.writer.change(&from, &Author::named(actor), |pools| Transfer::read(&from, id, pools), delete).await?;
        }
        let delete = |inbound, _| deleting(finished(inbound)?.map(|inbound| inbound.delete()));
        self.writer
            .change(warehouse, &Author::named(actor), |pools| Inbound::read(warehouse, id, pools), delete)
            .await
            .map(drop)
    }

    /// Deletes the inbounds and transfers that had finished by a time.
    pub(crate) async fn forget_finished(&self, before: Timestamp) -> Result<(), Error> {
        for (warehouse, pool) in self.ledger.idle_inbounds(before).await? {
            let Pool::Inbound(id) = &pool else { continue };
            match self.forget(&warehouse, id, SERVICE).await {
                Err(error) if error.is_refusal() => {}
                outcome => outcome?,
            }
        }
        Ok(())
    }

    /// Deletes all of a warehouse's pools. No order may wait there.
    pub(crate) async fn empty(&self, warehouse: &WarehouseId, actor: &str) -> Result<(), Error> {
        self.end_transfers_to(warehouse, actor).await?;
        let some = |pools: &Pools| {
            let transfer = pools.keys().find_map(|pool| match pool {
                Pool::Unsent(id) => {
                    Transfer::read(warehouse, id, pools).filter(|transfer| !transfer.unsent().is_empty())
                }
                _ => None,
            });
            let counters =
                pools.iter().flat_map(|(pool, counters)| counters.keys().map(|sku| pool.counter(warehouse, sku)));
            transfer.map_or_else(
                || counters.take(COUNTERS_A_WRITE).flat_map(remove).collect(),
                |transfer| transfer.cancel(),
            )
        };
        while self
            .writer
            .change(warehouse, &Author::named(actor), some, |moves, _| Ok(Decision { reason: DELETED, moves }))
            .await?
            .value
        {}
        Ok(())
    }

    /// Deletes them at their senders, which would else make their inbounds again.
    async fn end_transfers_to(&self, warehouse: &WarehouseId, actor: &str) -> Result<(), Error> {
        let senders = |pools: &Pools| {
            let inbounds = pools.keys().filter(|pool| matches!(pool, Pool::Inbound(_)));
            Vec::from_iter(inbounds.filter_map(|pool| Some((Heading::read(pools, pool)?.other?, pool.id()?.clone()))))
        };
        let end = |transfer: Option<Transfer>, _| {
            let moves = transfer.map(|one| if one.unsent().is_empty() { one.delete() } else { one.cancel() });
            Ok(Decision { reason: DELETED, moves: moves.unwrap_or_default() })
        };
        for (from, id) in self.writer.read(warehouse, senders).await? {
            while self
                .writer
                .change(&from, &Author::named(actor), |pools| Transfer::read(&from, &id, pools), end)
                .await?
                .value
            {}
        }
        Ok(())
    }

    /// Deletes what is left of deleted warehouses' pools, on every node, until the service stops.
    pub(crate) async fn keep_tidying(self: Arc<Self>, watch: Watch) {
        loop {
            sleep(TIDY_EVERY).await;
            // A ledger that is down is named by itself.
            if self.writer.durability.require_ledger().is_ok() {
                watch.note(self.tidy().await);
            }
        }
    }

    async fn tidy(&self) -> Result<(), Error> {
        let is_due = |id: &&WarehouseId| {
            self.writer.matrix.with_pools(id, |pools| !pools.is_empty() && first_in_use(pools).is_none())
        };
        if self.settings.current().retired.keys().any(|id| is_due(&id)) {
            let due: Vec<_> = self.settings.newest().await?.retired.keys().filter(is_due).cloned().collect();
            for warehouse in &due {
                self.empty(warehouse, SERVICE).await?;
            }
        }
        Ok(())
    }
}
