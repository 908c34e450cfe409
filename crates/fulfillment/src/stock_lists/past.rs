//! The export of stock as it was at some time.

use std::collections::BTreeSet;

use futures_util::{Stream, stream};
use jiff::{Timestamp, tz::TimeZone};
use stockroute_ledger::{Ledger, MovementRow};
use stockroute_model::{Sku, WarehouseId};
use stockroute_stockfile::Export;
use stockroute_wire::current::Moment;

use super::{
    StockLists,
    export::{PAGE, row},
};
use crate::{Actor, Error, Share, checks::not_in_future};

struct PastExporter {
    ledger: Ledger,
    share: Share,
    file: Export,
    time: Timestamp,
    /// Those still to write.
    warehouses: BTreeSet<WarehouseId>,
    /// Within the first of those: the last SKU written, and the position past which its movements are later.
    progress: Option<(Sku, u64)>,
}

impl StockLists {
    /// With no warehouse named, a key that sees all also gets those that have been deleted since.
    pub async fn export_past(
        &self,
        actor: &Actor,
        named: &[WarehouseId],
        as_of: Moment,
    ) -> Result<impl Stream<Item = Result<Vec<u8>, Error>> + use<>, Error> {
        let mut warehouses = self.to_export(actor, named)?;
        self.durability.barrier_all().await?;
        let now = self.matrix.now();
        not_in_future("as_of", as_of.start(&TimeZone::UTC), now)?;
        let (time, turn) =
            (as_of.end(&TimeZone::UTC).min(now.max(as_of.start(&TimeZone::UTC))), actor.share.long_work().await);
        if named.is_empty() && !actor.is_scoped() {
            warehouses.extend(self.ledger.warehouses_that_had_cells().await?);
        }
        let (ledger, share) = (self.ledger.clone(), actor.share.clone());
        let exporter = PastExporter { ledger, share, file: Export::default(), time, warehouses, progress: None };
        for warehouse in &exporter.warehouses {
            exporter.expect_history(warehouse).await?;
        }
        drop(turn);
        Ok(stream::try_unfold(Some(exporter), |exporter| async move {
            let Some(mut exporter) = exporter else { return Ok(None) };
            let page = exporter.page().await?;
            Ok(Some((page, (!exporter.warehouses.is_empty()).then_some(exporter))))
        }))
    }
}

impl PastExporter {
    async fn page(&mut self) -> Result<Vec<u8>, Error> {
        let Some(warehouse) = self.warehouses.first() else { return Ok(self.file.page([])) };
        let _turn = self.share.long_work().await;
        let (after, bound) = match self.progress.take() {
            Some((after, bound)) => (Some(after), bound),
            None => (None, self.ledger.position_after(warehouse, self.time).await?),
        };
        let (last, after) = self.ledger.levels_at(warehouse, (self.time, bound), after.as_ref(), PAGE).await?;
        // Retention may have passed the time meanwhile.
        self.expect_history(warehouse).await?;
        let bytes =
            self.file.page(last.iter().map(|MovementRow { sku, after, .. }| row(warehouse, sku, after, self.time)));
        self.progress = after.map(|sku| (sku, bound));
        if self.progress.is_none() {
            self.warehouses.pop_first();
        }
        Ok(bytes)
    }

    async fn expect_history(&self, warehouse: &WarehouseId) -> Result<(), Error> {
        match self.ledger.levels_known_since(warehouse).await? {
            since if since > self.time => Err(Error::InvalidState(format!(
                "as_of: retention has removed the history of {warehouse} before {since}"
            ))),
            _ => Ok(()),
        }
    }
}
