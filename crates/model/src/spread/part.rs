//! The counters that a shard is made of.

use crate::{Bucket, WarehouseId};

named_enum! {
    /// One of a shard's counters.
    #[derive(PartialOrd, Ord)]
    Part {
        /// In the shard's partition: `on_hand` is what it has, and `held` is what holds have taken of that.
        /// Its `flow` less its `on_hand` is all that it has ever given back.
        Allowance = "allowance",
        /// In the shard's partition: `flow` is all that it has ever received.
        Received = "received",
        /// Beside the cell: `flow` is all that the cell has ever lent to the shard.
        Lent = "lent",
        /// Beside the cell: `flow` is all that has ever come back.
        Recovered = "recovered",
        /// Beside the cell, as shard 0 for all shards: `committed` is what sales that are not yet decided have taken
        /// over. The cell counts those units both as held and as committed.
        Pledged = "pledged",
    }
}

impl Part {
    /// Consecutive shards are in consecutive partitions.
    pub(crate) fn bucket(self, warehouse: &WarehouseId, shard: u16) -> Bucket {
        match self {
            Self::Allowance | Self::Received => Bucket::new(shard),
            Self::Lent | Self::Recovered | Self::Pledged => warehouse.bucket(),
        }
    }
}
