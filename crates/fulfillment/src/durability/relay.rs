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
use stockroute_model::{Entry, Epoch, Position};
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
/// Some five hundred orders, which the ledger takes in a tenth of a second.
const FAR_BEHIND_BYTES: u64 = 384 << 10;
/// The links of this many entries are kept, so that a waiter seldom costs a query.
const RECENT_LINKS: usize = 4_096;

pub(super) struct Relay {
    pub(super) service: Arc<Service>,
    pub(super) partition: Arc<Partition>,
    pub(super) suspicion: Option<Suspicion>,
    commits: mpsc::Sender<Commit>,
    /// The ledger's head as this node last read or moved it, and when it last read it.
    known: Option<(Head, Instant)>,
    recent: VecDeque<Position>,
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
    /// Redis follows the ledger, and knows that the ledger has the journal up to `noted`.
    Agreed { epoch: Epoch, noted: u64, pause: Duration },
    /// What was read is out of date.
    Again,
}

impl Relay {
    pub(super) fn new(service: Arc<Service>, partition: Arc<Partition>, commits: mpsc::Sender<Commit>) -> Self {
        Self { service, partition, suspicion: None, commits, known: None, recent: VecDeque::new() }
    }

    pub(super) async fn run(mut self, mut queue: mpsc::Receiver<Waiter>) {
        let (mut waiters, mut pause, mut reported) = (Vec::new(), Duration::ZERO, None);
        loop {
            if waiters.is_empty() && !pause.is_zero() {
                let _ = timeout(pause, queue.recv_many(&mut waiters, usize::MAX)).await;
            }
            waiters.extend(std::iter::from_fn(|| queue.try_recv().ok()));
            let must_verify = waiters.iter().any(|waiter| waiter.verify.is_some());
            self.known.take_if(|(_, read_at)| must_verify || read_at.elapsed() >= IDLE);

            pause = Duration::ZERO;
            match self.round().await {
                Ok(Round::Agreed { epoch, noted, pause: next }) => {
                    if reported.take().is_some() {
                        tracing::info!(partition = self.partition.number, "Redis and the ledger agree");
                    }
                    pause = next;
                    waiters = self.answer(waiters, epoch, noted, !pause.is_zero()).await;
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
    async fn round(&mut self) -> Result<Round, Failure> {
        let is_fresh = self.known.is_none();
        let (head, read_at) = match self.known {
            Some(known) => known,
            None => (self.read_head().await?, Instant::now()),
        };
        let status = self.partition.status().await?;
        Mismatch::check(&status, &self.service.installation)?;

        let entries = match unrelayed(&self.partition, &head, &status).await {
            Err(stockroute_reservation::Error::Newer(format)) => return Err(Mismatch::NewerFormat(format).into()),
            entries => entries?,
        };
        let is_drained = |entries: &Vec<Entry>| status.state == State::Closed && entries.is_empty();
        let Some(entries) = entries.filter(|entries| !is_drained(entries)) else {
            if is_fresh {
                self.recover(head, status).await?;
            }
            return Ok(Round::Again);
        };
        self.suspicion = None;
        if head.heartbeat != 0 {
            self.service.ledger.end_rebuild(self.partition.number, head.epoch).await?;
        }

        let was_idle = entries.is_empty();
        let Some(position) = self.commit(&head, entries).await? else { return Ok(Round::Again) };
        self.known = Some((Head { position, heartbeat: 0, ..head }, read_at));
        self.partition.trust(head.epoch, position.number);
        self.set_condition(Condition::Open);

        let noted = match status.committed.number < position.number {
            true => self.partition.note_committed(head.epoch, position).await?,
            false => status,
        };
        if noted.epoch != Some(head.epoch) || noted.committed.number < position.number {
            return Ok(Round::Again);
        }
        let is_behind = noted.backlog_bytes > FAR_BEHIND_BYTES;
        self.service.lane(&self.partition).behind.send_replace(is_behind.then(Instant::now));
        let pause = match (position.number < status.head.number || is_behind, was_idle) {
            (true, _) => Duration::ZERO,
            (false, false) => GATHER,
            (false, true) => IDLE * u32::from(self.service.matrix.count().min(4)),
        };
        Ok(Round::Agreed { epoch: head.epoch, noted: position.number, pause })
    }

    async fn read_head(&self) -> Result<Head, Failure> {
        let (installation, head) = self.service.ledger.head(self.partition.number).await?;
        self.service.durability.ledger_is_up.store(true, Ordering::Relaxed);
        if installation == self.service.installation { Ok(head) } else { Err(Mismatch::LedgerReplaced.into()) }
    }

    /// The new head, or none if another node moved or fenced it first.
    async fn commit(&mut self, head: &Head, entries: Vec<Entry>) -> Result<Option<Position>, Failure> {
        let positions: Vec<_> = entries.iter().map(|entry| entry.position).collect();
        let Some(&last) = positions.last() else { return Ok(Some(head.position)) };
        let (answer, answered) = oneshot::channel();
        let batch = Batch { partition: self.partition.number, epoch: head.epoch, from: head.position, entries };
        let _ = self.commits.send((batch, answer)).await;
        if !answered.await.unwrap_or(Ok(false))? {
            return Ok(None);
        }
        if self.recent.back().is_some_and(|newest| *newest != head.position) {
            self.recent.clear();
        }
        self.recent.extend(positions);
        self.recent.drain(..self.recent.len().saturating_sub(RECENT_LINKS));
        Ok(Some(last))
    }

    /// Answers those whose entry has been reached, and returns the others.
    ///
    /// Each waiter's entry was written before this round began, so one that is beyond the journal's end was lost.
    async fn answer(&self, waiters: Vec<Waiter>, epoch: Epoch, noted: u64, is_at_end: bool) -> Vec<Waiter> {
        let mut waiting = Vec::new();
        let mut looked_up = Vec::new();
        for waiter in waiters.into_iter().filter(|waiter| !waiter.answer.is_closed()) {
            if waiter.position.number > noted && !is_at_end {
                waiting.push(waiter);
                continue;
            }
            let is_possible = waiter.position.number <= noted && waiter.verify.is_none_or(|seen| seen == epoch);
            let outcome = match is_possible {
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
