//! The requests and answers of the HTTP API, shared by the server and the command line.
//!
//! A request refuses fields that it does not know. An answer accepts them, so that an older client keeps working.

mod availability;
mod count;
#[doc(hidden)]
pub mod current;
mod erasure;
mod event;
mod event_id;
mod footprint;
mod health;
mod import;
mod network;
mod new_events;
mod order_request;
mod page;
mod problem;
mod released;
mod reservation;
mod seller;
mod sink;
mod spread;
mod status;
mod step;
mod stock;
mod threshold;
mod warning;
#[doc(hidden)]
pub mod wording;

pub use self::{
    availability::*, count::*, erasure::*, event::*, event_id::*, footprint::*, health::*, import::*, network::*,
    new_events::*, page::*, problem::*, released::*, reservation::*, seller::*, sink::*, spread::*, status::*, step::*,
    stock::*, threshold::*, warning::*,
};
