//! Plans and reservations.

mod admission;
mod attempt;
mod checkout;
mod erasure;
mod evacuation;
mod expiry;
mod intent;
mod legs;
mod limits;
mod planning;
mod replanning;
mod search;
mod timeline;

pub(crate) use admission::Gate;
pub use intent::Intent;
