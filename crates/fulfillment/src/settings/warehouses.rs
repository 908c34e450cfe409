use stockroute_ledger::{CellFilter, Setting};
use stockroute_model::{Warehouse, WarehouseId};
use stockroute_routing::Depot;
use stockroute_wire::{Page, PageQuery, StoredWarehouse};

use super::{Saved, page};
use crate::{Actor, Error, Service};

impl Service {
    pub fn warehouses(&self, actor: &Actor, query: &PageQuery) -> Result<Page<StoredWarehouse>, Error> {
        let settings = self.settings.current();
        let own = settings.network.warehouses().filter(|depot| actor.sees(depot));
        Ok(page(own.map(|depot| (depot.id.clone(), depot)), query)?.map(|(_, depot)| stored(depot)))
    }

    pub fn warehouse(&self, actor: &Actor, id: &WarehouseId) -> Result<StoredWarehouse, Error> {
        actor.warehouse(&self.settings.current().network, id).map(stored)
    }

    pub async fn put_warehouse(
        &self,
        actor: &Actor,
        id: &WarehouseId,
        warehouse: Warehouse,
    ) -> Result<Saved<StoredWarehouse>, Error> {
        let warehouse = Warehouse { seller: actor.owner(warehouse.seller.clone())?, ..warehouse };
        let put = self.set(|draft| {
            let existing = draft.next.network.warehouse(id);
            let is_new = existing.is_none();
            let owner = existing.map(|depot| &depot.warehouse.seller).or(draft.next.retired.get(id));
            let is_anothers = owner.is_some_and(|owner| *owner != warehouse.seller);
            if is_anothers && actor.is_scoped() {
                return Err(Error::NotFound(format!(
                    "warehouse {id} of yours, and the id is not free; choose another"
                )));
            } else if is_anothers && is_new {
                return Err(Error::InvalidState(format!(
                    "{id} was another owner's warehouse, whose history would come with the id; choose another"
                )));
            }
            draft.put(Setting::Warehouse(id.clone(), warehouse.clone().into()))?;
            Ok((stored(actor.warehouse(&draft.next.network, id)?), is_new))
        });
        put.await.map(|(value, is_new)| Saved { value, is_new })
    }

    pub async fn delete_warehouse(&self, actor: &Actor, id: &WarehouseId) -> Result<(), Error> {
        self.warehouse(actor, id)?;
        self.durability.barrier(self.matrix.of(id.bucket())).await?;
        if let Some(cell) =
            self.ledger.cells(id, &CellFilter { in_use: true, ..CellFilter::default() }, None, 1).await?.first()
        {
            return Err(Error::InvalidState(format!(
                "{id} still has stock or open orders, such as of {}; empty it first, or set \"active\": false",
                cell.sku
            )));
        }
        self.set(|draft| {
            let warehouse = actor.warehouse(&draft.next.network, id)?.warehouse.clone();
            Ok(draft.delete(Setting::Warehouse(id.clone(), warehouse.into()))?)
        })
        .await
    }
}

fn stored(depot: &Depot) -> StoredWarehouse {
    StoredWarehouse { id: depot.id.clone(), warehouse: depot.warehouse.clone(), location: depot.place.clone() }
}
