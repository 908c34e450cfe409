use std::{fmt, str::FromStr};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::{EventKind, WarehouseId};
use utoipa::{IntoParams, ToSchema};

use crate::{After, EventId, Limit, Movement, Reservation};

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
pub struct StockEvent {
    #[serde(flatten)]
    pub movement: Movement,
    /// The cell's at the time, if it had one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub low_stock_threshold: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub enum EventType {
    #[serde(rename = "stock.changed")]
    StockChanged,
    #[serde(rename = "stock.sold_out")]
    StockSoldOut,
    #[serde(rename = "stock.back_in_stock")]
    StockBack,
    #[serde(rename = "stock.low")]
    StockLow,
    #[serde(rename = "stock.short")]
    StockShort,
    #[serde(rename = "reservation.held")]
    Held,
    #[serde(rename = "reservation.confirmed")]
    Confirmed,
    #[serde(rename = "reservation.released")]
    Released,
    #[serde(rename = "reservation.expired")]
    Expired,
    #[serde(rename = "reservation.amended")]
    Amended,
    #[serde(rename = "reservation.extended")]
    Extended,
    #[serde(rename = "reservation.shipped")]
    Shipped,
    #[serde(rename = "reservation.rerouted")]
    Rerouted,
    #[serde(rename = "reservation.cancelled")]
    Cancelled,
    #[serde(rename = "reservation.returned")]
    Returned,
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

impl From<EventKind> for EventType {
    fn from(step: EventKind) -> Self {
        match step {
            EventKind::Held => Self::Held,
            EventKind::Confirmed => Self::Confirmed,
            EventKind::Released => Self::Released,
            EventKind::Expired => Self::Expired,
            EventKind::Amended => Self::Amended,
            EventKind::Extended => Self::Extended,
            EventKind::Shipped => Self::Shipped,
            EventKind::Rerouted => Self::Rerouted,
            EventKind::Cancelled => Self::Cancelled,
            EventKind::Returned => Self::Returned,
        }
    }
}

impl fmt::Display for EventType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for EventType {
    type Err = serde::de::value::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::deserialize(serde::de::value::StrDeserializer::new(text))
    }
}
