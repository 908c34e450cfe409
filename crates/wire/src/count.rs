//! Absolute figures, and what they were based on.

use std::{fmt, str::FromStr};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::{Label, Sku, Units, supply::StockState};
use utoipa::{
    ToSchema,
    openapi::{ObjectBuilder, Type},
};

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = CountRequest)]
#[non_exhaustive]
pub struct NewCounts {
    #[schema(value_type = Option<String>)]
    pub counted_at: Option<CountedAt>,
    pub note: Option<Label>,
    pub lines: Vec<CountedFigure>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub basis: Option<CountBasis>,
    /// With the basis `available`: the figures' source knew of the orders sold by then. The default is `counted_at`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub orders_through: Option<Timestamp>,
    /// The state of the units that were counted.
    #[serde(default, skip_serializing_if = "StockState::is_sellable")]
    pub state: StockState,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = CountLine)]
#[non_exhaustive]
pub struct CountedFigure {
    pub sku: Sku,
    /// It may be below zero only with the basis `available`.
    #[schema(schema_with = figure_schema)]
    pub on_hand: i64,
    /// The count is refused unless `on_hand` is this.
    pub expected_on_hand: Option<Units>,
}

/// What a figure means. The default is `on_hand`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CountBasis {
    /// All that is on the shelf, sold units included.
    OnHand,
    /// The shelf less the unshipped orders that the figure's source knew of. Those are added back.
    Available,
}

/// When a count was taken: an RFC 3339 time, or `now`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum CountedAt {
    Now,
    At(Timestamp),
}

impl CountedFigure {
    pub fn new(sku: Sku, on_hand: i64, expected_on_hand: Option<Units>) -> Self {
        Self { sku, on_hand, expected_on_hand }
    }
}

impl FromStr for CountedAt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "now" => Ok(Self::Now),
            _ => text.parse().map(Self::At).map_err(|_| {
                "must be `now`, or a time with its offset such as 2026-03-01T09:30:00Z (in a URL, + is %2B)".into()
            }),
        }
    }
}

impl fmt::Display for CountedAt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Now => f.write_str("now"),
            Self::At(time) => time.fmt(f),
        }
    }
}

impl TryFrom<String> for CountedAt {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<CountedAt> for String {
    fn from(time: CountedAt) -> Self {
        time.to_string()
    }
}

/// As that of [`Units`], it has no `format`, which would change the type in a generated client.
fn figure_schema() -> ObjectBuilder {
    let (most, meaning) = (i64::from(Units::MAX), "It may be below zero only with the basis `available`.");
    ObjectBuilder::new().schema_type(Type::Integer).minimum(Some(-most)).maximum(Some(most)).description(Some(meaning))
}
