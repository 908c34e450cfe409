//! What one seller keeps in the settings, and its quotas.

use std::{collections::BTreeSet, sync::Arc};

use imbl::{OrdMap, OrdSet};
use stockroute_model::{
    SellerId, SellerQuota, SellerTerms, Service, WarehouseId,
    v2::{Product, Warehouse},
};
use stockroute_wire::json_bytes;
use uuid::Uuid;

use crate::Error;

/// A deleted warehouse's id stays its seller's, and takes a little memory. A seller may use this many for each that it
/// may have at once.
const IDS_A_WAREHOUSE: u64 = 10;

#[derive(Clone, Default)]
pub(crate) struct Holdings {
    pub(crate) terms: SellerTerms,
    /// A deleted one has no size.
    warehouses: OrdMap<WarehouseId, Option<Arc<Size>>>,
    products: u64,
    product_bytes: u64,
    pub(super) keys: OrdSet<Uuid>,
}

struct Size {
    bytes: u64,
    rates: u64,
    services: BTreeSet<Service>,
}

impl Holdings {
    /// False for a seller that has been removed, or has nothing left but deleted warehouses.
    pub(crate) fn is_in_use(&self) -> bool {
        self.terms != SellerTerms::default()
            || self.products > 0
            || !self.keys.is_empty()
            || self.sizes().next().is_some()
    }

    /// With those that are deleted, whose cells may not have gone yet.
    pub(crate) fn warehouse_ids(&self) -> impl Iterator<Item = &WarehouseId> {
        self.warehouses.keys()
    }

    /// Cells are not in the settings, so the caller counts those.
    pub(crate) fn used(&self, quota: SellerQuota) -> u64 {
        match quota {
            SellerQuota::Warehouses => self.sizes().count() as u64,
            SellerQuota::WarehouseBytes => self.sizes().map(|size| size.bytes).sum(),
            SellerQuota::Rates => self.sizes().map(|size| size.rates).sum(),
            SellerQuota::Services => self.sizes().flat_map(|size| &size.services).collect::<BTreeSet<_>>().len() as u64,
            SellerQuota::Products => self.products,
            SellerQuota::ProductBytes => self.product_bytes,
            _ => 0,
        }
    }

    /// Refuses a change from `before` that takes more of a quota than its limit. One that takes no more than it did is
    /// allowed, so a seller who is over a quota can still work and shrink.
    pub(super) fn check_growth(&self, seller: &SellerId, before: &Self) -> Result<(), Error> {
        for &quota in SellerQuota::ALL {
            self.check(seller, quota, before.used(quota), self.used(quota))?;
        }
        let (ids, most) = (self.warehouses.len() as u64, IDS_A_WAREHOUSE * self.terms.limit(SellerQuota::Warehouses));
        if ids > most && self.warehouses.len() > before.warehouses.len() {
            return Err(Error::InvalidState(format!(
                "the quota `warehouses` lets the seller {seller} use {most} ids, deleted ones included; use one of those \
                 again, or ask an admin to raise it"
            )));
        }
        Ok(())
    }

    pub(crate) fn check(&self, seller: &SellerId, quota: SellerQuota, before: u64, after: u64) -> Result<(), Error> {
        let (name, limit) = (quota.as_str(), self.terms.limit(quota));
        if after > limit && after > before {
            return Err(Error::InvalidState(format!(
                "the quota `{name}` of the seller {seller} is {limit}, and this would take it to {after}; delete what is \
                 not needed, or ask an admin to raise it"
            )));
        }
        Ok(())
    }

    /// With no warehouse, it is deleted.
    pub(super) fn set_warehouse(&mut self, id: WarehouseId, warehouse: Option<&Warehouse>) {
        let size = |warehouse: &Warehouse| {
            let rates = warehouse.rates.as_deref().unwrap_or_default();
            let services = rates.iter().map(|rate| rate.service.clone()).collect();
            Arc::new(Size { bytes: json_bytes(warehouse) as u64, rates: rates.len() as u64, services })
        };
        self.warehouses.insert(id, warehouse.map(size));
    }

    pub(super) fn hand_over(&mut self, id: &WarehouseId) {
        self.warehouses.remove(id);
    }

    pub(super) fn replace_product(&mut self, old: Option<&Product>, new: Option<&Product>) {
        let bytes = |product: Option<&Product>| product.map_or(0, |product| json_bytes(product) as u64);
        self.products = self.products + u64::from(new.is_some()) - u64::from(old.is_some());
        self.product_bytes = self.product_bytes + bytes(new) - bytes(old);
    }

    fn sizes(&self) -> impl Iterator<Item = &Size> {
        self.warehouses.values().filter_map(Option::as_deref)
    }
}
