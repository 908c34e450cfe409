//! Taking a reservation through one step, and trying again after a lost race.

use stockroute_model::{
    Counter, Levels, ReservationId, Shortage, Status,
    current::{Explanation, Reservation, Step, Transition},
};
use stockroute_reservation::Fault;
use stockroute_wire as wire;

use super::{Intent, Orders, intent::Interpretation};
use crate::{
    Actor, Answer, Call, Error, Work,
    access::no_reservation,
    attempts::Attempts,
    operation::Operation,
    transitions::{Loaded, Setback, Tried},
};

/// Why a step was not taken.
#[derive(Debug)]
pub enum StepRefusal {
    /// The reservation is no longer at the `expected_version`, but as this shows. [`Error`] has no room for all of it.
    Outdated(Box<wire::current::Reservation>),
    Other(Error),
}

impl<E: Into<Error>> From<E> for StepRefusal {
    fn from(error: E) -> Self {
        Self::Other(error.into())
    }
}

impl StepRefusal {
    pub fn into_error(self) -> Error {
        match self {
            Self::Outdated(now) => Error::VersionConflict(Box::new((*now).into())),
            Self::Other(error) => error,
        }
    }
}

impl Orders {
    /// Takes one step. One that is already done changes nothing.
    pub async fn step(
        &self,
        call: &Call,
        id: ReservationId,
        intent: &Intent,
    ) -> Result<Answer<wire::current::Reservation>, StepRefusal> {
        intent.check(self.matrix.now())?;
        let store = matches!(intent, Intent::Return(_)).then(|| call.actor.taking_a_return()).flatten();
        let actor = store.as_ref().unwrap_or(&call.actor);
        actor.share.spend(Work::Change(0)).await;
        let operation = if intent.is_dry_run() { Operation::minted() } else { self.receipts.operation(call, intent) };
        let (mut attempts, mut is_short) = (Attempts::new(), false);
        loop {
            let mut loaded =
                self.transitions.load_current(id, operation.is_keyed.then_some(operation.id), &mut attempts).await?;
            let Some(reservation) = &loaded.home.reservation else {
                self.durability.verify(&loaded.partition, loaded.epoch).await?;
                return Err(no_reservation().into());
            };
            let current = self.show(actor, reservation)?;
            let (tried, explanation) = match loaded.marker.take() {
                Some(setback) => (Tried::SetBack(setback), None),
                None => match self.propose(actor, &loaded, intent, is_short).await {
                    Ok(proposed) if intent.is_dry_run() => {
                        self.durability.wait_for(&loaded.partition, loaded.pending).await?;
                        let would_be =
                            self.show(actor, proposed.as_ref().map_or(reservation, |(next, _)| &next.reservation))?;
                        return Ok(Answer::fresh(wire::current::Reservation {
                            version: current.version,
                            dry_run: true,
                            ..would_be
                        }));
                    }
                    Ok(Some((mut transition, explanation))) => {
                        Box::pin(self.date_after_net_counts(&mut transition)).await?;
                        let name = &actor.name;
                        (self.transitions.carry_out(&loaded, transition, Some(&operation), name).await?, explanation)
                    }
                    Ok(None) => {
                        self.durability.wait_for(&loaded.partition, loaded.pending).await?;
                        return Ok(Answer::fresh(current));
                    }
                    Err(error) => return Err(self.confirm_refusal(&loaded, intent, error).await),
                },
            };
            let setback = match tried {
                Tried::Applied(next) => {
                    return Ok(Answer::fresh(wire::current::Reservation { explanation, ..self.show(actor, &next)? }));
                }
                Tried::SetBack(setback) => setback,
            };
            match setback {
                Setback::Replayed(remembered) => {
                    return Ok(Box::pin(self.replay(actor, &operation, &loaded.partition, remembered)).await?);
                }
                Setback::TwinAtWork => attempts.wait_for_twin().await?,
                Setback::LostLeg if current.status == Status::Held => {
                    Box::pin(self.transitions.end_hold(&loaded, Step::Lapse)).await?;
                }
                Setback::Busy | Setback::LostLeg => attempts.give_way().await,
                Setback::Refused(faults) if matches!(intent, Intent::Confirm(confirm) if !confirm.reacquire) => {
                    let hold = loaded.reservation()?;
                    if !Box::pin(self.spreading.is_short_only_briefly(hold, &faults)).await? {
                        return Err(self.confirm_refusal(&loaded, intent, uncovered(hold, faults).into()).await);
                    }
                    attempts.give_way().await;
                }
                Setback::Refused(_) => is_short = true,
                Setback::Stale => {}
            }
        }
    }

    /// The transition that an intent asks for, or none if it is already done.
    async fn propose(
        &self,
        actor: &Actor,
        loaded: &Loaded,
        intent: &Intent,
        is_short: bool,
    ) -> Result<Option<(Transition, Option<Explanation>)>, StepRefusal> {
        let reservation = loaded.reservation()?;
        // A caller may be one version behind without a conflict: when that version is this very step, sent again, or when
        // it is an expiry, which leaves the lines as the caller saw them.
        let behind =
            intent.expected_version().map_or(0, |expected| i64::from(reservation.version) - i64::from(expected));
        let is_unchanged = behind == 0 || (behind == 1 && reservation.status == Status::Expired);
        let proposed = match self.interpret(actor, reservation, intent, is_short).await {
            Ok(Some(Interpretation { step, quotas, explanation })) => {
                let next = self.planner.step(reservation, quotas, step, loaded.now).await;
                next.map(|next| next.map(|next| (next, explanation)))
            }
            Ok(None) => Ok(None),
            Err(error) => Err(error),
        };
        match proposed {
            Err(Error::NotFound(_) | Error::Unavailable(_)) => Ok(proposed?),
            Ok(None) if behind == 1 => Ok(None),
            _ if is_unchanged => Ok(proposed?),
            _ => Err(StepRefusal::Outdated(self.show(actor, reservation)?.into())),
        }
    }

    /// Checks with the ledger that Redis has lost no write before refusing. If it cannot, the refusal becomes a 503.
    async fn confirm_refusal(&self, loaded: &Loaded, intent: &Intent, refusal: StepRefusal) -> StepRefusal {
        let certain = match (intent, &refusal) {
            (_, StepRefusal::Other(error)) if !error.is_refusal() => Ok(()),
            (Intent::Release(_), _) => self.durability.wait_for(&loaded.partition, loaded.pending).await,
            _ => self.durability.verify(&loaded.partition, loaded.epoch).await,
        };
        certain.err().map_or(refusal, StepRefusal::Other)
    }
}

/// The refusal of a confirm whose units have gone from the shelf while they were held.
fn uncovered(hold: &Reservation, faults: Vec<(Counter, Fault, Levels)>) -> Error {
    let claims = hold.claims();
    let shortage = |(counter, _, levels): (Counter, Fault, Levels)| {
        let Counter::Cell(_, sku) = counter.clone() else { return None };
        let from_a_shard =
            || claims.iter().find(|(claimed, _)| claimed.cell() == counter.cell()).map(|(_, claim)| claim);
        let requested = claims.get(&counter).or_else(from_a_shard)?.held as u64;
        Some(Shortage { sku, requested, available: levels.on_hand.saturating_sub(levels.committed).into() })
    };
    Error::InsufficientStock {
        detail: "the held units are no longer on hand or expected; confirm with \"reacquire\": true to plan the order again",
        shortages: faults.into_iter().filter_map(shortage).collect(),
    }
}
