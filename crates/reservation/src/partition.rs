//! One partition: the unit of atomicity, with its own journal and epoch.

use std::sync::Arc;

use bytes::{Buf, BufMut};
use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use redis::{ToRedisArgs, Value};
use stockroute_journal::Packed;
use stockroute_model::{Epoch, Position, Record, ReservationId, later};
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep_until},
};
use uuid::Uuid;

use crate::{
    Error, Outcome, Redis, Slots, Status, Write,
    batch::{self, Job},
    hex, journal,
    mirror::Mirror,
    read,
    script::{SWEEP, Script},
};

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
    queue: mpsc::Sender<Job>,
    pub(crate) reads: mpsc::Sender<read::Job>,
    /// The epoch that the ledger vouches for, and how much of its journal the ledger has.
    trusted: Mutex<Option<(Epoch, u64)>>,
    /// Redis's last answer, and when it came.
    heard: Mutex<Option<(Instant, Status)>>,
}

/// A partition's keys, in the order of `lua/include/partition.lua`.
#[derive(Clone, Copy)]
pub(crate) enum Key {
    Counters = 1,
    Records = 2,
    Deadlines = 3,
    Markers = 5,
    Journal = 6,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum RecordKey {
    Home(ReservationId),
    Leg(ReservationId),
}

/// Tells one write of a record from every other. A version would not: a fork reuses versions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp(pub(crate) u64);

#[derive(Debug, Clone)]
pub struct Stored {
    pub record: Record,
    pub stamp: Stamp,
    /// What the ledger must have before this record is shown to anyone.
    pub pending: Option<Position>,
}

impl Partition {
    pub(crate) fn start(
        number: u16,
        of: u16,
        redis: Arc<Redis>,
        slots: Arc<Slots>,
        max_backlog_bytes: u64,
    ) -> Arc<Self> {
        let tag = crate::matrix::hash_tag(number);
        let names = ["meta", "counters", "records", "deadlines", "finished", "markers", "journal"];
        let ((queue, jobs), (reads, read_jobs)) = (mpsc::channel(MAX_QUEUED), mpsc::channel(MAX_QUEUED));
        let partition = Arc::new(Self {
            number,
            page_bytes: journal::page_bytes(of),
            redis,
            keys: names.map(|name| format!("stockroute:{{{tag}}}:{name}")),
            mirror: Mirror::new(slots, TAIL_PAGES * journal::page_bytes(of)),
            max_backlog_bytes,
            queue,
            reads,
            trusted: Mutex::default(),
            heard: Mutex::default(),
        });
        tokio::spawn(batch::run(Arc::downgrade(&partition), jobs));
        tokio::spawn(read::run(Arc::downgrade(&partition), read_jobs));
        partition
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

    /// When Redis does not answer, this returns only once the write can no longer land.
    pub async fn write(&self, write: &Write) -> Result<Outcome, Error> {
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

impl RecordKey {
    pub fn of(record: &Record) -> Self {
        match record {
            Record::Home(home) => Self::Home(home.id),
            Record::Leg(leg) => Self::Leg(leg.id),
        }
    }

    pub(crate) fn encode(self) -> [u8; 17] {
        let (mut key, id) = match self {
            Self::Home(id) => ([b'h'; 17], id),
            Self::Leg(id) => ([b'l'; 17], id),
        };
        key[1..].copy_from_slice(id.0.as_bytes());
        key
    }

    pub(crate) fn decode(key: &[u8]) -> Option<Self> {
        let (kind, id) = key.split_first()?;
        let id = ReservationId(Uuid::from_slice(id).ok()?);
        Some(if *kind == b'h' { Self::Home(id) } else { Self::Leg(id) })
    }
}

impl Stamp {
    /// What a write expects of a record that is not in Redis.
    pub const ABSENT: Self = Self(0);

    pub(crate) fn fresh() -> Self {
        Self(rand::random_range(1..=u64::MAX))
    }
}

impl Stored {
    pub(crate) fn decode(mut bytes: &[u8], status: &Status) -> Result<Self, Error> {
        let (stamp, _written, durable) = (Stamp(bytes.try_get_u64()?), bytes.try_get_uint(6)?, bytes.try_get_uint(6)?);
        let pending = (durable > status.committed.number).then_some(status.head);
        Ok(Self { record: Packed::take(&mut bytes)?, stamp, pending })
    }

    /// A record that the ledger already has.
    pub(crate) fn encode(record: &Record) -> Vec<u8> {
        let mut out = Stamp::fresh().0.to_be_bytes().to_vec();
        out.put_bytes(0, 12);
        record.put(&mut out);
        out
    }
}
