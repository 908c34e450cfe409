//! Open orders from another system. They are planned one after another, oldest first, and stored a batch at a time.
//!
//! Two things make each order once. The ledger is asked for its reference, and the write leaves a marker under that
//! reference for as long as the tables may lack it.

mod known;
mod reading;
mod selling;

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use futures_util::future::join_all;
use stockroute_ledger::Ledger;
use stockroute_model::Counter;
use stockroute_reservation::Matrix;
use stockroute_wire::{
    RowNote,
    current::{OrderImportOptions, OrderImportReport, Progress},
};
use tokio::time::Instant;

use self::reading::Queued;
use crate::{
    Answer, Call, Error,
    durability::Durability,
    limits::CustomerLimits,
    operation::{Operation, Receipts},
    planner::{OpenOrderPlanner, OpenPlan, Planner},
    settings::Settings,
    spreading::Spreading,
    transitions::Transitions,
};

/// About as many as fill one script call. Checkout's writes go between one batch and the next.
const BATCH: usize = 250;
/// The tables are waited for this often, which is far sooner than another import's markers would end.
const BARRIER_EVERY: Duration = Duration::from_secs(60);

type Planned = (Queued, Result<OpenPlan, (usize, String)>);

#[doc(hidden)]
pub struct OrderImports {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) ledger: Ledger,
    pub(crate) settings: Arc<Settings>,
    pub(crate) durability: Arc<Durability>,
    pub(crate) receipts: Arc<Receipts>,
    pub(crate) spreading: Arc<Spreading>,
    pub(crate) transitions: Arc<Transitions>,
    pub(crate) planner: Arc<Planner>,
    pub(crate) limits: Arc<CustomerLimits>,
}

impl OrderImports {
    /// If it fails half-way, the same file can be sent again. `tell` hears how many of the orders have been dealt with.
    pub async fn import(
        &self,
        call: &Call,
        options: &OrderImportOptions,
        bytes: Bytes,
        tell: impl Fn(Progress),
    ) -> Result<Answer<OrderImportReport>, Error> {
        self.durability.require_ledger()?;
        let (digest, queue, mut report) = self.read_orders(options, bytes).await?;
        let operation =
            if options.dry_run { Operation::minted() } else { self.receipts.operation(call, &(options, digest)) };
        if let Some(report) = self.receipts.recall(&operation).await? {
            return Ok(operation.replay(report));
        }
        let numbers = known::numbers(&queue);
        let (total, mut queue) = (queue.len(), queue.into_iter());
        let (mut barrier_at, mut dry_planner) = (None::<Instant>, None);
        while queue.len() > 0 {
            tell(Progress { done: total - queue.len(), total });
            if barrier_at.is_none_or(|then| then.elapsed() > BARRIER_EVERY) {
                barrier_at = Some(Instant::now());
                self.durability.barrier_all().await?;
            }
            let batch = self.only_new(queue.by_ref().take(BATCH).collect(), &numbers, &mut report).await?;
            if batch.is_empty() {
                continue;
            }
            self.durability.keep_bulk_pace().await?;
            // Nothing that a dry run plans reaches the copy of the levels, so it keeps one planner to the end.
            let planner = match dry_planner.take() {
                Some(planner) => planner,
                None => self.planner.for_open_orders().await?,
            };
            let (planner, planned) = plan(planner, batch).await?;
            dry_planner = options.dry_run.then_some(planner);
            self.store_batch(call, planned, &mut report).await?;
        }
        [&mut report.errors, &mut report.warnings].into_iter().for_each(|notes| notes.sort_by_key(|note| note.row));
        self.receipts.remember(&operation, &report).await?;
        Ok(Answer::fresh(report))
    }

    async fn store_batch(&self, call: &Call, batch: Vec<Planned>, report: &mut OrderImportReport) -> Result<(), Error> {
        let mut placed = Vec::new();
        for (queued, outcome) in batch {
            match outcome {
                Ok(plan) => placed.push((queued, plan)),
                Err((line, reason)) => {
                    report.failed += 1;
                    report.errors.push(RowNote { row: queued.row_of(line), reason: reason.into() });
                }
            }
        }
        let is_new = match report.dry_run {
            true => vec![true; placed.len()],
            false => {
                let sales: Vec<_> = placed.iter().map(|(queued, open)| self.sell(call, queued, &open.plan)).collect();
                let outcomes = join_all(sales).await;
                self.recall_lent_units(&placed).await?;
                outcomes.into_iter().collect::<Result<_, _>>()?
            }
        };
        for ((queued, open), is_new) in placed.into_iter().zip(is_new) {
            if !is_new {
                report.skipped += 1;
                continue;
            }
            report.imported += 1;
            report.short += u32::from(open.is_short);
            for (line, warehouse, sku) in open.new_cells {
                let reason = format!("{warehouse} had no cell of `{sku}`, so the order waits there for all its units");
                report.warnings.push(RowNote { row: queued.row_of(line as usize), reason: reason.into() });
            }
        }
        Ok(())
    }

    /// An imported order passes no guard, so it may have taken units that a spread cell had lent to its shards.
    async fn recall_lent_units(&self, plans: &[(Queued, OpenPlan)]) -> Result<(), Error> {
        let mut cells = Vec::new();
        for shipment in plans.iter().flat_map(|(_, open)| &open.plan.shipments) {
            cells.extend(shipment.lines.iter().map(|line| Counter::Cell(shipment.warehouse.clone(), line.sku.clone())));
        }
        cells.sort_unstable();
        cells.dedup();
        self.spreading.make_room(cells.iter().collect()).await.map(drop)
    }
}

async fn plan(mut planner: OpenOrderPlanner, batch: Vec<Queued>) -> Result<(OpenOrderPlanner, Vec<Planned>), Error> {
    let work = move || {
        let plans: Vec<_> = batch.iter().map(|queued| planner.plan(&queued.order)).collect();
        (planner, batch.into_iter().zip(plans).collect())
    };
    tokio::task::spawn_blocking(work).await.map_err(|_| Error::busy())
}
