//! The ways in which Redis and the ledger can fail to agree.

use stockroute_ledger::Installation;
use stockroute_reservation::{FORMAT, Status};

/// A disagreement in which a rebuild would destroy something.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    #[error(
        "Redis has changes that the ledger once had and now lacks, so the ledger was restored from an older backup. \
         Nothing was destroyed. Restore a newer backup, or run `stockroute rebuild --keep redis` to copy Redis's stock \
         and open orders into the ledger, or `stockroute rebuild --keep ledger` to discard them"
    )]
    LedgerBehind,
    #[error(
        "this Redis belongs to another installation. Nothing was destroyed. Check --redis-url and --database-url, or \
         run `stockroute rebuild --keep ledger` to discard what Redis holds"
    )]
    ForeignRedis,
    #[error("the database now holds another installation, or another number of partitions. Restart this node")]
    LedgerReplaced,
    #[error("Redis was written by a newer Stockroute, in format {0}. Run that one or a later one")]
    NewerFormat(u32),
}

/// Why a round of the relay came to nothing.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Redis(#[from] stockroute_reservation::Error),
    #[error(transparent)]
    Ledger(#[from] stockroute_ledger::Error),
    #[error(transparent)]
    Refused(#[from] Mismatch),
    #[error("the stock in Redis is being rebuilt from the ledger")]
    Rebuilding,
    #[error("the ledger's database cannot be written, and lacks the newest changes, as a standby would")]
    Unwritable,
}

impl Mismatch {
    pub(crate) fn check(status: &Status, installation: &Installation) -> Result<(), Self> {
        if status.format > FORMAT {
            Err(Self::NewerFormat(status.format))
        } else if status.installation.is_some_and(|id| id != installation.id) {
            Err(Self::ForeignRedis)
        } else {
            Ok(())
        }
    }
}
