//! The twin of `lua/include/moves.lua`: what one move does to one counter.
//!
//! The script decides, and journals only the levels that it began with. Every movement is worked out again here, so
//! the two must agree exactly, and a change to either is a new [format](crate::FORMAT).

use jiff::Timestamp;
use stockroute_model::{Action, Count, Counter, Delta, Effect, Guard, Levels, Movement, Shift, Units};

use crate::{CounterState, Overdraft, codec};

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

/// What one move of a write leaves for the next.
#[derive(Debug, Clone, Copy, Default)]
pub struct Carry {
    /// How many units it made available.
    available: i64,
    /// How many more it had its cell protect.
    protected: i64,
}

/// Makes a move on a counter at Redis's time `now`. One that is refused changes nothing, and leaves nothing to carry.
pub fn apply(
    counter: &Counter,
    state: &mut CounterState,
    action: &Action,
    carry: &mut Carry,
    now: Timestamp,
) -> Result<Movement, Refusal> {
    let carried = std::mem::take(carry);
    if *action == Action::DELETE {
        return delete(counter, state, now);
    }
    let before = state.levels;
    let unmoved = || {
        let (counter, effect) = (counter.clone(), Effect::Unchanged);
        Movement { counter, effect, by: Delta::ZERO, flow: 0, occurred_at: now, after: before }
    };
    if let Some(units) = action.owed() {
        state.debts.owed = clamp(i64::from(state.debts.owed).saturating_add(units));
        return Ok(unmoved());
    } else if let Some(on_hand) = action.expected() {
        return require(before.on_hand == on_hand, Refusal::StaleFlow).map(|()| unmoved());
    } else if *action == Action::PROTECT {
        state.debts.protected = clamp(i64::from(state.debts.protected) + carried.available);
        carry.protected = carried.available;
        return Ok(unmoved());
    }
    let Timing { occurred_at, is_skipped } = match *action {
        Action::Shift(by) => shift(state, by, -carried.protected, now)?,
        Action::Count(counted) => count(state, counted, now)?,
        Action::Configure { safety_stock, unit_cost } => {
            state.levels.safety_stock = safety_stock.map_or(before.safety_stock, |units| units.get());
            state.levels.unit_cost = unit_cost.map_or(before.unit_cost, |cost| cost.get());
            Timing { occurred_at: now, is_skipped: false }
        }
        Action::Drain => {
            state.levels.on_hand = before.held;
            Timing { occurred_at: now, is_skipped: false }
        }
    };
    set_aside(state, i64::from(before.available()) + carried.protected.max(0));
    let after = &mut state.levels;
    carry.available = i64::from(after.available()) - i64::from(before.available());
    let (by, flow) = (quantities(after) - quantities(&before), after.flow - before.flow);
    let settings = |levels: &Levels| (levels.safety_stock, levels.unit_cost);
    let is_changed = before.version == 0 || by != Delta::ZERO || flow != 0 || settings(after) != settings(&before);
    after.version += u64::from(is_changed);
    let effect = match (is_changed, is_skipped) {
        (true, _) => Effect::Applied,
        (false, true) => Effect::Skipped,
        (false, false) => Effect::Unchanged,
    };
    Ok(Movement { counter: counter.clone(), effect, by, flow, occurred_at, after: *after })
}

fn delete(counter: &Counter, state: &mut CounterState, now: Timestamp) -> Result<Movement, Refusal> {
    require(
        quantities(&state.levels) == Delta::ZERO && state.debts.owed == 0 && state.debts.protected == 0,
        Refusal::Short,
    )?;
    let effect = if std::mem::take(state).levels.version > 0 { Effect::Applied } else { Effect::Unchanged };
    Ok(Movement { counter: counter.clone(), effect, by: Delta::ZERO, flow: 0, occurred_at: now, after: state.levels })
}

/// Holds as much of what the cell owes as it has free. Of the units that `were_free`, it leaves those that are protected.
fn set_aside(CounterState { levels, debts, .. }: &mut CounterState, were_free: i64) {
    let (before, kept) = (i64::from(debts.set_aside), were_free.min(debts.protected.into()));
    let free = levels.free() + before;
    debts.set_aside = clamp(free.min(before).max(free - kept)).min(debts.owed);
    levels.held = clamp(i64::from(levels.held) + i64::from(debts.set_aside) - before);
}

/// How many of the units that a warehouse rejects as missing come off its books. Those that the books lack already, for
/// what stays `promised` to other orders, held or sold, have been written off before.
pub fn written_off(rejected: i64, on_hand: i64, promised: i64) -> i64 {
    rejected.min((on_hand - promised).max(0))
}

/// `own_protected` are the units that were protected for the taker until this write.
fn shift(
    state: &mut CounterState,
    Shift { mut by, guard, occurred_at }: Shift,
    own_protected: i64,
    now: Timestamp,
) -> Result<Timing, Refusal> {
    let cell = &state.levels;
    let occurred_at = occurred_at.map(as_sent).filter(|time| *time <= now);
    let is_skipped = occurred_at.is_some() && occurred_at < cell.counted_at;
    if is_skipped {
        by.on_hand = 0;
    }
    let (has, set_aside) = (quantities(cell), i64::from(state.debts.set_aside));
    match guard {
        Guard::None => {}
        Guard::SET_ASIDE => require(set_aside >= by.promised(), Refusal::Short)?,
        Guard::ON_HAND => require(has.on_hand + by.on_hand >= 0, Refusal::Short)?,
        Guard::Stock | Guard::Takeover | Guard::Credit(_) => {
            let taken = by.promised() - credit(guard);
            let is_on_shelf = by.committed <= 0 || has.on_hand - has.committed >= by.committed;
            let protected = if own_protected >= taken { 0 } else { state.debts.protected.into() };
            require((taken <= 0 || cell.free() - protected >= taken) && is_on_shelf, Refusal::Short)?;
        }
        Guard::Limit(limit) => require(total(has) + total(by) <= limit.into(), Refusal::Short)?,
        Guard::Flow(flow) => require(cell.flow == flow, Refusal::StaleFlow)?,
        Guard::Unpromised | Guard::Forced => {
            let left = has.on_hand + by.on_hand;
            require(left <= Units::MAX.into(), Refusal::Overfull)?;
            require(guard == Guard::Forced || by.on_hand >= 0 || left >= has.promised(), Refusal::Short)?;
        }
    }
    let (held, committed) = (clamp(has.held + by.held), clamp(has.committed + by.committed));
    let is_write_off = guard == Guard::Forced && by.on_hand < 0 && by.committed < 0;
    if by.on_hand < 0 {
        state.removed_at = state.removed_at.max(occurred_at.or(Some(now)));
    }
    let change = match by.on_hand {
        removed if is_write_off => {
            -written_off(-removed, has.on_hand, i64::from(held) - set_aside + i64::from(committed))
        }
        received @ 1.. => received - make_up(&mut state.debts.overdraft, received, occurred_at),
        removed => removed,
    };
    shelve(state, has.on_hand + change);
    let cell = &mut state.levels;
    (cell.held, cell.committed) = (held, committed);
    cell.flow = cell.flow.saturating_add(by.on_hand);
    if is_write_off || (occurred_at.is_some() && by.on_hand != 0) {
        cell.backdated = cell.backdated.wrapping_add(1);
    }
    Ok(Timing { occurred_at: occurred_at.unwrap_or(now), is_skipped })
}

fn count(state: &mut CounterState, count: Count, now: Timestamp) -> Result<Timing, Refusal> {
    let cell = state.levels;
    let Count { on_hand: counted, expected_on_hand: expected, as_of } = count;
    if cell.version > 0 {
        require(expected.is_some() || as_of.is_some(), Refusal::BlindCount)?;
        require(expected.is_none_or(|expected| expected.get() == cell.on_hand), Refusal::CountConflict)?;
    }
    let Some(as_of) = as_of else {
        recount(state, counted.get().into(), cell.counted_at.max(Some(now)));
        return Ok(Timing { occurred_at: now, is_skipped: false });
    };
    let counted_at = as_sent(as_of.time);
    let is_skipped = Some(counted_at) <= cell.counted_at;
    if !is_skipped {
        let was_deleted = cell.version == 0 && as_of.flow != 0;
        require(as_of.backdated == cell.backdated && !was_deleted, Refusal::StaleFlow)?;
        let since = cell.flow.saturating_sub(as_of.flow);
        recount(state, since.saturating_add(counted.get().into()), Some(counted_at));
    }
    Ok(Timing { occurred_at: counted_at, is_skipped })
}

/// A count settles the overdraft, unless more has left since than it found.
fn recount(state: &mut CounterState, figure: i64, counted_at: Option<Timestamp>) {
    (state.levels.counted_at, state.debts.overdraft) = (counted_at, Overdraft::default());
    shelve(state, figure);
}

/// Sets `on_hand`. What a figure below zero lacks is added to the overdraft.
fn shelve(state: &mut CounterState, figure: i64) {
    state.levels.on_hand = clamp(figure);
    if figure < 0 {
        let units = clamp(i64::from(state.debts.overdraft.units).saturating_sub(figure));
        state.debts.overdraft = Overdraft { units, until: state.removed_at };
    }
}

/// The part of a receipt that makes up the overdraft, which it takes off that.
fn make_up(overdraft: &mut Overdraft, received: i64, occurred_at: Option<Timestamp>) -> i64 {
    let is_in_time = occurred_at.is_some() && occurred_at <= overdraft.until;
    let made_up = if is_in_time { overdraft.units.min(clamp(received)) } else { 0 };
    overdraft.units -= made_up;
    overdraft.until.take_if(|_| overdraft.units == 0);
    made_up.into()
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
