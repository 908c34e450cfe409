//! The lease on a window: which pages it has, and who writes it.

use std::{convert::Infallible, time::Duration};

use tokio::time::{Instant, sleep};

use crate::{
    Error,
    sql::{Database, Query, Value, only, values},
};

const BEAT_EVERY: Duration = Duration::from_millis(150);
/// A lease whose holder has shown no sign of life for this long is taken over. If the database is too slow for the beats,
/// two nodes could take one window from each other for ever. So a node doubles this each time it has tried that window.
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
/// A database that is restored or fails over may lose pages that were just listed. A window of those could never end.
const HAS_PAGES: &str = "AND (SELECT count(*) FROM journal_pages WHERE id IN ?) = ?";
const RETURNING: &str = "RETURNING window_number, pages, (SELECT value FROM sequences WHERE name = 'events') AS position, \
    EXISTS (SELECT 1 FROM shards) AS has_shards";

pub(super) struct WindowLease {
    /// Random, so that it is never granted again.
    pub(super) ticket: i64,
    pub(super) window: u64,
    pub(super) pages: Vec<i64>,
    /// The position that the window's events follow.
    pub(super) last_position: u64,
    pub(super) has_shards: bool,
    /// This node or another has had the window before.
    pub(super) is_retry: bool,
}

pub(super) enum Grant {
    Granted(WindowLease),
    /// The log is empty.
    Nothing,
    Taken,
}

/// What one node remembers of the lease.
#[derive(Default)]
pub(super) struct Applicant {
    /// The last ticket that it asked for. If that still has the lease, the window failed and can be tried again at once.
    own_ticket: i64,
    /// Another's ticket and beat, and since when they have stood so.
    watched: Option<((i64, u64), Instant)>,
    /// The last window that it was granted, and how many times.
    tries: (u64, u32),
}

impl Applicant {
    pub(super) async fn apply(&mut self, database: &Database) -> Result<Grant, Error> {
        let state = Query::new("SELECT window_number, ticket, beat FROM projection", []);
        let state = only(database.urgent_rows(state).await?)?;
        let (window, holder, beat): (u64, i64, u64) =
            (state.int("window_number")?, state.int("ticket")?, state.int("beat")?);
        let ticket = rand::random_range(1..=i64::MAX);
        let take = Query::new("UPDATE projection SET ticket = ?", values![ticket]);
        let mut pages = Vec::new();
        let take = if holder == 0 {
            pages = next_pages(database).await?;
            if pages.is_empty() {
                return Ok(Grant::Nothing);
            }
            take.then(", window_number = window_number + 1, pages = ?", [Value::json(&pages)?])
        } else if holder == self.own_ticket || self.is_abandoned(window, holder, beat) {
            // Its holder may be frozen with rows locked.
            database.end_sessions_of(holder).await?;
            take
        } else {
            return Ok(Grant::Taken);
        };
        self.own_ticket = ticket;
        let count = Value::from(pages.len() as u64);
        let take = take.then("WHERE window_number = ? AND ticket = ?", values![window, holder]);
        let take = take.then(HAS_PAGES, [Value::Ints(pages), count]).then(RETURNING, []);
        let Some(row) = database.write_rows(take).await?.pop() else { return Ok(Grant::Taken) };
        let (window, pages, last_position, has_shards) =
            (row.int("window_number")?, row.json("pages")?, row.int("position")?, row.flag("has_shards")?);
        self.tries = (window, self.tries_at(window).saturating_add(1));
        Ok(Grant::Granted(WindowLease { ticket, window, pages, last_position, has_shards, is_retry: holder != 0 }))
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

impl WindowLease {
    /// False if the database does not say.
    pub(super) async fn is_lost(&self, database: &Database) -> bool {
        let lost = Query::new("SELECT ticket FROM projection WHERE ticket <> ?", values![self.ticket]);
        database.urgent_rows(lost).await.is_ok_and(|rows| !rows.is_empty())
    }

    pub(super) async fn keep_alive(&self, database: &Database) -> Infallible {
        loop {
            sleep(BEAT_EVERY).await;
            let beat = Query::new("UPDATE projection SET beat = beat + 1 WHERE ticket = ?", values![self.ticket]);
            if let Err(error) = database.execute(beat).await {
                tracing::warn!(%error, "the lease on the ledger's tables could not be renewed");
            }
        }
    }
}

/// One query lists them, in the order of their ids. A page that was appended after another was logged, such as a sale's
/// after its leg's, is therefore never in an earlier window than that one.
async fn next_pages(database: &Database) -> Result<Vec<i64>, Error> {
    let (mut pages, mut bytes) = (Vec::new(), 0);
    for row in &database.urgent_rows(Query::new(NEXT_PAGES, values![MOST_PAGES])).await? {
        let id = row.int("id")?;
        bytes += row.int::<u64>("size")?;
        if bytes > database.window_bytes() && !pages.is_empty() {
            break;
        }
        pages.push(id);
    }
    Ok(pages)
}
