//! The lease on a window: which pages it has, and who writes it.

use std::{convert::Infallible, time::Duration};

use tokio::time::{Instant, sleep};

use crate::{
    Error,
    head::only,
    sql::{Database, Query, Value, values},
};

const BEAT_EVERY: Duration = Duration::from_millis(150);
/// A lease whose holder has shown no sign of life for this long is taken over. A database too slow for the beats would
/// have two nodes take one window from each other for ever, so each doubles this with every try of its own.
const ABANDONED: Duration = Duration::from_millis(600);
const MOST_DOUBLINGS: u32 = 3;
const MOST_PAGES: usize = 4_096;

/// The oldest pages. Deleted ones stay in the way while a backup runs, so the search begins at the first that is needed.
const NEXT_PAGES: &str = "SELECT id, size FROM journal_pages WHERE id >= ( \
        SELECT min(( \
            SELECT id FROM journal_pages WHERE partition_number = m.partition_number AND last_entry > m.entry \
            ORDER BY last_entry LIMIT 1 \
        )) FROM projected m \
    ) ORDER BY id LIMIT ?";
const RETURNING: &str = "RETURNING window_number, pages, (SELECT value FROM sequences WHERE name = 'events'), \
    EXISTS (SELECT 1 FROM shards)";

pub(super) struct Lease {
    /// Random, so that it is never granted again.
    pub(super) ticket: i64,
    pub(super) window: u64,
    pub(super) pages: Vec<i64>,
    /// The position that the window's events follow.
    pub(super) last_position: u64,
    pub(super) has_shards: bool,
}

pub(super) enum Claim {
    Granted(Lease),
    /// The log is empty.
    Nothing,
    Taken,
}

/// What one node remembers of the lease.
#[derive(Default)]
pub(crate) struct Claimant {
    /// The last ticket that it asked for. If that still has the lease, the window failed and can be tried again at once.
    own_ticket: i64,
    /// Another's ticket and beat, and since when they have stood so.
    watched: Option<((i64, u64), Instant)>,
    /// The last window that it was granted, and how many times.
    tries: (u64, u32),
}

impl Claimant {
    pub(super) async fn claim(&mut self, database: &Database) -> Result<Claim, Error> {
        let state = Query::new("SELECT window_number, ticket, beat FROM projection", []);
        let mut state = only(database.urgent_rows(state).await?)?;
        let (window, holder, beat): (u64, i64, u64) = (state.int()?, state.int()?, state.int()?);
        let ticket = rand::random_range(1..=i64::MAX);
        let take = Query::new("UPDATE projection SET ticket = ?", values![ticket]);
        let take = if holder == 0 {
            let pages = next_pages(database).await?;
            if pages.is_empty() {
                return Ok(Claim::Nothing);
            }
            take.then(", window_number = window_number + 1, pages = ?", [Value::json(&pages)?])
        } else if holder == self.own_ticket || self.is_abandoned(window, holder, beat) {
            // Its holder may be frozen with rows locked.
            database.end_sessions_of(holder).await?;
            take
        } else {
            return Ok(Claim::Taken);
        };
        self.own_ticket = ticket;
        let take = take.then("WHERE window_number = ? AND ticket = ?", values![window, holder]).then(RETURNING, []);
        let Some(mut row) = database.write_rows(take).await?.pop() else { return Ok(Claim::Taken) };
        let (window, pages, last_position, has_shards) = (row.int()?, row.json()?, row.int()?, row.flag()?);
        self.tries = (window, self.tries_at(window).saturating_add(1));
        Ok(Claim::Granted(Lease { ticket, window, pages, last_position, has_shards }))
    }

    fn tries_at(&self, window: u64) -> u32 {
        if self.tries.0 == window { self.tries.1 } else { 0 }
    }

    fn is_abandoned(&mut self, window: u64, holder: i64, beat: u64) -> bool {
        let patience = ABANDONED * (1 << self.tries_at(window).min(MOST_DOUBLINGS));
        self.watched.take_if(|(seen, _)| *seen != (holder, beat));
        self.watched.get_or_insert(((holder, beat), Instant::now())).1.elapsed() >= patience
    }
}

impl Lease {
    /// False if the database does not say.
    pub(super) async fn is_lost(&self, database: &Database) -> bool {
        let lost = Query::new("SELECT ticket FROM projection WHERE ticket <> ?", values![self.ticket]);
        database.urgent_rows(lost).await.is_ok_and(|rows| !rows.is_empty())
    }

    pub(super) async fn keep_alive(&self, database: &Database) -> Infallible {
        loop {
            sleep(BEAT_EVERY).await;
            // Whatever stops a beat stops the window too, and is reported there.
            let beat = Query::new("UPDATE projection SET beat = beat + 1 WHERE ticket = ?", values![self.ticket]);
            let _ = database.execute(beat).await;
        }
    }
}

/// The pages are those of one moment, in order, so a window never has a page without those that its writer waited for.
async fn next_pages(database: &Database) -> Result<Vec<i64>, Error> {
    let (mut pages, mut bytes) = (Vec::new(), 0);
    for row in &mut database.urgent_rows(Query::new(NEXT_PAGES, values![MOST_PAGES])).await? {
        if bytes >= database.window_bytes() {
            break;
        }
        pages.push(row.int()?);
        bytes += row.int::<u64>()?;
    }
    Ok(pages)
}
