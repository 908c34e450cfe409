use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::WarehouseId;
use utoipa::{IntoParams, ToSchema};

use super::{Reservation, webhook::wanted};
use crate::{After, EventId, EventType, Limit, StockEvent, current};

/// A CloudEvent, in its JSON format.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Event {
    pub specversion: String,
    /// The same on every delivery. It is also the cursor just after this event.
    #[schema(value_type = String)]
    pub id: EventId,
    pub source: String,
    pub r#type: EventType,
    /// `WAREHOUSE/SKU`, or a reservation's id.
    pub subject: String,
    pub time: Timestamp,
    pub datacontenttype: String,
    pub data: EventData,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(untagged)]
pub enum EventData {
    Stock(Box<StockEvent>),
    /// As the step left it.
    Reservation(Box<Reservation>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct EventPage {
    pub items: Vec<Event>,
    /// Pass it as `after` to go on, now or later.
    #[schema(value_type = String)]
    pub next: EventId,
    /// Whether the ledger goes on past `next`. A page of a narrow filter can be empty and still have more.
    pub more: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct EventsQuery {
    /// An event's `id`, a page's `next`, `now`, or `start` (the default).
    #[param(value_type = Option<String>)]
    pub after: Option<After>,
    #[serde(rename = "type")]
    pub types: Vec<EventType>,
    /// Only these warehouses' cells, and the reservations that they have a part in.
    pub warehouse: Vec<WarehouseId>,
    pub limit: Limit,
}

impl Event {
    /// None if no released type is near it.
    #[doc(hidden)]
    pub fn nearest_to(event: current::Event) -> Option<Self> {
        let current::Event { specversion, id, source, r#type: kind, subject, time, datacontenttype, data } = event;
        let data = match data {
            current::EventData::Stock(stock) => EventData::Stock(stock),
            current::EventData::Reservation(reservation) => EventData::Reservation(Box::new((*reservation).into())),
            current::EventData::Supply(_) => return None,
        };
        Some(Self { specversion, id, source, r#type: kind.nearest()?, subject, time, datacontenttype, data })
    }
}

impl From<current::EventPage> for EventPage {
    fn from(current::EventPage { items, next, more }: current::EventPage) -> Self {
        Self { items: items.into_iter().filter_map(Event::nearest_to).collect(), next, more }
    }
}

impl From<EventsQuery> for current::EventsQuery {
    fn from(EventsQuery { after, types, warehouse, limit }: EventsQuery) -> Self {
        Self { after, types: wanted(types), warehouse, limit }
    }
}
