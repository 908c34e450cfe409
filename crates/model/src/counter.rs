//! The things that are counted, and their levels.

use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Serialize};

use crate::{Bucket, Sku, WarehouseId};

/// Something that reservations take from.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Counter {
    /// One SKU in one warehouse.
    Cell(WarehouseId, Sku),
    /// The shipments that leave one warehouse on one day. Its `on_hand` counts those that have left.
    Capacity(WarehouseId, Date),
}

impl Counter {
    pub fn warehouse(&self) -> &WarehouseId {
        match self {
            Self::Cell(warehouse, _) | Self::Capacity(warehouse, _) => warehouse,
        }
    }

    pub fn bucket(&self) -> Bucket {
        self.warehouse().bucket()
    }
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
    /// The running total of changes to `on_hand` other than counts. A late count adds what flowed since.
    pub flow: i64,
    /// How many changes came with their own `occurred_at`, modulo 2¹⁶. Those may belong before a count in flight.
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

    fn promised(&self) -> i64 {
        i64::from(self.held) + i64::from(self.committed)
    }
}
