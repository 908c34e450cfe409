//! Going through the queues of one source: who gets the units that have come, and who loses those that will not.
//!
//! Any number of nodes may do this at once. A queue is read from the tables, which may be behind, so every figure is
//! taken on the side that gives too few units away. A later round gives the rest.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use jiff::civil::Date;
use stockroute_ledger::{
    Ledger,
    current::{Queued, Waiter},
};
use stockroute_model::{
    Move, Sku, WarehouseId,
    supply::{Inbound, Source},
};
use stockroute_reservation::Matrix;
use tokio::time::Instant;

use super::{
    backlog::Backlog,
    errands::{Errand, Share},
    writer::{Author, Decision, PoolWriter},
};
use crate::{Error, durability::Durability, planner::Planner, transitions::Transitions};

const ROWS_A_READ: usize = 5_000;

pub(crate) struct Waiters {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) ledger: Ledger,
    pub(crate) durability: Arc<Durability>,
    pub(crate) transitions: Arc<Transitions>,
    pub(crate) planner: Arc<Planner>,
    pub(crate) writer: Arc<PoolWriter>,
}

/// The queues of one source in one warehouse.
#[derive(Clone, Copy)]
pub(super) struct Queues<'a> {
    pub(super) warehouse: &'a WarehouseId,
    pub(super) source: &'a Source,
    /// Of backorders, those to look at.
    pub(super) skus: &'a BTreeSet<Sku>,
}

impl Waiters {
    /// What there is to do now.
    pub(super) async fn backlog(&self, Queues { warehouse, source, skus }: Queues<'_>) -> Result<Backlog, Error> {
        self.matrix.of(warehouse.bucket()).refresh(Some(Instant::now())).await?;
        Backlog::read(&self.matrix, warehouse, source, skus).await
    }

    /// Hands over the units that have arrived: to sales before holds, and to the oldest first.
    pub(super) async fn serve(&self, queues: Queues<'_>, before: &Backlog) -> Result<(), Error> {
        self.durability.barrier_orders_at(queues.warehouse).await?;
        let mut fronts = Vec::new();
        for (sku, &units) in &before.arrived {
            fronts.push((sku, units, self.queue(queues, sku, units.into()).await?));
        }
        // A queue may still list orders that another node has served since, whose units are then gone from this.
        let (after, mut shares) = (self.backlog(queues).await?, BTreeMap::<Waiter, Share>::new());
        for (sku, units, front) in fronts {
            let mut left = units.min(after.arrived.get(sku).copied().unwrap_or(0));
            for queued in front {
                let units = queued.units.min(left);
                left -= units;
                if units > 0 {
                    shares.entry(queued.waiter).or_default().add(sku, units, queued.units);
                }
            }
        }
        self.run(queues.source, shares.into_iter().map(|(waiter, share)| (waiter, Errand::Serve(share)))).await
    }

    /// Sends another way the units of the last in each queue that an inbound will not bring, and gives the other orders
    /// its day.
    pub(super) async fn replan(&self, queues: Queues<'_>, before: &Backlog, day: Date) -> Result<(), Error> {
        self.durability.barrier_orders_at(queues.warehouse).await?;
        let (mut losses, mut hopeful) = (BTreeMap::<Waiter, Share>::new(), BTreeSet::new());
        for (sku, &(mut left, _)) in &before.short {
            let has_any = self.planner.has_any(sku);
            for queued in self.queue(queues, sku, u64::MAX).await? {
                let lost = queued.units.saturating_sub(left);
                left = left.saturating_sub(queued.units);
                if lost > 0 {
                    losses.entry(queued.waiter).or_default().add(sku, lost, queued.units);
                    hopeful.extend((has_any || !queued.is_lost).then_some(queued.waiter));
                }
            }
        }
        let unsettled = self.ledger.unsettled_waiters(queues.warehouse, queues.source, day).await?;
        let after = self.backlog(queues).await?;
        let has_more = |(sku, (units, _)): (&Sku, &(u32, u32))| after.short.get(sku).is_none_or(|(now, _)| now > units);
        if after.awaited_on != Some(day) || before.short.iter().any(has_more) {
            return Ok(());
        }
        let others =
            unsettled.into_iter().filter(|(waiter, has_the_day)| !(*has_the_day && losses.contains_key(waiter)));
        let mut errands: BTreeMap<_, _> = others
            .map(|(waiter, _)| (waiter, Errand::Reschedule { day, is_lost: losses.contains_key(&waiter) }))
            .collect();
        losses.retain(|waiter, _| hopeful.contains(waiter));
        errands.extend(losses.into_iter().map(|(waiter, share)| (waiter, Errand::Resupply { share, day })));
        self.run(queues.source, errands.into_iter()).await
    }

    /// Has the shelf's free units stand in for those that an inbound will not bring.
    pub(super) async fn make_up(&self, queues: Queues<'_>, backlog: &Backlog) -> Result<(), Error> {
        match self.change_inbound(queues, "kept_for_waiting", |inbound| inbound.make_up(&backlog.free)).await {
            // They have gone meanwhile.
            Err(error) if error.is_refusal() => Ok(()),
            outcome => outcome,
        }
    }

    /// Puts on sale what an inbound has brought for orders that no longer wait.
    pub(super) async fn free_surplus(&self, queues: Queues<'_>) -> Result<(), Error> {
        self.change_inbound(queues, "released", Inbound::free_surplus).await
    }

    async fn change_inbound(
        &self,
        Queues { warehouse, source, .. }: Queues<'_>,
        reason: &'static str,
        moves: impl Fn(&Inbound) -> Vec<Move>,
    ) -> Result<(), Error> {
        let Source::Inbound(id) = source else { return Ok(()) };
        let decide = |inbound: Option<Inbound>, _| {
            Ok(Decision { reason, moves: inbound.as_ref().map(&moves).unwrap_or_default() })
        };
        self.writer
            .change(warehouse, &Author::service(), |pools| Inbound::read(warehouse, id, pools), decide)
            .await
            .map(drop)
    }

    /// The front of a queue, as far as so many units reach.
    async fn queue(&self, queues: Queues<'_>, sku: &Sku, mut units: u64) -> Result<Vec<Queued>, Error> {
        let mut front = Vec::<Queued>::new();
        while units > 0 {
            let (after, limit) = (front.last().map(|last| last.waiter), units.min(ROWS_A_READ as u64) as usize);
            let page = self.ledger.queue((queues.warehouse, queues.source, sku), after, limit).await?;
            let listed = page.iter().map(|queued| u64::from(queued.units)).sum();
            units = if page.len() < limit { 0 } else { units.saturating_sub(listed) };
            front.extend(page);
        }
        Ok(front)
    }
}
