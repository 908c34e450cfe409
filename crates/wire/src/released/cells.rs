use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::{Effect, Label, Levels, Money, ReservationId, Sku, Units, WarehouseId, supply::StockState};
use utoipa::ToSchema;

use crate::{AdjustmentLine, CellLevels, current};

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

impl Cell {
    pub fn new(warehouse: &WarehouseId, sku: Sku, levels: &Levels) -> Self {
        let (warehouse, counted_at) = (warehouse.clone(), levels.counted_at);
        Self { warehouse, sku, levels: levels.into(), counted_at, result: None, reservations: Vec::new() }
    }
}

impl From<current::Cell> for Cell {
    fn from(current::Cell { warehouse, sku, levels, counted_at, result, reservations, .. }: current::Cell) -> Self {
        Self { warehouse, sku, levels, counted_at, result, reservations }
    }
}

impl From<Cell> for current::Cell {
    fn from(Cell { warehouse, sku, levels, counted_at, result, reservations }: Cell) -> Self {
        Self { warehouse, sku, levels, supply: current::CellSupply::default(), counted_at, result, reservations }
    }
}

impl From<current::Cells> for Cells {
    fn from(cells: current::Cells) -> Self {
        Self { items: cells.items.into_iter().map(Cell::from).collect() }
    }
}

impl From<AdjustmentRequest> for current::AdjustmentRequest {
    fn from(AdjustmentRequest { reason, note, force, occurred_at, lines }: AdjustmentRequest) -> Self {
        Self { reason, note, force, occurred_at, lines, state: StockState::Sellable }
    }
}

impl From<CellSettingsRequest> for current::CellSettingsRequest {
    fn from(request: CellSettingsRequest) -> Self {
        let line = |CellSettings { sku, safety_stock, unit_cost }| current::CellSettings {
            sku,
            safety_stock,
            unit_cost,
            backorder_limit: None,
            backorder_days: None,
        };
        Self { lines: request.lines.into_iter().map(line).collect() }
    }
}
