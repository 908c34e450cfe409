//! The twin of `lua/include/moves.lua`: what one move does to one counter.
//!
//! The script decides, and journals only the levels that it began with. Every movement is worked out again here, so
//! the two must agree exactly, and a change to either is a new [format](crate::FORMAT).

use jiff::Timestamp;
use stockroute_model::{Action, Count, Counter, Delta, Effect, Guard, Levels, Movement, Shift, Units};

use crate::codec;

/// Why a guard refuses a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    Short,
    Overfull,
    CountConflict,
    BlindCount,
    StaleFlow,
}

/// When a move happened in the world, and whether a newer count already includes it.
struct Timing {
    occurred_at: Timestamp,
    is_skipped: bool,
}

/// The movement that an action makes on a counter with these levels, at Redis's time `now`.
pub fn apply(counter: &Counter, before: &Levels, action: &Action, now: Timestamp) -> Result<Movement, Refusal> {
    let mut after = *before;
    let Timing { occurred_at, is_skipped } = match *action {
        Action::Shift(by) => shift(&mut after, by, now)?,
        Action::Count(counted) => count(&mut after, counted, now)?,
        Action::Configure { safety_stock, unit_cost } => {
            after.safety_stock = safety_stock.map_or(after.safety_stock, |units| units.get());
            after.unit_cost = unit_cost.map_or(after.unit_cost, |cost| cost.get());
            Timing { occurred_at: now, is_skipped: false }
        }
        Action::Drain => {
            after.on_hand = after.held;
            Timing { occurred_at: now, is_skipped: false }
        }
    };
    let (by, flow) = (quantities(&after) - quantities(before), after.flow - before.flow);
    let settings = |levels: &Levels| (levels.safety_stock, levels.unit_cost);
    let is_changed = before.version == 0 || by != Delta::ZERO || flow != 0 || settings(&after) != settings(before);
    after.version += u64::from(is_changed);
    let effect = match (is_changed, is_skipped) {
        (true, _) => Effect::Applied,
        (false, true) => Effect::Skipped,
        (false, false) => Effect::Unchanged,
    };
    Ok(Movement { counter: counter.clone(), effect, by, flow, occurred_at, after })
}

fn shift(cell: &mut Levels, Shift { mut by, guard, occurred_at }: Shift, now: Timestamp) -> Result<Timing, Refusal> {
    let occurred_at = occurred_at.map(as_sent).filter(|time| *time <= now);
    let is_skipped = occurred_at.is_some() && occurred_at < cell.counted_at;
    if is_skipped {
        by.on_hand = 0;
    }
    let has = quantities(cell);
    match guard {
        Guard::None => {}
        Guard::Stock | Guard::Takeover | Guard::Credit(_) => {
            let taken = by.promised() - credit(guard);
            let is_on_shelf = by.committed <= 0 || has.on_hand - has.committed >= by.committed;
            require((taken <= 0 || cell.free() >= taken) && is_on_shelf, Refusal::Short)?;
        }
        Guard::Limit(limit) => require(total(has) + total(by) <= limit.into(), Refusal::Short)?,
        Guard::Flow(flow) => require(cell.flow == flow, Refusal::StaleFlow)?,
        Guard::Unpromised | Guard::Forced => {
            let left = has.on_hand + by.on_hand;
            require(left <= Units::MAX.into(), Refusal::Overfull)?;
            require(guard == Guard::Forced || by.on_hand >= 0 || left >= has.promised(), Refusal::Short)?;
            by.on_hand = by.on_hand.max(-has.on_hand);
        }
    }
    cell.on_hand = clamp(has.on_hand + by.on_hand);
    cell.held = clamp(has.held + by.held);
    cell.committed = clamp(has.committed + by.committed);
    cell.flow = cell.flow.saturating_add(by.on_hand);
    if occurred_at.is_some() && by.on_hand != 0 {
        cell.backdated = cell.backdated.wrapping_add(1);
    }
    Ok(Timing { occurred_at: occurred_at.unwrap_or(now), is_skipped })
}

fn count(cell: &mut Levels, count: Count, now: Timestamp) -> Result<Timing, Refusal> {
    let Count { on_hand: counted, expected_on_hand: expected, as_of } = count;
    if cell.version > 0 {
        require(expected.is_some() || as_of.is_some(), Refusal::BlindCount)?;
        require(expected.is_none_or(|expected| expected.get() == cell.on_hand), Refusal::CountConflict)?;
    }
    let Some(as_of) = as_of else {
        (cell.on_hand, cell.counted_at) = (counted.get(), cell.counted_at.max(Some(now)));
        return Ok(Timing { occurred_at: now, is_skipped: false });
    };
    let counted_at = as_sent(as_of.time);
    let is_skipped = Some(counted_at) <= cell.counted_at;
    if !is_skipped {
        require(as_of.backdated == cell.backdated, Refusal::StaleFlow)?;
        let since = cell.flow.saturating_sub(as_of.flow);
        (cell.on_hand, cell.counted_at) = (clamp(since.saturating_add(counted.get().into())), Some(counted_at));
    }
    Ok(Timing { occurred_at: counted_at, is_skipped })
}

/// The units that are the taker's already.
pub(crate) fn credit(guard: Guard) -> i64 {
    if let Guard::Credit(units) = guard { units.into() } else { 0 }
}

pub(crate) fn total(quantities: Delta) -> i64 {
    quantities.on_hand + quantities.promised()
}

fn quantities(levels: &Levels) -> Delta {
    Delta { on_hand: levels.on_hand.into(), held: levels.held.into(), committed: levels.committed.into() }
}

/// A time as the script has it, in whole microseconds.
fn as_sent(time: Timestamp) -> Timestamp {
    codec::time(codec::microseconds(Some(time))).unwrap_or(time)
}

fn clamp(units: i64) -> u32 {
    units.clamp(0, Units::MAX.into()) as u32
}

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}
