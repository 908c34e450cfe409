use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::{Label, Levels, ReservationId, Sku, WarehouseId};
use utoipa::{IntoParams, ToSchema};

use crate::{Cursor, Limit};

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

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct StockQuery {
    pub sku: Vec<Sku>,
    /// Only SKUs that contain this, in any case.
    #[param(value_type = Option<String>)]
    pub search: Option<Sku>,
    /// Only cells that are short.
    pub short: bool,
    pub after: Option<Cursor>,
    pub limit: Limit,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AdjustmentLine {
    pub sku: Sku,
    #[schema(minimum = -1_000_000, maximum = 1_000_000)]
    pub delta: i64,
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

impl From<&Levels> for CellLevels {
    fn from(levels: &Levels) -> Self {
        let Levels { on_hand, held, committed, safety_stock, unit_cost, version, .. } = *levels;
        let (available, short) = (levels.available(), levels.short());
        Self { on_hand, held, committed, safety_stock, unit_cost, available, short, version }
    }
}

/// The cells to delete. Each must have nothing on hand, held or committed.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DeletionRequest {
    pub skus: Vec<Sku>,
}

impl DeletionRequest {
    pub fn new(skus: Vec<Sku>) -> Self {
        Self { skus }
    }
}
