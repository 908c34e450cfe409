use serde::{Deserialize, Serialize};
use stockroute_model::{Label, ReservationId};
use utoipa::ToSchema;

/// Whose reservations to erase. Give just one field.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ErasureRequest {
    pub customer: Option<Label>,
    pub reference: Option<Label>,
    pub reservation: Option<ReservationId>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Erasure {
    pub erased: Vec<ReservationId>,
    /// These are held or have units to ship, and were left as they are. At most 1,000 are listed.
    pub open: Vec<ReservationId>,
    /// One request erases at most 1,000. If this is true, send another.
    pub more: bool,
}
