//! The things that are counted, and their levels.

use compact_str::CompactString;
use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Deserializer, Serialize};
use uuid::Uuid;

use crate::{Bucket, Part, Sku, WarehouseId, supply::Pool};

/// Something that reservations take from.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Counter {
    /// One SKU in one warehouse; or in one of its pools, under an id such as `east/damaged`.
    Cell(#[serde(deserialize_with = "warehouse_or_pool")] WarehouseId, Sku),
    /// The shipments that leave one warehouse on one day. Its `on_hand` counts those that have left.
    Capacity(WarehouseId, Date),
    /// What one customer has of a product with a limit, by its [`crate::Quota`]. Its `on_hand` counts what was bought.
    Purchases(Uuid),
    /// Part of one shard of a cell: see [`crate::Spread`].
    Shard(WarehouseId, Sku, u16, Part),
}

impl Counter {
    /// The cell that this is, or is a shard of.
    pub fn cell(&self) -> Option<(&WarehouseId, &Sku)> {
        match self {
            Self::Cell(..) if self.is_pool() => None,
            Self::Cell(warehouse, sku) | Self::Shard(warehouse, sku, ..) => Some((warehouse, sku)),
            Self::Capacity(..) | Self::Purchases(_) => None,
        }
    }

    #[doc(hidden)]
    pub fn is_pool(&self) -> bool {
        matches!(self, Self::Cell(place, _) if place.and_pool().1.is_some())
    }

    /// The warehouse, the pool and the SKU, if it is a pool's counter.
    #[doc(hidden)]
    pub fn pool(&self) -> Option<(WarehouseId, Pool, &Sku)> {
        let Self::Cell(place, sku) = self else { return None };
        let (warehouse, pool) = place.and_pool();
        let pool = pool?.parse().ok()?;
        Some((warehouse.parse().ok()?, pool, sku))
    }

    pub fn bucket(&self) -> Bucket {
        match self {
            Self::Cell(warehouse, _) | Self::Capacity(warehouse, _) => warehouse.bucket(),
            Self::Purchases(id) => Bucket::of(id.as_bytes()),
            Self::Shard(warehouse, _, shard, part) => part.bucket(warehouse, *shard),
        }
    }
}

fn warehouse_or_pool<'de, D: Deserializer<'de>>(deserializer: D) -> Result<WarehouseId, D::Error> {
    WarehouseId::of_counter(&CompactString::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

/// A counter's whole state. The default is that of a counter that does not exist.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Levels {
    pub on_hand: u32,
    pub held: u32,
    pub committed: u32,
    pub safety_stock: u32,
    pub unit_cost: u32,
    /// Grows by one with each movement.
    pub version: u64,
    /// The running total of changes to `on_hand` other than counts, each in full even if `on_hand` had too few. A late
    /// count adds what flowed since.
    pub flow: i64,
    /// How many changes came with their own `occurred_at` or were write-offs, modulo 2¹⁶. A count in flight must be worked
    /// out again after one of those.
    pub backdated: u16,
    pub counted_at: Option<Timestamp>,
}

impl Levels {
    /// What can still be sold; below zero when promises and safety stock exceed the shelf.
    pub fn free(&self) -> i64 {
        i64::from(self.on_hand) - self.promised() - i64::from(self.safety_stock)
    }

    pub fn available(&self) -> u32 {
        self.free().max(0) as u32
    }

    /// The promised units that are not there.
    pub fn short(&self) -> u32 {
        (self.promised() - i64::from(self.on_hand)).max(0) as u32
    }

    /// The units that can be removed without breaking a promise.
    pub fn unpromised(&self) -> u32 {
        (i64::from(self.on_hand) - self.promised()).max(0) as u32
    }

    /// The units that are held or committed.
    #[doc(hidden)]
    pub fn promised(&self) -> i64 {
        i64::from(self.held) + i64::from(self.committed)
    }
}
