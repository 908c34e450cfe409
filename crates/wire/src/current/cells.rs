use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::{Effect, Label, Levels, Money, ReservationId, Sku, Units, WarehouseId, supply::StockState};
use utoipa::ToSchema;

use super::SupplyLine;
use crate::{AdjustmentLine, CellLevels};

/// One SKU in one warehouse.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Cell {
    pub warehouse: WarehouseId,
    pub sku: Sku,
    #[serde(flatten)]
    pub levels: CellLevels,
    #[serde(flatten)]
    pub supply: CellSupply,
    /// When the last count was taken.
    pub counted_at: Option<Timestamp>,
    /// In the answer to a change: what its line did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<Effect>,
    /// Of a cell that is short: the oldest 100 reservations that wait for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reservations: Vec<ReservationId>,
}

/// What a warehouse has or expects of a SKU, besides its sellable shelf.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct CellSupply {
    /// The units that its open inbounds are still to bring.
    pub incoming: u64,
    /// The units that orders wait for, from inbounds or as backorders.
    pub waiting: u64,
    /// By state. One that has no units is left out.
    #[schema(value_type = BTreeMap<String, u32>)]
    pub unsellable: BTreeMap<StockState, u32>,
    pub backorder_limit: u32,
    pub backorder_days: u32,
    /// The units that are protected for channels, and that those have yet to use. They count as `available`.
    pub protected: u32,
}

/// The cells that a request touched, as it left them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Cells {
    pub items: Vec<Cell>,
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
    /// The state of the units that are added or removed.
    #[serde(default, skip_serializing_if = "StockState::is_sellable")]
    pub state: StockState,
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
    /// The most units that may wait as backorders at one time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub backorder_limit: Option<Units>,
    /// How many days after its order a backorder is expected.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(maximum = 730)]
    pub backorder_days: Option<u16>,
}

/// Units that change their state.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StateChange {
    pub from: StockState,
    pub to: StockState,
    pub lines: Vec<SupplyLine>,
    /// Take units off the shelf even if they are held or committed.
    #[serde(default)]
    pub force: bool,
    /// The default is `moved`.
    pub reason: Option<Label>,
    pub note: Option<Label>,
}

impl Cell {
    pub fn new(warehouse: &WarehouseId, sku: Sku, levels: &Levels) -> Self {
        let (warehouse, counted_at) = (warehouse.clone(), levels.counted_at);
        Self {
            warehouse,
            sku,
            levels: levels.into(),
            supply: CellSupply::default(),
            counted_at,
            result: None,
            reservations: Vec::new(),
        }
    }
}
