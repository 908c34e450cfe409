//! An operator's view of hot cells: finding one, spreading it and gathering it again.

use jiff::SignedDuration;
use stockroute_model::{Bucket, Invalid, Levels, Sku, Spread, WarehouseId, later};
use stockroute_reservation::Matrix;
use stockroute_wire::{Allowance, BusyCell, Page, SpreadCell, SpreadRequest};
use tokio::time::Instant;

use super::Spreading;
use crate::{Actor, Error, Saved};

const MAX_SPREAD_CELLS: usize = 100;
const BUSIEST_SHOWN: usize = 20;

impl Spreading {
    pub async fn busiest_cells(&self) -> Result<Page<BusyCell>, Error> {
        self.durability.barrier_all().await?;
        let since = later(self.matrix.now(), SignedDuration::from_mins(-1));
        let (busiest, spread) = (self.ledger.busiest(since, BUSIEST_SHOWN).await?, self.ledger.spread_cells().await?);
        let show = |(warehouse, sku, changes, levels): (WarehouseId, Sku, u64, Levels)| {
            let shards = spread.get(&(warehouse.clone(), sku.clone())).copied();
            BusyCell { warehouse, sku, changes, available: levels.available(), shards }
        };
        Ok(Page { items: busiest.into_iter().map(show).collect(), next: None })
    }

    pub async fn spread_cells(&self) -> Result<Page<SpreadCell>, Error> {
        self.refresh_all().await?;
        let cells = self.ledger.spread_cells().await?.into_iter();
        let items = cells.map(|((warehouse, sku), shards)| self.show_spread(warehouse, sku, shards)).collect();
        Ok(Page { items, next: None })
    }

    /// Lends all that is available evenly to the shards.
    pub async fn spread_cell(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        sku: &Sku,
        request: &SpreadRequest,
    ) -> Result<Saved<SpreadCell>, Error> {
        let shards = request.shards.unwrap_or(self.matrix.count());
        if !(1..=Matrix::MAX_PARTITIONS).contains(&shards) {
            return Err(Invalid::field("shards", format_args!("must be from 1 to {}", Matrix::MAX_PARTITIONS)).into());
        }
        self.expect_cell(actor, warehouse, sku).await?;
        if self.is_allocated(warehouse, sku) {
            return Err(Error::InvalidState(format!(
                "{sku} has allocations in {warehouse}, which a spread cell cannot have"
            )));
        }
        let wanted = self.ledger.spread_cells().await?;
        let is_new = !wanted.contains_key(&(warehouse.clone(), sku.clone()));
        if is_new && wanted.len() >= MAX_SPREAD_CELLS {
            return Err(Error::InvalidState(format!("{MAX_SPREAD_CELLS} cells are spread already; gather one first")));
        }
        self.ledger.set_spread(warehouse, sku, Some(shards)).await?;
        self.gather(warehouse, sku).await?;
        self.lend(warehouse, sku, shards, 1).await?;
        // The background task may have lent the units first, and they may still be on their way.
        self.deliver(warehouse, sku).await?;
        self.refresh_all().await?;
        Ok(Saved { value: self.show_spread(warehouse.clone(), sku.clone(), shards), is_new })
    }

    /// Open holds stay in their shards. What they give back is gathered in the background.
    pub async fn gather_cell(&self, actor: &Actor, warehouse: &WarehouseId, sku: &Sku) -> Result<(), Error> {
        // The warehouse of a cell that is listed may have been deleted.
        if !self.ledger.spread_cells().await?.contains_key(&(warehouse.clone(), sku.clone())) {
            self.expect_cell(actor, warehouse, sku).await?;
        }
        self.ledger.set_spread(warehouse, sku, None).await?;
        self.gather(warehouse, sku).await.map(drop)
    }

    async fn expect_cell(&self, actor: &Actor, warehouse: &WarehouseId, sku: &Sku) -> Result<(), Error> {
        actor.warehouse(&self.settings.current().network, warehouse)?;
        self.matrix.of(warehouse.bucket()).refresh(Some(Instant::now())).await?;
        self.matrix.unlent(warehouse, sku).map(drop).ok_or_else(|| Error::NotFound(format!("{sku} in {warehouse}")))
    }

    async fn refresh_all(&self) -> Result<(), Error> {
        self.refresh_since(Instant::now()).await
    }

    fn show_spread(&self, warehouse: WarehouseId, sku: Sku, shards: u16) -> SpreadCell {
        let allowance = |(shard, levels): (u16, &Levels)| {
            let partition = self.matrix.of(Bucket::new(shard)).number;
            Allowance { shard, partition, available: levels.available(), held: levels.held }
        };
        let allowances =
            self.matrix.spread(&warehouse, &sku).iter().flat_map(Spread::allowances).map(allowance).collect();
        SpreadCell { warehouse, sku, shards, allowances }
    }
}
