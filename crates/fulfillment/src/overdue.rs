//! Telling of pickups that have not been collected in time. Any node may, and the step is taken once.

use std::{sync::Arc, time::Duration};

use futures_util::{StreamExt, stream};
use stockroute_ledger::Ledger;
use stockroute_model::{ReservationId, SERVICE, current::Step};
use stockroute_reservation::Matrix;
use tokio::time::sleep;

use crate::{
    Error,
    attempts::Attempts,
    durability::Durability,
    transitions::{Transitions, Tried},
    troubles::Watch,
};

const LOOK_EVERY: Duration = Duration::from_secs(2);
const PICKUPS_A_LOOK: usize = 1_000;
const STEPS_AT_ONCE: usize = 32;

pub(crate) struct OverduePickups {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) ledger: Ledger,
    pub(crate) durability: Arc<Durability>,
    pub(crate) transitions: Arc<Transitions>,
}

impl OverduePickups {
    pub(crate) async fn keep_reporting(self, watch: Watch) {
        loop {
            sleep(LOOK_EVERY).await;
            // A ledger that is down is named by itself.
            if self.durability.require_ledger().is_ok() {
                watch.note(self.report_some().await);
            }
        }
    }

    /// Tries them all, and then returns the first failure.
    async fn report_some(&self) -> Result<(), Error> {
        let due = self.ledger.unreported_pickups(self.matrix.now(), PICKUPS_A_LOOK).await?;
        let reports = stream::iter(due).map(|(id, shipment)| self.report(id, shipment)).buffer_unordered(STEPS_AT_ONCE);
        reports.collect::<Vec<_>>().await.into_iter().collect()
    }

    async fn report(&self, id: ReservationId, shipment: u32) -> Result<(), Error> {
        let mut attempts = Attempts::new();
        loop {
            let loaded = self.transitions.load_current(id, None, &mut attempts).await?;
            let Some(transition) = loaded.reservation()?.step(Step::Overdue(shipment), loaded.now)? else {
                return Ok(());
            };
            match self.transitions.carry_out(&loaded, transition, None, SERVICE).await? {
                Tried::Applied(_) => return Ok(()),
                Tried::SetBack(_) => attempts.give_way().await,
            }
        }
    }
}
