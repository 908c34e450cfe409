//! The two stores that the relays work between, and what they have found of the ledger.

use std::sync::Arc;

use stockroute_ledger::{Head, Installation, Ledger};
use stockroute_reservation::Matrix;

use super::{
    ledger_health::LedgerHealth,
    mismatch::{Failure, Mismatch},
};

pub(super) struct Stores {
    pub(super) matrix: Arc<Matrix>,
    pub(super) ledger: Ledger,
    pub(super) installation: Installation,
    pub(super) health: LedgerHealth,
}

impl Stores {
    pub(super) fn new(matrix: Arc<Matrix>, ledger: Ledger, installation: Installation) -> Self {
        Self { matrix, ledger, installation, health: LedgerHealth::default() }
    }

    pub(super) async fn head(&self, partition: u16) -> Result<Head, Failure> {
        let read = self.ledger.head(partition).await;
        self.health.note_read(read.as_ref().err().map(crate::Error::of_ledger));
        let (installation, head) = read?;
        if installation == self.installation { Ok(head) } else { Err(Mismatch::LedgerReplaced.into()) }
    }
}
