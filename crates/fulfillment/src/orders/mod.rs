//! Quotes and reservations, from the first plan to the last return.

mod checkout;
mod editing;
mod erasure;
mod evacuation;
mod intent;
mod late_shipments;
mod quotes;
mod returns;
mod search;
mod steps;
mod timeline;
mod work_list;

use std::sync::Arc;

use stockroute_ledger::Ledger;
use stockroute_model::{ReservationId, current::Reservation};
use stockroute_reservation::{Matrix, Partition, Remembered};
use stockroute_wire as wire;

pub use self::{intent::Intent, steps::StepRefusal};
use crate::{
    Actor, Answer, Error,
    admission::Admission,
    attempts::Attempts,
    durability::Durability,
    limits::CustomerLimits,
    operation::{Operation, Receipts},
    planner::Planner,
    reports::RefusalTally,
    settings::Settings,
    spreading::Spreading,
    transitions::{Setback, Transitions},
};

type Reply = Result<Answer<wire::current::Reservation>, Error>;

#[doc(hidden)]
pub struct Orders {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) ledger: Ledger,
    pub(crate) settings: Arc<Settings>,
    pub(crate) durability: Arc<Durability>,
    pub(crate) receipts: Arc<Receipts>,
    pub(crate) admission: Arc<Admission>,
    pub(crate) spreading: Arc<Spreading>,
    pub(crate) transitions: Arc<Transitions>,
    pub(crate) planner: Arc<Planner>,
    pub(crate) limits: Arc<CustomerLimits>,
    pub(crate) refusals: Arc<RefusalTally>,
}

impl Orders {
    pub async fn reservation(&self, actor: &Actor, id: ReservationId) -> Result<wire::current::Reservation, Error> {
        let loaded = self.transitions.load_current(id, None, &mut Attempts::new()).await?;
        self.durability.wait_for(&loaded.partition, loaded.pending).await?;
        self.show(actor, loaded.reservation()?)
    }

    fn show(&self, actor: &Actor, reservation: &Reservation) -> Result<wire::current::Reservation, Error> {
        actor.view(&self.settings.current().network, reservation, self.matrix.now())
    }

    /// Answers a request that an earlier one with the same idempotency key has carried out.
    async fn replay(&self, actor: &Actor, operation: &Operation, home: &Partition, remembered: Remembered) -> Reply {
        self.durability.wait_for(home, remembered.pending).await?;
        operation.expect(remembered.fingerprint)?;
        let id = remembered.reservation.ok_or(Error::KeyReused)?;
        // Redis may have failed over since it showed the marker. A record that is read beside the marker has the step.
        let loaded = self.transitions.load_current(id, Some(operation.id), &mut Attempts::new()).await?;
        let is_the_same = |again: Remembered| again == Remembered { pending: again.pending, ..remembered };
        if !matches!(loaded.marker, Some(Setback::Replayed(again)) if is_the_same(again)) {
            return Err(Error::Unavailable("the key has just expired, or Redis lost its newest writes".into()));
        }
        self.durability.wait_for(&loaded.partition, loaded.pending).await?;
        Ok(operation.replay(self.show(actor, loaded.reservation()?)?))
    }
}
