//! Drives the legs of a step that spans partitions. The rules are in `stockroute_model`'s `Leg`.
//!
//! Any partition may lose its unrelayed writes at any moment. So for a durable step, home decides only once every
//! prepare is in the ledger, and a leg follows only once home's decision is.

use std::{collections::BTreeMap, sync::Arc};

use futures_util::future::join_all;
use jiff::SignedDuration;
use stockroute_model::{
    Action, Attempt, Cause, Counter, Epoch, EventKind, Leg, Marker, Move, Prepared, ReservationId, SERVICE, Shift,
    Verdict,
    current::{Home, Record},
    later,
    supply::with_debts,
};
use stockroute_reservation::{
    Mark, Outcome, Partition, RecordKey, Stamp,
    current::{Put, Stored, Write},
};
use tokio::time::Instant;

use super::Transitions;
use super::{Loaded, Setback, Tried};
use crate::{Error, attempts::deadline};

/// A step on its way to a decision.
pub(super) struct Proposal<'a> {
    pub(super) base: &'a Loaded,
    pub(super) attempt: Attempt,
    pub(super) event: EventKind,
    pub(super) actor: &'a str,
    /// The marker to claim first, so that another request with the same idempotency key does not take stock too.
    pub(super) claim: Option<Marker>,
}

/// A leg as it was read from Redis, with all that a write needs to check that it has not changed.
pub(super) struct LoadedLeg {
    partition: Arc<Partition>,
    epoch: Epoch,
    leg: Leg,
    stamp: Stamp,
}

impl Transitions {
    /// Prepares every leg, or leaves none prepared.
    pub(super) async fn prepare(
        &self,
        proposal: &Proposal<'_>,
        next: &Home,
        shifts: BTreeMap<u16, Vec<(Counter, Shift)>>,
    ) -> Result<Tried<Vec<LoadedLeg>>, Error> {
        if let Some(Tried::SetBack(setback)) = proposal.mark(Mark::Claim).await?.map(Tried::from) {
            return Ok(Tried::SetBack(setback));
        }
        let prepares: Vec<_> =
            shifts.into_iter().map(|(partition, shifts)| self.prepare_leg(proposal, next, partition, shifts)).collect();
        let (mut prepared, mut failure) = (Vec::new(), None);
        for outcome in join_all(prepares).await {
            match outcome {
                Ok(Tried::Applied(leg)) => prepared.push(leg),
                Ok(Tried::SetBack(setback)) => failure = failure.or(Some(Ok(setback))),
                Err(error) => failure = Some(Err(error)),
            }
        }
        let Some(failure) = failure else { return Ok(Tried::Applied(prepared)) };
        // No decision has been sent, and only this attempt could send one, so home need not be asked.
        follow_all(prepared, Verdict::RollBack).await;
        let _ = proposal.mark(Mark::Unclaim).await;
        failure.map(Tried::SetBack)
    }

    pub(super) async fn settle(&self, prepared: Vec<LoadedLeg>) {
        follow_all(prepared, Verdict::Settle).await;
    }

    /// Finishes the legs of an attempt whose decision was refused, or got no answer. The driver may have sent it twice, so
    /// each leg asks home what was decided.
    pub(super) async fn abandon(&self, proposal: &Proposal<'_>, prepared: &[LoadedLeg]) -> Result<(), Error> {
        for LoadedLeg { partition, leg, .. } in prepared {
            self.resolve_leg(partition.number, leg.id, Some(proposal.attempt)).await?;
        }
        if !prepared.is_empty() {
            proposal.mark(Mark::Unclaim).await?;
        }
        Ok(())
    }

    /// As [`Self::resolve_leg`], for a hold that has ended. True once the log has the leg as it is.
    pub(super) async fn free_leg(&self, number: u16, id: ReservationId) -> Result<bool, Error> {
        if !self.resolve_leg(number, id, None).await? {
            return Ok(false);
        }
        self.durability.log_all(&self.no_leg(number, id)?.partition).await.map(|_| true)
    }

    /// Brings a leg in line with its home. False if it must wait for a live attempt, or lost a race to another node.
    ///
    /// A step that is not decided is given until its deadline, unless it is the `abandoned` one.
    pub(super) async fn resolve_leg(
        &self,
        number: u16,
        id: ReservationId,
        abandoned: Option<Attempt>,
    ) -> Result<bool, Error> {
        // The leg is read first: whatever it shows as settled, home has decided by the time that it is read.
        let loaded = self.read_leg(number, id).await?;
        let base = self.load(id, None, deadline()).await?;
        let decided = base.home.share(number, self.matrix.count());
        let verdict = loaded.leg.verdict(&decided);
        match (verdict, &loaded.leg.prepared) {
            (Verdict::Agreed, _) => return Ok(true),
            (Verdict::Settle, _) => self.durability.wait_for(&base.partition, base.pending).await?,
            (Verdict::RollBack, Some(prepared)) => {
                if loaded.partition.now() < prepared.deadline && abandoned != Some(prepared.next.attempt) {
                    return Ok(false);
                }
                // Writing home again changes its stamp, after which the attempt's decision cannot land.
                let fence = Write {
                    frees: true,
                    cause: Some(Cause::new(SERVICE, "fenced")),
                    ..base.replace(base.home.clone())
                };
                let Outcome::Applied { position, .. } = base.partition.apply(&fence).await? else { return Ok(false) };
                self.durability.wait_for(&base.partition, prepared.event.is_durable().then_some(position)).await?;
            }
            _ if base.home.has_ended_hold() && decided.attempt == loaded.leg.share.attempt => {}
            _ => self.durability.verify(&base.partition, base.epoch).await?,
        }
        // A step that lost to a release is rolled back first, and only then can the hold's own units be freed.
        let has_more = loaded.leg.resolve(verdict).0.verdict(&decided) != Verdict::Agreed;
        match loaded.follow(verdict).await? {
            true if has_more => Box::pin(self.resolve_leg(number, id, abandoned)).await,
            is_done => Ok(is_done),
        }
    }

    async fn prepare_leg(
        &self,
        proposal: &Proposal<'_>,
        next: &Home,
        number: u16,
        shifts: Vec<(Counter, Shift)>,
    ) -> Result<Tried<LoadedLeg>, Error> {
        let Proposal { base, event, actor, .. } = *proposal;
        let loaded = match base.home.reservation {
            Some(_) => self.read_leg(number, next.id).await?,
            None => self.no_leg(number, next.id)?,
        };
        let decided = base.home.share(number, self.matrix.count());
        if loaded.leg.verdict(&decided) != Verdict::Agreed {
            let is_resolved = self.resolve_leg(number, next.id, None).await?;
            return Ok(Tried::SetBack(if is_resolved { Setback::Stale } else { Setback::Busy }));
        }
        if !decided.claims.is_empty() && loaded.leg.share != decided {
            return Ok(Tried::SetBack(Setback::LostLeg));
        }

        let LoadedLeg { partition, epoch, .. } = &loaded;
        let now = partition.now();
        let (leg, taken) = loaded.leg.prepare(Prepared {
            next: next.share(number, self.matrix.count()),
            event,
            actor: actor.into(),
            deadline: later(now, time_left(base.deadline)),
            shifts,
        });
        let put = Put::new(Record::Leg(leg.clone().into()), loaded.stamp, now);
        let stamp = put.stamp;
        let write = Write {
            put: Some(put),
            moves: into_moves(taken),
            cause: Some(Cause::new(actor, event.as_str())),
            ..Write::new(*epoch, base.deadline)
        };
        match Tried::from(partition.apply(&write).await?) {
            Tried::Applied(position) => {
                self.durability.wait_for(partition, event.is_durable().then_some(position)).await?
            }
            Tried::SetBack(Setback::Stale) => return Ok(Tried::SetBack(Setback::Busy)),
            Tried::SetBack(setback) => {
                if event.is_durable() {
                    self.durability.verify(partition, *epoch).await?;
                }
                return Ok(Tried::SetBack(setback));
            }
        }
        Ok(Tried::Applied(LoadedLeg { leg, stamp, ..loaded }))
    }

    async fn read_leg(&self, number: u16, id: ReservationId) -> Result<LoadedLeg, Error> {
        let none = self.no_leg(number, id)?;
        let read = none.partition.look_up(Some(RecordKey::Leg(id)), None).await?;
        Ok(match read.record {
            Some(Stored { record: Record::Leg(leg), stamp, .. }) => {
                LoadedLeg { epoch: read.epoch, leg: *leg, stamp, ..none }
            }
            _ => LoadedLeg { epoch: read.epoch, ..none },
        })
    }

    fn no_leg(&self, number: u16, id: ReservationId) -> Result<LoadedLeg, Error> {
        let partition = self.matrix.partitions().get(usize::from(number)).ok_or_else(Error::busy)?.clone();
        Ok(LoadedLeg { epoch: partition.epoch()?, partition, leg: Leg::empty(id), stamp: Stamp::ABSENT })
    }
}

impl Proposal<'_> {
    /// A claim lasts only as long as its attempt, so a node that dies keeps nobody out for long.
    async fn mark(&self, mark: fn(Marker, Attempt) -> Mark) -> Result<Option<Outcome>, Error> {
        let Some(marker) = self.claim else { return Ok(None) };
        let Loaded { partition, epoch, deadline, .. } = self.base;
        let marker = Marker { expires_at: later(partition.now(), time_left(*deadline)), ..marker };
        let write = Write { mark: Some(mark(marker, self.attempt)), ..Write::new(*epoch, *deadline) };
        Ok(Some(partition.apply(&write).await?))
    }
}

impl LoadedLeg {
    /// True if this write was the one that did it.
    async fn follow(self, verdict: Verdict) -> Result<bool, Error> {
        let cause = match (verdict, &self.leg.prepared) {
            (Verdict::Settle, Some(prepared)) => Cause::new(&prepared.actor, prepared.event.as_str()),
            (Verdict::RollBack, _) => Cause::new(SERVICE, "rolled_back"),
            _ => Cause::new(SERVICE, "released"),
        };
        let (leg, shifts) = self.leg.resolve(verdict);
        let write = Write {
            frees: true,
            put: Some(Put::new(Record::Leg(leg.into()), self.stamp, self.partition.now())),
            moves: into_moves(shifts),
            cause: Some(cause),
            ..Write::new(self.epoch, deadline())
        };
        Ok(matches!(self.partition.apply(&write).await?, Outcome::Applied { .. }))
    }
}

async fn follow_all(legs: Vec<LoadedLeg>, verdict: Verdict) {
    let writes: Vec<_> = legs.into_iter().map(|leg| leg.follow(verdict)).collect();
    join_all(writes).await;
}

fn time_left(deadline: Instant) -> SignedDuration {
    deadline.duration_since(Instant::now()).try_into().unwrap_or_default()
}

pub(crate) fn into_moves(shifts: Vec<(Counter, Shift)>) -> Vec<Move> {
    with_debts(shifts.into_iter().map(|(counter, shift)| Move { counter, action: Action::Shift(shift) }).collect())
}
