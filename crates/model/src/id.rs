//! Ids that the service mints, and the buckets that place things in partitions.

use std::{fmt, str::FromStr};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::WarehouseId;

/// One of 4,096 fixed hash buckets. A thing keeps its bucket when the number of partitions changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bucket(u16);

impl Bucket {
    const COUNT: u16 = 4096;

    pub const fn new(bits: u16) -> Self {
        Self(bits % Self::COUNT)
    }

    /// FNV-1a, folded. Stored data depends on it, so it can never change.
    pub fn of(bytes: &[u8]) -> Self {
        let hash = bytes.iter().fold(0x811c_9dc5_u32, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        Self::new((hash ^ (hash >> 12) ^ (hash >> 24)) as u16)
    }

    pub const fn get(self) -> u16 {
        self.0
    }

    pub const fn partition(self, partitions: u16) -> u16 {
        self.0 % partitions
    }
}

impl WarehouseId {
    /// All of a warehouse's counters share a bucket, so that a stock request is one atomic script.
    pub fn bucket(&self) -> Bucket {
        Bucket::of(self.and_pool().0.as_bytes())
    }
}

/// A version 7 UUID, so ids sort by age, whose 12 bits after the version are its home bucket.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
pub struct ReservationId(pub Uuid);

impl ReservationId {
    pub fn new(now: Timestamp, home: Bucket, random: u64) -> Self {
        let high = (now.as_millisecond() as u64) << 16 | 0x7000 | u64::from(home.get());
        Self(Uuid::from_u64_pair(high, random >> 2 | 1 << 63))
    }

    pub fn bucket(self) -> Bucket {
        Bucket::new(self.0.as_u64_pair().0 as u16)
    }

    /// The public id of this reservation's shipment with that number.
    pub fn shipment(self, number: u32) -> Uuid {
        let (high, low) = self.0.as_u64_pair();
        Uuid::from_u64_pair(high, low ^ u64::from(number).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 2)
    }
}

impl fmt::Display for ReservationId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for ReservationId {
    type Err = uuid::Error;

    fn from_str(text: &str) -> Result<Self, uuid::Error> {
        text.parse().map(Self)
    }
}

/// Names one request across all its repeats: a hash of the client's idempotency key, or random without one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OperationId(pub Uuid);

impl OperationId {
    /// The home of the reservation that this operation creates.
    pub fn bucket(self) -> Bucket {
        Bucket::of(self.0.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reservation_id_carries_its_bucket() {
        for bits in [0, 1, 2049, 4095] {
            let id = ReservationId::new(Timestamp::MAX, Bucket::new(bits), u64::MAX);
            assert_eq!((id.bucket().get(), id.0.get_version_num()), (bits, 7));
        }
    }

    #[test]
    fn buckets_never_change() {
        // FNV-1a of "a" is 0xe40c292c.
        assert_eq!(Bucket::of(b"a").get(), 0x92c ^ 0x0c2 ^ 0x0e4);
    }
}
