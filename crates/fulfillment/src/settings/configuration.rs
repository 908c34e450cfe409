//! The settings at one revision, and how a change makes the next.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use imbl::OrdMap;
use stockroute_ledger::{
    Edits, KeyTerms,
    current::{Setting, SettingChange},
};
use stockroute_model::{
    Channel, ChannelId, Invalid, Key, SellerId, SellerTerms, WarehouseId,
    v2::{Product, Warehouse},
};
use stockroute_reservation::Slots;
use stockroute_routing::{Depot, Network};
use uuid::Uuid;

use super::{holdings::Holdings, map_versions::MapVersions};
use crate::{Actor, Options, operation::digest, shares::Shares};

#[derive(Clone)]
pub(crate) struct Configuration {
    pub(crate) revision: u64,
    pub(crate) network: Network,
    pub(crate) map_versions: MapVersions,
    pub(crate) sellers: OrdMap<SellerId, Holdings>,
    pub(crate) channels: OrdMap<ChannelId, Arc<Channel>>,
    /// Of the platform's kits together, whatever the order in which they were set.
    pub(crate) kits_digest: u64,
    pub(super) keys: Arc<BTreeMap<Uuid, Arc<Actor>>>,
    pub(super) by_digest: Arc<HashMap<String, Arc<Actor>>>,
    /// The owners of deleted warehouses, whose history goes with the id.
    pub(crate) retired: OrdMap<WarehouseId, Option<SellerId>>,
    pub(super) shares: Arc<Shares>,
    slots: Arc<Slots>,
}

impl Configuration {
    /// What there is before any revision: the gazetteer and the first admin key.
    pub(super) fn origin(slots: Arc<Slots>, options: &Options) -> Self {
        let shares = Arc::<Shares>::default();
        let admin = Actor::first_admin(&options.admin_key, &shares);
        Self {
            revision: 0,
            network: Network::new(options.gazetteer.clone()),
            map_versions: MapVersions::default(),
            sellers: OrdMap::new(),
            channels: OrdMap::new(),
            kits_digest: 0,
            keys: Arc::default(),
            by_digest: Arc::new(admin.into_iter().map(|admin| (admin.key.digest.clone(), admin.into())).collect()),
            retired: OrdMap::new(),
            shares,
            slots,
        }
    }

    /// A copy, which is empty for a seller that has nothing yet.
    pub(crate) fn holdings(&self, seller: &SellerId) -> Holdings {
        self.sellers.get(seller).cloned().unwrap_or_default()
    }

    /// Whose a warehouse is, or was until it was deleted. None for an id that was never used.
    pub(super) fn owner_of(&self, id: &WarehouseId) -> Option<&Option<SellerId>> {
        self.network.warehouse(id).map(|depot| &depot.warehouse.seller).or(self.retired.get(id))
    }

    pub(super) fn apply(&mut self, SettingChange { setting, deleted }: SettingChange) -> Result<(), Invalid> {
        match setting {
            Setting::Zone(id, zone) => {
                self.map_versions.touch_zones();
                if deleted { self.network.remove_zone(&id).map(drop) } else { self.network.put_zone(id, zone) }
            }
            Setting::Carrier(id, carrier) => {
                self.map_versions.touch_zones();
                if deleted {
                    self.network.forget_carrier(&id);
                    return Ok(());
                }
                self.network.put_carrier(id, *carrier)
            }
            // Whoever stored these has checked them against the rates, which may have changed in the same revisions.
            Setting::Card(id, card) => {
                self.map_versions.touch_zones();
                self.network.replace_card(&id, Some(card).filter(|_| !deleted))
            }
            Setting::Chart(id, chart) => {
                self.map_versions.touch_zones();
                self.network.replace_chart(&id, Some(chart).filter(|_| !deleted))
            }
            Setting::Warehouse(id, warehouse) => self.set_warehouse(id, *warehouse, deleted),
            Setting::Product(product) => self.set_product(product, deleted),
            Setting::Channel(id, channel) => {
                _ = if deleted { self.channels.remove(&id) } else { self.channels.insert(id, channel.into()) };
                Ok(())
            }
            Setting::Key(key) => {
                self.set_key(*key, deleted);
                Ok(())
            }
        }
    }

    pub(super) fn set_terms(&mut self, seller: SellerId, terms: SellerTerms) {
        if terms.suspended != self.network.is_suspended(&seller) {
            self.network.set_suspended(&seller, terms.suspended);
            self.map_versions.touch_owner(Some(seller.clone()));
        }
        self.sellers.entry(seller).or_default().terms = terms;
    }

    fn set_warehouse(&mut self, id: WarehouseId, warehouse: Warehouse, deleted: bool) -> Result<(), Invalid> {
        let (former, owner) = (self.owner_of(&id).cloned(), warehouse.seller.clone());
        if deleted {
            self.network.remove_warehouse(&id);
            self.retired.insert(id.clone(), owner.clone());
        } else {
            self.network.set_warehouse_with(id.clone(), || self.slots.of(&id), warehouse)?;
            self.retired.remove(&id);
        }
        if let Some(former) = former.filter(|former| *former != owner) {
            former.iter().for_each(|seller| self.sellers.entry(seller.clone()).or_default().hand_over(&id));
            self.map_versions.touch_owner(former);
        }
        if let Some(seller) = owner.clone() {
            let stored = self.network.warehouse(&id).map(Depot::whole);
            self.sellers.entry(seller).or_default().set_warehouse(id, stored.as_ref());
        }
        self.map_versions.touch_owner(owner);
        Ok(())
    }

    fn set_product(&mut self, product: Product, deleted: bool) -> Result<(), Invalid> {
        let (seller, sku) = (product.seller.clone(), product.sku.clone());
        let old = self.network.whole_product(seller.as_ref(), &sku);
        let of_kit = |kit: &Product| match kit.seller.is_some() || kit.components.is_empty() {
            true => 0,
            false => u64::from_be_bytes(digest(&(&kit.sku, &kit.components))),
        };
        let change = old.as_ref().map_or(0, of_kit) ^ if deleted { 0 } else { of_kit(&product) };
        if deleted {
            self.network.remove_product(seller.as_ref(), &sku);
        } else {
            self.network.set_product(product)?;
        }
        self.kits_digest ^= change;
        if let Some(seller) = seller {
            let new = self.network.whole_product(Some(&seller), &sku);
            self.sellers.entry(seller).or_default().replace_product(old.as_ref(), new.as_ref());
        }
        Ok(())
    }

    fn set_key(&mut self, key: Key, deleted: bool) {
        if let Some(seller) = key.seller.clone() {
            let keys = &mut self.sellers.entry(seller).or_default().keys;
            _ = if deleted { keys.remove(&key.id) } else { keys.insert(key.id) };
        }
        if deleted {
            Arc::make_mut(&mut self.by_digest).remove(&key.digest);
            Arc::make_mut(&mut self.keys).remove(&key.id);
        } else {
            self.put_actor(Actor::new(key, &self.shares));
        }
    }

    pub(super) fn set_key_terms(&mut self, key: Uuid, terms: KeyTerms) {
        if let Some(mut actor) = self.keys.get(&key).map(|actor| Actor::clone(actor)) {
            actor.terms = terms;
            self.put_actor(actor);
        }
    }

    fn put_actor(&mut self, actor: Actor) {
        let actor = Arc::new(actor);
        Arc::make_mut(&mut self.by_digest).insert(actor.key.digest.clone(), actor.clone());
        Arc::make_mut(&mut self.keys).insert(actor.key.id, actor);
    }
}

/// The next configuration, and the changes that make it.
pub(super) struct Draft {
    pub(super) next: Configuration,
    pub(super) edits: Edits,
}

impl Draft {
    pub(super) fn put(&mut self, setting: Setting) -> Result<(), Invalid> {
        self.change(SettingChange { setting, deleted: false })
    }

    /// A deleted setting keeps its row, so what is large in it is left out.
    pub(super) fn delete(&mut self, mut setting: Setting) -> Result<(), Invalid> {
        match &mut setting {
            Setting::Warehouse(_, warehouse) => (warehouse.rates, warehouse.holidays) = (Some(Vec::new()), Vec::new()),
            Setting::Product(product) => (product.tags, product.components) = Default::default(),
            Setting::Card(_, card) => card.prices.clear(),
            Setting::Chart(_, chart) => chart.rows.clear(),
            Setting::Zone(..) | Setting::Carrier(..) | Setting::Channel(..) | Setting::Key(_) => {}
        }
        self.change(SettingChange { setting, deleted: true })
    }

    /// For a key that this draft has put.
    pub(super) fn set_key_terms(&mut self, key: Uuid, terms: KeyTerms) {
        self.next.set_key_terms(key, terms.clone());
        self.edits.key_terms.push((key, terms));
    }

    /// With no terms, the seller is removed.
    pub(super) fn set_terms(&mut self, seller: &SellerId, terms: Option<SellerTerms>) {
        self.next.set_terms(seller.clone(), terms.clone().unwrap_or_default());
        self.edits.sellers.push((seller.clone(), terms));
    }

    fn change(&mut self, change: SettingChange) -> Result<(), Invalid> {
        self.next.apply(change.clone())?;
        self.edits.settings.push(change);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, from_value, json};
    use stockroute_geography::Gazetteer;
    use stockroute_model::SellerScope;

    use super::*;

    fn origin() -> Configuration {
        let options = Options {
            gazetteer: Gazetteer::builtin().into(),
            admin_key: String::new(),
            partitions: None,
            idempotency_window: jiff::SignedDuration::ZERO,
            max_backlog_bytes: 0,
            max_waiting_orders: 0,
        };
        Configuration::origin(Arc::default(), &options)
    }

    fn put(settings: &mut Configuration, id: &str, seller: &str, rates: Value) -> Result<(), Invalid> {
        let warehouse = from_value(json!({"seller": seller, "address": {"country": "US"}, "rates": rates})).unwrap();
        settings.apply(SettingChange { setting: Setting::Warehouse(id.parse().unwrap(), warehouse), deleted: false })
    }

    #[test]
    fn a_refused_warehouse_takes_no_slot() {
        let mut settings = origin();
        put(&mut settings, "refused", "a", json!([{"zone": "nowhere"}])).unwrap_err();
        put(&mut settings, "taken", "a", json!([])).unwrap();
        assert_eq!(settings.network.in_slot(0).unwrap().id.as_str(), "taken");
    }

    #[test]
    fn a_warehouse_outdates_only_the_surveys_of_its_old_and_new_owners() {
        let mut settings = origin();
        let seller = |name: &str| SellerScope::Seller(name.parse().unwrap());
        let scopes = [seller("a"), seller("b"), SellerScope::Platform, SellerScope::Anyone];
        for (owner, expected) in
            [("a", [true, false, false, true]), ("b", [true, true, false, true]), ("b", [false, true, false, true])]
        {
            let before = settings.map_versions.clone();
            put(&mut settings, "w", owner, json!([])).unwrap();
            assert_eq!(scopes.each_ref().map(|scope| settings.map_versions.of(scope) != before.of(scope)), expected);
        }
    }
}
