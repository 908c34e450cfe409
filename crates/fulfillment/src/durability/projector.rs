//! Keeps the ledger's tables close behind its log. Every node does, and they take turns by the ledger's lease.

use std::{convert::Infallible, sync::Arc, time::Duration};

use stockroute_ledger::{Error, Projected, TablesLag};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::{
    stores::Stores,
    tables::{Demand, Sighting, Tables},
};

/// How often it looks at a log that is empty. This node's own appends wake it sooner.
const IDLE: Duration = Duration::from_millis(250);
/// How often it looks while a window is being written.
const BUSY: Duration = Duration::from_millis(100);
/// The same while a request waits for another node's window.
const AWAITED: Duration = Duration::from_millis(10);
/// Under load, one window begins about this long after the last.
const LONGEST_CYCLE: Duration = Duration::from_secs(1);
/// A connection that breaks fails a window or two, which is no fault.
const STUCK_AFTER_FAILURES: u32 = 3;
/// Longer than any node waits before it takes over an idle lease.
const STAND_ASIDE: Duration = Duration::from_secs(6);

pub(super) struct Projector {
    stores: Arc<Stores>,
    tables: Arc<Tables>,
    /// How many windows had been published, and when this node saw that.
    windows: (u64, Instant),
    /// Of tries to write one window.
    failures: u32,
}

impl Projector {
    pub(super) fn new(stores: Arc<Stores>, tables: Arc<Tables>) -> Self {
        Self { stores, tables, windows: (0, Instant::now()), failures: 0 }
    }

    pub(super) async fn run(mut self) {
        loop {
            // The relay reports a database that is down.
            let Ok(behind) = self.look().await else {
                sleep(BUSY).await;
                continue;
            };
            if behind.windows != self.windows.0 {
                self.windows = (behind.windows, Instant::now());
                if std::mem::take(&mut self.failures) >= STUCK_AFTER_FAILURES {
                    tracing::info!("the ledger's tables are being written again");
                    continue;
                }
            }
            if behind.waiting_bytes == 0 {
                tokio::select! {
                    () = self.tables.log_grew.notified() => {}
                    () = self.tables.reader_came.notified() => {}
                    () = sleep(IDLE) => {}
                }
            } else if self.rest(&behind).await {
                self.project().await;
            }
        }
    }

    /// Lets a window gather, since a row costs less in a large one. False if it is time to look again instead.
    async fn rest(&self, behind: &TablesLag) -> bool {
        let look_again = Instant::now() + BUSY;
        loop {
            let due = self.windows.1 + rest_after(behind, self.tables.demand());
            if due <= Instant::now() {
                return true;
            }
            tokio::select! {
                () = sleep_until(due.min(look_again)) => return due <= look_again,
                () = self.tables.reader_came.notified() => {}
            }
        }
    }

    async fn project(&mut self) {
        let projected = tokio::select! {
            projected = self.stores.ledger.project() => projected,
            never = self.keep_looking() => match never {},
        };
        match projected {
            Ok(Projected::Window | Projected::Nothing) => {}
            Ok(Projected::Elsewhere) if self.tables.has_readers() => sleep(AWAITED).await,
            Ok(Projected::Elsewhere) => drop(timeout(BUSY, self.tables.reader_came.notified()).await),
            Err(error) => {
                self.failures = self.failures.saturating_add(1);
                if self.failures == STUCK_AFTER_FAILURES {
                    tracing::error!(%error, "the ledger's tables cannot be written");
                }
                if self.failures >= STUCK_AFTER_FAILURES && matches!(error, Error::Corrupt(_)) {
                    let _ = timeout(STAND_ASIDE, self.until_another_publishes()).await;
                } else {
                    sleep(BUSY).await;
                }
            }
        }
    }

    /// A newer release may be able to read a page that this one cannot. Trying again at once would keep the lease from it.
    async fn until_another_publishes(&self) {
        while !self.look().await.is_ok_and(|behind| behind.windows != self.windows.0) {
            sleep(BUSY).await;
        }
    }

    /// Keeps the lag true, however long a window takes.
    async fn keep_looking(&self) -> Infallible {
        loop {
            sleep(BUSY).await;
            // A failure is published too.
            let _ = self.look().await;
        }
    }

    async fn look(&self) -> Result<TablesLag, Error> {
        let asked_at = Some(Instant::now());
        let found = self.stores.ledger.tables_lag().await;
        self.tables.publish(found.clone().map_or(Sighting::default(), |behind| {
            let now = self.stores.matrix.partitions()[0].now();
            let lag = behind.waiting_since.and_then(|since| now.duration_since(since).try_into().ok());
            let is_stuck = self.failures >= STUCK_AFTER_FAILURES;
            Sighting { asked_at, behind, lag: lag.unwrap_or_default(), is_stuck }
        }));
        found
    }
}

/// The projector rests four times as long as the last window took, or just as long while a request waits. A quiet
/// installation's windows are short, so they are prompt. Under load they grow, and a polling reader cannot shrink them
/// to nothing. There is no rest once a whole window is waiting, or while bulk work is held back.
fn rest_after(behind: &TablesLag, demand: Demand) -> Duration {
    let rest = match (behind.fills_a_window, demand) {
        (true, _) | (_, Demand::BulkWork) => Duration::ZERO,
        (false, Demand::Reader) => behind.took,
        (false, Demand::Nobody) => behind.took * 4,
    };
    rest.min(LONGEST_CYCLE.saturating_sub(behind.took))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_shortens_the_rest_and_a_backlog_or_bulk_work_ends_it() {
        use Demand::{BulkWork, Nobody, Reader};
        let rest = |took, fills_a_window, demand| {
            let behind = TablesLag { took: Duration::from_millis(took), fills_a_window, ..TablesLag::default() };
            rest_after(&behind, demand).as_millis()
        };
        assert_eq!([rest(10, false, Nobody), rest(10, false, Reader), rest(10, true, Nobody)], [40, 10, 0]);
        assert_eq!([rest(700, false, Nobody), rest(700, false, Reader), rest(2_000, false, Nobody)], [300, 300, 0]);
        assert_eq!(rest(700, false, BulkWork), 0);
    }
}
