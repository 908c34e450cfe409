use serde::{Deserialize, Serialize};
use stockroute_model::{Explanation, Shortage};
use utoipa::ToSchema;

use crate::{Cell, Reservation};

/// A refusal, as RFC 9457 `application/problem+json`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Problem {
    pub r#type: String,
    pub title: String,
    pub status: u16,
    pub code: Code,
    /// What to change.
    pub detail: String,
    /// With `insufficient_stock`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shortages: Option<Vec<Shortage>>,
    /// With `no_plan`: the field that leaves no plan.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub constraint: Option<String>,
    /// With `count_conflict`: the current levels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<crate::current::Cell>>)]
    pub cells: Option<Vec<Cell>>,
    /// With `version_conflict`: the current reservation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<crate::current::Reservation>)]
    pub reservation: Option<Box<Reservation>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<stockroute_model::v2::Explanation>)]
    pub explanation: Option<Explanation>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    InvalidRequest,
    Unauthenticated,
    Forbidden,
    NotFound,
    MethodNotAllowed,
    InsufficientStock,
    ReservationExpired,
    InvalidState,
    CountConflict,
    VersionConflict,
    NoPlan,
    SearchExhausted,
    CustomerLimit,
    InProgress,
    TooLarge,
    IdempotencyKeyReused,
    UnserviceableDestination,
    RateLimited,
    Unavailable,
    Internal,
}

impl Problem {
    pub fn new(code: Code, detail: impl ToString) -> Self {
        let (status, title) = code.http();
        Self {
            r#type: "about:blank".into(),
            title: title.into(),
            status,
            code,
            detail: detail.to_string(),
            shortages: None,
            constraint: None,
            cells: None,
            reservation: None,
            explanation: None,
        }
    }
}

impl Code {
    fn http(self) -> (u16, &'static str) {
        match self {
            Self::Unauthenticated => (401, "Unauthorized"),
            Self::Forbidden => (403, "Forbidden"),
            Self::NotFound => (404, "Not Found"),
            Self::MethodNotAllowed => (405, "Method Not Allowed"),
            Self::InsufficientStock
            | Self::ReservationExpired
            | Self::InvalidState
            | Self::CountConflict
            | Self::VersionConflict
            | Self::CustomerLimit
            | Self::NoPlan
            | Self::SearchExhausted
            | Self::InProgress => (409, "Conflict"),
            Self::TooLarge => (413, "Content Too Large"),
            Self::InvalidRequest | Self::IdempotencyKeyReused | Self::UnserviceableDestination => {
                (422, "Unprocessable Content")
            }
            Self::RateLimited => (429, "Too Many Requests"),
            Self::Internal => (500, "Internal Server Error"),
            Self::Unavailable => (503, "Service Unavailable"),
        }
    }
}
