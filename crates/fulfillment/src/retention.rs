//! Keeping only as much history as the operator wants.

use std::{sync::Arc, time::Duration};

use jiff::{SignedDuration, Timestamp};
use stockroute_changelog::Record;
use stockroute_ledger::{Ledger, SinkFilter, current::EventRow};
use stockroute_model::later;
use stockroute_reservation::Matrix;
use tokio::time::sleep;

use crate::{Error, supply::SupplyArchive, tasks::Tasks, troubles::Duty};

/// Lets this node take up its sinks first, as only those that are held keep their events.
const FIRST_ROUND: Duration = Duration::from_secs(2);
const EVERY: Duration = Duration::from_secs(600);
const AFTER_FAILURE: Duration = Duration::from_secs(5);
/// Leaves the ledger to sales for at least half of the time.
const BETWEEN_BATCHES: Duration = Duration::from_millis(50);

#[doc(hidden)]
#[derive(Clone)]
pub struct Retention {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) ledger: Ledger,
    pub(crate) archive: Arc<SupplyArchive>,
    pub(crate) tasks: Tasks,
}

impl Retention {
    /// Deletes what is older than this from now on, until the service shuts down. Start the sinks first.
    pub fn keep_history_for(&self, age: SignedDuration) {
        let (retention, watch) = (self.clone(), self.tasks.troubles.watch(Duty::Retention));
        self.tasks.spawn(async move {
            sleep(FIRST_ROUND).await;
            loop {
                let is_done = watch.note(retention.forget(age).await).is_some();
                sleep(if is_done { EVERY } else { AFTER_FAILURE }).await;
            }
        });
    }

    async fn forget(&self, age: SignedDuration) -> Result<(), Error> {
        let before = later(self.matrix.now(), -age);
        while self.ledger.forget_events(before, self.oldest_cursor().await?).await? {
            sleep(BETWEEN_BATCHES).await;
        }
        let mut after = None;
        while let next @ Some(_) = self.ledger.forget_eventless(before, after).await? {
            after = next;
            sleep(BETWEEN_BATCHES).await;
        }
        for partition in 0..self.matrix.count() {
            while self.ledger.forget_links(partition).await? {
                sleep(BETWEEN_BATCHES).await;
            }
        }
        self.archive.forget_finished(before).await?;
        self.name_laggards(before).await
    }

    /// Logs the sinks that still need an event from before this time, and so hold retention back. Nothing else would
    /// name one that is slow but not failing.
    async fn name_laggards(&self, before: Timestamp) -> Result<(), Error> {
        let (cursor, horizon) = (self.oldest_cursor().await?, self.ledger.horizon().await?);
        if cursor >= horizon.position {
            return Ok(());
        }
        let next = cursor.max(horizon.pruned) + 1;
        let is_overdue = self.ledger.read_events(next..=next).await?.iter().any(|event| match event {
            EventRow::Stock { movement, .. } => movement.recorded_at < before,
            EventRow::Step { recorded_at, .. } => *recorded_at < before,
            EventRow::Pool(movement) => movement.recorded_at < before,
        });
        if is_overdue {
            for sink in self.ledger.sinks::<Record>(SinkFilter::default(), None, usize::MAX).await? {
                if sink.enabled && sink.document.cursor.position == cursor {
                    tracing::warn!(
                        sink = sink.name,
                        "a sink holds back retention; replay it after `now`, or disable it"
                    );
                }
            }
        }
        Ok(())
    }

    /// The position of the sink that is furthest behind. One whose next events are deleted already is left out.
    async fn oldest_cursor(&self) -> Result<u64, Error> {
        let deleted = 1..=self.ledger.horizon().await?.pruned;
        let sinks: Vec<Record> = self.ledger.held_sinks().await?;
        let cursors = sinks.iter().map(|sink| sink.cursor.position);
        Ok(cursors.filter(|position| !deleted.contains(position)).min().unwrap_or(u64::MAX))
    }
}
