//! Accounting for every row of a file, and every column.

use std::{mem::take, sync::Arc};

use jiff::Timestamp;
use stockroute_model::Effect;
use stockroute_stockfile::{self as stockfile, Reading};
use stockroute_wire::{ImportAnswer, ImportChange, ImportOptions, RowNote, RowSku, ShortCell, UsedColumn};

use super::missing::NO_ROW;

const OUTDATED: &str = "the cell has a count that is as new or newer, or was deleted since";
const SPENT: &str = "the cell has a count that is as new as the row's as_of, or newer; edit a new export";
const TAKEN_OFF_TWICE: &str = "the cell has or had sold units, and this layout's figure is net of orders, so they may be taken \
    off twice; use basis=available if its source knows of those orders, or else basis=on_hand";

/// What one count did to its cell, or would do.
#[derive(Clone, Copy)]
pub(super) struct CountResult {
    pub(super) effect: Effect,
    /// Of `on_hand`. None for a new cell.
    pub(super) before: Option<u32>,
    pub(super) after: u32,
    /// The promised units that are then not there.
    pub(super) short: u32,
    pub(super) has_sold_units: bool,
    pub(super) is_configured: bool,
}

pub(super) struct Report {
    answer: ImportAnswer,
    outdated: Arc<str>,
    spent: Arc<str>,
    /// For a layout that is net, unless the caller has said what its figures mean.
    taken_off_twice: Option<Arc<str>>,
}

impl Report {
    /// Takes the notes out of the reading.
    pub(super) fn begin(reading: &mut Reading, query: &ImportOptions, counted_at: Option<Timestamp>) -> Self {
        let notes = |notes: &mut Vec<stockfile::Note>| {
            take(notes).into_iter().map(|note| RowNote { row: note.row, reason: note.reason }).collect()
        };
        let (file, mut answer) = (&mut reading.file, ImportAnswer::default());
        (answer.layout, answer.dry_run, answer.counted_at) = (reading.layout.into(), query.dry_run, counted_at);
        (answer.rows, answer.merged) = (file.rows, file.merged);
        answer.skipped = notes(&mut file.skipped);
        answer.warnings = notes(&mut file.warnings);
        answer.errors = notes(&mut file.errors);
        answer.error_skus = take(&mut reading.error_skus).into_iter().map(|(row, sku)| RowSku { row, sku }).collect();
        answer.used_columns =
            take(&mut reading.used_columns).into_iter().map(|used| UsedColumn::new(used.title, used.read_as)).collect();
        answer.ignored_columns = take(&mut reading.ignored_columns);
        answer.changes = query.dry_run.then(Vec::new);
        let taken_off_twice = (reading.is_net && query.basis.is_none()).then(|| TAKEN_OFF_TWICE.into());
        Self { answer, outdated: OUTDATED.into(), spent: SPENT.into(), taken_off_twice }
    }

    pub(super) fn add(&mut self, count: &stockfile::Count, result: CountResult) {
        let CountResult { effect, before, after, short, has_sold_units, is_configured } = result;
        let (answer, row) = (&mut self.answer, Some(count.row).filter(|row| *row != NO_ROW));
        match (effect, row) {
            (Effect::Applied, Some(_)) => answer.applied += 1,
            (Effect::Applied, None) => answer.zeroed += 1,
            (Effect::Unchanged, Some(_)) => answer.unchanged += 1,
            (Effect::Skipped, Some(row)) => {
                let reason = if count.as_of.is_some() { &self.spent } else { &self.outdated };
                answer.skipped.push(RowNote { row, reason: reason.clone() });
            }
            (_, None) => {}
        }
        answer.configured += u32::from(is_configured);
        if has_sold_units && effect != Effect::Skipped {
            answer.warnings.extend(row.zip(self.taken_off_twice.clone()).map(|(row, reason)| RowNote { row, reason }));
        }
        if short > 0 && effect == Effect::Applied {
            answer.short.push(ShortCell { warehouse: count.warehouse.clone(), sku: count.sku.clone(), short });
        }
        if let Some(changes) = answer.changes.as_mut().filter(|_| effect == Effect::Applied) {
            changes.push(ImportChange {
                row,
                warehouse: count.warehouse.clone(),
                sku: count.sku.clone(),
                before,
                after,
            });
        }
    }

    pub(super) fn finish(mut self) -> ImportAnswer {
        for notes in [&mut self.answer.skipped, &mut self.answer.warnings, &mut self.answer.errors] {
            notes.sort_by_key(|note| note.row);
        }
        self.answer
    }
}
