//! Reading events after a cursor. Followers that keep up share one read of the ledger.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use stockroute_ledger::{Horizon, Ledger};
use stockroute_wire::{
    After, EventId, MAX_PAGE_BYTES,
    current::{Event, EventPage},
    json_bytes,
};
use tokio::{
    sync::{Semaphore, watch},
    time::{Instant, sleep, timeout},
};

use crate::{Audience, Error, audience::catch_up, current::Interest, event::Change, outage::Outage};

/// The rows of one read.
const WINDOW: usize = 1_000;
/// A read ends with the step that takes its reservations past this.
const WINDOW_BYTES: usize = 512 << 10;
/// The windows that one page may look through for events that pass its filter.
const WINDOWS_A_PAGE: usize = 50;
/// The newest rows that are kept in memory.
const TAIL: usize = 8 * WINDOW;
const TAIL_BYTES: usize = 16 * WINDOW_BYTES;
const TAIL_EVERY: Duration = Duration::from_millis(50);
/// However many readers are behind, the relay keeps the rest of the ledger's connections.
const READS_AT_ONCE: usize = 2;
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// How long a row in memory may stand for the ledger's, in which its customer can be erased.
pub(crate) const FRESH_FOR: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Feed {
    ledger: Ledger,
    tail: watch::Sender<Tail>,
    reads: Arc<Semaphore>,
}

/// Reads on from a cursor.
pub struct Follower {
    feed: Feed,
    tail: watch::Receiver<Tail>,
    cursor: EventId,
    /// When it last reached the newest row. Every row past its cursor is younger than that.
    caught_up_at: Option<Instant>,
}

/// The events between two cursors.
#[derive(Debug)]
pub struct Stretch {
    pub events: Vec<Event>,
    pub next: EventId,
    pub more: bool,
}

/// Consecutive rows. When read for a cursor, they begin with the cursor's own.
#[derive(Default)]
struct Tail {
    changes: VecDeque<Arc<Change>>,
    horizon: Horizon,
}

impl Feed {
    pub fn new(ledger: Ledger) -> Self {
        Self { ledger, tail: watch::Sender::default(), reads: Semaphore::new(READS_AT_ONCE).into() }
    }

    /// Keeps the newest rows in memory while anyone follows. It never returns.
    pub async fn run(self) {
        let mut outage = Outage::of("new events cannot be read");
        loop {
            let extended = if self.tail.is_closed() { Err(Error::UnknownCursor) } else { self.extend_tail().await };
            match extended {
                Ok(has_more) => {
                    outage.note(None);
                    if has_more {
                        continue;
                    }
                }
                // Rows that nobody follows, or that a restore has taken back, must not be served later.
                Err(Error::UnknownCursor | Error::Forgotten) => self.tail.send_modify(|tail| *tail = Tail::default()),
                Err(error) => outage.note(Some(error.to_string())),
            }
            sleep(TAIL_EVERY).await;
        }
    }

    /// The cursor that a reader means, if this ledger has it.
    pub async fn locate(&self, after: After) -> Result<EventId, Error> {
        // After a restart, every follower asks this at once.
        let _turn = self.reads.acquire().await;
        let horizon = self.ledger.horizon().await?;
        match after {
            After::Event(cursor) => self.read(cursor, horizon, 0).await.map(|_| cursor),
            After::Now => Ok(self.newest(horizon).await?.map(|change| change.end()).unwrap_or_default()),
        }
    }

    #[doc(hidden)]
    pub async fn read_page(
        &self,
        after: After,
        limit: usize,
        filter: &Interest,
        audience: &dyn Audience,
    ) -> Result<EventPage, Error> {
        let next = match after {
            After::Event(cursor) => cursor,
            After::Now => self.locate(after).await?,
        };
        let mut page = EventPage { items: Vec::new(), next, more: true };
        let mut bytes = 0;
        for rows in std::iter::once(limit).chain([WINDOW; WINDOWS_A_PAGE - 1]) {
            let stretch = self.read_in_turn(page.next, rows, audience).await?.show(page.next, filter, audience).await?;
            bytes += json_bytes(&stretch.events);
            page.items.extend(stretch.events);
            (page.next, page.more) = (stretch.next, stretch.more);
            if page.items.len() > limit {
                page.items.truncate(limit);
                (page.next, page.more) = (page.items.last().map_or(next, |event| event.id), true);
            }
            if page.items.len() == limit || bytes >= MAX_PAGE_BYTES || !page.more {
                break;
            }
        }
        Ok(page)
    }

    pub fn follow(&self, cursor: EventId) -> Follower {
        Follower { feed: self.clone(), tail: self.tail.subscribe(), cursor, caught_up_at: None }
    }

    /// True if there is more to read.
    async fn extend_tail(&self) -> Result<bool, Error> {
        let horizon = self.ledger.horizon().await?;
        let last = self.tail.borrow().changes.back().map(|change| change.end());
        if last.unwrap_or_default().position == horizon.position {
            return Ok(false);
        }
        let fresh: Vec<_> = match last {
            Some(last) => self.read(last, horizon, WINDOW).await?.changes.into_iter().skip(1).collect(),
            None => self.newest(horizon).await?.into_iter().map(Arc::new).collect(),
        };
        let more = fresh.last().is_some_and(|last| last.end().position < horizon.position);
        self.tail.send_modify(|tail| {
            tail.changes.extend(fresh);
            let kept = fitting(tail.changes.iter().rev().take(TAIL), TAIL_BYTES).count();
            tail.changes.drain(..tail.changes.len() - kept);
            tail.horizon = horizon;
        });
        Ok(more)
    }

    async fn newest(&self, Horizon { position, .. }: Horizon) -> Result<Option<Change>, Error> {
        Ok(self.ledger.read_events(position.max(1)..=position).await?.pop().map(Change::new))
    }

    async fn read_in_turn(&self, cursor: EventId, rows: usize, audience: &dyn Audience) -> Result<Tail, Error> {
        let _turns = (audience.turn().await, self.reads.acquire().await);
        self.read(cursor, self.ledger.horizon().await?, rows).await
    }

    /// The cursor's own row, which proves it to be of this ledger, and some more.
    async fn read(&self, cursor: EventId, horizon: Horizon, more: usize) -> Result<Tail, Error> {
        if cursor.position > horizon.position {
            return Err(Error::UnknownCursor);
        }
        if (1..=horizon.pruned).contains(&cursor.position) {
            return Err(Error::Forgotten);
        }
        let after = cursor.position.max(horizon.pruned);
        let mut last = horizon.position.min(after + more as u64);
        if last > after + 1 {
            last = self.ledger.last_that_fits(after + 1..=last, WINDOW_BYTES as u64).await?;
        }
        let positions = cursor.position.max(horizon.pruned + 1)..=last;
        let changes: VecDeque<_> =
            self.ledger.read_events(positions).await?.into_iter().map(|row| Arc::new(Change::new(row))).collect();
        if cursor.position > 0 && !changes.front().is_some_and(|first| first.has(cursor)) {
            return Err(Error::UnknownCursor);
        }
        Ok(Tail { changes, horizon })
    }
}

impl Follower {
    /// What has come since the last call, which may be nothing.
    #[doc(hidden)]
    pub async fn advance(&mut self, filter: &Interest, audience: &dyn Audience) -> Result<Stretch, Error> {
        let remembered = self.tail.borrow_and_update().since(self.cursor);
        let keeps_up = self.caught_up_at.is_some_and(|then| then.elapsed() < FRESH_FOR);
        let rows = match remembered.filter(|_| keeps_up) {
            Some(rows) => rows,
            None => self.feed.read_in_turn(self.cursor, WINDOW, audience).await?,
        };
        let stretch = rows.show(self.cursor, filter, audience).await?;
        self.cursor = stretch.next;
        if !stretch.more {
            self.caught_up_at = Some(Instant::now());
        }
        Ok(stretch)
    }

    /// Waits for news, but not for so long that the caller cannot look after other things.
    pub async fn wait(&mut self) {
        let _ = timeout(LONGEST_WAIT, self.tail.changed()).await;
    }

    pub fn cursor(&self) -> EventId {
        self.cursor
    }
}

impl Tail {
    fn since(&self, cursor: EventId) -> Option<Self> {
        let start = usize::try_from(cursor.position.checked_sub(self.changes.front()?.end().position)?).ok()?;
        let own = self.changes.get(start).filter(|change| change.has(cursor))?;
        let later = fitting(self.changes.range(start + 1..).take(WINDOW), WINDOW_BYTES);
        Some(Self { changes: std::iter::once(own).chain(later).cloned().collect(), horizon: self.horizon })
    }

    async fn show(self, after: EventId, filter: &Interest, audience: &dyn Audience) -> Result<Stretch, Error> {
        catch_up(audience, self.horizon.settings_revision).await?;
        let events = self.changes.iter().flat_map(|change| change.events(after, filter, audience)).collect();
        let next = self.changes.back().map_or(after, |change| change.end());
        Ok(Stretch { events, next, more: next.position < self.horizon.position })
    }
}

/// The first of these changes, up to the one that takes them past so many bytes.
fn fitting<'a>(changes: impl Iterator<Item = &'a Arc<Change>>, most: usize) -> impl Iterator<Item = &'a Arc<Change>> {
    changes.scan(0, move |bytes, change| (std::mem::replace(bytes, *bytes + change.bytes) < most).then_some(change))
}
