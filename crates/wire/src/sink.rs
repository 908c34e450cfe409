use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::{SellerId, Sku, WarehouseId};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{After, EventId, WantedType};

/// A place that events are delivered to, and how far it has come.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Sink {
    /// `kafka`, `search`, or a webhook's id.
    pub id: String,
    /// `kafka`, `search` or `webhook`.
    pub kind: String,
    #[serde(flatten)]
    pub standing: Standing,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Standing {
    pub enabled: bool,
    /// Everything up to here has been delivered.
    #[schema(value_type = String)]
    pub cursor: EventId,
    /// How many of the ledger's changes lie past the cursor, whether or not they are for this sink.
    pub lag: u64,
    /// Null while it works.
    pub failure: Option<Failure>,
}

/// An unbroken run of failed attempts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Failure {
    pub since: Timestamp,
    pub attempts: u32,
    /// The latest.
    pub error: String,
    /// Null once the sink has been given up.
    pub retry_at: Option<Timestamp>,
}

/// An entry in a sink's log.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Delivery {
    pub time: Timestamp,
    /// What a webhook was sent.
    #[schema(value_type = Option<String>)]
    pub event: Option<EventId>,
    /// The document that the search index refused.
    pub sku: Option<Sku>,
    /// The receiver's HTTP status, if it answered.
    pub status: Option<u16>,
    /// Null for a success.
    pub error: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReplayRequest {
    /// An event's `id`, a page's `next`, `start`, or `now` to skip all that is waiting.
    #[schema(value_type = String)]
    pub after: After,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = WebhookRequest)]
#[non_exhaustive]
pub struct NewWebhook {
    pub url: String,
    /// Whose events it gets. With none, the key's own: a seller's, or else all.
    pub seller: Option<SellerId>,
    /// With none, every type, but the newer ones as the nearest older one.
    #[serde(default)]
    pub types: Vec<WantedType>,
    /// With none, every warehouse that its owner may see.
    #[serde(default)]
    pub warehouses: Vec<WarehouseId>,
    /// Where it begins. The default is `now`.
    #[schema(value_type = Option<String>)]
    pub after: Option<After>,
    #[serde(default, skip_serializing_if = "ContentType::is_default")]
    pub content_type: ContentType,
}

/// What is left out stays as it is. Any change ends the wait for a retry.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = WebhookChange)]
#[non_exhaustive]
pub struct WebhookEdit {
    pub url: Option<String>,
    pub types: Option<Vec<WantedType>>,
    pub warehouses: Option<Vec<WarehouseId>>,
    pub enabled: Option<bool>,
    pub content_type: Option<ContentType>,
}

/// The `Content-Type` of a webhook's deliveries. The body is the same. A CloudEvents SDK needs the second.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub enum ContentType {
    #[default]
    #[serde(rename = "application/json")]
    Json,
    #[serde(rename = "application/cloudevents+json")]
    CloudEvents,
}

impl ContentType {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::CloudEvents => "application/cloudevents+json",
        }
    }

    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = Webhook)]
#[non_exhaustive]
pub struct WebhookReport {
    pub id: Uuid,
    pub url: String,
    pub seller: Option<SellerId>,
    pub types: Vec<WantedType>,
    pub warehouses: Vec<WarehouseId>,
    #[serde(default)]
    pub content_type: ContentType,
    #[serde(flatten)]
    pub standing: Standing,
    /// Signs its deliveries. It is shown only when the webhook is made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<String>,
}

impl WebhookReport {
    /// One that is the platform's, gets everything as JSON, and does not show its secret.
    pub fn new(id: Uuid, url: String, standing: Standing) -> Self {
        let (seller, types, warehouses, content_type, secret) = Default::default();
        Self { id, url, seller, types, warehouses, content_type, standing, secret }
    }
}
