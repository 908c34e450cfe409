//! Types of an earlier release that have been outgrown. Each converts to the one that took its place.

mod event;
mod key;
mod requests;
mod reservation;
mod stock;
mod webhook;

pub use self::{event::*, key::*, requests::*, reservation::*, stock::*, webhook::*};
