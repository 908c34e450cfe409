//! What every change to a warehouse's cells shares: one atomic write, answered once the ledger has it.

use std::collections::BTreeMap;

use stockroute_model::{
    Action, Attempt, Cause, Counter, Effect, Invalid, Levels, Move, Shortage, Sku, Units, WarehouseId,
    supply::with_debts,
};
use stockroute_reservation::{Fault, Mark, Outcome, current::Write};
use stockroute_wire::current::{Cell, Cells};
use tokio::sync::SemaphorePermit;

use super::Stock;
use crate::{
    Actor, Answer, Error,
    attempts::{Attempts, deadline},
    operation::Operation,
};

/// The cells of a change, in the order of its moves.
pub(crate) type Changed = Answer<Vec<(Sku, Effect, Levels)>>;

impl Stock {
    /// None if a count's basis went stale on the way, and must be worked out again.
    pub(super) async fn change(
        &self,
        warehouse: &WarehouseId,
        operation: &Operation,
        cause: Cause,
        moves: Vec<Move>,
    ) -> Result<Option<Changed>, Error> {
        self.change_in_turn(warehouse, operation, cause, moves, None).await
    }

    /// As [`Self::change`]. The `turn` ends as soon as Redis has the change.
    pub(crate) async fn change_in_turn(
        &self,
        warehouse: &WarehouseId,
        operation: &Operation,
        cause: Cause,
        moves: Vec<Move>,
        turn: Option<SemaphorePermit<'_>>,
    ) -> Result<Option<Changed>, Error> {
        self.durability.require_ledger()?;
        let (partition, mut attempts) = (self.matrix.of(warehouse.bucket()), Attempts::new());
        let mark = Mark::Complete(operation.marker(warehouse.bucket(), None, partition.now()), Attempt::default());
        let mut write = Write {
            durable: true,
            mark: Some(mark),
            moves: with_debts(moves),
            cause: Some(cause),
            ..Write::new(partition.epoch()?, deadline())
        };
        // Units that are lent out count as held, and could not be removed.
        let may_remove = |one: &&Move| !matches!(one.action, Action::Shift(shift) if shift.by.on_hand >= 0);
        self.spreading.make_room(write.moves.iter().filter(may_remove).map(|one| &one.counter).collect()).await?;
        let (lines, has_pools) = (write.moves.len(), write.moves.iter().any(|one| one.counter.is_pool()));
        loop {
            write.deadline = attempts.next()?;
            let waits = self.spreading.after_pledged_sales(&write.moves).await?;
            write.moves.extend(waits);
            let outcome = partition.apply(&write).await?;
            write.moves.truncate(lines);
            match outcome {
                Outcome::Applied { position, movements } => {
                    drop(turn);
                    self.durability.wait_for(partition, position).await?;
                    let short = movements.iter().filter(|moved| moved.after.free() < 0);
                    self.spreading.make_room(short.map(|moved| &moved.counter).collect()).await?;
                    let cells =
                        movements.into_iter().filter_map(|one| Some((sku(one.counter)?, one.effect, one.after)));
                    let shown = match has_pools {
                        true => self.as_shelves(warehouse, cells.collect()).await?,
                        false => self.spreading.as_shown(warehouse, cells.collect()).await?,
                    };
                    return Ok(Some(Answer::fresh(shown)));
                }
                Outcome::Replayed(remembered) => {
                    self.spreading.barrier_cells(warehouse).await?;
                    operation.expect(remembered.fingerprint)?;
                    let cells = self.recall_change(warehouse, operation, write.moves).await?;
                    return Ok(Some(operation.replay(once_each(cells))));
                }
                Outcome::Refused(faults)
                    if faults.iter().any(|(counter, ..)| !matches!(counter, Counter::Cell(..))) =>
                {
                    attempts.give_way().await;
                }
                Outcome::Refused(faults) if write.moves[0].action == Action::DELETE => {
                    self.durability.verify(partition, write.epoch).await?;
                    return Err(not_empty(faults));
                }
                Outcome::Refused(faults) => {
                    partition.refresh(None).await?;
                    let short = faults.iter().filter(|(_, fault, _)| *fault == Fault::Short);
                    if self.spreading.make_room(short.map(|(counter, ..)| counter).collect()).await? {
                        continue;
                    }
                    let (of_pools, of_cells): (Vec<_>, Vec<_>) =
                        faults.into_iter().partition(|(counter, ..)| counter.is_pool());
                    let by_sku = |(counter, fault, levels)| Some((sku(counter)?, fault, levels));
                    let mut faults =
                        self.spreading.as_shown(warehouse, of_cells.into_iter().filter_map(by_sku).collect()).await?;
                    faults.extend(of_pools.into_iter().filter_map(by_sku));
                    let asked = removals(&write.moves);
                    // While a sale of a spread cell is under way, the guard counts its units twice. If the removal fits the
                    // levels that users see, that was the only obstacle, and it will soon be gone.
                    let is_brief = |(sku, fault, levels): &(Sku, Fault, Levels)| {
                        *fault == Fault::Short
                            && asked.get(sku).is_some_and(|&units| units <= levels.unpromised().into())
                    };
                    if faults.iter().any(is_brief) {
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
        actor: &Actor,
        warehouse: &WarehouseId,
        changed: Option<Changed>,
    ) -> Result<Answer<Cells>, Error> {
        let Answer { mut value, replayed } = changed.ok_or_else(Error::busy)?;
        self.number_as_listed(warehouse, &mut value).await?;
        let cell = |(sku, effect, levels)| Cell { result: Some(effect), ..Cell::new(warehouse, sku, &levels) };
        let mut items: Vec<_> = value.into_iter().map(cell).collect();
        self.lists.complete(actor, warehouse, &mut items).await?;
        Ok(Answer { value: Cells { items }, replayed })
    }

    /// Lets a refusal stand only if the request has not been carried out already. A repeat goes on, and is replayed.
    pub(super) async fn unless_repeated<T>(
        &self,
        warehouse: &WarehouseId,
        operation: &Operation,
        checked: Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        match checked {
            Err(refusal) if operation.is_keyed && refusal.is_refusal() => {
                let read = self.matrix.of(warehouse.bucket()).look_up(None, Some(operation.id)).await?;
                read.marker.map(|_| None).ok_or(refusal)
            }
            checked => checked.map(Some),
        }
    }

    /// For a change to pools: each SKU once, with the levels of its shelf.
    async fn as_shelves(
        &self,
        warehouse: &WarehouseId,
        moved: Vec<(Sku, Effect, Levels)>,
    ) -> Result<Vec<(Sku, Effect, Levels)>, Error> {
        let mut cells = once_each(moved);
        self.spreading.barrier_cells(warehouse).await?;
        let shelves = self.ledger.levels(warehouse, cells.iter().map(|(sku, ..)| sku.clone()).collect()).await?;
        cells.iter_mut().for_each(|(sku, _, levels)| *levels = shelves.get(sku).copied().unwrap_or_default());
        Ok(cells)
    }

    /// What the lines did then, with the levels as they are now.
    async fn recall_change(
        &self,
        warehouse: &WarehouseId,
        operation: &Operation,
        moves: Vec<Move>,
    ) -> Result<Vec<(Sku, Effect, Levels)>, Error> {
        let skus: Vec<_> = moves.into_iter().filter_map(|one| sku(one.counter)).collect();
        let levels = self.ledger.levels(warehouse, skus.clone()).await?;
        let effects = self.ledger.effects(operation.id).await?.unwrap_or_default();
        let effects = effects.into_iter().chain(std::iter::repeat(Effect::Applied));
        let line = |(sku, effect)| {
            let levels = levels.get(&sku).copied().unwrap_or_default();
            (sku, effect, levels)
        };
        Ok(skus.into_iter().zip(effects).map(line).collect())
    }
}

/// Keeps each SKU's first move. It counts as applied if any of them was.
fn once_each(moved: Vec<(Sku, Effect, Levels)>) -> Vec<(Sku, Effect, Levels)> {
    let (mut cells, mut places) = (Vec::<(Sku, Effect, Levels)>::new(), BTreeMap::new());
    for (sku, effect, levels) in moved {
        let place = *places.entry(sku.clone()).or_insert(cells.len());
        match cells.get_mut(place) {
            Some(cell) if effect == Effect::Applied => cell.1 = effect,
            Some(_) => {}
            None => cells.push((sku, effect, levels)),
        }
    }
    cells
}

fn sku(counter: Counter) -> Option<Sku> {
    match counter {
        Counter::Cell(_, sku) => Some(sku),
        _ => None,
    }
}

fn not_empty(faults: Vec<(Counter, Fault, Levels)>) -> Error {
    let more = if faults.len() > 1 { format!(", and {} more are not empty", faults.len() - 1) } else { String::new() };
    let first = faults.into_iter().find_map(|(cell, _, Levels { on_hand, held, committed, .. })| {
        Some(format!("{} has {on_hand} on hand, {held} held and {committed} committed", sku(cell)?))
    });
    Error::InvalidState(format!("only an empty cell can be deleted: {}{more}", first.unwrap_or_default()))
}

/// The units that the moves take away, for each SKU that they name.
fn removals(moves: &[Move]) -> BTreeMap<&Sku, u64> {
    let mut removed = BTreeMap::new();
    for Move { counter, action } in moves {
        let Counter::Cell(_, sku) = counter else { continue };
        let units = if let Action::Shift(shift) = action { shift.by.on_hand.min(0).unsigned_abs() } else { 0 };
        *removed.entry(sku).or_default() += units;
    }
    removed
}

fn refusal(warehouse: &WarehouseId, asked: &BTreeMap<&Sku, u64>, faults: Vec<(Sku, Fault, Levels)>) -> Option<Error> {
    let (mut shortages, mut conflicts) = (Vec::new(), Vec::new());
    for (sku, fault, levels) in faults {
        let requested = *asked.get(&sku)?;
        let invalid = |why: String| Some(Invalid::field("lines", why).into());
        match fault {
            Fault::Short => shortages.push(Shortage { sku, requested, available: levels.unpromised().into() }),
            Fault::CountConflict => conflicts.push(Cell::new(warehouse, sku, &levels).into()),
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
        let detail = "that would remove units that are held, committed or not there; \"force\": true removes those that are there";
        return Some(Error::InsufficientStock { detail, shortages });
    }
    (!conflicts.is_empty()).then_some(Error::CountConflict(conflicts))
}
