use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Serialize};
use stockroute_model::{
    InboundId, Label, Quantity, Sku, WarehouseId,
    supply::{self as model, StockState},
};
use utoipa::{IntoParams, ToSchema};

use super::DateOrder;
use crate::{Cursor, Limit, RowNote};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SupplyLine {
    pub sku: Sku,
    pub quantity: Quantity,
}

/// A purchase order. Each quantity includes what has been received.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct InboundRequest {
    pub expected_on: Date,
    #[schema(min_items = 1, max_items = 2000)]
    pub lines: Vec<SupplyLine>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ReceiveRequest {
    /// With none, all that is outstanding.
    pub lines: Option<Vec<SupplyLine>>,
    /// Only sellable units serve the orders that wait.
    pub state: StockState,
    pub occurred_at: Option<Timestamp>,
    pub note: Option<Label>,
}

/// For closing an inbound, and for cancelling a transfer.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CloseRequest {
    pub note: Option<Label>,
}

/// Units that a warehouse expects.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Inbound {
    pub id: InboundId,
    pub warehouse: WarehouseId,
    /// The warehouse that sends it, if it is a transfer.
    pub from: Option<WarehouseId>,
    pub status: InboundStatus,
    pub expected_on: Date,
    /// Grows with each change and each receipt.
    pub version: u32,
    /// In the order of their SKUs.
    pub lines: Vec<InboundLine>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum InboundStatus {
    Open,
    /// Nothing is outstanding. More can still be received.
    Received,
    Closed,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct InboundLine {
    pub sku: Sku,
    pub quantity: u32,
    pub received: u32,
    /// What is still to come.
    pub outstanding: u32,
    /// The units that orders wait for.
    pub promised: u32,
    /// Those of them that will not come.
    pub short: u32,
    /// Of a transfer that is closed: what was shipped and never received.
    pub lost: u32,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct InboundsQuery {
    #[param(inline)]
    pub status: Option<InboundStatus>,
    pub sku: Option<Sku>,
    pub after: Option<Cursor>,
    pub limit: Limit,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct InboundImportOptions {
    /// For a file that has no `warehouse` column.
    pub warehouse: Option<WarehouseId>,
    /// Change nothing, and report what would be done.
    pub dry_run: bool,
    /// For dates such as 03/12/2027.
    #[param(inline)]
    pub dates: Option<DateOrder>,
    /// Of a text file, if it is not UTF-8 or UTF-16.
    pub encoding: Option<String>,
    /// Of a workbook that has several.
    pub sheet: Option<String>,
}

/// What became of a file's inbounds. If a row cannot be read, none of them is changed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct InboundImportReport {
    pub dry_run: bool,
    pub created: u32,
    pub changed: u32,
    pub unchanged: u32,
    pub errors: Vec<RowNote>,
    pub ignored_columns: Vec<String>,
}

impl From<&model::Inbound> for Inbound {
    fn from(model::Inbound { warehouse, id, heading, lines }: &model::Inbound) -> Self {
        let is_lost = heading.is_closed && heading.other.is_some();
        let line = |(sku, line): (&Sku, &model::InboundLine)| InboundLine {
            sku: sku.clone(),
            quantity: line.quantity,
            received: line.received,
            outstanding: line.outstanding,
            promised: line.promised(),
            short: line.short(),
            lost: if is_lost { line.quantity.saturating_sub(line.received) } else { 0 },
        };
        let lines = lines.iter().map(line).filter(|line| line.quantity > 0 || line.received > 0 || line.promised > 0);
        let lines: Vec<_> = lines.collect();
        let status = match lines.iter().any(|line| line.outstanding > 0) {
            _ if heading.is_closed => InboundStatus::Closed,
            true => InboundStatus::Open,
            false => InboundStatus::Received,
        };
        let (from, expected_on, version) = (heading.other.clone(), heading.expected_on, heading.revision);
        Self { id: id.clone(), warehouse: warehouse.clone(), from, status, expected_on, version, lines }
    }
}

impl Inbound {
    /// The part of it that a `PUT` replaces: its day and its quantities.
    pub fn as_put(&self) -> (Date, std::collections::BTreeMap<Sku, u32>) {
        let wanted = self.lines.iter().filter(|line| line.quantity > 0);
        (self.expected_on, wanted.map(|line| (line.sku.clone(), line.quantity)).collect())
    }
}
