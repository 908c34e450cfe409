//! What every kind of receiver has in common.

use std::time::Duration;

use stockroute_wire::{Delivery, current::Event};

pub(crate) const KAFKA: &str = "kafka";
pub(crate) const SEARCH: &str = "search";
pub(crate) const WEBHOOK: &str = "webhook";

/// One kind of receiver. The cursor, retries and the log are its worker's business.
pub(crate) trait Sink: Send {
    /// The most events of one delivery.
    const BATCH: usize;
    const LONGEST_BACKOFF: Duration;
    /// A pause once it has caught up, in which changes to one thing gather.
    const LINGER: Duration = Duration::ZERO;

    /// Succeeds only once the receiver has them all. It is given them again until it does.
    fn deliver(&mut self, events: &[Event], log: &mut Vec<Delivery>) -> impl Future<Output = Delivered<()>> + Send;

    /// Does a step of any work that no event calls for, and says whether there is more. `basis` is stored for it.
    fn tend(&mut self, _basis: &mut String, _log: &mut Vec<Delivery>) -> impl Future<Output = Delivered<bool>> + Send {
        async { Ok(false) }
    }
}

pub(crate) type Delivered<T> = Result<T, Undelivered>;

#[derive(Debug, Default)]
pub(crate) struct Undelivered {
    /// The receiver's part of the log's entry.
    pub(crate) entry: Delivery,
    pub(crate) retry_after: Duration,
    /// The receiver wants no more.
    pub(crate) is_final: bool,
}

impl Undelivered {
    pub(crate) fn new(error: impl ToString) -> Self {
        Self { entry: Delivery { error: Some(error.to_string()), ..Delivery::default() }, ..Self::default() }
    }
}
