//! The levels at which a cell is announced as low on stock.

use stockroute_ledger::Found;
use stockroute_model::{SellerQuota, Units, WarehouseId};
use stockroute_wire::{Cursor, Page, Threshold, Thresholds, ThresholdsQuery};

use super::Stock;
use crate::{
    Actor, Error, Work,
    checks::{at_most, each_once, some_lines},
    paging::going_on,
};

impl Stock {
    pub async fn set_thresholds(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        request: Thresholds,
    ) -> Result<Thresholds, Error> {
        actor.warehouse(&self.settings.current().network, warehouse)?;
        some_lines("lines", request.lines.len())?;
        each_once(request.lines.iter().map(|line| &line.sku))?;
        actor.share.spend(Work::Change(request.lines.len())).await;
        self.check_threshold_quota(actor, warehouse, &request.lines).await?;
        // Holds that were answered before this must not be judged by the new thresholds.
        self.spreading.barrier_cells(warehouse).await?;
        let lines: Vec<_> = request.lines.iter().map(|line| (&line.sku, line.low_stock_threshold.get())).collect();
        self.ledger.set_thresholds(warehouse, &lines).await?;
        Ok(request)
    }

    /// A threshold needs no cell, so a seller could keep any number. It may have as many as it may have cells.
    async fn check_threshold_quota(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        lines: &[Threshold],
    ) -> Result<(), Error> {
        let settings = self.settings.current();
        let owner = settings.network.warehouse(warehouse).and_then(|depot| depot.owner()).filter(|_| actor.is_scoped());
        let set = lines.iter().filter(|line| line.low_stock_threshold.get() > 0).map(|line| line.sku.clone());
        let skus: Vec<_> = set.filter(|sku| !self.matrix.has_cell(warehouse, sku)).collect();
        let Some(seller) = owner.filter(|_| !skus.is_empty()) else { return Ok(()) };
        let (holdings, _turn) = (settings.holdings(seller), actor.share.long_work().await);
        let kept = self.ledger.count_thresholds(&holdings.warehouse_ids().collect::<Vec<_>>()).await?;
        let new = skus.len() - self.ledger.thresholds(warehouse, &skus, None, skus.len()).await?.len();
        let (after, limit) = (kept + new as u64, holdings.terms.limit(SellerQuota::Cells));
        if new > 0 && after > limit {
            return Err(Error::InvalidState(format!(
                "the quota `cells` of the seller {seller} is {limit}, and this would take its thresholds to {after}; set \
                 those that are not needed to 0, or ask an admin to raise it"
            )));
        }
        Ok(())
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
        let search = self.ledger.search_thresholds(warehouse, &query.sku, after.as_ref(), query.limit.probe());
        let Found { rows, stopped_at } = actor.share.search(search).await?;
        let line = |(sku, units): (_, u32)| {
            Some(Threshold { sku, low_stock_threshold: Units::try_from(i64::from(units)).ok()? })
        };
        Ok(going_on(
            Page::of(rows.into_iter().filter_map(line).collect(), query.limit, |line| line.sku.clone()),
            stopped_at,
        ))
    }
}
