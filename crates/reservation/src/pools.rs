//! A node's copy of one partition's pools, and what it tells of supply.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use stockroute_model::{
    InboundId, Levels, Position, Sku, WarehouseId,
    supply::{Pool, Pools},
};

use crate::{Matrix, Partition, allocations::AllocationCopy, copy::Slots};

/// By warehouse and by the pool of an inbound's or a transfer's heading, or of backorders, the SKUs that have changed.
pub type Stirred = BTreeMap<(WarehouseId, Pool), BTreeSet<Sku>>;

#[derive(Default)]
pub(crate) struct PoolCopy {
    by_warehouse: BTreeMap<WarehouseId, Pools>,
    /// The pools that orders can wait for, or that a cell shows.
    by_sku: HashMap<Sku, BTreeSet<(WarehouseId, Pool)>>,
    /// How many lines of inbounds and transfers, and figures of allocations, each warehouse has.
    lines: HashMap<WarehouseId, u64>,
    senders: HashMap<InboundId, WarehouseId>,
    /// By SKU and then by slot, the inbounds that have promised more than they will bring, and how much more.
    short: HashMap<Sku, BTreeMap<(u32, InboundId), u32>>,
    stirred: Stirred,
    pub(crate) allocations: AllocationCopy,
}

impl PoolCopy {
    /// Levels at version 0 remove the counter. Unless they `replace` it, one that is there stays as it is.
    pub(crate) fn set(
        &mut self,
        (warehouse, pool, sku): (WarehouseId, Pool, &Sku),
        levels: &Levels,
        slots: &Slots,
        replace: bool,
    ) {
        let pools = self.by_warehouse.entry(warehouse.clone()).or_default();
        let counters = pools.entry(pool.clone()).or_default();
        let (existed, exists) = (counters.contains_key(sku), levels.version > 0);
        if existed && !replace {
            return;
        }
        _ = if exists { counters.insert(sku.clone(), *levels) } else { counters.remove(sku) };
        if counters.is_empty() {
            pools.remove(&pool);
        }
        if existed != exists {
            self.index(&warehouse, &pool, sku, exists);
        }
        match &pool {
            Pool::Incoming(id) => self.note_short(sku, (slots.of(&warehouse), id.clone()), levels.short()),
            Pool::Allocation(allocation) => self.allocations.set((slots.of(&warehouse), sku), allocation, levels),
            _ => {}
        }
        let heading = match pool {
            Pool::Inbound(id) | Pool::Incoming(id) | Pool::Arrived(id) => Pool::Inbound(id),
            Pool::Backorder | Pool::Transfer(_) => pool,
            _ => return,
        };
        self.stirred.entry((warehouse, heading)).or_default().insert(sku.clone());
    }

    /// A cell has changed, and may have units for its backorders, or for the orders that an inbound has failed.
    pub(crate) fn note_cell(&mut self, warehouse: &WarehouseId, slot: u32, sku: &Sku) {
        for (_, id) in self.short.get(sku).into_iter().flat_map(BTreeMap::keys).filter(|place| place.0 == slot) {
            self.stirred.entry((warehouse.clone(), Pool::Inbound(id.clone()))).or_default().insert(sku.clone());
        }
        let backorders = self.by_warehouse.get(warehouse).and_then(|pools| pools.get(&Pool::Backorder)?.get(sku));
        if backorders.is_some_and(|levels| levels.promised() > 0) {
            self.stirred.entry((warehouse.clone(), Pool::Backorder)).or_default().insert(sku.clone());
        }
    }

    /// The slot of each inbound that is short of a SKU, with the units that it lacks.
    pub(crate) fn shortfalls(&self, sku: &Sku) -> impl Iterator<Item = (u32, u32)> {
        self.short.get(sku).into_iter().flatten().map(|((slot, _), units)| (*slot, *units))
    }

    fn note_short(&mut self, sku: &Sku, place: (u32, InboundId), units: u32) {
        if units > 0 {
            self.short.entry(sku.clone()).or_default().insert(place, units);
        } else if self.short.get_mut(sku).is_some_and(|places| places.remove(&place).is_some() && places.is_empty()) {
            self.short.remove(sku);
        }
    }

    fn index(&mut self, warehouse: &WarehouseId, pool: &Pool, sku: &Sku, exists: bool) {
        match pool {
            Pool::Unsellable(_) | Pool::Backorder | Pool::Incoming(_) | Pool::Unsent(_) => {
                let (places, place) = (self.by_sku.entry(sku.clone()).or_default(), (warehouse.clone(), pool.clone()));
                _ = if exists { places.insert(place) } else { places.remove(&place) };
                if places.is_empty() {
                    self.by_sku.remove(sku);
                }
            }
            Pool::InboundLines(_) | Pool::TransferLines(_) | Pool::Allocation(_) => {
                let lines = self.lines.entry(warehouse.clone()).or_default();
                *lines = if exists { *lines + 1 } else { lines.saturating_sub(1) };
            }
            Pool::Transfer(id) if exists => _ = self.senders.insert(id.clone(), warehouse.clone()),
            Pool::Transfer(id) => _ = self.senders.remove(id),
            Pool::Inbound(_) | Pool::Arrived(_) | Pool::Allocations(_) => {}
        }
    }
}

#[doc(hidden)]
impl Partition {
    /// Looks at a warehouse's pools in the copy, and gives the entry that left them so. Every write waits meanwhile.
    pub fn with_pools<T>(&self, warehouse: &WarehouseId, look: impl FnOnce(&Pools) -> T) -> (T, Position) {
        self.with_copy(|copy| {
            let seen = look(copy.pools.by_warehouse.get(warehouse).unwrap_or(&Pools::new()));
            (seen, copy.at.map(|(_, position)| position).unwrap_or_default())
        })
    }

    /// Visits a SKU's unsellable, backorder, incoming and unsent counters, in one warehouse or in all. Each comes with
    /// all of its warehouse's pools.
    pub fn each_pool(
        &self,
        sku: &Sku,
        only: Option<&WarehouseId>,
        mut visit: impl FnMut(&WarehouseId, &Pool, &Levels, &Pools),
    ) {
        self.with_copy(|copy| {
            let places = copy.pools.by_sku.get(sku).into_iter().flatten();
            for (warehouse, pool) in places.filter(|(warehouse, _)| only.is_none_or(|only| only == warehouse)) {
                let pools = &copy.pools.by_warehouse[warehouse];
                visit(warehouse, pool, &pools[pool][sku], pools);
            }
        });
    }

    /// What has changed since this was last called, or since the copy was made.
    pub fn take_stirred(&self) -> Stirred {
        if self.with_copy(|copy| copy.pools.stirred.is_empty()) {
            return Stirred::new();
        }
        std::mem::take(&mut self.mirror.view.write().copy.pools.stirred)
    }
}

#[doc(hidden)]
impl Matrix {
    /// As [`Partition::with_pools`], in the warehouse's partition.
    pub fn with_pools<T>(&self, warehouse: &WarehouseId, look: impl FnOnce(&Pools) -> T) -> T {
        self.of(warehouse.bucket()).with_pools(warehouse, look).0
    }

    /// How many lines a warehouse's inbounds, transfers and allocations have in the copy.
    pub fn supply_lines_in(&self, warehouse: &WarehouseId) -> u64 {
        self.of(warehouse.bucket()).with_copy(|copy| copy.pools.lines.get(warehouse).copied().unwrap_or(0))
    }

    pub fn sender_of(&self, transfer: &InboundId) -> Option<WarehouseId> {
        self.partitions()
            .iter()
            .find_map(|partition| partition.with_copy(|copy| copy.pools.senders.get(transfer).cloned()))
    }
}
