//! The partitions of one installation, and where in a cluster each lives.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use jiff::Timestamp;
use stockroute_model::{Bucket, Sku, Spread, WarehouseId};

use crate::{Offer, Partition, Redis, Slots, batch, copy::LevelCopy, keys, read};

pub struct Matrix {
    pub redis: Arc<Redis>,
    pub slots: Arc<Slots>,
    partitions: Vec<Arc<Partition>>,
}

impl Matrix {
    /// Past this, a partition's share of the buckets is too coarse to be even.
    pub const MAX_PARTITIONS: u16 = keys::MAX_PARTITIONS;

    pub fn new(redis: Arc<Redis>, partitions: u16, max_backlog_bytes: u64) -> Self {
        let slots = Arc::<Slots>::default();
        let start = |number| {
            let (partition, queues) =
                Partition::new(number, partitions, redis.clone(), slots.clone(), max_backlog_bytes);
            tokio::spawn(batch::run(Arc::downgrade(&partition), queues.writes));
            tokio::spawn(read::run(Arc::downgrade(&partition), queues.reads));
            partition
        };
        let partitions = (0..partitions.clamp(1, Self::MAX_PARTITIONS)).map(start).collect();
        Self { redis, slots, partitions }
    }

    pub fn partitions(&self) -> &[Arc<Partition>] {
        &self.partitions
    }

    pub fn count(&self) -> u16 {
        self.partitions.len() as u16
    }

    /// Redis's time, by the first partition's clock.
    #[doc(hidden)]
    pub fn now(&self) -> Timestamp {
        self.partitions[0].now()
    }

    pub fn of(&self, bucket: Bucket) -> &Arc<Partition> {
        &self.partitions[usize::from(bucket.partition(self.count()))]
    }

    /// Each SKU's offers in the copies of some partitions. A spread cell's counts what its shards have. Units that
    /// are about to make up for an inbound that is short are not on offer.
    pub fn offers<'a>(partitions: impl IntoIterator<Item = &'a Arc<Partition>>, skus: &[&Sku]) -> Vec<Vec<Offer>> {
        let (mut offers, mut spare) = (vec![Vec::new(); skus.len()], BTreeMap::<_, i64>::new());
        let mut shortfalls = Vec::new();
        for partition in partitions {
            partition.with_copy(|copy| {
                for (index, &sku) in skus.iter().enumerate() {
                    shortfalls.extend(copy.pools.shortfalls(sku).map(|(slot, units)| (index, slot, units)));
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
        for (index, slot, units) in shortfalls {
            for offer in offers[index].iter_mut().filter(|offer| offer.slot == slot && offer.free > 0) {
                offer.free = offer.free.saturating_sub_unsigned(units).max(0);
            }
        }
        offers
    }

    /// Whether the copy has this cell.
    #[doc(hidden)]
    pub fn has_cell(&self, warehouse: &WarehouseId, sku: &Sku) -> bool {
        self.unlent(warehouse, sku).is_some()
    }

    /// For each of these SKUs, whether the copy has its cell in a warehouse.
    #[doc(hidden)]
    pub fn has_cells<'a>(&self, warehouse: &WarehouseId, skus: impl Iterator<Item = &'a Sku>) -> Vec<bool> {
        let (slot, mut skus, mut found) = (self.slots.of(warehouse), skus.peekable(), Vec::new());
        let has_slot = |offers: &Vec<Offer>| offers.binary_search_by_key(&slot, |offer| offer.slot).is_ok();
        while skus.peek().is_some() {
            let some = skus.by_ref().take(crate::following::SKUS_A_LOCK);
            self.of(warehouse.bucket())
                .with_copy(|copy| found.extend(some.map(|sku| copy.cells.get(sku).is_some_and(has_slot))));
        }
        found
    }

    /// How many cells a warehouse has in the copy.
    #[doc(hidden)]
    pub fn cells_in(&self, warehouse: &WarehouseId) -> u64 {
        let size = |slot| self.of(warehouse.bucket()).with_copy(|copy| copy.sizes.get(&slot).copied());
        self.slots.find(warehouse).and_then(size).unwrap_or(0)
    }

    /// What a cell's own counter has free in the copy, if the cell exists.
    pub fn unlent(&self, warehouse: &WarehouseId, sku: &Sku) -> Option<i32> {
        let slot = self.slots.of(warehouse);
        self.of(warehouse.bucket()).with_copy(|copy| {
            let offer = copy.cells.get(sku)?.iter().find(|offer| offer.slot == slot)?;
            let pledged = copy.spread(slot, sku).map_or(0, Spread::pledged);
            Some(offer.free.saturating_add_unsigned(pledged))
        })
    }

    /// A cell's shards in the copies, if it has ever been spread.
    pub fn spread(&self, warehouse: &WarehouseId, sku: &Sku) -> Option<Spread> {
        let part = |copy: &LevelCopy| copy.spread(self.slots.of(warehouse), sku).cloned();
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
