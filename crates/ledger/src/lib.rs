//! The durable record, in PostgreSQL or SQLite: every event and movement, current levels and reservations, and the
//! network and keys.
//!
//! Only the `sql` module knows which database it talks to.

mod books;
mod cells;
mod commit;
mod counters;
mod error;
mod events;
mod fold;
mod head;
mod maintenance;
mod movements;
mod operations;
mod reservations;
mod retention;
mod settings;
mod shards;
mod sinks;
mod snapshot;
mod sql;
mod thresholds;
mod timeline;
mod totals;

pub use books::{Books, History};
pub use cells::{Cell, CellFilter};
pub use commit::Batch;
pub use error::Error;
pub use events::{EventRow, Horizon};
pub use head::{Head, Installation};
pub use movements::MovementRow;
pub use operations::Receipt;
pub use reservations::ReservationFilter;
pub use settings::{Setting, SettingChange};
pub use sinks::{Lease, Once, SinkFilter, SinkRow};
pub use snapshot::Snapshot;
pub use timeline::TimelineRow;

/// A pool of connections to a migrated database.
#[derive(Clone)]
pub struct Ledger {
    database: sql::Database,
}

impl Ledger {
    /// Connects to `postgres://...` or `sqlite://path`, and applies any migrations that are missing.
    pub async fn open(url: &str) -> Result<Self, Error> {
        Ok(Self { database: sql::Database::open(url).await? })
    }

    /// Opens a SQLite file, whatever characters its path has.
    pub async fn open_file(path: &std::path::Path) -> Result<Self, Error> {
        Ok(Self { database: sql::Database::open_file(path).await? })
    }

    pub async fn close(&self) {
        self.database.close().await;
    }
}
