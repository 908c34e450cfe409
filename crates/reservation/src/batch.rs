//! Many writes in one script call. While one call is in flight the next batch fills, so load makes its own batches.

use std::sync::Weak;

use redis::Value;
use tokio::{sync::mpsc, time::Instant};

use crate::{
    Error, Outcome, Partition, Status,
    call::{ApplyCall, Reply},
    jobs::{Caller, WriteJob, let_fill},
    script::{APPLY, APPLY_WHEN_FULL, Script},
};

/// Together these keep one call, during which Redis does nothing else, to a few milliseconds.
const MAX_WRITES: usize = 256;
const MAX_BYTES: usize = 256 * 1024;

/// What Redis replied, and when the call was sent.
type Sent = (Status, Vec<Value>, Instant);

pub(crate) async fn run(partition: Weak<Partition>, mut queue: mpsc::Receiver<WriteJob>) {
    while let Some(first) = queue.recv().await {
        let_fill(&queue).await;
        let Some(partition) = partition.upgrade() else { return };
        let mut bytes = first.0.size();
        let mut jobs = vec![first];
        while let Some(job) = (jobs.len() < MAX_WRITES && bytes < MAX_BYTES).then(|| queue.try_recv().ok()).flatten() {
            bytes += job.0.size();
            jobs.push(job);
        }
        apply(&partition, jobs).await;
    }
}

async fn apply(partition: &Partition, jobs: Vec<WriteJob>) {
    let (mut call, mut answers) = split(jobs);
    let mut sent = send(partition, &APPLY, &call).await;
    if matches!(sent, Err(Error::Full)) {
        let (freeing, taking): (Vec<_>, _) = call.into_writes().zip(answers).partition(|(write, _)| write.frees);
        answer(taking.into_iter().map(|(_, answer)| answer).collect(), Err(Error::Full));
        if freeing.is_empty() {
            return;
        }
        (call, answers) = split(freeing);
        sent = send(partition, &APPLY_WHEN_FULL, &call).await;
    }
    let outcomes = sent.and_then(|(status, reply, sent)| {
        // The writes may have landed, whatever is wrong with the reply.
        let unknown = |error: Error| Error::Unknown(error.to_string());
        let Reply { outcomes, earlier, own } = call.read_reply(&status, reply).map_err(unknown)?;
        partition.mirror.observe(earlier, own, &status, sent);
        Ok(outcomes)
    });
    answer(answers, outcomes);
}

fn split(jobs: Vec<WriteJob>) -> (ApplyCall, Vec<Caller>) {
    let (writes, answers): (Vec<_>, _) = jobs.into_iter().unzip();
    (ApplyCall::of(writes), answers)
}

async fn send(partition: &Partition, script: &Script, call: &ApplyCall) -> Result<Sent, Error> {
    let floor = partition.trusted().map_or(0, |(_, committed)| committed);
    let arguments = (rand::random::<u64>(), floor, partition.max_backlog_bytes, partition.mirror.last_entry(), call);
    let sent = Instant::now();
    let (status, reply) = partition.call(script, &arguments).await?;
    Ok((status, reply, sent))
}

fn answer(answers: Vec<Caller>, outcomes: Result<Vec<Result<Outcome, Error>>, Error>) {
    let outcomes = outcomes.unwrap_or_else(|error| vec![Err(error); answers.len()]);
    for (answer, outcome) in answers.into_iter().zip(outcomes) {
        // A caller that has gone needs no answer.
        let _ = answer.send(outcome);
    }
}
