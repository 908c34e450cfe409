//! Times of day, and a store's hours for pickup.

use jiff::civil::{Date, Time};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Invalid, Weekday};

/// A time of day in a warehouse's own time zone, such as `14:00`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "String")]
#[schema(value_type = String, example = "14:00")]
#[non_exhaustive]
pub struct LocalTime(pub Time);

/// How a warehouse hands orders over to customers.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PickupTerms {
    /// Opening hours from taking an order to having it ready.
    pub ready_in_hours: f64,
    /// Days from then until it is overdue.
    pub keep_days: u16,
}

/// When a warehouse is open on some days. One that closes no later than it opens does so on the next day.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OpeningHours {
    pub days: Vec<Weekday>,
    pub opens: LocalTime,
    pub closes: LocalTime,
}

/// A `Time` alone would take `14:00-05:00`, and drop the offset.
impl TryFrom<String> for LocalTime {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Self, Invalid> {
        let clock =
            text.split_at_checked(10).filter(|(day, _)| day.parse::<Date>().is_ok()).map_or(&*text, |(_, rest)| rest);
        if clock.contains(['+', '-', '[']) {
            return Err(Invalid("must have no offset: the zone goes in time_zone".into()));
        }
        text.parse().map(Self).map_err(|error: jiff::Error| Invalid(error.to_string()))
    }
}
