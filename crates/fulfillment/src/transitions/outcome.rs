//! What comes of trying a write, or a whole transition.

use stockroute_model::{Counter, Levels, Position};
use stockroute_reservation::{Fault, Outcome, Remembered};

pub(crate) enum Tried<T> {
    Applied(T),
    SetBack(Setback),
}

/// Why nothing was changed. The caller decides whether to try again.
pub(crate) enum Setback {
    /// An earlier request with the same idempotency key has done the work.
    Replayed(Remembered),
    /// Another request with the same idempotency key is at work.
    TwinAtWork,
    /// The record has changed since it was read, or the write came too late.
    Stale,
    /// Another step on this reservation is at work.
    Busy,
    /// These guards failed, at these levels.
    Refused(Vec<(Counter, Fault, Levels)>),
    /// A leg does not have what its home says that it has, because Redis lost a write.
    LostLeg,
}

impl<T> Tried<T> {
    pub(crate) fn setback(self) -> Option<Setback> {
        match self {
            Self::Applied(_) => None,
            Self::SetBack(setback) => Some(setback),
        }
    }
}

/// A write that was applied gives its place in the journal.
impl From<Outcome> for Tried<Position> {
    fn from(outcome: Outcome) -> Self {
        Self::SetBack(match outcome {
            Outcome::Applied { position, .. } => return Self::Applied(position),
            Outcome::Replayed(remembered) => Setback::Replayed(remembered),
            Outcome::InProgress => Setback::TwinAtWork,
            Outcome::Conflict | Outcome::OutsideWindow => Setback::Stale,
            Outcome::Refused(faults) => Setback::Refused(faults),
        })
    }
}
