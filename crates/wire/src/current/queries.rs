use std::str::FromStr;

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use serde::{Deserialize, Serialize};
use stockroute_model::{ChannelId, Invalid, Label, ShipmentStatus, Sku, Status, supply::Source};
use utoipa::{IntoParams, ToSchema};

use crate::{Cursor, Limit};

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct ReservationsQuery {
    pub status: Option<Status>,
    pub reference: Option<Label>,
    pub customer: Option<Label>,
    /// A part of the reference or the customer in any case, or the last eight or more characters of the id.
    pub search: Option<Label>,
    #[param(inline)]
    pub blocked: Option<Blockage>,
    pub sku: Option<Sku>,
    /// Made at or after this time, or on or after this day in UTC.
    #[param(value_type = Option<String>)]
    pub from: Option<Moment>,
    /// Made before this time, or on or before this day in UTC.
    #[param(value_type = Option<String>)]
    pub to: Option<Moment>,
    pub late: Option<bool>,
    pub paused: Option<bool>,
    pub channel: Option<ChannelId>,
    /// The default is oldest first.
    pub newest_first: bool,
    pub after: Option<Cursor>,
    pub limit: Limit,
}

/// Why a sale cannot be sent. It is `short` if a shelf lacks its units, `waiting` for supply, or `stuck` at a warehouse
/// that is not active or on supply that will not come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Blockage {
    Short,
    Waiting,
    Stuck,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct ShipmentsQuery {
    /// The default is `confirmed`: those to send.
    pub status: Option<ShipmentStatus>,
    pub accepted: Option<bool>,
    /// Those that wait for supply, in place of those on the shelf. It is implied by the next two.
    pub waiting: Option<bool>,
    /// Only those that wait for this inbound, or for `backorder`.
    #[param(value_type = Option<String>)]
    pub awaits: Option<Source>,
    pub supply_lost: Option<bool>,
    /// Only those that the customer collects, or only those that are sent.
    pub pickup: Option<bool>,
    /// Only the pickups that are past `collect_by`, or only the other shipments.
    pub overdue: Option<bool>,
    pub after: Option<Cursor>,
    pub limit: Limit,
}

/// One end of a span of time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, try_from = "String")]
pub enum Moment {
    Time(Timestamp),
    Day(Date),
}

impl Moment {
    pub fn start(self, zone: &TimeZone) -> Timestamp {
        let time = match self {
            Self::Time(time) => time,
            Self::Day(day) => {
                zone.to_timestamp(day.into()).unwrap_or(if day.year() < 0 { Timestamp::MIN } else { Timestamp::MAX })
            }
        };
        time.max(Timestamp::UNIX_EPOCH)
    }

    pub fn end(self, zone: &TimeZone) -> Timestamp {
        match self {
            Self::Time(_) => self.start(zone),
            Self::Day(day) => Self::Day(day.tomorrow().unwrap_or(day)).start(zone),
        }
    }
}

impl FromStr for Moment {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let moment = text.parse().map(Self::Time).or_else(|_| Date::strptime("%F", text).map(Self::Day));
        moment.map_err(|_| Invalid("must be a day such as 2027-01-31, or a time such as 2027-01-31T09:30:00Z".into()))
    }
}

impl TryFrom<String> for Moment {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Self, Invalid> {
        text.parse()
    }
}
