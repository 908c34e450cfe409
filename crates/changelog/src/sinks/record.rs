//! What the ledger keeps of a sink.

use serde::{Deserialize, Serialize};
use stockroute_ledger::{Horizon, SinkRow};
use stockroute_model::SellerId;
use stockroute_wire::{ContentType, EventId, Failure, Sink, Standing, WantedType, WebhookReport};
use uuid::Uuid;

use crate::{
    Endpoint, Filter,
    current::Interest,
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
    /// The types that a webhook wants and its endpoint's filter cannot name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    new_types: Vec<WantedType>,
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
    #[doc(hidden)]
    pub fn report_webhook(stored: &Stored, horizon: Horizon) -> Option<WebhookReport> {
        let (url, standing) = (stored.document.endpoint.as_ref()?.url.clone(), Self::as_sink(stored, horizon).standing);
        let mut report = WebhookReport::new(stored.name.parse().ok()?, url, standing);
        let Interest { types, warehouses } = stored.document.interest();
        (report.types, report.warehouses) = (types, warehouses.into_iter().collect());
        (report.seller, report.content_type) = (stored.seller.clone(), stored.document.content_type);
        Some(report)
    }

    /// A webhook's.
    #[doc(hidden)]
    pub fn interest(&self) -> Interest {
        let mut interest = self.endpoint.as_ref().map(|endpoint| Interest::from(&endpoint.filter)).unwrap_or_default();
        interest.types.extend(&self.new_types);
        interest
    }

    #[doc(hidden)]
    pub fn set_interest(&mut self, Interest { types, warehouses }: Interest) {
        if let Some(endpoint) = &mut self.endpoint {
            endpoint.filter =
                Filter { types: types.iter().filter_map(|kind| kind.as_original()).collect(), warehouses };
            self.new_types = types.into_iter().filter(|kind| kind.as_original().is_none()).collect();
        }
    }
}
