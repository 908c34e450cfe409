//! What a cell has besides its shelf, and the history of its unsellable units.

use stockroute_changelog::current::supply_event;
use stockroute_model::{
    Sku, WarehouseId,
    supply::{Heading, InboundLine, Pool},
};
use stockroute_reservation::Matrix;
use stockroute_wire::{
    Cursor, MovementsQuery, Page,
    current::{CellSupply, SupplyEvent},
};

use super::StockLists;
use crate::{Actor, Error, checks::at_most};

impl StockLists {
    pub async fn unsellable_movements(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        query: MovementsQuery,
    ) -> Result<Page<SupplyEvent>, Error> {
        actor.warehouse(&self.settings.current().network, warehouse)?;
        at_most("sku", query.sku.len())?;
        let after = Cursor::key(query.after.as_ref())?;
        self.durability.barrier(self.matrix.of(warehouse.bucket())).await?;
        let search =
            self.ledger.unsellable_movements(warehouse, &query.sku, query.newest_first, after, query.limit.probe());
        Ok(Page::of(actor.share.search(search).await?, query.limit, |row| row.position).filter_map(supply_event))
    }
}

/// By the copy of the levels.
pub(super) fn supply_of(matrix: &Matrix, warehouse: &WarehouseId, sku: &Sku) -> CellSupply {
    let mut supply = CellSupply { protected: matrix.allocations(warehouse, sku).protected(), ..CellSupply::default() };
    matrix.of(warehouse.bucket()).each_pool(sku, Some(warehouse), |_, pool, levels, pools| {
        supply.waiting += u64::from(levels.held) + u64::from(levels.committed);
        match pool {
            Pool::Unsellable(state) if levels.on_hand > 0 => _ = supply.unsellable.insert(*state, levels.on_hand),
            Pool::Backorder => (supply.backorder_limit, supply.backorder_days) = (levels.on_hand, levels.unit_cost),
            Pool::Incoming(id) => {
                let heading = Heading::read(pools, &Pool::Inbound(id.clone()));
                supply.incoming +=
                    heading.map_or(0, |heading| u64::from(InboundLine::read(id, &heading, sku, pools).outstanding));
            }
            _ => {}
        }
    });
    supply
}
