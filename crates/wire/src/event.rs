use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use stockroute_model::EventKind;
use utoipa::ToSchema;

use crate::Movement;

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
