//! The routing crate, as its users see it.
#![allow(clippy::unwrap_used)]

mod brute_force;
mod world;
