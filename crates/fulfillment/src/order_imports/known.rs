//! Leaving out the orders that the ledger has already, or may have under another spelling.

use std::collections::HashSet;

use stockroute_model::Label;
use stockroute_wire::{RowNote, current::OrderImportReport};

use super::{OrderImports, reading::Queued};
use crate::Error;

/// A reference that is a number is also looked for with leading zeros, up to this length.
const LONGEST_PADDED: usize = 12;

impl OrderImports {
    /// `numbers` are the file's own references that are numbers, which are all of different orders.
    pub(super) async fn only_new(
        &self,
        batch: Vec<Queued>,
        numbers: &HashSet<Label>,
        report: &mut OrderImportReport,
    ) -> Result<Vec<Queued>, Error> {
        let references = batch.iter().map(|queued| &queued.reference);
        let asked = references.flat_map(|own| spellings(own).into_iter().chain([own.clone()]));
        let (known, mut new) = (self.ledger.skus_by_reference(asked.collect()).await?, Vec::new());
        for queued in batch {
            let is_twin = |other: &Label| known.contains_key(other) && !numbers.contains(other);
            if let Some(skus) = known.get(&queued.reference) {
                report.skipped += 1;
                let lines = queued.order.lines.iter().enumerate();
                for (index, _) in lines.filter(|(_, line)| !line.parts().any(|(sku, _)| skus.contains(sku))) {
                    let reason =
                        "its order is here already without this SKU, and was skipped; add the line with an edit";
                    report.warnings.push(RowNote { row: queued.row_of(index), reason: reason.into() });
                }
            } else if let Some(twin) = spellings(&queued.reference).into_iter().find(is_twin) {
                report.failed += 1;
                let reason = format!(
                    "reference: the order `{twin}` is here already, and a spreadsheet may have dropped the zeros of \
                     one of the two; format the column as text, or give a new order another reference"
                );
                report.errors.push(RowNote { row: queued.row_of(0), reason: reason.into() });
            } else {
                new.push(queued);
            }
        }
        Ok(new)
    }
}

pub(super) fn numbers(queue: &[Queued]) -> HashSet<Label> {
    queue.iter().map(|queued| &queued.reference).filter(|reference| is_number(reference)).cloned().collect()
}

/// A number with every other count of leading zeros.
fn spellings(reference: &Label) -> Vec<Label> {
    if !is_number(reference) {
        return Vec::new();
    }
    let digits = reference.as_str().trim_start_matches('0');
    let padded = (digits.len()..=LONGEST_PADDED).filter_map(|width| format!("{digits:0>width$}").parse().ok());
    padded.filter(|other| other != reference).collect()
}

fn is_number(reference: &Label) -> bool {
    reference.as_str().bytes().all(|byte| byte.is_ascii_digit())
}
