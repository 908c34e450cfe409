//! A node's copy of one partition's allocations, by SKU for planning and by warehouse for lists.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    ops::Bound,
    sync::Arc,
};

use stockroute_model::{
    ChannelId, Levels, Sku, WarehouseId,
    supply::{Allocation, Allocations, Pool},
};

use crate::{Matrix, Partition};

#[derive(Default)]
pub(crate) struct AllocationCopy {
    /// By SKU, then by slot.
    cells: HashMap<Sku, BTreeMap<u32, Allocations>>,
    /// By slot.
    skus: HashMap<u32, BTreeSet<Sku>>,
}

impl AllocationCopy {
    /// Levels at version 0 remove the counter.
    pub(crate) fn set(&mut self, (slot, sku): (u32, &Sku), allocation: &Allocation, levels: &Levels) {
        let cells = self.cells.entry(sku.clone()).or_default();
        let (counters, skus) = (&mut cells.entry(slot).or_default().0, self.skus.entry(slot).or_default());
        _ = if levels.version > 0 { counters.insert(allocation.clone(), *levels) } else { counters.remove(allocation) };
        _ = if counters.is_empty() { skus.remove(sku) } else { skus.insert(sku.clone()) };
        if counters.is_empty() && cells.remove(&slot).is_some() && cells.is_empty() {
            self.cells.remove(sku);
        }
    }

    fn of(&self, slot: u32, sku: &Sku) -> Option<&Allocations> {
        self.cells.get(sku)?.get(&slot)
    }
}

#[doc(hidden)]
impl Matrix {
    /// One cell's, by the copy.
    pub fn allocations(&self, warehouse: &WarehouseId, sku: &Sku) -> Allocations {
        let slot = self.slots.of(warehouse);
        self.of(warehouse.bucket()).with_copy(|copy| copy.pools.allocations.of(slot, sku).cloned()).unwrap_or_default()
    }

    /// Those of some SKUs in some partitions, by each SKU's place in the list and by slot.
    pub fn allocations_of<'a>(
        partitions: impl IntoIterator<Item = &'a Arc<Partition>>,
        skus: &[&Sku],
    ) -> BTreeMap<(usize, u32), Allocations> {
        let mut found = BTreeMap::new();
        for partition in partitions {
            partition.with_copy(|copy| {
                let cells = &copy.pools.allocations.cells;
                for (index, &sku) in skus.iter().enumerate().filter(|_| !cells.is_empty()) {
                    found.extend(cells.get(sku).into_iter().flatten().map(|(slot, one)| ((index, *slot), one.clone())));
                }
            });
        }
        found
    }

    /// The next SKUs that have allocations in a warehouse, from one on.
    pub fn allocated_skus(&self, warehouse: &WarehouseId, from: Bound<&Sku>, limit: usize) -> Vec<Sku> {
        let slot = self.slots.of(warehouse);
        self.of(warehouse.bucket()).with_copy(|copy| {
            let skus = copy.pools.allocations.skus.get(&slot).into_iter();
            skus.flat_map(|skus| skus.range::<Sku, _>((from, Bound::Unbounded))).take(limit).cloned().collect()
        })
    }

    /// A SKU of which a channel has an allocation in force in a warehouse, if there is one.
    pub fn allocated_to(&self, warehouse: &WarehouseId, channel: &ChannelId) -> Option<Sku> {
        self.with_pools(warehouse, |pools| {
            let of_channel =
                pools.iter().filter(|(pool, _)| matches!(pool, Pool::Allocation(one) if one.channel == *channel));
            let mut counters = of_channel.flat_map(|(_, counters)| counters);
            counters.find(|(_, levels)| Allocation::figure(levels).is_some()).map(|(sku, _)| sku.clone())
        })
    }
}
