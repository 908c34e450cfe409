//! Inbounds, transfers and the allocations of channels, and serving the orders that wait for stock.
//!
//! Each of the parts here uses only those before it: `PoolWriter`, `Waiters`, `Attendant`, `Transfers`,
//! `SupplyArchive`, `Inbounds` and `ChannelAllocations`.

mod allocations;
mod archive;
mod attendant;
mod backlog;
mod errands;
mod far_end;
mod file;
mod inbounds;
mod lines;
mod transfers;
mod waiters;
mod writer;

pub use self::{allocations::ChannelAllocations, inbounds::Inbounds, transfers::Transfers};
pub(crate) use self::{archive::SupplyArchive, attendant::Attendant, waiters::Waiters, writer::PoolWriter};
