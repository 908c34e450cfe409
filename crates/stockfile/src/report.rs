use std::{collections::BTreeMap, sync::Arc};

use jiff::Timestamp;
use stockroute_model::{Money, Sku, Units, WarehouseId};

use crate::Layout;

/// A file that has been read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    pub file: StockFile,
    /// It has `as_of` beside another column that only an [`Export`](crate::Export) has.
    pub is_export: bool,
    /// The name of its layout, which may be one that [`Layout`] does not have.
    pub layout: &'static str,
    /// Its figures have the orders that their source knew of taken off.
    pub is_net: bool,
    pub used_columns: Vec<UsedColumn>,
    /// Their titles.
    pub ignored_columns: Vec<String>,
    /// By row, for the first thousand errors whose SKU can be read.
    pub error_skus: BTreeMap<u32, Sku>,
    /// Those that [`Choices`](crate::Choices) asked for, in the order of their rows.
    pub settings: Vec<Setting>,
    /// If the choices say that figures are net: by how much a cell's figure is less than its count, which stops at zero.
    pub below_zero: BTreeMap<(WarehouseId, Sku), i64>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct UsedColumn {
    pub title: String,
    /// `sku`, `warehouse`, `quantity`, `deduction`, `condition`, `as_of`, `safety_stock` or `unit_cost`.
    pub read_as: &'static str,
}

/// What a row says of its cells besides their counts. A blank leaves a setting as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    pub row: u32,
    pub safety_stock: Option<Units>,
    pub unit_cost: Option<Money>,
}

/// What a file says. Every row is accounted for: `rows == counts.len() + merged + skipped.len() + errors.len()`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StockFile {
    pub layout: Layout,
    /// The rows below the header, blank ones aside. With a column for each location, each figure is a row.
    pub rows: u32,
    /// One for each cell, sorted by warehouse and then SKU.
    pub counts: Vec<Count>,
    /// The rows that went into an earlier row's count.
    pub merged: u32,
    /// Rows that hold no count, as is ordinary in their layout. Like the other notes, in the file's order.
    pub skipped: Vec<Note>,
    /// Remarks on the header, and on rows that are also accounted for elsewhere.
    pub warnings: Vec<Note>,
    /// Rows that need mending.
    pub errors: Vec<Note>,
    /// The cells that the file names without a usable count, sorted. None of them is in `counts`.
    pub mentioned: Vec<(WarehouseId, Sku)>,
    /// The errors whose cell cannot be told. While there are any, a cell that seems left out may not be.
    pub unplaced: u32,
}

/// The units in one cell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Count {
    /// The first row that names the cell.
    pub row: u32,
    pub warehouse: WarehouseId,
    pub sku: Sku,
    pub on_hand: Units,
    /// When the figure was true, if the row says so.
    pub as_of: Option<Timestamp>,
}

/// A remark on one row.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    /// From 1: the line of a text file on which the row starts, or the row of a sheet.
    pub row: u32,
    /// Shared between notes. A file has a few hundred different reasons at most, so they can be grouped.
    pub reason: Arc<str>,
}
