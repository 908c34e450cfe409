use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Serialize};
use stockroute_geography::Place;
use stockroute_model::{EventKind, Label, ReservationId};
use utoipa::ToSchema;

use super::{Reservation, Shipment};

/// A shipment on a warehouse's work list.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct WorkItem {
    #[serde(flatten)]
    pub shipment: Shipment,
    pub reservation: ReservationId,
    /// The reservation's, for a step's `expected_version`.
    #[serde(default)]
    #[schema(required)]
    pub version: u32,
    pub reference: Option<Label>,
    pub created_at: Timestamp,
    pub destination: Place,
    pub promised_by: Option<Date>,
    #[serde(default)]
    pub late: bool,
    /// The shelf will lack some of its units once the older shipments have theirs.
    #[serde(default)]
    pub short: bool,
}

/// One step in a reservation's life.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TimelineEntry {
    pub time: Timestamp,
    /// A step that the first release did not have is given as the nearest that it had.
    pub step: EventKind,
    /// The very step: one of `step`'s values, or `imported`, `edited`, `moved`, `accepted`, `paused`, `resumed`, `served`,
    /// `rescheduled`, `supply_lost`, `resupplied`, `ready` or `overdue`. Later releases may add others.
    pub action: String,
    /// That which was given for a pause, a resumption, a return or a re-routing.
    pub reason: Option<Label>,
    /// The key's name and id, or `stockroute` for the service's own work.
    pub actor: String,
    /// As the step left it.
    pub reservation: Reservation,
}
