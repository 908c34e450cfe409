//! What a node knows of how far the ledger's tables are behind its log, and how requests wait for them.

use std::time::Duration;

use parking_lot::Mutex;
use stockroute_ledger::{TablesLag, Watermarks};
use stockroute_model::Epoch;
use stockroute_wire::TablesStatus;
use tokio::{
    sync::{Notify, watch},
    time::{Instant, timeout},
};

use crate::Error;

/// A window takes about a second under load, so only tables that cannot keep up are this far behind.
const FAR_BEHIND: Duration = Duration::from_secs(3);
/// Bulk work keeps the tables this close, so that it never brings new orders to be paced.
const BULK_LAG: Duration = Duration::from_secs(1);
/// Bulk work that has had to wait is taken to go on for this long.
const BULK_MEMORY: Duration = Duration::from_secs(3);
/// From here on, the lag is a fault that health and the log name.
const STALLED: Duration = Duration::from_secs(10);
/// Less than this is a moment's work, however old it is.
const FAR_BEHIND_BYTES: u64 = 1 << 20;
/// The most that one new order waits for the tables, so that a stall slows orders and does not stop them.
const LONGEST_PAUSE: Duration = Duration::from_millis(500);

pub(super) struct Tables {
    sighting: watch::Sender<Sighting>,
    /// Each request that waits for the tables holds a receiver.
    readers: watch::Sender<()>,
    /// When bulk work last had to wait for the tables.
    bulk_waited: Mutex<Option<Instant>>,
    pub(super) reader_came: Notify,
    pub(super) log_grew: Notify,
    /// Tables that lack more of the log than this stop new orders.
    max_bytes: u64,
}

/// Who is waiting for the tables.
#[derive(Clone, Copy)]
pub(super) enum Demand {
    Nobody,
    Reader,
    /// Such as an import, which goes only as fast as they take it.
    BulkWork,
}

/// The projector's last look at the ledger.
#[derive(Default)]
pub(super) struct Sighting {
    /// When it asked. None if the ledger gave no answer.
    pub(super) asked_at: Option<Instant>,
    pub(super) behind: TablesLag,
    /// The age of the oldest change that the tables lacked.
    pub(super) lag: Duration,
    /// This node's tries to write a window keep failing.
    pub(super) is_stuck: bool,
}

impl Tables {
    pub(super) fn new(max_bytes: u64) -> Self {
        let (sighting, readers, bulk_waited) = Default::default();
        Self { sighting, readers, bulk_waited, reader_came: Notify::new(), log_grew: Notify::new(), max_bytes }
    }

    pub(super) fn publish(&self, sighting: Sighting) {
        let (is_stalled, has_answer) = (sighting.lag > STALLED, sighting.asked_at.is_some());
        let was_stalled = self.sighting.send_replace(sighting).lag > STALLED;
        if is_stalled && !was_stalled {
            tracing::warn!("{}", stalled());
        } else if was_stalled && !is_stalled && has_answer {
            tracing::info!("the ledger's tables are catching up");
        }
    }

    pub(super) fn note_append(&self) {
        self.log_grew.notify_one();
    }

    pub(super) fn has_readers(&self) -> bool {
        !self.readers.is_closed()
    }

    pub(super) fn demand(&self) -> Demand {
        if self.bulk_waited.lock().is_some_and(|waited| waited.elapsed() < BULK_MEMORY) {
            Demand::BulkWork
        } else if self.has_readers() {
            Demand::Reader
        } else {
            Demand::Nobody
        }
    }

    /// The last entry of a partition's epoch that the tables are known to have.
    pub(super) fn projected(&self, partition: u16, epoch: Epoch) -> u64 {
        self.sighting.borrow().mark(partition).filter(|mark| mark.epoch == epoch).map_or(0, |mark| mark.projected)
    }

    /// Returns once the tables have an entry that the log has.
    pub(super) async fn wait_for(&self, partition: u16, epoch: Epoch, entry: u64) -> Result<(), Error> {
        if self.projected(partition, epoch) >= entry {
            return Ok(());
        }
        let (_reader, mut sightings, began) = (self.readers.subscribe(), self.sighting.subscribe(), Instant::now());
        self.reader_came.notify_one();
        loop {
            sightings.changed().await.map_err(|_| Error::busy())?;
            let sighting = sightings.borrow_and_update();
            let asked_at = sighting.asked_at.ok_or_else(|| Error::outage(stockroute_ledger::Outage::Unreachable))?;
            // Entries keep their numbers through a rebuild, so a mark of another epoch counts too. But it must have been
            // read since this wait began, as an older one may be from before the ledger was restored.
            let has_it = |mark: Watermarks| mark.projected >= entry && (mark.epoch == epoch || asked_at >= began);
            if sighting.mark(partition).is_some_and(has_it) {
                return Ok(());
            } else if sighting.is_stuck {
                return Err(stuck());
            }
        }
    }

    /// Waits, for a while, until the tables are no further behind than this.
    async fn wait_until_within(&self, lag: Duration) {
        if self.sighting.borrow().is_behind_by(lag) {
            let mut sightings = self.sighting.subscribe();
            let _ = timeout(LONGEST_PAUSE, sightings.wait_for(|sighting| !sighting.is_behind_by(lag))).await;
        }
    }

    /// Holds back a new order while the tables are far behind, and refuses it once the log has no more room.
    pub(super) async fn keep_pace(&self) -> Result<(), Error> {
        self.require_room()?;
        self.wait_until_within(FAR_BEHIND).await;
        Ok(())
    }

    /// The same for one write of many, such as an import's, which is held back sooner.
    pub(super) async fn keep_bulk_pace(&self) -> Result<(), Error> {
        if self.sighting.borrow().is_behind_by(BULK_LAG) {
            *self.bulk_waited.lock() = Some(Instant::now());
            self.wait_until_within(BULK_LAG).await;
        }
        self.require_room()
    }

    pub(super) fn require_room(&self) -> Result<(), Error> {
        let sighting = self.sighting.borrow();
        if sighting.lag > FAR_BEHIND && sighting.behind.waiting_bytes > self.max_bytes {
            return Err(Error::Unavailable("the ledger's tables are too far behind its log to take more".into()));
        }
        Ok(())
    }

    pub(super) fn status(&self) -> TablesStatus {
        let sighting = self.sighting.borrow();
        let mut status = TablesStatus::default();
        if sighting.asked_at.is_some() {
            let entries = sighting.behind.marks.iter().map(|mark| mark.logged.saturating_sub(mark.projected));
            status.lag_seconds = Some(sighting.lag.as_millis() as f64 / 1_000.0);
            status.lag_entries = Some(entries.sum());
            status.lag_bytes = Some(sighting.behind.waiting_bytes);
        }
        status.fault = sighting.fault().map(|fault| fault.to_string());
        status
    }
}

impl Sighting {
    fn mark(&self, partition: u16) -> Option<Watermarks> {
        self.behind.marks.get(usize::from(partition)).copied()
    }

    fn fault(&self) -> Option<Error> {
        self.is_stuck.then(stuck).or_else(|| (self.lag > STALLED).then(stalled))
    }

    fn is_behind_by(&self, lag: Duration) -> bool {
        self.lag > lag && self.behind.waiting_bytes > FAR_BEHIND_BYTES
    }
}

fn stuck() -> Error {
    Error::Unavailable("the ledger's tables cannot be written; the node's log says why".into())
}

fn stalled() -> Error {
    Error::Unavailable("the ledger's tables are far behind its log; look for locks or load in the database".into())
}
