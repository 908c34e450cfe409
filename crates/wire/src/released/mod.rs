//! Types of an earlier release that have been outgrown. Each converts to the one that took its place.

mod availability;
mod cells;
mod event;
mod key;
mod network;
mod plan;
mod requests;
mod reservation;
mod stock;
mod webhook;

pub use self::{
    availability::*, cells::*, event::*, key::*, network::*, plan::*, requests::*, reservation::*, stock::*, webhook::*,
};
