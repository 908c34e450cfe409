//! One atomic change to one partition, and what can come of it.

use std::io::Write as _;

use bytes::{Buf, BufMut};
use jiff::Timestamp;
use stockroute_journal::{ChangeWriter, codec};
use stockroute_model::{
    Attempt, Cause, Counter, Due, Epoch, Levels, Marker, Move, Movement, OperationId, Position, ReservationId, SERVICE,
    Window, current::Record,
};
use tokio::time::Instant;
use uuid::Uuid;

use crate::{Error, RecordKey, Stamp};

/// A header is in three parts: of the write itself, of its record and of its marker. The last two begin with a slot.
pub(crate) const HEADER_BYTES: usize = MARKER_PART + 47;
const RECORD_PART: usize = 43;
const MARKER_PART: usize = RECORD_PART + 35;
/// A record's time goes to a sorted set as text, of sixteen digits.
const LATEST_DUE: i64 = 9_999_999_999_999_999;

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

/// A write packed for `lua/apply.lua`, but for the slots of its keys, which depend on its batch.
pub(crate) struct Encoded {
    header: [u8; HEADER_BYTES],
    pub(crate) frees: bool,
    pub(crate) record_key: Option<RecordKey>,
    pub(crate) operation: Option<OperationId>,
    pub(crate) moves: Vec<Move>,
    pub(crate) change: ChangeWriter,
    pub(crate) record: Vec<u8>,
}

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

    pub(crate) fn encode(&self, deadline: Timestamp) -> Result<Encoded, Error> {
        // A write with no cause is not journaled. But later movements are worked out from the earlier ones, so a write
        // that has moves is given a cause if it lacks one.
        let unexplained = (self.cause.is_none() && !self.moves.is_empty()).then(|| Cause::new(SERVICE, "unexplained"));
        let cause = self.cause.as_ref().or(unexplained.as_ref());

        let mut header = [0; HEADER_BYTES];
        let mut part = &mut header[..RECORD_PART];
        // Each part has just the room that it needs, so no write to it can fail.
        let _ = write!(part, "{:016x}", self.epoch.0);
        for time in [Some(deadline), self.window.from, self.window.until] {
            part.put_f64(codec::microseconds(time) as f64);
        }
        part.put_slice(&[cause.is_some().into(), self.durable.into(), self.frees.into()]);

        let mut record = Vec::new();
        if let Some(put) = &self.put {
            put.record.check().map_err(|invalid| Error::Corrupt(invalid.to_string()))?;
            record.reserve(384);
            stockroute_journal::record::pack(&put.record, &mut record);
            put.put_header(&mut header[RECORD_PART + 2..MARKER_PART]);
        }
        let marked = self.mark.map(|mark| mark.put_header(&mut header[MARKER_PART + 2..]));
        let completed = marked.filter(|_| matches!(self.mark, Some(Mark::Complete(..))));
        Ok(Encoded {
            header,
            frees: self.frees,
            record_key: self.put.as_ref().map(|put| RecordKey::from(&put.record)),
            operation: marked.map(|marker| marker.operation),
            moves: self.moves.clone(),
            change: ChangeWriter::new(cause, completed, record.len(), self.moves.len()),
            record,
        })
    }
}

impl Encoded {
    /// About what it adds to a call.
    pub(crate) fn size(&self) -> usize {
        const A_MOVE_WITH_ITS_COUNTER: usize = 128;
        HEADER_BYTES + self.change.bytes().len() + self.record.len() + self.moves.len() * A_MOVE_WITH_ITS_COUNTER
    }

    pub(crate) fn put_header(&self, out: &mut Vec<u8>, record_slot: u16, marker_slot: u16) {
        let mut header = self.header;
        (&mut header[RECORD_PART..]).put_u16(record_slot);
        (&mut header[MARKER_PART..]).put_u16(marker_slot);
        out.put_slice(&header);
    }
}

impl Mark {
    fn put_header(self, mut part: &mut [u8]) -> Marker {
        let (mode, marker, attempt) = match self {
            Self::Claim(marker, attempt) => (1, marker, attempt),
            Self::Complete(marker, attempt) => (2, marker, attempt),
            Self::Unclaim(marker, attempt) => (3, marker, attempt),
        };
        part.put_u8(mode);
        part.put_i64(marker.fingerprint);
        part.put_u32(seconds(marker.expires_at));
        part.put_slice(marker.reservation.map_or(Uuid::nil(), |id| id.0).as_bytes());
        part.put_u128(attempt.0.into());
        marker
    }
}

impl Put {
    pub fn new(record: Record, expected: Stamp, now: Timestamp) -> Self {
        Self { due: record.due(now), record, expected, stamp: Stamp::fresh() }
    }

    fn put_header(&self, mut part: &mut [u8]) {
        let (due, at) = match self.due {
            Due::Never => (0, None),
            Due::At(at) => (1, Some(at)),
            Due::Forget(at) => (2, Some(at)),
        };
        part.put_u64(self.expected.0);
        part.put_u64(self.stamp.0);
        part.put_u8(due);
        let _ = write!(part, "{:016}", codec::microseconds(at).min(LATEST_DUE));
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
