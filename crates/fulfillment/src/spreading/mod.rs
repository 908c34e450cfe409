//! Spreading a hot cell over shards, which docs/clusters.md describes.
//!
//! Orders and stock requests need not know how it works. They call the few methods in `hooks`, each of which does
//! nothing for a cell that is not spread.

mod balancing;
mod controls;
mod hooks;

use std::sync::Arc;

use stockroute_ledger::Ledger;
use stockroute_reservation::Matrix;
use tokio::sync::Mutex;

use crate::{durability::Durability, settings::Settings};

#[doc(hidden)]
pub struct Spreading {
    matrix: Arc<Matrix>,
    ledger: Ledger,
    settings: Arc<Settings>,
    durability: Arc<Durability>,
    /// Held while a cell is gathered.
    gathering: Mutex<()>,
}

impl Spreading {
    pub(crate) fn new(
        matrix: Arc<Matrix>,
        ledger: Ledger,
        settings: Arc<Settings>,
        durability: Arc<Durability>,
    ) -> Self {
        Self { matrix, ledger, settings, durability, gathering: Mutex::default() }
    }
}
