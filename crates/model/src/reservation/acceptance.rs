//! A warehouse *accepts* a shipment when it begins to pick it. From then on, others change it only by force.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Reservation, Shipment, StepError};
use crate::current::StepKind;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Acceptance {
    pub shipment: u32,
    pub at: Timestamp,
}

impl Reservation {
    pub fn accepted_at(&self, shipment: u32) -> Option<Timestamp> {
        self.acceptances.iter().find(|acceptance| acceptance.shipment == shipment).map(|acceptance| acceptance.at)
    }

    /// The shipments that can take on more units: those that are open, wait for nothing, and that nobody is picking yet.
    pub fn joinable(&self) -> impl Iterator<Item = &Shipment> {
        let is_idle = |number| self.accepted_at(number).is_none() && self.wait_of(number).is_none();
        self.shipments.iter().filter(move |shipment| shipment.is_open() && is_idle(shipment.number))
    }

    /// Refuses to take units from a shipment that is being picked, unless that is forced.
    pub fn expect_unaccepted(&self, shipment: &Shipment, force: bool) -> Result<(), StepError> {
        if force || self.accepted_at(shipment.number).is_none() {
            return Ok(());
        }
        Err(StepError::InvalidState(format!(
            "{} has accepted the shipment {} and may be packing it; stop it there, and send \"force\": true",
            shipment.warehouse,
            self.id.shipment(shipment.number)
        )))
    }

    pub(super) fn accept(&mut self, number: u32, now: Timestamp) -> Result<StepKind, StepError> {
        let is_open = self.shipment(number)?.is_open();
        if self.accepted_at(number).is_none() {
            if !is_open {
                return Err(StepError::InvalidState("only a shipment with unshipped units can be accepted".into()));
            }
            self.expect_unpaused("accepted")?;
            self.expect_on_shelf(number, "accepted")?;
            self.acceptances.push(Acceptance { shipment: number, at: now });
        }
        Ok(StepKind::Accepted)
    }
}
