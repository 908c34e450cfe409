//! A home or a leg in Redis: its key, and what is stored with it.

use bytes::{Buf, BufMut};
use stockroute_journal::record;
use stockroute_model::{Position, ReservationId, current::Record};
use uuid::Uuid;

use crate::{Error, Status};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum RecordKey {
    Home(ReservationId),
    Leg(ReservationId),
}

/// A random number that tells one write of a record from every other. The reservation's version would not do: after
/// Redis has lost some writes, other steps take the same versions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp(pub(crate) u64);

#[derive(Debug, Clone)]
pub struct Stored {
    pub record: Record,
    pub stamp: Stamp,
    /// What the ledger must have before this record is shown to anyone.
    pub pending: Option<Position>,
}

impl From<&Record> for RecordKey {
    fn from(record: &Record) -> Self {
        match record {
            Record::Home(home) => Self::Home(home.id),
            Record::Leg(leg) => Self::Leg(leg.id),
        }
    }
}

impl RecordKey {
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
        Ok(Self { record: record::unpack(bytes)?, stamp, pending })
    }

    /// A record that the ledger already has.
    pub(crate) fn encode(record: &Record) -> Vec<u8> {
        let mut out = Stamp::fresh().0.to_be_bytes().to_vec();
        out.put_bytes(0, 12);
        record::pack(record, &mut out);
        out
    }
}
