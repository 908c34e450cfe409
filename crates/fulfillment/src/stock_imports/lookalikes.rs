//! Warnings of a new SKU that a person would take for another.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use stockroute_reservation::Matrix;
use stockroute_stockfile::{Count, Likeness, Note, StockFile};

use crate::stocked::stocked_skus;

/// As with a file's other notes, only so many different reasons quote a value. The rest share one.
const MOST_QUOTED: usize = 20;
const HOW: &str = "only by case, spacing or a guard character, and is another product";

/// Compares the file's new SKUs with each other, and with those in the warehouses that have these slots.
pub(super) fn warn(file: &mut StockFile, matrix: &Matrix, slots: &HashSet<u32>) {
    let new = || of_new_cells(&file.counts, matrix);
    let (mut first_in_file, mut has_lookalikes) = (HashMap::new(), false);
    for count in new() {
        has_lookalikes |= **first_in_file.entry(Likeness::of(&count.sku)).or_insert(&count.sku) != count.sku;
    }
    if first_in_file.is_empty() {
        return;
    }
    let mut stocked = HashMap::<_, BTreeSet<_>>::new();
    let alike = stocked_skus(matrix, slots).map(|sku| (Likeness::of(&sku), sku));
    for (likeness, sku) in alike.filter(|(likeness, _)| first_in_file.contains_key(likeness)) {
        stocked.entry(likeness).or_default().insert(sku);
    }
    if !has_lookalikes && stocked.iter().all(|(likeness, alike)| alike.contains(first_in_file[likeness])) {
        return;
    }

    let (mut quoting, unquoted) = (HashMap::new(), Arc::<str>::from(format!("the new SKU differs from another {HOW}")));
    for count in new() {
        let likeness = Likeness::of(&count.sku);
        let other = match stocked.get(&likeness) {
            Some(alike) => alike.first().filter(|_| !alike.contains(&count.sku)),
            None => first_in_file.get(&likeness).copied().filter(|first| **first != count.sku),
        };
        let Some(other) = other else { continue };
        if quoting.len() < MOST_QUOTED {
            quoting.entry(other).or_insert_with(|| format!("the new SKU differs from `{other}` {HOW}").into());
        }
        file.warnings.push(Note { row: count.row, reason: Arc::clone(quoting.get(other).unwrap_or(&unquoted)) });
    }
}

fn of_new_cells<'a>(counts: &'a [Count], matrix: &'a Matrix) -> impl Iterator<Item = &'a Count> {
    counts.chunk_by(|a, b| a.warehouse == b.warehouse).flat_map(|run| {
        let exist = matrix.has_cells(&run[0].warehouse, run.iter().map(|count| &count.sku));
        run.iter().zip(exist).filter(|(_, exists)| !exists).map(|(count, _)| count)
    })
}
