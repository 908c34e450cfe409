//! All that Redis keeps of one counter.

use bytes::{Buf, BufMut};
use jiff::Timestamp;
use stockroute_model::Levels;

use crate::{Error, codec};

/// The bytes of a counter that follow its levels.
const AFTER_LEVELS: usize = 30;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CounterState {
    pub levels: Levels,
    pub debts: Debts,
    /// No removal that the counter has had is dated after this.
    pub removed_at: Option<Timestamp>,
}

/// The units that a cell, or its next receipts, will not put on sale to everyone.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Debts {
    pub overdraft: Overdraft,
    /// The units that waiting orders are to have before any other order.
    pub owed: u32,
    /// As many of those as the shelf has free. They count as `held`.
    pub set_aside: u32,
    /// The units that are protected for channels, and that those have yet to use. They still count as available.
    pub protected: u32,
}

/// Units that left a shelf which had none on its books. They may belong to a receipt that has yet to be reported.
///
/// The shelf was not below empty after any of its removals. So if the books are only late, the receipts that they lack
/// are dated up to the newest removal that they have.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Overdraft {
    pub units: u32,
    /// A receipt that is dated up to this makes the units up, before it adds to `on_hand`.
    pub until: Option<Timestamp>,
}

impl CounterState {
    /// For a counter that is read from the ledger, whose newest removal may have been at any time until `now`.
    pub fn restored(levels: Levels, debts: Debts, now: Timestamp) -> Self {
        Self { levels, debts, removed_at: Some(now) }
    }

    pub fn put(&self, out: &mut Vec<u8>) {
        codec::put_levels(out, &self.levels);
        out.put_u32(self.debts.overdraft.units);
        out.put_int(codec::microseconds(self.debts.overdraft.until), 7);
        out.put_int(codec::microseconds(self.removed_at), 7);
        out.put_u32(self.debts.owed);
        out.put_u32(self.debts.set_aside);
        out.put_u32(self.debts.protected);
    }

    /// From a value in Redis, which leaves off the debts that it does not have.
    pub fn stored(value: &[u8]) -> Result<Self, Error> {
        codec::levels(&mut &*value)?;
        Self::take(&mut [value, &[0; AFTER_LEVELS]].concat().as_slice())
    }

    pub fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
        let levels = codec::levels(bytes)?;
        let overdraft = Overdraft { units: bytes.try_get_u32()?, until: codec::optional_time(bytes)? };
        let removed_at = codec::optional_time(bytes)?;
        let debts = Debts {
            overdraft,
            owed: bytes.try_get_u32()?,
            set_aside: bytes.try_get_u32()?,
            protected: bytes.try_get_u32()?,
        };
        Ok(Self { levels, debts, removed_at })
    }
}
