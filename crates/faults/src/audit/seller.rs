//! The seller's cells: each change once and in order, and nothing left of those that it deleted.

use super::{Audit, Rule};
use crate::{Levels, books::Counters, catalogue::STALL};

impl Audit<'_> {
    pub(super) fn seller(&mut self) {
        let log = &self.history.seller;
        self.require(log.wrong.is_empty(), Rule::WrongAnswer, format_args!("the seller's {:?}", log.wrong));

        let kept = self.books.sellers_movements.iter().map(|one| (one.sku.clone(), one.on_hand_change, one.version));
        let kept: Vec<_> = kept.collect();
        let agreed = kept.iter().zip(&log.movements).take_while(|(kept, told)| kept == told).count();
        let (found, told) = (kept.get(agreed), log.movements.get(agreed));
        self.require(
            found == told,
            Rule::Drift,
            format_args!("the seller's movement {agreed} is {found:?}, not {told:?}"),
        );

        let cell = |(sku, &(on_hand, _)): (&String, &(i64, i64))| {
            ((STALL.into(), sku.clone()), Levels { on_hand, ..Levels::default() })
        };
        let due: Counters = log.cells.iter().map(cell).collect();
        for (store, cells) in ["the ledger", "Redis"].into_iter().zip(&self.books.sellers_cells) {
            self.require(
                *cells == due,
                Rule::Disagreement,
                format_args!("the seller's cells in {store} are {cells:?}, not {due:?}"),
            );
        }
    }
}
