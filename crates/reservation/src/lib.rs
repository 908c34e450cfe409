//! The stock matrix in Redis: counters, reservation records, idempotency markers and the journal.
//!
//! The rules live in `stockroute-model`. This crate makes any [`Write`] atomic, and keeps an in-process copy of the
//! levels for planning.

mod address;
mod allocations;
mod batch;
mod call;
mod connection;
mod copy;
mod error;
mod following;
mod hex;
mod jobs;
mod journal;
mod keys;
mod matrix;
mod mirror;
mod partition;
mod pools;
mod read;
mod rebuild;
mod record;
mod released;
mod scan;
mod script;
mod status;
mod tail;
mod vetting;
mod write;

pub use connection::Redis;
pub use copy::{Offer, Slots};
pub use error::{ConnectError, Error};
pub use matrix::Matrix;
pub use partition::Partition;
pub use rebuild::Loader;
pub use record::{RecordKey, Stamp};
pub use released::{Put, Read, Stored, Write, unpack_changes};
pub use status::{FORMAT, State, Status};
pub use write::{Fault, Mark, Outcome, Remembered};

/// What the workspace uses in place of the released types of the same names. It is not promised, so it can grow.
#[doc(hidden)]
pub mod current {
    pub use crate::{
        pools::Stirred,
        read::Read,
        record::Stored,
        write::{Put, Write},
    };
}
