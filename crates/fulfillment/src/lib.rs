//! The use cases, and the background work that keeps their promises: the relay, expiry and recovery.
//!
//! A [`Service`] is made of parts, such as orders and stock. Each use case is a method of one part. It takes who is
//! asking, and shows or changes only what is theirs. docs/architecture.md has the map of the parts.

mod access;
mod admission;
mod attempts;
mod availability;
mod cell_quota;
mod checks;
mod durability;
mod error;
mod events;
mod expected;
mod files;
mod limits;
pub mod maintenance;
mod monitor;
mod on_sale;
mod operation;
mod options;
mod order_imports;
mod orders;
mod outlet;
mod overdue;
mod paging;
mod planner;
mod precondition;
mod product_pages;
mod released;
mod reports;
mod retention;
mod sellers;
mod service;
mod settings;
mod shares;
mod spreading;
mod stock;
mod stock_imports;
mod stock_lists;
mod stocked;
mod supply;
mod tallies;
mod tasks;
mod transitions;
mod troubles;

pub use access::Actor;
pub use availability::coverage_csv;
pub use durability::{Condition, Mismatch};
pub use error::Error;
pub use events::Subscription;
pub use monitor::{SinkVitals, Vitals};
pub use operation::{Answer, Call};
pub use options::Options;
pub use released::Intent;
pub use service::{Service, StartError};
pub use settings::Saved;
pub use tallies::{Tallies, Tally};

#[doc(hidden)]
pub use self::{
    availability::Availability,
    events::Events,
    monitor::Monitor,
    order_imports::OrderImports,
    orders::{Orders, StepRefusal},
    precondition::{Precondition, entity_tag},
    product_pages::ProductPages,
    reports::{Reports, fulfillment_csv, shortages_csv},
    retention::Retention,
    sellers::Sellers,
    service::Parts,
    settings::{Carriers, Settings},
    shares::{RequestTurn, Share, Work},
    spreading::Spreading,
    stock::Stock,
    stock_imports::StockImports,
    stock_lists::StockLists,
    supply::{ChannelAllocations, Inbounds, Transfers},
};

/// What the workspace uses in place of the released types of the same names. It is not promised, so it can grow.
#[doc(hidden)]
pub mod current {
    pub use crate::orders::Intent;
}
