//! Making a reservation, reading it, and taking it through its steps. Each tries again after a lost race.

use stockroute_model::{Counter, Levels, Reservation, ReservationId, Shortage, Status, Step, Terms, Transition};
use stockroute_reservation::{Fault, Partition, Remembered};
use stockroute_wire::{self as wire, PlanAnswer, ReservationRequest};

use super::{
    Intent,
    attempt::{Loaded, Progress},
    intent::hold_time,
    planning::Basis,
};
use crate::{
    Actor, Answer, Call, Error, Service,
    access::no_reservation,
    operation::{Attempts, Operation},
};

const DEFAULT_TTL_SECONDS: u32 = 900;

type Reply = Result<Answer<wire::Reservation>, Error>;

impl Service {
    /// Plans an order and holds, or sells, every shipment or none.
    pub async fn reserve(&self, call: &Call, request: &ReservationRequest) -> Reply {
        let ttl = hold_time(request.ttl_seconds.unwrap_or(DEFAULT_TTL_SECONDS))?;
        if request.confirm && request.provisional {
            return Err(stockroute_model::Invalid::field("confirm", "a provisional order cannot be sold").into());
        }
        let (reference, customer) = (request.reference.clone(), request.customer.clone());
        let terms = Terms { hold_for: (!request.confirm).then_some(ttl), reference, customer, quotas: Vec::new() };
        let _turn = self.admit(if request.confirm { &self.sales } else { &self.holds }, &request.lines).await?;
        let operation = self.operation(call, request);
        let home = self.matrix.of(operation.id.bucket());
        self.durability.keep_pace(home).await?;
        let (basis, mut attempts) = (Basis::now(request.explain), Attempts::new());
        loop {
            let order = request.order();
            let routed = match self.route(&order, &basis).await {
                Ok(answer) => self.quotas_with_room(&order, &answer.plan, &terms).await.map(|quotas| (answer, quotas)),
                Err(error) => Err(error),
            };
            let id = ReservationId::new(home.now(), operation.id.bucket(), rand::random());
            let base = Loaded::new(home, id, attempts.next()?)?;
            let progress = match routed {
                Ok((PlanAnswer { plan, explanation }, quotas)) => {
                    let mut transition =
                        Reservation::create(id, order, plan, Terms { quotas, ..terms.clone() }, base.now);
                    self.draw(&mut transition);
                    match self.carry_out(&base, transition, Some(&operation), &call.actor.name).await? {
                        Progress::Done(made) => {
                            return Ok(Answer::fresh(wire::Reservation {
                                explanation,
                                ..self.show(&call.actor, &made)?
                            }));
                        }
                        progress => progress,
                    }
                }
                // The stock may be gone because this very request has already taken it.
                Err(error) if operation.is_keyed => match home.read(None, Some(operation.id)).await?.marker {
                    Some(outcome) => Progress::of_setback(outcome).err().unwrap_or(Progress::Stale),
                    None if request.confirm && error.is_refusal() => {
                        return self.durability.verify(home, base.epoch).await.and(Err(error));
                    }
                    None => return Err(error),
                },
                Err(error) => return Err(error),
            };
            match progress {
                Progress::Replayed(remembered) => {
                    return Box::pin(self.replay(&call.actor, &operation, home, remembered)).await;
                }
                Progress::Twin => attempts.wait_for_twin().await?,
                _ => {}
            }
        }
    }

    pub async fn reservation(&self, actor: &Actor, id: ReservationId) -> Result<wire::Reservation, Error> {
        let loaded = self.load_current(id, None, &mut Attempts::new()).await?;
        self.durability.wait_for(&loaded.partition, loaded.pending).await?;
        self.show(actor, loaded.reservation()?)
    }

    /// Takes one step. One that is already done changes nothing.
    pub async fn step(&self, call: &Call, id: ReservationId, intent: &Intent) -> Reply {
        intent.check(self.now())?;
        let operation = self.operation(call, intent);
        let (mut attempts, mut is_short) = (Attempts::new(), false);
        loop {
            let mut loaded = self.load_current(id, operation.is_keyed.then_some(operation.id), &mut attempts).await?;
            let Some(reservation) = &loaded.home.reservation else {
                return self.durability.verify(&loaded.partition, loaded.epoch).await.and(Err(no_reservation()));
            };
            let current = self.show(&call.actor, reservation)?;
            let (progress, explanation) = match loaded.marker.take() {
                Some(progress) => (progress, None),
                None => match self.propose(&call.actor, &loaded, intent, is_short).await {
                    Ok(Some((transition, explanation))) => {
                        (self.carry_out(&loaded, transition, Some(&operation), &call.actor.name).await?, explanation)
                    }
                    Ok(None) => {
                        return self
                            .durability
                            .wait_for(&loaded.partition, loaded.pending)
                            .await
                            .map(|()| Answer::fresh(current));
                    }
                    Err(error) => return Err(self.stand_by(&loaded, intent, error).await),
                },
            };
            match progress {
                Progress::Done(next) => {
                    return Ok(Answer::fresh(wire::Reservation { explanation, ..self.show(&call.actor, &next)? }));
                }
                Progress::Replayed(remembered) => {
                    return Box::pin(self.replay(&call.actor, &operation, &loaded.partition, remembered)).await;
                }
                Progress::Twin => attempts.wait_for_twin().await?,
                Progress::Busy => attempts.give_way().await,
                Progress::LostLeg if current.status == Status::Held => {
                    Box::pin(self.end_hold(&loaded, Step::Lapse)).await?
                }
                Progress::LostLeg => attempts.give_way().await,
                Progress::Refused(faults) => match intent {
                    Intent::Confirm(confirm)
                        if !confirm.reacquire && Box::pin(self.is_covered(loaded.reservation()?, &faults)).await? =>
                    {
                        attempts.give_way().await;
                    }
                    Intent::Confirm(confirm) if !confirm.reacquire => {
                        return Err(self.stand_by(&loaded, intent, uncovered(loaded.reservation()?, faults)).await);
                    }
                    _ => is_short = true,
                },
                Progress::Stale => {}
            }
        }
    }

    pub(super) fn show(&self, actor: &Actor, reservation: &Reservation) -> Result<wire::Reservation, Error> {
        actor.view(&self.settings.current().network, reservation)
    }

    /// The transition that an intent asks for, or none if it is already done.
    async fn propose(
        &self,
        actor: &Actor,
        loaded: &Loaded,
        intent: &Intent,
        is_short: bool,
    ) -> Result<Option<(Transition, Option<stockroute_model::Explanation>)>, Error> {
        let reservation = loaded.reservation()?;
        let conflict = || Ok(Error::VersionConflict(self.show(actor, reservation)?.into()));
        // One version more is the step itself, repeated, or else an expiry, which changes no cart.
        let behind =
            intent.expected_version().map_or(0, |expected| i64::from(reservation.version) - i64::from(expected));
        let is_unchanged = behind == 0 || (behind == 1 && reservation.status == Status::Expired);
        let proposed = self.interpret(actor, reservation, intent, is_short).await.and_then(|step| match step {
            Some((step, explanation)) => Ok(reservation.step(step, loaded.now)?.map(|next| (next, explanation))),
            None => Ok(None),
        });
        match proposed {
            Err(Error::NotFound(_) | Error::Unavailable(_)) => proposed,
            Ok(None) if behind == 1 => proposed,
            _ if is_unchanged => proposed,
            _ => Err(conflict().unwrap_or_else(|error: Error| error)),
        }
    }

    /// A refusal once it is certain, and else the reason that it is not.
    async fn stand_by(&self, loaded: &Loaded, intent: &Intent, error: Error) -> Error {
        let certain = match intent {
            _ if !error.is_refusal() => Ok(()),
            Intent::Release(_) => self.durability.wait_for(&loaded.partition, loaded.pending).await,
            _ => self.durability.verify(&loaded.partition, loaded.epoch).await,
        };
        certain.err().unwrap_or(error)
    }

    async fn replay(&self, actor: &Actor, operation: &Operation, home: &Partition, remembered: Remembered) -> Reply {
        self.durability.wait_for(home, remembered.pending).await?;
        operation.expect(remembered.fingerprint)?;
        let id = remembered.reservation.ok_or(Error::KeyReused)?;
        Ok(operation.replay(self.reservation(actor, id).await?))
    }
}

/// The refusal of a confirm whose units have gone from the shelf while they were held.
fn uncovered(hold: &Reservation, faults: Vec<(Counter, Fault, Levels)>) -> Error {
    let claims = hold.claims();
    let shortage = |(counter, _, levels): (Counter, Fault, Levels)| {
        let Counter::Cell(_, sku) = counter.clone() else { return None };
        let requested = claims.iter().find(|(claimed, _)| claimed.cell() == counter.cell())?.1.held as u64;
        Some(Shortage { sku, requested, available: levels.on_hand.saturating_sub(levels.committed).into() })
    };
    Error::InsufficientStock {
        detail: "the held units are no longer on hand; confirm with \"reacquire\": true to plan the order again",
        shortages: faults.into_iter().filter_map(shortage).collect(),
    }
}
