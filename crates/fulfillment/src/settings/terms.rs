//! Changing a seller's terms, and deleting all its settings.

use stockroute_ledger::current::Setting;
use stockroute_model::{SellerId, SellerScope, WarehouseId};
use stockroute_wire::SellerEdit;

use super::{Configuration, Holdings, Settings};
use crate::{Actor, Error};

/// On SQLite, sales wait while an edit is stored.
const PRODUCTS_AN_EDIT: usize = 1_000;

impl Configuration {
    pub(crate) fn seller(&self, id: &SellerId) -> Result<&Holdings, Error> {
        self.sellers
            .get(id)
            .filter(|holdings| holdings.is_in_use())
            .ok_or_else(|| Error::NotFound(format!("seller {id}")))
    }
}

impl Settings {
    pub(crate) async fn edit_terms(&self, id: &SellerId, edit: SellerEdit) -> Result<(), Error> {
        let id = id.clone();
        self.set(move |draft| {
            let mut terms = draft.next.seller(&id)?.terms.clone();
            terms.suspended = edit.suspended.unwrap_or(terms.suspended);
            terms.quotas.retain(|quota, _| !edit.quotas.contains_key(quota));
            terms.quotas.extend(edit.quotas.iter().filter_map(|(quota, limit)| Some((*quota, (*limit)?.into()))));
            draft.set_terms(&id, Some(terms));
            Ok(())
        })
        .await
    }

    /// Deletes a suspended seller's products, and then its keys, warehouses and terms together. The warehouses are empty.
    pub(crate) async fn remove_seller(&self, id: &SellerId) -> Result<(), Error> {
        let (whose, mut after) = (SellerScope::Seller(id.clone()), None);
        while let products = self
            .ledger
            .product_records(&whose, &[], after.as_ref().map(|sku| (Some(id), sku)), PRODUCTS_AN_EDIT)
            .await?
            && let Some(last) = products.last()
        {
            after = Some(last.sku.clone());
            self.set(move |draft| {
                Ok(products.iter().try_for_each(|one| draft.delete(Setting::Product(one.clone())))?)
            })
            .await?;
        }
        let id = id.clone();
        self.set(move |draft| {
            let before = draft.next.clone();
            let holdings = before.seller(&id)?;
            if !holdings.terms.suspended {
                return Err(Error::InvalidState(format!("the seller {id} was reinstated meanwhile")));
            }
            let is_own =
                |warehouse: &WarehouseId| before.owner_of(warehouse).is_some_and(|owner| owner.as_ref() == Some(&id));
            let has_own_key = |Actor { key, .. }: &&Actor| {
                holdings.keys.contains(&key.id) || (!key.warehouses.is_empty() && key.warehouses.iter().all(is_own))
            };
            for actor in before.keys.values().map(|actor| &**actor).filter(has_own_key) {
                draft.delete(Setting::Key(actor.key.clone().into()))?;
            }
            for depot in holdings.warehouse_ids().filter_map(|id| before.network.warehouse(id)) {
                draft.delete(Setting::Warehouse(depot.id.clone(), depot.whole().into()))?;
            }
            draft.set_terms(&id, None);
            Ok(())
        })
        .await
    }
}
