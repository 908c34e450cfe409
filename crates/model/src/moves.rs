//! Guarded changes to counters. `lua/include/moves.lua` carries them out.

use std::{collections::BTreeMap, ops};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{Counter, Levels, Money, Units};

#[derive(Debug, Clone, PartialEq)]
pub struct Move {
    pub counter: Counter,
    pub action: Action,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Shift(Shift),
    Count(Count),
    Configure {
        safety_stock: Option<Units>,
        unit_cost: Option<Money>,
    },
    /// Takes away all that is not held. Like a count, it is no part of `flow`.
    Drain,
}

impl Action {
    /// Removes a counter that has nothing on hand or promised. It leaves the default levels, whose version is 0.
    ///
    /// This enum can gain no variant, so it is spelled as a shift that nobody would otherwise make.
    #[doc(hidden)]
    pub const DELETE: Self =
        Self::Shift(Shift { by: Delta::ZERO, guard: Guard::Limit(0), occurred_at: Some(Timestamp::UNIX_EPOCH) });

    /// Changes what a cell owes to waiting orders, and nothing else. It is spelled as [`Self::DELETE`] is.
    #[doc(hidden)]
    pub fn owe(units: i64) -> Self {
        Self::Shift(Shift { by: Delta::ZERO, guard: Guard::Flow(units), occurred_at: Some(Timestamp::UNIX_EPOCH) })
    }

    /// Follows a move of a counter of protected units, and has the cell protect as many more as that made available.
    /// The cell's own move comes next, and may take the units that this has just stopped protecting.
    #[doc(hidden)]
    pub const PROTECT: Self =
        Self::Shift(Shift { by: Delta::ZERO, guard: Guard::Takeover, occurred_at: Some(Timestamp::UNIX_EPOCH) });

    /// Is refused unless `on_hand` is this. It changes nothing, and makes no counter.
    #[doc(hidden)]
    pub fn expect(on_hand: u32) -> Self {
        Self::Shift(Shift { by: Delta::ZERO, guard: Guard::Credit(on_hand), occurred_at: Some(Timestamp::UNIX_EPOCH) })
    }

    /// The figure, if this is [`Self::expect`].
    #[doc(hidden)]
    pub fn expected(&self) -> Option<u32> {
        let Self::Shift(Shift { guard: Guard::Credit(on_hand), .. }) = *self else { return None };
        (*self == Self::expect(on_hand)).then_some(on_hand)
    }

    /// The units, if this is [`Self::owe`].
    #[doc(hidden)]
    pub fn owed(&self) -> Option<i64> {
        let Self::Shift(Shift { guard: Guard::Flow(units), .. }) = *self else { return None };
        (*self == Self::owe(units)).then_some(units)
    }
}

/// Adds to a counter's quantities, if the guard allows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shift {
    pub by: Delta,
    pub guard: Guard,
    /// When `on_hand` changed in the world, if not now. A change older than the last count is already in it.
    pub occurred_at: Option<Timestamp>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delta {
    pub on_hand: i64,
    pub held: i64,
    pub committed: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Guard {
    /// Cannot fail: each quantity stops at its bounds.
    None,
    /// A promise: new units must be available and not protected for others, and newly committed ones must be on the shelf.
    Stock,
    /// An adjustment: it may not remove promised units, nor overfill the cell.
    Unpromised,
    /// A forced adjustment: it stops at zero, and may not overfill the cell. One that also frees committed units is a
    /// *write-off*, and stops at the units that stay held or committed.
    Forced,
    /// A quota: spent, held and committed together stay within the limit.
    Limit(u32),
    /// A delivery: `flow` must still be this, so that it acts once.
    Flow(i64),
    /// As `Stock`, for a sale of units that the cell has lent to a shard.
    Takeover,
    /// As `Stock`, but this many of the units are the taker's already.
    Credit(u32),
}

/// This enum can gain no variant, so these are spelled as credits that no order could have.
impl Guard {
    /// As `Stock`, for a waiting order: it may take the units that the cell has set aside for those.
    #[doc(hidden)]
    pub const SET_ASIDE: Self = Self::Credit(u32::MAX);
    /// It may remove promised units, but none that are not there.
    #[doc(hidden)]
    pub const ON_HAND: Self = Self::Credit(u32::MAX - 1);
}

/// An absolute figure, with what it was based on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Count {
    pub on_hand: Units,
    pub expected_on_hand: Option<Units>,
    pub as_of: Option<AsOf>,
}

/// When a count was taken, and what the ledger knows to have happened since.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AsOf {
    pub time: Timestamp,
    /// The part of the cell's `flow` that the count already includes.
    pub flow: i64,
    /// The cell's `backdated` when `flow` was worked out. If that has moved, `flow` must be worked out again.
    pub backdated: u16,
}

impl AsOf {
    /// The `on_hand` that a count of this age would leave.
    pub fn project(&self, counted: Units, cell: &Levels) -> u32 {
        (i64::from(counted.get()) + cell.flow - self.flow).clamp(0, Units::MAX.into()) as u32
    }
}

/// What a reservation has taken from each counter. `on_hand` is always zero.
pub type Claims = BTreeMap<Counter, Delta>;

impl Delta {
    pub const ZERO: Self = Self { on_hand: 0, held: 0, committed: 0 };

    pub fn on_hand(units: i64) -> Self {
        Self { on_hand: units, ..Self::ZERO }
    }

    pub fn held(units: i64) -> Self {
        Self { held: units, ..Self::ZERO }
    }

    pub fn promised(self) -> i64 {
        self.held + self.committed
    }
}

impl ops::AddAssign for Delta {
    fn add_assign(&mut self, other: Self) {
        self.on_hand += other.on_hand;
        self.held += other.held;
        self.committed += other.committed;
    }
}

impl ops::Neg for Delta {
    type Output = Self;

    fn neg(self) -> Self {
        Self { on_hand: -self.on_hand, held: -self.held, committed: -self.committed }
    }
}

impl ops::Sub for Delta {
    type Output = Self;

    fn sub(mut self, other: Self) -> Self {
        self += -other;
        self
    }
}
