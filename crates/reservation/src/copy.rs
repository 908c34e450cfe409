//! What planning needs of one partition's counters, in little memory.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use jiff::civil::Date;
use parking_lot::RwLock;
use stockroute_journal::PackedEntry;
use stockroute_model::{Counter, Epoch, Levels, Position, Sku, Spread, WarehouseId};

use crate::pools::PoolCopy;

/// Gives each warehouse a small number, so that a cell in the copy takes 16 bytes.
#[derive(Default)]
pub struct Slots(RwLock<HashMap<WarehouseId, u32>>);

/// What one warehouse has of a SKU.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Offer {
    pub slot: u32,
    /// As [`Levels::free`].
    pub free: i32,
    pub safety_stock: u32,
    pub unit_cost: u32,
}

#[derive(Default)]
pub(crate) struct LevelCopy {
    pub(crate) at: Option<(Epoch, Position)>,
    pub(crate) cells: HashMap<Sku, Vec<Offer>>,
    /// The keys of `cells`, in order.
    pub(crate) skus: BTreeSet<Sku>,
    /// How many cells each slot has.
    pub(crate) sizes: HashMap<u32, u64>,
    pub(crate) booked: BTreeMap<(Date, u32), u32>,
    /// By SKU, then by slot.
    pub(crate) spreads: BTreeMap<Sku, BTreeMap<u32, Spread>>,
    pub(crate) pools: PoolCopy,
}

impl Slots {
    pub fn of(&self, warehouse: &WarehouseId) -> u32 {
        if let Some(slot) = self.find(warehouse) {
            return slot;
        }
        let mut slots = self.0.write();
        let next = slots.len() as u32;
        *slots.entry(warehouse.clone()).or_insert(next)
    }

    /// None if the warehouse has not needed one yet.
    pub(crate) fn find(&self, warehouse: &WarehouseId) -> Option<u32> {
        self.0.read().get(warehouse).copied()
    }
}

impl Offer {
    /// What an order can have that already has `own` units here. It keeps those even if they are now safety stock.
    pub fn available_with(&self, own: i64) -> u32 {
        let free = i64::from(self.free) + own;
        free.max(own.min(free + i64::from(self.safety_stock))).max(0) as u32
    }

    pub(crate) fn with_free(self, free: i64) -> Self {
        Self { free: free.clamp(i32::MIN.into(), i32::MAX.into()) as i32, ..self }
    }
}

impl LevelCopy {
    /// Whether an entry of an epoch is the one that follows the copy.
    pub(crate) fn is_before(&self, epoch: Epoch, entry: &PackedEntry) -> bool {
        self.at == Some((epoch, entry.previous()))
    }

    /// This partition's counters of a cell's shards.
    pub(crate) fn spread(&self, slot: u32, sku: &Sku) -> Option<&Spread> {
        self.spreads.get(sku)?.get(&slot)
    }

    /// Applies the next entry, which left these levels.
    pub(crate) fn advance(&mut self, entry: &PackedEntry, levels: &[(Counter, Levels)], slots: &Slots) {
        levels.iter().for_each(|(counter, levels)| self.set(counter, levels, slots, true));
        self.at = self.at.map(|(epoch, _)| (epoch, entry.position));
    }

    pub(crate) fn set(&mut self, counter: &Counter, levels: &Levels, slots: &Slots, replace: bool) {
        if let Some(place) = counter.pool() {
            return self.pools.set(place, levels, slots, replace);
        }
        match counter {
            Counter::Cell(warehouse, sku) if levels.version == 0 && replace => {
                slots.find(warehouse).into_iter().for_each(|slot| self.remove_cell(slot, sku));
            }
            Counter::Cell(warehouse, sku) => {
                let (slot, Levels { safety_stock, unit_cost, .. }) = (slots.of(warehouse), *levels);
                self.set_cell(sku, Offer { slot, free: 0, safety_stock, unit_cost }.with_free(levels.free()), replace);
                self.pools.note_cell(warehouse, slot, sku);
            }
            Counter::Capacity(warehouse, day) => {
                let booked = levels.on_hand.saturating_add(levels.held).saturating_add(levels.committed);
                put(&mut self.booked, (*day, slots.of(warehouse)), booked, replace);
            }
            Counter::Shard(warehouse, sku, shard, part) => {
                let spread = self.spreads.entry(sku.clone()).or_default().entry(slots.of(warehouse));
                let spread = spread.or_insert_with(|| Spread::new(warehouse.clone(), sku.clone()));
                put(&mut spread.parts, (*shard, *part), *levels, replace);
            }
            Counter::Purchases(_) => {}
        }
    }

    fn set_cell(&mut self, sku: &Sku, offer: Offer, replace: bool) {
        if let Some(offers) = self.cells.get_mut(sku) {
            match offers.binary_search_by_key(&offer.slot, |offer| offer.slot) {
                Ok(index) if replace => return offers[index] = offer,
                Ok(_) => return,
                Err(index) => offers.insert(index, offer),
            }
        } else {
            self.cells.insert(sku.clone(), vec![offer]);
            self.skus.insert(sku.clone());
        }
        *self.sizes.entry(offer.slot).or_default() += 1;
    }

    fn remove_cell(&mut self, slot: u32, sku: &Sku) {
        let Some(offers) = self.cells.get_mut(sku) else { return };
        let Ok(index) = offers.binary_search_by_key(&slot, |offer| offer.slot) else { return };
        offers.remove(index);
        if offers.is_empty() {
            self.cells.remove(sku);
            self.skus.remove(sku);
        }
        self.sizes.entry(slot).and_modify(|cells| *cells -= 1);
    }
}

fn put<K: Ord, V>(map: &mut BTreeMap<K, V>, key: K, value: V, replace: bool) {
    if replace || !map.contains_key(&key) {
        map.insert(key, value);
    }
}
