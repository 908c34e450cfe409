//! Keeping a partition's copy of the levels up to date, and reading from it.

use std::ops::Bound;

use jiff::{Timestamp, civil::Date};
use stockroute_journal::PackedEntry;
use stockroute_model::{Counter, Epoch, Levels, Position, Sku, Spread, WarehouseId};
use tokio::time::Instant;

use crate::{Error, Offer, Partition, Status, copy::LevelCopy, tail::Seen};

/// A search for SKUs lets go of the copy this often, since every write needs it.
pub(crate) const SKUS_A_LOCK: usize = 256;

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
        self.with_copy(|copy| Some((copy.spread(slot, sku)?.clone(), copy.at?.1)))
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

    pub(crate) fn with_copy<T>(&self, look: impl FnOnce(&LevelCopy) -> T) -> T {
        look(&self.mirror.view.read().copy)
    }

    /// Makes the copy current as of an instant.
    async fn reach(&self, needed: Instant, may_be_unchanged: bool) -> Result<(), Error> {
        // A crowd on what is sold out shares this read, and mostly learns that nothing has changed.
        if may_be_unchanged && self.look_up(None, None).await.is_ok() && self.mirror.is_current(needed)? {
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
        let read = self.look_up(None, None).await?;
        let mut copy = LevelCopy { at: Some((read.epoch, read.status.head)), ..LevelCopy::default() };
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
        let status = self.look_up(None, None).await?.status;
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
