use serde::{Deserialize, Serialize};
use stockroute_model::{self as model, Label, PlannedLine, SellerScope, Sku, WarehouseId};
use utoipa::ToSchema;
use uuid::Uuid;

/// Units of one of the order's lines, and what became of them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Line {
    /// The index of the order's line.
    pub line: u32,
    pub sku: Sku,
    #[serde(default, skip_serializing_if = "SellerScope::is_platform")]
    #[schema(value_type = Option<String>)]
    pub seller: SellerScope,
    pub quantity: u32,
    pub shipped: u32,
    pub cancelled: u32,
    pub returned: u32,
}

/// Units that were taken from a warehouse, and sent another way or cancelled.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Rejection {
    pub shipment: Uuid,
    pub warehouse: WarehouseId,
    pub reason: Option<Label>,
    pub lines: Vec<PlannedLine>,
}

impl Line {
    pub(crate) fn add_progress(&mut self, part: &Self) {
        self.shipped += part.shipped;
        self.cancelled += part.cancelled;
        self.returned += part.returned;
    }
}

impl From<&model::ShipmentLine> for Line {
    fn from(stored: &model::ShipmentLine) -> Self {
        let model::ShipmentLine { line, quantity, shipped, cancelled, returned, .. } = *stored;
        Self { line, sku: stored.sku.clone(), seller: SellerScope::Platform, quantity, shipped, cancelled, returned }
    }
}
