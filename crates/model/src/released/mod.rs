//! Types of an earlier release that have been outgrown. Each converts to the one in [`crate::current`], which does the
//! work. What only that one has is lost on the way back.

mod journal;
mod plan;
mod reservation;
mod step;

pub use self::{
    journal::{Change, Entry, Home, Record},
    plan::{Plan, PlannedShipment},
    reservation::Reservation,
    step::{Reroute, Step, Transition},
};
