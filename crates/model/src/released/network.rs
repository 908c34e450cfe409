use jiff::civil::{Date, Time};
use serde::{Deserialize, Serialize};
use stockroute_geography::{Address, ZoneError};
use utoipa::ToSchema;

use super::outgrown;
use crate::{
    Label, Money, Quantity, SellerId, Service, Sku, Tag, Weekday, ZoneRef,
    network::{doubts_about, local_time, yes},
    v2,
};

/// A place that holds stock and ships it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Warehouse {
    pub name: Option<Label>,
    /// The owner. With none, the warehouse is the platform's own.
    pub seller: Option<SellerId>,
    pub address: Address,
    /// Lower numbers ship first under the `priority` strategy.
    #[serde(default)]
    pub priority: i32,
    #[serde(default = "yes")]
    pub active: bool,
    /// An order ships by the first rate that fits it. With no list, a warehouse of the platform's ships
    /// `standard` anywhere at no cost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rates: Option<Vec<Rate>>,
    /// An IANA name, such as `America/Chicago`, in which the cut-off and all dates are read. With none, UTC.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_zone: Option<Label>,
    /// An order placed at or after this local time counts as the next working day's. With none, midnight.
    #[serde(default, deserialize_with = "local_time", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, example = "14:00")]
    pub cutoff_time: Option<Time>,
    /// The days on which it handles orders and its parcels travel. With none, every day.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub working_days: Option<Vec<Weekday>>,
    /// Dates that are not working days.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<String>, example = json!(["2027-12-25"]))]
    pub holidays: Vec<Date>,
    /// Working days from taking an order to shipping it. With none, it ships the same day.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handling_days: Option<u16>,
    /// The most shipments that leave on one day. A full day moves the promise to the next.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily_capacity: Option<u32>,
}

/// Where a warehouse ships by one service, and at what cost.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Rate {
    pub service: Service,
    /// With none, anywhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<ZoneRef>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_km: Option<f64>,
    pub excluded_tags: Vec<Tag>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transit_days: Option<u16>,
    pub per_shipment: Money,
    pub per_km: f64,
    pub per_unit: Money,
    pub per_unit_km: f64,
    pub per_kg: f64,
}

/// What routing knows of a SKU. A SKU with no record has no weight and no tags.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Product {
    pub sku: Sku,
    /// Whose record this is. A seller's holds for its own warehouses, where the platform has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seller: Option<SellerId>,
    #[serde(default)]
    pub weight_kg: f64,
    #[serde(default)]
    pub tags: Vec<Tag>,
    /// An untracked product, such as a gift card, is always available and is in no shipment.
    #[serde(default = "yes")]
    pub tracked: bool,
    /// The most units that one `customer` may have, held and bought together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub customer_limit: Option<Quantity>,
}

impl Warehouse {
    /// The [doubts](stockroute_geography::ZoneSpec::doubts) about the zones that are written in its rates.
    pub fn doubts(&self) -> impl Iterator<Item = ZoneError> {
        doubts_about(self.rates.iter().flatten().map(|rate| &rate.zone))
    }
}

outgrown! {
    Warehouse {
        name, seller, address, priority, active, time_zone, cutoff_time, working_days, holidays, handling_days,
        daily_capacity;
        rates => rates.map(|rates| rates.into_iter().map(Into::into).collect());
        pickup, opening_hours
    }
    Rate {
        service, zone, max_km, excluded_tags, transit_days, per_shipment, per_km, per_unit, per_unit_km, per_kg;;
        carrier, card, card_zone, chart, chart_service
    }
    Product { sku, seller, weight_kg, tags, tracked, customer_limit;; length_cm, width_cm, height_cm, components }
}
