use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::WarehouseId;
use utoipa::{IntoParams, ToSchema};

use super::{Reservation, SupplyEvent};
use crate::{After, AnyEventType, EventId, Limit, StockEvent, WantedType};

/// A CloudEvent, in its JSON format.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Event {
    pub specversion: String,
    /// The same on every delivery. It is also the cursor just after this event.
    #[schema(value_type = String)]
    pub id: EventId,
    pub source: String,
    pub r#type: AnyEventType,
    /// `WAREHOUSE/SKU`, `WAREHOUSE/ID` of an inbound or a transfer, or a reservation's id.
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
    Supply(Box<SupplyEvent>),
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
    /// With none, every type, but the newer ones as the nearest older one.
    #[serde(rename = "type")]
    pub types: Vec<WantedType>,
    /// Only these warehouses' cells, and the reservations that they have a part in.
    pub warehouse: Vec<WarehouseId>,
    pub limit: Limit,
}
