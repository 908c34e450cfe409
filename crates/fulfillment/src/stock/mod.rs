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

pub(crate) use self::listing::movement;
