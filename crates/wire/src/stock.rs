use std::{fmt, str::FromStr};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::{Effect, Label, Levels, Money, ReservationId, Sku, Units, WarehouseId};
use utoipa::{IntoParams, ToSchema};

use crate::{Cursor, Limit};

/// One SKU in one warehouse.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Cell {
    pub warehouse: WarehouseId,
    pub sku: Sku,
    #[serde(flatten)]
    pub levels: CellLevels,
    /// When the last count was taken.
    pub counted_at: Option<Timestamp>,
    /// In the answer to a change: what its line did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<Effect>,
    /// Of a cell that is short: the oldest 100 reservations that wait for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reservations: Vec<ReservationId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct CellLevels {
    pub on_hand: u32,
    pub held: u32,
    pub committed: u32,
    pub safety_stock: u32,
    pub unit_cost: u32,
    pub available: u32,
    /// The promised units that are not there.
    pub short: u32,
    /// Grows with each change to the cell.
    pub version: u64,
}

/// The cells that a request touched, as it left them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Cells {
    pub items: Vec<Cell>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct StockQuery {
    pub sku: Vec<Sku>,
    /// Only SKUs that contain this.
    #[param(value_type = Option<String>)]
    pub search: Option<Sku>,
    /// Only cells that are short.
    pub short: bool,
    pub after: Option<Cursor>,
    pub limit: Limit,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AdjustmentRequest {
    /// Such as `received` or `damaged`. The default is `adjusted`.
    pub reason: Option<Label>,
    pub note: Option<Label>,
    /// Remove units even if they are held or committed.
    #[serde(default)]
    pub force: bool,
    pub occurred_at: Option<Timestamp>,
    pub lines: Vec<AdjustmentLine>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AdjustmentLine {
    pub sku: Sku,
    #[schema(minimum = -1_000_000, maximum = 1_000_000)]
    pub delta: i64,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CountRequest {
    #[schema(value_type = Option<String>)]
    pub counted_at: Option<CountedAt>,
    pub note: Option<Label>,
    pub lines: Vec<CountLine>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CountLine {
    pub sku: Sku,
    pub on_hand: Units,
    /// The count is refused unless `on_hand` is this.
    pub expected_on_hand: Option<Units>,
}

/// When a count was taken: an RFC 3339 time, or `now`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum CountedAt {
    Now,
    At(Timestamp),
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CellSettingsRequest {
    pub lines: Vec<CellSettings>,
}

/// What is left out stays as it is.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CellSettings {
    pub sku: Sku,
    pub safety_stock: Option<Units>,
    pub unit_cost: Option<Money>,
}

/// One change to one cell, with the levels that it left.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Movement {
    /// When it was recorded.
    pub time: Timestamp,
    pub occurred_at: Timestamp,
    pub warehouse: WarehouseId,
    pub sku: Sku,
    pub reason: String,
    pub note: Option<Label>,
    /// The key's name and id, or `stockroute` for the service's own work.
    pub actor: String,
    pub reservation: Option<ReservationId>,
    pub change: LevelChange,
    #[serde(flatten)]
    pub levels: CellLevels,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct LevelChange {
    pub on_hand: i64,
    pub held: i64,
    pub committed: i64,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct MovementsQuery {
    pub sku: Vec<Sku>,
    /// The default is oldest first.
    pub newest_first: bool,
    pub after: Option<Cursor>,
    pub limit: Limit,
}

impl Cell {
    pub fn new(warehouse: &WarehouseId, sku: Sku, levels: &Levels) -> Self {
        let (warehouse, counted_at) = (warehouse.clone(), levels.counted_at);
        Self { warehouse, sku, levels: levels.into(), counted_at, result: None, reservations: Vec::new() }
    }
}

impl From<&Levels> for CellLevels {
    fn from(levels: &Levels) -> Self {
        let Levels { on_hand, held, committed, safety_stock, unit_cost, version, .. } = *levels;
        let (available, short) = (levels.available(), levels.short());
        Self { on_hand, held, committed, safety_stock, unit_cost, available, short, version }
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
