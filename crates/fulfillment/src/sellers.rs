//! What an admin does about a seller: its quotas, suspending it, and removing it.

use std::sync::Arc;

use stockroute_model::{SellerId, SellerQuota};
use stockroute_wire::{Page, PageQuery, Seller, SellerEdit};

use crate::{
    Actor, Error,
    events::Events,
    settings::{Holdings, Settings, page},
    stock::Stock,
    supply::SupplyArchive,
};

#[doc(hidden)]
pub struct Sellers {
    pub(crate) settings: Arc<Settings>,
    pub(crate) stock: Arc<Stock>,
    pub(crate) archive: Arc<SupplyArchive>,
    pub(crate) events: Arc<Events>,
}

impl Sellers {
    pub fn sellers(&self, query: &PageQuery) -> Result<Page<Seller>, Error> {
        let settings = self.settings.current();
        let all = settings.sellers.iter().filter(|(_, holdings)| holdings.is_in_use());
        Ok(page(all.map(|(id, holdings)| (id.clone(), holdings)), query, |id, holdings| self.show(id, holdings))?)
    }

    /// A seller's key may read its own.
    pub fn seller(&self, actor: &Actor, id: &SellerId) -> Result<Seller, Error> {
        if actor.is_scoped() && actor.key.seller.as_ref() != Some(id) {
            return Err(Error::NotFound(format!("seller {id}")));
        }
        Ok(self.show(id, self.settings.current().seller(id)?))
    }

    pub async fn edit(&self, actor: &Actor, id: &SellerId, edit: SellerEdit) -> Result<Seller, Error> {
        let suspends = edit.suspended == Some(true);
        self.settings.edit_terms(id, edit).await?;
        if suspends {
            self.events.disable_webhooks(actor, id).await?;
        }
        Ok(self.show(id, &self.settings.current().holdings(id)))
    }

    /// Each part is stored by itself, so a repeat after a failure carries on where this stopped.
    pub async fn remove(&self, actor: &Actor, id: &SellerId) -> Result<(), Error> {
        let settings = self.settings.newest().await?;
        let holdings = settings.seller(id)?;
        if !holdings.terms.suspended {
            return Err(Error::InvalidState(format!("the seller {id} is not suspended; suspend it first")));
        }
        let warehouses: Vec<_> =
            holdings.warehouse_ids().filter(|id| settings.network.warehouse(id).is_some()).collect();
        for warehouse in &warehouses {
            self.stock.require_no_open_order(warehouse).await?;
        }
        for warehouse in &warehouses {
            self.archive.empty(warehouse, &actor.name).await?;
            self.stock.empty(actor, warehouse).await?;
            // A node that had not yet heard of the suspension may have taken one more.
            self.stock.require_no_open_order(warehouse).await?;
        }
        self.events.delete_webhooks(id).await?;
        self.settings.remove_seller(id).await
    }

    fn show(&self, id: &SellerId, holdings: &Holdings) -> Seller {
        let used = |quota| {
            if quota == SellerQuota::Cells { self.stock.quota.cells_of(holdings) } else { holdings.used(quota) }
        };
        Seller::new(id.clone(), holdings.terms.suspended, |quota| (used(quota), holdings.terms.limit(quota)))
    }
}
