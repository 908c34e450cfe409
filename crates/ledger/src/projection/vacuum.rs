//! Freeing the room of the log's deleted pages on PostgreSQL.
//!
//! Autovacuum comes once a minute. Until then every append would have to extend the table, which is a quarter of its cost.

use tokio::time::{Instant, sleep};
use tokio_util::task::AbortOnDropHandle;

use crate::sql::{Database, Query};

/// A few seconds of orders at most. A quieter log is left to autovacuum.
const EVERY_BYTES: u64 = 2 << 20;
/// A backup keeps deleted pages, and makes each vacuum longer than the last. So a rest follows, this many times as long.
const REST_FACTOR: u32 = 20;

#[derive(Default)]
pub(super) struct Vacuum {
    deleted_bytes: u64,
    /// The last vacuum, with the rest after it.
    running: Option<AbortOnDropHandle<()>>,
}

impl Vacuum {
    /// Notes that a window has deleted pages of this size, and begins a vacuum if one is due.
    pub(super) fn after_window(&mut self, database: &Database, bytes: u64) {
        self.deleted_bytes += bytes;
        let is_due = self.deleted_bytes >= EVERY_BYTES && self.running.as_ref().is_none_or(|last| last.is_finished());
        if is_due && matches!(database, Database::Postgres { .. }) {
            self.deleted_bytes = 0;
            self.running = Some(AbortOnDropHandle::new(tokio::spawn(run(database.clone()))));
        }
    }
}

async fn run(database: Database) {
    let began = Instant::now();
    // On a reader's connection, so that a long one keeps no write waiting. If it fails, autovacuum does the same work.
    if let Err(error) = database.rows(Query::new("VACUUM (SKIP_LOCKED) journal_pages", [])).await {
        tracing::warn!(%error, "the ledger's log could not be vacuumed");
    }
    sleep(began.elapsed() * REST_FACTOR).await;
}
