//! What routing answers.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use stockroute_geography::Place;
use utoipa::ToSchema;

use crate::{Service, Sku, WarehouseId, supply::Source};

/// A set of shipments that fills an order: at most one from each warehouse's shelf, and one for each thing that it waits for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Plan {
    pub shipments: Vec<PlannedShipment>,
    pub cost: u64,
    /// `cost` without the cells' `unit_cost`.
    pub shipping_cost: u64,
    /// True only when it is proven that no plan is better under the order's strategy.
    pub optimal: bool,
    /// No plan that is at least as good under the order's strategy costs less than this.
    pub lower_bound: u64,
    pub unfilled: Vec<PlannedLine>,
    pub destination: Place,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PlannedShipment {
    pub warehouse: WarehouseId,
    pub service: Service,
    pub distance_km: f64,
    pub cost: u64,
    pub shipping_cost: u64,
    pub transit_days: Option<u16>,
    /// The day it leaves, in the warehouse's time zone.
    #[schema(value_type = String, format = Date)]
    pub ships_on: Date,
    /// None when the rate has no `transit_days`.
    #[schema(value_type = Option<String>, format = Date)]
    pub delivers_by: Option<Date>,
    /// The warehouse's daily capacity, when this shipment must take a place in it on `ships_on`.
    #[serde(skip)]
    pub capacity: Option<u32>,
    /// What its units wait for: an inbound's id, or `backorder`. Null if they are on the shelf.
    #[schema(value_type = Option<String>)]
    pub awaits: Option<Source>,
    /// When they are expected at the warehouse.
    #[schema(value_type = Option<String>, format = Date)]
    pub expected_on: Option<Date>,
    pub lines: Vec<PlannedLine>,
}

/// Some units of one of the order's lines.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct PlannedLine {
    /// The index of the order's line.
    pub line: u32,
    pub sku: Sku,
    pub quantity: u32,
    /// In a planned shipment, what each of these units adds to it.
    #[serde(skip)]
    pub each: UnitPrice,
}

/// What one unit adds to a shipment's `cost`, and to its `shipping_cost`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitPrice(pub u64, pub u64);

impl PlannedLine {
    /// Units that are in no shipment, and so have no price.
    pub fn new(line: u32, sku: Sku, quantity: u32) -> Self {
        Self { line, sku, quantity, each: UnitPrice::default() }
    }
}

/// A SKU of which there is too little.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Shortage {
    pub sku: Sku,
    pub requested: u64,
    pub available: u64,
}
