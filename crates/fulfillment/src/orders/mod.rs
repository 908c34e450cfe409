//! Plans and reservations.

mod attempt;
mod checkout;
mod evacuation;
mod expiry;
mod intent;
mod legs;
mod limits;
mod planning;
mod replanning;
mod search;
mod timeline;

pub use intent::Intent;
