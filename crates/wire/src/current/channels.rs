use serde::{Deserialize, Serialize};
use stockroute_model::{Channel, ChannelId, Sku, Units, WarehouseId};
use utoipa::{IntoParams, ToSchema};

use super::requests::given;
use crate::{Cursor, Limit};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct StoredChannel {
    pub id: ChannelId,
    #[serde(flatten)]
    pub channel: Channel,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AllocationsRequest {
    #[schema(min_items = 1, max_items = 1000)]
    pub lines: Vec<AllocationLine>,
}

/// A figure that is given counts from now on, also if it is the same as before. One that is left out stays as it is,
/// and `null` removes it.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AllocationLine {
    pub sku: Sku,
    pub channel: ChannelId,
    /// Units that nobody else can take, until the channel has used so many.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Units>)]
    pub protected: Option<Option<Units>>,
    /// The most units that the channel may take.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Units>)]
    pub cap: Option<Option<Units>>,
}

/// What one channel may take of one cell.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Allocation {
    pub warehouse: WarehouseId,
    pub sku: Sku,
    pub channel: ChannelId,
    /// As it was set.
    pub protected: Option<u32>,
    /// What the channel has yet to use of that.
    pub protected_left: Option<u32>,
    pub cap: Option<u32>,
    pub cap_left: Option<u32>,
    /// The units on the shelf that the channel can take now.
    pub available: u32,
}

/// The allocations that a request named, as it left them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Allocations {
    pub items: Vec<Allocation>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct AllocationsQuery {
    /// With none, every SKU.
    pub sku: Vec<Sku>,
    pub channel: Option<ChannelId>,
    pub after: Option<Cursor>,
    pub limit: Limit,
}
