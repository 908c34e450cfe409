//! An in-process copy of a partition's levels, so that planning costs no round trip.
//!
//! The copy only ever advances along the journal's chain, so it is always a state that Redis really had.

use std::{ops::Bound, sync::Arc, time::Duration};

use jiff::{Timestamp, civil::Date};
use parking_lot::RwLock;
use stockroute_model::{Epoch, Movement, Position, Sku};
use tokio::time::Instant;

use crate::{Error, Offer, Partition, Slots, State, Status, copy::Snapshot};

/// The contract allows levels a second old; the rest is left for planning.
const MAX_AGE: Duration = Duration::from_millis(700);
/// A search for SKUs lets go of the copy this often, since every write needs it.
const SKUS_A_LOCK: usize = 256;

pub(crate) struct Mirror {
    slots: Arc<Slots>,
    view: RwLock<View>,
    /// Held while the journal is read, so that those who wait share one read.
    syncing: tokio::sync::Mutex<()>,
}

struct View {
    copy: Snapshot,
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
        let needed = {
            let view = self.mirror.view.read();
            let recent = Instant::now().checked_sub(MAX_AGE);
            view.missed_at.max(since.max(recent).unwrap_or(view.missed_at))
        };
        // The rest is boxed, or every order would carry room for it.
        if self.mirror.is_current(needed)? { Ok(()) } else { Box::pin(self.reach(needed, since.is_some())).await }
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

    /// Whether it has shards of any cell.
    pub fn has_shards(&self) -> bool {
        self.with_copy(|copy| !copy.spreads.is_empty())
    }

    /// The first SKUs after one, in order, that `wanted` accepts.
    pub fn skus(&self, after: Option<&Sku>, limit: usize, wanted: impl Fn(&[Offer]) -> bool) -> Vec<Sku> {
        let (mut found, mut after) = (Vec::new(), after.cloned());
        loop {
            let view = self.mirror.view.read();
            let start = after.take().map_or(Bound::Unbounded, Bound::Excluded);
            let mut last = None;
            for (sku, offers) in view.copy.cells.range((start, Bound::Unbounded)).take(SKUS_A_LOCK) {
                if found.len() == limit {
                    return found;
                }
                found.extend(wanted(offers).then(|| sku.clone()));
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
        let advance = |before, movements: &[Movement], after| {
            self.mirror.view.write().copy.advance(before, movements, after, &self.mirror.slots);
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
            self.replay(copy.at, |before, movements, after| _ = copy.advance(before, movements, after, slots)).await?;
        }
        let _one_at_a_time = self.mirror.syncing.lock().await;
        let old = std::mem::replace(&mut self.mirror.view.write().copy, copy);
        drop(old);
        self.catch_up().await
    }

    /// Passes on each entry from a place to the head. [`Error::Closed`] means that the chain does not lead there.
    async fn replay(
        &self,
        from: Option<(Epoch, Position)>,
        mut advance: impl FnMut((Epoch, Position), &[Movement], Position),
    ) -> Result<(), Error> {
        let status = self.read(None, None).await?.status;
        let (epoch, mut at) = from.filter(|(epoch, _)| status.epoch == Some(*epoch)).ok_or(Error::Closed)?;
        while at != status.head {
            let entries = self.raw_journal(at.number, &status).await?;
            if entries.is_empty() {
                return Err(Error::Closed);
            }
            for entry in entries {
                if entry.previous() != at {
                    return Err(Error::Closed);
                }
                advance((epoch, at), &entry.movements()?, entry.position);
                at = entry.position;
            }
        }
        Ok(())
    }
}

impl Mirror {
    pub(crate) fn new(slots: Arc<Slots>) -> Self {
        let now = Instant::now();
        let view = View { copy: Snapshot::default(), current_at: now, missed_at: now, fault: Some(Error::Closed) };
        Self { slots, view: RwLock::new(view), syncing: tokio::sync::Mutex::default() }
    }

    /// Takes in the result of this node's own call, which saves reading it back when no other node wrote before it.
    pub(crate) fn observe<'a>(
        &self,
        before: Position,
        movements: impl IntoIterator<Item = &'a Movement>,
        status: &Status,
        sent: Instant,
    ) {
        let mut view = self.view.write();
        match status.epoch.filter(|_| status.state == State::Open) {
            Some(epoch) if view.copy.advance((epoch, before), movements, status.head, &self.slots) => {
                view.current_at = view.current_at.max(sent);
            }
            _ => view.missed_at = Instant::now(),
        }
    }

    /// Takes in the status that a read found.
    pub(crate) fn compare(&self, status: &Status, sent: Instant) {
        let mut view = self.view.write();
        if status.state == State::Open && view.copy.at == status.epoch.map(|epoch| (epoch, status.head)) {
            view.current_at = view.current_at.max(sent);
        }
    }

    fn is_current(&self, at: Instant) -> Result<bool, Error> {
        let view = self.view.read();
        view.fault.clone().map_or(Ok(view.current_at >= at), Err)
    }
}
