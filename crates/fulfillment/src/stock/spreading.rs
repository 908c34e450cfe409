//! Spreading a hot cell and gathering it again. The rules are in `stockroute_model`'s `Spread`.

use std::{sync::Arc, time::Duration};

use futures_util::future::try_join_all;
use jiff::SignedDuration;
use stockroute_model::{
    Bucket, Cause, Counter, Draw, Invalid, Levels, Move, Reservation, Sku, Spread, Transition, WarehouseId, later,
};
use stockroute_reservation::{Fault, Matrix, Outcome, Write};
use stockroute_wire::{Allowance, BusyCell, Page, SpreadCell, SpreadRequest};
use tokio::time::{Instant, sleep};

use crate::{Actor, Error, Saved, Service, access::SERVICE, operation::deadline};

const MAX_SPREAD_CELLS: usize = 100;
const BUSIEST_SHOWN: usize = 20;
const BALANCE_EVERY: Duration = Duration::from_secs(1);
/// Fewer units than this for each shard stay with the cell, or the last ones would go to and fro.
const LEAST_SHARE: u32 = 8;
/// A crowd may change the levels before a move lands, so it is tried this many times.
const TRIES: u32 = 4;

impl Service {
    pub async fn busiest_cells(&self) -> Result<Page<BusyCell>, Error> {
        self.barrier_all().await?;
        let since = later(self.now(), SignedDuration::from_mins(-1));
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
        let wanted = self.ledger.spread_cells().await?;
        let is_new = !wanted.contains_key(&(warehouse.clone(), sku.clone()));
        if is_new && wanted.len() >= MAX_SPREAD_CELLS {
            return Err(Error::InvalidState(format!("{MAX_SPREAD_CELLS} cells are spread already; gather one first")));
        }
        self.ledger.set_spread(warehouse, sku, Some(shards)).await?;
        self.gather(warehouse, sku).await?;
        self.lend(warehouse, sku, shards, 1).await?;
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

    /// Makes a new hold take from a shard where one has enough, and if it can, from the one beside its home.
    pub(crate) fn draw(&self, hold: &mut Transition) {
        let home = self.matrix.of(hold.reservation.id.bucket()).number;
        let choose = |(counter, shift): &(Counter, stockroute_model::Shift)| {
            let (warehouse, sku) = counter.cell().filter(|_| shift.by.held > 0)?;
            let spread = self.matrix.spread(warehouse, sku)?;
            let able = spread.allowances().filter(|(_, levels)| i64::from(levels.available()) >= shift.by.held);
            let placed = able.map(|(shard, _)| (shard, self.matrix.of(Bucket::new(shard))));
            let (shard, _) = placed
                .filter(|(_, partition)| partition.is_followed().is_ok())
                .max_by_key(|(_, partition)| (partition.number == home, rand::random::<u32>()))?;
            Some(Draw { warehouse: warehouse.clone(), sku: sku.clone(), shard })
        };
        let draws: Vec<_> = hold.shifts.iter().filter_map(choose).collect();
        draws.into_iter().for_each(|draw| hold.draw(draw));
    }

    /// Gathers those of these counters that are spread cells. True if any had units to bring back.
    pub(crate) async fn gather_among(&self, counters: Vec<&Counter>) -> Result<bool, Error> {
        let mut has_moved = false;
        for counter in counters {
            if let Counter::Cell(warehouse, sku) = counter
                && self.matrix.spread(warehouse, sku).is_some_and(|spread| spread.is_active())
            {
                has_moved |= self.gather(warehouse, sku).await?;
            }
        }
        Ok(has_moved)
    }

    /// Whether the cells that refused to sell a hold are spread ones that, as wholes, have its units.
    ///
    /// A sale that lost to a release stays committed in its cell until it is rolled back, while its shard is already
    /// free to give the units to the next hold.
    pub(crate) async fn is_covered(
        &self,
        hold: &Reservation,
        faults: &[(Counter, Fault, Levels)],
    ) -> Result<bool, Error> {
        let claims = hold.claims();
        for (counter, ..) in faults {
            let cell = counter.cell().filter(|(warehouse, sku)| self.matrix.spread(warehouse, sku).is_some());
            let claim = claims.iter().find(|(claimed, _)| claimed.cell() == cell);
            let Some(((warehouse, sku), (_, claim))) = cell.zip(claim) else { return Ok(false) };
            self.barrier_cells(warehouse).await?;
            let whole = self.levels_in_ledger(warehouse, vec![sku.clone()]).await?.remove(sku).unwrap_or_default();
            if i64::from(whole.on_hand) - i64::from(whole.committed) < claim.held {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns once the ledger can answer for a warehouse's cells, whichever partitions they are in.
    pub(crate) async fn barrier_cells(&self, warehouse: &WarehouseId) -> Result<(), Error> {
        if self.matrix.spreads().iter().any(|spread| spread.warehouse == *warehouse && spread.is_active()) {
            self.barrier_orders_at(warehouse).await
        } else {
            self.barrier(self.matrix.of(warehouse.bucket())).await.map(drop)
        }
    }

    /// Finishes transfers that a node left, lends what has come in, and gathers what should not be out.
    pub(crate) async fn balance_spreads(self: Arc<Self>) {
        loop {
            sleep(BALANCE_EVERY).await;
            if let Err(error) = self.balance().await {
                tracing::debug!(%error, "spread cells could not be balanced");
            }
        }
    }

    async fn balance(&self) -> Result<(), Error> {
        self.require_ledger()?;
        let wanted = self.ledger.spread_cells().await?;
        for spread in self.matrix.spreads() {
            let Spread { warehouse, sku, .. } = &spread;
            let is_wanted = wanted.contains_key(&(warehouse.clone(), sku.clone()));
            if spread.spare() > 0 && (!is_wanted || self.matrix.unlent(warehouse, sku) < Some(0)) {
                self.gather(warehouse, sku).await?;
            } else if !spread.deliveries().is_empty() {
                self.deliver(warehouse, sku).await?;
            }
        }
        for ((warehouse, sku), shards) in wanted {
            self.lend(&warehouse, &sku, shards, LEAST_SHARE * u32::from(shards)).await?;
        }
        Ok(())
    }

    /// Asks for half as much after each refusal, so that a crowd on the cell cannot keep it from lending.
    async fn lend(&self, warehouse: &WarehouseId, sku: &Sku, shards: u16, least: u32) -> Result<(), Error> {
        for tries in 0..TRIES {
            let units = self.matrix.unlent(warehouse, sku).unwrap_or_default().max(0).unsigned_abs() >> tries;
            if units < least {
                break;
            }
            if self.transfer(Spread::new(warehouse.clone(), sku.clone()).lend(units, shards)).await? {
                return self.deliver(warehouse, sku).await;
            }
            self.matrix.of(warehouse.bucket()).refresh(None).await?;
        }
        Ok(())
    }

    /// Brings back to a cell all that no hold has. True if there was any.
    async fn gather(&self, warehouse: &WarehouseId, sku: &Sku) -> Result<bool, Error> {
        // A crowd that finds no shard with enough shares one gathering.
        let asked = Instant::now();
        let _one_at_a_time = self.gathering.lock().await;
        for tries in 0..TRIES {
            self.refresh_since(if tries == 0 { asked } else { Instant::now() }).await?;
            let Some(spread) = self.matrix.spread(warehouse, sku).filter(|spread| spread.spare() > 0) else {
                return Ok(tries > 0);
            };
            try_join_all(spread.drains().into_iter().map(|drain| self.transfer(drain)).collect::<Vec<_>>()).await?;
            self.deliver(warehouse, sku).await?;
        }
        Ok(true)
    }

    async fn deliver(&self, warehouse: &WarehouseId, sku: &Sku) -> Result<(), Error> {
        let deliveries = self.ledger.spread(warehouse, sku).await?.map_or_else(Vec::new, |spread| spread.deliveries());
        try_join_all(deliveries.into_iter().map(|moves| self.transfer(moves)).collect::<Vec<_>>()).await.map(drop)
    }

    /// One atomic write, and a wait for the ledger. False if a guard refused it.
    async fn transfer(&self, moves: Vec<Move>) -> Result<bool, Error> {
        self.require_ledger()?;
        let Some(partition) = moves.first().map(|first| self.matrix.of(first.counter.bucket())) else {
            return Ok(false);
        };
        let cause = Some(Cause::new(SERVICE, "spread"));
        match partition.write(&Write { moves, cause, ..Write::new(partition.epoch()?, deadline()) }).await? {
            Outcome::Applied { position, .. } => self.wait_for(partition, position).await.map(|()| true),
            // Another node may have made the same delivery, and the ledger should show it.
            _ => self.barrier(partition).await.map(|_| false),
        }
    }

    async fn expect_cell(&self, actor: &Actor, warehouse: &WarehouseId, sku: &Sku) -> Result<(), Error> {
        actor.warehouse(&self.settings.current().network, warehouse)?;
        self.matrix.of(warehouse.bucket()).refresh(Some(Instant::now())).await?;
        self.matrix.unlent(warehouse, sku).map(drop).ok_or_else(|| Error::NotFound(format!("{sku} in {warehouse}")))
    }

    async fn refresh_all(&self) -> Result<(), Error> {
        self.refresh_since(Instant::now()).await
    }

    async fn refresh_since(&self, since: Instant) -> Result<(), Error> {
        let refreshes: Vec<_> =
            self.matrix.partitions().iter().map(|partition| partition.refresh(Some(since))).collect();
        Ok(try_join_all(refreshes).await.map(drop)?)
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
