//! The durable record, in PostgreSQL or SQLite: every event and movement, current levels and reservations, and the
//! network and keys.
//!
//! The journals are appended to a log, which makes them durable, and the tables are projected from that. Only the
//! `sql` module knows which database it talks to.

mod books;
mod cells;
mod counters;
mod debts;
mod deleted_cells;
mod error;
mod events;
mod head;
mod late_counts;
mod log;
mod maintenance;
mod movements;
mod net_counts;
mod operations;
mod order_search;
mod outage;
mod past_levels;
mod patch;
mod pools;
mod projection;
mod released;
mod reservations;
mod retention;
mod sales;
mod searches;
mod settings;
mod shards;
mod shipments;
mod short_shipments;
mod shortages;
mod sinks;
mod snapshot;
mod sql;
mod steps;
mod thresholds;
mod totals;
mod waiting;

use std::sync::Arc;

use tokio::sync::Mutex;

pub use books::History;
pub use cells::{Cell, CellFilter};
pub use error::Error;
pub use events::Horizon;
pub use head::{Head, Installation};
pub use log::Page;
pub use movements::MovementRow;
#[doc(hidden)]
pub use net_counts::{KnownOrders, NetTimes};
pub use operations::Receipt;
pub use outage::Outage;
pub use projection::{Projected, TablesLag, Watermarks};
pub use released::{Batch, Books, EventRow, ReservationFilter, Setting, SettingChange, TimelineRow};
#[doc(hidden)]
pub use searches::Found;
pub use settings::{Edits, KeyTerms};
pub use sinks::{Lease, Once, SinkFilter, SinkRow};
pub use snapshot::Snapshot;
pub use sql::Opener;
#[doc(hidden)]
pub use sql::SqliteFile;

/// What the workspace uses in place of the released types, and what goes with that. It is not promised, so it can grow.
#[doc(hidden)]
pub mod current {
    pub use crate::{
        books::Books,
        events::EventRow,
        order_search::{OrderSearch, Selection},
        pools::PoolMovement,
        sales::{SaleFigures, SalePart, SalesLabel, SalesSum},
        searches::without_case,
        settings::{Setting, SettingChange},
        shipments::WorkFilter,
        shortages::{Refusals, ShortageKey},
        steps::TimelineRow,
        waiting::{Queued, Waiter},
    };
}

/// A pool of connections to a migrated database.
#[derive(Clone)]
pub struct Ledger {
    database: sql::Database,
    /// Held while this node writes a window.
    projecting: Arc<Mutex<projection::Projecting>>,
}

impl Ledger {
    /// Connects to `postgres://...` or `sqlite://path`, and applies any migrations that are missing.
    pub async fn open(url: &str) -> Result<Self, Error> {
        Self::open_as(url, Opener::Node).await
    }

    /// Opens a SQLite file, whatever characters its path has.
    pub async fn open_file(path: &std::path::Path) -> Result<Self, Error> {
        Self::open_file_as(path, Opener::Node).await
    }

    #[doc(hidden)]
    pub async fn open_as(url: &str, opener: Opener) -> Result<Self, Error> {
        Ok(Self { database: sql::Database::open(url, opener).await?, projecting: Arc::default() })
    }

    #[doc(hidden)]
    pub async fn open_file_as(path: &std::path::Path, opener: Opener) -> Result<Self, Error> {
        Ok(Self { database: sql::Database::open_file(path, opener).await?, projecting: Arc::default() })
    }

    pub async fn close(&self) {
        self.database.close().await;
    }
}
