//! Whether an address or a SKU is what its typist meant.

use std::collections::{BTreeSet, HashSet};

use futures_util::future::try_join_all;
use stockroute_geography::Address;
use stockroute_ledger::current::without_case;
use stockroute_model::{Invalid, Role, SellerScope, Sku};
use stockroute_wire::{
    Warning,
    current::{FoundPlace, KnownSkus, SkuQuery},
};

use super::{Availability, scope};
use crate::{Actor, Error, stocked::stocked_skus};

/// The best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    Exact,
    InAnotherCase,
    AtTheStart,
    Within,
}

impl Availability {
    pub fn place(&self, address: &Address) -> Result<FoundPlace, Error> {
        let settings = self.settings.current();
        let gazetteer = settings.network.gazetteer();
        let place = gazetteer.resolve_destination(address).map_err(|error| Invalid(error.to_string()))?;
        Ok(FoundPlace { place, warnings: gazetteer.doubts(address).iter().map(Warning::of_address).collect() })
    }

    /// Among those that have a cell or a product record that the actor may see.
    pub async fn known_skus(&self, actor: &Actor, query: SkuQuery) -> Result<KnownSkus, Error> {
        try_join_all(self.matrix.partitions().iter().map(|partition| partition.refresh(None))).await?;
        let (settings, matrix) = (self.settings.current(), self.matrix.clone());
        let slots: HashSet<_> =
            settings.network.warehouses().filter(|depot| actor.sees(depot)).map(|depot| depot.slot).collect();
        let owners = Some(scope(actor, SellerScope::Anyone)?).filter(|_| actor.key.role != Role::Warehouse);
        let search = move || {
            let recorded = owners.iter().flat_map(|owners| settings.network.product_skus(owners)).cloned();
            KnownSkus { items: best_matches(stocked_skus(&matrix, &slots).chain(recorded), &query) }
        };
        self.reports.run(actor, search).await
    }
}

fn best_matches(skus: impl Iterator<Item = Sku>, query: &SkuQuery) -> Vec<Sku> {
    let wanted = without_case(query.search.as_ref().map_or("", Sku::as_str));
    let mut best = BTreeSet::new();
    for sku in skus {
        let folded = without_case(sku.as_str());
        let found = match folded.find(&wanted) {
            None => continue,
            Some(_) if query.search.as_ref() == Some(&sku) => Match::Exact,
            Some(_) if folded == wanted => Match::InAnotherCase,
            Some(0) => Match::AtTheStart,
            Some(_) => Match::Within,
        };
        if best.insert((found, sku)) && best.len() > query.limit.get() {
            best.pop_last();
        }
    }
    best.into_iter().map(|(_, sku)| sku).collect()
}
