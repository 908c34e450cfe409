//! The stock matrix in Redis: counters, reservation records, idempotency markers and the journal.
//!
//! The rules live in `stockroute-model`. This crate makes any [`Write`] atomic, and keeps an in-process copy of the
//! levels for planning.

mod batch;
mod codec;
mod connection;
mod error;
mod journal;
mod matrix;
mod mirror;
mod partition;
mod rebuild;
mod script;
mod status;
mod write;

pub use connection::Redis;
pub use error::{ConnectError, Error};
pub use matrix::Matrix;
pub use mirror::{Offer, Slots};
pub use partition::{Partition, Read, RecordKey, Stamp, Stored};
pub use rebuild::Loader;
pub use status::{FORMAT, State, Status};
pub use write::{Fault, Mark, Outcome, Put, Remembered, Write};
