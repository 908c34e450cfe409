//! The day that a sale was promised for, and whether it will be kept.

use jiff::{Timestamp, ToSpan, civil::Date, tz::Offset};

use super::{Reservation, Shipment, Status};

/// Where a day ends last. A reservation does not know its warehouses' time zones.
const LAST_TIME_ZONE: Offset = Offset::constant(-12);

impl Reservation {
    /// When its last shipment arrives, if every one has a date.
    pub fn delivers_by(&self) -> Option<Date> {
        let dates: Option<Vec<_>> = self.deliveries().map(|shipment| shipment.delivers_by).collect();
        dates?.into_iter().max()
    }

    /// From when it is certain to miss its promise, unless it takes another step first.
    pub fn late_from(&self) -> Option<Timestamp> {
        let promised = self.promised_by.filter(|_| matches!(self.status, Status::Confirmed | Status::Fulfilled))?;
        if self.left_late || self.deliveries().any(|shipment| shipment.delivers_by > Some(promised)) {
            return Some(self.created_at);
        }
        // Once a pickup is ready, the store has kept its promise.
        let open = self.shipments.iter().filter(|shipment| shipment.is_open() && !self.is_ready(shipment));
        open.filter_map(|shipment| too_late_to_leave(shipment, promised)).min().map(|time| time.max(self.created_at))
    }

    pub fn is_late(&self, now: Timestamp) -> bool {
        self.late_from().is_some_and(|from| from <= now.max(self.created_at))
    }

    /// Whether units that leave with this shipment at some time can no longer arrive as promised.
    pub(super) fn would_leave_late(&self, shipment: &Shipment, time: Timestamp) -> bool {
        self.promised_by.and_then(|promised| too_late_to_leave(shipment, promised)).is_some_and(|last| time >= last)
    }

    /// The shipments that have been sent, or will be.
    pub(super) fn deliveries(&self) -> impl Iterator<Item = &Shipment> {
        self.shipments.iter().filter(|shipment| shipment.is_open() || shipment.has_left())
    }
}

/// The end of the last day on which it could leave, if every day of its transit were a working day.
fn too_late_to_leave(shipment: &Shipment, promised: Date) -> Option<Timestamp> {
    let transit = i32::from(shipment.transit_days.unwrap_or(0));
    let day_after = promised.checked_add((1 - transit).days()).ok()?;
    LAST_TIME_ZONE.to_timestamp(day_after.into()).ok()
}
