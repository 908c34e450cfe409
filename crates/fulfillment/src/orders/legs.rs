//! Drives the legs of a step that spans partitions. The rules are in `stockroute_model`'s `Leg`.
//!
//! Any partition may lose its unrelayed writes at any moment. So for a durable step, home decides only once every
//! prepare is in the ledger, and a leg follows only once home's decision is.

use std::{collections::BTreeMap, sync::Arc};

use futures_util::future::join_all;
use jiff::SignedDuration;
use stockroute_model::{
    Attempt, Cause, Counter, Epoch, EventKind, Home, Leg, Marker, Prepared, Record, ReservationId, SERVICE, Shift,
    Verdict, later,
};
use stockroute_reservation::{Mark, Outcome, Partition, Put, RecordKey, Stamp, Stored, Write};
use tokio::time::Instant;

use super::attempt::{Loaded, Progress, into_moves};
use crate::{Error, Service, operation::deadline};

/// A step on its way to a decision.
pub(super) struct Proposal<'a> {
    pub(super) base: &'a Loaded,
    pub(super) attempt: Attempt,
    pub(super) event: EventKind,
    pub(super) actor: &'a str,
    /// The marker of an operation whose twins must be kept from taking stock alongside it.
    pub(super) claim: Option<Marker>,
}

/// A leg as it stands in Redis.
pub(super) struct Standing {
    partition: Arc<Partition>,
    epoch: Epoch,
    leg: Leg,
    stamp: Stamp,
}

impl Service {
    /// Prepares every leg, or leaves none prepared.
    pub(super) async fn prepare(
        &self,
        proposal: &Proposal<'_>,
        next: &Home,
        shifts: BTreeMap<u16, Vec<(Counter, Shift)>>,
    ) -> Result<Result<Vec<Standing>, Progress>, Error> {
        if let Some(Err(setback)) = proposal.mark(Mark::Claim).await?.map(Progress::of_setback) {
            return Ok(Err(setback));
        }
        let prepares: Vec<_> =
            shifts.into_iter().map(|(partition, shifts)| self.prepare_leg(proposal, next, partition, shifts)).collect();
        let (mut prepared, mut setback) = (Vec::new(), None);
        for outcome in join_all(prepares).await {
            match outcome {
                Ok(Ok(leg)) => prepared.push(leg),
                Ok(Err(progress)) => setback = setback.or(Some(Ok(Err(progress)))),
                Err(error) => setback = Some(Err(error)),
            }
        }
        let Some(setback) = setback else { return Ok(Ok(prepared)) };
        // No decision has been sent, and only this attempt could send one, so home need not be asked.
        follow_all(prepared, Verdict::RollBack).await;
        let _ = proposal.mark(Mark::Unclaim).await;
        setback
    }

    pub(super) async fn settle(&self, prepared: Vec<Standing>) {
        follow_all(prepared, Verdict::Settle).await;
    }

    /// Finishes the legs of an attempt whose decision was sent and not seen to land. A copy of it may have.
    pub(super) async fn abandon(&self, proposal: &Proposal<'_>, prepared: &[Standing]) -> Result<(), Error> {
        for Standing { partition, leg, .. } in prepared {
            self.resolve_leg(partition.number, leg.id, Some(proposal.attempt)).await?;
        }
        if !prepared.is_empty() {
            proposal.mark(Mark::Unclaim).await?;
        }
        Ok(())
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
        let standing = self.read_leg(number, id).await?;
        let base = self.load(id, None, deadline()).await?;
        let decided = base.home.share(number, self.matrix.count());
        let verdict = standing.leg.verdict(&decided);
        match (verdict, &standing.leg.prepared) {
            (Verdict::Agreed, _) => return Ok(true),
            (Verdict::Settle, _) => self.durability.wait_for(&base.partition, base.pending).await?,
            (Verdict::RollBack, Some(prepared)) => {
                if standing.partition.now() < prepared.deadline && abandoned != Some(prepared.next.attempt) {
                    return Ok(false);
                }
                // Writing home again changes its stamp, after which the attempt's decision cannot land.
                let fence = Write {
                    frees: true,
                    cause: Some(Cause::new(SERVICE, "fenced")),
                    ..base.replace(base.home.clone())
                };
                let Outcome::Applied { position, .. } = base.partition.write(&fence).await? else { return Ok(false) };
                self.durability.wait_for(&base.partition, prepared.event.is_durable().then_some(position)).await?;
            }
            _ if base.home.has_ended_hold() && decided.attempt == standing.leg.share.attempt => {}
            _ => self.durability.verify(&base.partition, base.epoch).await?,
        }
        standing.follow(verdict).await
    }

    async fn prepare_leg(
        &self,
        proposal: &Proposal<'_>,
        next: &Home,
        number: u16,
        shifts: Vec<(Counter, Shift)>,
    ) -> Result<Result<Standing, Progress>, Error> {
        let Proposal { base, event, actor, .. } = *proposal;
        let standing = match base.home.reservation {
            Some(_) => self.read_leg(number, next.id).await?,
            None => self.no_leg(number, next.id)?,
        };
        let decided = base.home.share(number, self.matrix.count());
        if standing.leg.verdict(&decided) != Verdict::Agreed {
            let is_resolved = self.resolve_leg(number, next.id, None).await?;
            return Ok(Err(if is_resolved { Progress::Stale } else { Progress::Busy }));
        }
        if !decided.claims.is_empty() && standing.leg.share != decided {
            return Ok(Err(Progress::LostLeg));
        }

        let Standing { partition, epoch, .. } = &standing;
        let now = partition.now();
        let (leg, taken) = standing.leg.prepare(Prepared {
            next: next.share(number, self.matrix.count()),
            event,
            actor: actor.into(),
            deadline: later(now, time_left(base.deadline)),
            shifts,
        });
        let put = Put::new(Record::Leg(leg.clone().into()), standing.stamp, now);
        let stamp = put.stamp;
        let write = Write {
            put: Some(put),
            moves: into_moves(taken),
            cause: Some(Cause::new(actor, event.as_str())),
            ..Write::new(*epoch, base.deadline)
        };
        match Progress::of_setback(partition.write(&write).await?) {
            Ok(position) => self.durability.wait_for(partition, event.is_durable().then_some(position)).await?,
            Err(Progress::Stale) => return Ok(Err(Progress::Busy)),
            Err(setback) => {
                if event.is_durable() {
                    self.durability.verify(partition, *epoch).await?;
                }
                return Ok(Err(setback));
            }
        }
        Ok(Ok(Standing { leg, stamp, ..standing }))
    }

    async fn read_leg(&self, number: u16, id: ReservationId) -> Result<Standing, Error> {
        let none = self.no_leg(number, id)?;
        let read = none.partition.read(Some(RecordKey::Leg(id)), None).await?;
        Ok(match read.record {
            Some(Stored { record: Record::Leg(leg), stamp, .. }) => {
                Standing { epoch: read.epoch, leg: *leg, stamp, ..none }
            }
            _ => Standing { epoch: read.epoch, ..none },
        })
    }

    fn no_leg(&self, number: u16, id: ReservationId) -> Result<Standing, Error> {
        let partition = self.matrix.partitions().get(usize::from(number)).ok_or_else(Error::busy)?.clone();
        Ok(Standing { epoch: partition.epoch()?, partition, leg: Leg::empty(id), stamp: Stamp::ABSENT })
    }
}

impl Proposal<'_> {
    /// A claim lasts only as long as its attempt, so a node that dies keeps nobody out for long.
    async fn mark(&self, mark: fn(Marker, Attempt) -> Mark) -> Result<Option<Outcome>, Error> {
        let Some(marker) = self.claim else { return Ok(None) };
        let Loaded { partition, epoch, deadline, .. } = self.base;
        let marker = Marker { expires_at: later(partition.now(), time_left(*deadline)), ..marker };
        let write = Write { mark: Some(mark(marker, self.attempt)), ..Write::new(*epoch, *deadline) };
        Ok(Some(partition.write(&write).await?))
    }
}

impl Standing {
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
        Ok(matches!(self.partition.write(&write).await?, Outcome::Applied { .. }))
    }
}

async fn follow_all(legs: Vec<Standing>, verdict: Verdict) {
    let writes: Vec<_> = legs.into_iter().map(|leg| leg.follow(verdict)).collect();
    join_all(writes).await;
}

fn time_left(deadline: Instant) -> SignedDuration {
    deadline.duration_since(Instant::now()).try_into().unwrap_or_default()
}
