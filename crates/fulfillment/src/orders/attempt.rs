//! One attempt at one transition: read the reservation, then make the next version true everywhere or nowhere.

use std::{collections::BTreeMap, sync::Arc};

use futures_util::future::join_all;
use jiff::Timestamp;
use stockroute_model::{
    Action, Attempt, Cause, Counter, Epoch, Home, Levels, Move, OperationId, Position, Record, Reservation,
    ReservationId, Shift, Transition,
};
use stockroute_reservation::{Fault, Mark, Outcome, Partition, Put, RecordKey, Remembered, Stamp, Stored, Write};
use tokio::time::Instant;

use super::{legs::Proposal, limits::over_limit};
use crate::{Error, Service, access::no_reservation, operation::Operation};

/// A home record as it was read, with all that a write needs to check that it still is.
pub(super) struct Loaded {
    pub(super) partition: Arc<Partition>,
    pub(super) home: Home,
    pub(super) epoch: Epoch,
    pub(super) stamp: Stamp,
    pub(super) deadline: Instant,
    pub(super) now: Timestamp,
    /// What the ledger must have before this is shown.
    pub(super) pending: Option<Position>,
    /// What a write for the operation would meet.
    pub(super) marker: Option<Progress>,
}

/// What came of an attempt.
pub(super) enum Progress {
    Done(Box<Reservation>),
    Replayed(Remembered),
    /// A twin of this request is at work.
    Twin,
    /// Something changed since it was read.
    Stale,
    /// Another step on this reservation is at work.
    Busy,
    Refused(Vec<(Counter, Fault, Levels)>),
    /// A leg does not have what home says that it has.
    LostLeg,
}

impl Loaded {
    /// The home of a reservation that is about to be made.
    pub(super) fn new(partition: &Arc<Partition>, id: ReservationId, deadline: Instant) -> Result<Self, Error> {
        Ok(Self {
            partition: partition.clone(),
            home: Home::unknown(id),
            epoch: partition.epoch()?,
            stamp: Stamp::ABSENT,
            deadline,
            now: partition.now(),
            pending: None,
            marker: None,
        })
    }

    pub(super) fn reservation(&self) -> Result<&Reservation, Error> {
        self.home.reservation.as_ref().ok_or_else(no_reservation)
    }

    /// A write that replaces this record, if it has not changed.
    pub(super) fn replace(&self, home: Home) -> Write {
        let put = Put::new(Record::Home(home.into()), self.stamp, self.now);
        Write { put: Some(put), ..Write::new(self.epoch, self.deadline) }
    }
}

impl Progress {
    /// What an outcome means, unless the write was applied.
    pub(super) fn of_setback(outcome: Outcome) -> Result<Position, Self> {
        match outcome {
            Outcome::Applied { position, .. } => Ok(position),
            Outcome::Replayed(remembered) => Err(Self::Replayed(remembered)),
            Outcome::InProgress => Err(Self::Twin),
            Outcome::Conflict | Outcome::OutsideWindow => Err(Self::Stale),
            Outcome::Refused(faults) => Err(Self::Refused(faults)),
        }
    }
}

impl Service {
    /// Reads a home from Redis, or from the ledger once it is finished.
    pub(super) async fn load(
        &self,
        id: ReservationId,
        operation: Option<OperationId>,
        deadline: Instant,
    ) -> Result<Loaded, Error> {
        let partition = self.matrix.of(id.bucket()).clone();
        let read = partition.read(Some(RecordKey::Home(id)), operation).await?;
        let (home, stamp, pending) = match read.record {
            Some(Stored { record: Record::Home(home), stamp, pending }) => (*home, stamp, pending),
            _ => {
                self.durability.require_ledger()?;
                let mut home = Box::pin(self.ledger.home(id)).await?.unwrap_or_else(|| Home::unknown(id));
                // It may have finished when the installation had more partitions.
                home.legs.retain(|&partition, _| partition < self.matrix.count());
                if home.reservation.as_ref().is_some_and(Reservation::is_open) {
                    return Err(Error::Unavailable("Redis lacks a reservation that the ledger has".into()));
                }
                (home, Stamp::ABSENT, None)
            }
        };
        let marker = read.marker.and_then(|outcome| Progress::of_setback(outcome).err());
        Ok(Loaded { partition, home, epoch: read.epoch, stamp, deadline, now: read.status.now, pending, marker })
    }

    /// Makes a transition true. A customer's limit refuses it for good; any other guard, only this plan.
    pub(super) async fn carry_out(
        &self,
        base: &Loaded,
        transition: Transition,
        operation: Option<&Operation>,
        actor: &str,
    ) -> Result<Progress, Error> {
        let (quotas, is_durable) = (transition.reservation.quotas.clone(), transition.event.is_durable());
        let progress = self.attempt(base, transition, operation, actor).await?;
        if let Progress::Refused(faults) = &progress {
            if let Some(refusal) = over_limit(&quotas, faults) {
                if is_durable {
                    self.durability.verify(&base.partition, base.epoch).await?;
                }
                return Err(refusal);
            }
            self.tallies.lost_races.add();
            Box::pin(self.gather_among(faults.iter().map(|(counter, ..)| counter).collect())).await?;
        }
        Ok(progress)
    }

    /// With every counter in the home partition, this is one script. Otherwise the legs are prepared first, the same
    /// script is the decision, and the legs follow it.
    async fn attempt(
        &self,
        base: &Loaded,
        transition: Transition,
        operation: Option<&Operation>,
        actor: &str,
    ) -> Result<Progress, Error> {
        let Transition { reservation, shifts, event, window } = transition;
        let durable = event.is_durable();
        if durable {
            self.durability.require_ledger()?;
            // The ledger should learn that a shard's units were held before it learns that their cell took them over.
            for draw in base.home.reservation.iter().flat_map(|hold| &hold.draws) {
                self.durability.log_all(self.matrix.of(draw.allowance().bucket())).await?;
            }
        }
        let (id, attempt) = (reservation.id, Attempt(rand::random()));
        let mut away = self.by_partition(base, &reservation, shifts);
        let moves = into_moves(away.remove(&base.partition.number).unwrap_or_default());
        let mut home = Home { id, reservation: Some(reservation), legs: base.home.legs.clone() };
        // A hold can always end, so its legs need not be asked first.
        let ends_hold = home.has_ended_hold();
        let freed = if ends_hold { std::mem::take(&mut away) } else { BTreeMap::new() };
        home.legs.extend(away.keys().map(|&partition| (partition, attempt)));

        let marker = operation.map(|operation| operation.marker(id.bucket(), Some(id), base.now));
        let claim = marker.filter(|_| operation.is_some_and(|operation| operation.is_keyed));
        let proposal = Proposal { base, attempt, event, actor, claim };
        // What only a step with legs needs is boxed, or every request would carry room for it.
        let mut prepared = Vec::new();
        if !away.is_empty() {
            match Box::pin(self.prepare(&proposal, &home, away)).await? {
                Ok(legs) => prepared = legs,
                Err(setback) => return Ok(setback),
            }
        }

        let decision = Write {
            durable,
            frees: ends_hold,
            window,
            mark: marker.map(|marker| Mark::Complete(marker, attempt)),
            moves,
            cause: Some(Cause { event: Some(event), ..Cause::new(actor, event.as_str()) }),
            ..base.replace(home)
        };
        let position = match base.partition.write(&decision).await.map(Progress::of_setback) {
            Ok(Ok(position)) => position,
            Ok(Err(setback)) => return Box::pin(self.abandon(&proposal, &prepared)).await.map(|()| setback),
            Err(error) => return Box::pin(self.abandon(&proposal, &prepared)).await.and(Err(error.into())),
        };
        self.durability.wait_for(&base.partition, durable.then_some(position)).await?;

        // The step is decided. If a leg cannot be reached now, a sweeper finishes it.
        self.settle(prepared).await;
        let freeing: Vec<_> = freed.into_keys().map(|partition| self.resolve_leg(partition, id, None)).collect();
        join_all(freeing).await;
        // It is taken back from the write, as a copy would cost every order dearly.
        let Some(Put { record: Record::Home(home), .. }) = decision.put else { return Err(no_reservation()) };
        Ok(Progress::Done(home.reservation.ok_or_else(no_reservation)?.into()))
    }

    /// The shifts for each partition whose share changes. A leg's deadline is part of its share.
    fn by_partition(
        &self,
        base: &Loaded,
        next: &Reservation,
        shifts: Vec<(Counter, Shift)>,
    ) -> BTreeMap<u16, Vec<(Counter, Shift)>> {
        let place = |counter: &Counter| counter.bucket().partition(self.matrix.count());
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for (counter, shift) in shifts {
            parts.entry(place(&counter)).or_default().push((counter, shift));
        }
        if !base.home.legs.is_empty() && base.reservation().is_ok_and(|before| before.expires_at != next.expires_at) {
            next.claims().keys().for_each(|counter| _ = parts.entry(place(counter)).or_default());
        }
        parts
    }
}

pub(super) fn into_moves(shifts: Vec<(Counter, Shift)>) -> Vec<Move> {
    shifts.into_iter().map(|(counter, shift)| Move { counter, action: Action::Shift(shift) }).collect()
}
