//! What the ledger keeps of a sink.

use serde::{Deserialize, Serialize};
use stockroute_ledger::{Horizon, SinkRow};
use stockroute_model::SellerId;
use stockroute_wire::{ContentType, EventId, Failure, Sink, Standing, Webhook};
use uuid::Uuid;

use crate::{
    Endpoint,
    sink::{SEARCH, WEBHOOK},
};

pub type Stored = SinkRow<Record>;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Record {
    pub cursor: EventId,
    pub failure: Option<Failure>,
    /// A webhook's.
    pub endpoint: Option<Endpoint>,
    /// What the search index was last filled for in whole. Emptying it asks for that again.
    pub basis: String,
    /// The number of the log's newest entry.
    pub(crate) logged: u64,
    /// A webhook's.
    #[serde(default, skip_serializing_if = "ContentType::is_default")]
    pub content_type: ContentType,
}

impl Record {
    pub const WEBHOOK: &str = WEBHOOK;
    pub const SEARCH: &str = SEARCH;

    pub fn webhook(seller: Option<SellerId>, endpoint: Endpoint, cursor: EventId) -> Stored {
        let document = Self { cursor, endpoint: Some(endpoint), ..Self::default() };
        Stored { name: Uuid::new_v4().to_string(), seller, document, ..Self::named(WEBHOOK, cursor) }
    }

    pub(crate) fn named(kind: &str, cursor: EventId) -> Stored {
        let document = Self { cursor, ..Self::default() };
        Stored { name: kind.into(), kind: kind.into(), seller: None, enabled: true, revision: 0, document }
    }

    pub fn as_sink(stored: &Stored, horizon: Horizon) -> Sink {
        let Self { cursor, failure, .. } = &stored.document;
        let lag = horizon.position.saturating_sub(cursor.position);
        let standing = Standing { enabled: stored.enabled, cursor: *cursor, lag, failure: failure.clone() };
        Sink { id: stored.name.clone(), kind: stored.kind.clone(), standing }
    }

    /// Without its secret. None for a sink of another kind.
    pub fn as_webhook(stored: &Stored, horizon: Horizon) -> Option<Webhook> {
        let Endpoint { url, filter, .. } = stored.document.endpoint.clone()?;
        Some(Webhook {
            id: stored.name.parse().ok()?,
            url,
            seller: stored.seller.clone(),
            types: filter.types,
            warehouses: filter.warehouses.into_iter().collect(),
            standing: Self::as_sink(stored, horizon).standing,
            secret: None,
        })
    }
}
