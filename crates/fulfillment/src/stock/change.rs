//! What every change to a warehouse's cells shares: one atomic write, answered once the ledger has it.

use std::collections::BTreeMap;

use stockroute_ledger::CellFilter;
use stockroute_model::{
    Action, Attempt, Cause, Counter, Effect, Invalid, Levels, Move, Shortage, Sku, Units, WarehouseId,
};
use stockroute_reservation::{Fault, Mark, Outcome, Write};
use stockroute_wire::{Cell, Cells};

use crate::{
    Answer, Error, Service,
    operation::{Attempts, Operation, deadline},
};

/// The cells of a change, in the order of its moves.
pub(super) type Changed = Answer<Vec<(Sku, Effect, Levels)>>;

impl Service {
    /// None if a count's basis went stale on the way, and must be worked out again.
    pub(super) async fn change(
        &self,
        warehouse: &WarehouseId,
        operation: &Operation,
        cause: Cause,
        moves: Vec<Move>,
    ) -> Result<Option<Changed>, Error> {
        self.durability.require_ledger()?;
        let (partition, mut attempts) = (self.matrix.of(warehouse.bucket()), Attempts::new());
        let mark = Mark::Complete(operation.marker(warehouse.bucket(), None, partition.now()), Attempt::default());
        let mut write = Write {
            durable: true,
            mark: Some(mark),
            moves,
            cause: Some(cause),
            ..Write::new(partition.epoch()?, deadline())
        };
        // A spread cell counts its shards' allowances as held, so they come back before any units can go.
        let may_remove = |one: &&Move| !matches!(one.action, Action::Shift(shift) if shift.by.on_hand >= 0);
        self.gather_among(write.moves.iter().filter(may_remove).map(|one| &one.counter).collect()).await?;
        loop {
            write.deadline = attempts.next()?;
            match partition.write(&write).await? {
                Outcome::Applied { position, movements } => {
                    self.durability.wait_for(partition, position).await?;
                    let short = movements.iter().filter(|moved| moved.after.free() < 0);
                    self.gather_among(short.map(|moved| &moved.counter).collect()).await?;
                    let cells =
                        movements.into_iter().filter_map(|one| Some((sku(one.counter)?, one.effect, one.after)));
                    return Ok(Some(Answer::fresh(self.as_wholes(warehouse, cells.collect()).await?)));
                }
                Outcome::Replayed(remembered) => {
                    self.barrier_cells(warehouse).await?;
                    operation.expect(remembered.fingerprint)?;
                    return Ok(Some(operation.replay(self.recall_change(warehouse, operation, write.moves).await?)));
                }
                Outcome::Refused(faults) => {
                    partition.refresh(None).await?;
                    let short = faults.iter().filter(|(_, fault, _)| *fault == Fault::Short);
                    if self.gather_among(short.map(|(counter, ..)| counter).collect()).await? {
                        continue;
                    }
                    let faults =
                        faults.into_iter().filter_map(|(cell, fault, levels)| Some((sku(cell)?, fault, levels)));
                    let faults = self.as_wholes(warehouse, faults.collect()).await?;
                    let asked = removals(&write.moves);
                    // A spread cell's own counter has a sale's units twice until that sale is decided.
                    let is_passing = |(sku, fault, levels): &(Sku, Fault, Levels)| {
                        *fault == Fault::Short
                            && asked.get(sku).is_some_and(|&units| units <= levels.unpromised().into())
                    };
                    if faults.iter().any(is_passing) {
                        attempts.give_way().await;
                        continue;
                    }
                    let Some(refusal) = refusal(warehouse, &asked, faults) else { return Ok(None) };
                    return self.durability.verify(partition, write.epoch).await.and(Err(refusal));
                }
                Outcome::InProgress | Outcome::Conflict | Outcome::OutsideWindow => return Err(Error::busy()),
            }
        }
    }

    pub(super) async fn report(
        &self,
        warehouse: &WarehouseId,
        changed: Option<Changed>,
    ) -> Result<Answer<Cells>, Error> {
        let Answer { value, replayed } = changed.ok_or_else(Error::busy)?;
        let cell = |(sku, effect, levels)| Cell { result: Some(effect), ..Cell::new(warehouse, sku, &levels) };
        let mut items: Vec<_> = value.into_iter().map(cell).collect();
        self.list_waiting(warehouse, &mut items).await?;
        Ok(Answer { value: Cells { items }, replayed })
    }

    /// Replaces the levels of each cell that has been spread, which are only its own counter's, with the ledger's.
    async fn as_wholes<T>(
        &self,
        warehouse: &WarehouseId,
        mut cells: Vec<(Sku, T, Levels)>,
    ) -> Result<Vec<(Sku, T, Levels)>, Error> {
        self.matrix.of(warehouse.bucket()).refresh(None).await?;
        let skus = cells.iter().map(|(sku, ..)| sku).filter(|sku| self.matrix.spread(warehouse, sku).is_some());
        let skus: Vec<_> = skus.cloned().collect();
        if !skus.is_empty() {
            self.barrier_cells(warehouse).await?;
            let wholes = self.levels_in_ledger(warehouse, skus).await?;
            cells.iter_mut().for_each(|(sku, _, levels)| *levels = *wholes.get(sku).unwrap_or(levels));
        }
        Ok(cells)
    }

    pub(super) async fn levels_in_ledger(
        &self,
        warehouse: &WarehouseId,
        skus: Vec<Sku>,
    ) -> Result<BTreeMap<Sku, Levels>, Error> {
        let filter = CellFilter { skus, ..CellFilter::default() };
        let cells = self.ledger.cells(warehouse, &filter, None, filter.skus.len()).await?;
        Ok(cells.into_iter().map(|cell| (cell.sku, cell.levels)).collect())
    }

    /// What the lines did then, with the levels as they are now.
    async fn recall_change(
        &self,
        warehouse: &WarehouseId,
        operation: &Operation,
        moves: Vec<Move>,
    ) -> Result<Vec<(Sku, Effect, Levels)>, Error> {
        let skus: Vec<_> = moves.into_iter().filter_map(|one| sku(one.counter)).collect();
        let levels = self.levels_in_ledger(warehouse, skus.clone()).await?;
        let effects = self.ledger.effects(operation.id).await?.unwrap_or_default();
        let effects = effects.into_iter().chain(std::iter::repeat(Effect::Applied));
        let line = |(sku, effect)| {
            let levels = levels.get(&sku).copied().unwrap_or_default();
            (sku, effect, levels)
        };
        Ok(skus.into_iter().zip(effects).map(line).collect())
    }
}

fn sku(counter: Counter) -> Option<Sku> {
    match counter {
        Counter::Cell(_, sku) => Some(sku),
        _ => None,
    }
}

fn removals(moves: &[Move]) -> BTreeMap<&Sku, u64> {
    let removed = |one: &Move| match one.action {
        Action::Shift(shift) => shift.by.on_hand.unsigned_abs(),
        _ => 0,
    };
    moves.iter().filter_map(|one| Some((one.counter.cell()?.1, removed(one)))).collect()
}

fn refusal(warehouse: &WarehouseId, asked: &BTreeMap<&Sku, u64>, faults: Vec<(Sku, Fault, Levels)>) -> Option<Error> {
    let (mut shortages, mut conflicts) = (Vec::new(), Vec::new());
    for (sku, fault, levels) in faults {
        let requested = *asked.get(&sku)?;
        let invalid = |why: String| Some(Invalid::field("lines", why).into());
        match fault {
            Fault::Short => shortages.push(Shortage { sku, requested, available: levels.unpromised().into() }),
            Fault::CountConflict => conflicts.push(Cell::new(warehouse, sku, &levels)),
            Fault::Overfull => {
                return invalid(format!("the delta would take {sku} past the limit of {} units", Units::MAX));
            }
            Fault::BlindCount => {
                return invalid(format!("{sku} exists, so its count needs expected_on_hand or counted_at"));
            }
            Fault::StaleFlow => {}
        }
    }
    if !shortages.is_empty() {
        let detail =
            "that would remove units that are held, committed or not there; \"force\": true removes them anyway";
        return Some(Error::InsufficientStock { detail, shortages });
    }
    (!conflicts.is_empty()).then_some(Error::CountConflict(conflicts))
}
