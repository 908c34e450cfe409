//! What one warehouse sends for one order.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Status;
use crate::{Counter, Label, PlannedLine, Service, Sku, UnitPrice, WarehouseId, current::PlannedShipment};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shipment {
    pub number: u32,
    pub warehouse: WarehouseId,
    pub service: Service,
    pub distance_km: f64,
    pub cost: u64,
    pub shipping_cost: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transit_days: Option<u16>,
    pub ships_on: Date,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delivers_by: Option<Date>,
    /// The warehouse's daily capacity, when this shipment took a place in it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub capacity: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tracking: Vec<Label>,
    pub lines: Vec<ShipmentLine>,
}

/// Some units of one of the order's lines, and what became of them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShipmentLine {
    pub line: u32,
    pub sku: Sku,
    pub quantity: u32,
    pub each: UnitPrice,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub shipped: u32,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub cancelled: u32,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub returned: u32,
}

/// Units that a warehouse would not or could not send.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rejection {
    pub shipment: u32,
    pub warehouse: WarehouseId,
    pub reason: Option<Label>,
    pub lines: Vec<PlannedLine>,
}

named_enum! {
    ShipmentStatus {
        /// Set aside for a checkout that has not paid.
        Held = "held",
        /// Sold, with units still to send.
        Confirmed = "confirmed",
        Shipped = "shipped",
        /// Nothing was sent and nothing will be.
        Cancelled = "cancelled",
    }
}

impl Shipment {
    pub(super) fn new(number: u32, planned: PlannedShipment) -> Self {
        Self {
            number,
            warehouse: planned.warehouse,
            service: planned.service,
            distance_km: planned.distance_km,
            cost: planned.cost,
            shipping_cost: planned.shipping_cost,
            transit_days: planned.transit_days,
            ships_on: planned.ships_on,
            delivers_by: planned.delivers_by,
            capacity: planned.capacity,
            tracking: Vec::new(),
            lines: planned.lines.into_iter().map(|part| PlannedLine::from(part).into()).collect(),
        }
    }

    /// Its status within a reservation of that status.
    pub fn status(&self, reservation: Status) -> ShipmentStatus {
        match reservation {
            Status::Held => ShipmentStatus::Held,
            Status::Confirmed if self.is_open() => ShipmentStatus::Confirmed,
            _ if self.has_left() => ShipmentStatus::Shipped,
            _ => ShipmentStatus::Cancelled,
        }
    }

    pub fn is_open(&self) -> bool {
        self.lines.iter().any(|line| line.open() > 0)
    }

    pub fn has_left(&self) -> bool {
        self.lines.iter().any(|line| line.shipped > 0)
    }

    pub(super) fn day(&self) -> Counter {
        Counter::Capacity(self.warehouse.clone(), self.ships_on)
    }

    /// Takes off the price of units that have been moved or cancelled. A shipment that will never leave costs nothing.
    pub(super) fn deduct(&mut self, UnitPrice(cost, shipping_cost): UnitPrice, units: u32) {
        self.cost = self.cost.saturating_sub(cost.saturating_mul(units.into()));
        self.shipping_cost = self.shipping_cost.saturating_sub(shipping_cost.saturating_mul(units.into()));
        if units > 0 && !self.is_open() && !self.has_left() {
            (self.cost, self.shipping_cost) = (0, 0);
        }
    }

    /// Takes on more lines, priced without the fixed cost that this shipment already pays.
    pub(super) fn absorb(&mut self, more: PlannedShipment) {
        self.cost += more.cost;
        self.shipping_cost += more.shipping_cost;
        self.lines.extend(more.lines.into_iter().map(|part| ShipmentLine::from(PlannedLine::from(part))));
        self.lines.sort_by(|a, b| (a.line, &a.sku).cmp(&(b.line, &b.sku)));
        self.lines.dedup_by(|added, kept| {
            let same = (added.line, &added.sku) == (kept.line, &kept.sku);
            if same {
                kept.quantity += added.quantity;
            }
            same
        });
    }
}

impl ShipmentLine {
    /// The units that are neither shipped nor cancelled.
    pub fn open(&self) -> u32 {
        self.quantity.saturating_sub(self.shipped).saturating_sub(self.cancelled)
    }
}

impl From<PlannedLine> for ShipmentLine {
    fn from(PlannedLine { line, sku, quantity, each }: PlannedLine) -> Self {
        Self { line, sku, quantity, each, shipped: 0, cancelled: 0, returned: 0 }
    }
}

fn is_zero(units: &u32) -> bool {
    *units == 0
}
