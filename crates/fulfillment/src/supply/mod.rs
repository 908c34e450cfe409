//! Inbounds and transfers, and serving the orders that wait for them.
//!
//! Each of the parts here uses only those before it: `PoolWriter`, `Waiters`, `Attendant`, `Transfers`,
//! `SupplyArchive` and `Inbounds`.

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

pub(crate) use self::{archive::SupplyArchive, attendant::Attendant, waiters::Waiters, writer::PoolWriter};
pub use self::{inbounds::Inbounds, transfers::Transfers};
