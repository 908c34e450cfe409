//! What a shelf owes to waiting orders.
//!
//! A cell *owes* its backorders, and the arrived units of its inbounds. After every move the script sets aside as much
//! of that as is free, and counts it as held. So no rise of the stock, whatever made it, is ever on sale to anyone else.

use std::collections::{BTreeMap, BTreeSet};

use super::{Pool, allocation::with_protections, shift};
use crate::{Action, Counter, Delta, Guard, Move};

/// Adds to a write's moves what they mean for the cells' debts, and for the units that they protect.
///
/// The debts go first, and take effect with the cell's next move, so a receipt is one movement that never shows its
/// units as available. A cell that has no move is given an empty one, as is one that gets unsellable units, so that it
/// exists.
pub fn with_debts(moves: Vec<Move>) -> Vec<Move> {
    if moves.iter().any(|one| one.counter.is_pool()) { with_protections(with_owed(moves)) } else { moves }
}

fn with_owed(mut moves: Vec<Move>) -> Vec<Move> {
    let mut debts = BTreeMap::<Counter, i64>::new();
    for Move { counter, action } in &moves {
        let Some((warehouse, pool, sku)) = counter.pool() else { continue };
        let units = match (pool, action) {
            (Pool::Backorder, Action::Shift(shift)) => shift.by.promised(),
            (Pool::Arrived(_), Action::Shift(shift)) => shift.by.on_hand,
            (Pool::Unsellable(_), Action::Shift(_) | Action::Count(_)) if *action != Action::DELETE => 0,
            _ => continue,
        };
        *debts.entry(Counter::Cell(warehouse, sku.clone())).or_default() += units;
    }
    if debts.is_empty() {
        return moves;
    }
    let moved: BTreeSet<_> = moves.iter().map(|one| &one.counter).collect();
    let unmoved: Vec<_> = debts.keys().filter(|cell| !moved.contains(cell)).cloned().collect();
    moves.extend(unmoved.into_iter().map(|cell| shift(cell, Delta::ZERO, Guard::None)));
    let owing = debts.into_iter().filter(|(_, units)| *units != 0);
    owing.map(|(counter, units)| Move { counter, action: Action::owe(units) }).chain(moves).collect()
}
