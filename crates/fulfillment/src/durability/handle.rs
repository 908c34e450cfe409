//! What one partition's relay shares with the requests that depend on it.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use stockroute_model::Position;
use stockroute_reservation::Partition;
use tokio::{
    sync::{mpsc, oneshot, watch},
    time::{Instant, timeout_at},
};

use super::mismatch::Mismatch;
use crate::Error;

/// A relay that takes longer over one round has stalled, and holds must go on without it.
const LONGEST_ROUND: Duration = Duration::from_millis(500);
/// One page is appended while the next fills. A third means that the log cannot keep up.
const FAR_BEHIND_PAGES: u64 = 3;
/// Other work can keep the relay behind, and new orders must still get a turn.
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
const MAX_WAITERS: usize = 16_384;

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

pub(super) struct RelayHandle {
    pub(super) partition: Arc<Partition>,
    waiters: mpsc::Sender<Waiter>,
    condition: Mutex<Condition>,
    round_ended: watch::Sender<Instant>,
}

/// A request that waits for the log to have an entry.
pub(super) struct Waiter {
    pub(super) position: Position,
    pub(super) answer: oneshot::Sender<Result<(), Error>>,
}

impl RelayHandle {
    /// Comes with the queue that its relay serves.
    pub(super) fn new(partition: Arc<Partition>) -> (Arc<Self>, mpsc::Receiver<Waiter>) {
        let (waiters, queue) = mpsc::channel(MAX_WAITERS);
        let (condition, round_ended) = (Mutex::new(Condition::Unknown), watch::Sender::new(Instant::now()));
        (Arc::new(Self { partition, waiters, condition, round_ended }), queue)
    }

    pub(super) fn condition(&self) -> Condition {
        self.condition.lock().clone()
    }

    pub(super) fn set_condition(&self, condition: Condition) {
        if condition != Condition::Open {
            self.partition.distrust();
        }
        *self.condition.lock() = condition;
    }

    pub(super) async fn wait_for(&self, position: Position) -> Result<(), Error> {
        let (answer, answered) = oneshot::channel();
        self.waiters.try_send(Waiter { position, answer }).map_err(|_| Error::busy())?;
        answered.await.unwrap_or_else(|_| Err(Error::busy()))
    }

    pub(super) fn end_round(&self) {
        self.round_ended.send_replace(Instant::now());
    }

    /// Holds back a new order while the relay is far behind, or sales would wait for an ever longer backlog.
    pub(super) async fn keep_pace(&self) {
        let mut latest = None;
        while self.partition.backlog_bytes() > FAR_BEHIND_PAGES * self.partition.page_bytes {
            let mut round_ended = self.round_ended.subscribe();
            let latest = *latest.get_or_insert_with(|| Instant::now() + LONGEST_PAUSE);
            let patience = latest.min(*round_ended.borrow() + LONGEST_ROUND);
            if timeout_at(patience, round_ended.changed()).await.is_err() {
                return;
            }
        }
    }
}
