//! Moves one partition's journal into the ledger's log.
//!
//! Every node relays. An append moves the partition's head only from where it was read, so each entry is written once,
//! and a node that dies leaves nothing to take over.

use std::{sync::Arc, time::Duration};

use stockroute_journal::PackedEntry;
use stockroute_ledger::{Head, Page};
use stockroute_model::Position;
use stockroute_reservation::{FORMAT, Partition, State, Status};
use tokio::{
    sync::mpsc,
    time::{Instant, sleep, timeout},
};

use super::{
    appender::Appender,
    handle::{Condition, RelayHandle, Waiter},
    mismatch::{Failure, Mismatch},
    recovery::Recovery,
    stores::Stores,
};
use crate::Error;

/// With nobody waiting, entries gather this long, so that they share a page.
const GATHER: Duration = Duration::from_millis(25);
/// How often an idle partition is compared with the ledger.
const IDLE: Duration = Duration::from_millis(100);
/// With many partitions, each pauses up to this many times as long.
const MOST_PAUSE_FACTOR: u16 = 4;
const LOOKS_FOR_A_WINNER: usize = 2;
const AFTER_FAILURE: Duration = Duration::from_millis(100);

pub(super) struct Relay {
    stores: Arc<Stores>,
    handle: Arc<RelayHandle>,
    appender: Appender,
    recovery: Recovery,
    /// The ledger's head as this node last read or moved it, and when that was.
    known: Option<(Head, Instant)>,
}

enum Round {
    /// Redis's journal continues the log, and Redis has been told that the log has it up to `noted`. The next round
    /// begins after `pause`, or when a request asks.
    Agreed { noted: Position, pause: Duration },
    /// What was read is out of date.
    Again,
}

impl Relay {
    pub(super) fn new(stores: Arc<Stores>, handle: Arc<RelayHandle>, appender: Appender, recovery: Recovery) -> Self {
        Self { stores, handle, appender, recovery, known: None }
    }

    pub(super) async fn run(mut self, mut queue: mpsc::Receiver<Waiter>) {
        let (mut waiters, mut pause, mut reported) = (Vec::new(), Duration::ZERO, None);
        let partition = self.partition().number;
        loop {
            if waiters.is_empty() && !pause.is_zero() {
                let _ = timeout(pause, queue.recv_many(&mut waiters, usize::MAX)).await;
            }
            waiters.extend(std::iter::from_fn(|| queue.try_recv().ok()));
            let awaited = waiters.iter().map(|waiter| waiter.position.number).max().unwrap_or(0);

            pause = Duration::ZERO;
            let round = self.round(awaited).await.map_err(|failure| match failure {
                // A standby may lag behind the primary, which is no sign of a restore.
                Failure::Refused(Mismatch::LedgerBehind) if self.stores.health.require_writable().is_err() => {
                    Failure::Unwritable
                }
                other => other,
            });
            if round.is_ok() {
                self.handle.end_round();
            }
            match round {
                Ok(Round::Agreed { noted, pause: next }) => {
                    if reported.take().is_some() {
                        tracing::info!(partition, "Redis and the ledger agree");
                    }
                    pause = next;
                    // Requests that began to wait during the round are answered too, if it logged their entries.
                    let (served, early): (Vec<_>, Vec<_>) = std::iter::from_fn(|| queue.try_recv().ok())
                        .partition(|waiter| waiter.position.number <= noted.number);
                    waiters.extend(served);
                    waiters = self.answer(waiters, noted, !pause.is_zero()).await;
                    waiters.extend(early);
                }
                Ok(Round::Again) => self.known = None,
                Err(failure) => {
                    let cause = failure.to_string();
                    if reported.replace(cause.clone()).as_ref() != Some(&cause) {
                        tracing::warn!(partition, "{cause}");
                    }
                    let error = self.fail(failure);
                    waiters.drain(..).for_each(|waiter| drop(waiter.answer.send(Err(error.clone()))));
                    sleep(AFTER_FAILURE).await;
                }
            }
        }
    }

    /// Appends a page, if there is one. `awaited` is the newest entry that a request waits for.
    async fn round(&mut self, awaited: u64) -> Result<Round, Failure> {
        if let Some(format) = self.partition().newer_record_met() {
            return Err(Mismatch::NewerFormat(format).into());
        }
        let idle = IDLE * self.pause_factor();
        self.known.take_if(|(_, read_at)| read_at.elapsed() >= idle);
        let is_fresh = self.known.is_none();
        let (head, read_at, status) = self.look(awaited).await?;
        Mismatch::check(&status, &self.stores.installation)?;

        if !is_fresh && status.epoch == Some(head.epoch) && (1..=status.committed.number).contains(&awaited) {
            // Another node has appended all that is waited for.
            self.known = Some((head, read_at));
            self.open(&head);
            return Ok(Round::Agreed { noted: status.committed, pause: Duration::ZERO });
        }

        let entries = match unrelayed(self.partition(), &head, &status).await {
            Err(stockroute_reservation::Error::Newer(format)) => return Err(Mismatch::NewerFormat(format).into()),
            entries => entries?,
        };
        let Some(entries) = entries.filter(|entries| status.state == State::Open || !entries.is_empty()) else {
            if is_fresh {
                self.recovery.recover(head, status).await?;
            }
            return Ok(Round::Again);
        };
        if status.format < FORMAT && status.state == State::Open {
            // A node of format 1 takes a logged entry to be in the tables, so it must be stopped first. The next rounds
            // log what the closed partition still holds, and then rebuild it.
            self.partition().close(head.epoch).await?;
            return Ok(Round::Again);
        }
        self.recovery.clear_suspicion();
        let number = self.partition().number;
        if head.heartbeat != 0 {
            self.stores.ledger.end_rebuild(number, head.epoch).await?;
        }

        let (was_idle, position) = (entries.is_empty(), entries.last().map_or(head.position, |last| last.position));
        if !was_idle && !self.appender.append(Page::new(number, head.epoch, head.position, &entries)?).await? {
            return if is_fresh { Ok(self.concede(&head, &status)) } else { self.follow_winner(&head).await };
        }
        // The log took the page, so this is its head now, and need not be read again.
        let next = Head { position, heartbeat: 0, ..head };
        self.known = Some((next, if was_idle { read_at } else { Instant::now() }));
        self.open(&next);

        let noted = match status.committed.number < position.number {
            true => self.partition().note_committed(head.epoch, position).await?,
            false => status,
        };
        if noted.epoch != Some(head.epoch) || noted.committed.number < position.number {
            return Ok(Round::Again);
        }
        let has_more = position.number < status.head.number || noted.backlog_bytes > self.partition().page_bytes / 2;
        let pause = match (has_more, was_idle) {
            (true, _) => Duration::ZERO,
            (false, false) => GATHER * self.pause_factor(),
            (false, true) => idle,
        };
        Ok(Round::Agreed { noted: position, pause })
    }

    /// The ledger's head, when it was read, and Redis's status.
    ///
    /// If the head is not known, the ledger is read first and Redis second. A Redis that then lacks some of the log has
    /// really lost it. If the head is known, Redis's last answer is used, as a stale one only makes the append fail.
    async fn look(&self, awaited: u64) -> Result<(Head, Instant, Status), Failure> {
        let Some((mut head, read_at)) = self.known else {
            let head = self.stores.head(self.partition().number).await?;
            return Ok((head, Instant::now(), self.partition().status().await?));
        };
        let has_news = |last: &Status| last.head.number >= awaited && last.head.number > head.position.number;
        let status = match self.partition().last_status().filter(has_news) {
            Some(status) => status,
            None => self.partition().status().await?,
        };
        // Another node has appended, and told Redis.
        if status.epoch == Some(head.epoch) && status.committed.number > head.position.number {
            head.position = status.committed;
        }
        Ok((head, read_at, status))
    }

    /// Another node appended first, and may win every time. This one has just seen that the stores agree, so it serves.
    fn concede(&mut self, head: &Head, status: &Status) -> Round {
        self.known = None;
        self.open(head);
        Round::Agreed { noted: status.committed, pause: Duration::ZERO }
    }

    /// Another node appended first. It will tell Redis in a moment, which spares asking the ledger.
    async fn follow_winner(&self, lost: &Head) -> Result<Round, Failure> {
        for _ in 0..LOOKS_FOR_A_WINNER {
            let status = self.partition().status().await?;
            if status.epoch == Some(lost.epoch) && status.committed.number > lost.position.number {
                self.open(&Head { position: status.committed, ..*lost });
                return Ok(Round::Agreed { noted: status.committed, pause: Duration::ZERO });
            }
        }
        Ok(Round::Again)
    }

    fn open(&self, head: &Head) {
        self.partition().trust(head.epoch, head.position.number);
        self.handle.set_condition(Condition::Open);
    }

    /// Answers those whose entry has been reached, and returns the others.
    ///
    /// Each entry was written before this round began, so one that is beyond the journal's end was lost.
    async fn answer(&self, waiters: Vec<Waiter>, noted: Position, is_at_end: bool) -> Vec<Waiter> {
        let (mut waiting, mut found) = (Vec::new(), Vec::new());
        for waiter in waiters.into_iter().filter(|waiter| !waiter.answer.is_closed()) {
            let outcome = match waiter.position.number <= noted.number {
                true => self.is_logged(waiter.position, noted, &mut found).await,
                false if is_at_end => Ok(false),
                false => {
                    waiting.push(waiter);
                    continue;
                }
            };
            let _ = waiter
                .answer
                .send(outcome.and_then(|is_kept| if is_kept { Ok(()) } else { Err(Error::lost_writes()) }));
        }
        waiting
    }

    /// Whether the log has this very entry. `found` has those that the ledger has been asked for already.
    async fn is_logged(&self, entry: Position, noted: Position, found: &mut Vec<Position>) -> Result<bool, Error> {
        if self.partition().leads_to(entry, noted) || found.contains(&entry) {
            return Ok(true);
        }
        let is_logged = self.stores.ledger.has(self.partition().number, entry).await?;
        found.extend(is_logged.then_some(entry));
        Ok(is_logged)
    }

    fn fail(&mut self, failure: Failure) -> Error {
        self.known = None;
        match failure {
            Failure::Redis(error) => error.into(),
            Failure::Ledger(error) => Error::of_ledger(&error),
            Failure::Refused(mismatch) => {
                self.handle.set_condition(Condition::Refused(mismatch));
                Error::Unavailable(mismatch.to_string())
            }
            Failure::Rebuilding | Failure::Unwritable => Error::Unavailable(failure.to_string()),
        }
    }

    fn partition(&self) -> &Partition {
        &self.handle.partition
    }

    fn pause_factor(&self) -> u32 {
        self.stores.matrix.count().min(MOST_PAUSE_FACTOR).into()
    }
}

/// A page of the entries that follow the ledger's head, or none if this journal does not continue from there.
pub(crate) async fn unrelayed(
    partition: &Partition,
    head: &Head,
    status: &Status,
) -> Result<Option<Vec<PackedEntry>>, stockroute_reservation::Error> {
    let is_whole = status.epoch == Some(head.epoch) && matches!(status.state, State::Open | State::Closed);
    if !is_whole || status.committed.number > head.position.number {
        return Ok(None);
    }
    match partition.page(head.position, status).await {
        Ok(entries) => Ok((!entries.is_empty() || status.head == head.position).then_some(entries)),
        Err(stockroute_reservation::Error::Corrupt(cause)) => {
            tracing::error!("the journal cannot be read: {cause}");
            Ok(None)
        }
        Err(error) => Err(error),
    }
}
