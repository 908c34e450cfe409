//! Named sinks with durable cursors. Each gets every event at least once and in order, from one node at a time.

mod leases;
mod record;
mod worker;

use std::{sync::Arc, time::Duration};

use jiff::SignedDuration;
use stockroute_ledger::{Lease, Ledger};
use stockroute_wire::{After, Delivery, Event};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

pub use self::record::{Record, Stored};
use self::worker::Worker;
use crate::{
    Directory, Error, Feed, Filter, SearchIndex, Targets,
    search::Indexer,
    webhooks::{Courier, Sender},
};

pub(crate) const KAFKA: &str = "kafka";
pub(crate) const SEARCH: &str = "search";
pub(crate) const WEBHOOK: &str = "webhook";

pub struct SinkOptions {
    #[cfg(feature = "kafka")]
    pub kafka: Option<crate::Kafka>,
    pub search: Option<SearchIndex>,
    pub webhook_targets: Targets,
    /// How long a webhook may fail without a break before it is disabled.
    pub webhook_patience: SignedDuration,
}

/// One node's share in delivering.
pub struct Sinks {
    node: Uuid,
    ledger: Ledger,
    feed: Feed,
    directory: Arc<dyn Directory>,
    courier: Courier,
    options: SinkOptions,
}

/// One kind of receiver. The cursor, retries and the log are its [`Worker`]'s business.
pub(crate) trait Sink: Send {
    /// The most events of one delivery.
    const BATCH: usize;
    const LONGEST_BACKOFF: Duration;
    /// A pause once it has caught up, in which changes to one thing gather.
    const LINGER: Duration = Duration::ZERO;

    /// Succeeds only once the receiver has them all. It is given them again until it does.
    fn deliver(&mut self, events: &[Event], log: &mut Vec<Delivery>) -> impl Future<Output = Outcome<()>> + Send;

    /// Does a step of any work that no event calls for, and says whether there is more. `basis` is stored for it.
    fn tend(&mut self, _basis: &mut String, _log: &mut Vec<Delivery>) -> impl Future<Output = Outcome<bool>> + Send {
        async { Ok(false) }
    }
}

pub(crate) type Outcome<T> = Result<T, Setback>;

#[derive(Debug, Default)]
pub(crate) struct Setback {
    /// The receiver's part of the log's entry.
    pub(crate) entry: Delivery,
    pub(crate) retry_after: Duration,
    /// The receiver wants no more.
    pub(crate) is_final: bool,
}

impl Setback {
    pub(crate) fn new(error: impl ToString) -> Self {
        Self { entry: Delivery { error: Some(error.to_string()), ..Delivery::default() }, ..Self::default() }
    }
}

impl Sinks {
    /// Registers the sinks that this node's options name, if they are new.
    pub async fn open(
        ledger: Ledger,
        feed: Feed,
        directory: Arc<dyn Directory>,
        options: SinkOptions,
    ) -> Result<Arc<Self>, Error> {
        let courier = Courier::new(options.webhook_targets.clone());
        let sinks = Self { node: Uuid::new_v4(), ledger, feed, directory, courier, options };
        sinks.register(&[]).await?;
        Ok(sinks.into())
    }

    /// Adds the sinks that this node serves, but for those that are known to be there.
    async fn register(&self, known: &[Lease]) -> Result<(), Error> {
        // A topic gets the whole history. An index is filled from the current levels instead.
        for (kind, after) in [(KAFKA, After::default()), (SEARCH, After::Now)] {
            if self.serves(kind) && known.iter().all(|lease| lease.kind != kind) {
                self.ledger.add_sink(&Record::named(kind, self.feed.locate(after).await?), None).await?;
            }
        }
        Ok(())
    }

    fn serves(&self, kind: &str) -> bool {
        match kind {
            #[cfg(feature = "kafka")]
            KAFKA => self.options.kafka.is_some(),
            SEARCH => self.options.search.is_some(),
            other => other == WEBHOOK,
        }
    }

    /// Delivers to one sink until it is stopped, edited, given up or taken over.
    async fn work(self: Arc<Self>, name: String, stop: CancellationToken) {
        let Ok(Some(stored)) = self.ledger.sink::<Record>(&name).await else { return };
        let (kind, endpoint) = (stored.kind.clone(), stored.document.endpoint.clone());
        let worker = Worker::new(&self, stored);
        #[cfg(feature = "kafka")]
        if let (KAFKA, Some(kafka)) = (kind.as_str(), &self.options.kafka) {
            return worker.run(kafka.publisher(), Filter::default(), None, stop).await;
        }
        if let (SEARCH, Some(index)) = (kind.as_str(), &self.options.search) {
            let indexer = Indexer::new(index, &self.ledger, &*self.directory);
            worker.run(indexer, Indexer::filter(), None, stop).await;
        } else if let Some(endpoint) = endpoint {
            let filter: Filter = endpoint.filter.clone();
            let patience = Some(self.options.webhook_patience);
            worker.run(Sender { courier: &self.courier, endpoint }, filter, patience, stop).await;
        }
    }
}
