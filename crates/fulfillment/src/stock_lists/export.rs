//! Stock as a CSV file that imports again, hours later, without undoing what was sold in between.

use std::collections::BTreeSet;

use futures_util::{Stream, stream};
use jiff::{SignedDuration, Timestamp};
use stockroute_ledger::{Cell, CellFilter, Ledger};
use stockroute_model::{Sku, WarehouseId, later};
use stockroute_stockfile::{Export, ExportRow};
use stockroute_wire::ExportQuery;

use super::StockLists;
use crate::{Actor, Error, Share};

const PAGE: usize = 2_000;

struct Exporter {
    ledger: Ledger,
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
        let network = &self.settings.current().network;
        let named = query.warehouse.iter().map(|id| Ok(actor.warehouse(network, id)?.id.clone()));
        let mut ids = named.collect::<Result<BTreeSet<_>, Error>>()?;
        if ids.is_empty() {
            ids.extend(network.warehouses().filter(|depot| actor.sees(depot)).map(|depot| depot.id.clone()));
        }
        let mut times = vec![None; self.matrix.partitions().len()];
        let mut warehouses = Vec::new();
        for id in ids.into_iter().rev() {
            let partition = self.matrix.of(id.bucket());
            let time = match &mut times[usize::from(partition.number)] {
                Some(time) => *time,
                unknown => *unknown.insert(self.durability.barrier(partition).await?),
            };
            warehouses.push((id, time));
        }
        let exporter = Exporter {
            ledger: self.ledger.clone(),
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
}

impl Exporter {
    async fn page(&mut self) -> Result<Vec<u8>, Error> {
        let Some((warehouse, time)) = self.warehouses.last() else { return Ok(self.file.page([])) };
        let _turn = self.share.long_work().await;
        let cells = self.ledger.cells(warehouse, &CellFilter::default(), self.after.as_ref(), PAGE).await?;
        let bytes = self.file.page(cells.iter().map(|Cell { sku, levels, updated_at }| ExportRow {
            warehouse,
            sku,
            on_hand: levels.on_hand.into(),
            held: levels.held.into(),
            committed: levels.committed.into(),
            available: levels.available().into(),
            safety_stock: levels.safety_stock.into(),
            unit_cost: levels.unit_cost.into(),
            // A cell that changed while the export ran is true as of that change.
            as_of: later(*updated_at, SignedDuration::from_micros(1)).max(*time),
        }));
        self.after = cells.into_iter().nth(PAGE - 1).map(|cell| cell.sku);
        if self.after.is_none() {
            self.warehouses.pop();
        }
        Ok(bytes)
    }
}
