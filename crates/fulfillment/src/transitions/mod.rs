//! Storing a reservation's next version, with the moves on its counters, all or nothing.
//!
//! The model works out a [`stockroute_model::current::Transition`]. Nothing here knows one kind of step from another, but for
//! expiry, which no request asks for.

mod attempt;
mod expiry;
mod homes;
mod legs;
mod outcome;

use std::sync::Arc;

use stockroute_ledger::Ledger;
use stockroute_reservation::Matrix;

pub(crate) use self::{
    homes::Loaded,
    legs::into_moves,
    outcome::{Setback, Tried},
};
use crate::{Tallies, durability::Durability, spreading::Spreading};

pub(crate) struct Transitions {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) ledger: Ledger,
    pub(crate) durability: Arc<Durability>,
    pub(crate) spreading: Arc<Spreading>,
    pub(crate) tallies: Arc<Tallies>,
}
