//! Gathers what the rows say, then settles the cells that several rows name.

use std::{collections::BTreeMap, mem};

use stockroute_model::{Sku, Units, WarehouseId};

use crate::{
    Count, Duplicates, Layout, Note, StockFile,
    reason::{Cause, Reasons, Remark},
};

/// More would cost a file of nothing but errors much memory, and nobody reads so many.
const MOST_ERROR_SKUS: usize = 1_000;

pub(crate) struct Tally {
    file: StockFile,
    reasons: Reasons,
    /// The cells of rows that were left out, and why.
    gaps: Vec<(WarehouseId, Sku, Gap)>,
    duplicates: Duplicates,
    error_skus: BTreeMap<u32, Sku>,
    /// As in [`Reading`](crate::Reading). None unless negatives are kept.
    below_zero: Option<BTreeMap<(WarehouseId, Sku), i64>>,
}

/// In order of weight, for a cell that has both.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Error,
    Skipped,
}

impl Tally {
    pub(crate) fn new(layout: Layout, duplicates: Duplicates, keeps_negatives: bool) -> Self {
        let file = StockFile {
            layout,
            rows: 0,
            counts: Vec::new(),
            merged: 0,
            skipped: Vec::new(),
            warnings: Vec::new(),
            errors: Vec::new(),
            mentioned: Vec::new(),
            unplaced: 0,
        };
        let below_zero = keeps_negatives.then(BTreeMap::new);
        Self {
            file,
            reasons: Reasons::default(),
            gaps: Vec::new(),
            duplicates,
            error_skus: BTreeMap::new(),
            below_zero,
        }
    }

    pub(crate) fn rows(&self) -> u32 {
        self.file.rows
    }

    pub(crate) fn errors(&self) -> usize {
        self.file.errors.len()
    }

    /// Notes the SKU of a row that is in error.
    pub(crate) fn name_error(&mut self, row: u32, sku: &Sku) {
        if self.error_skus.len() < MOST_ERROR_SKUS {
            self.error_skus.insert(row, sku.clone());
        }
    }

    /// In the file's order.
    pub(crate) fn counts(&self) -> &[Count] {
        &self.file.counts
    }

    pub(crate) fn count(&mut self, count: Count) {
        self.file.rows += 1;
        self.file.counts.push(count);
    }

    /// False if a negative figure is to count as zero.
    pub(crate) fn keep_negative(&mut self, cell: (WarehouseId, Sku), units: i64) -> bool {
        let Some(cells) = &mut self.below_zero else { return false };
        let kept = cells.entry(cell).or_default();
        *kept = if self.duplicates == Duplicates::Sum { *kept + units } else { units.max(*kept) };
        true
    }

    pub(crate) fn take_negatives(&mut self) -> BTreeMap<(WarehouseId, Sku), i64> {
        self.below_zero.take().unwrap_or_default()
    }

    pub(crate) fn leave_out(&mut self, row: u32, remark: Remark<'_>, cell: Option<(WarehouseId, Sku)>) {
        self.file.rows += 1;
        let (notes, gap) = if remark.cause.is_ordinary() {
            (&mut self.file.skipped, Gap::Skipped)
        } else {
            (&mut self.file.errors, Gap::Error)
        };
        notes.push(Note { row, reason: self.reasons.word(remark) });
        self.gaps.extend(cell.map(|(warehouse, sku)| (warehouse, sku, gap)));
    }

    pub(crate) fn warn(&mut self, row: u32, remark: Remark<'_>) {
        self.file.warnings.push(Note { row, reason: self.reasons.word(remark) });
    }

    /// Records an error whose cell cannot be told.
    pub(crate) fn doubt_cell(&mut self) {
        self.file.unplaced += 1;
    }

    /// Works in place, since the counts are most of a large file's memory. Also answers the SKUs of rows in error.
    pub(crate) fn settle(mut self) -> (StockFile, BTreeMap<u32, Sku>) {
        let mut counts = mem::take(&mut self.file.counts);
        counts.sort_unstable_by(|a, b| cell(a).cmp(&cell(b)).then(a.row.cmp(&b.row)));
        self.gaps.sort_unstable();
        self.gaps.dedup_by(|next, first| (&next.0, &next.1) == (&first.0, &first.1));

        let mut refused = Vec::new();
        let (mut kept, mut start) = (0, 0);
        while let Some(first) = counts.get(start) {
            let end = start + counts[start..].iter().take_while(|count| cell(count) == cell(first)).count();
            match self.merge(&counts[start..end]) {
                Some(on_hand) => {
                    counts[start].on_hand = on_hand;
                    counts.swap(kept, start);
                    kept += 1;
                }
                None => refused.push((first.warehouse.clone(), first.sku.clone())),
            }
            start = end;
        }
        counts.truncate(kept);

        let mut file = self.file;
        file.mentioned = self.gaps.into_iter().map(|(warehouse, sku, _)| (warehouse, sku)).collect();
        file.mentioned.retain(|(warehouse, sku)| counts.binary_search_by_key(&(warehouse, sku), cell).is_err());
        file.mentioned.append(&mut refused);
        file.mentioned.sort_unstable();
        file.mentioned.dedup();
        file.counts = counts;
        file.errors.sort_by_key(|note| note.row);
        file.warnings.sort_by_key(|note| note.row);
        (file, self.error_skus)
    }

    /// The units of one cell from all its rows, or none if they are in error.
    fn merge(&mut self, rows: &[Count]) -> Option<Units> {
        let found = self.gaps.binary_search_by_key(&cell(&rows[0]), |(warehouse, sku, _)| (warehouse, sku));
        match agree(rows, found.ok().map(|index| self.gaps[index].2), self.duplicates) {
            Ok(on_hand) => {
                for later in &rows[1..] {
                    self.file.merged += 1;
                    if self.duplicates == Duplicates::Refuse {
                        self.warn(later.row, Cause::Repeated.into());
                    }
                }
                Some(on_hand)
            }
            Err(cause) => {
                let reason = self.reasons.word(cause.into());
                self.file.errors.extend(rows.iter().map(|count| Note { row: count.row, reason: reason.clone() }));
                rows.iter().for_each(|count| self.name_error(count.row, &count.sku));
                None
            }
        }
    }
}

fn agree(rows: &[Count], gap: Option<Gap>, duplicates: Duplicates) -> Result<Units, Cause> {
    let first = &rows[0];
    match (gap, duplicates) {
        // A sum that lacks a bin is too low, and a figure beside an unreadable one may be the wrong one of the two.
        (Some(_), Duplicates::Sum) | (Some(Gap::Error), _) => Err(Cause::OtherRowUnusable),
        _ if rows.iter().any(|count| count.as_of != first.as_of) => Err(Cause::TimesDiffer),
        (_, Duplicates::Sum) => {
            let sum: i64 = rows.iter().map(|count| i64::from(count.on_hand.get())).sum();
            Units::try_from(sum).map_err(|_| Cause::SumTooLarge)
        }
        _ if rows.iter().any(|count| count.on_hand != first.on_hand) => Err(Cause::FiguresDiffer),
        _ => Ok(first.on_hand),
    }
}

fn cell(count: &Count) -> (&WarehouseId, &Sku) {
    (&count.warehouse, &count.sku)
}
