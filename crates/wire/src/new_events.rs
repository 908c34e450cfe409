//! Types of event that came after the first release. A reader gets one only if it asks for it.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize};
use stockroute_model::current::StepKind;
use utoipa::ToSchema;

use crate::EventType;

/// Sent only to a reader that names it, or asks for `*`. Any other gets a reservation's step as the nearest older type,
/// and the rest not at all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub enum NewEventType {
    #[serde(rename = "reservation.edited")]
    Edited,
    #[serde(rename = "reservation.moved")]
    Moved,
    #[serde(rename = "reservation.accepted")]
    Accepted,
    #[serde(rename = "reservation.paused")]
    Paused,
    #[serde(rename = "reservation.resumed")]
    Resumed,
    #[serde(rename = "reservation.served")]
    Served,
    #[serde(rename = "reservation.rescheduled")]
    Rescheduled,
    #[serde(rename = "reservation.supply_lost")]
    SupplyLost,
    #[serde(rename = "reservation.resupplied")]
    Resupplied,
    #[serde(rename = "inbound.changed")]
    InboundChanged,
    #[serde(rename = "inbound.delayed")]
    InboundDelayed,
    #[serde(rename = "inbound.received")]
    InboundReceived,
    #[serde(rename = "inbound.closed")]
    InboundClosed,
    #[serde(rename = "transfer.changed")]
    TransferChanged,
    #[serde(rename = "unsellable.changed")]
    UnsellableChanged,
    #[serde(rename = "reservation.ready")]
    Ready,
    #[serde(rename = "reservation.overdue")]
    Overdue,
    #[serde(rename = "allocation.changed")]
    AllocationChanged,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum AnyEventType {
    Original(EventType),
    New(NewEventType),
}

/// Every type under its own name, with those that later releases add.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub enum EveryEventType {
    #[serde(rename = "*")]
    Every,
}

/// What a reader asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum WantedType {
    One(AnyEventType),
    Every(EveryEventType),
}

impl NewEventType {
    /// Each with the step that it tells of, if it is about a reservation.
    const ALL: [(Self, Option<StepKind>); 18] = [
        (Self::Edited, Some(StepKind::Edited)),
        (Self::Moved, Some(StepKind::Moved)),
        (Self::Accepted, Some(StepKind::Accepted)),
        (Self::Paused, Some(StepKind::Paused)),
        (Self::Resumed, Some(StepKind::Resumed)),
        (Self::Served, Some(StepKind::Served)),
        (Self::Rescheduled, Some(StepKind::Rescheduled)),
        (Self::SupplyLost, Some(StepKind::SupplyLost)),
        (Self::Resupplied, Some(StepKind::Resupplied)),
        (Self::InboundChanged, None),
        (Self::InboundDelayed, None),
        (Self::InboundReceived, None),
        (Self::InboundClosed, None),
        (Self::TransferChanged, None),
        (Self::UnsellableChanged, None),
        (Self::Ready, Some(StepKind::Ready)),
        (Self::Overdue, Some(StepKind::Overdue)),
        (Self::AllocationChanged, None),
    ];
}

impl AnyEventType {
    /// The nearest type that every reader knows, if any is near.
    pub fn nearest(self) -> Option<EventType> {
        match self {
            Self::Original(kind) => Some(kind),
            Self::New(kind) => Some(NewEventType::ALL[kind as usize].1?.nearest().into()),
        }
    }

    #[doc(hidden)]
    pub fn of(step: StepKind) -> Self {
        let new = NewEventType::ALL.into_iter().find(|(_, own)| *own == Some(step));
        new.map_or(Self::Original(step.nearest().into()), |(kind, _)| Self::New(kind))
    }
}

impl WantedType {
    pub const EVERY: Self = Self::Every(EveryEventType::Every);

    pub fn as_original(self) -> Option<EventType> {
        if let Self::One(AnyEventType::Original(kind)) = self { Some(kind) } else { None }
    }
}

impl From<EventType> for WantedType {
    fn from(kind: EventType) -> Self {
        Self::One(AnyEventType::Original(kind))
    }
}

impl fmt::Display for AnyEventType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for WantedType {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let new = NewEventType::ALL.map(|(kind, _)| AnyEventType::New(kind));
        match new.iter().find(|kind| kind.to_string() == text) {
            Some(kind) => Ok(Self::One(*kind)),
            None if text == "*" => Ok(Self::EVERY),
            None => text.parse::<EventType>().map(Self::from).map_err(|complaint| {
                new.iter().fold(complaint.to_string(), |listed, kind| format!("{listed}, `{kind}`")) + ", `*`"
            }),
        }
    }
}

// By its text, so that a refusal lists the names.
impl<'de> Deserialize<'de> for WantedType {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_type_stands_at_its_own_number() {
        assert!(NewEventType::ALL.iter().enumerate().all(|(number, (kind, _))| *kind as usize == number));
    }
}
