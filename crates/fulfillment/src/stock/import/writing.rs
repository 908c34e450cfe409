//! A file's counts go in as many small writes, so that checkout is never kept waiting for one.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};
use jiff::Timestamp;
use stockroute_model::{Action, Cause, Count, Counter, Effect, Move};
use stockroute_stockfile::{self as stockfile, StockFile};
use stockroute_wire::{ImportChange, ImportReport, RowNote};

use super::missing::NO_ROW;
use crate::{
    Actor, Error, Service,
    operation::{Attempts, Operation},
};

/// A hold may wait while Redis makes such a write. Smaller ones make an import slower.
const ROWS_A_WRITE: usize = 384;
/// One is read from the tables, one is in Redis and one is logged. More would keep holds waiting, and gain little.
const WRITES_IN_FLIGHT: usize = 3;

/// What one count did, or would do, to `on_hand`.
#[derive(Clone, Copy)]
struct Verdict {
    effect: Effect,
    before: Option<u32>,
    after: u32,
}

impl Service {
    pub(super) async fn apply_file(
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
        let spent: Arc<str> =
            "the cell has a count that is as new as the row's as_of, or newer; edit a new export".into();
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
                    (Effect::Skipped, Some(row)) => {
                        let reason = if count.as_of.is_some() { &spent } else { &outdated };
                        report.skipped.push(RowNote { row, reason: reason.clone() });
                    }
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
            self.durability.keep_bulk_pace().await?;
            match self.change(warehouse, &Operation::minted(), Cause::new(&actor.name, "imported"), moves).await? {
                Some(changed) => {
                    sent.into_iter()
                        .zip(changed.value)
                        .for_each(|(index, (_, effect, _))| verdicts[index].effect = effect);
                    return Ok(verdicts);
                }
                None => self.durability.barrier(self.matrix.of(warehouse.bucket())).await?,
            };
        }
    }
}
