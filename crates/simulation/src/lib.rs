//! Sells some orders from some stock, one after another in their order of time, as a service would.
//!
//! The routing crate plans each order, the model turns the plan into moves, and the journal's guards allow or refuse
//! those. Only the counters are kept here, in place of Redis.
//!
//! This crate serves `stockroute simulate`. Its Rust items are not promised.

#![doc(hidden)]

mod history;
mod outcome;
mod page;
mod shelves;
mod till;

use std::collections::BTreeMap;

use jiff::{civil::Date, tz::TimeZone};
use stockroute_model::{Channel, ChannelId, InboundId, Sku, Strategy, WarehouseId};
use stockroute_routing::Network;

pub use self::{
    history::History,
    outcome::Outcome,
    page::page,
    till::{Observer, Refused, simulate},
};

/// What all scenarios share. Stock in a warehouse that a scenario lacks plays no part in it.
pub struct Inputs {
    pub stock: BTreeMap<(WarehouseId, Sku), OpeningStock>,
    pub inbounds: Vec<Inbound>,
    pub orders: History,
    pub terms: OrderTerms,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct OpeningStock {
    pub on_hand: u32,
    /// To orders from before the simulation.
    pub promised: u32,
    pub safety_stock: u32,
    pub unit_cost: u32,
}

/// It comes whole, as its day begins at its warehouse.
pub struct Inbound {
    pub warehouse: WarehouseId,
    pub id: InboundId,
    pub expected_on: Date,
    pub quantities: BTreeMap<Sku, u32>,
}

/// What holds for every order.
pub struct OrderTerms {
    /// Whose days orders are placed on.
    pub time_zone: TimeZone,
    pub allow_partial: bool,
    pub max_shipments: Option<u32>,
    /// How long an order with no `wait_until` of its own will wait.
    pub wait_days: Option<u16>,
}

#[derive(Clone)]
pub struct Scenario {
    pub name: String,
    pub network: Network,
    pub channels: BTreeMap<ChannelId, Channel>,
    pub strategy: Strategy,
    /// A line ships from the warehouse that the file names for it.
    pub is_as_shipped: bool,
}
