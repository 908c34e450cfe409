//! Breaks a running installation while clients use it, then audits what they were told against what it kept.
//!
//! This crate knows the product only from outside: its API, its tables and its keys in Redis. The method is in
//! `docs/fault-testing.md`.

#![allow(clippy::unwrap_used, reason = "a failure here should fail the run")]

mod audit;
mod books;
mod catalogue;
mod history;
mod report;
mod rig;
mod trial;
mod upgrade;
mod workload;

pub use self::{
    audit::{Rule, Violation, audit},
    books::{Books, Change, DockBooks, Event, Levels, Movement, Renewal},
    history::{Call, History, Kind, Order, Outcome},
    report::Report,
    rig::{Fault, Rig},
    trial::{Options, Trial},
};
