//! An in-process copy of a partition's levels, so that planning costs no round trip.
//!
//! The copy only ever advances along the journal's chain, so it is always a state that Redis really had.

use std::{sync::Arc, time::Duration};

use parking_lot::RwLock;
use stockroute_journal::PackedEntry;
use stockroute_model::{Counter, Levels, Position};
use tokio::time::Instant;

use crate::{
    Error, Slots, State, Status,
    copy::LevelCopy,
    tail::{Seen, Tail},
};

/// The contract allows levels a second old; the rest is left for planning.
const MAX_AGE: Duration = Duration::from_millis(700);

pub(crate) struct Mirror {
    pub(crate) slots: Arc<Slots>,
    tail_bytes: u64,
    pub(crate) view: RwLock<View>,
    /// Held while the journal is read, so that those who wait share one read.
    pub(crate) syncing: tokio::sync::Mutex<()>,
}

pub(crate) struct View {
    pub(crate) copy: LevelCopy,
    /// The entries that led to the copy.
    pub(crate) tail: Tail,
    /// Redis had nothing newer than the copy at this instant.
    pub(crate) current_at: Instant,
    /// A write of this node's, answered at this instant, may be missing from the copy.
    missed_at: Instant,
    /// Why the copy cannot be brought up to date. Requests fail at once until the follower succeeds again.
    pub(crate) fault: Option<Error>,
}

impl View {
    /// The instant at which the copy must have been current.
    pub(crate) fn needed(&self, since: Option<Instant>, now: Instant) -> Instant {
        since.max(now.checked_sub(MAX_AGE)).map_or(self.missed_at, |since| since.max(self.missed_at))
    }
}

impl Mirror {
    pub(crate) fn new(slots: Arc<Slots>, tail_bytes: u64) -> Self {
        let (now, copy, tail) = (Instant::now(), LevelCopy::default(), Tail::default());
        let view = View { copy, tail, current_at: now, missed_at: now, fault: Some(Error::Closed) };
        Self { slots, tail_bytes, view: RwLock::new(view), syncing: tokio::sync::Mutex::default() }
    }

    /// The number of the last entry in the copy. With no copy it is the largest number, so the script sends no entries.
    pub(crate) fn last_entry(&self) -> u64 {
        self.view.read().copy.at.map_or(u64::MAX, |(_, position)| position.number)
    }

    /// Takes in the reply to this node's own call, which has the entries that other nodes wrote before it. So neither
    /// those nor its own need be read back.
    pub(crate) fn observe(
        &self,
        earlier: Vec<PackedEntry>,
        own: Option<(PackedEntry, Vec<(Counter, Levels)>)>,
        status: &Status,
        sent: Instant,
    ) {
        let readable = |entry: PackedEntry| entry.levels().ok().map(|levels| (Seen { entry, is_own: false }, levels));
        let mut entries: Vec<_> = earlier.into_iter().map_while(readable).collect();
        entries.extend(own.map(|(entry, levels)| (Seen { entry, is_own: true }, levels)));

        let mut view = self.view.write();
        entries.into_iter().for_each(|(seen, levels)| self.advance(&mut view, status, seen, &levels));
        let has_head = |(epoch, at)| {
            status.epoch == Some(epoch) && (at == status.head || view.tail.has(status.head) == Some(true))
        };
        if status.state == State::Open && view.copy.at.is_some_and(has_head) {
            view.current_at = view.current_at.max(sent);
        } else {
            view.missed_at = Instant::now();
        }
    }

    /// The entries in memory that lead from a place towards the head in `status`, to about so many bytes.
    pub(crate) fn remembered(&self, after: Position, status: &Status, most_bytes: u64) -> Vec<Seen> {
        let view = self.view.read();
        let is_followed = view.fault.is_none() && view.copy.at.map(|(epoch, _)| epoch) == status.epoch;
        if !is_followed || view.tail.has(status.head) == Some(false) {
            return Vec::new();
        }
        let mut bytes = 0;
        let fits = |Seen { entry, .. }: &&Seen| {
            let has_room = bytes < most_bytes;
            bytes += entry.body.len() as u64;
            has_room && entry.position.number <= status.head.number
        };
        view.tail.after(after).take_while(fits).cloned().collect()
    }

    /// Takes in the status that a read found.
    pub(crate) fn compare(&self, status: &Status, sent: Instant) {
        let mut view = self.view.write();
        if status.state == State::Open && view.copy.at == status.epoch.map(|epoch| (epoch, status.head)) {
            view.current_at = view.current_at.max(sent);
        }
    }

    /// Applies an entry if it is the next one.
    pub(crate) fn advance(&self, view: &mut View, status: &Status, seen: Seen, levels: &[(Counter, Levels)]) {
        if status.epoch.is_some_and(|epoch| view.copy.is_before(epoch, &seen.entry)) {
            view.copy.advance(&seen.entry, levels, &self.slots);
            view.tail.push(seen);
            view.tail.trim(status.committed.number, self.tail_bytes);
        }
    }

    pub(crate) fn is_current(&self, at: Instant) -> Result<bool, Error> {
        let view = self.view.read();
        view.fault.clone().map_or(Ok(view.current_at >= at), Err)
    }
}
