//! The seam between fast and durable.
//!
//! A change is in Redis first, then *logged*, then *projected* into the ledger's tables. An answer that shows a durable
//! step waits here for the log, and a request that reads the tables waits here for those.

mod appender;
mod lane;
mod mismatch;
mod projector;
mod recovery;
mod relay;
mod stores;
mod tables;

use std::{sync::Arc, time::Duration};

use futures_util::future::try_join_all;
use jiff::Timestamp;
use stockroute_ledger::{Installation, Ledger};
use stockroute_model::{Cause, Epoch, Position, SERVICE};
use stockroute_reservation::{Matrix, Outcome, Partition, Read, Write};
use stockroute_wire::TablesStatus;
use tokio::time::timeout;

use self::{
    appender::Appender, lane::Lane, projector::Projector, recovery::Recovery, relay::Relay, stores::Stores,
    tables::Tables,
};
pub use self::{lane::Condition, mismatch::Mismatch};
pub(crate) use self::{
    recovery::{ABANDONED, HEARTBEAT, refill},
    relay::unrelayed,
};
use crate::{Error, Tallies, operation::deadline, tasks::Tasks};

/// Past this, a caller would sooner have a 503 and repeat.
const WAIT_TIMEOUT: Duration = Duration::from_secs(8);
/// Bulk work keeps the tables this close, so that it never brings new orders to be paced.
const BULK_LAG: Duration = Duration::from_secs(1);

pub(crate) struct Durability {
    stores: Arc<Stores>,
    lanes: Vec<Arc<Lane>>,
    tables: Arc<Tables>,
}

impl Durability {
    /// Starts a relay for each partition, and the projector.
    pub(crate) fn start(
        matrix: Arc<Matrix>,
        ledger: Ledger,
        installation: Installation,
        max_backlog_bytes: u64,
        tallies: &Arc<Tallies>,
        tasks: &Tasks,
    ) -> Self {
        let tables = Arc::new(Tables::new(max_backlog_bytes));
        let (appender, appending) = Appender::new(ledger.clone(), tables.clone(), matrix.count());
        let stores = Arc::new(Stores::new(matrix, ledger, installation));
        tasks.spawn(appending);
        tasks.spawn(Projector::new(stores.clone(), tables.clone()).run());
        let start_relay = |partition: &Arc<Partition>| {
            let (lane, waiters) = Lane::new(partition.clone());
            let recovery = Recovery::new(stores.clone(), lane.clone(), tallies.clone());
            tasks.spawn(Relay::new(stores.clone(), lane.clone(), appender.clone(), recovery).run(waiters));
            lane
        };
        Self { lanes: stores.matrix.partitions().iter().map(start_relay).collect(), stores, tables }
    }

    pub(crate) fn condition(&self, partition: &Partition) -> Condition {
        self.lane(partition).condition()
    }

    pub(crate) fn tables(&self) -> TablesStatus {
        self.tables.status()
    }

    /// The last entry of a partition's epoch that the tables are known to have.
    pub(crate) fn projected(&self, partition: &Partition, epoch: Epoch) -> u64 {
        self.tables.projected(partition.number, epoch)
    }

    /// Refuses a durable step before it writes, when it could not be answered anyway.
    pub(crate) fn require_ledger(&self) -> Result<(), Error> {
        if self.stores.ledger_is_up() { Ok(()) } else { Err(Error::ledger_down()) }
    }

    /// Fails while the tables are so far behind that new orders are refused.
    pub(crate) fn require_room(&self) -> Result<(), Error> {
        self.tables.require_room()
    }

    /// Holds back a new order while the log or the tables are far behind.
    pub(crate) async fn keep_pace(&self, partition: &Partition) -> Result<(), Error> {
        self.lane(partition).keep_pace().await;
        self.tables.keep_pace().await
    }

    /// Holds back one write of many, such as an import's, sooner than a new order.
    pub(crate) async fn keep_bulk_pace(&self) -> Result<(), Error> {
        self.tables.wait_until_within(BULK_LAG).await;
        self.tables.require_room()
    }

    /// Returns once the log has this very entry, and Redis knows that it has.
    pub(crate) async fn wait_for(
        &self,
        partition: &Partition,
        position: impl Into<Option<Position>>,
    ) -> Result<(), Error> {
        let Some(position) = position.into() else { return Ok(()) };
        self.require_ledger()?;
        in_time(self.lane(partition).wait_for(position), "the ledger has not confirmed the change in time").await
    }

    /// As [`Self::wait_for`], and then until the tables have the entry too.
    pub(crate) async fn wait_for_tables(
        &self,
        partition: &Partition,
        epoch: Epoch,
        entry: Position,
    ) -> Result<(), Error> {
        self.wait_for(partition, entry).await?;
        self.tables_have(partition.number, epoch, entry.number).await
    }

    /// Makes sure that what was just read from a partition in this epoch was the truth, and stays so.
    ///
    /// A Redis that has lost writes would refuse the repeat of a sale that the ledger has, or that a relay is about to
    /// append. Once the log has an empty entry that was written after the read, it can take no such fork.
    pub(crate) async fn verify(&self, partition: &Partition, epoch: Epoch) -> Result<(), Error> {
        self.require_ledger()?;
        let cause = Some(Cause::new(SERVICE, "verified"));
        match partition.write(&Write { frees: true, cause, ..Write::new(epoch, deadline()) }).await? {
            Outcome::Applied { position, .. } => self.wait_for(partition, position).await,
            _ => Err(Error::busy()),
        }
    }

    /// Returns once the log has all that the partition had at the read returned.
    pub(crate) async fn log_all(&self, partition: &Partition) -> Result<Read, Error> {
        let read = partition.read(None, None).await?;
        self.wait_for(partition, Some(read.status.head).filter(|head| *head != read.status.committed)).await?;
        Ok(read)
    }

    /// Returns once the tables have all that the partition had at the time returned, so that SQL can answer for it.
    pub(crate) async fn barrier(&self, partition: &Partition) -> Result<Timestamp, Error> {
        let Read { epoch, status, .. } = self.log_all(partition).await?;
        self.tables_have(partition.number, epoch, status.head.number).await.map(|()| status.now)
    }

    pub(crate) async fn barrier_all(&self) -> Result<(), Error> {
        let barriers: Vec<_> = self.lanes.iter().map(|lane| self.barrier(&lane.partition)).collect();
        try_join_all(barriers).await.map(drop)
    }

    /// Returns once the tables have all that the log has now. It needs nothing of Redis.
    pub(crate) async fn project_log(&self) -> Result<(), Error> {
        self.require_ledger()?;
        for (partition, mark) in (0..).zip(self.stores.ledger.progress().await?.marks) {
            self.tables_have(partition, mark.epoch, mark.logged).await?;
        }
        Ok(())
    }

    async fn tables_have(&self, partition: u16, epoch: Epoch, entry: u64) -> Result<(), Error> {
        in_time(self.tables.wait_for(partition, epoch, entry), "the ledger's tables have not caught up in time").await
    }

    fn lane(&self, partition: &Partition) -> &Lane {
        &self.lanes[usize::from(partition.number)]
    }
}

async fn in_time(wait: impl Future<Output = Result<(), Error>>, otherwise: &str) -> Result<(), Error> {
    timeout(WAIT_TIMEOUT, wait).await.unwrap_or_else(|_| Err(Error::Unavailable(otherwise.into())))
}
