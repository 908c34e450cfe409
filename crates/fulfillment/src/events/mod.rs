//! The changelog's use cases: reading and following events, and looking after sinks and webhooks.

mod assortment;
mod audience;
mod sinks;
mod webhooks;

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
    time::Duration,
};

use parking_lot::Mutex;
use stockroute_changelog::{Feed, Follower, Targets, current::Interest};
use stockroute_ledger::Ledger;
use stockroute_model::WarehouseId;
use stockroute_reservation::Matrix;
use stockroute_wire::{
    After, EventId,
    current::{Event, EventPage, EventsQuery},
    json_bytes,
};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use self::audience::Reader;
use crate::{
    Actor, Error, Work, checks::at_most, durability::Durability, operation::Receipts, settings::Settings, tasks::Tasks,
};

const MAX_FOLLOWERS_A_KEY: usize = 100;
/// A hold is answered before the ledger has it, and its caller may look for its event at once. So a read of the feed
/// waits for the holds in Redis, but only this long, and goes on without a Redis that is slow or down.
const BARRIER_TIMEOUT: Duration = Duration::from_secs(2);

#[doc(hidden)]
pub struct Events {
    matrix: Arc<Matrix>,
    ledger: Ledger,
    settings: Arc<Settings>,
    durability: Arc<Durability>,
    receipts: Arc<Receipts>,
    tasks: Tasks,
    feed: Feed,
    webhook_targets: OnceLock<Targets>,
    /// For each key, the feeds that it may still follow.
    seats: Mutex<HashMap<Uuid, Arc<Semaphore>>>,
    closing: CancellationToken,
}

/// A followed feed.
pub struct Subscription {
    reader: Reader,
    filter: Interest,
    follower: Follower,
    has_more: bool,
    closing: CancellationToken,
    _seat: OwnedSemaphorePermit,
}

impl Events {
    /// Starts following the ledger's events.
    pub(crate) fn start(
        matrix: Arc<Matrix>,
        ledger: Ledger,
        settings: Arc<Settings>,
        durability: Arc<Durability>,
        receipts: Arc<Receipts>,
        tasks: Tasks,
    ) -> Self {
        let feed = Feed::new(ledger.clone());
        tasks.spawn(feed.clone().run());
        let (webhook_targets, seats, closing) = Default::default();
        Self { matrix, ledger, settings, durability, receipts, tasks, feed, webhook_targets, seats, closing }
    }

    pub async fn events(&self, actor: &Arc<Actor>, query: &EventsQuery) -> Result<EventPage, Error> {
        self.check_warehouses(actor, "warehouse", &query.warehouse)?;
        self.durability.barrier_or_log(BARRIER_TIMEOUT).await?;
        let (filter, reader) =
            (Interest::new(&query.types, &query.warehouse), Reader::new(&self.settings, actor.clone()));
        Ok(self.feed.read_page(query.after.unwrap_or_default(), query.limit.get(), &filter, &reader).await?)
    }

    /// None if the key follows too many feeds already.
    pub async fn follow_events(&self, actor: &Arc<Actor>, query: &EventsQuery) -> Result<Option<Subscription>, Error> {
        self.check_warehouses(actor, "warehouse", &query.warehouse)?;
        let new_seats = || Semaphore::new(MAX_FOLLOWERS_A_KEY).into();
        let seats = self.seats.lock().entry(actor.key.id).or_insert_with(new_seats).clone();
        let Ok(seat) = seats.try_acquire_owned() else { return Ok(None) };
        Ok(Some(Subscription {
            reader: Reader::new(&self.settings, actor.clone()),
            filter: Interest::new(&query.types, &query.warehouse),
            follower: self.feed.follow(self.locate(query.after.unwrap_or_default()).await?),
            has_more: true,
            closing: self.closing.clone(),
            _seat: seat,
        }))
    }

    /// Ends every followed feed, which would otherwise keep a server from stopping.
    pub fn end_subscriptions(&self) {
        self.closing.cancel();
    }

    async fn locate(&self, after: After) -> Result<EventId, Error> {
        if after == After::Now {
            self.durability.barrier_or_log(BARRIER_TIMEOUT).await?;
        }
        Ok(self.feed.locate(after).await?)
    }

    /// A mistyped warehouse would otherwise look like a quiet one.
    fn check_warehouses(&self, actor: &Actor, field: &str, warehouses: &[WarehouseId]) -> Result<(), Error> {
        at_most(field, warehouses.len())?;
        let settings = self.settings.current();
        warehouses.iter().try_for_each(|id| actor.warehouse(&settings.network, id).map(drop))
    }
}

impl Subscription {
    pub fn cursor(&self) -> EventId {
        self.follower.cursor()
    }

    /// Waits for some events. None once the key is revoked, the node stops, or the ledger cannot be read: the client
    /// connects again, and is then told why or goes on.
    #[doc(hidden)]
    pub async fn advance(&mut self) -> Option<Vec<Event>> {
        let closing = self.closing.clone();
        let news = async {
            loop {
                if !self.has_more {
                    self.follower.wait().await;
                }
                let stretch = self.follower.advance(&self.filter, &self.reader).await.ok()?;
                self.has_more = stretch.more;
                if !self.reader.settings.is_valid(&self.reader.actor) {
                    return None;
                } else if !stretch.events.is_empty() {
                    if self.reader.actor.is_scoped() {
                        self.reader.actor.share.spend(Work::Bytes(json_bytes(&stretch.events))).await;
                    }
                    return Some(stretch.events);
                }
                tokio::task::yield_now().await;
            }
        };
        closing.run_until_cancelled(news).await?
    }
}

impl From<stockroute_changelog::Error> for Error {
    fn from(error: stockroute_changelog::Error) -> Self {
        match error {
            stockroute_changelog::Error::Ledger(error) => error.into(),
            stockroute_changelog::Error::UnknownCursor | stockroute_changelog::Error::Forgotten => {
                Self::InvalidState(error.to_string())
            }
            stockroute_changelog::Error::Behind => Self::Unavailable(error.to_string()),
        }
    }
}
