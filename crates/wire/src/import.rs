use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::{Sku, WarehouseId};
use utoipa::{IntoParams, ToSchema};

use crate::{CountBasis, CountedAt};

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ImportOptions {
    /// When the file's figures were true: a time, or `now`. A row's own `as_of` comes first.
    #[param(value_type = Option<String>)]
    pub counted_at: Option<CountedAt>,
    /// For a file with no location column.
    pub warehouse: Option<WarehouseId>,
    /// Change nothing, and list what would change.
    pub dry_run: bool,
    #[param(inline)]
    pub duplicates: Option<Duplicates>,
    #[param(inline)]
    pub missing: Option<Missing>,
    /// With `missing=zero`: refuse to empty more than this share of a warehouse's stocked cells. The default is 50.
    #[param(maximum = 100)]
    pub max_missing_percent: Option<u8>,
    /// Such as `windows-1252` or `cp949`. The default is UTF-8, or what a byte-order mark says.
    pub encoding: Option<String>,
    /// The decimal mark, for numbers such as `1.234`.
    #[param(inline)]
    pub decimal: Option<Decimal>,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[param(inline)]
    pub basis: Option<CountBasis>,
    /// With `basis=available`: the file's source knew of the orders sold by then. The default is the count's time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orders_through: Option<Timestamp>,
    /// The title of the column of SKUs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sku_column: Option<String>,
    /// The title of the column of figures.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quantity_column: Option<String>,
    /// The title of the column of warehouses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warehouse_column: Option<String>,
    /// Also take these settings of the cells from the columns of their names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[param(inline)]
    pub also: Vec<CellSetting>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CellSetting {
    SafetyStock,
    UnitCost,
}

/// What to make of several rows for one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Duplicates {
    /// Add them up, as bins.
    Sum,
}

/// What to make of cells that the file leaves out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Missing {
    /// The file is a full snapshot of the warehouses in it, so they are empty.
    Zero,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Decimal {
    Point,
    Comma,
}

/// `rows` is the sum of `applied`, `unchanged`, `merged`, and the lengths of `skipped` and `errors`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = ImportReport)]
#[non_exhaustive]
pub struct ImportAnswer {
    pub layout: String,
    pub dry_run: bool,
    /// The time that `counted_at` stood for. After a dry run with `now`, send this one, to keep what has changed since.
    pub counted_at: Option<Timestamp>,
    pub rows: u32,
    pub applied: u32,
    pub unchanged: u32,
    /// Rows that repeat another, or were added to it.
    pub merged: u32,
    /// Cells that `missing=zero` emptied.
    pub zeroed: u32,
    /// Cells whose `safety_stock` or `unit_cost` was changed.
    #[serde(default)]
    #[schema(required)]
    pub configured: u32,
    #[serde(default)]
    #[schema(required)]
    pub used_columns: Vec<UsedColumn>,
    /// Their titles.
    #[serde(default)]
    #[schema(required)]
    pub ignored_columns: Vec<String>,
    pub skipped: Vec<RowNote>,
    pub warnings: Vec<RowNote>,
    pub errors: Vec<RowNote>,
    /// The SKUs of the first thousand of those rows, where they can be read.
    #[serde(default)]
    #[schema(required)]
    pub error_skus: Vec<RowSku>,
    /// The cells that it changes to less than their orders need.
    #[serde(default)]
    #[schema(required)]
    pub short: Vec<ShortCell>,
    /// In a dry run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changes: Option<Vec<ImportChange>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct UsedColumn {
    pub title: String,
    /// `sku`, `warehouse`, `quantity`, `deduction`, `condition`, `as_of`, `safety_stock` or `unit_cost`. In an order
    /// file, the column's usual name.
    pub read_as: String,
}

impl UsedColumn {
    pub fn new(title: String, read_as: &str) -> Self {
        Self { title, read_as: read_as.into() }
    }
}

#[doc(hidden)]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct RowSku {
    pub row: u32,
    pub sku: Sku,
}

#[doc(hidden)]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ShortCell {
    pub warehouse: WarehouseId,
    pub sku: Sku,
    /// The units that are held or committed, and not there.
    pub short: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct RowNote {
    /// The line number, as an editor or a spreadsheet shows it.
    pub row: u32,
    #[schema(value_type = String)]
    pub reason: Arc<str>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ImportChange {
    /// Null for a cell that `missing=zero` empties.
    pub row: Option<u32>,
    pub warehouse: WarehouseId,
    pub sku: Sku,
    /// `on_hand` now; null for a new cell.
    pub before: Option<u32>,
    pub after: u32,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct ExportQuery {
    /// With none, all that the key may see.
    pub warehouse: Vec<WarehouseId>,
}
