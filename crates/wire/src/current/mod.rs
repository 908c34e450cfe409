//! What the workspace uses in place of the released types of the same names, and what goes with that. Their JSON is
//! promised. The Rust items are not, so they can grow.

mod event;
mod key;
mod lists;
mod order_import;
mod queries;
mod requests;
mod reservation;

pub use self::{event::*, key::*, lists::*, order_import::*, queries::*, requests::*, reservation::*};
