//! What the workspace uses in place of the released types of the same names, and what goes with that. Their JSON is
//! promised. The Rust items are not, so they can grow.

mod availability;
mod carriers;
mod cells;
mod channels;
mod event;
mod inbound;
mod key;
mod lines;
mod lists;
mod lookups;
mod network;
mod order_import;
mod plan;
mod pool_events;
mod product_page;
mod queries;
mod reports;
mod requests;
mod reservation;
mod transfer;

pub use self::{
    availability::*, carriers::*, cells::*, channels::*, event::*, inbound::*, key::*, lines::*, lists::*, lookups::*,
    network::*, order_import::*, plan::*, pool_events::*, product_page::*, queries::*, reports::*, requests::*,
    reservation::*, transfer::*,
};
