//! Which new cells may be made: none of a kit, and a seller's within its quota. A line of an inbound or a transfer, and a
//! figure of an allocation, take as much room as a cell and count as one.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use stockroute_model::{Invalid, SellerId, SellerQuota, Sku, WarehouseId};
use stockroute_reservation::Matrix;
use tokio::{sync::Notify, time::timeout_at};

use crate::{
    Actor, Error,
    attempts::deadline,
    settings::{Holdings, Settings},
};

pub(crate) struct CellQuota {
    matrix: Arc<Matrix>,
    settings: Arc<Settings>,
    making: CellsInTheMaking,
}

/// The cells that requests under way on this node may yet make, by seller.
#[derive(Default)]
struct CellsInTheMaking {
    cells: Mutex<HashMap<SellerId, u64>>,
    ended: Notify,
}

/// Counts a request's new cells against their sellers, until it is dropped. By then the copy of the levels has them.
pub(crate) struct Room<'a> {
    making: &'a CellsInTheMaking,
    cells: HashMap<SellerId, u64>,
}

impl CellQuota {
    pub(crate) fn new(matrix: Arc<Matrix>, settings: Arc<Settings>) -> Self {
        Self { matrix, settings, making: CellsInTheMaking::default() }
    }

    pub(crate) fn cells_of(&self, holdings: &Holdings) -> u64 {
        holdings.warehouse_ids().map(|id| self.matrix.cells_in(id) + self.matrix.supply_lines_in(id)).sum()
    }

    /// Refuses to make the missing ones among these cells if that passes a quota. An admin may pass it.
    ///
    /// If only other requests under way are in the way, it waits for them, as they may fail or make the same cells.
    pub(crate) async fn room_for<'a>(
        &self,
        actor: &Actor,
        cells: impl Iterator<Item = (&'a WarehouseId, &'a Sku)> + Clone,
    ) -> Result<Room<'_>, Error> {
        self.room_with_lines(actor, cells, None).await
    }

    /// As [`Self::room_for`], with so many new lines of inbounds or transfers in a warehouse.
    pub(crate) async fn room_with_lines<'a>(
        &self,
        actor: &Actor,
        cells: impl Iterator<Item = (&'a WarehouseId, &'a Sku)> + Clone,
        lines: Option<(&'a WarehouseId, usize)>,
    ) -> Result<Room<'_>, Error> {
        self.refuse_kits(cells.clone())?;
        let until = deadline();
        loop {
            let another_has_ended = self.making.ended.notified();
            let new = if actor.is_scoped() { self.new_cells(cells.clone(), lines) } else { HashMap::new() };
            if let Some(room) = self.take_room(new)? {
                return Ok(room);
            }
            timeout_at(until, another_has_ended).await.map_err(|_| Error::busy())?;
        }
    }

    /// A kit has no stock of its own. A cell from before its SKU became one can still be emptied.
    fn refuse_kits<'a>(&self, cells: impl Iterator<Item = (&'a WarehouseId, &'a Sku)>) -> Result<(), Invalid> {
        let (network, mut last, mut owner) = (&self.settings.current().network, None, None);
        for (warehouse, sku) in cells {
            if last.replace(warehouse) != Some(warehouse) {
                owner = network.warehouse(warehouse).and_then(|depot| depot.owner());
            }
            if !network.components(owner, sku).is_empty() && !self.matrix.has_cell(warehouse, sku) {
                return Err(Invalid::field(
                    "lines",
                    format_args!("{sku} is a kit, and has no stock of its own; name its parts"),
                ));
            }
        }
        Ok(())
    }

    fn new_cells<'a>(
        &self,
        cells: impl Iterator<Item = (&'a WarehouseId, &'a Sku)>,
        lines: Option<(&'a WarehouseId, usize)>,
    ) -> HashMap<SellerId, u64> {
        let (settings, mut new) = (self.settings.current(), HashMap::<_, u64>::new());
        let missing = cells.filter(|(warehouse, sku)| !self.matrix.has_cell(warehouse, sku));
        for (warehouse, made) in missing.map(|(warehouse, _)| (warehouse, 1)).chain(lines) {
            if let Some(seller) = settings.network.warehouse(warehouse).and_then(|depot| depot.owner()) {
                *new.entry(seller).or_default() += made as u64;
            }
        }
        new.into_iter().map(|(seller, cells)| (seller.clone(), cells)).collect()
    }

    /// None if there is room only without the cells that are in the making.
    fn take_room(&self, cells: HashMap<SellerId, u64>) -> Result<Option<Room<'_>>, Error> {
        let (settings, mut making) = (self.settings.current(), self.making.cells.lock());
        for (seller, new) in &cells {
            let holdings = settings.holdings(seller);
            let (made, others) = (self.cells_of(&holdings), making.get(seller).copied().unwrap_or(0));
            if others > 0 && made + others + new > holdings.terms.limit(SellerQuota::Cells) {
                return Ok(None);
            }
            holdings.check(seller, SellerQuota::Cells, made, made + new)?;
        }
        cells.iter().for_each(|(seller, new)| *making.entry(seller.clone()).or_default() += new);
        Ok(Some(Room { making: &self.making, cells }))
    }
}

impl Drop for Room<'_> {
    fn drop(&mut self) {
        for (seller, new) in &self.cells {
            self.making.cells.lock().entry(seller.clone()).and_modify(|cells| *cells -= new);
            self.making.ended.notify_waiters();
        }
    }
}
