//! The newest entries of a partition's journal, kept so that the relay need not read back what this node has seen.

use std::collections::VecDeque;

use stockroute_journal::PackedEntry;
use stockroute_model::Position;

/// Entries that the ledger has are kept a little longer, for those who still wait to hear so.
const COMMITTED_KEPT: u64 = 64;

/// Each entry follows the one before it.
#[derive(Default)]
pub(crate) struct Tail {
    entries: VecDeque<Seen>,
    bytes: u64,
}

#[derive(Clone)]
pub(crate) struct Seen {
    pub(crate) entry: PackedEntry,
    /// This node packed it, and so knows that it can be read.
    pub(crate) is_own: bool,
}

impl Tail {
    pub(crate) fn push(&mut self, seen: Seen) {
        self.bytes += seen.entry.body.len() as u64;
        self.entries.push_back(seen);
    }

    pub(crate) fn trim(&mut self, committed: u64, most_bytes: u64) {
        while let Some(Seen { entry, .. }) = self.entries.front()
            && (self.bytes > most_bytes || entry.position.number + COMMITTED_KEPT < committed)
        {
            self.bytes -= entry.body.len() as u64;
            self.entries.pop_front();
        }
    }

    /// Whether it has this very entry. None if it has no entry of that number.
    pub(crate) fn has(&self, position: Position) -> Option<bool> {
        Some(self.entries.get(self.index(position.number)?)?.entry.position == position)
    }

    /// The entries that follow a place, if the first of them is here.
    pub(crate) fn after(&self, position: Position) -> impl Iterator<Item = &Seen> {
        let follows = |index: &usize| self.entries.get(*index).is_some_and(|next| next.entry.previous() == position);
        self.entries.range(self.index(position.number + 1).filter(follows).unwrap_or(self.entries.len())..)
    }

    fn index(&self, number: u64) -> Option<usize> {
        number.checked_sub(self.entries.front()?.entry.position.number)?.try_into().ok()
    }
}
