//! Tells others what the ledger has committed: as a [`Feed`] that they read, and through [`Sinks`] that deliver it.
//!
//! It reads only the ledger, so nothing that it publishes can be lost with Redis, and no receiver can hold up an order.

mod audience;
mod event;
mod feed;
mod interest;
#[cfg(feature = "kafka")]
mod kafka;
mod outage;
mod pool_event;
mod released;
mod search;
mod sink;
mod sinks;
mod webhooks;

#[cfg(feature = "kafka")]
pub use self::kafka::Kafka;
pub use self::{
    audience::{Assortment, Audience, Directory, Filter},
    feed::{Feed, Follower},
    released::Stretch,
    search::SearchIndex,
    sinks::{Record, SinkOptions, Sinks, Stored},
    webhooks::{Endpoint, Targets},
};

/// What the workspace uses in place of the released types. It is not promised, so it can grow.
#[doc(hidden)]
pub mod current {
    pub use crate::pool_event::supply_event;
    pub use crate::{feed::Stretch, interest::Interest};
}

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Ledger(#[from] stockroute_ledger::Error),
    #[error(
        "this ledger has no such event: the cursor is another installation's, or the ledger was restored from a \
         backup; take a cursor with `after=now`, read the stock again, and go on from there"
    )]
    UnknownCursor,
    #[error(
        "the cursor is older than the history that is kept; take a cursor with `after=now`, read the stock again, and \
         go on from there"
    )]
    Forgotten,
    #[error("this node has not yet loaded the newest warehouses")]
    Behind,
}

/// Why a request failed, without its URL, which may hold a password.
fn cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &(dyn std::error::Error + 'static)), |&cause| cause.source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}

const USER_AGENT: &str = concat!("stockroute/", env!("CARGO_PKG_VERSION"));
