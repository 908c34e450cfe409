//! How much of a SKU a region has, and can get.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Sku, WarehouseId};

named_enum! {
    /// How much of a region can be shipped to.
    Reach {
        All = "all",
        Part = "part",
        None = "none",
    }
}

/// One SKU in one region.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
pub struct Availability {
    pub sku: Sku,
    #[serde(flatten)]
    pub totals: Totals,
    /// The warehouses that have units available, by id. A storefront's key is not shown them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warehouses: Option<Vec<Supply>>,
}

/// A SKU's units, net of holds, sales and safety stock.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
pub struct Totals {
    /// An untracked product is always available: its deliverable units are the most that one line may ask for.
    pub tracked: bool,
    /// In warehouses located in the region.
    pub in_region: u64,
    /// In warehouses that ship it to all of the region.
    pub deliverable: u64,
    /// In warehouses that ship it to only part of the region.
    pub partly_deliverable: u64,
    /// What the worst-served place in the region can get, from all warehouses together.
    pub min_deliverable: u64,
    /// Every place that can get the SKU has a warehouse this many days away, or fewer. Null if that is not known.
    pub transit_days: Option<u16>,
}

/// What one warehouse has of a SKU for a region.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
pub struct Supply {
    pub warehouse: WarehouseId,
    pub available: u32,
    pub in_region: bool,
    pub reach: Reach,
    /// The longest among the places of the region that it ships the SKU to. Null if that is not known.
    pub transit_days: Option<u16>,
}

impl Totals {
    /// How much of the region can get at least one unit, from any warehouse.
    pub fn reach(&self) -> Reach {
        match (self.min_deliverable, self.partly_deliverable) {
            (1.., _) => Reach::All,
            (0, 1..) => Reach::Part,
            (0, 0) => Reach::None,
        }
    }
}
