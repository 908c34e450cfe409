//! The bodies of a reservation's steps. With `expected_version`, a step is refused if the reservation has changed.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::{Label, LinePick, PlannedLine, ReservationId};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::Problem;

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ConfirmRequest {
    /// If the hold has expired, was released or is short, plan it again and sell that.
    pub reacquire: bool,
    pub expected_version: Option<u32>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ReleaseRequest {
    pub expected_version: Option<u32>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ExtendRequest {
    /// From now.
    #[schema(minimum = 1, maximum = 2_592_000)]
    pub ttl_seconds: u32,
    pub expected_version: Option<u32>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ShipRequest {
    /// With none, all that is unshipped.
    pub lines: Option<Vec<LinePick>>,
    pub tracking: Option<Label>,
    pub occurred_at: Option<Timestamp>,
    pub expected_version: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Otherwise {
    Cancel,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RerouteReport {
    pub moved: Vec<Rerouted>,
    /// What had nowhere to go, and is as it was.
    pub stuck: Vec<Rerouted>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Rerouted {
    pub reservation: ReservationId,
    pub shipment: Uuid,
    pub lines: Vec<PlannedLine>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refusal: Option<Problem>,
}
