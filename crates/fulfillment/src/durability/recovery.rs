//! What to do when Redis does not follow the ledger: rebuild it, unless it knows something that the ledger has lost.

use std::{sync::Arc, time::Duration};

use stockroute_ledger::{Head, Installation, Ledger};
use stockroute_model::Epoch;
use stockroute_reservation::{FORMAT, Partition, State, Status};
use tokio::time::{Instant, sleep};

use super::{
    handle::{Condition, RelayHandle},
    mismatch::{Failure, Mismatch},
    stores::Stores,
};
use crate::Tallies;

pub(crate) const HEARTBEAT: Duration = Duration::from_millis(400);
/// A rebuild whose heartbeat has stood still this long is taken over.
pub(crate) const ABANDONED: Duration = Duration::from_secs(3);

pub(super) struct Recovery {
    stores: Arc<Stores>,
    handle: Arc<RelayHandle>,
    tallies: Arc<Tallies>,
    suspicion: Option<Suspicion>,
}

/// A disagreement that has been seen, and since when the ledger's head has stood so.
struct Suspicion {
    head: Head,
    since: Instant,
}

impl Recovery {
    pub(super) fn new(stores: Arc<Stores>, handle: Arc<RelayHandle>, tallies: Arc<Tallies>) -> Self {
        Self { stores, handle, tallies, suspicion: None }
    }

    pub(super) fn clear_suspicion(&mut self) {
        self.suspicion = None;
    }

    /// Acts on a disagreement, if it is still there on a second look at the true primary.
    pub(super) async fn recover(&mut self, head: Head, status: Status) -> Result<(), Failure> {
        let (ledger, number) = (&self.stores.ledger, self.handle.partition.number);
        let Some(suspicion) = self.suspicion.as_ref().filter(|suspicion| suspicion.head == head) else {
            self.suspicion = Some(Suspicion { head, since: Instant::now() });
            // Another node's append between the two reads looks like this too, and is no reason to reconnect.
            if status.epoch != Some(head.epoch) || status.committed.number <= head.position.number {
                self.stores.matrix.redis.find_primary_again();
            }
            return Ok(());
        };
        if !ledger.has(number, status.committed).await? {
            return Err(Mismatch::LedgerBehind.into());
        }
        // Another installation may have fewer partitions than this one, but it has the first.
        if status.installation.is_none()
            && let Ok(first) = self.stores.matrix.partitions()[0].status().await
        {
            Mismatch::check(&first, &self.stores.installation)?;
        }
        let is_open = status.epoch == Some(head.epoch) && status.state == State::Open;
        if is_open && ledger.head(number).await?.1 != head {
            return Ok(());
        }
        self.handle.set_condition(Condition::Rebuilding(0));
        if head.heartbeat != 0 && suspicion.since.elapsed() < ABANDONED {
            return Err(Failure::Rebuilding);
        }
        self.suspicion = None;
        let Some(fenced) = ledger.fence(number, &head, Epoch(rand::random())).await? else { return Ok(()) };

        let started = Instant::now();
        let progress = |rows| self.handle.set_condition(Condition::Rebuilding(rows));
        let outcome = tokio::select! {
            loaded = refill(ledger, &self.stores.installation, &self.handle.partition, &fenced, &status, progress) => loaded,
            taken_over = self.beat(fenced.epoch) => taken_over,
        };
        // After a failure too, so that the next try need not wait for the heartbeat to go stale.
        ledger.end_rebuild(number, fenced.epoch).await?;
        let rows = outcome?;
        if status.state == State::Closed && status.format < FORMAT {
            tracing::info!(partition = number, rows, took = ?started.elapsed(), "upgraded Redis to format {FORMAT}");
        } else if head.epoch != Epoch::default() {
            self.tallies.rebuilds.add();
            tracing::warn!(partition = number, rows, took = ?started.elapsed(), "rebuilt Redis from the ledger");
        }
        Ok(())
    }

    /// Returns only when the rebuild is no longer this node's.
    async fn beat(&self, epoch: Epoch) -> Result<u64, Failure> {
        loop {
            sleep(HEARTBEAT).await;
            if !self.stores.ledger.beat(self.handle.partition.number, epoch).await? {
                return Err(Failure::Rebuilding);
            }
        }
    }
}

/// Empties a fenced partition, loads the ledger's current rows and opens it. Returns how many rows that was.
pub(crate) async fn refill<E: From<stockroute_reservation::Error> + From<stockroute_ledger::Error>>(
    ledger: &Ledger,
    installation: &Installation,
    partition: &Partition,
    fenced: &Head,
    seen: &Status,
    progress: impl Fn(u64),
) -> Result<u64, E> {
    // Behind the fence the partition's log cannot grow, so the tables now get all of it.
    ledger.catch_up().await?;
    let loader = partition.reset(seen, installation.id, fenced.epoch, fenced.position).await?;
    let debts = ledger.debts(partition.number, installation.partitions).await?;
    let mut snapshot = ledger.snapshot(partition.number, installation.partitions, seen.now).await?;
    let mut rows = 0;
    let mut is_more = |page: usize| {
        rows += page as u64;
        progress(rows);
        page > 0
    };
    while let page = snapshot.counters().await?
        && is_more(page.len())
    {
        loader.counters_with(&page, &debts).await?;
    }
    while let page = snapshot.next_records().await?
        && is_more(page.len())
    {
        loader.load_records(&page).await?;
    }
    while let page = snapshot.markers().await?
        && is_more(page.len())
    {
        loader.markers(&page).await?;
    }
    loader.open().await?;
    Ok(rows)
}
