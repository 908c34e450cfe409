//! Making a reservation, and planning it again after a lost race.

use jiff::Timestamp;
use stockroute_model::{Invalid, ReservationId, Terms, current::Reservation};
use stockroute_routing::Refusal;
use stockroute_wire::{
    self as wire,
    current::{PlanAnswer, ReservationRequest},
};

use tokio::time::Instant;

use super::{Orders, Reply, intent::hold_time};
use crate::{
    Actor, Answer, Call, Error,
    attempts::{Attempts, deadline},
    planner::Basis,
    transitions::{Loaded, Setback, Tried},
};

const DEFAULT_TTL_SECONDS: u32 = 900;

impl Orders {
    /// Plans an order and holds, or sells, every shipment or none.
    pub async fn reserve(&self, call: &Call, request: &ReservationRequest) -> Reply {
        let reply = self.try_to_reserve(call, request).await;
        if let Err(Error::Unplannable { refusal: Refusal::InsufficientStock(shortages), .. }) = &reply {
            self.refusals.count(shortages, &request.lines, &self.settings.current().network, self.matrix.now());
        }
        reply
    }

    async fn try_to_reserve(&self, call: &Call, request: &ReservationRequest) -> Reply {
        let ttl = hold_time(request.ttl_seconds.unwrap_or(DEFAULT_TTL_SECONDS))?;
        if request.confirm && request.provisional {
            return Err(Invalid::field("confirm", "a provisional order cannot be sold").into());
        }
        let (reference, customer) = (request.reference.clone(), request.customer.clone());
        let terms = Terms { hold_for: (!request.confirm).then_some(ttl), reference, customer, quotas: Vec::new() };
        let _pass = self.admission.admit(&request.lines, request.confirm).await?;
        if let Some(replaced) = request.replaces {
            Box::pin(self.expect_replaced(&call.actor, replaced)).await?;
        }
        let operation = self.receipts.operation(call, request);
        let home = self.matrix.of(operation.id.bucket());
        self.durability.keep_pace(home).await?;
        let (since, mut attempts) = (Instant::now(), Attempts::new());
        loop {
            let routed = async {
                let (order, basis) = self.prepare(&call.actor, request.inquiry(), None)?;
                let basis = Basis { since, ..basis };
                let answer = self.planner.route(&order, &basis).await?;
                let quotas = self.limits.quotas_with_room(&order, &answer.plan, &terms).await?;
                Ok::<_, Error>((order, basis.channel, answer, quotas))
            };
            let routed = routed.await;
            let id = ReservationId::new(self.latest_time(), operation.id.bucket(), rand::random());
            let base = Loaded::new(home, id, attempts.next()?)?;
            let setback = match routed {
                Ok((order, channel, PlanAnswer { plan, explanation }, quotas)) => {
                    let mut transition =
                        Reservation::create(id, order, plan, Terms { quotas, ..terms.clone() }, base.now);
                    let made = &mut transition.reservation;
                    (made.keep_promise, made.replaces, made.wait_until) =
                        (request.keep_promise, request.replaces, request.wait_until);
                    made.channel = channel;
                    self.spreading.place_hold(&mut transition);
                    match self.transitions.carry_out(&base, transition, Some(&operation), &call.actor.name).await? {
                        Tried::Applied(made) => {
                            return Ok(Answer::fresh(wire::current::Reservation {
                                explanation,
                                ..self.show(&call.actor, &made)?
                            }));
                        }
                        Tried::SetBack(setback) => setback,
                    }
                }
                // The stock may be gone because this very request has already taken it.
                Err(error) if operation.is_keyed => match home.look_up(None, Some(operation.id)).await?.marker {
                    Some(outcome) => Tried::from(outcome).setback().unwrap_or(Setback::Stale),
                    None if request.confirm && error.is_refusal() => {
                        return self.durability.verify(home, base.epoch).await.and(Err(error));
                    }
                    None => return Err(error),
                },
                Err(error) => return Err(error),
            };
            match setback {
                Setback::Replayed(remembered) => {
                    return Box::pin(self.replay(&call.actor, &operation, home, remembered)).await;
                }
                Setback::TwinAtWork => attempts.wait_for_twin().await?,
                _ => {}
            }
        }
    }

    async fn expect_replaced(&self, actor: &Actor, id: ReservationId) -> Result<(), Error> {
        match self.transitions.load(id, None, deadline()).await?.home.reservation {
            Some(replaced) if actor.expect_channel_of(&replaced).is_ok() => Ok(()),
            _ => Err(Invalid::field("replaces", format_args!("there is no reservation {id}")).into()),
        }
    }

    /// What is known of an idle partition's clock lags, and an id from it would sort before an earlier order's.
    fn latest_time(&self) -> Timestamp {
        self.matrix.partitions().iter().map(|partition| partition.now()).max().unwrap_or_default()
    }
}
