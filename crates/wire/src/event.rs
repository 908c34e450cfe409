use std::{fmt, str::FromStr};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::{EventKind, Sku, Units, WarehouseId};
use utoipa::{IntoParams, ToSchema};

use crate::{Cursor, Limit, Movement, Reservation};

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

/// An event's id, and a place in the feed. The default is the place before every event.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct EventId {
    /// The ledger's row.
    pub position: u64,
    /// Which of the events that the row gives rise to.
    pub part: u8,
    /// A hash of the row. A ledger that was restored from a backup reuses positions, and only this tells.
    pub stamp: u64,
}

/// Where to begin: after an event or a page's `next`, or at `start` or `now`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum After {
    Event(EventId),
    Now,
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

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Threshold {
    pub sku: Sku,
    /// `stock.low` tells when `available` falls below this. 0 means never.
    pub low_stock_threshold: Units,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Thresholds {
    pub lines: Vec<Threshold>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct ThresholdsQuery {
    pub sku: Vec<Sku>,
    pub after: Option<Cursor>,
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

impl fmt::Display for EventId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self { position: 0, .. } => f.write_str("start"),
            Self { position, part, stamp } => write!(f, "{position}-{part}-{stamp:016x}"),
        }
    }
}

impl FromStr for EventId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (position, rest) = text.split_once('-')?;
            let (part, stamp) = rest.split_once('-').filter(|(_, stamp)| stamp.len() == 16)?;
            let stamp = u64::from_str_radix(stamp, 16).ok()?;
            Some(Self { position: position.parse().ok().filter(|at| *at > 0)?, part: part.parse().ok()?, stamp })
        };
        let id = if text == "start" { Some(Self::default()) } else { read() };
        id.ok_or("must be an event's `id`, a page's `next`, `start` or `now`")
    }
}

impl Default for After {
    fn default() -> Self {
        Self::Event(EventId::default())
    }
}

impl FromStr for After {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "now" { Ok(Self::Now) } else { text.parse().map(Self::Event) }
    }
}

impl TryFrom<String> for EventId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl TryFrom<String> for After {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<EventId> for String {
    fn from(id: EventId) -> Self {
        id.to_string()
    }
}

impl From<After> for String {
    fn from(after: After) -> Self {
        match after {
            After::Event(id) => id.into(),
            After::Now => "now".into(),
        }
    }
}
