//! The levels that one order is planned on.

use std::collections::HashMap;

use jiff::civil::Date;
use stockroute_model::{Sku, supply::Source};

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

/// A snapshot of the stock of an order's SKUs, and of the warehouses' bookings.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Stock {
    levels: HashMap<Sku, Vec<Level>>,
    incoming: HashMap<Sku, Vec<Incoming>>,
    bookings: HashMap<(u32, Date), u32>,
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
        self.incoming.insert(sku, incoming);
    }

    /// Sets how many shipments already leave a warehouse on `date`. It matters only where there is a daily capacity.
    pub fn book(&mut self, slot: u32, date: Date, shipments: u32) {
        self.bookings.insert((slot, date), shipments);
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

    pub(crate) fn booked(&self, slot: u32, date: Date) -> u32 {
        self.bookings.get(&(slot, date)).copied().unwrap_or(0)
    }
}
