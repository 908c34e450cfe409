//! How far the tables are behind the log.

use std::time::Duration;

use jiff::Timestamp;
use stockroute_model::Epoch;

use crate::{Error, Ledger, sql::Query};

/// The log and the tables at one moment.
#[doc(hidden)]
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Progress {
    /// By partition.
    pub marks: Vec<Mark>,
    /// The size of the pages that the tables lack, and the time of the oldest entry in them.
    pub waiting_bytes: u64,
    pub waiting_since: Option<Timestamp>,
    /// Whether they are more than one window can take.
    pub fills_a_window: bool,
    /// How many windows have been published, and how long the last took.
    pub windows: u64,
    pub took: Duration,
}

/// How much of one partition's journal the ledger has.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Mark {
    pub epoch: Epoch,
    /// The last entry that is durable.
    pub logged: u64,
    /// The last entry that the tables have.
    pub projected: u64,
}

impl Ledger {
    #[doc(hidden)]
    pub async fn progress(&self) -> Result<Progress, Error> {
        let sql = "SELECT p.epoch, p.entry, m.entry, p.logged_bytes - m.logged_bytes, ( \
                       SELECT began_at FROM journal_pages \
                       WHERE partition_number = m.partition_number AND last_entry > m.entry ORDER BY last_entry LIMIT 1 \
                   ), (SELECT window_number FROM table_groups WHERE name = 'stock'), \
                   (SELECT took_microseconds FROM projection) \
                   FROM partitions p JOIN projected m USING (partition_number) ORDER BY partition_number";
        let mut progress = Progress::default();
        for row in &mut self.database.urgent_rows(Query::new(sql, [])).await? {
            progress.marks.push(Mark { epoch: Epoch(row.int()?), logged: row.int()?, projected: row.int()? });
            progress.waiting_bytes += row.int::<u64>()?;
            progress.waiting_since = progress.waiting_since.into_iter().chain(row.optional_time()?).min();
            (progress.windows, progress.took) = (row.int()?, Duration::from_micros(row.int()?));
        }
        progress.fills_a_window = progress.waiting_bytes >= self.database.window_bytes();
        Ok(progress)
    }
}

impl Progress {
    pub(super) fn has_all_logged_by(&self, earlier: &Self) -> bool {
        self.marks.iter().zip(&earlier.marks).all(|(now, then)| now.projected >= then.logged)
    }
}
