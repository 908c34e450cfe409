//! Shipments that the customer collects. The store makes one *ready*, and `ship` records that it was handed over.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{Reservation, Shipment, StepError, later};
use crate::current::StepKind;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pickup {
    pub shipment: u32,
    pub ready_by: Timestamp,
    pub ready_at: Option<Timestamp>,
    /// Set with `ready_at`. From this time on it is overdue.
    pub collect_by: Option<Timestamp>,
    /// Whether an event has said that it is overdue.
    pub is_reported: bool,
}

impl Reservation {
    pub fn pickup_of(&self, shipment: u32) -> Option<&Pickup> {
        self.pickups.iter().find(|pickup| pickup.shipment == shipment)
    }

    pub fn is_pickup(&self, shipment: &Shipment) -> bool {
        self.pickup_of(shipment.number).is_some()
    }

    /// When a shipment that lies ready, and is not collected yet, is overdue.
    pub fn overdue_from(&self, shipment: &Shipment) -> Option<Timestamp> {
        self.pickup_of(shipment.number)?.collect_by.filter(|_| self.is_due(shipment))
    }

    pub(super) fn is_ready(&self, shipment: &Shipment) -> bool {
        self.pickup_of(shipment.number).is_some_and(|pickup| pickup.ready_at.is_some())
    }

    /// A shipment that is ready has been picked, so it is accepted too.
    pub(super) fn make_ready(
        &mut self,
        number: u32,
        at: Timestamp,
        keep: SignedDuration,
    ) -> Result<StepKind, StepError> {
        let shipment = self.shipment(number)?;
        if self.is_ready(shipment) {
            return Ok(StepKind::Ready);
        }
        if !self.is_pickup(shipment) || !shipment.is_open() {
            return Err(StepError::InvalidState("only a pickup with units to hand over can be made ready".into()));
        }
        self.expect_unpaused("made ready")?;
        self.left_late |= self.would_leave_late(shipment, at);
        self.accept(number, at)?;
        for pickup in self.pickups.iter_mut().filter(|pickup| pickup.shipment == number) {
            (pickup.ready_at, pickup.collect_by) = (Some(at), Some(later(at, keep)));
        }
        Ok(StepKind::Ready)
    }

    pub(super) fn report_overdue(&mut self, number: u32, now: Timestamp) -> StepKind {
        if self.shipment(number).ok().and_then(|shipment| self.overdue_from(shipment)).is_some_and(|from| from <= now) {
            let overdue = self.pickups.iter_mut().filter(|pickup| pickup.shipment == number);
            overdue.for_each(|pickup| pickup.is_reported = true);
        }
        StepKind::Overdue
    }
}
