use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::EventKind;
use utoipa::ToSchema;

use crate::Reservation;

/// One step in a reservation's life.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TimelineEntry {
    pub time: Timestamp,
    pub step: EventKind,
    /// The key's name and id, or `stockroute` for the service's own work.
    pub actor: String,
    /// As the step left it.
    pub reservation: Reservation,
}
