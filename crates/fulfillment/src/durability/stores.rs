//! The two stores that the relays work between, and what they have found of the ledger.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use stockroute_ledger::{Head, Installation, Ledger};
use stockroute_reservation::Matrix;

use super::mismatch::{Failure, Mismatch};

pub(super) struct Stores {
    pub(super) matrix: Arc<Matrix>,
    pub(super) ledger: Ledger,
    pub(super) installation: Installation,
    ledger_is_up: AtomicBool,
}

impl Stores {
    pub(super) fn new(matrix: Arc<Matrix>, ledger: Ledger, installation: Installation) -> Self {
        Self { matrix, ledger, installation, ledger_is_up: AtomicBool::new(true) }
    }

    pub(super) fn ledger_is_up(&self) -> bool {
        self.ledger_is_up.load(Ordering::Relaxed)
    }

    /// It counts as down until a head is read again.
    pub(super) fn note_ledger_failure(&self) {
        self.ledger_is_up.store(false, Ordering::Relaxed);
    }

    pub(super) async fn head(&self, partition: u16) -> Result<Head, Failure> {
        let (installation, head) = self.ledger.head(partition).await?;
        self.ledger_is_up.store(true, Ordering::Relaxed);
        if installation == self.installation { Ok(head) } else { Err(Mismatch::LedgerReplaced.into()) }
    }
}
