use serde::{Deserialize, Serialize};
use stockroute_model::{SellerId, WarehouseId};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{After, ContentType, EventType, NewWebhook, Standing, WantedType, WebhookEdit, WebhookReport};

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WebhookRequest {
    pub url: String,
    /// Whose events it gets. With none, the key's own: a seller's, or else all.
    pub seller: Option<SellerId>,
    /// With none, every type.
    #[serde(default)]
    pub types: Vec<EventType>,
    /// With none, every warehouse that its owner may see.
    #[serde(default)]
    pub warehouses: Vec<WarehouseId>,
    /// Where it begins. The default is `now`.
    #[schema(value_type = Option<String>)]
    pub after: Option<After>,
}

/// What is left out stays as it is. Any change ends the wait for a retry.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WebhookChange {
    pub url: Option<String>,
    pub types: Option<Vec<EventType>>,
    pub warehouses: Option<Vec<WarehouseId>>,
    pub enabled: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Webhook {
    pub id: Uuid,
    pub url: String,
    pub seller: Option<SellerId>,
    pub types: Vec<EventType>,
    pub warehouses: Vec<WarehouseId>,
    #[serde(flatten)]
    pub standing: Standing,
    /// Signs its deliveries. It is shown only when the webhook is made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<String>,
}

impl From<WebhookRequest> for NewWebhook {
    fn from(WebhookRequest { url, seller, types, warehouses, after }: WebhookRequest) -> Self {
        Self { url, seller, types: wanted(types), warehouses, after, content_type: ContentType::default() }
    }
}

impl From<WebhookChange> for WebhookEdit {
    fn from(WebhookChange { url, types, warehouses, enabled }: WebhookChange) -> Self {
        Self { url, types: types.map(wanted), warehouses, enabled, content_type: None }
    }
}

impl From<WebhookReport> for Webhook {
    fn from(WebhookReport { id, url, seller, types, warehouses, standing, secret, .. }: WebhookReport) -> Self {
        let types = types.into_iter().filter_map(WantedType::as_original).collect();
        Self { id, url, seller, types, warehouses, standing, secret }
    }
}

pub(super) fn wanted(types: Vec<EventType>) -> Vec<WantedType> {
    types.into_iter().map(WantedType::from).collect()
}
