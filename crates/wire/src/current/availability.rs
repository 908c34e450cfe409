use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use stockroute_geography::Country;
use stockroute_model::{ChannelId, InboundId, Reach, SellerScope, Service, Sku, WarehouseId, ZoneId};
use utoipa::{IntoParams, ToSchema};

use crate::{Cursor, Limit};

/// The region is a `country`, which `subdivision` or `postal_code` narrow, or a `zone`. With none, everywhere.
#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct AvailabilityQuery {
    /// At most 1,000. With none, every SKU that the seller's active warehouses have a cell for, and every kit.
    pub sku: Vec<Sku>,
    #[param(value_type = Option<String>)]
    pub country: Option<Country>,
    pub subdivision: Option<String>,
    pub postal_code: Option<String>,
    pub zone: Option<ZoneId>,
    /// With none, `standard`.
    pub service: Option<Service>,
    /// A seller's id, or `*` for anyone's warehouses. With none, the platform's own, or those of the key's seller.
    #[serde(skip_serializing_if = "SellerScope::is_platform")]
    #[param(value_type = Option<String>)]
    pub seller: SellerScope,
    /// Count the supply that is expected by this day too.
    pub wait_until: Option<Date>,
    /// As that channel's orders see it. With none, as the key's channel's do, or those of no channel.
    pub channel: Option<ChannelId>,
    pub after: Option<Cursor>,
    /// With none, all the SKUs that are named, or else 100.
    pub limit: Option<Limit>,
}

/// The region is named as for availability.
#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct DeliveryTimesQuery {
    /// From 1 to 200, and just one with `by_subdivision`.
    pub sku: Vec<Sku>,
    #[param(value_type = Option<String>)]
    pub country: Option<Country>,
    pub subdivision: Option<String>,
    pub postal_code: Option<String>,
    pub zone: Option<ZoneId>,
    /// With none, `standard`.
    pub service: Option<Service>,
    /// As for availability.
    #[serde(skip_serializing_if = "SellerScope::is_platform")]
    #[param(value_type = Option<String>)]
    pub seller: SellerScope,
    /// An item for each subdivision of the `country`, as in the coverage report.
    pub by_subdivision: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct DeliveryTimes {
    pub items: Vec<DeliveryTime>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct DeliveryTime {
    pub sku: Sku,
    /// With `by_subdivision`, unless the country has none.
    pub subdivision: Option<String>,
    /// Every place that can get a unit can be promised it within so many days, if it orders now. Null if no place can, or
    /// if one needs a rate that has no `transit_days`.
    pub days: Option<u16>,
}

/// One line of an inbound that will serve a region, or lies in it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct IncomingLine {
    pub expected_on: Date,
    pub warehouse: WarehouseId,
    pub inbound: InboundId,
    pub sku: Sku,
    /// The units that are still to come.
    pub outstanding: u32,
    /// The units that orders wait for.
    pub promised: u32,
    pub in_region: bool,
    pub reach: Reach,
    pub transit_days: Option<u16>,
}
