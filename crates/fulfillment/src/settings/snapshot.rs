//! The settings at one revision, and how a change makes the next.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use stockroute_ledger::{Setting, SettingChange};
use stockroute_model::{Invalid, SellerId, WarehouseId};
use stockroute_reservation::Slots;
use stockroute_routing::Network;
use uuid::Uuid;

use super::keys::first_admin;
use crate::{Actor, Options, availability::Surveys};

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) revision: u64,
    pub(crate) network: Network,
    pub(crate) surveys: Surveys,
    pub(super) keys: Arc<BTreeMap<Uuid, Arc<Actor>>>,
    pub(super) by_digest: Arc<HashMap<String, Arc<Actor>>>,
    /// The owners of deleted warehouses, whose history goes with the id.
    pub(super) retired: Arc<HashMap<WarehouseId, Option<SellerId>>>,
    pub(super) slots: Arc<Slots>,
}

impl Snapshot {
    /// What there is before any revision: the gazetteer and the first admin key.
    pub(super) fn origin(slots: Arc<Slots>, options: &Options) -> Self {
        let admin = first_admin(&options.admin_key);
        Self {
            revision: 0,
            network: Network::new(options.gazetteer.clone()),
            surveys: Surveys::default(),
            keys: Arc::default(),
            by_digest: Arc::new(admin.into_iter().map(|admin| (admin.key.digest.clone(), admin.into())).collect()),
            retired: Arc::default(),
            slots,
        }
    }

    pub(super) fn apply(&mut self, SettingChange { setting, deleted }: SettingChange) -> Result<(), Invalid> {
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
pub(super) struct Draft {
    pub(super) next: Snapshot,
    pub(super) changes: Vec<SettingChange>,
}

impl Draft {
    pub(super) fn put(&mut self, setting: Setting) -> Result<(), Invalid> {
        self.change(SettingChange { setting, deleted: false })
    }

    pub(super) fn delete(&mut self, setting: Setting) -> Result<(), Invalid> {
        self.change(SettingChange { setting, deleted: true })
    }

    fn change(&mut self, change: SettingChange) -> Result<(), Invalid> {
        self.next.apply(change.clone())?;
        self.changes.push(change);
        Ok(())
    }
}
