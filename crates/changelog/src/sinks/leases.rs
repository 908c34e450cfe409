//! Which node works for which sink. A node judges another's silence by its own clock, so clocks need not agree.

use std::{collections::HashMap, sync::Arc, time::Duration};

use futures_util::future::join_all;
use stockroute_ledger::Lease;
use tokio::{
    task::JoinHandle,
    time::{Instant, sleep, timeout},
};
use tokio_util::sync::CancellationToken;

use super::Sinks;
use crate::{Error, outage::Outage};

const ROUND_EVERY: Duration = Duration::from_millis(500);
/// A node that cannot renew its leases in this time stops delivering, before any other may begin.
const ROUND_TIMEOUT: Duration = Duration::from_secs(4);
/// Longer than two rounds, as a renewal may have come at the very start of the last one that succeeded.
const TAKE_OVER_AFTER: Duration = Duration::from_secs(10);
const HAND_OVER_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Default)]
struct Crew {
    assignments: HashMap<String, Assignment>,
    /// The last beat seen of each sink that another node holds, and since when.
    watched: HashMap<String, (u64, Instant)>,
}

/// Dropping it ends the work.
struct Assignment {
    revision: u64,
    task: JoinHandle<()>,
}

impl Drop for Assignment {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl Sinks {
    /// Delivers to every sink that no other node does. Once stopped, it saves their cursors and hands them over.
    pub async fn run(self: Arc<Self>, stop: CancellationToken) {
        let mut crew = Crew::default();
        let rounds = async {
            let mut outage = Outage::of("sinks cannot be taken up");
            loop {
                let round = timeout(ROUND_TIMEOUT, self.round(&mut crew, &stop)).await;
                let failure = round.map_or_else(|late| Some(late.to_string()), |round| Some(round.err()?.to_string()));
                if failure.is_some() {
                    crew.assignments.clear();
                }
                outage.note(failure);
                sleep(ROUND_EVERY).await;
            }
        };
        let _: Option<()> = stop.run_until_cancelled(rounds).await;
        let hand_over = async {
            join_all(crew.assignments.values_mut().map(|assignment| &mut assignment.task)).await;
            self.ledger.give_up_leases(self.node).await
        };
        if !matches!(timeout(HAND_OVER_TIMEOUT, hand_over).await, Ok(Ok(_))) {
            tracing::warn!("the sinks could not be handed over; another node takes them when their leases run out");
        }
    }

    async fn round(self: &Arc<Self>, crew: &mut Crew, stop: &CancellationToken) -> Result<(), Error> {
        if !crew.assignments.is_empty() {
            self.ledger.renew_leases(self.node).await?;
        }
        let (mut held, mut watched) = (HashMap::new(), HashMap::new());
        let leases = self.ledger.leases().await?;
        // A sink can be deleted while it has no holder, and this node may only have been late to take it.
        self.register(&leases).await?;
        for lease in leases {
            let seen = crew.watched.get(&lease.name).filter(|(beat, _)| *beat == lease.beat);
            let silent_since = seen.map_or_else(Instant::now, |(_, since)| *since);
            if self.hold(&lease, silent_since, crew).await? {
                held.insert(lease.name, lease.revision);
            } else {
                watched.insert(lease.name, (lease.beat, silent_since));
            }
        }
        crew.watched = watched;
        crew.assignments
            .retain(|name, assignment| held.get(name) == Some(&assignment.revision) && !assignment.task.is_finished());
        for (name, revision) in held {
            let work = self.clone().work(name.clone(), stop.clone());
            crew.assignments.entry(name).or_insert_with(|| Assignment { revision, task: tokio::spawn(work) });
        }
        Ok(())
    }

    async fn hold(&self, lease: &Lease, silent_since: Instant, crew: &Crew) -> Result<bool, Error> {
        match lease.holder {
            Some(holder) if holder != self.node && silent_since.elapsed() < TAKE_OVER_AFTER => Ok(false),
            Some(_) if !self.serves(&lease.kind) => self.free(lease).await.map(|()| false),
            None if !self.serves(&lease.kind) => Ok(false),
            // With no assignment at all, this round has renewed nothing, and the lease may be about to lapse.
            Some(holder) if holder == self.node && !crew.assignments.is_empty() => Ok(true),
            _ => Ok(self.ledger.take_lease(lease, self.node).await?),
        }
    }

    /// Ends a dead node's lease on a sink that this one cannot serve, as retention would wait for it for ever.
    async fn free(&self, lease: &Lease) -> Result<(), Error> {
        if self.ledger.end_lease(lease).await? {
            tracing::warn!(sink = lease.name, "the node that served this sink is gone, and this one lacks its flags");
        }
        Ok(())
    }
}
