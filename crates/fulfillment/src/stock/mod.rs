//! A warehouse's stock: changing it, and reading it back.

mod adjustment;
mod change;
mod count;
mod deletion;
mod export;
mod import;
mod listing;
mod net;
mod quota;
mod thresholds;

use std::sync::Arc;

use stockroute_ledger::Ledger;
use stockroute_reservation::Matrix;

use crate::{durability::Durability, operation::Receipts, settings::Settings, spreading::Spreading};

#[doc(hidden)]
pub struct Stock {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) ledger: Ledger,
    pub(crate) settings: Arc<Settings>,
    pub(crate) durability: Arc<Durability>,
    pub(crate) receipts: Arc<Receipts>,
    pub(crate) spreading: Arc<Spreading>,
    pub(crate) making: quota::CellsInTheMaking,
}
