//! How far the tables are behind the log.

use std::time::Duration;

use jiff::Timestamp;
use stockroute_model::Epoch;

use crate::{Error, Ledger, sql::Query};

/// The log and the tables at one moment.
#[doc(hidden)]
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct TablesLag {
    /// By partition.
    pub marks: Vec<Watermarks>,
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
pub struct Watermarks {
    pub epoch: Epoch,
    /// The last entry that is durable.
    pub logged: u64,
    /// The last entry that the tables have.
    pub projected: u64,
}

impl Ledger {
    #[doc(hidden)]
    pub async fn tables_lag(&self) -> Result<TablesLag, Error> {
        let sql = "SELECT p.epoch, p.entry AS logged, m.entry AS projected, p.logged_bytes - m.logged_bytes AS bytes, ( \
                       SELECT began_at FROM journal_pages \
                       WHERE partition_number = m.partition_number AND last_entry > m.entry ORDER BY last_entry LIMIT 1 \
                   ) AS since, (SELECT window_number FROM table_groups WHERE name = 'stock') AS windows, \
                   (SELECT took_microseconds FROM projection) AS took \
                   FROM partitions p JOIN projected m USING (partition_number) ORDER BY partition_number";
        let mut lag = TablesLag::default();
        for row in &self.database.urgent_rows(Query::new(sql, [])).await? {
            lag.marks.push(Watermarks {
                epoch: Epoch(row.int("epoch")?),
                logged: row.int("logged")?,
                projected: row.int("projected")?,
            });
            lag.waiting_bytes += row.int::<u64>("bytes")?;
            lag.waiting_since = lag.waiting_since.into_iter().chain(row.optional_time("since")?).min();
            (lag.windows, lag.took) = (row.int("windows")?, Duration::from_micros(row.int("took")?));
        }
        lag.fills_a_window = lag.waiting_bytes >= self.database.window_bytes();
        Ok(lag)
    }
}

impl TablesLag {
    pub(super) fn has_all_logged_by(&self, earlier: &Self) -> bool {
        self.marks.iter().zip(&earlier.marks).all(|(now, then)| now.projected >= then.logged)
    }
}
