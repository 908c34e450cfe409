//! Deciding when to go through a source's queues.
//!
//! A request that has changed an inbound asks for that at once. Every node also sees each change in its copy of the
//! levels, and steps in if no other node is getting on with it. So a node that dies leaves nothing undone.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
    time::Duration,
};

use futures_util::{StreamExt, stream::FuturesUnordered};
use jiff::civil::Date;
use stockroute_model::{
    InboundId, Sku, WarehouseId,
    supply::{Pool, Source},
};
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, MissedTickBehavior, interval, timeout},
};

use super::{Waiters, backlog::Backlog, far_end, waiters::Queues};
use crate::{Error, troubles::Watch};

const LOOK_EVERY: Duration = Duration::from_millis(150);
/// Another node that is at work shows some progress within this.
const PATIENCE: Duration = Duration::from_millis(300);
/// What could not be done is tried again after a pause that doubles from the first of these to the second.
const PAUSES: (Duration, Duration) = (Duration::from_secs(1), Duration::from_secs(10));
/// An order that was planned just before an inbound's day changed lands within this, with the old day.
const STRAGGLERS: Duration = Duration::from_secs(8);
const ROUNDS_AT_ONCE: usize = 4;
const MOST_CALLS: usize = 1_024;

/// A warehouse, and the pool of an inbound's or a transfer's heading, or of backorders.
type Subject = (WarehouseId, Pool);

#[derive(Clone)]
pub(crate) struct Attendant(mpsc::Sender<(Subject, oneshot::Sender<()>)>);

/// A subject that is to be looked at.
struct Job {
    due: Instant,
    skus: BTreeSet<Sku>,
    /// The requests that wait. They are told by being dropped.
    callers: Vec<oneshot::Sender<()>>,
}

/// What this node knows of a source that orders wait for.
#[derive(Default)]
struct Notes {
    /// The backlog's units at the last look, while another node may be working on it.
    glimpsed: Option<u64>,
    /// What the last round left, and when that is tried again.
    left: Backlog,
    retry_at: Option<Instant>,
    pause: Duration,
    /// The day that the orders were last given, and until when some may still come with an older one.
    day: Option<(Date, Instant)>,
}

impl Attendant {
    /// Comes with its background work.
    pub(crate) fn new(waiters: Arc<Waiters>, watch: Watch) -> (Self, impl Future<Output = ()>) {
        let (calls, called) = mpsc::channel(MOST_CALLS);
        (Self(calls), keep_attending(waiters, called, watch))
    }

    /// Has an inbound's queues gone through now, and waits for that, but no longer than this.
    pub(super) async fn attend(&self, warehouse: &WarehouseId, id: &InboundId, patience: Duration) {
        let (caller, done) = oneshot::channel();
        if self.0.try_send(((warehouse.clone(), Pool::Inbound(id.clone())), caller)).is_ok() {
            let _ = timeout(patience, done).await;
        }
    }
}

async fn keep_attending(
    waiters: Arc<Waiters>,
    mut called: mpsc::Receiver<(Subject, oneshot::Sender<()>)>,
    watch: Watch,
) {
    let (mut jobs, mut notes) = (BTreeMap::<Subject, Job>::new(), HashMap::<Subject, Notes>::new());
    let (mut rounds, mut running, mut looks) = (FuturesUnordered::new(), BTreeSet::new(), interval(LOOK_EVERY));
    looks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let mut starting = Vec::new();
        tokio::select! {
            Some((subject, caller)) = called.recv() => {
                book(&mut jobs, Subject::clone(&subject), Instant::now(), BTreeSet::new()).callers.push(caller);
                starting.push(subject);
            }
            Some((subject, Job { skus, .. }, noted, outcome)) = rounds.next() => {
                let (noted, subject): (Notes, Subject) = (noted, subject);
                running.remove(&subject);
                starting.extend(jobs.get(&subject).filter(|job| !job.callers.is_empty()).map(|_| subject.clone()));
                if let Some(due) = watch.note(outcome).unwrap_or(Some(Instant::now() + PAUSES.0)) {
                    book(&mut jobs, subject.clone(), due, skus);
                }
                if noted.glimpsed.is_some() || noted.left != Backlog::default() {
                    notes.insert(subject, noted);
                }
            }
            _ = looks.tick() => {
                for (subject, skus) in waiters.matrix.partitions().iter().flat_map(|partition| partition.take_stirred()) {
                    book(&mut jobs, subject, Instant::now(), skus);
                }
            }
        }
        let now = Instant::now();
        let due = jobs.iter().filter(|(subject, job)| job.due <= now && !running.contains(*subject));
        starting.extend(due.map(|(subject, _)| subject.clone()).take(ROUNDS_AT_ONCE.saturating_sub(rounds.len())));
        for subject in starting {
            let Some(job) = (!running.contains(&subject)).then(|| jobs.remove(&subject)).flatten() else { continue };
            running.insert(subject.clone());
            let (waiters, mut noted) = (&waiters, notes.remove(&subject).unwrap_or_default());
            rounds.push(async move {
                let outcome = round(waiters, &subject, &job, &mut noted).await;
                (subject, job, noted, outcome)
            });
        }
    }
}

fn book(jobs: &mut BTreeMap<Subject, Job>, subject: Subject, due: Instant, skus: BTreeSet<Sku>) -> &mut Job {
    let job = jobs.entry(subject).or_insert(Job { due, skus: BTreeSet::new(), callers: Vec::new() });
    job.due = job.due.min(due);
    job.skus.extend(skus);
    job
}

/// Does what a subject needs, and says when to look again if nothing changes.
async fn round(
    waiters: &Waiters,
    (warehouse, pool): &Subject,
    job: &Job,
    notes: &mut Notes,
) -> Result<Option<Instant>, Error> {
    // A ledger that is down and a partition that is closed are named by themselves.
    if waiters.durability.require_ledger().is_err() || waiters.matrix.of(warehouse.bucket()).is_followed().is_err() {
        return Ok(Some(Instant::now() + PAUSES.0));
    }
    let source = match pool {
        Pool::Transfer(id) => return far_end::mend(&waiters.writer, warehouse, id).await.map(|()| None),
        Pool::Inbound(id) => Source::Inbound(id.clone()),
        _ => Source::Backorder,
    };
    let (queues, now) = (Queues { warehouse, source: &source, skus: &job.skus }, Instant::now());
    let mut backlog = Backlog::read(&waiters.matrix, warehouse, &source, &job.skus).await?;
    if job.callers.is_empty() {
        if backlog == notes.left && notes.retry_at.is_none_or(|due| now < due) {
            return Ok(notes.retry_at);
        }
        let (units, before) = (backlog.units(), notes.glimpsed.take());
        if units > 0 && before.is_none_or(|before| units < before) {
            notes.glimpsed = Some(units);
            return Ok(Some(now + PATIENCE));
        }
    }
    // Until the round has succeeded, the next look must not take its work for done.
    notes.retry_at = Some(now);

    if !backlog.free.is_empty() {
        waiters.make_up(queues, &backlog).await?;
        backlog = waiters.backlog(queues).await?;
    }
    if !backlog.arrived.is_empty() {
        waiters.serve(queues, &backlog).await?;
        backlog = waiters.backlog(queues).await?;
    }
    if let Some(day) = backlog.awaited_on {
        let known = notes.day.filter(|(known, _)| *known == day);
        // When the first order comes to wait, the day may have changed only just before.
        if known.is_none_or(|(_, until)| now < until) || !backlog.short.is_empty() || !notes.left.short.is_empty() {
            waiters.replan(queues, &backlog, day).await?;
            backlog = waiters.backlog(queues).await?;
        }
        notes.day = known.or(Some((day, now + STRAGGLERS)));
    }
    if backlog.has_surplus {
        waiters.free_surplus(queues).await?;
        backlog = waiters.backlog(queues).await?;
    }

    let now = Instant::now();
    let is_unfinished = backlog.units() > 0 || backlog.awaited_on.and(notes.day).is_some_and(|(_, until)| now < until);
    notes.pause = if backlog == notes.left { (notes.pause * 2).clamp(PAUSES.0, PAUSES.1) } else { PAUSES.0 };
    (notes.left, notes.retry_at) = (backlog, is_unfinished.then_some(now + notes.pause));
    Ok(notes.retry_at)
}
