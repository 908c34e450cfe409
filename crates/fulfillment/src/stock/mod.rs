//! A warehouse's stock: changing it, and reading it back.

mod adjustment;
mod balancing;
mod change;
mod count;
mod export;
mod import;
mod listing;
mod shards;
mod spreading;

pub(crate) use self::{change::each_once, listing::movement};
pub(crate) use crate::checks::{not_in_future, some_lines};
