//! An operator's commands. They need no node, and share the stores with any that run, by the relay's own rules.

mod adoption;
mod audit;
mod books;
mod correction;
mod damage;
mod fence;
mod relocation;
mod repair;
mod scan;

use std::sync::Arc;

use serde::Serialize;
use stockroute_ledger::{Installation, Ledger, current::Books};
use stockroute_model::ReservationId;
use stockroute_reservation::{Matrix, Redis};

pub use self::damage::{Amount, Damage, Kind, Report, Subject};
use self::fence::Agreement;
use crate::Mismatch;

/// Told what is being done, and how many rows of it are done.
pub type Progress = Arc<dyn Fn(&str, u64) + Send + Sync>;

pub struct Maintenance {
    matrix: Matrix,
    ledger: Ledger,
    installation: Installation,
    progress: Progress,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Redis(#[from] stockroute_reservation::Error),
    #[error(transparent)]
    Ledger(#[from] stockroute_ledger::Error),
    #[error(transparent)]
    Refused(#[from] Mismatch),
    #[error("the database holds no installation; check --database-url and --data-dir")]
    NoInstallation,
    #[error(
        "the Redis to move to is another installation's, or was left by an earlier move; nothing was changed. If \
         nothing uses it, delete its `stockroute:*` keys and run the command again"
    )]
    Occupied,
    #[error("a node rebuilt Redis meanwhile; run the command again")]
    Overtaken,
}

/// Which side to believe when a rebuild would otherwise be refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Keep {
    Ledger,
    Redis,
}

#[derive(Debug, Default, Serialize)]
pub struct Rebuilt {
    pub partitions: u16,
    pub rows: u64,
    pub kept: Option<Keep>,
    /// Reservations that finished after the ledger's backup was taken, and that Redis has forgotten.
    pub unknown_endings: Vec<ReservationId>,
}

impl Maintenance {
    pub async fn open(redis: Redis, ledger: Ledger, progress: Progress) -> Result<Self, Error> {
        let installation = ledger.installation().await?.ok_or(Error::NoInstallation)?;
        Ok(Self { matrix: Matrix::new(redis.into(), installation.partitions, 0), ledger, installation, progress })
    }

    /// Loads each partition again from the ledger, one at a time, having first relayed all that it holds.
    pub async fn rebuild(&self, keep: Option<Keep>) -> Result<Rebuilt, Error> {
        self.check(keep).await?;
        let mut rebuilt = Rebuilt { partitions: self.matrix.count(), kept: keep, ..Rebuilt::default() };
        let books = if keep == Some(Keep::Redis) { Some(self.books().await?) } else { None };
        for partition in self.matrix.partitions() {
            let mut fence = self.fence(partition, keep).await?;
            if let (Some(books), Agreement::Refused(_)) = (&books, fence.agreement) {
                rebuilt.unknown_endings.extend(self.adopt(&mut fence, books).await?);
            }
            rebuilt.rows += self.reload(fence).await?;
        }
        if keep == Some(Keep::Ledger) {
            self.delete_partitions(self.matrix.count()).await?;
        }
        self.record("rebuild", &rebuilt).await?;
        Ok(rebuilt)
    }

    /// Refuses before any partition is touched, if one of them would be refused.
    async fn check(&self, keep: Option<Keep>) -> Result<(), Error> {
        for partition in self.matrix.partitions() {
            self.drain(partition).await?.agreement.permit(keep)?;
        }
        Ok(())
    }

    /// Deletes from Redis every partition from this number on, whether or not the installation has it.
    async fn delete_partitions(&self, first: u16) -> Result<(), Error> {
        let all = Matrix::new(self.matrix.redis.clone(), Matrix::MAX_PARTITIONS, 0);
        // The first partition goes last, because it tells others whose Redis this is.
        for partition in all.partitions().iter().skip(first.into()).rev() {
            partition.delete().await?;
        }
        Ok(())
    }

    async fn books(&self) -> Result<Books, Error> {
        Ok(self.ledger.read_books(self.now(), |rows| (self.progress)("Reading the ledger", rows)).await?)
    }

    async fn record(&self, action: &str, report: &impl Serialize) -> Result<(), Error> {
        Ok(self.ledger.record_maintenance(self.now(), action, report).await?)
    }

    fn now(&self) -> jiff::Timestamp {
        self.matrix.now()
    }
}
