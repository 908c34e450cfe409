//! Warehouses, their rates and products, as users write them.

use serde::{Deserialize, Serialize};
use stockroute_geography::{Address, ZoneSpec};
use utoipa::ToSchema;

use crate::{Label, Money, SellerId, Service, Sku, Tag, ZoneId};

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

/// A zone's id, or a zone written in place.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(untagged)]
pub enum ZoneRef {
    Id(ZoneId),
    Inline(ZoneSpec),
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
}

const fn yes() -> bool {
    true
}
