//! The levels that one order is planned on.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use jiff::civil::Date;
use stockroute_model::{CarrierId, Obstacle, Sku, supply::Source, v2::OrderLine};

use crate::Depot;

/// What one warehouse has of one SKU.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Level {
    /// The number under which the warehouse was put in the network.
    pub slot: u32,
    pub available: u32,
    pub unit_cost: u32,
}

/// Units of one SKU that an order may wait for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Incoming {
    pub level: Level,
    pub source: Source,
    pub expected_on: Date,
}

/// A shipment that the order has already.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Begun {
    pub carrier: Option<CarrierId>,
    pub contents: Vec<(Sku, u32)>,
}

/// A snapshot of the stock of an order's SKUs, and of the warehouses' bookings.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Stock {
    levels: HashMap<Sku, Vec<Level>>,
    incoming: HashMap<Sku, Vec<Incoming>>,
    bookings: HashMap<(u32, Date), u32>,
    begun: HashMap<u32, Begun>,
    withheld: BTreeMap<Sku, BTreeMap<u32, (Obstacle, String)>>,
    pub(crate) tracks_every_product: bool,
}

impl Stock {
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a SKU's levels: one for each warehouse, in any order. Slots that the network lacks are ignored.
    pub fn insert(&mut self, sku: Sku, levels: Vec<Level>) {
        self.levels.insert(sku, levels);
    }

    /// Sets what [`crate::Network::best_plan`] may wait for of a SKU: each of a warehouse's sources once.
    #[doc(hidden)]
    pub fn expect(&mut self, sku: Sku, incoming: Vec<Incoming>) {
        if incoming.is_empty() {
            self.incoming.remove(&sku)
        } else {
            self.incoming.insert(sku, incoming)
        };
    }

    /// Sets how many shipments already leave a warehouse on `date`. It matters only where there is a daily capacity.
    pub fn book(&mut self, slot: u32, date: Date, shipments: u32) {
        self.bookings.insert((slot, date), shipments);
    }

    /// Describes the shipment that a warehouse in [`Options::prefer`](crate::Options::prefer) already has. Units that join
    /// it go by its carrier, and cost what they add to its weight's price.
    pub fn already_ships(&mut self, slot: u32, carrier: Option<CarrierId>, contents: Vec<(Sku, u32)>) {
        self.begun.insert(slot, Begun { carrier, contents });
    }

    /// Notes why a level has fewer units than its warehouse has available. It changes no plan, and explanations and the
    /// causes of shortages repeat it.
    pub fn withhold(&mut self, sku: Sku, slot: u32, nearest: Obstacle, cause: String) {
        self.withheld.entry(sku).or_default().insert(slot, (nearest, cause));
    }

    /// Makes every line need stock, also one whose product is not `tracked`.
    pub fn track_every_product(&mut self) {
        self.tracks_every_product = true;
    }

    pub fn levels(&self, sku: &Sku) -> &[Level] {
        self.levels.get(sku).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn incoming(&self, sku: &Sku) -> &[Incoming] {
        self.incoming.get(sku).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn has_incoming(&self) -> bool {
        self.incoming.values().any(|incoming| !incoming.is_empty())
    }

    /// By slot, why units of a SKU are withheld.
    pub(crate) fn withheld(&self, sku: &Sku) -> Option<&BTreeMap<u32, (Obstacle, String)>> {
        self.withheld.get(sku)
    }

    /// What some warehouses have for one line, with their bookings.
    pub(crate) fn with_only(&self, line: &OrderLine, slots: &HashSet<u32>) -> Self {
        let own = |sku| self.levels(sku).iter().filter(|level| slots.contains(&level.slot)).copied().collect();
        let bookings = self.bookings.iter().filter(|((slot, _), _)| slots.contains(slot));
        let bookings = bookings.map(|(&key, &shipments)| (key, shipments)).collect();
        Self { levels: line.parts().map(|(sku, _)| (sku.clone(), own(sku))).collect(), bookings, ..Self::default() }
    }

    pub(crate) fn begun(&self, slot: u32) -> Option<&Begun> {
        self.begun.get(&slot)
    }

    pub(crate) fn level(&self, sku: &Sku, slot: u32) -> Option<&Level> {
        self.levels(sku).iter().find(|level| level.slot == slot)
    }

    /// Takes up to so many units from a level, and answers them as a level of their own.
    pub(crate) fn take(&mut self, sku: &Sku, slot: u32, wanted: u32) -> Option<Level> {
        let level = self.levels.get_mut(sku)?.iter_mut().find(|level| level.slot == slot && level.available > 0)?;
        let units = level.available.min(wanted);
        level.available -= units;
        Some(Level { available: units, ..*level })
    }

    /// Whether a warehouse's daily capacity has a place left on a day.
    pub(crate) fn has_room(&self, depot: &Depot, day: Date) -> bool {
        depot.warehouse.daily_capacity.is_none_or(|capacity| self.booked(depot.slot, day) < capacity)
    }

    pub(crate) fn booked(&self, slot: u32, date: Date) -> u32 {
        self.bookings.get(&(slot, date)).copied().unwrap_or(0)
    }
}
