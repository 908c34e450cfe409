//! Named sinks with durable cursors. Each gets every event at least once and in order, from one node at a time.

mod leases;
mod record;
mod worker;

use std::sync::Arc;

use jiff::SignedDuration;
use stockroute_ledger::{Lease, Ledger};
use stockroute_wire::After;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

pub use self::record::{Record, Stored};
use self::worker::Worker;
use crate::{
    Directory, Error, Feed, SearchIndex, Targets,
    search::Indexer,
    sink::{KAFKA, SEARCH, WEBHOOK},
    webhooks::{Courier, Sender},
};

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
        let stored = match self.ledger.sink::<Record>(&name).await {
            Ok(Some(stored)) => stored,
            Ok(None) => return,
            Err(error) => return tracing::warn!(sink = name, %error, "delivery cannot begin"),
        };
        let (kind, endpoint) = (stored.kind.clone(), stored.document.endpoint.clone());
        let (content_type, interest) = (stored.document.content_type, stored.document.interest());
        let worker = Worker::new(self.node, &self.ledger, &self.feed, &*self.directory, stored);
        #[cfg(feature = "kafka")]
        if let (KAFKA, Some(kafka)) = (kind.as_str(), &self.options.kafka) {
            return worker.run(kafka.publisher(), kafka.interest(), None, stop).await;
        }
        if let (SEARCH, Some(index)) = (kind.as_str(), &self.options.search) {
            let indexer = Indexer::new(index, &self.ledger, &*self.directory);
            worker.run(indexer, Indexer::filter(), None, stop).await;
        } else if let Some(endpoint) = endpoint {
            let patience = Some(self.options.webhook_patience);
            worker.run(Sender { courier: &self.courier, endpoint, content_type }, interest, patience, stop).await;
        }
    }
}
