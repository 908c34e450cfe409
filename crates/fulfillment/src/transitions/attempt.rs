//! One attempt at one transition: the next version is stored in every partition that it concerns, or in none.

use std::collections::BTreeMap;

use futures_util::future::join_all;
use stockroute_model::{
    Attempt, Cause, Counter, Levels, Quota, Shift,
    current::{Home, Record, Reservation, Transition},
    supply::Allocation,
};
use stockroute_reservation::{Fault, Mark, current::Write};

use super::{
    Loaded, Setback, Transitions, Tried,
    legs::{Proposal, into_moves},
};
use crate::{Error, access::no_reservation, operation::Operation};

impl Transitions {
    /// Tries to store a transition. Going over a customer's limit is an error. Any other guard that fails is a setback,
    /// since another plan may pass.
    pub(crate) async fn carry_out(
        &self,
        base: &Loaded,
        mut transition: Transition,
        operation: Option<&Operation>,
        actor: &str,
    ) -> Result<Tried<Box<Reservation>>, Error> {
        transition.allot(
            base.home.reservation.as_ref(),
            |warehouse, channel| self.matrix.with_pools(warehouse, |pools| Allocation::revision(pools, channel)),
            |warehouse, sku| self.matrix.allocations(warehouse, sku),
        );
        let (quotas, is_durable) = (transition.reservation.quotas.clone(), transition.event.nearest().is_durable());
        let tried = self.attempt(base, transition, operation, actor).await?;
        if let Tried::SetBack(Setback::Refused(faults)) = &tried {
            if let Some(refusal) = over_limit(&quotas, faults) {
                if is_durable {
                    self.durability.verify(&base.partition, base.epoch).await?;
                }
                return Err(refusal);
            }
            self.tallies.lost_races.add();
            Box::pin(self.spreading.make_room(faults.iter().map(|(counter, ..)| counter).collect())).await?;
        }
        Ok(tried)
    }

    /// With every counter in the home partition, this is one script. Otherwise the legs are prepared first, the same
    /// script is the decision, and the legs follow it.
    async fn attempt(
        &self,
        base: &Loaded,
        transition: Transition,
        operation: Option<&Operation>,
        actor: &str,
    ) -> Result<Tried<Box<Reservation>>, Error> {
        let Transition { reservation, shifts, event: step, window } = transition;
        let (event, durable) = (step.nearest(), step.nearest().is_durable());
        if durable {
            self.durability.require_ledger()?;
            self.spreading.before_durable_step(&base.home).await?;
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
                Tried::Applied(legs) => prepared = legs,
                Tried::SetBack(setback) => return Ok(Tried::SetBack(setback)),
            }
        }

        let decision = Write {
            durable,
            frees: ends_hold,
            window,
            mark: marker.map(|marker| Mark::Complete(marker, attempt)),
            moves,
            cause: Some(Cause::deciding(actor, step)),
            ..base.replace(home)
        };
        let position = match base.partition.apply(&decision).await.map(Tried::from) {
            Ok(Tried::Applied(position)) => position,
            Ok(Tried::SetBack(setback)) => {
                return Box::pin(self.abandon(&proposal, &prepared)).await.map(|()| Tried::SetBack(setback));
            }
            Err(error) => return Box::pin(self.abandon(&proposal, &prepared)).await.and(Err(error.into())),
        };
        self.durability.wait_for(&base.partition, durable.then_some(position)).await?;

        // The step is decided. If a leg cannot be reached now, a sweeper finishes it.
        self.settle(prepared).await;
        let freeing: Vec<_> = freed.into_keys().map(|partition| self.resolve_leg(partition, id, None)).collect();
        join_all(freeing).await;
        stored_by(decision).map(Tried::Applied).ok_or_else(no_reservation)
    }

    /// Sorts the shifts by partition. A leg keeps the hold's deadline too, so a new deadline involves every leg.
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

/// Takes the reservation back out of a write, since keeping a copy would slow every order.
fn stored_by(write: Write) -> Option<Box<Reservation>> {
    let Record::Home(home) = write.put?.record else { return None };
    home.reservation.map(Box::new)
}

/// The refusal for a quota that is among the faults, if one is.
fn over_limit(quotas: &[Quota], faults: &[(Counter, Fault, Levels)]) -> Option<Error> {
    faults.iter().find_map(|(counter, _, levels)| {
        quotas.iter().find(|quota| quota.counter() == *counter).map(|quota| Error::over_limit(quota, levels))
    })
}
