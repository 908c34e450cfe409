//! Changing a warehouse's pools: read them, work out the moves, and try again if another change came first.

use std::sync::Arc;

use stockroute_model::{
    Action, Attempt, Cause, Counter, InboundId, Invalid, Label, Levels, Move, SERVICE, Shortage, Sku, Units,
    WarehouseId,
    supply::{Inbound, Pools, SupplyStep, with_debts},
};
use stockroute_reservation::{Fault, Mark, Matrix, Outcome, current::Write};
use tokio::time::Instant;

use crate::{Answer, Error, attempts::Attempts, durability::Durability, operation::Operation, spreading::Spreading};

pub(crate) struct PoolWriter {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) durability: Arc<Durability>,
    pub(crate) spreading: Arc<Spreading>,
}

/// Who asks for a change.
pub(super) struct Author<'a> {
    pub(super) name: &'a str,
    pub(super) operation: Operation,
    pub(super) note: Option<&'a Label>,
}

/// A change, as it was worked out from one reading. With no moves, there is nothing to do.
pub(super) struct Decision {
    pub(super) reason: &'static str,
    pub(super) moves: Vec<Move>,
}

impl<'a> Author<'a> {
    /// For a change that has no idempotency key and no note.
    pub(super) fn named(name: &'a str) -> Self {
        Self { name, operation: Operation::minted(), note: None }
    }

    pub(super) fn service() -> Self {
        Self::named(SERVICE)
    }

    /// For another write on the same behalf, which may be made any number of times.
    pub(super) fn besides(&self) -> Self {
        Self { operation: Operation::minted(), ..*self }
    }
}

impl Decision {
    pub(super) const NOTHING: Self = Self { reason: "unchanged", moves: Vec::new() };

    pub(super) fn to(step: SupplyStep, moves: Vec<Move>) -> Self {
        Self { reason: step.as_str(), moves }
    }
}

impl PoolWriter {
    /// Looks at a warehouse's pools as they are now, and returns once the log has what was seen.
    pub(super) async fn read<T>(&self, warehouse: &WarehouseId, look: impl FnOnce(&Pools) -> T) -> Result<T, Error> {
        let partition = self.matrix.of(warehouse.bucket());
        partition.refresh(Some(Instant::now())).await?;
        let (seen, position) = partition.with_pools(warehouse, look);
        let is_logged = partition.last_status().is_some_and(|status| status.committed == position);
        self.durability.wait_for(partition, (!is_logged).then_some(position)).await.map(|()| seen)
    }

    pub(super) async fn inbound(&self, warehouse: &WarehouseId, id: &InboundId) -> Result<Option<Inbound>, Error> {
        self.read(warehouse, |pools| Inbound::read(warehouse, id, pools)).await
    }

    /// Makes one atomic, durable change, and says whether there was any to make. `decide` is given what `look` saw, and
    /// whether an earlier try lost a race.
    pub(super) async fn change<T>(
        &self,
        warehouse: &WarehouseId,
        author: &Author<'_>,
        look: impl Fn(&Pools) -> T,
        decide: impl Fn(T, bool) -> Result<Decision, Error>,
    ) -> Result<Answer<bool>, Error> {
        self.durability.require_ledger()?;
        let (partition, operation) = (self.matrix.of(warehouse.bucket()), &author.operation);
        let (mut attempts, mut has_lost) = (Attempts::new(), false);
        loop {
            let (deadline, epoch) = (attempts.next()?, partition.epoch()?);
            partition.refresh(Some(Instant::now())).await?;
            let decided = decide(partition.with_pools(warehouse, &look).0, has_lost);
            let (Decision { reason, moves }, refusal) = match decided {
                Ok(decision) => (decision, None),
                Err(refusal) => (Decision::NOTHING, Some(refusal)),
            };
            // With no moves it is written all the same. It then meets the marker of a request that has been carried out
            // already, and proves that Redis has lost nothing, as `Durability::verify` does.
            let marker = operation.marker(warehouse.bucket(), None, partition.now());
            let mark = if refusal.is_some() { Mark::Unclaim } else { Mark::Complete };
            let write = Write {
                durable: true,
                mark: Some(mark(marker, Attempt::default())),
                moves: with_debts(moves),
                cause: Some(Cause { note: author.note.cloned(), ..Cause::new(author.name, reason) }),
                ..Write::new(epoch, deadline)
            };
            match partition.apply(&write).await? {
                Outcome::Applied { position, .. } => {
                    self.durability.wait_for(partition, position).await?;
                    return refusal.map_or(Ok(Answer::fresh(!write.moves.is_empty())), Err);
                }
                Outcome::Replayed(remembered) => {
                    self.durability.wait_for(partition, remembered.pending).await?;
                    operation.expect(remembered.fingerprint)?;
                    return Ok(operation.replay(true));
                }
                Outcome::Refused(faults) => {
                    let had_lent =
                        self.spreading.make_room(faults.iter().map(|(counter, ..)| counter).collect()).await?;
                    let protected = |sku: &Sku| self.matrix.allocations(warehouse, sku).protected();
                    if let Some(refusal) = refusal_for(&write.moves, &faults, protected).filter(|_| !had_lent) {
                        return self.durability.verify(partition, epoch).await.and(Err(refusal));
                    }
                    has_lost = true;
                    attempts.give_way().await;
                }
                Outcome::InProgress | Outcome::Conflict | Outcome::OutsideWindow => return Err(Error::busy()),
            }
        }
    }
}

/// None if the pools have changed since they were read, so that another try may pass.
fn refusal_for(moves: &[Move], faults: &[(Counter, Fault, Levels)], protected: impl Fn(&Sku) -> u32) -> Option<Error> {
    let mut shortages = Vec::new();
    for (counter, fault, levels) in faults {
        let Counter::Cell(_, sku) = counter else { return None };
        if *fault == Fault::Overfull {
            return Some(
                Invalid::field("lines", format_args!("{sku} would pass the limit of {} units", Units::MAX)).into(),
            );
        }
        counter.cell().filter(|_| *fault == Fault::Short)?;
        let Action::Shift(shift) = moves.iter().rfind(|one| one.counter == *counter)?.action else { return None };
        let available =
            if shift.by.on_hand < 0 { levels.on_hand } else { levels.available().saturating_sub(protected(sku)) };
        shortages.push(Shortage {
            sku: sku.clone(),
            requested: shift.by.committed.unsigned_abs(),
            available: available.into(),
        });
    }
    Some(Error::InsufficientStock {
        detail: "the warehouse has too few units to send, beside any that are protected for channels; `shortages` lists them",
        shortages,
    })
}
