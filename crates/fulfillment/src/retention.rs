//! Keeping only as much history as the operator wants.

use std::{sync::Arc, time::Duration};

use jiff::{SignedDuration, Timestamp};
use stockroute_changelog::Record;
use stockroute_ledger::{EventRow, SinkFilter};
use stockroute_model::later;
use tokio::time::sleep;

use crate::{Error, Service};

/// Lets this node take up its sinks first, as only those that are held keep their events.
const FIRST_ROUND: Duration = Duration::from_secs(2);
const EVERY: Duration = Duration::from_secs(600);
/// Leaves the ledger to sales for at least half of the time.
const BETWEEN_BATCHES: Duration = Duration::from_millis(50);

impl Service {
    /// Deletes what is older than this from now on, until the service shuts down. Start the sinks first.
    pub fn keep_history_for(self: &Arc<Self>, age: SignedDuration) {
        let service = self.clone();
        self.tasks.spawn(async move {
            sleep(FIRST_ROUND).await;
            loop {
                if let Err(error) = service.forget(age).await {
                    tracing::warn!(%error, "old history could not be deleted");
                }
                sleep(EVERY).await;
            }
        });
    }

    async fn forget(&self, age: SignedDuration) -> Result<(), Error> {
        let before = later(self.now(), -age);
        while self.ledger.forget_events(before, self.oldest_cursor().await?).await? {
            sleep(BETWEEN_BATCHES).await;
        }
        for partition in 0..self.matrix.count() {
            while self.ledger.forget_links(partition).await? {
                sleep(BETWEEN_BATCHES).await;
            }
        }
        self.name_laggards(before).await
    }

    /// Logs the sinks that keep an event from before this time. One that is slow has no failure to show for it.
    async fn name_laggards(&self, before: Timestamp) -> Result<(), Error> {
        let (cursor, horizon) = (self.oldest_cursor().await?, self.ledger.horizon().await?);
        if cursor >= horizon.position {
            return Ok(());
        }
        let next = cursor.max(horizon.pruned) + 1;
        let is_overdue = self.ledger.events(next..=next).await?.iter().any(|event| match event {
            EventRow::Stock { movement, .. } => movement.recorded_at < before,
            EventRow::Step { recorded_at, .. } => *recorded_at < before,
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

    /// A cursor in what is deleted already has nothing left to wait for.
    async fn oldest_cursor(&self) -> Result<u64, Error> {
        let deleted = 1..=self.ledger.horizon().await?.pruned;
        let sinks: Vec<Record> = self.ledger.held_sinks().await?;
        let cursors = sinks.iter().map(|sink| sink.cursor.position);
        Ok(cursors.filter(|position| !deleted.contains(position)).min().unwrap_or(u64::MAX))
    }
}
