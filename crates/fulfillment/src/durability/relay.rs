//! Moves one partition's journal into the ledger.
//!
//! Every node relays. A commit moves the partition's head only from where it was read, so each entry is written once,
//! and a node that dies leaves nothing to take over.

use std::{
    collections::VecDeque,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use stockroute_ledger::{Batch, Head};
use stockroute_model::{Entry, Position};
use stockroute_reservation::{Partition, State, Status};
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep, timeout},
};

use super::{Condition, Mismatch, Waiter, committer::Commit, recovery::Suspicion};
use crate::{Error, Service};

/// With nobody waiting, entries gather this long, so that they share a commit.
const GATHER: Duration = Duration::from_millis(25);
/// How often an idle partition is compared with the ledger. With many partitions, four times as long.
const IDLE: Duration = Duration::from_millis(100);
const AFTER_FAILURE: Duration = Duration::from_millis(100);
/// The links of this many entries are kept, so that a waiter seldom costs a query.
const RECENT_LINKS: usize = 4_096;

pub(super) struct Relay {
    pub(super) service: Arc<Service>,
    pub(super) partition: Arc<Partition>,
    pub(super) suspicion: Option<Suspicion>,
    commits: mpsc::Sender<Commit>,
    /// The ledger's head as this node last read or moved it, and when that was.
    known: Option<(Head, Instant)>,
    recent: VecDeque<Position>,
    /// The next page of a backlog, read while the last was committed.
    ahead: Option<Batch>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Redis(#[from] stockroute_reservation::Error),
    #[error(transparent)]
    Ledger(#[from] stockroute_ledger::Error),
    #[error(transparent)]
    Refused(#[from] Mismatch),
    #[error("the stock in Redis is being rebuilt from the ledger")]
    Rebuilding,
}

enum Round {
    /// Redis follows the ledger, and knows that the ledger has the journal up to `noted`. `status` is its last word.
    Agreed { noted: u64, status: Status, pause: Duration },
    /// What was read is out of date.
    Again,
}

impl Relay {
    pub(super) fn new(service: Arc<Service>, partition: Arc<Partition>, commits: mpsc::Sender<Commit>) -> Self {
        Self { service, partition, suspicion: None, commits, known: None, recent: VecDeque::new(), ahead: None }
    }

    pub(super) async fn run(mut self, mut queue: mpsc::Receiver<Waiter>) {
        let (mut waiters, mut pause, mut reported, mut last) = (Vec::new(), Duration::ZERO, None, None);
        loop {
            if waiters.is_empty() && !pause.is_zero() {
                let _ = timeout(pause, queue.recv_many(&mut waiters, usize::MAX)).await;
                last = None;
            }
            waiters.extend(std::iter::from_fn(|| queue.try_recv().ok()));
            self.known.take_if(|(_, read_at)| read_at.elapsed() >= IDLE);
            // A round trip is saved if Redis has already shown every entry that is waited for.
            let shows_all = |last: &Status| waiters.iter().all(|waiter| waiter.position.number <= last.head.number);

            pause = Duration::ZERO;
            let round = self.round(last.take().filter(shows_all)).await;
            if round.is_ok() {
                self.service.lane(&self.partition).round_ended.send_replace(Instant::now());
            }
            match round {
                Ok(Round::Agreed { noted, status, pause: next }) => {
                    if reported.take().is_some() {
                        tracing::info!(partition = self.partition.number, "Redis and the ledger agree");
                    }
                    (pause, last) = (next, Some(status));
                    // Some who asked while the round ran had their entry in it.
                    let (served, early): (Vec<_>, Vec<_>) = std::iter::from_fn(|| queue.try_recv().ok())
                        .partition(|waiter| waiter.position.number <= noted);
                    waiters.extend(served);
                    waiters = self.answer(waiters, noted, !pause.is_zero()).await;
                    waiters.extend(early);
                }
                Ok(Round::Again) => self.known = None,
                Err(failure) => {
                    let cause = failure.to_string();
                    if reported.replace(cause.clone()).as_ref() != Some(&cause) {
                        tracing::warn!(partition = self.partition.number, "{cause}");
                    }
                    let error = self.fail(failure);
                    waiters.drain(..).for_each(|waiter| drop(waiter.answer.send(Err(error.clone()))));
                    sleep(AFTER_FAILURE).await;
                }
            }
        }
    }

    pub(super) fn set_condition(&self, condition: Condition) {
        if condition != Condition::Open {
            self.partition.distrust();
        }
        *self.service.lane(&self.partition).condition.lock() = condition;
    }

    /// The ledger is read before Redis, so that a Redis that is behind it is truly behind.
    async fn round(&mut self, last: Option<Status>) -> Result<Round, Failure> {
        let is_fresh = self.known.is_none();
        let (head, read_at) = match self.known {
            Some(known) => known,
            None => (self.read_head().await?, Instant::now()),
        };
        let status = match last.filter(|last| !is_fresh && last.head != head.position) {
            Some(status) => status,
            None => self.partition.status().await?,
        };
        Mismatch::check(&status, &self.service.installation)?;

        let ahead = self.ahead.take().filter(|ahead| !is_fresh && ahead.follows(head.epoch, head.position));
        let batch = if ahead.is_some() { ahead } else { self.page(&head, &status).await? };
        let is_drained = |batch: &Batch| status.state == State::Closed && batch.entries().is_empty();
        let Some(batch) = batch.filter(|batch| !is_drained(batch)) else {
            if is_fresh {
                self.recover(head, status).await?;
            }
            return Ok(Round::Again);
        };
        self.suspicion = None;
        if head.heartbeat != 0 {
            self.service.ledger.end_rebuild(self.partition.number, head.epoch).await?;
        }

        let (was_idle, position) = (batch.entries().is_empty(), batch.end());
        let next = Head { position, heartbeat: 0, ..head };
        // A fresh round may follow a lost race, and the next page would then be read for nothing.
        let ahead = Some(&status).filter(|status| !is_fresh && position.number < status.head.number);
        if !was_idle && !self.commit(batch, &next, ahead).await? {
            return Ok(if is_fresh { self.concede(&head, status) } else { Round::Again });
        }
        // A commit that was accepted says as much of the head as a read does.
        self.known = Some((next, if was_idle { read_at } else { Instant::now() }));
        self.open(&next);

        let noted = match status.committed.number < position.number {
            true => self.partition.note_committed(head.epoch, position).await?,
            false => status,
        };
        if noted.epoch != Some(head.epoch) || noted.committed.number < position.number {
            return Ok(Round::Again);
        }
        let has_more = position.number < status.head.number || noted.backlog_bytes > self.partition.page_bytes / 4;
        let pause = match (has_more, was_idle) {
            (true, _) => Duration::ZERO,
            (false, false) => GATHER,
            (false, true) => IDLE * u32::from(self.service.matrix.count().min(4)),
        };
        Ok(Round::Agreed { noted: position.number, status: noted, pause })
    }

    /// Another node committed first, and may keep doing so. What this one has just read is enough to serve from.
    fn concede(&mut self, head: &Head, status: Status) -> Round {
        self.known = None;
        self.open(head);
        Round::Agreed { noted: status.committed.number, status, pause: Duration::ZERO }
    }

    fn open(&self, head: &Head) {
        self.partition.trust(head.epoch, head.position.number);
        self.set_condition(Condition::Open);
    }

    async fn read_head(&self) -> Result<Head, Failure> {
        let (installation, head) = self.service.ledger.head(self.partition.number).await?;
        self.service.durability.ledger_is_up.store(true, Ordering::Relaxed);
        if installation == self.service.installation { Ok(head) } else { Err(Mismatch::LedgerReplaced.into()) }
    }

    /// The page that follows a head, as [`unrelayed`].
    async fn page(&self, head: &Head, status: &Status) -> Result<Option<Batch>, Failure> {
        let entries = match unrelayed(&self.partition, head, status).await {
            Err(stockroute_reservation::Error::Newer(format)) => return Err(Mismatch::NewerFormat(format).into()),
            entries => entries?,
        };
        Ok(entries.map(|entries| Batch::new(self.partition.number, head.epoch, head.position, entries)).transpose()?)
    }

    /// Moves the ledger's head to `next`. False if another node moved or fenced it first.
    ///
    /// With a status, the page after it is read meanwhile.
    async fn commit(&mut self, batch: Batch, next: &Head, ahead: Option<&Status>) -> Result<bool, Failure> {
        let positions: Vec<_> = batch.entries().iter().map(|entry| entry.position).collect();
        if self.recent.back().is_some_and(|newest| !batch.follows(next.epoch, *newest)) {
            self.recent.clear();
        }
        let (answer, answered) = oneshot::channel();
        let _ = self.commits.send((batch, answer)).await;
        if let Some(status) = ahead {
            // Whatever is wrong with that page, the next round finds it again.
            self.ahead = self.page(next, status).await.ok().flatten();
        }
        let is_accepted = answered.await.unwrap_or(Ok(false))?;
        if is_accepted {
            self.recent.extend(positions);
            self.recent.drain(..self.recent.len().saturating_sub(RECENT_LINKS));
        }
        Ok(is_accepted)
    }

    /// Answers those whose entry has been reached, and returns the others.
    ///
    /// An entry beyond `noted` was written before this round began, so one that is beyond the journal's end was lost.
    async fn answer(&self, waiters: Vec<Waiter>, noted: u64, is_at_end: bool) -> Vec<Waiter> {
        let mut waiting = Vec::new();
        let mut looked_up = Vec::new();
        for waiter in waiters.into_iter().filter(|waiter| !waiter.answer.is_closed()) {
            if waiter.position.number > noted && !is_at_end {
                waiting.push(waiter);
                continue;
            }
            let outcome = match waiter.position.number <= noted {
                true => self.is_committed(waiter.position, &mut looked_up).await,
                false => Ok(false),
            };
            let lost = || Error::Unavailable("Redis lost its newest writes".into());
            let _ = waiter.answer.send(outcome.and_then(|is_kept| if is_kept { Ok(()) } else { Err(lost()) }));
        }
        waiting
    }

    async fn is_committed(&self, position: Position, looked_up: &mut Vec<Position>) -> Result<bool, Error> {
        let recent = self.recent.binary_search_by_key(&position.number, |recent| recent.number);
        if recent.is_ok_and(|index| self.recent[index] == position) || looked_up.contains(&position) {
            return Ok(true);
        }
        let is_committed = self.service.ledger.has(self.partition.number, position).await?;
        looked_up.extend(is_committed.then_some(position));
        Ok(is_committed)
    }

    fn fail(&mut self, failure: Failure) -> Error {
        self.known = None;
        match failure {
            Failure::Redis(error) => error.into(),
            Failure::Ledger(_) => {
                self.service.durability.ledger_is_up.store(false, Ordering::Relaxed);
                Error::ledger_down()
            }
            Failure::Refused(mismatch) => {
                self.recent.clear();
                self.set_condition(Condition::Refused(mismatch));
                Error::Unavailable(mismatch.to_string())
            }
            Failure::Rebuilding => Error::Unavailable(failure.to_string()),
        }
    }
}

/// A page of the entries that follow the ledger's head, or none if this journal does not continue from there.
pub(crate) async fn unrelayed(
    partition: &Partition,
    head: &Head,
    status: &Status,
) -> Result<Option<Vec<Entry>>, stockroute_reservation::Error> {
    let is_whole = status.epoch == Some(head.epoch) && matches!(status.state, State::Open | State::Closed);
    if !is_whole || status.committed.number > head.position.number {
        return Ok(None);
    }
    let mut entries = match partition.journal(head.position.number, status).await {
        Err(stockroute_reservation::Error::Corrupt(cause)) => {
            tracing::error!("the journal cannot be read: {cause}");
            return Ok(None);
        }
        entries => entries?,
    };
    let mut at = head.position;
    let follows = |entry: &&Entry| {
        let previous = std::mem::replace(&mut at, entry.position);
        (entry.position.number, entry.previous_link) == (previous.number + 1, previous.link)
    };
    entries.truncate(entries.iter().take_while(follows).count());
    Ok((!entries.is_empty() || status.head == head.position).then_some(entries))
}
