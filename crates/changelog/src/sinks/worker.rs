//! Feeding one sink: its cursor passes an event only once the receiver has it.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use stockroute_ledger::Ledger;
use stockroute_wire::{Delivery, Failure, current::Event};
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::Stored;
use crate::{
    Directory, Error, Feed,
    current::Interest,
    feed::FRESH_FOR,
    sink::{Sink, Undelivered},
};

const FIRST_BACKOFF: Duration = Duration::from_secs(1);
/// Bounds both the ledger's writes for a busy sink, and what is sent again after a crash.
const SAVE_EVERY: Duration = Duration::from_secs(1);
/// For a sink that has only passed over events that are not for it.
const SAVE_IDLE_EVERY: Duration = Duration::from_secs(5);
const CURSOR_LOST: &str = "the ledger no longer has the event at its cursor; replay it after `start` or `now`";

pub(super) struct Worker<'a> {
    node: Uuid,
    ledger: &'a Ledger,
    feed: &'a Feed,
    directory: &'a dyn Directory,
    stored: Stored,
    log: Vec<Delivery>,
    saved_at: Instant,
    /// How long after the last save the next is due. None if there is nothing to save.
    save_after: Option<Duration>,
}

/// Why a worker ends. The next round of leases starts another if the sink still needs one.
enum End {
    Relieved,
    Failed(Error),
}

impl<E: Into<Error>> From<E> for End {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        node: Uuid,
        ledger: &'a Ledger,
        feed: &'a Feed,
        directory: &'a dyn Directory,
        stored: Stored,
    ) -> Self {
        Self { node, ledger, feed, directory, stored, log: Vec::new(), saved_at: Instant::now(), save_after: None }
    }

    /// With `patience`, the sink is disabled once it has failed for that long.
    pub(super) async fn run(
        mut self,
        sink: impl Sink,
        filter: Interest,
        patience: Option<SignedDuration>,
        stop: CancellationToken,
    ) {
        match stop.run_until_cancelled(self.feed(sink, &filter, patience)).await {
            None if self.save_after.is_some() => {
                if let Err(End::Failed(error)) = self.save().await {
                    tracing::warn!(sink = self.stored.name, %error, "the last events will be delivered again");
                }
            }
            Some(Err(End::Failed(error))) => tracing::warn!(sink = self.stored.name, %error, "delivery is interrupted"),
            _ => {}
        }
    }

    async fn feed<S: Sink>(
        &mut self,
        mut sink: S,
        filter: &Interest,
        patience: Option<SignedDuration>,
    ) -> Result<(), End> {
        let audience = self.directory.audience(self.stored.seller.as_ref());
        let mut follower = self.feed.follow(self.stored.document.cursor);
        while self.stored.enabled {
            let stretch = match follower.advance(filter, &*audience).await {
                Err(Error::Forgotten | Error::UnknownCursor) => {
                    self.back_off(Undelivered::new(CURSOR_LOST), S::LONGEST_BACKOFF, patience).await?;
                    continue;
                }
                stretch => stretch?,
            };
            if !self.deliver(&mut sink, &stretch.events, patience).await? {
                follower = self.feed.follow(self.stored.document.cursor);
                continue;
            }
            if std::mem::replace(&mut self.stored.document.cursor, stretch.next).position != stretch.next.position {
                self.save_after.get_or_insert(SAVE_IDLE_EVERY);
            }

            let basis = self.stored.document.basis.clone();
            let has_chores = loop {
                match sink.tend(&mut self.stored.document.basis, &mut self.log).await {
                    Ok(has_chores) => break has_chores,
                    Err(undelivered) => self.back_off(undelivered, S::LONGEST_BACKOFF, patience).await?,
                }
            };
            if has_chores || basis != self.stored.document.basis {
                self.succeed();
            }
            self.save_if_due().await?;
            if !stretch.more && !has_chores {
                sleep(S::LINGER).await;
                follower.wait().await;
            }
        }
        Ok(())
    }

    /// False if it stopped short, at a failure or after a long time. The rest must then be read again, as a customer
    /// may have been erased from them meanwhile.
    async fn deliver<S: Sink>(
        &mut self,
        sink: &mut S,
        events: &[Event],
        patience: Option<SignedDuration>,
    ) -> Result<bool, End> {
        // The event that it failed at may no longer be its owner's to see.
        if events.is_empty() && self.stored.document.failure.is_some() {
            self.succeed();
        }
        let read_at = Instant::now();
        for batch in events.chunks(S::BATCH) {
            if read_at.elapsed() > FRESH_FOR {
                return Ok(false);
            }
            if let Err(undelivered) = sink.deliver(batch, &mut self.log).await {
                return self.back_off(undelivered, S::LONGEST_BACKOFF, patience).await.map(|()| false);
            }
            self.stored.document.cursor = batch[batch.len() - 1].id;
            self.succeed();
            self.save_if_due().await?;
        }
        Ok(true)
    }

    fn succeed(&mut self) {
        self.save_after = Some(SAVE_EVERY);
        if self.stored.document.failure.take().is_some() {
            tracing::info!(sink = self.stored.name, "delivery works again");
        }
    }

    async fn back_off(
        &mut self,
        undelivered: Undelivered,
        longest: Duration,
        patience: Option<SignedDuration>,
    ) -> Result<(), End> {
        let (now, earlier) = (Timestamp::now(), self.stored.document.failure.take());
        let (since, attempts) = earlier.map_or((now, 1), |run| (run.since, run.attempts.saturating_add(1)));
        let pause =
            backoff(attempts, longest).mul_f64(rand::random_range(0.8..1.0)).max(undelivered.retry_after).min(longest);
        let gives_up = undelivered.is_final || patience.is_some_and(|patience| now.duration_since(since) >= patience);
        let error = undelivered.entry.error.clone().unwrap_or_default();
        if attempts == 1 || gives_up {
            tracing::warn!(sink = self.stored.name, error, disabled = gives_up, "delivery fails");
        }
        let retry_at = now.checked_add(pause).ok().filter(|_| !gives_up);
        self.stored.document.failure = Some(Failure { since, attempts, error, retry_at });
        self.stored.enabled = !gives_up;
        self.log.push(Delivery { time: now, ..undelivered.entry });
        self.save().await?;
        if gives_up {
            return Err(End::Relieved);
        }
        sleep(pause).await;
        Ok(())
    }

    async fn save_if_due(&mut self) -> Result<(), End> {
        if self.save_after.is_some_and(|after| self.saved_at.elapsed() >= after) { self.save().await } else { Ok(()) }
    }

    async fn save(&mut self) -> Result<(), End> {
        let log: Vec<_> = (self.stored.document.logged + 1..).zip(self.log.drain(..)).collect();
        self.stored.document.logged += log.len() as u64;
        let is_held = self.ledger.advance_sink(&self.stored, self.node, &log).await?;
        (self.saved_at, self.save_after) = (Instant::now(), None);
        if is_held { Ok(()) } else { Err(End::Relieved) }
    }
}

fn backoff(attempts: u32, longest: Duration) -> Duration {
    FIRST_BACKOFF.saturating_mul(2_u32.saturating_pow(attempts - 1)).min(longest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pause_doubles_up_to_the_longest() {
        let seconds =
            [1, 2, 3, 12, 13, u32::MAX].map(|attempts| backoff(attempts, Duration::from_secs(3_600)).as_secs());
        assert_eq!(seconds, [1, 2, 4, 2_048, 3_600, 3_600]);
    }
}
