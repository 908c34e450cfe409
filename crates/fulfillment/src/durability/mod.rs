//! The seam between fast and durable: any answer that shows a durable step waits here for the ledger.

mod committer;
mod recovery;
mod relay;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use futures_util::future::try_join_all;
use jiff::Timestamp;
use parking_lot::Mutex;
use stockroute_model::{Cause, Epoch, Position, SERVICE};
use stockroute_reservation::{Outcome, Partition, Write};
use tokio::{
    sync::{mpsc, oneshot, watch},
    time::{Instant, sleep, timeout, timeout_at},
};

pub use self::recovery::Mismatch;
use self::relay::Relay;
pub(crate) use self::{
    recovery::{ABANDONED, HEARTBEAT, refill},
    relay::unrelayed,
};
use crate::{Error, Service, operation::deadline};

/// Past this, a caller would sooner have a 503 and repeat.
const WAIT_TIMEOUT: Duration = Duration::from_secs(8);
/// A relay that takes longer over one round has stalled, and holds must go on without it.
const LONGEST_ROUND: Duration = Duration::from_millis(500);
/// One page is committed, one is read ahead and one fills, so that neither the node nor the ledger is idle.
const FAR_BEHIND_PAGES: u64 = 3;
/// Other work can keep the relay behind, and new orders must still get a turn.
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
const MAX_WAITERS: usize = 16_384;
const PRUNE_EVERY: Duration = Duration::from_secs(60);

/// What the relay last found a partition to be.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Condition {
    Unknown,
    Open,
    /// With the rows loaded so far, if this node is the one that rebuilds.
    Rebuilding(u64),
    /// Only an operator can say which side is right.
    Refused(Mismatch),
}

pub(crate) struct Durability {
    lanes: Vec<Lane>,
    ledger_is_up: AtomicBool,
}

struct Lane {
    waiters: mpsc::Sender<Waiter>,
    condition: Mutex<Condition>,
    round_ended: watch::Sender<Instant>,
}

pub(crate) struct Waiter {
    position: Position,
    answer: oneshot::Sender<Result<(), Error>>,
}

impl Durability {
    pub(crate) fn new(partitions: u16) -> (Self, Vec<mpsc::Receiver<Waiter>>) {
        let lane = |_| {
            let (waiters, queue) = mpsc::channel(MAX_WAITERS);
            let round_ended = watch::Sender::new(Instant::now());
            (Lane { waiters, condition: Mutex::new(Condition::Unknown), round_ended }, queue)
        };
        let (lanes, queues) = (0..partitions).map(lane).unzip();
        (Self { lanes, ledger_is_up: AtomicBool::new(true) }, queues)
    }
}

impl Service {
    pub(crate) fn start_relays(self: &Arc<Self>, queues: Vec<mpsc::Receiver<Waiter>>) {
        let (commits, batches) = mpsc::channel(queues.len());
        self.spawn(committer::run(self.ledger.clone(), batches));
        for (partition, waiters) in self.matrix.partitions().iter().zip(queues) {
            self.spawn(Relay::new(self.clone(), partition.clone(), commits.clone()).run(waiters));
        }
    }

    pub(crate) fn condition(&self, partition: &Partition) -> Condition {
        self.lane(partition).condition.lock().clone()
    }

    /// Refuses a durable step before it writes, when it could not be answered anyway.
    pub(crate) fn require_ledger(&self) -> Result<(), Error> {
        if self.durability.ledger_is_up.load(Ordering::Relaxed) { Ok(()) } else { Err(Error::ledger_down()) }
    }

    /// Holds back a new order while the relay is far behind, or sales would wait for an ever longer backlog.
    pub(crate) async fn keep_pace(&self, partition: &Partition) {
        let latest = Instant::now() + LONGEST_PAUSE;
        while partition.backlog_bytes() > FAR_BEHIND_PAGES * partition.page_bytes {
            let mut round_ended = self.lane(partition).round_ended.subscribe();
            let patience = latest.min(*round_ended.borrow() + LONGEST_ROUND);
            if timeout_at(patience, round_ended.changed()).await.is_err() {
                return;
            }
        }
    }

    /// Returns once the ledger has this very entry, and Redis knows that it has.
    pub(crate) async fn wait_for(
        &self,
        partition: &Partition,
        position: impl Into<Option<Position>>,
    ) -> Result<(), Error> {
        let Some(position) = position.into() else { return Ok(()) };
        self.require_ledger()?;
        let (answer, answered) = oneshot::channel();
        self.lane(partition).waiters.try_send(Waiter { position, answer }).map_err(|_| Error::busy())?;
        match timeout(WAIT_TIMEOUT, answered).await {
            Ok(Ok(outcome)) => outcome,
            _ => Err(Error::Unavailable("the ledger has not confirmed the change in time".into())),
        }
    }

    /// Makes sure that what was just read from a partition in this epoch was the truth, and stays so.
    ///
    /// A Redis that has lost writes would refuse the repeat of a sale that the ledger has, or that a relay is about to
    /// commit. Once the ledger has an empty entry that was written after the read, it can take no such fork.
    pub(crate) async fn verify(&self, partition: &Partition, epoch: Epoch) -> Result<(), Error> {
        self.require_ledger()?;
        let cause = Some(Cause::new(SERVICE, "verified"));
        match partition.write(&Write { frees: true, cause, ..Write::new(epoch, deadline()) }).await? {
            Outcome::Applied { position, .. } => self.wait_for(partition, position).await,
            _ => Err(Error::busy()),
        }
    }

    /// Returns once the ledger has all that the partition had at the time returned, so that SQL can answer for it.
    pub(crate) async fn barrier(&self, partition: &Partition) -> Result<Timestamp, Error> {
        let status = partition.read(None, None).await?.status;
        self.wait_for(partition, Some(status.head).filter(|head| *head != status.committed)).await?;
        Ok(status.now)
    }

    pub(crate) async fn barrier_all(&self) -> Result<(), Error> {
        let barriers: Vec<_> = self.matrix.partitions().iter().map(|partition| self.barrier(partition)).collect();
        try_join_all(barriers).await.map(drop)
    }

    pub(crate) async fn prune_operations(self: Arc<Self>) {
        loop {
            sleep(PRUNE_EVERY).await;
            while let Ok(true) = self.ledger.prune(self.now()).await {}
        }
    }

    fn lane(&self, partition: &Partition) -> &Lane {
        &self.durability.lanes[usize::from(partition.number)]
    }
}
