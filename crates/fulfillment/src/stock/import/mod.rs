//! Counts from a file: read it, find what a full snapshot leaves out, and write the counts.

mod missing;
mod reading;
mod writing;

use bytes::Bytes;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::{Invalid, WarehouseId};
use stockroute_wire::{ImportQuery, ImportReport};

use self::reading::check_times;
use super::count::count_time;
use crate::{Answer, Call, Error, Service, operation::Operation};

/// Kept under an idempotency key. A repeat of an unfinished import uses the same time, so it skips what was done.
#[derive(Serialize, Deserialize)]
struct Progress {
    counted_at: Option<Timestamp>,
    report: Option<ImportReport>,
}

impl Service {
    pub async fn import(&self, call: &Call, query: &ImportQuery, bytes: Bytes) -> Result<Answer<ImportReport>, Error> {
        if query.max_missing_percent > Some(100) {
            return Err(Invalid::field("max_missing_percent", "must be from 0 to 100").into());
        }
        self.durability.require_ledger()?;
        let now = self.matrix.partitions()[0].status().await.map_or_else(|_| self.now(), |status| status.now);
        let mut counted_at = query.counted_at.map(|given| count_time(given, now)).transpose()?;
        let (digest, mut file) = self.read_file(&call.actor, query, bytes).await?;
        let operation = if query.dry_run { Operation::minted() } else { self.operation(call, &(query, digest)) };
        match self.recall(&operation).await? {
            Some(Progress { report: Some(report), .. }) => return Ok(operation.replay(report)),
            Some(begun) => counted_at = begun.counted_at,
            None => {}
        }

        let mut warehouses: Vec<_> =
            file.counts.chunk_by(|a, b| a.warehouse == b.warehouse).map(|run| run[0].warehouse.clone()).collect();
        if warehouses.is_empty() {
            warehouses.extend(query.warehouse.clone());
        }
        self.barrier_at(&warehouses).await?;
        check_times(&mut file, counted_at, now)?;
        let missing = match query.missing {
            Some(_) => self.missing_cells(&file, &warehouses, query, counted_at).await?,
            None => Vec::new(),
        };
        if let Some(receipt) = operation.receipt(&Progress { counted_at, report: None }, now)?
            && !self.ledger.claim_receipt(&receipt, now).await?
        {
            counted_at = self.recall::<Progress>(&operation).await?.ok_or(Error::InProgress)?.counted_at;
        }

        let report = self.apply_file(&call.actor, file, &missing, counted_at.unwrap_or(now), query.dry_run).await?;
        self.barrier_at(&warehouses).await?;
        let progress = Progress { counted_at, report: Some(ImportReport { counted_at, ..report }) };
        self.remember(&operation, &progress).await?;
        Ok(Answer::fresh(progress.report.unwrap_or_default()))
    }

    async fn barrier_at(&self, warehouses: &[WarehouseId]) -> Result<(), Error> {
        for partition in self.matrix.partitions() {
            if warehouses.iter().any(|id| self.matrix.of(id.bucket()).number == partition.number) {
                self.durability.barrier(partition).await?;
            }
        }
        Ok(())
    }
}
