//! The use cases, and the background work that keeps their promises: the relay, expiry and recovery.
//!
//! Every use case is a method of [`Service`] that takes who is asking, and shows or changes only what is theirs.

mod access;
mod availability;
mod checks;
mod durability;
mod error;
mod events;
pub mod maintenance;
mod operation;
mod orders;
mod retention;
mod service;
mod settings;
mod status;
mod stock;
mod tasks;
mod vitals;

pub use access::Actor;
pub use availability::coverage_csv;
pub use durability::{Condition, Mismatch};
pub use error::Error;
pub use events::Subscription;
pub use operation::{Answer, Call};
pub use orders::Intent;
pub use service::{Options, Service, StartError};
pub use settings::Saved;
pub use vitals::{SinkVitals, Tallies, Tally, Vitals};
