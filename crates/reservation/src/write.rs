//! One atomic change to one partition, and what can come of it.

use bytes::{Buf, BufMut};
use jiff::Timestamp;
use stockroute_model::{
    Attempt, Cause, Counter, Due, Epoch, Levels, Marker, Move, Movement, Position, Record, ReservationId, Window,
};
use tokio::time::Instant;
use uuid::Uuid;

use crate::{Error, RecordKey, Stamp, codec, packed::Packed};

/// Checks a marker, a record and every guard, and then changes all of them or none.
#[derive(Debug, Clone)]
pub struct Write {
    /// The epoch in which the things that it depends on were read.
    pub epoch: Epoch,
    /// Redis refuses it after this, so that a delayed write cannot land after its caller gave up.
    pub deadline: Instant,
    /// Whoever reads the result must wait for the ledger.
    pub durable: bool,
    /// It gives stock back, so it runs even when Redis or the backlog is full.
    pub frees: bool,
    pub window: Window,
    pub mark: Option<Mark>,
    pub put: Option<Put>,
    pub moves: Vec<Move>,
    /// With none, the write is not journaled: it may only claim a marker or reschedule a record.
    pub cause: Option<Cause>,
}

/// What a write does with its operation's marker. Each first looks whether the operation is already done.
#[derive(Debug, Clone, Copy)]
pub enum Mark {
    /// Keeps repeats of the operation out while one attempt prepares its legs.
    Claim(Marker, Attempt),
    Complete(Marker, Attempt),
    Unclaim(Marker, Attempt),
}

/// Replaces a record if it is still the one that was read.
#[derive(Debug, Clone)]
pub struct Put {
    pub record: Record,
    pub expected: Stamp,
    pub stamp: Stamp,
    pub due: Due,
}

#[derive(Debug, Clone)]
pub enum Outcome {
    Applied {
        position: Position,
        movements: Vec<Movement>,
    },
    /// The operation was carried out before.
    Replayed(Remembered),
    /// Another attempt at the operation holds its marker.
    InProgress,
    /// The record is no longer the one that was read.
    Conflict,
    /// It came after its deadline, or outside the step's window.
    OutsideWindow,
    /// These guards failed, at these true levels.
    Refused(Vec<(Counter, Fault, Levels)>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Short,
    Overfull,
    CountConflict,
    /// A count of an existing cell that says nothing of what it was based on.
    BlindCount,
    StaleFlow,
}

/// What Redis remembers of an operation that was carried out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Remembered {
    pub fingerprint: i64,
    pub reservation: Option<ReservationId>,
    /// What the ledger must have before the answer is given again.
    pub pending: Option<Position>,
}

/// A marker as `lua/include/partition.lua` lays it out.
pub(crate) struct StoredMarker {
    pub(crate) state: u8,
    pub(crate) fingerprint: i64,
    pub(crate) expires_at: Timestamp,
    pub(crate) entry: u64,
    pub(crate) reservation: Option<ReservationId>,
}

/// A write's four arguments to `lua/apply.lua`.
pub(crate) type Encoded = [Vec<u8>; 4];

impl Write {
    /// A write that does nothing yet.
    pub fn new(epoch: Epoch, deadline: Instant) -> Self {
        let window = Window::default();
        Self {
            epoch,
            deadline,
            durable: false,
            frees: false,
            window,
            mark: None,
            put: None,
            moves: vec![],
            cause: None,
        }
    }

    pub(crate) fn encode(&self, deadline: Timestamp) -> Encoded {
        let time = |time| codec::microseconds(time) as f64;
        let mut header = Vec::with_capacity(145);
        header.put_slice(codec::to_hex(self.epoch.0).as_bytes());
        header.put_f64(time(Some(deadline)));
        header.put_slice(&[self.durable.into(), self.frees.into()]);
        header.put_f64(time(self.window.from));
        header.put_f64(time(self.window.until));

        let mut record = Vec::new();
        if let Some(put) = &self.put {
            let (due, at) = match put.due {
                Due::Never => (0, None),
                Due::At(at) => (1, Some(at)),
                Due::Forget(at) => (2, Some(at)),
            };
            header.put_slice(&RecordKey::of(&put.record).encode());
            header.put_u64(put.expected.0);
            header.put_u64(put.stamp.0);
            header.put_u8(due);
            header.put_f64(time(at));
            record.reserve(320);
            put.record.put(&mut record);
        } else {
            header.put_bytes(0, 42);
        }

        let mut marker = None;
        if let Some(mark) = self.mark {
            let (mode, marked, attempt) = match mark {
                Mark::Claim(marked, attempt) => (1, marked, attempt),
                Mark::Complete(marked, attempt) => (2, *marker.insert(marked), attempt),
                Mark::Unclaim(marked, attempt) => (3, marked, attempt),
            };
            header.put_u8(mode);
            header.put_slice(marked.operation.0.as_bytes());
            header.put_i64(marked.fingerprint);
            header.put_u32(seconds(marked.expires_at));
            header.put_slice(marked.reservation.map_or(Uuid::nil(), |id| id.0).as_bytes());
            header.put_u128(attempt.0.into());
        } else {
            header.put_bytes(0, 61);
        }

        let mut memo = Vec::new();
        if let Some(cause) = &self.cause {
            memo.reserve(96);
            cause.put(&mut memo);
            marker.put(&mut memo);
        }
        [header, record, memo, codec::put_moves(&self.moves)]
    }
}

impl Put {
    pub fn new(record: Record, expected: Stamp, now: Timestamp) -> Self {
        Self { due: record.due(now), record, expected, stamp: Stamp::fresh() }
    }
}

impl StoredMarker {
    pub(crate) const CLAIMED: u8 = 0;
    const DONE: u8 = 1;
    const DURABLE: u8 = 2;

    pub(crate) fn decode(mut bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self {
            state: bytes.try_get_u8()?,
            fingerprint: bytes.try_get_i64()?,
            expires_at: codec::time(i64::from(bytes.try_get_u32()?) * 1_000_000)?,
            entry: bytes.try_get_uint(6)?,
            reservation: Some(Uuid::from_u128(bytes.try_get_u128()?)).filter(|id| !id.is_nil()).map(ReservationId),
        })
    }

    /// A marker that the ledger already has.
    pub(crate) fn encode(marker: &Marker) -> Vec<u8> {
        let mut out = vec![Self::DONE];
        out.put_i64(marker.fingerprint);
        out.put_u32(seconds(marker.expires_at));
        out.put_uint(0, 6);
        out.put_slice(marker.reservation.map_or(Uuid::nil(), |id| id.0).as_bytes());
        out
    }

    pub(crate) fn remembered(&self, status: &crate::Status) -> Remembered {
        let is_pending = self.state == Self::DURABLE && self.entry > status.committed.number;
        Remembered {
            fingerprint: self.fingerprint,
            reservation: self.reservation,
            pending: is_pending.then_some(status.head),
        }
    }
}

/// Rounded up, so that a marker never goes early.
fn seconds(time: Timestamp) -> u32 {
    u32::try_from(time.as_second() + 1).unwrap_or(u32::MAX)
}
