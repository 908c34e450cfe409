//! The figures that a monitoring system watches. None of them is business data.

use std::collections::BTreeMap;

use stockroute_wire::{PageQuery, SystemStatus, TablesStatus};
use tokio::time::timeout;

use super::{Monitor, PROBE_TIMEOUT};
use crate::{Error, Tallies, troubles::Duty};

#[derive(Debug)]
#[non_exhaustive]
pub struct Vitals<'a> {
    pub tallies: &'a Tallies,
    pub orders_waiting: usize,
    pub status: SystemStatus,
    pub tables: TablesStatus,
    /// Of the enabled sinks, by kind. Empty if the ledger does not answer.
    pub sinks: BTreeMap<String, SinkVitals>,
    /// Each duty of the node by its label, and whether it is failing.
    pub failing: BTreeMap<&'static str, bool>,
}

#[derive(Debug, Default)]
#[non_exhaustive]
pub struct SinkVitals {
    pub longest_lag: u64,
    pub failing: u64,
}

impl Monitor {
    pub async fn vitals(&self) -> Vitals<'_> {
        let (status, refusals, sinks) =
            tokio::join!(self.status(), self.probe_all(), timeout(PROBE_TIMEOUT, self.sink_vitals()));
        let faults = self.faults(&refusals);
        Vitals {
            tallies: &self.tallies,
            orders_waiting: self.admission.waiting(),
            status,
            tables: self.durability.tables(),
            sinks: sinks.ok().and_then(Result::ok).unwrap_or_default(),
            failing: Duty::ALL.map(|(duty, label, _)| (label, faults.iter().any(|fault| fault.0 == duty))).into(),
        }
    }

    async fn sink_vitals(&self) -> Result<BTreeMap<String, SinkVitals>, Error> {
        self.durability.require_readable_ledger()?;
        let (mut kinds, mut query) = (BTreeMap::<_, SinkVitals>::new(), PageQuery::default());
        loop {
            let page = self.events.sinks(&query).await?;
            for sink in page.items.into_iter().filter(|sink| sink.standing.enabled) {
                let kind = kinds.entry(sink.kind).or_default();
                kind.longest_lag = kind.longest_lag.max(sink.standing.lag);
                kind.failing += u64::from(sink.standing.failure.is_some());
            }
            query.after = page.next;
            if query.after.is_none() {
                return Ok(kinds);
            }
        }
    }
}
