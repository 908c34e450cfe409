//! The seam between fast and durable.
//!
//! A change is in Redis first, then *logged*, then *projected* into the ledger's tables. An answer that shows a durable
//! step waits here for the log, and a request that reads the tables waits here for those.

mod appender;
mod handle;
mod ledger_health;
mod mismatch;
mod projector;
mod recovery;
mod relay;
mod stores;
mod tables;

use std::{sync::Arc, time::Duration};

use futures_util::{
    FutureExt,
    future::{BoxFuture, join_all, try_join_all},
};
use jiff::Timestamp;
use stockroute_ledger::{Installation, Ledger};
use stockroute_model::{Cause, Epoch, Position, SERVICE, WarehouseId};
use stockroute_reservation::{
    Matrix, Outcome, Partition,
    current::{Read, Write},
};
use stockroute_wire::TablesStatus;
use tokio::time::timeout;

use self::{
    appender::Appender, handle::RelayHandle, projector::Projector, recovery::Recovery, relay::Relay, stores::Stores,
    tables::Tables,
};
pub use self::{handle::Condition, mismatch::Mismatch};
pub(crate) use self::{
    recovery::{ABANDONED, HEARTBEAT, refill},
    relay::unrelayed,
};
use crate::{Error, Tallies, attempts::deadline};

/// Past this, a caller would sooner have a 503 and repeat.
const WAIT_TIMEOUT: Duration = Duration::from_secs(8);

pub(crate) struct Durability {
    stores: Arc<Stores>,
    handles: Vec<Arc<RelayHandle>>,
    tables: Arc<Tables>,
}

impl Durability {
    /// Comes with the work that serves it: the projector, the appender, and a relay for each partition.
    pub(crate) fn new(
        matrix: Arc<Matrix>,
        ledger: Ledger,
        installation: Installation,
        max_backlog_bytes: u64,
        tallies: &Arc<Tallies>,
    ) -> (Self, Vec<BoxFuture<'static, ()>>) {
        let tables = Arc::new(Tables::new(max_backlog_bytes));
        let stores = Arc::new(Stores::new(matrix, ledger, installation));
        let (appender, appending) = Appender::new(stores.clone(), tables.clone());
        let mut work = vec![appending.boxed(), Projector::new(stores.clone(), tables.clone()).run().boxed()];
        let watched = stores.clone();
        work.push(async move { watched.health.keep_diagnosing(&watched.ledger).await }.boxed());
        let add_relay = |partition: &Arc<Partition>| {
            let (handle, waiters) = RelayHandle::new(partition.clone());
            let recovery = Recovery::new(stores.clone(), handle.clone(), tallies.clone());
            work.push(Relay::new(stores.clone(), handle.clone(), appender.clone(), recovery).run(waiters).boxed());
            handle
        };
        let handles = stores.matrix.partitions().iter().map(add_relay).collect();
        (Self { stores, handles, tables }, work)
    }

    pub(crate) fn condition(&self, partition: &Partition) -> Condition {
        self.handle(partition).condition()
    }

    pub(crate) fn tables(&self) -> TablesStatus {
        self.tables.status()
    }

    /// The last entry of a partition's epoch that the tables are known to have.
    pub(crate) fn projected(&self, partition: &Partition, epoch: Epoch) -> u64 {
        self.tables.projected(partition.number, epoch)
    }

    /// Fails while the ledger cannot be written. A durable step calls it before it writes, as it could not be answered.
    pub(crate) fn require_ledger(&self) -> Result<(), Error> {
        self.stores.health.require_writable()
    }

    /// Fails while the ledger cannot even be read.
    pub(crate) fn require_readable_ledger(&self) -> Result<(), Error> {
        self.stores.health.require_readable()
    }

    /// Why sales fail, or are about to.
    pub(crate) fn ledger_fault(&self) -> Option<Error> {
        self.stores.health.fault()
    }

    /// Fails while the tables are so far behind that new orders are refused.
    pub(crate) fn require_room(&self) -> Result<(), Error> {
        self.tables.require_room()
    }

    /// Holds back a new order while the log or the tables are far behind.
    pub(crate) async fn keep_pace(&self, partition: &Partition) -> Result<(), Error> {
        self.handle(partition).keep_pace().await;
        self.tables.keep_pace().await
    }

    /// Holds back one write of many, such as an import's, sooner than a new order.
    pub(crate) async fn keep_bulk_pace(&self) -> Result<(), Error> {
        self.tables.keep_bulk_pace().await
    }

    /// Returns once the log has this very entry, and Redis knows that it has.
    pub(crate) async fn wait_for(
        &self,
        partition: &Partition,
        position: impl Into<Option<Position>>,
    ) -> Result<(), Error> {
        let Some(position) = position.into() else { return Ok(()) };
        self.require_ledger()?;
        in_time(self.handle(partition).wait_for(position), "the ledger has not confirmed the change in time").await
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

    /// Checks that Redis had lost no write when it was just read, so that a refusal can rest on that read.
    ///
    /// After a failover Redis may lack a sale that the log has, or that a relay is about to append. It would then refuse
    /// the repeat of that sale. So this writes an empty entry and waits for the log to take it. The log takes only one
    /// history, so it then has everything that was read, and can never take the lost sale.
    pub(crate) async fn verify(&self, partition: &Partition, epoch: Epoch) -> Result<(), Error> {
        self.require_ledger()?;
        let cause = Some(Cause::new(SERVICE, "verified"));
        match partition.apply(&Write { frees: true, cause, ..Write::new(epoch, deadline()) }).await? {
            Outcome::Applied { position, .. } => self.wait_for(partition, position).await,
            _ => Err(Error::busy()),
        }
    }

    /// Reads a partition's status, and returns it once the log has every entry up to there.
    pub(crate) async fn log_all(&self, partition: &Partition) -> Result<Read, Error> {
        let read = partition.look_up(None, None).await?;
        self.wait_for(partition, Some(read.status.head).filter(|head| *head != read.status.committed)).await?;
        Ok(read)
    }

    /// A *barrier*: waits until the tables have every change that the partition has now, so that SQL can answer for it.
    /// Returns Redis's time, up to which they have them.
    pub(crate) async fn barrier(&self, partition: &Partition) -> Result<Timestamp, Error> {
        let Read { epoch, status, .. } = self.log_all(partition).await?;
        self.tables_have(partition.number, epoch, status.head.number).await.map(|()| status.now)
    }

    pub(crate) async fn barrier_all(&self) -> Result<(), Error> {
        let barriers: Vec<_> = self.handles.iter().map(|handle| self.barrier(&handle.partition)).collect();
        try_join_all(barriers).await.map(drop)
    }

    /// Returns once the tables can answer for a warehouse's orders, whose homes may be in any partition.
    ///
    /// Sales are in the log already. So a partition that is out of reach hides only its newest holds, and need not stop
    /// the warehouse's work.
    pub(crate) async fn barrier_orders_at(&self, warehouse: &WarehouseId) -> Result<(), Error> {
        let matrix = &self.stores.matrix;
        if matrix.count() > 1 {
            let reachable = matrix.partitions().iter().filter(|partition| partition.is_followed().is_ok());
            let barriers: Vec<_> = reachable.map(|partition| self.barrier(partition)).collect();
            let passed = join_all(barriers).await.into_iter().flatten().count();
            if passed < matrix.partitions().len() {
                self.project_log().await?;
            }
        }
        self.barrier(matrix.of(warehouse.bucket())).await.map(drop)
    }

    /// As [`Self::barrier_all`], but if Redis is slow or down, it settles for what the log has, which is every sale.
    pub(crate) async fn barrier_or_log(&self, patience: Duration) -> Result<(), Error> {
        match timeout(patience, self.barrier_all()).await {
            Ok(Ok(())) => Ok(()),
            _ => self.project_log().await,
        }
    }

    /// Returns once the tables have all that the log has now. It needs nothing of Redis.
    async fn project_log(&self) -> Result<(), Error> {
        self.require_readable_ledger()?;
        for (partition, mark) in (0..).zip(self.stores.ledger.tables_lag().await?.marks) {
            self.tables_have(partition, mark.epoch, mark.logged).await?;
        }
        Ok(())
    }

    async fn tables_have(&self, partition: u16, epoch: Epoch, entry: u64) -> Result<(), Error> {
        in_time(self.tables.wait_for(partition, epoch, entry), "the ledger's tables have not caught up in time").await
    }

    fn handle(&self, partition: &Partition) -> &RelayHandle {
        &self.handles[usize::from(partition.number)]
    }
}

async fn in_time(wait: impl Future<Output = Result<(), Error>>, otherwise: &str) -> Result<(), Error> {
    timeout(WAIT_TIMEOUT, wait).await.unwrap_or_else(|_| Err(Error::Unavailable(otherwise.into())))
}
