//! Cells and their history, which the ledger answers once it has caught up.

mod export;
mod past;
mod pools;

use std::{collections::HashMap, sync::Arc};

use stockroute_ledger::{CellFilter, Found, Ledger};
use stockroute_model::WarehouseId;
use stockroute_reservation::Matrix;
use stockroute_wire::{Cursor, Movement, MovementsQuery, Page, StockQuery, current::Cell};
use tokio::time::Instant;

use crate::{
    Actor, Error, checks::at_most, durability::Durability, paging::going_on, settings::Settings, spreading::Spreading,
};

const MAX_WAITING_LISTED: usize = 100;

#[doc(hidden)]
pub struct StockLists {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) ledger: Ledger,
    pub(crate) settings: Arc<Settings>,
    pub(crate) durability: Arc<Durability>,
    pub(crate) spreading: Arc<Spreading>,
}

impl StockLists {
    pub async fn cells(&self, actor: &Actor, warehouse: &WarehouseId, query: StockQuery) -> Result<Page<Cell>, Error> {
        actor.warehouse(&self.settings.current().network, warehouse)?;
        let StockQuery { sku: skus, search, short, after, limit } = query;
        at_most("sku", skus.len())?;
        let after = Cursor::key(after.as_ref())?;
        self.spreading.barrier_cells(warehouse).await?;
        self.matrix.of(warehouse.bucket()).refresh(Some(Instant::now())).await?;
        let filter = CellFilter { skus, search, short, in_use: false };
        let search = self.ledger.search_cells(warehouse, &filter, after.as_ref(), limit.probe());
        let Found { rows, stopped_at } = actor.share.search(search).await?;
        let page = going_on(Page::of(rows, limit, |cell| cell.sku.clone()), stopped_at);
        let mut page = page.map(|cell| Cell::new(warehouse, cell.sku, &cell.levels));
        self.complete(actor, warehouse, &mut page.items).await?;
        Ok(page)
    }

    pub async fn movements(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        query: MovementsQuery,
    ) -> Result<Page<Movement>, Error> {
        actor.warehouse(&self.settings.current().network, warehouse)?;
        at_most("sku", query.sku.len())?;
        let after = Cursor::key(query.after.as_ref())?;
        self.spreading.barrier_cells(warehouse).await?;
        let search =
            self.ledger.search_movements(warehouse, &query.sku, query.newest_first, after, query.limit.probe());
        let Found { rows, stopped_at } = actor.share.search(search).await?;
        Ok(going_on(Page::of(rows, query.limit, |row| row.position), stopped_at).map(|row| actor.view_movement(row)))
    }

    /// Adds what each cell's pools have, and names the reservations that a short one affects.
    pub(crate) async fn complete(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        cells: &mut [Cell],
    ) -> Result<(), Error> {
        self.matrix.of(warehouse.bucket()).refresh(None).await?;
        cells.iter_mut().for_each(|cell| cell.supply = pools::supply_of(&self.matrix, warehouse, &cell.sku));
        let short: Vec<_> = cells.iter().filter(|cell| cell.levels.short > 0).map(|cell| &cell.sku).collect();
        if short.is_empty() {
            return Ok(());
        }
        self.durability.barrier_orders_at(warehouse).await?;
        let mut waiting = HashMap::<_, Vec<_>>::new();
        for (sku, id) in actor.share.search(self.ledger.waiting_for(warehouse, &short, MAX_WAITING_LISTED)).await? {
            waiting.entry(sku).or_default().push(id);
        }
        cells.iter_mut().for_each(|cell| cell.reservations = waiting.remove(&cell.sku).unwrap_or_default());
        Ok(())
    }
}
