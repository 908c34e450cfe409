//! The routing crate, as its users see it.
#![allow(clippy::unwrap_used)]

mod availability;
mod brute_force;
mod cards;
mod charts;
mod constraints;
mod eligibility;
mod explanation;
mod network;
mod pickup;
mod product_page;
mod promise;
mod size;
mod strategies;
mod waiting;
mod world;
