//! Changing a warehouse's stock.

mod adjustment;
mod change;
mod count;
mod deletion;
mod net;
mod states;
mod thresholds;

use std::sync::Arc;

use stockroute_ledger::Ledger;
use stockroute_reservation::Matrix;

pub(crate) use self::{
    count::{Figure, Footing, count_time},
    net::Meaning,
};
use crate::{
    cell_quota::CellQuota, durability::Durability, operation::Receipts, settings::Settings, spreading::Spreading,
    stock_lists::StockLists,
};

#[doc(hidden)]
pub struct Stock {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) ledger: Ledger,
    pub(crate) settings: Arc<Settings>,
    pub(crate) durability: Arc<Durability>,
    pub(crate) receipts: Arc<Receipts>,
    pub(crate) spreading: Arc<Spreading>,
    pub(crate) lists: Arc<StockLists>,
    pub(crate) quota: Arc<CellQuota>,
}
