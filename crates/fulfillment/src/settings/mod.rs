//! The network and the keys: kept in the ledger, and served from a snapshot in memory.

mod footprint;
mod keys;
mod products;
mod warehouses;
mod zones;

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
    time::Duration,
};

use arc_swap::ArcSwap;
use serde::{Serialize, de::DeserializeOwned};
use stockroute_ledger::{Ledger, Setting, SettingChange};
use stockroute_model::{Invalid, SellerId, WarehouseId};
use stockroute_reservation::Slots;
use stockroute_routing::Network;
use stockroute_wire::{Cursor, Page, PageQuery};
use tokio::{sync::Mutex, time::sleep};
use uuid::Uuid;

use crate::{
    Actor, Answer, Error, Options, Service,
    availability::Surveys,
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
    /// What there is before any revision: the gazetteer and the first admin key.
    origin: Snapshot,
    /// Held by whoever replaces the snapshot.
    turn: Mutex<()>,
}

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) revision: u64,
    pub(crate) network: Network,
    pub(crate) surveys: Surveys,
    keys: Arc<BTreeMap<Uuid, Arc<Actor>>>,
    by_digest: Arc<HashMap<String, Arc<Actor>>>,
    /// The owners of deleted warehouses, whose history goes with the id.
    retired: Arc<HashMap<WarehouseId, Option<SellerId>>>,
    slots: Arc<Slots>,
}

impl Settings {
    pub(crate) async fn load(
        ledger: &Ledger,
        slots: Arc<Slots>,
        options: &Options,
    ) -> Result<Self, stockroute_ledger::Error> {
        let admin = keys::first_admin(&options.admin_key);
        let origin = Snapshot {
            revision: 0,
            network: Network::new(options.gazetteer.clone()),
            surveys: Surveys::default(),
            keys: Arc::default(),
            by_digest: Arc::new(admin.into_iter().map(|admin| (admin.key.digest.clone(), admin.into())).collect()),
            retired: Arc::default(),
            slots,
        };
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

impl Snapshot {
    fn apply(&mut self, SettingChange { setting, deleted }: SettingChange) -> Result<(), Invalid> {
        if matches!(setting, Setting::Zone(..) | Setting::Warehouse(..)) {
            self.surveys = Surveys::default();
        }
        match (setting, deleted) {
            (Setting::Zone(id, zone), false) => self.network.put_zone(id, zone)?,
            (Setting::Zone(id, _), true) => _ = self.network.remove_zone(&id)?,
            (Setting::Warehouse(id, warehouse), false) => {
                self.network.put_warehouse(id.clone(), self.slots.of(&id), *warehouse)?
            }
            (Setting::Warehouse(id, warehouse), true) => {
                self.network.remove_warehouse(&id);
                Arc::make_mut(&mut self.retired).insert(id, warehouse.seller);
            }
            (Setting::Product(product), false) => self.network.put_product(product)?,
            (Setting::Product(product), true) => _ = self.network.remove_product(product.seller.as_ref(), &product.sku),
            (Setting::Key(key), false) => {
                let actor = Arc::new(Actor::new(*key));
                Arc::make_mut(&mut self.by_digest).insert(actor.key.digest.clone(), actor.clone());
                Arc::make_mut(&mut self.keys).insert(actor.key.id, actor);
            }
            (Setting::Key(key), true) => {
                Arc::make_mut(&mut self.by_digest).remove(&key.digest);
                Arc::make_mut(&mut self.keys).remove(&key.id);
            }
        }
        Ok(())
    }
}

/// The next snapshot, and the changes that make it.
struct Draft {
    next: Snapshot,
    changes: Vec<SettingChange>,
}

impl Draft {
    fn put(&mut self, setting: Setting) -> Result<(), Invalid> {
        self.change(SettingChange { setting, deleted: false })
    }

    fn delete(&mut self, setting: Setting) -> Result<(), Invalid> {
        self.change(SettingChange { setting, deleted: true })
    }

    fn change(&mut self, change: SettingChange) -> Result<(), Invalid> {
        self.next.apply(change.clone())?;
        self.changes.push(change);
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
        self.require_ledger()?;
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
