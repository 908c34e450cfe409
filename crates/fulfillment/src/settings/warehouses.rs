use stockroute_ledger::{CellFilter, current::Setting};
use stockroute_model::{
    WarehouseId,
    supply::{first_in_use, open_transfer},
    v2::Warehouse,
};
use stockroute_routing::Depot;
use stockroute_wire::{Page, PageQuery, current::StoredWarehouse, json_bytes};
use tokio::time::Instant;

use super::{Saved, Settings, doubts, page};
use crate::{Actor, Error, Precondition, Work};

/// Every node reads and compiles a warehouse that has changed, so its bytes cost as much as this many others.
const WEIGHT_OF_BYTES: usize = 8;

impl Settings {
    pub fn warehouses(&self, actor: &Actor, query: &PageQuery) -> Result<Page<StoredWarehouse>, Error> {
        let settings = self.current();
        let own = settings.network.warehouses().filter(|depot| actor.sees(depot));
        Ok(page(own.map(|depot| (depot.id.clone(), depot)), query, |_, depot| stored(depot))?)
    }

    pub fn warehouse(&self, actor: &Actor, id: &WarehouseId) -> Result<StoredWarehouse, Error> {
        actor.warehouse(&self.current().network, id).map(stored)
    }

    pub async fn put_warehouse(
        &self,
        actor: &Actor,
        id: &WarehouseId,
        mut warehouse: Warehouse,
        only_if: Precondition,
    ) -> Result<Saved<StoredWarehouse>, Error> {
        warehouse.seller = actor.owner(warehouse.seller)?;
        actor.share.charge(Work::Bytes(WEIGHT_OF_BYTES * json_bytes(&warehouse)));
        actor.share.spend(Work::Change(0)).await;
        let (actor, id, matrix) = (actor.clone(), id.clone(), self.matrix.clone());
        let put = self.set(move |draft| {
            let _timed = actor.share.stopwatch();
            let is_new = draft.next.network.warehouse(&id).is_none();
            let is_anothers = draft.next.owner_of(&id).is_some_and(|owner| *owner != warehouse.seller);
            if is_anothers && actor.is_scoped() {
                return Err(Error::NotFound(format!(
                    "warehouse {id} of yours, and the id is not free; choose another"
                )));
            } else if is_anothers && is_new {
                return Err(Error::InvalidState(format!(
                    "{id} was another owner's warehouse, whose history would come with the id; choose another"
                )));
            } else if is_anothers && let Some(transfer) = matrix.with_pools(&id, open_transfer) {
                return Err(Error::InvalidState(format!(
                    "{id} cannot change its owner while the transfer {transfer} is open; receive or close that first"
                )));
            }
            only_if.check(draft.next.network.warehouse(&id).map(Depot::whole).as_ref(), &warehouse)?;
            // Before it is compiled, which takes many times its bytes.
            if let Some(seller) = &actor.key.seller {
                let (before, mut after) = (draft.next.holdings(seller), draft.next.holdings(seller));
                after.set_warehouse(id.clone(), Some(&warehouse));
                after.check_growth(seller, &before)?;
            }
            let stored_rules = draft.next.network.warehouse(&id).into_iter().flat_map(|depot| depot.warehouse.doubts());
            doubts::refuse_new(warehouse.doubts(), stored_rules)?;
            draft.put(Setting::Warehouse(id.clone(), warehouse.clone().into()))?;
            Ok((stored(actor.warehouse(&draft.next.network, &id)?), is_new))
        });
        put.await.map(|(value, is_new)| Saved { value, is_new })
    }

    pub async fn delete_warehouse(&self, actor: &Actor, id: &WarehouseId) -> Result<(), Error> {
        actor.warehouse(&self.current().network, id)?;
        actor.share.spend(Work::Change(0)).await;
        self.durability.barrier(self.matrix.of(id.bucket())).await?;
        let in_use = CellFilter { in_use: true, ..CellFilter::default() };
        if let Some(cell) = actor.share.search(self.ledger.cells(id, &in_use, None, 1)).await?.first() {
            return Err(Error::InvalidState(format!(
                "{id} still has stock or open orders, such as of {}; empty it first, or set \"active\": false",
                cell.sku
            )));
        }
        self.matrix.of(id.bucket()).refresh(Some(Instant::now())).await?;
        if let Some(sku) = self.matrix.with_pools(id, first_in_use) {
            return Err(Error::InvalidState(format!(
                "{id} still has units that are unsellable, incoming or waited for, such as of {sku}; remove them and close \
                 its inbounds first, or set \"active\": false"
            )));
        }
        let (actor, id) = (actor.clone(), id.clone());
        self.set(move |draft| {
            let warehouse = actor.warehouse(&draft.next.network, &id)?.whole();
            Ok(draft.delete(Setting::Warehouse(id.clone(), warehouse.into()))?)
        })
        .await
    }
}

fn stored(depot: &Depot) -> StoredWarehouse {
    StoredWarehouse { id: depot.id.clone(), warehouse: depot.whole(), location: depot.place.clone() }
}
