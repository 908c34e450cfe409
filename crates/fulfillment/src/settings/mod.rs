//! The network and the keys: kept in the ledger, and served from memory.

mod carriers;
mod channels;
mod configuration;
mod doubts;
mod holdings;
mod keys;
mod map_versions;
mod products;
mod terms;
mod warehouses;
mod zones;

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use arc_swap::ArcSwap;
use serde::{Serialize, de::DeserializeOwned};
use stockroute_ledger::{Edits, Ledger, current::Setting};
use stockroute_model::Invalid;
use stockroute_reservation::Matrix;
use stockroute_wire::{Cursor, Page, PageQuery};
use tokio::{sync::Mutex, time::sleep};

pub use self::carriers::Carriers;
use self::configuration::Draft;
pub(crate) use self::{configuration::Configuration, holdings::Holdings};
use crate::{
    Answer, Error, Options,
    attempts::Attempts,
    durability::Durability,
    operation::{Operation, Receipts},
    paging::Filling,
    troubles::Watch,
};

/// A change on another node must hold here within a second.
const FOLLOW_EVERY: Duration = Duration::from_millis(250);
const UNREADABLE: &str = "this node has stopped serving, as the ledger has a setting that it cannot read. If a newer \
    Stockroute wrote it, run that one or a later one";

/// What a `PUT` left.
#[derive(Debug, Clone)]
pub struct Saved<T> {
    pub value: T,
    pub is_new: bool,
}

#[doc(hidden)]
pub struct Settings {
    matrix: Arc<Matrix>,
    ledger: Ledger,
    durability: Arc<Durability>,
    receipts: Arc<Receipts>,
    current: ArcSwap<Configuration>,
    /// What there is before anything has been stored.
    origin: Configuration,
    /// Held by whoever replaces `current`.
    turn: Mutex<()>,
    /// Whether the newest settings cannot be read.
    is_unreadable: AtomicBool,
    /// The stored settings that are not valid on this node, each with the reason.
    left_out: parking_lot::Mutex<BTreeMap<String, String>>,
}

impl Settings {
    pub(crate) async fn load(
        matrix: Arc<Matrix>,
        ledger: Ledger,
        durability: Arc<Durability>,
        receipts: Arc<Receipts>,
        options: &Options,
    ) -> Result<Self, stockroute_ledger::Error> {
        let origin = Configuration::origin(matrix.slots.clone(), options);
        let (current, turn, is_unreadable) = (ArcSwap::from_pointee(origin.clone()), Mutex::default(), false.into());
        let left_out = parking_lot::Mutex::default();
        let settings = Self { matrix, ledger, durability, receipts, current, origin, turn, is_unreadable, left_out };
        settings.refresh().await.map(|()| settings)
    }

    /// Fails while the ledger has a setting that this release cannot read. The node must then serve nothing, as what it
    /// has not loaded may be a revoked key or a closed warehouse.
    pub fn require_readable(&self) -> Result<(), Error> {
        if self.is_unreadable.load(Relaxed) { Err(Error::Unavailable(UNREADABLE.into())) } else { Ok(()) }
    }

    pub(crate) fn current(&self) -> Arc<Configuration> {
        self.current.load_full()
    }

    /// As [`Self::current`], with all that other nodes have stored by now.
    pub(crate) async fn newest(&self) -> Result<Arc<Configuration>, Error> {
        let _turn = self.turn.lock().await;
        self.refresh().await?;
        Ok(self.current())
    }

    /// Names a stored setting that is not in use, if there is one.
    pub(crate) fn fault(&self) -> Option<String> {
        let left_out = self.left_out.lock();
        let (first, cause) = left_out.first_key_value()?;
        Some(format!("{first} is left out, as it is not valid on this node ({} in all): {cause}", left_out.len()))
    }

    async fn refresh(&self) -> Result<(), stockroute_ledger::Error> {
        let current = self.current();
        let mut next = match self.ledger.settings_revision().await? {
            same if same == current.revision => return Ok(()),
            // The ledger has been restored from a backup.
            older if older < current.revision => self.origin.clone(),
            _ => Configuration::clone(&current),
        };
        let (revision, Edits { settings: mut changes, sellers, key_terms }) =
            self.ledger.edits_since(next.revision).await?;
        // A zone can go only after the rates that named it.
        changes.sort_by_key(|change| change.deleted && matches!(change.setting, Setting::Zone(..)));
        let mut left_out = if next.revision == 0 { BTreeMap::new() } else { self.left_out.lock().clone() };
        let apply = move || {
            for change in changes {
                doubts::log(&change);
                let setting = change.setting.to_string();
                match next.apply(change) {
                    Ok(()) => left_out.remove(&setting),
                    Err(cause) => {
                        tracing::error!(%cause, "{setting} is left out, as it is not valid on this node");
                        left_out.insert(setting, cause.to_string())
                    }
                };
            }
            sellers.into_iter().for_each(|(seller, terms)| next.set_terms(seller, terms.unwrap_or_default()));
            key_terms.into_iter().for_each(|(key, terms)| next.set_key_terms(key, terms));
            next.revision = revision;
            (next, left_out)
        };
        let applied = tokio::task::spawn_blocking(apply).await;
        let (next, left_out) = applied.map_err(|crash| stockroute_ledger::Error::Corrupt(crash.to_string()))?;
        self.current.store(next.into());
        *self.left_out.lock() = left_out;
        Ok(())
    }

    /// Keeps up with the changes that other nodes make.
    pub(crate) async fn keep_following(self: Arc<Self>, watch: Watch) {
        loop {
            sleep(FOLLOW_EVERY).await;
            let _turn = self.turn.lock().await;
            let refreshed = self.refresh().await;
            match &refreshed {
                Ok(()) => self.is_unreadable.store(false, Relaxed),
                Err(stockroute_ledger::Error::Corrupt(cause)) if !self.is_unreadable.swap(true, Relaxed) => {
                    tracing::error!(cause, "{UNREADABLE}");
                }
                // The settings that were loaded last serve meanwhile, so that holds outlast the database.
                Err(error) => tracing::debug!(%error),
            }
            watch.note(refreshed.map_err(|error| Error::of_ledger(&error)));
        }
    }

    /// Whether nothing has ever been set up.
    pub fn is_new(&self) -> bool {
        self.current().revision == 0
    }

    /// Makes an edit to the newest settings, and stores it only if no other node has stored one since. So whatever the
    /// edit checked still holds. It runs off the async threads, as zones take long to compile.
    async fn edit<T: Serialize + DeserializeOwned + Send + 'static>(
        &self,
        operation: &Operation,
        edit: impl Fn(&mut Draft) -> Result<T, Error> + Send + Sync + 'static,
    ) -> Result<Answer<T>, Error> {
        self.durability.require_ledger()?;
        let (attempts, edit) = (Attempts::new(), Arc::new(edit));
        let _turn = self.turn.lock().await;
        loop {
            attempts.next()?;
            self.refresh().await?;
            if let Some(value) = self.receipts.recall(operation).await? {
                return Ok(operation.replay(value));
            }
            let mut draft = Draft { next: Configuration::clone(&self.current()), edits: Edits::default() };
            let edit = edit.clone();
            let edited = tokio::task::spawn_blocking(move || edit(&mut draft).map(|value| (value, draft)));
            let (value, Draft { mut next, edits }) = edited.await.map_err(|_| Error::busy())??;
            let receipt = operation.receipt(&value, self.matrix.now())?;
            if self.ledger.store_edits(next.revision, &edits, receipt.as_ref()).await? {
                next.revision += 1;
                self.current.store(next.into());
                let mut left_out = self.left_out.lock();
                edits.settings.iter().for_each(|change| _ = left_out.remove(&change.setting.to_string()));
                return Ok(Answer::fresh(value));
            }
        }
    }

    /// As [`Self::edit`], for an edit that does no harm if it is made twice, and so needs no receipt.
    async fn set<T: Serialize + DeserializeOwned + Send + 'static>(
        &self,
        edit: impl Fn(&mut Draft) -> Result<T, Error> + Send + Sync + 'static,
    ) -> Result<T, Error> {
        Ok(self.edit(&Operation::minted(), edit).await?.value)
    }
}

/// A page of things that are in the order of their ids.
pub(crate) fn page<K: Ord + Clone + Serialize + DeserializeOwned, T, Shown: Serialize>(
    items: impl Iterator<Item = (K, T)>,
    query: &PageQuery,
    show: impl Fn(&K, T) -> Shown,
) -> Result<Page<Shown>, Invalid> {
    let after: Option<K> = Cursor::key(query.after.as_ref())?;
    let mut page = Filling::new(query.limit);
    page.extend(items.skip_while(|(id, _)| Some(id) <= after.as_ref()).map(|(id, item)| (show(&id, item), id)));
    Ok(page.finish(|(_, id)| id.clone()).map(|(shown, _)| shown))
}
