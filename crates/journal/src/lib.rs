//! The packed form of the journal, as Redis and the ledger's log keep it, and the arithmetic that reads it.
//!
//! This crate serves Stockroute's other crates. Its stored formats are promised, and its Rust items are not.

#![doc(hidden)]

pub mod codec;
mod derived;
mod entry;
mod error;
mod explicit;
pub mod guards;
mod moves;
mod packed;
pub mod page;
pub mod record;
mod state;
mod sums;

pub use self::{
    derived::{Body, ChangeWriter},
    entry::{FORMAT, PackedEntry},
    error::Error,
    packed::Packed,
    state::{CounterState, Debts, Overdraft},
    sums::Sums,
};
