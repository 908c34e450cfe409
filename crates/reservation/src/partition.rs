//! One partition: the unit of atomicity, with its own journal and epoch.

use std::sync::{Arc, OnceLock};

use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use redis::{ToRedisArgs, Value};
use stockroute_model::{Epoch, later};
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep_until},
};

use crate::{
    Error, Outcome, RecordKey, Redis, Slots, Status,
    current::Write,
    hex,
    jobs::{Queues, ReadJob, WriteJob},
    keys::{self, Key},
    mirror::Mirror,
    script::{SWEEP, Script},
};

/// Some 700 orders. A sale waits for the append that is under way and then for its own.
const APPEND_BYTES: u64 = 512 << 10;
/// More waiting reads or writes than this could not be served within their deadlines.
const MAX_QUEUED: usize = 16_384;
const SWEEP_BATCH: usize = 500;
/// How much of the journal is kept in memory. New orders are paced before the relay is this far behind.
const TAIL_PAGES: u64 = 4;

pub struct Partition {
    pub number: u16,
    /// A page of the journal is sized to about this, from the backlog's average entry.
    pub page_bytes: u64,
    pub(crate) redis: Arc<Redis>,
    pub(crate) keys: [String; 7],
    pub(crate) mirror: Mirror,
    pub(crate) max_backlog_bytes: u64,
    queue: mpsc::Sender<WriteJob>,
    pub(crate) reads: mpsc::Sender<ReadJob>,
    /// The epoch that the ledger vouches for, and how much of its journal the ledger has.
    trusted: Mutex<Option<(Epoch, u64)>>,
    /// Redis's last answer, and when it came.
    heard: Mutex<Option<(Instant, Status)>>,
    pub(crate) newer_record: OnceLock<u32>,
}

impl Partition {
    /// Comes with the queues that must be served for it to work.
    pub(crate) fn new(
        number: u16,
        of: u16,
        redis: Arc<Redis>,
        slots: Arc<Slots>,
        max_backlog_bytes: u64,
    ) -> (Arc<Self>, Queues) {
        let ((queue, jobs), (reads, read_jobs)) = (mpsc::channel(MAX_QUEUED), mpsc::channel(MAX_QUEUED));
        let partition = Arc::new(Self {
            number,
            page_bytes: page_bytes(of),
            redis,
            keys: keys::of(number),
            mirror: Mirror::new(slots, TAIL_PAGES * page_bytes(of)),
            max_backlog_bytes,
            queue,
            reads,
            trusted: Mutex::default(),
            heard: Mutex::default(),
            newer_record: OnceLock::new(),
        });
        (partition, Queues { writes: jobs, reads: read_jobs })
    }

    /// Lets reads and writes through while Redis is in this epoch and has the journal up to this entry.
    pub fn trust(&self, epoch: Epoch, committed: u64) {
        *self.trusted.lock() = Some((epoch, committed));
    }

    pub fn distrust(&self) {
        *self.trusted.lock() = None;
    }

    pub fn epoch(&self) -> Result<Epoch, Error> {
        self.trusted().map(|(epoch, _)| epoch)
    }

    /// Redis's time, as of its last answer plus what has passed here since.
    pub fn now(&self) -> Timestamp {
        let time = self.time_at(Instant::now());
        Timestamp::from_microsecond(time.as_microsecond()).unwrap_or(time)
    }

    /// How much journal the ledger lacked at Redis's last answer.
    pub fn backlog_bytes(&self) -> u64 {
        self.last_status().map_or(0, |status| status.backlog_bytes)
    }

    /// The status in Redis's last answer.
    #[doc(hidden)]
    pub fn last_status(&self) -> Option<Status> {
        self.heard.lock().map(|(_, status)| status)
    }

    /// The format of a newer release's record, once this node has read one. It must then stop serving.
    #[doc(hidden)]
    pub fn newer_record_met(&self) -> Option<u32> {
        self.newer_record.get().copied()
    }

    /// When Redis does not answer, this returns only once the write can no longer land.
    #[doc(hidden)]
    pub async fn apply(&self, write: &Write) -> Result<Outcome, Error> {
        let (answer, answered) = oneshot::channel();
        let job = (write.encode(self.time_at(write.deadline))?, answer);
        self.queue.try_send(job).map_err(|_| Error::Overloaded)?;
        let outcome = answered.await.unwrap_or_else(|_| Err(Error::cut_short()));
        if matches!(outcome, Err(Error::Unknown(_))) {
            sleep_until(write.deadline).await;
        }
        outcome
    }

    /// A round of housekeeping. Returns the records that are due, and whether another round has work.
    ///
    /// A finished record is forgotten only if the ledger's tables have its entry: one up to `projected`.
    #[doc(hidden)]
    pub async fn sweep_up_to(&self, epoch: Epoch, projected: u64) -> Result<(Vec<RecordKey>, bool), Error> {
        let (_, reply) = self.call(&SWEEP, &(hex::encode(epoch.0), SWEEP_BATCH, projected)).await?;
        let (due, more): (Vec<Vec<u8>>, bool) = redis::from_redis_value(Value::Array(reply))?;
        Ok((due.iter().filter_map(|key| RecordKey::decode(key)).collect(), more))
    }

    pub(crate) async fn call(&self, script: &Script, args: &impl ToRedisArgs) -> Result<(Status, Vec<Value>), Error> {
        let mut reply = match script.run(&self.redis, &self.keys, args).await? {
            Value::Array(reply) if !reply.is_empty() => reply,
            _ => return Err(Error::Unknown("a script's reply has no status".into())),
        };
        let status = Status::decode(reply.remove(0))?;
        *self.heard.lock() = Some((Instant::now(), status));
        Ok((status, reply))
    }

    pub(crate) fn key(&self, key: Key) -> &str {
        &self.keys[key as usize]
    }

    pub(crate) fn trusted(&self) -> Result<(Epoch, u64), Error> {
        self.trusted.lock().ok_or(Error::Closed)
    }

    fn time_at(&self, instant: Instant) -> Timestamp {
        let heard = self.heard.lock().map(|(seen, status)| (seen, status.now));
        let (seen, time) = heard.unwrap_or_else(|| (Instant::now(), Timestamp::now()));
        let span = |duration| SignedDuration::try_from(duration).unwrap_or(SignedDuration::MAX);
        later(time, span(instant.duration_since(seen)) - span(seen.duration_since(instant)))
    }
}

/// The partitions share an append, but one that is busy alone must still get a useful part of it.
fn page_bytes(partitions: u16) -> u64 {
    APPEND_BYTES / u64::from(partitions.clamp(1, 4))
}
