//! The requests and answers of the HTTP API, shared by the server and the command line.
//!
//! A request refuses fields that it does not know. An answer accepts them, so that an older client keeps working.

mod availability;
mod erasure;
mod event;
mod event_id;
mod footprint;
mod health;
mod import;
mod key;
mod network;
mod page;
mod plan;
mod problem;
mod reservation;
mod sink;
mod spread;
mod status;
mod step;
mod stock;
mod threshold;
mod timeline;

pub use self::{
    availability::*, erasure::*, event::*, event_id::*, footprint::*, health::*, import::*, key::*, network::*,
    page::*, plan::*, problem::*, reservation::*, sink::*, spread::*, status::*, step::*, stock::*, threshold::*,
    timeline::*,
};
