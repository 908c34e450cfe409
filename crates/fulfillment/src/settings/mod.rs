//! The network and the keys: kept in the ledger, and served from a snapshot in memory.

mod footprint;
mod keys;
mod products;
mod snapshot;
mod warehouses;
mod zones;

use std::{sync::Arc, time::Duration};

use arc_swap::ArcSwap;
use serde::{Serialize, de::DeserializeOwned};
use stockroute_ledger::{Ledger, Setting};
use stockroute_model::Invalid;
use stockroute_reservation::Slots;
use stockroute_wire::{Cursor, Page, PageQuery};
use tokio::{sync::Mutex, time::sleep};

use self::snapshot::Draft;
pub(crate) use self::{keys::owner, snapshot::Snapshot};
use crate::{
    Answer, Error, Options, Service,
    operation::{Attempts, Operation},
};

/// A change on another node must hold here within a second.
const FOLLOW_EVERY: Duration = Duration::from_millis(250);

/// What a `PUT` left.
#[derive(Debug, Clone)]
pub struct Saved<T> {
    pub value: T,
    pub is_new: bool,
}

pub(crate) struct Settings {
    current: ArcSwap<Snapshot>,
    origin: Snapshot,
    /// Held by whoever replaces the snapshot.
    turn: Mutex<()>,
}

impl Settings {
    pub(crate) async fn load(
        ledger: &Ledger,
        slots: Arc<Slots>,
        options: &Options,
    ) -> Result<Self, stockroute_ledger::Error> {
        let origin = Snapshot::origin(slots, options);
        let settings = Self { current: ArcSwap::from_pointee(origin.clone()), origin, turn: Mutex::default() };
        settings.refresh(ledger).await.map(|()| settings)
    }

    pub(crate) fn current(&self) -> Arc<Snapshot> {
        self.current.load_full()
    }

    async fn refresh(&self, ledger: &Ledger) -> Result<(), stockroute_ledger::Error> {
        let current = self.current();
        let mut next = match ledger.settings_revision().await? {
            same if same == current.revision => return Ok(()),
            // The ledger has been restored from a backup.
            older if older < current.revision => self.origin.clone(),
            _ => Snapshot::clone(&current),
        };
        let (revision, mut changes) = ledger.settings_since(next.revision).await?;
        // A zone can go only after the rates that named it.
        changes.sort_by_key(|change| change.deleted && matches!(change.setting, Setting::Zone(..)));
        let apply = move || {
            for change in changes {
                if let Err(error) = next.apply(change) {
                    tracing::error!(%error, "a stored setting is not valid here and is left out; has the gazetteer changed?");
                }
            }
            Snapshot { revision, ..next }
        };
        if let Ok(next) = tokio::task::spawn_blocking(apply).await {
            self.current.store(next.into());
        }
        Ok(())
    }
}

impl Service {
    pub(crate) async fn follow_settings(self: Arc<Self>) {
        loop {
            sleep(FOLLOW_EVERY).await;
            let _turn = self.settings.turn.lock().await;
            // The relay reports a database that is down, and the last snapshot serves meanwhile.
            let _ = self.settings.refresh(&self.ledger).await;
        }
    }

    /// Whether nothing has ever been set up.
    pub fn is_new(&self) -> bool {
        self.settings.current().revision == 0
    }

    /// Stores an edit of the newest snapshot, so that what it checked holds across all nodes.
    async fn edit<T: Serialize + DeserializeOwned>(
        &self,
        operation: &Operation,
        edit: impl Fn(&mut Draft) -> Result<T, Error>,
    ) -> Result<Answer<T>, Error> {
        self.durability.require_ledger()?;
        let attempts = Attempts::new();
        let _turn = self.settings.turn.lock().await;
        loop {
            attempts.next()?;
            self.settings.refresh(&self.ledger).await?;
            if let Some(value) = self.recall(operation).await? {
                return Ok(operation.replay(value));
            }
            let mut draft = Draft { next: Snapshot::clone(&self.settings.current()), changes: Vec::new() };
            let value = edit(&mut draft)?;
            let (base, receipt) = (draft.next.revision, operation.receipt(&value, self.now())?);
            if self.ledger.configure(base, &draft.changes, receipt.as_ref()).await? {
                self.settings.current.store(Snapshot { revision: base + 1, ..draft.next }.into());
                return Ok(Answer::fresh(value));
            }
        }
    }

    /// An edit that can simply be made again.
    async fn set<T: Serialize + DeserializeOwned>(
        &self,
        edit: impl Fn(&mut Draft) -> Result<T, Error>,
    ) -> Result<T, Error> {
        Ok(self.edit(&Operation::minted(), edit).await?.value)
    }
}

/// A page of things that are in the order of their ids.
fn page<K: Ord + Serialize + DeserializeOwned + Clone, T>(
    items: impl Iterator<Item = (K, T)>,
    query: &PageQuery,
) -> Result<Page<(K, T)>, Invalid> {
    let after: Option<K> = Cursor::key(query.after.as_ref())?;
    let rest = items.skip_while(|(id, _)| Some(id) <= after.as_ref()).take(query.limit.probe());
    Ok(Page::of(rest.collect(), query.limit, |(id, _)| id.clone()))
}
