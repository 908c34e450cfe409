//! What only programs that were written against a release still call.

use stockroute_journal::PackedEntry;
use stockroute_model::{Change, Position};

use crate::{Error, Partition, RecordKey};

/// Decodes the changes of one entry in format 1.
#[doc(hidden)]
pub fn unpack_changes(packed: &[u8]) -> Result<Vec<Change>, Error> {
    let body = packed.to_vec().into();
    Ok(PackedEntry { format: 1, position: Position::default(), previous_link: 0, time: 0, body }.unpack()?.changes)
}

impl Partition {
    /// A round of housekeeping. Returns the records that are due, and whether another round has work.
    ///
    /// It takes the ledger's tables to have all that has been noted as committed, as `Ledger::commit` leaves them.
    pub async fn sweep(&self) -> Result<(Vec<RecordKey>, bool), Error> {
        self.sweep_up_to(self.epoch()?, u64::MAX).await
    }
}
