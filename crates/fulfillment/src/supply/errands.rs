//! Taking the steps that a source's queues call for, on many orders at once.

use std::collections::BTreeMap;

use futures_util::{StreamExt, stream};
use jiff::civil::Date;
use stockroute_ledger::current::Waiter;
use stockroute_model::{
    Counter, ReservationId, SERVICE, Shipment, Sku, Status,
    current::{Reservation, Serving, Step, Wait},
    supply::Source,
};

use super::Waiters;
use crate::{
    Error,
    attempts::Attempts,
    transitions::{Setback, Tried},
};

/// Enough that their writes share script calls and flushes, and few enough to leave checkout its turn.
const STEPS_AT_ONCE: usize = 192;
/// These compete for what stock there is, which the oldest should get.
const PLANS_AT_ONCE: usize = 8;

/// What is to be done for one waiting shipment.
pub(super) enum Errand {
    Serve(Share),
    Reschedule {
        day: Date,
        is_lost: bool,
    },
    /// If there is no other way for the units, it is rescheduled as having lost them.
    Resupply {
        share: Share,
        day: Date,
    },
}

/// Some of a shipment's units.
#[derive(Default)]
pub(super) struct Share {
    units: BTreeMap<Sku, u32>,
    /// What it waited for in all of those SKUs, when its share was worked out.
    waiting: u64,
}

impl Share {
    pub(super) fn add(&mut self, sku: &Sku, units: u32, waiting: u32) {
        self.units.insert(sku.clone(), units);
        self.waiting += u64::from(waiting);
    }

    /// False once another step has changed the shipment, which may have been this very one on another node.
    fn is_current(&self, shipment: &Shipment, wait: &Wait) -> bool {
        let lines = shipment.lines.iter().filter(|line| self.units.contains_key(&line.sku));
        lines.map(|line| u64::from(wait.awaited(line))).sum::<u64>() == self.waiting
    }
}

impl Waiters {
    /// Tries every errand, and then returns the first failure.
    pub(super) async fn run(
        &self,
        source: &Source,
        errands: impl Iterator<Item = (Waiter, Errand)>,
    ) -> Result<(), Error> {
        let errands: Vec<_> = errands.collect();
        let has_plans = errands.iter().any(|(_, errand)| matches!(errand, Errand::Resupply { .. }));
        let run = async |(waiter, errand): (Waiter, Errand)| {
            self.run_one(waiter.reservation, waiter.shipment, source, &errand).await
        };
        let outcomes =
            stream::iter(errands).map(run).buffer_unordered(if has_plans { PLANS_AT_ONCE } else { STEPS_AT_ONCE });
        let outcomes: Vec<_> = outcomes.collect().await;
        // A refusal means that another step got there first.
        outcomes.into_iter().filter_map(Result::err).find(|error| !error.is_refusal()).map_or(Ok(()), Err)
    }

    async fn run_one(&self, id: ReservationId, number: u32, source: &Source, errand: &Errand) -> Result<(), Error> {
        let mut attempts = Attempts::new();
        loop {
            let loaded = self.transitions.load_current(id, None, &mut attempts).await?;
            let reservation = loaded.reservation()?;
            let Some((shipment, wait)) = reservation.waiting(number).filter(|(_, wait)| wait.source == *source) else {
                return Ok(());
            };
            let Some(step) = self.step_for(reservation, shipment, wait, errand).await? else { return Ok(()) };
            let Some(transition) = self.planner.step(reservation, None, step, loaded.now).await? else { return Ok(()) };
            match self.transitions.carry_out(&loaded, transition, None, SERVICE).await? {
                Tried::Applied(_) => return Ok(()),
                // The units have gone since they were shared out.
                Tried::SetBack(Setback::Refused(faults))
                    if matches!(errand, Errand::Serve(_))
                        && faults.iter().any(|(counter, ..)| matches!(counter, Counter::Cell(..))) =>
                {
                    return Ok(());
                }
                Tried::SetBack(Setback::LostLeg) if reservation.status == Status::Held => {
                    Box::pin(self.transitions.end_hold(&loaded, Step::Lapse)).await?;
                }
                Tried::SetBack(Setback::Busy | Setback::LostLeg) => attempts.give_way().await,
                Tried::SetBack(_) => self.matrix.of(shipment.warehouse.bucket()).refresh(None).await?,
            }
        }
    }

    async fn step_for(
        &self,
        reservation: &Reservation,
        shipment: &Shipment,
        wait: &Wait,
        errand: &Errand,
    ) -> Result<Option<Step>, Error> {
        let reschedule = |expected_on, is_lost| {
            let dates = (expected_on != wait.expected_on)
                .then(|| self.planner.dates(reservation, shipment, Some(expected_on), true));
            Step::Reschedule(Wait { expected_on, is_lost, ..wait.clone() }, dates)
        };
        Ok(Some(match errand {
            Errand::Serve(share) | Errand::Resupply { share, .. } if !share.is_current(shipment, wait) => {
                return Ok(None);
            }
            Errand::Serve(Share { units, .. }) => {
                let open = shipment.lines.iter().map(|line| u64::from(wait.awaited(line))).sum::<u64>();
                let is_whole = units.values().map(|units| u64::from(*units)).sum::<u64>() == open;
                let dates = self.planner.dates(reservation, shipment, None, is_whole);
                Step::Serve(Serving { shipment: shipment.number, units: units.clone(), dates }.into())
            }
            &Errand::Reschedule { day, is_lost } => reschedule(day, is_lost),
            Errand::Resupply { share, day } => {
                let lines = reservation.lost_with(shipment, wait, &share.units);
                match Box::pin(self.planner.resupply(reservation, shipment, lines)).await {
                    Ok(relocation) => Step::Resupply(relocation.into()),
                    Err(error) if error.is_refusal() => reschedule(*day, true),
                    Err(error) => return Err(error),
                }
            }
        }))
    }
}
