//! The changes that a command writes to the ledger in place of a script.

use jiff::Timestamp;
use stockroute_model::{Cause, Counter, Delta, Effect, Levels, Movement, SERVICE, Units, current::Change};

/// A change that does nothing yet.
pub(super) fn change(reason: &str) -> Change {
    Change { marker: None, cause: Cause::new(SERVICE, reason), record: None, movements: Vec::new() }
}

/// A movement that sets levels outright, as a count does.
pub(super) fn correction(counter: &Counter, by: Delta, after: Levels, now: Timestamp) -> Movement {
    Movement { counter: counter.clone(), effect: Effect::Applied, by, flow: 0, occurred_at: now, after }
}

pub(super) fn quantities(levels: &Levels) -> Delta {
    Delta { on_hand: levels.on_hand.into(), held: levels.held.into(), committed: levels.committed.into() }
}

/// Levels with these quantities, each kept within its bounds as the scripts keep it.
pub(super) fn with_quantities(levels: Levels, quantities: Delta) -> Levels {
    let units = |figure: i64| figure.clamp(0, Units::MAX.into()) as u32;
    let Delta { on_hand, held, committed } = quantities;
    Levels { on_hand: units(on_hand), held: units(held), committed: units(committed), ..levels }
}
