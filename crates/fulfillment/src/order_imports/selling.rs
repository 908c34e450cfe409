//! Storing one imported order.

use jiff::SignedDuration;
use stockroute_model::{
    ReservationId, Terms,
    current::{Plan, Reservation},
};

use super::reading::Queued;
use crate::{
    Call, Error,
    attempts::Attempts,
    operation::Operation,
    order_imports::OrderImports,
    transitions::{Loaded, Setback, Tried},
};

/// Far longer than an import goes on without waiting for the tables.
const MARKER_LIFE: SignedDuration = SignedDuration::from_mins(15);

impl OrderImports {
    /// False if another import has just made an order of this reference.
    pub(super) async fn sell(&self, call: &Call, queued: &Queued, plan: &Plan) -> Result<bool, Error> {
        let Queued { reference, customer, placed_at, listed_at, promised_by, .. } = queued;
        let mut order = queued.order.clone();
        order.lines.iter_mut().for_each(|line| line.warehouse = None);
        let quotas = self.limits.quotas_of_import(&order, customer.as_ref());
        let terms = Terms { hold_for: None, reference: Some(reference.clone()), customer: customer.clone(), quotas };
        let operation = Operation::named(&("imported order", reference), MARKER_LIFE);
        let (home, mut attempts) = (self.matrix.of(operation.id.bucket()), Attempts::new());
        loop {
            let id = ReservationId::new(*listed_at, operation.id.bucket(), rand::random());
            let base = Loaded::new(home, id, attempts.next()?)?;
            let sale = Reservation::create(id, order.clone(), plan.clone(), terms.clone(), *placed_at);
            let mut transition = sale.into_import(*promised_by);
            transition.reservation.channel.clone_from(&queued.channel);
            match self.transitions.carry_out(&base, transition, Some(&operation), &call.actor.name).await? {
                Tried::Applied(_) => return Ok(true),
                Tried::SetBack(Setback::Replayed(remembered)) => {
                    self.durability.wait_for(home, remembered.pending).await?;
                    // The driver may have sent this very write twice.
                    return Ok(remembered.reservation == Some(id));
                }
                Tried::SetBack(_) => attempts.give_way().await,
            }
        }
    }
}
