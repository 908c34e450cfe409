use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use stockroute_geography::Place;
use utoipa::ToSchema;

use super::outgrown;
use crate::{PlannedLine, Service, WarehouseId, v2};

/// A set of shipments that fills an order, at most one from each warehouse.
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
    pub lines: Vec<PlannedLine>,
}

outgrown! {
    Plan {
        cost, shipping_cost, optimal, lower_bound, unfilled, destination;
        shipments => shipments.into_iter().map(Into::into).collect();
    }
    PlannedShipment {
        warehouse, service, distance_km, cost, shipping_cost, transit_days, ships_on, delivers_by, capacity;
        lines => lines.into_iter().map(Into::into).collect();
        awaits, expected_on, carrier, billable_weight, weight_unit, parcels, card_price, pickup, ready_by
    }
}
