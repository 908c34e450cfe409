//! Counts from a file: read it, find what a full snapshot leaves out, and write the counts.

mod lookalikes;
mod missing;
mod reading;
mod report;
mod writing;

use std::{collections::BTreeMap, sync::Arc};

use bytes::Bytes;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_ledger::Ledger;
use stockroute_model::{Invalid, WarehouseId};
use stockroute_reservation::Matrix;
use stockroute_wire::{ImportAnswer, ImportOptions};

use self::{reading::check_times, report::Report, writing::Job};
use crate::{
    Answer, Call, Error,
    durability::Durability,
    operation::{Operation, Receipts},
    settings::Settings,
    stock::{Meaning, Stock, count_time},
};

const CROWDED: &str = "other large imports are running; repeat this one later";

/// Kept under an idempotency key. A repeat of an unfinished import uses the same time, so it skips what was done.
#[derive(Serialize, Deserialize)]
struct ImportState {
    counted_at: Option<Timestamp>,
    report: Option<ImportAnswer>,
}

#[doc(hidden)]
pub struct StockImports {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) ledger: Ledger,
    pub(crate) settings: Arc<Settings>,
    pub(crate) durability: Arc<Durability>,
    pub(crate) receipts: Arc<Receipts>,
    pub(crate) stock: Arc<Stock>,
}

impl StockImports {
    pub async fn import(
        &self,
        call: &Call,
        query: &ImportOptions,
        bytes: Bytes,
    ) -> Result<Answer<ImportAnswer>, Error> {
        if query.max_missing_percent > Some(100) {
            return Err(Invalid::field("max_missing_percent", "must be from 0 to 100").into());
        }
        self.durability.require_ledger()?;
        let now = self.matrix.partitions()[0].status().await.map_or_else(|_| self.matrix.now(), |status| status.now);
        let mut counted_at = query.counted_at.map(|given| count_time(given, now)).transpose()?;
        let meaning = Meaning::of(query.basis, query.orders_through, now)?;
        let (digest, mut reading) = self.read_file(&call.actor, query, bytes).await?;
        if reading.is_export && meaning != Meaning::Shelf {
            return Err(Invalid::field("basis", "an export's on_hand is not net of orders; leave it out").into());
        }
        let file = &mut reading.file;
        let _rows = call.actor.share.keep_rows(file.rows).map_err(|_| Error::Unavailable(CROWDED.into()))?;
        let operation =
            if query.dry_run { Operation::minted() } else { self.receipts.operation(call, &(query, digest)) };
        match self.receipts.recall(&operation).await? {
            Some(ImportState { report: Some(report), .. }) => return Ok(operation.replay(report)),
            Some(begun) => counted_at = begun.counted_at,
            None => {}
        }

        let mut warehouses: Vec<_> =
            file.counts.chunk_by(|a, b| a.warehouse == b.warehouse).map(|run| run[0].warehouse.clone()).collect();
        if warehouses.is_empty() {
            warehouses.extend(query.warehouse.clone());
        }
        self.barrier_at(&warehouses, meaning).await?;
        check_times(file, counted_at, now)?;
        let _room = self
            .stock
            .quota
            .room_for(&call.actor, file.counts.iter().map(|count| (&count.warehouse, &count.sku)))
            .await?;
        let missing = match query.missing {
            Some(_) => call.actor.share.search(self.missing_cells(file, &warehouses, query, counted_at)).await?,
            None => Vec::new(),
        };
        if let Some(receipt) = operation.receipt(&ImportState { counted_at, report: None }, now)?
            && !self.ledger.claim_receipt(&receipt, now).await?
        {
            counted_at = self.receipts.recall::<ImportState>(&operation).await?.ok_or(Error::InProgress)?.counted_at;
        }

        let mut report = Report::begin(&mut reading, query, counted_at);
        let counted_at_or_now = counted_at.unwrap_or(now);
        let job = Job {
            actor: &call.actor,
            reading: &reading,
            counted_at: counted_at_or_now,
            meaning,
            dry_run: query.dry_run,
        };
        self.apply_file(&job, &missing, &mut report).await?;
        self.barrier_at(&warehouses, Meaning::Shelf).await?;
        let state = ImportState { counted_at, report: Some(report.finish()) };
        self.receipts.remember(&operation, &state).await?;
        Ok(Answer::fresh(state.report.unwrap_or_default()))
    }

    async fn barrier_at(&self, warehouses: &[WarehouseId], meaning: Meaning) -> Result<(), Error> {
        let partitions: BTreeMap<_, _> = warehouses.iter().map(|id| (self.matrix.of(id.bucket()).number, id)).collect();
        for warehouse in partitions.into_values() {
            self.stock.barrier_for_counts(warehouse, meaning).await?;
        }
        Ok(())
    }
}
