use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::{ChannelId, Label, Role, SellerId, WarehouseId};
use utoipa::ToSchema;
use uuid::Uuid;

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct KeyRequest {
    pub name: Label,
    pub role: Role,
    /// For the `seller` role.
    pub seller: Option<SellerId>,
    /// For the `warehouse` role.
    #[serde(default)]
    pub warehouses: Vec<WarehouseId>,
    /// Requests a second on each node. The default is 500 for sellers, and no limit for other roles.
    #[schema(minimum = 1, maximum = 1_000_000)]
    pub rate_limit: Option<u32>,
    /// For the `warehouse` role: it may find any of its owner's orders by reference, and take a return of it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub takes_returns: bool,
    /// For the `checkout` and `storefront` roles: the one channel that it sells for, and whose orders it sees.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub channel: Option<ChannelId>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Key {
    pub id: Uuid,
    pub name: Label,
    pub role: Role,
    pub seller: Option<SellerId>,
    pub warehouses: Vec<WarehouseId>,
    pub rate_limit: Option<u32>,
    #[serde(default)]
    pub takes_returns: bool,
    pub channel: Option<ChannelId>,
    pub created_at: Timestamp,
    /// The secret. It is shown only when the key is made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

impl Key {
    pub fn of(key: &stockroute_model::Key, takes_returns: bool, channel: Option<ChannelId>) -> Self {
        let stockroute_model::Key { id, name, role, seller, warehouses, rate_limit, created_at, .. } = key.clone();
        Self { id, name, role, seller, warehouses, rate_limit, takes_returns, channel, created_at, key: None }
    }
}
