//! Cells and their history, which the ledger answers once it has caught up.

use std::collections::HashMap;

use stockroute_ledger::{CellFilter, MovementRow};
use stockroute_model::{EventKind, SERVICE, WarehouseId};
use stockroute_wire::{Cell, Cursor, LevelChange, Movement, MovementsQuery, Page, StockQuery};

use crate::{Actor, Error, Service, checks::at_most};

const MAX_WAITING_LISTED: usize = 100;

impl Service {
    pub async fn cells(&self, actor: &Actor, warehouse: &WarehouseId, query: StockQuery) -> Result<Page<Cell>, Error> {
        actor.warehouse(&self.settings.current().network, warehouse)?;
        let StockQuery { sku: skus, search, short, after, limit } = query;
        at_most("sku", skus.len())?;
        let after = Cursor::key(after.as_ref())?;
        self.barrier_cells(warehouse).await?;
        let filter = CellFilter { skus, search, short, in_use: false };
        let found = self.ledger.cells(warehouse, &filter, after.as_ref(), limit.probe()).await?;
        let mut page =
            Page::of(found, limit, |cell| cell.sku.clone()).map(|cell| Cell::new(warehouse, cell.sku, &cell.levels));
        self.list_waiting(warehouse, &mut page.items).await?;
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
        self.barrier_cells(warehouse).await?;
        let found =
            self.ledger.movements(warehouse, &query.sku, query.newest_first, after, query.limit.probe()).await?;
        Ok(Page::of(found, query.limit, |row| row.position).map(|row| movement(actor, row)))
    }

    /// Names the reservations that each short cell affects.
    pub(super) async fn list_waiting(&self, warehouse: &WarehouseId, cells: &mut [Cell]) -> Result<(), Error> {
        let short: Vec<_> = cells.iter().filter(|cell| cell.levels.short > 0).map(|cell| &cell.sku).collect();
        if short.is_empty() {
            return Ok(());
        }
        self.barrier_orders_at(warehouse).await?;
        let mut waiting = HashMap::<_, Vec<_>>::new();
        for (sku, id) in self.ledger.waiting_for(warehouse, &short, MAX_WAITING_LISTED).await? {
            waiting.entry(sku).or_default().push(id);
        }
        cells.iter_mut().for_each(|cell| cell.reservations = waiting.remove(&cell.sku).unwrap_or_default());
        Ok(())
    }
}

pub(crate) fn movement(viewer: &Actor, row: MovementRow) -> Movement {
    // Units arrive by a re-route because another warehouse rejected them, and its key is not this one's to know.
    let is_anothers = viewer.is_scoped() && row.reason == EventKind::Rerouted.as_str() && row.by.promised() > 0;
    Movement {
        time: row.recorded_at,
        occurred_at: row.occurred_at,
        warehouse: row.warehouse,
        sku: row.sku,
        reason: row.reason,
        note: row.note,
        actor: if is_anothers { SERVICE.into() } else { row.actor },
        reservation: row.reservation,
        change: LevelChange { on_hand: row.by.on_hand, held: row.by.held, committed: row.by.committed },
        levels: (&row.after).into(),
    }
}
