//! Stock as a CSV file that imports again, hours later, without undoing what was sold in between.

use std::{collections::BTreeSet, sync::Arc};

use futures_util::{Stream, stream};
use jiff::{SignedDuration, Timestamp};
use stockroute_ledger::{Cell, CellFilter, Ledger};
use stockroute_model::{Levels, Sku, WarehouseId, later, supply::StockState};
use stockroute_reservation::Matrix;
use stockroute_stockfile::{Export, ExportRow};
use stockroute_wire::{ExportQuery, current::CellSupply};
use tokio::time::Instant;

use super::{StockLists, pools::supply_of};
use crate::{Actor, Error, Share};

pub(super) const PAGE: usize = 2_000;

struct Exporter {
    ledger: Ledger,
    matrix: Arc<Matrix>,
    /// Only a file of warehouses that have pools has the columns for those.
    shows_supply: bool,
    share: Share,
    file: Export,
    /// Those still to write, the next one last, each with a time by which the ledger had all its changes.
    warehouses: Vec<(WarehouseId, Timestamp)>,
    after: Option<Sku>,
}

impl StockLists {
    pub async fn export(
        &self,
        actor: &Actor,
        query: ExportQuery,
    ) -> Result<impl Stream<Item = Result<Vec<u8>, Error>> + use<>, Error> {
        let ids = self.to_export(actor, &query.warehouse)?;
        let mut times = vec![None; self.matrix.partitions().len()];
        let mut warehouses = Vec::new();
        for id in ids.into_iter().rev() {
            let partition = self.matrix.of(id.bucket());
            let time = match &mut times[usize::from(partition.number)] {
                Some(time) => *time,
                unknown => {
                    let time = self.durability.barrier(partition).await?;
                    partition.refresh(Some(Instant::now())).await?;
                    *unknown.insert(time)
                }
            };
            warehouses.push((id, time));
        }
        let exporter = Exporter {
            ledger: self.ledger.clone(),
            matrix: self.matrix.clone(),
            shows_supply: warehouses.iter().any(|(id, _)| self.matrix.with_pools(id, |pools| !pools.is_empty())),
            share: actor.share.clone(),
            file: Export::default(),
            warehouses,
            after: None,
        };
        Ok(stream::try_unfold(Some(exporter), |exporter| async move {
            let Some(mut exporter) = exporter else { return Ok(None) };
            let page = exporter.page().await?;
            Ok(Some((page, (!exporter.warehouses.is_empty()).then_some(exporter))))
        }))
    }

    /// Those that are named, or else all that the actor sees.
    pub(super) fn to_export(&self, actor: &Actor, named: &[WarehouseId]) -> Result<BTreeSet<WarehouseId>, Error> {
        let network = &self.settings.current().network;
        match named {
            [] => Ok(network.warehouses().filter(|depot| actor.sees(depot)).map(|depot| depot.id.clone()).collect()),
            _ => named.iter().map(|id| Ok(actor.warehouse(network, id)?.id.clone())).collect(),
        }
    }
}

impl Exporter {
    async fn page(&mut self) -> Result<Vec<u8>, Error> {
        let Some((warehouse, time)) = self.warehouses.last() else { return Ok(self.file.page([])) };
        let _turn = self.share.long_work().await;
        let cells = self.ledger.cells(warehouse, &CellFilter::default(), self.after.as_ref(), PAGE).await?;
        let supply = |cell: &Cell| {
            let CellSupply { incoming, waiting, unsellable, backorder_limit, backorder_days, .. } =
                supply_of(&self.matrix, warehouse, &cell.sku);
            let states = [StockState::Damaged, StockState::QualityControl, StockState::SetAside];
            let [damaged, checked, aside] =
                states.map(|state| unsellable.get(&state).map_or(0, |units| u64::from(*units)));
            [incoming, waiting, damaged, checked, aside, backorder_limit.into(), backorder_days.into()]
        };
        // A cell that changed while the export ran is true as of that change.
        let as_of = |cell: &Cell| later(cell.updated_at, SignedDuration::from_micros(1)).max(*time);
        let rows = cells.iter().map(|cell| row(warehouse, &cell.sku, &cell.levels, as_of(cell)));
        let bytes = self.file.page_with_supply(self.shows_supply, rows.zip(cells.iter().map(supply)));
        self.after = cells.into_iter().nth(PAGE - 1).map(|cell| cell.sku);
        if self.after.is_none() {
            self.warehouses.pop();
        }
        Ok(bytes)
    }
}

pub(super) fn row<'a>(warehouse: &'a WarehouseId, sku: &'a Sku, levels: &Levels, as_of: Timestamp) -> ExportRow<'a> {
    ExportRow {
        warehouse,
        sku,
        on_hand: levels.on_hand.into(),
        held: levels.held.into(),
        committed: levels.committed.into(),
        available: levels.available().into(),
        safety_stock: levels.safety_stock.into(),
        unit_cost: levels.unit_cost.into(),
        as_of,
    }
}
