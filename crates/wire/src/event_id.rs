use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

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
