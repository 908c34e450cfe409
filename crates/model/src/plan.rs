//! What routing answers.

use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Serialize};
use stockroute_geography::Place;
use utoipa::ToSchema;

use crate::{CarrierId, Service, Sku, WarehouseId, WeightUnit, carriers::CardPrice, supply::Source};

/// A set of shipments that fills an order: at most one from each warehouse's shelf, one for each thing that it waits for,
/// and one for each store that it is collected at.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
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
#[non_exhaustive]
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
    #[doc(hidden)]
    pub awaits: Option<Source>,
    /// When they are expected at the warehouse.
    #[schema(value_type = Option<String>, format = Date)]
    pub expected_on: Option<Date>,
    pub carrier: Option<CarrierId>,
    /// In `weight_unit`. Like that and `parcels`, it is null unless a rate card prices the shipment.
    pub billable_weight: Option<f64>,
    pub weight_unit: Option<WeightUnit>,
    pub parcels: Option<u64>,
    #[serde(skip)]
    #[doc(hidden)]
    pub card_price: Option<CardPrice>,
    /// The customer collects it. Both of its dates are then the day of `ready_by`.
    #[serde(default)]
    pub pickup: bool,
    pub ready_by: Option<Timestamp>,
    pub lines: Vec<PlannedPart>,
}

/// Some units in a planned shipment: of one of the order's lines, or of one part of a line that is a kit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct PlannedPart {
    /// The index of the order's line.
    pub line: u32,
    pub sku: Sku,
    pub quantity: u32,
    /// The line's own SKU, if that is a kit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kit: Option<Sku>,
    #[serde(skip)]
    pub each: UnitPrice,
    /// In a shipment that waits for a kit's other parts, those of these units that are on the shelf already.
    #[serde(skip)]
    #[doc(hidden)]
    pub on_shelf: u32,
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

impl Plan {
    /// A plan that is proven, and leaves nothing unfilled.
    #[doc(hidden)]
    pub fn new(shipments: Vec<PlannedShipment>, destination: Place) -> Self {
        let sum = |of: fn(&PlannedShipment) -> u64| shipments.iter().map(of).fold(0, u64::saturating_add);
        let (cost, shipping_cost) = (sum(|one| one.cost), sum(|one| one.shipping_cost));
        Self { shipments, cost, shipping_cost, optimal: true, lower_bound: cost, unfilled: Vec::new(), destination }
    }

    /// The same shipments, with no claim about any other plan.
    #[doc(hidden)]
    pub fn unproven(self) -> Self {
        Self { optimal: false, lower_bound: 0, ..self }
    }
}

impl PlannedShipment {
    /// One that is empty, and costs nothing.
    #[doc(hidden)]
    pub fn new(warehouse: WarehouseId, service: Service, distance_km: f64, ships_on: Date) -> Self {
        Self {
            warehouse,
            service,
            distance_km,
            cost: 0,
            shipping_cost: 0,
            transit_days: None,
            ships_on,
            delivers_by: None,
            capacity: None,
            awaits: None,
            expected_on: None,
            carrier: None,
            billable_weight: None,
            weight_unit: None,
            parcels: None,
            card_price: None,
            pickup: false,
            ready_by: None,
            lines: Vec::new(),
        }
    }
}

impl PlannedShipment {
    /// Takes on more lines. Each part of a line then stands once, and they are in order.
    #[doc(hidden)]
    pub fn merge_lines(&mut self, more: impl IntoIterator<Item = PlannedPart>) {
        self.lines.extend(more);
        self.lines.sort_by(|a, b| (a.line, &a.sku).cmp(&(b.line, &b.sku)));
        self.lines.dedup_by(|added, kept| {
            let is_same = (added.line, &added.sku) == (kept.line, &kept.sku);
            if is_same {
                (kept.quantity, kept.on_shelf) = (kept.quantity + added.quantity, kept.on_shelf + added.on_shelf);
            }
            is_same
        });
    }
}

impl From<PlannedLine> for PlannedPart {
    fn from(PlannedLine { line, sku, quantity, each }: PlannedLine) -> Self {
        Self { line, sku, quantity, kit: None, each, on_shelf: 0 }
    }
}

impl From<PlannedPart> for PlannedLine {
    fn from(PlannedPart { line, sku, quantity, each, .. }: PlannedPart) -> Self {
        Self { line, sku, quantity, each }
    }
}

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
