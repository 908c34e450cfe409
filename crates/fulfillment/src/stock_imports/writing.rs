//! A file's counts go in as many small writes, so that checkout is never kept waiting for one.

use std::collections::{BTreeMap, HashSet};

use futures_util::{StreamExt, TryStreamExt, future::try_join, stream};
use jiff::Timestamp;
use stockroute_model::{Action, Cause, Counter, Effect, Levels, Move, Sku};
use stockroute_stockfile::{self as stockfile, Reading};
use tokio::sync::Semaphore;

use super::{
    StockImports,
    report::{CountResult, Report},
};
use crate::{
    Actor, Error, Work,
    attempts::Attempts,
    operation::Operation,
    stock::{Figure, Footing, Meaning},
};

/// A hold may wait while Redis makes such a write. Smaller ones make an import slower.
const ROWS_A_WRITE: usize = 384;
/// One is prepared while one is in Redis. More would keep holds waiting.
const WRITES_AT_WORK: usize = 2;
/// Those at work, and those that wait for the log. On SQLite that wait lasts as long as a window is being written.
const WRITES_IN_FLIGHT: usize = 16;

/// What all the writes of one import share.
pub(super) struct Job<'a> {
    pub(super) actor: &'a Actor,
    pub(super) reading: &'a Reading,
    /// For the rows that have no time of their own.
    pub(super) counted_at: Timestamp,
    pub(super) meaning: Meaning,
    pub(super) dry_run: bool,
}

impl Job<'_> {
    fn figure<'a>(&self, count: &'a stockfile::Count) -> Figure<'a> {
        let negatives = Some(&self.reading.below_zero).filter(|cells| !cells.is_empty());
        let below_zero = negatives.and_then(|cells| cells.get(&(count.warehouse.clone(), count.sku.clone())));
        let units = i64::from(count.on_hand.get()) - below_zero.unwrap_or(&0);
        Figure { sku: &count.sku, units, time: count.as_of.unwrap_or(self.counted_at) }
    }

    /// The change that a count's row makes to its cell's settings, if any.
    fn configuring(&self, count: &stockfile::Count, levels: &Levels) -> Option<Action> {
        let settings = &self.reading.settings;
        let setting = settings[settings.binary_search_by_key(&count.row, |setting| setting.row).ok()?];
        let safety_stock = setting.safety_stock.filter(|units| units.get() != levels.safety_stock);
        let unit_cost = setting.unit_cost.filter(|cost| cost.get() != levels.unit_cost);
        (safety_stock.is_some() || unit_cost.is_some()).then_some(Action::Configure { safety_stock, unit_cost })
    }
}

impl StockImports {
    pub(super) async fn apply_file(
        &self,
        job: &Job<'_>,
        missing: &[stockfile::Count],
        report: &mut Report,
    ) -> Result<(), Error> {
        let counts = [&job.reading.file.counts, missing].into_iter();
        let runs = counts.flat_map(|counts| counts.chunk_by(|a, b| a.warehouse == b.warehouse));
        let chunks: Vec<_> = runs.flat_map(|run| run.chunks(ROWS_A_WRITE)).collect();
        let turns = Semaphore::new(WRITES_AT_WORK);
        let apply = |index: usize| self.apply_chunk(job, chunks[index], &turns);
        let mut results = stream::iter(0..chunks.len()).map(apply).buffered(WRITES_IN_FLIGHT);
        for chunk in &chunks {
            let results = results.try_next().await?.unwrap_or_default();
            chunk.iter().zip(results).for_each(|(count, result)| report.add(count, result));
        }
        Ok(())
    }

    /// Applies rows of one warehouse: their counts, and then the settings of those that were not skipped.
    async fn apply_chunk(
        &self,
        job: &Job<'_>,
        counts: &[stockfile::Count],
        turns: &Semaphore,
    ) -> Result<Vec<CountResult>, Error> {
        let (mut results, footings) = self.apply_counts(job, counts, turns).await?;
        let mut moves = Vec::new();
        for ((count, footing), result) in counts.iter().zip(footings).zip(&mut results) {
            if let Some(action) = job.configuring(count, &footing.levels).filter(|_| result.effect != Effect::Skipped) {
                result.is_configured = true;
                moves.push(Move { counter: Counter::Cell(count.warehouse.clone(), count.sku.clone()), action });
            }
        }
        if !moves.is_empty() && !job.dry_run {
            let (turn, cause) = (turns.acquire().await.ok(), Cause::new(&job.actor.name, "settings"));
            job.actor.share.spend(Work::Rows(moves.len())).await;
            self.durability.keep_bulk_pace().await?;
            self.stock.change_in_turn(&counts[0].warehouse, &Operation::minted(), cause, moves, turn).await?;
        }
        Ok(results)
    }

    /// Leaves out the counts that the ledger already shows to be out of date.
    async fn apply_counts(
        &self,
        job: &Job<'_>,
        counts: &[stockfile::Count],
        turns: &Semaphore,
    ) -> Result<(Vec<CountResult>, Vec<Footing>), Error> {
        let (warehouse, share) = (&counts[0].warehouse, &job.actor.share);
        let figures: Vec<_> = counts.iter().map(|count| job.figure(count)).collect();
        let mut turn = turns.acquire().await.ok();
        share.spend(Work::Rows(counts.len())).await;
        let unedited = if job.reading.is_export { share.search(self.unedited(counts)).await? } else { HashSet::new() };
        let attempts = Attempts::new();
        loop {
            attempts.next()?;
            let (mut results, mut moves, mut sent) = (Vec::new(), Vec::new(), Vec::new());
            let footings = share.search(self.stock.footings(warehouse, &figures, job.meaning));
            let (deleted, footings) = try_join(self.stock.deleted_since(warehouse, &figures), footings).await?;
            for (Figure { sku, .. }, footing) in figures.iter().zip(&footings) {
                let is_new = footing.is_newest() && !deleted.contains(sku);
                let mut result = foresee(footing, is_new);
                if is_new && unedited.contains(sku) {
                    (result.effect, result.after) = (Effect::Unchanged, footing.levels.on_hand);
                } else if is_new && !job.dry_run {
                    let counter = Counter::Cell(warehouse.clone(), Sku::clone(sku));
                    moves.push(Move { counter, action: Action::Count(footing.count()) });
                    sent.push(results.len());
                }
                results.push(result);
            }
            if moves.is_empty() {
                return Ok((results, footings));
            }
            self.durability.keep_bulk_pace().await?;
            self.stock.note_net_counts(warehouse, figures.iter().zip(&footings), job.meaning).await?;
            let cause = Cause::new(&job.actor.name, "imported");
            if let Some(changed) =
                self.stock.change_in_turn(warehouse, &Operation::minted(), cause, moves, turn.take()).await?
            {
                sent.into_iter().zip(changed.value).for_each(|(index, (_, effect, _))| results[index].effect = effect);
                return Ok((results, footings));
            }
            self.stock.barrier_for_counts(warehouse, job.meaning).await?;
        }
    }

    /// The rows of an export that still say what the books said. Nobody has counted those.
    async fn unedited<'a>(&self, rows: &'a [stockfile::Count]) -> Result<HashSet<&'a Sku>, Error> {
        let mut by_time = BTreeMap::<_, Vec<_>>::new();
        rows.iter()
            .filter_map(|row| Some((row.as_of?, row)))
            .for_each(|(time, row)| by_time.entry(time).or_default().push(row));
        let mut unedited = HashSet::new();
        for (time, rows) in by_time {
            let skus: Vec<_> = rows.iter().map(|row| &row.sku).collect();
            let recorded = self.ledger.on_hand_as_recorded(&rows[0].warehouse, &skus, time).await?;
            unedited.extend(
                rows.into_iter().filter(|row| recorded.get(&row.sku) == Some(&row.on_hand.get())).map(|row| &row.sku),
            );
        }
        Ok(unedited)
    }
}

/// What a count will do, by the ledger's levels.
fn foresee(Footing { levels, found, as_of, .. }: &Footing, is_new: bool) -> CountResult {
    let (before, after) = ((levels.version > 0).then_some(levels.on_hand), as_of.project(*found, levels));
    let effect = match before == Some(after) {
        true if levels.counted_at <= Some(as_of.time) => Effect::Unchanged,
        false if is_new => Effect::Applied,
        _ => Effect::Skipped,
    };
    // Units that have left since the count may have been sold before it.
    let has_sold_units = levels.committed > 0 || levels.flow < as_of.flow;
    let short = Levels { on_hand: after, ..*levels }.short();
    CountResult { effect, before, after, short, has_sold_units, is_configured: false }
}
