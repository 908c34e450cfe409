use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Serialize};
use stockroute_geography::{Address, Country};
use stockroute_model::{ChannelId, Label, OpeningHours, Quantity, SellerScope, Service, Sku, WarehouseId};
use utoipa::{IntoParams, ToSchema};

use crate::{Cursor, Limit};

#[derive(Debug, Clone, Serialize, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
pub struct PromisesQuery {
    /// 1 to 100. Each is promised as if it were ordered alone.
    pub sku: Vec<Sku>,
    /// Of each SKU. The default is 1.
    pub quantity: Option<Quantity>,
    #[param(value_type = String)]
    pub country: Country,
    pub postal_code: Option<String>,
    pub subdivision: Option<String>,
    pub lat: Option<f64>,
    pub lon: Option<f64>,
    /// A seller's id, or `*` for anyone's warehouses. With none, the platform's own, or those of the key's seller.
    #[serde(default, skip_serializing_if = "SellerScope::is_platform")]
    #[param(value_type = Option<String>)]
    pub seller: SellerScope,
    /// As that channel's orders see it. With none, as the key's channel's do, or those of no channel.
    pub channel: Option<ChannelId>,
    /// With none, every service.
    pub service: Option<Service>,
}

#[derive(Debug, Clone, Serialize, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
pub struct PickupQuery {
    /// At most 100. A store is `in_stock` if it has them all.
    #[serde(default)]
    pub sku: Vec<Sku>,
    /// Of each SKU. The default is 1.
    pub quantity: Option<Quantity>,
    #[param(value_type = String)]
    pub country: Country,
    pub postal_code: Option<String>,
    pub subdivision: Option<String>,
    pub lat: Option<f64>,
    pub lon: Option<f64>,
    /// A seller's id, or `*` for anyone's warehouses. With none, the platform's own, or those of the key's seller.
    #[serde(default, skip_serializing_if = "SellerScope::is_platform")]
    #[param(value_type = Option<String>)]
    pub seller: SellerScope,
    /// As that channel's orders see it. With none, as the key's channel's do, or those of no channel.
    pub channel: Option<ChannelId>,
    /// With none, stores at any distance.
    #[param(minimum = 0)]
    pub radius_km: Option<f64>,
    /// Only the stores that have it, or only those that lack it.
    pub in_stock: Option<bool>,
    pub after: Option<Cursor>,
    #[serde(default)]
    pub limit: Limit,
}

/// What an order for one SKU would get by one service.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
pub struct Promise {
    pub sku: Sku,
    pub service: Service,
    /// An order that is placed before this, with `delivers_by` as its `deliver_by`, succeeds while stock and the
    /// warehouses' daily capacity last.
    pub order_by: Timestamp,
    /// When its last shipment leaves, if it is placed now.
    pub ships_on: Date,
    /// The earliest. Null if it needs a rate that has no `transit_days`.
    pub delivers_by: Option<Date>,
}

/// A store that offers pickup.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PickupStore {
    pub warehouse: WarehouseId,
    pub name: Option<Label>,
    pub address: Address,
    pub distance_km: f64,
    pub in_stock: bool,
    /// When an order that is placed now can be collected. Null unless it is `in_stock`.
    pub ready_by: Option<Timestamp>,
    /// Local to the store. Empty if it is open at all hours of its working days.
    pub opening_hours: Vec<OpeningHours>,
}
