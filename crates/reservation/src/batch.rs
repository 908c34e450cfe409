//! Many writes in one script call. While one call is in flight the next batch fills, so load makes its own batches.

use std::sync::{Arc, Weak};

use redis::Value;
use stockroute_model::{Movement, Position};
use tokio::{
    sync::{mpsc, oneshot},
    time::Instant,
};

use crate::{
    Error, Outcome, Partition, Status, codec,
    script::{APPLY, APPLY_WHEN_FULL, Script},
    write::{Encoded, StoredMarker},
};

/// Together these keep one call, during which Redis does nothing else, to a few milliseconds.
const MAX_WRITES: usize = 256;
const MAX_BYTES: usize = 256 * 1024;

pub(crate) struct Job {
    pub(crate) write: Encoded,
    pub(crate) frees: bool,
    pub(crate) answer: oneshot::Sender<Result<Outcome, Error>>,
}

pub(crate) async fn run(partition: Weak<Partition>, mut queue: mpsc::Receiver<Job>) {
    let size = |job: &Job| job.write.iter().map(Vec::len).sum::<usize>();
    while let Some(first) = queue.recv().await {
        let Some(partition) = partition.upgrade() else { return };
        let mut bytes = size(&first);
        let mut jobs = vec![first];
        while let Some(job) = (jobs.len() < MAX_WRITES && bytes < MAX_BYTES).then(|| queue.try_recv().ok()).flatten() {
            bytes += size(&job);
            jobs.push(job);
        }
        match apply(&partition, &APPLY, &jobs).await {
            Err(Error::Full) => {
                let (freeing, taking): (Vec<_>, _) = jobs.into_iter().partition(|job| job.frees);
                answer(taking, Err(Error::Full));
                if !freeing.is_empty() {
                    let outcomes = apply(&partition, &APPLY_WHEN_FULL, &freeing).await;
                    answer(freeing, outcomes);
                }
            }
            outcomes => answer(jobs, outcomes),
        }
    }
}

type Outcomes = Vec<Result<Outcome, Error>>;

fn answer(jobs: Vec<Job>, outcomes: Result<Outcomes, Error>) {
    let outcomes = outcomes.unwrap_or_else(|error| vec![Err(error); jobs.len()]);
    for (job, outcome) in jobs.into_iter().zip(outcomes) {
        // A caller that has gone needs no answer.
        let _ = job.answer.send(outcome);
    }
}

async fn apply(partition: &Arc<Partition>, script: &Script, jobs: &[Job]) -> Result<Outcomes, Error> {
    let writes: Vec<&[u8]> = jobs.iter().flat_map(|job| &job.write).map(Vec::as_slice).collect();
    let floor = partition.trusted().map_or(0, |(_, committed)| committed);
    let arguments = (rand::random::<u64>(), floor, partition.max_backlog_bytes, writes);
    let sent = Instant::now();
    let (status, reply) = partition.call(script, &arguments).await?;

    let mut reply = reply.into_iter();
    let link_before: String = redis::from_redis_value(reply.next().unwrap_or(Value::Nil))?;
    let mut outcomes = Vec::with_capacity(jobs.len());
    while let (Some(Value::BulkString(name)), Some(Value::BulkString(data))) = (reply.next(), reply.next()) {
        outcomes.push(outcome(&name, &data, &status));
    }

    let link = codec::from_hex(&link_before).unwrap_or_default();
    let before = Position { number: status.head.number.saturating_sub((link != status.head.link).into()), link };
    let movements = outcomes.iter().flat_map(|outcome| match outcome {
        Ok(Outcome::Applied { movements, .. }) => movements.as_slice(),
        _ => &[] as &[Movement],
    });
    partition.mirror.observe(before, movements, &status, sent);
    Ok(outcomes)
}

fn outcome(name: &[u8], data: &[u8], status: &Status) -> Result<Outcome, Error> {
    match name {
        b"applied" => Ok(Outcome::Applied { position: status.head, movements: codec::movements(data)? }),
        b"replayed" => Ok(Outcome::Replayed(StoredMarker::decode(data)?.remembered(status))),
        b"refused" => Ok(Outcome::Refused(codec::faults(data)?)),
        b"in_progress" => Ok(Outcome::InProgress),
        b"conflict" => Ok(Outcome::Conflict),
        b"outside_window" => Ok(Outcome::OutsideWindow),
        b"backlog_full" => Err(Error::BacklogFull),
        b"closed" => Err(Error::Closed),
        _ => Err(Error::Unknown(format!("the outcome {:?}", String::from_utf8_lossy(name)))),
    }
}
