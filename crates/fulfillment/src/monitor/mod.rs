//! Telling whether the node can take orders, and if not, why.

mod status;
mod vitals;

use std::{sync::Arc, time::Duration};

use futures_util::future::{join_all, try_join};
use stockroute_reservation::{Matrix, Partition, current::Write};
use stockroute_wire::{Health, HealthStatus};
use tokio::time::{Instant, sleep, timeout};
use uuid::Uuid;

pub use self::vitals::{SinkVitals, Vitals};
use crate::{
    Condition, Error, Tallies,
    admission::Admission,
    attempts::deadline,
    durability::Durability,
    events::Events,
    settings::Settings,
    troubles::{Duty, Troubles},
};

const PROBE_TIMEOUT: Duration = Duration::from_secs(1);
const PROBE_EVERY: Duration = Duration::from_secs(5);

#[doc(hidden)]
#[derive(Clone)]
pub struct Monitor {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) settings: Arc<Settings>,
    pub(crate) durability: Arc<Durability>,
    pub(crate) admission: Arc<Admission>,
    pub(crate) events: Arc<Events>,
    pub(crate) tallies: Arc<Tallies>,
    pub(crate) troubles: Troubles,
    pub(crate) installation: Uuid,
    pub(crate) max_backlog_bytes: u64,
}

impl Monitor {
    /// An error means that no partition can take a hold.
    pub async fn health(&self) -> Result<Health, Error> {
        let mut refusals = self.probe_all().await;
        if refusals.len() == self.matrix.partitions().len() {
            return Err(refusals.swap_remove(0));
        }
        let faults = messages(self.faults(&refusals));
        Ok(Health { status: if faults.is_empty() { HealthStatus::Ok } else { HealthStatus::Degraded }, faults })
    }

    /// Has the log say why holds fail, even if nobody asks for the node's health. It also looks for a right that has been
    /// taken away, which an empty write may not need.
    pub(crate) async fn keep_probing(self) {
        let (holds, rights) = (self.troubles.watch(Duty::Holds), self.troubles.watch(Duty::Rights));
        loop {
            sleep(PROBE_EVERY).await;
            holds.note(self.probe_all().await.first().map_or(Ok(()), Err));
            // A Redis that does not answer is named by the probes.
            if let Ok(lacking) = self.matrix.redis.lacking_rights().await {
                rights.note(lacking.map_or(Ok(()), Err));
            }
        }
    }

    /// All that is wrong now, given what the partitions have just said to a probe.
    fn faults(&self, refusals: &[Error]) -> Vec<(Duty, String)> {
        let mut faults: Vec<_> = refusals.iter().map(|refusal| (Duty::Holds, refusal.to_string())).collect();
        faults.extend(self.durability.ledger_fault().map(|fault| (Duty::Ledger, fault.to_string())));
        faults.extend(self.durability.tables().fault.map(|fault| (Duty::Tables, fault)));
        faults.extend(self.settings.fault().map(|fault| (Duty::Settings, fault)));
        // The probes are newer than the log's.
        faults.extend(self.troubles.lasting().into_iter().filter(|(duty, _)| *duty != Duty::Holds));
        faults
    }

    /// The refusals of the partitions that can take no hold.
    async fn probe_all(&self) -> Vec<Error> {
        let probes: Vec<_> = self.matrix.partitions().iter().map(|partition| self.probe(partition)).collect();
        join_all(probes).await.into_iter().filter_map(Result::err).collect()
    }

    /// Tries an empty write, so it fails just when a hold would.
    async fn probe(&self, partition: &Partition) -> Result<(), Error> {
        if let Condition::Refused(mismatch) = self.durability.condition(partition) {
            return Err(Error::Unavailable(mismatch.to_string()));
        }
        self.settings.require_readable()?;
        self.durability.require_room()?;
        let write = Write::new(partition.epoch()?, deadline());
        let as_a_hold = async {
            let began = Instant::now();
            // A write that fails in the script is silent until its deadline. The read names the cause at once.
            try_join(partition.status(), partition.apply(&write)).await?;
            // After a quick rebuild, the copy may not yet have noticed that it is of the old epoch.
            partition.refresh(Some(began)).await
        };
        Ok(timeout(PROBE_TIMEOUT, as_a_hold).await.map_err(|_| Error::busy())??)
    }
}

/// Each message once, as many partitions fail in the same way.
fn messages(faults: Vec<(Duty, String)>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    faults.into_iter().map(|(_, message)| message).filter(|message| seen.insert(message.clone())).collect()
}
