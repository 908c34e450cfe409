//! What Redis records of each change, and the ledger keeps.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Bucket, Counter, Delta, EventKind, Label, Levels, OperationId, ReservationId,
    current::{Record, StepKind},
};

/// The name in the history of what the service does by itself.
pub const SERVICE: &str = "stockroute";
/// The reason of the change that erases a reservation's customer.
#[doc(hidden)]
pub const ERASED: &str = "erased";

/// Names one life of a partition in Redis, from one rebuild to the next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Epoch(pub i64);

/// A place in a partition's journal. After a failover a fork reuses numbers; only the link tells them apart.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Position {
    pub number: u64,
    /// A hash of the link before, the attempt's id and the time.
    pub link: i64,
}

/// Everything that one script call changed.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub position: Position,
    pub previous_link: i64,
    pub time: Timestamp,
    pub changes: Vec<Change>,
}

/// One atomic change in one partition.
#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    pub marker: Option<Marker>,
    pub cause: Cause,
    pub record: Option<Record>,
    pub movements: Vec<Movement>,
}

/// Remembers that an operation was carried out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marker {
    pub operation: OperationId,
    /// A hash of the request, which tells a repeat from a reused key.
    pub fingerprint: i64,
    pub expires_at: Timestamp,
    pub bucket: Bucket,
    pub reservation: Option<ReservationId>,
}

/// Who made a change, and why.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cause {
    pub actor: String,
    pub reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<Label>,
    /// Set on the one change that decides a reservation's step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<EventKind>,
}

/// What one move did to one counter.
#[derive(Debug, Clone, PartialEq)]
pub struct Movement {
    pub counter: Counter,
    pub effect: Effect,
    pub by: Delta,
    /// What this added to the counter's `flow`.
    pub flow: i64,
    pub occurred_at: Timestamp,
    pub after: Levels,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Applied,
    /// The levels were already so.
    Unchanged,
    /// The cell has a newer count, which already includes this.
    Skipped,
}

impl Cause {
    pub fn new(actor: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { actor: actor.into(), reason: reason.into(), note: None, event: None }
    }

    /// For the change that decides a step. `event` cannot name every step, so `reason` does.
    #[doc(hidden)]
    pub fn deciding(actor: &str, step: StepKind) -> Self {
        Self { event: Some(step.nearest()), ..Self::new(actor, step.as_str()) }
    }

    /// The step that the change decides, if it decides one.
    #[doc(hidden)]
    pub fn step(&self) -> Option<StepKind> {
        self.event.map(|nearest| self.reason.parse().unwrap_or(nearest.into()))
    }
}
