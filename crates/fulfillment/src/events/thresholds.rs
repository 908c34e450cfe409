use stockroute_model::{Units, WarehouseId};
use stockroute_wire::{Cursor, Page, Threshold, Thresholds, ThresholdsQuery};

use crate::{
    Actor, Error, Service,
    checks::{at_most, each_once, some_lines},
};

impl Service {
    pub async fn set_thresholds(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        request: Thresholds,
    ) -> Result<Thresholds, Error> {
        actor.warehouse(&self.settings.current().network, warehouse)?;
        some_lines("lines", request.lines.len())?;
        each_once(request.lines.iter().map(|line| &line.sku))?;
        // Holds that were answered before this must not be judged by the new thresholds.
        self.barrier_cells(warehouse).await?;
        let lines: Vec<_> = request.lines.iter().map(|line| (&line.sku, line.low_stock_threshold.get())).collect();
        self.ledger.set_thresholds(warehouse, &lines).await?;
        Ok(request)
    }

    pub async fn thresholds(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        query: &ThresholdsQuery,
    ) -> Result<Page<Threshold>, Error> {
        actor.warehouse(&self.settings.current().network, warehouse)?;
        at_most("sku", query.sku.len())?;
        let after = Cursor::key(query.after.as_ref())?;
        let found = self.ledger.thresholds(warehouse, &query.sku, after.as_ref(), query.limit.probe()).await?;
        let line = |(sku, units): (_, u32)| {
            Some(Threshold { sku, low_stock_threshold: Units::try_from(i64::from(units)).ok()? })
        };
        Ok(Page::of(found.into_iter().filter_map(line).collect(), query.limit, |line| line.sku.clone()))
    }
}
