//! Counts from a file. They go in as many small writes, so that checkout is never kept waiting for one.

use std::sync::Arc;

use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt, stream};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use stockroute_ledger::CellFilter;
use stockroute_model::{Action, Cause, Count, Counter, Effect, Invalid, Move, Sku, Units, WarehouseId};
use stockroute_stockfile::{self as stockfile, FileError, StockFile};
use stockroute_wire::{Decimal, ImportChange, ImportQuery, ImportReport, RowNote};

use super::{count::count_time, not_in_future};
use crate::{
    Actor, Answer, Call, Error, Service,
    operation::{Attempts, Operation},
};

/// A few milliseconds of Redis's time.
const ROWS_A_WRITE: usize = 500;
/// One is read from the ledger while the other is committed.
const WRITES_IN_FLIGHT: usize = 2;
const DEFAULT_MAX_MISSING_PERCENT: u8 = 50;

/// Kept under an idempotency key. A repeat of an unfinished import uses the same time, so it skips what was done.
#[derive(Serialize, Deserialize)]
struct Progress {
    counted_at: Option<Timestamp>,
    report: Option<ImportReport>,
}

/// What one count did, or would do, to `on_hand`.
#[derive(Clone, Copy)]
struct Verdict {
    effect: Effect,
    before: Option<u32>,
    after: u32,
}

/// The row of a count that `missing=zero` adds.
const NO_ROW: u32 = 0;

impl Service {
    pub async fn import(&self, call: &Call, query: &ImportQuery, bytes: Bytes) -> Result<Answer<ImportReport>, Error> {
        self.require_ledger()?;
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
        for partition in self.matrix.partitions() {
            if warehouses.iter().any(|id| self.matrix.of(id.bucket()).number == partition.number) {
                self.barrier(partition).await?;
            }
        }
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
        let progress = Progress { counted_at, report: Some(report) };
        if let Some(receipt) = operation.receipt(&progress, now)? {
            self.ledger.replace_receipt(&receipt).await?;
        }
        Ok(Answer::fresh(progress.report.unwrap_or_default()))
    }

    async fn read_file(&self, actor: &Actor, query: &ImportQuery, bytes: Bytes) -> Result<(String, StockFile), Error> {
        let network = &self.settings.current().network;
        query.warehouse.as_ref().map(|id| actor.warehouse(network, id)).transpose()?;
        let own = network.warehouses().filter(|depot| actor.sees(depot));
        let options = stockfile::Options {
            warehouse: query.warehouse.clone(),
            warehouses: own
                .map(|depot| (depot.id.clone(), depot.warehouse.name.as_ref().map(ToString::to_string)))
                .collect(),
            encoding: query.encoding.clone(),
            duplicates: query.duplicates.map_or(stockfile::Duplicates::Refuse, |_| stockfile::Duplicates::Sum),
            decimal: query.decimal.map(|mark| match mark {
                Decimal::Point => stockfile::Decimal::Point,
                Decimal::Comma => stockfile::Decimal::Comma,
            }),
            sheet: query.sheet.clone(),
        };
        let read = move || stockfile::read(&bytes, &options).map(|file| (hex::encode(Sha256::digest(&bytes)), file));
        match tokio::task::spawn_blocking(read).await {
            Ok(Ok(read)) => Ok(read),
            Ok(Err(FileError::TooLarge(limit))) => Err(Error::TooLarge(limit)),
            Ok(Err(FileError::Unreadable(cause))) => Err(Invalid(cause).into()),
            Err(_) => Err(Invalid("the file cannot be read; save it again as CSV".into()).into()),
        }
    }

    /// Counts of zero for the stocked cells that a full snapshot leaves out.
    async fn missing_cells(
        &self,
        file: &StockFile,
        warehouses: &[WarehouseId],
        query: &ImportQuery,
        counted_at: Option<Timestamp>,
    ) -> Result<Vec<stockfile::Count>, Error> {
        let refuse = |why: String| Err(Invalid::field("missing", why).into());
        if file.unplaced > 0 {
            return refuse(format!(
                "{} rows name no cell that can be told, so the file is no full snapshot; a dry run without missing=zero lists them",
                file.unplaced
            ));
        }
        let Some(as_of) = file.counts.iter().filter_map(|count| count.as_of).min().or(counted_at) else {
            return refuse("emptying cells needs counted_at".into());
        };
        let is_in_file = |warehouse: &WarehouseId, sku: &Sku| {
            file.counts.binary_search_by_key(&(warehouse, sku), |count| (&count.warehouse, &count.sku)).is_ok()
                || file.mentioned.binary_search_by_key(&(warehouse, sku), |(warehouse, sku)| (warehouse, sku)).is_ok()
        };
        let (filter, mut missing) = (CellFilter { in_use: true, ..CellFilter::default() }, Vec::new());
        let most = usize::from(query.max_missing_percent.unwrap_or(DEFAULT_MAX_MISSING_PERCENT));
        for warehouse in warehouses {
            let (mut stocked, mut after, before) = (0, None, missing.len());
            while let cells = self.ledger.cells(warehouse, &filter, after.as_ref(), 5_000).await?
                && let Some(last) = cells.last()
            {
                after = Some(last.sku.clone());
                for cell in cells.into_iter().filter(|cell| cell.levels.on_hand > 0) {
                    stocked += 1;
                    if !is_in_file(warehouse, &cell.sku) {
                        let (warehouse, on_hand) = (warehouse.clone(), Units::default());
                        missing.push(stockfile::Count {
                            row: NO_ROW,
                            warehouse,
                            sku: cell.sku,
                            on_hand,
                            as_of: Some(as_of),
                        });
                    }
                }
            }
            let emptied = missing.len() - before;
            if emptied * 100 > stocked * most {
                return refuse(format!(
                    "the file leaves out {emptied} of the {stocked} stocked cells of {warehouse}, more than {most}%, so it \
                     may be truncated; if it is whole, raise max_missing_percent"
                ));
            }
        }
        Ok(missing)
    }

    async fn apply_file(
        &self,
        actor: &Actor,
        file: StockFile,
        missing: &[stockfile::Count],
        counted_at: Timestamp,
        dry_run: bool,
    ) -> Result<ImportReport, Error> {
        let notes = |notes: Vec<stockfile::Note>| {
            notes.into_iter().map(|note| RowNote { row: note.row, reason: note.reason }).collect()
        };
        let mut report = ImportReport {
            layout: file.layout.name().into(),
            dry_run,
            rows: file.rows,
            merged: file.merged,
            skipped: notes(file.skipped),
            warnings: notes(file.warnings),
            errors: notes(file.errors),
            changes: dry_run.then(Vec::new),
            ..ImportReport::default()
        };
        let outdated: Arc<str> = "the cell has a count that is as new or newer".into();
        let runs =
            [&file.counts, missing].into_iter().flat_map(|counts| counts.chunk_by(|a, b| a.warehouse == b.warehouse));
        let chunks: Vec<_> = runs.flat_map(|run| run.chunks(ROWS_A_WRITE)).collect();
        let apply = |index: usize| self.apply_chunk(actor, chunks[index], counted_at, dry_run);
        let mut results = stream::iter(0..chunks.len()).map(apply).buffered(WRITES_IN_FLIGHT);
        for chunk in &chunks {
            for (count, Verdict { effect, before, after }) in
                chunk.iter().zip(results.try_next().await?.unwrap_or_default())
            {
                let row = Some(count.row).filter(|row| *row != NO_ROW);
                match (effect, row) {
                    (Effect::Applied, Some(_)) => report.applied += 1,
                    (Effect::Applied, None) => report.zeroed += 1,
                    (Effect::Unchanged, Some(_)) => report.unchanged += 1,
                    (Effect::Skipped, Some(row)) => report.skipped.push(RowNote { row, reason: outdated.clone() }),
                    (_, None) => {}
                }
                if let Some(changes) = report.changes.as_mut().filter(|_| effect == Effect::Applied) {
                    changes.push(ImportChange {
                        row,
                        warehouse: count.warehouse.clone(),
                        sku: count.sku.clone(),
                        before,
                        after,
                    });
                }
            }
        }
        report.skipped.sort_by_key(|note| note.row);
        report.errors.sort_by_key(|note| note.row);
        Ok(report)
    }

    /// Applies counts of one warehouse, but for those that the ledger already shows to be out of date.
    async fn apply_chunk(
        &self,
        actor: &Actor,
        counts: &[stockfile::Count],
        counted_at: Timestamp,
        dry_run: bool,
    ) -> Result<Vec<Verdict>, Error> {
        let warehouse = &counts[0].warehouse;
        let counted: Vec<_> = counts.iter().map(|count| (&count.sku, count.as_of.unwrap_or(counted_at))).collect();
        let attempts = Attempts::new();
        loop {
            attempts.next()?;
            let (mut verdicts, mut moves, mut sent) = (Vec::new(), Vec::new(), Vec::new());
            for (count, (levels, as_of)) in counts.iter().zip(self.count_bases(warehouse, &counted).await?) {
                let (before, after) =
                    ((levels.version > 0).then_some(levels.on_hand), as_of.project(count.on_hand, &levels));
                let is_new = levels.counted_at < Some(as_of.time);
                let effect = match before == Some(after) {
                    true if levels.counted_at <= Some(as_of.time) => Effect::Unchanged,
                    false if is_new => Effect::Applied,
                    _ => Effect::Skipped,
                };
                if is_new && !dry_run {
                    let action =
                        Action::Count(Count { on_hand: count.on_hand, expected_on_hand: None, as_of: Some(as_of) });
                    moves.push(Move { counter: Counter::Cell(warehouse.clone(), count.sku.clone()), action });
                    sent.push(verdicts.len());
                }
                verdicts.push(Verdict { effect, before, after });
            }
            if moves.is_empty() {
                return Ok(verdicts);
            }
            match self.change(warehouse, &Operation::minted(), Cause::new(&actor.name, "imported"), moves).await? {
                Some(changed) => {
                    sent.into_iter()
                        .zip(changed.value)
                        .for_each(|(index, (_, effect, _))| verdicts[index].effect = effect);
                    return Ok(verdicts);
                }
                None => self.barrier(self.matrix.of(warehouse.bucket())).await?,
            };
        }
    }
}

/// Refuses a file whose time is unknown, and turns rows from the future into errors.
fn check_times(file: &mut StockFile, counted_at: Option<Timestamp>, now: Timestamp) -> Result<(), Invalid> {
    if counted_at.is_none() && file.counts.iter().any(|count| count.as_of.is_none()) {
        return Err(Invalid::field("counted_at", "say when the file's figures were true: a time, or `now`"));
    }
    let impossible: Arc<str> = "as_of is in the future, or before 1970".into();
    let mentioned = file.mentioned.len();
    file.counts.retain_mut(|count| match count.as_of.map(|time| not_in_future("as_of", time, now)).transpose() {
        Ok(time) => {
            count.as_of = time;
            true
        }
        Err(_) => {
            file.errors.push(stockfile::Note { row: count.row, reason: impossible.clone() });
            file.mentioned.push((count.warehouse.clone(), count.sku.clone()));
            false
        }
    });
    if file.mentioned.len() > mentioned {
        file.mentioned.sort_unstable();
    }
    Ok(())
}
