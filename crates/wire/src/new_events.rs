//! Types of event that came after the first release. A reader gets one only if it asks for it.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize};
use stockroute_model::current::StepKind;
use utoipa::ToSchema;

use crate::EventType;

/// Sent only to a reader that names it, or asks for `*`. Any other gets the step as the nearest older type.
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
    const ALL: [Self; 5] = [Self::Edited, Self::Moved, Self::Accepted, Self::Paused, Self::Resumed];

    fn step(self) -> StepKind {
        match self {
            Self::Edited => StepKind::Edited,
            Self::Moved => StepKind::Moved,
            Self::Accepted => StepKind::Accepted,
            Self::Paused => StepKind::Paused,
            Self::Resumed => StepKind::Resumed,
        }
    }
}

impl AnyEventType {
    /// The nearest type that every reader knows.
    pub fn nearest(self) -> EventType {
        match self {
            Self::Original(kind) => kind,
            Self::New(kind) => kind.step().nearest().into(),
        }
    }

    #[doc(hidden)]
    pub fn of(step: StepKind) -> Self {
        let new = NewEventType::ALL.into_iter().find(|kind| kind.step() == step);
        new.map_or(Self::Original(step.nearest().into()), Self::New)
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
        let new = NewEventType::ALL.map(AnyEventType::New);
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
