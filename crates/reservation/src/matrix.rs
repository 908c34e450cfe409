//! The partitions of one installation, and where in a cluster each lives.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    sync::Arc,
};

use redis::cluster_routing::Slot;
use stockroute_model::{Bucket, Sku, Spread, WarehouseId};

use crate::{Offer, Partition, Redis, Slots, copy::Snapshot};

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
        let start = |number| Partition::start(number, partitions, redis.clone(), slots.clone(), max_backlog_bytes);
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

    /// Each SKU's offers in the copies of some partitions. A spread cell's counts what its shards have.
    pub fn offers<'a>(partitions: impl IntoIterator<Item = &'a Arc<Partition>>, skus: &[&Sku]) -> Vec<Vec<Offer>> {
        let (mut offers, mut spare) = (vec![Vec::new(); skus.len()], BTreeMap::<_, i64>::new());
        for partition in partitions {
            partition.with_copy(|copy| {
                for (index, &sku) in skus.iter().enumerate() {
                    offers[index].extend(copy.cells.get(sku).into_iter().flatten());
                    for (&slot, spread) in copy.spreads.get(sku).into_iter().flatten() {
                        *spare.entry((index, slot)).or_default() += spread.spare() + i64::from(spread.pledged());
                    }
                }
            });
        }
        for ((index, slot), units) in spare {
            for offer in offers[index].iter_mut().filter(|offer: &&mut Offer| offer.slot == slot) {
                *offer = offer.with_free(i64::from(offer.free) + units);
            }
        }
        offers
    }

    /// What a cell's own counter has free in the copy, if the cell exists.
    pub fn unlent(&self, warehouse: &WarehouseId, sku: &Sku) -> Option<i32> {
        let slot = self.slots.of(warehouse);
        self.of(warehouse.bucket()).with_copy(|copy| {
            let offer = copy.cells.get(sku)?.iter().find(|offer| offer.slot == slot)?;
            let pledged = copy.spreads.get(sku).and_then(|spreads| spreads.get(&slot)).map_or(0, Spread::pledged);
            Some(offer.free.saturating_add_unsigned(pledged))
        })
    }

    /// A cell's shards in the copies, if it has ever been spread.
    pub fn spread(&self, warehouse: &WarehouseId, sku: &Sku) -> Option<Spread> {
        let part = |copy: &Snapshot| copy.spreads.get(sku)?.get(&self.slots.of(warehouse)).cloned();
        let home = self.of(warehouse.bucket());
        let mut spread = home.with_copy(part)?;
        for partition in self.partitions.iter().filter(|partition| partition.number != home.number) {
            spread.parts.extend(partition.with_copy(part).into_iter().flat_map(|spread| spread.parts));
        }
        Some(spread)
    }

    /// The shards of every cell that has ever been spread.
    pub fn spreads(&self) -> Vec<Spread> {
        let mut cells = BTreeSet::new();
        for partition in &self.partitions {
            partition.with_copy(|copy| {
                let spreads = copy.spreads.values().flat_map(BTreeMap::values);
                cells.extend(spreads.map(|spread| (spread.warehouse.clone(), spread.sku.clone())));
            });
        }
        cells.iter().filter_map(|(warehouse, sku)| self.spread(warehouse, sku)).collect()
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
