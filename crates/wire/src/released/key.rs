use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::{Label, Role, SellerId, WarehouseId};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::current;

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
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Key {
    pub id: Uuid,
    pub name: Label,
    pub role: Role,
    pub seller: Option<SellerId>,
    pub warehouses: Vec<WarehouseId>,
    pub rate_limit: Option<u32>,
    pub created_at: Timestamp,
    /// The secret. It is shown only when the key is made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

impl From<&stockroute_model::Key> for Key {
    fn from(key: &stockroute_model::Key) -> Self {
        current::Key::of(key, false, None).into()
    }
}

impl From<current::Key> for Key {
    fn from(
        current::Key { id, name, role, seller, warehouses, rate_limit, created_at, key, .. }: current::Key,
    ) -> Self {
        Self { id, name, role, seller, warehouses, rate_limit, created_at, key }
    }
}

impl From<KeyRequest> for current::KeyRequest {
    fn from(KeyRequest { name, role, seller, warehouses, rate_limit }: KeyRequest) -> Self {
        Self { name, role, seller, warehouses, rate_limit, takes_returns: false, channel: None }
    }
}
