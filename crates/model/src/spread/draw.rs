//! What a hold has from a shard.

use serde::{Deserialize, Serialize};

use crate::{Counter, Part, Sku, WarehouseId};

/// A hold's units of one cell, taken from one of its shards.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draw {
    pub warehouse: WarehouseId,
    pub sku: Sku,
    pub shard: u16,
}

impl Draw {
    pub fn allowance(&self) -> Counter {
        Counter::Shard(self.warehouse.clone(), self.sku.clone(), self.shard, Part::Allowance)
    }
}
