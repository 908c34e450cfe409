//! The figures that a monitoring system watches. None of them is business data.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicU64, Ordering},
};

use stockroute_wire::{PageQuery, SystemStatus, TablesStatus};
use tokio::time::timeout;

use crate::{Error, Service, service::PROBE_TIMEOUT};

/// What has happened on this node since it started.
#[derive(Debug, Default)]
pub struct Tallies {
    /// Plans whose stock was gone when they reached Redis.
    pub lost_races: Tally,
    pub unproven_plans: Tally,
    /// Orders that were turned away because too many were waiting.
    pub shed: Tally,
    /// Partitions that it loaded again because Redis had lost them.
    pub rebuilds: Tally,
}

#[derive(Debug, Default)]
pub struct Tally(AtomicU64);

#[derive(Debug)]
#[non_exhaustive]
pub struct Vitals<'a> {
    pub tallies: &'a Tallies,
    pub orders_waiting: usize,
    pub status: SystemStatus,
    pub tables: TablesStatus,
    /// Of the enabled sinks, by kind. Empty if the ledger does not answer.
    pub sinks: BTreeMap<String, SinkVitals>,
}

#[derive(Debug, Default)]
#[non_exhaustive]
pub struct SinkVitals {
    pub longest_lag: u64,
    pub failing: u64,
}

impl Tally {
    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn add(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

impl Service {
    pub async fn vitals(&self) -> Vitals<'_> {
        let (status, sinks) = tokio::join!(self.status(), timeout(PROBE_TIMEOUT, self.sink_vitals()));
        Vitals {
            tallies: &self.tallies,
            orders_waiting: self.holds.waiting() + self.sales.waiting(),
            status,
            tables: self.durability.tables(),
            sinks: sinks.ok().and_then(Result::ok).unwrap_or_default(),
        }
    }

    async fn sink_vitals(&self) -> Result<BTreeMap<String, SinkVitals>, Error> {
        self.durability.require_ledger()?;
        let (mut kinds, mut query) = (BTreeMap::<_, SinkVitals>::new(), PageQuery::default());
        loop {
            let page = self.sinks(&query).await?;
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
