//! When zones and each owner's warehouses last changed, so that only what was worked out from those is dropped.

use std::sync::atomic::{AtomicU64, Ordering};

use stockroute_model::{SellerId, SellerScope};

/// It is not the revision, which goes back when the ledger is restored.
static NEXT: AtomicU64 = AtomicU64::new(1);

#[derive(Clone, Default)]
pub(crate) struct MapVersions {
    pub(crate) newest: u64,
    zones: u64,
    owners: imbl::HashMap<Option<SellerId>, u64>,
}

impl MapVersions {
    /// Grows whenever a zone, a carrier, a card, a chart or one of these owners' warehouses changes.
    pub(crate) fn of(&self, scope: &SellerScope) -> u64 {
        match scope {
            SellerScope::Anyone => self.newest,
            one => self.zones.max(self.owners.get(&one.seller().cloned()).copied().unwrap_or(0)),
        }
    }

    pub(super) fn touch_zones(&mut self) {
        self.zones = self.advance();
    }

    pub(super) fn touch_owner(&mut self, owner: Option<SellerId>) {
        let version = self.advance();
        self.owners.insert(owner, version);
    }

    fn advance(&mut self) -> u64 {
        self.newest = NEXT.fetch_add(1, Ordering::Relaxed);
        self.newest
    }
}
