//! Starting and stopping the service, and telling whether it can take orders.

use std::{sync::Arc, time::Duration};

use futures_util::future::join_all;
use jiff::{SignedDuration, Timestamp};
use stockroute_geography::Gazetteer;
use stockroute_ledger::{Installation, Ledger};
use stockroute_reservation::{Matrix, Partition, Redis, Write};
use stockroute_wire::{Health, HealthStatus};
use tokio::{
    sync::Semaphore,
    time::{sleep, timeout},
};
use uuid::Uuid;

use crate::{
    Condition, Error, Mismatch, Tallies, availability::Turns, durability::Durability, events::Changelog,
    operation::deadline, orders::Gate, settings::Settings, tasks::Tasks,
};

/// Spreads within 13% of even over any number of primaries up to six, and leaves room to grow.
const CLUSTER_PARTITIONS: u16 = 32;
pub(crate) const PROBE_TIMEOUT: Duration = Duration::from_secs(1);
const DRAIN_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Options {
    pub gazetteer: Arc<Gazetteer>,
    /// The first admin key. It is kept in no store, so changing the setting changes the key.
    pub admin_key: String,
    /// For a new installation. With none, one on a single Redis and 32 on a cluster.
    pub partitions: Option<u16>,
    pub idempotency_window: SignedDuration,
    /// How much journal each partition may hold that the log lacks, and how much of the log the tables may lack.
    pub max_backlog_bytes: u64,
    /// How many new orders may wait for a turn before more are turned away.
    pub max_waiting_orders: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Ledger(#[from] stockroute_ledger::Error),
    #[error("this installation has {0} partitions; `stockroute rebuild --partitions` changes that")]
    Partitions(u16),
}

pub struct Service {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) ledger: Ledger,
    pub(crate) installation: Installation,
    pub(crate) settings: Settings,
    pub(crate) durability: Durability,
    pub(crate) changelog: Changelog,
    pub(crate) options: Options,
    pub(crate) tallies: Arc<Tallies>,
    /// For quotes and new holds.
    pub(crate) holds: Gate,
    /// For one-step sales, which would keep the holds out while they wait for a ledger that has stalled.
    pub(crate) sales: Gate,
    /// Long searches take turns, one a core.
    pub(crate) searches: Arc<Semaphore>,
    /// For new surveys. They have turns of their own, so that answers from kept ones do not wait behind them.
    pub(crate) surveying: Turns,
    /// For long sums of availability.
    pub(crate) reports: Turns,
    /// Held while a spread cell is gathered.
    pub(crate) gathering: tokio::sync::Mutex<()>,
    pub(crate) tasks: Tasks,
}

impl Service {
    /// Starts the background work. Requests get 503 until Redis has been checked: see [`Self::ready`].
    pub async fn start(redis: Redis, ledger: Ledger, options: Options) -> Result<Arc<Self>, StartError> {
        let partitions = options.partitions.unwrap_or(default_partitions(&redis));
        let installation = ledger.install(Installation { id: Uuid::new_v4(), partitions }).await?;
        if options.partitions.is_some_and(|wanted| wanted != installation.partitions) {
            return Err(StartError::Partitions(installation.partitions));
        }
        let max_backlog = options.max_backlog_bytes;
        let matrix = Arc::new(Matrix::new(redis.into(), installation.partitions, max_backlog));
        let settings = Settings::load(&ledger, matrix.slots.clone(), &options).await?;
        let (tallies, tasks) = (Arc::default(), Tasks::default());
        let durability = Durability::start(matrix.clone(), ledger.clone(), installation, max_backlog, &tallies, &tasks);
        let service = Arc::new(Self {
            changelog: Changelog::new(&ledger),
            matrix,
            ledger,
            installation,
            settings,
            durability,
            tallies,
            holds: Gate::new(options.max_waiting_orders),
            sales: Gate::new(options.max_waiting_orders),
            options,
            searches: Semaphore::new(std::thread::available_parallelism().map_or(1, usize::from)).into(),
            surveying: Turns::new(),
            reports: Turns::new(),
            gathering: tokio::sync::Mutex::default(),
            tasks,
        });
        service.tasks.spawn(service.clone().follow_settings());
        service.tasks.spawn(service.clone().prune_operations());
        service.tasks.spawn(service.changelog.feed.clone().run());
        service.tasks.spawn(service.clone().balance_spreads());
        for partition in service.matrix.partitions() {
            service.tasks.spawn(follow_levels(partition.clone()));
            service.tasks.spawn(service.clone().sweep(partition.clone()));
        }
        Ok(service)
    }

    /// Waits until every partition takes orders, through a rebuild if need be.
    pub async fn ready(&self) -> Result<(), Mismatch> {
        for partition in self.matrix.partitions() {
            loop {
                match self.durability.condition(partition) {
                    Condition::Refused(mismatch) => return Err(mismatch),
                    Condition::Open if partition.is_followed().is_ok() => break,
                    _ => sleep(Duration::from_millis(10)).await,
                }
            }
        }
        Ok(())
    }

    /// An error means that no partition can take a hold.
    pub async fn health(&self) -> Result<Health, Error> {
        let probes: Vec<_> = self.matrix.partitions().iter().map(|partition| self.probe(partition)).collect();
        let mut faults: Vec<Error> = join_all(probes).await.into_iter().filter_map(Result::err).collect();
        if faults.len() == self.matrix.partitions().len() {
            return Err(faults.swap_remove(0));
        }
        faults.extend(self.durability.require_ledger().err());
        let mut faults: Vec<_> = faults.iter().map(Error::to_string).collect();
        faults.extend(self.durability.tables().fault);
        faults.dedup();
        Ok(Health { status: if faults.is_empty() { HealthStatus::Ok } else { HealthStatus::Degraded }, faults })
    }

    /// Brings the ledger up to what the journals hold, if it can, and ends the background work.
    pub async fn shut_down(&self) {
        if !matches!(timeout(DRAIN_TIMEOUT, self.durability.barrier_all()).await, Ok(Ok(_))) {
            tracing::warn!(
                "stopping with journal entries that the ledger's tables may lack; the next node to run adds them"
            );
        }
        self.halt().await;
        let _ = timeout(PROBE_TIMEOUT, self.ledger.close()).await;
    }

    /// Ends the background work wherever it is. Any other node can finish it.
    pub async fn halt(&self) {
        self.tasks.halt().await;
    }

    /// Redis's time.
    pub fn now(&self) -> Timestamp {
        self.matrix.partitions()[0].now()
    }

    /// Tries an empty write, so it fails just when a hold would.
    pub(crate) async fn probe(&self, partition: &Partition) -> Result<(), Error> {
        if let Condition::Refused(mismatch) = self.durability.condition(partition) {
            return Err(Error::Unavailable(mismatch.to_string()));
        }
        self.durability.require_room()?;
        let write = Write::new(partition.epoch()?, deadline());
        timeout(PROBE_TIMEOUT, partition.write(&write)).await.map_err(|_| Error::busy())??;
        Ok(partition.is_followed()?)
    }
}

pub(crate) fn default_partitions(redis: &Redis) -> u16 {
    if redis.is_cluster() { CLUSTER_PARTITIONS } else { 1 }
}

/// Keeps the copy of the levels fresh enough that a request seldom has to.
async fn follow_levels(partition: Arc<Partition>) {
    loop {
        let pause = if partition.follow().await.is_ok() { 300 } else { 25 };
        sleep(Duration::from_millis(pause)).await;
    }
}
