//! An in-process copy of a partition's levels, so that planning costs no round trip.
//!
//! The copy only ever advances along the journal's chain, so it is always a state that Redis really had.

use std::{ops::Bound, sync::Arc, time::Duration};

use jiff::{Timestamp, civil::Date};
use parking_lot::RwLock;
use stockroute_journal::PackedEntry;
use stockroute_model::{Counter, Epoch, Levels, Position, Sku, Spread, WarehouseId};
use tokio::time::Instant;

use crate::{
    Error, Offer, Partition, Slots, State, Status,
    copy::Snapshot,
    tail::{Seen, Tail},
};

/// The contract allows levels a second old; the rest is left for planning.
const MAX_AGE: Duration = Duration::from_millis(700);
/// A search for SKUs lets go of the copy this often, since every write needs it.
const SKUS_A_LOCK: usize = 256;

pub(crate) struct Mirror {
    slots: Arc<Slots>,
    tail_bytes: u64,
    view: RwLock<View>,
    /// Held while the journal is read, so that those who wait share one read.
    syncing: tokio::sync::Mutex<()>,
}

struct View {
    copy: Snapshot,
    /// The entries that led to the copy.
    tail: Tail,
    /// Redis had nothing newer than the copy at this instant.
    current_at: Instant,
    /// A write of this node's, answered at this instant, may be missing from the copy.
    missed_at: Instant,
    /// Why the copy cannot be brought up to date. Requests fail at once until the follower succeeds again.
    fault: Option<Error>,
}

impl Partition {
    /// Makes sure that the copy is recent, has this node's own writes, and was current at `since` if that is given.
    pub async fn refresh(&self, since: Option<Instant>) -> Result<(), Error> {
        let needed = self.mirror.view.read().needed(since, Instant::now());
        // The rest is boxed, or every order would carry room for it.
        if self.mirror.is_current(needed)? { Ok(()) } else { Box::pin(self.reach(needed, since.is_some())).await }
    }

    /// Whether [`Self::refresh`] has nothing to do to make the copy current at an instant.
    #[doc(hidden)]
    pub fn is_fresh(&self, since: Option<Instant>, now: Instant) -> bool {
        let view = self.mirror.view.read();
        view.fault.is_none() && view.current_at >= view.needed(since, now)
    }

    /// One round of the background follower: catches up, and copies everything again if the chain is broken.
    pub async fn follow(&self) -> Result<(), Error> {
        let caught_up = {
            let _one_at_a_time = self.mirror.syncing.lock().await;
            self.catch_up().await
        };
        match caught_up {
            Err(Error::Closed) => self.copy_all().await,
            other => other,
        }
    }

    /// Whether the copy can be planned from.
    pub fn is_followed(&self) -> Result<(), Error> {
        self.mirror.view.read().fault.clone().map_or(Ok(()), Err)
    }

    /// Whether this node has seen one entry lead to another. False if it cannot tell.
    #[doc(hidden)]
    pub fn leads_to(&self, earlier: Position, later: Position) -> bool {
        let tail = &self.mirror.view.read().tail;
        earlier == later
            || (earlier.number < later.number && [earlier, later].map(|at| tail.has(at)) == [Some(true); 2])
    }

    /// Whether it has shards of any cell.
    pub fn has_shards(&self) -> bool {
        self.with_copy(|copy| !copy.spreads.is_empty())
    }

    /// Its counters of a cell's shards in the copy, and the entry that left them so.
    #[doc(hidden)]
    pub fn shards_of(&self, warehouse: &WarehouseId, sku: &Sku) -> Option<(Spread, Position)> {
        let slot = self.mirror.slots.of(warehouse);
        self.with_copy(|copy| Some((copy.spreads.get(sku)?.get(&slot)?.clone(), copy.at?.1)))
    }

    /// The first SKUs after one, in order, that `wanted` accepts.
    pub fn skus(&self, after: Option<&Sku>, limit: usize, wanted: impl Fn(&[Offer]) -> bool) -> Vec<Sku> {
        let (mut found, mut after) = (Vec::new(), after.cloned());
        loop {
            let view = self.mirror.view.read();
            let start = after.take().map_or(Bound::Unbounded, Bound::Excluded);
            let mut last = None;
            for sku in view.copy.skus.range((start, Bound::Unbounded)).take(SKUS_A_LOCK) {
                if found.len() == limit {
                    return found;
                }
                found.extend(wanted(&view.copy.cells[sku]).then(|| sku.clone()));
                last = Some(sku);
            }
            let Some(last) = last else { return found };
            after = Some(last.clone());
        }
    }

    /// The copy has every change that Redis had made by this time.
    pub fn copied_at(&self) -> Timestamp {
        let age = self.mirror.view.read().current_at.elapsed();
        let time = self.now().saturating_sub(age).unwrap_or(Timestamp::UNIX_EPOCH);
        Timestamp::from_microsecond(time.as_microsecond()).unwrap_or(time)
    }

    /// The shipments booked against daily capacities from a day on: slot, day and number.
    pub fn bookings(&self, from: Date) -> Vec<(u32, Date, u32)> {
        let view = self.mirror.view.read();
        view.copy.booked.range((from, 0)..).map(|(&(day, slot), &shipments)| (slot, day, shipments)).collect()
    }

    pub(crate) fn with_copy<T>(&self, look: impl FnOnce(&Snapshot) -> T) -> T {
        look(&self.mirror.view.read().copy)
    }

    /// Makes the copy current as of an instant.
    async fn reach(&self, needed: Instant, may_be_unchanged: bool) -> Result<(), Error> {
        // A crowd on what is sold out shares this read, and mostly learns that nothing has changed.
        if may_be_unchanged && self.read(None, None).await.is_ok() && self.mirror.is_current(needed)? {
            return Ok(());
        }
        let _one_at_a_time = self.mirror.syncing.lock().await;
        if self.mirror.is_current(needed)? { Ok(()) } else { self.catch_up().await }
    }

    async fn catch_up(&self) -> Result<(), Error> {
        let started = Instant::now();
        let from = self.mirror.view.read().copy.at;
        let advance = |status: &Status, entry, levels: &[_]| {
            self.mirror.advance(&mut self.mirror.view.write(), status, Seen { entry, is_own: false }, levels);
        };
        let result = self.replay(from, advance).await;
        let mut view = self.mirror.view.write();
        view.fault = result.clone().err();
        if result.is_ok() {
            view.current_at = view.current_at.max(started);
        }
        result
    }

    /// A scan is no snapshot, so the journal is replayed alongside it, and wins.
    async fn copy_all(&self) -> Result<(), Error> {
        let read = self.read(None, None).await?;
        let mut copy = Snapshot { at: Some((read.epoch, read.status.head)), ..Snapshot::default() };
        let slots = &self.mirror.slots;
        let mut cursor = Some(0);
        while let Some(at) = cursor {
            let page;
            (page, cursor) = self.scan_counters(at).await?;
            page.iter().for_each(|(counter, levels)| copy.set(counter, levels, slots, false));
            self.replay(copy.at, |_, entry, levels| copy.advance(&entry, levels, slots)).await?;
        }
        let _one_at_a_time = self.mirror.syncing.lock().await;
        let old = {
            let mut view = self.mirror.view.write();
            (std::mem::replace(&mut view.copy, copy), std::mem::take(&mut view.tail))
        };
        drop(old);
        self.catch_up().await
    }

    /// Passes on each entry from a place to the head. [`Error::Closed`] means that the chain does not lead there.
    async fn replay(
        &self,
        from: Option<(Epoch, Position)>,
        mut advance: impl FnMut(&Status, PackedEntry, &[(Counter, Levels)]),
    ) -> Result<(), Error> {
        let status = self.read(None, None).await?.status;
        let (_, mut at) = from.filter(|(epoch, _)| status.epoch == Some(*epoch)).ok_or(Error::Closed)?;
        while at != status.head {
            let entries = self.read_journal(at.number, &status).await?;
            if entries.is_empty() {
                return Err(Error::Closed);
            }
            for entry in entries {
                if entry.previous() != at {
                    return Err(Error::Closed);
                }
                let levels = entry.levels()?;
                at = entry.position;
                advance(&status, entry, &levels);
            }
        }
        Ok(())
    }
}

impl View {
    /// The instant at which the copy must have been current.
    fn needed(&self, since: Option<Instant>, now: Instant) -> Instant {
        since.max(now.checked_sub(MAX_AGE)).map_or(self.missed_at, |since| since.max(self.missed_at))
    }
}

impl Mirror {
    pub(crate) fn new(slots: Arc<Slots>, tail_bytes: u64) -> Self {
        let (now, copy, tail) = (Instant::now(), Snapshot::default(), Tail::default());
        let view = View { copy, tail, current_at: now, missed_at: now, fault: Some(Error::Closed) };
        Self { slots, tail_bytes, view: RwLock::new(view), syncing: tokio::sync::Mutex::default() }
    }

    /// The number of the last entry in the copy. With no copy, one that no journal reaches.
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
    fn advance(&self, view: &mut View, status: &Status, seen: Seen, levels: &[(Counter, Levels)]) {
        if status.epoch.is_some_and(|epoch| view.copy.is_before(epoch, &seen.entry)) {
            view.copy.advance(&seen.entry, levels, &self.slots);
            view.tail.push(seen);
            view.tail.trim(status.committed.number, self.tail_bytes);
        }
    }

    fn is_current(&self, at: Instant) -> Result<bool, Error> {
        let view = self.view.read();
        view.fault.clone().map_or(Ok(view.current_at >= at), Err)
    }
}
