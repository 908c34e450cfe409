//! The partitions of one installation, and where in a cluster each lives.

use std::{collections::HashSet, sync::Arc};

use redis::cluster_routing::Slot;
use stockroute_model::Bucket;

use crate::{Partition, Redis, Slots};

const SLOTS: u16 = 16_384;

pub struct Matrix {
    pub redis: Arc<Redis>,
    pub slots: Arc<Slots>,
    partitions: Vec<Arc<Partition>>,
}

impl Matrix {
    /// Past this, a partition's share of the buckets is too coarse to be even.
    pub const MAX_PARTITIONS: u16 = 256;

    pub fn new(redis: Arc<Redis>, partitions: u16, max_backlog_bytes: u64) -> Self {
        let slots = Arc::<Slots>::default();
        let start = |number| Partition::start(number, redis.clone(), slots.clone(), max_backlog_bytes);
        let partitions = (0..partitions.clamp(1, Self::MAX_PARTITIONS)).map(start).collect();
        Self { redis, slots, partitions }
    }

    pub fn partitions(&self) -> &[Arc<Partition>] {
        &self.partitions
    }

    pub fn count(&self) -> u16 {
        self.partitions.len() as u16
    }

    pub fn of(&self, bucket: Bucket) -> &Arc<Partition> {
        &self.partitions[usize::from(bucket.partition(self.count()))]
    }
}

/// A hash tag whose slot is the partition's number with its bits reversed.
///
/// However many partitions there are, they are then spread evenly over the slots, and so over primaries that own
/// ranges of them.
pub(crate) fn hash_tag(partition: u16) -> String {
    let width = SLOTS / Matrix::MAX_PARTITIONS;
    let first = u16::from((partition as u8).reverse_bits()) * width;
    let slots: HashSet<_> = (first..first + width).filter_map(Slot::new).collect();
    let is_placed = |tag: &String| slots.contains(&Slot::for_key(tag));
    (0_u32..).map(|salt| format!("{partition}.{salt}")).find(is_placed).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn partitions_spread_evenly_over_ranges_of_slots() {
        let slots: Vec<_> = (0..32).map(|partition| Slot::for_key(hash_tag(partition))).collect();
        for primaries in [3, 4, 6] {
            let width = SLOTS.div_ceil(primaries);
            for primary in 0..primaries {
                let owned = (primary * width..(primary + 1) * width).filter_map(Slot::new);
                let share = owned.filter(|slot| slots.contains(slot)).count() as u16;
                assert!((32 / primaries..=32 / primaries + 1).contains(&share), "{share} of {primaries}");
            }
        }
    }
}
