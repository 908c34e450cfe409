//! Finding hot cells, and spreading them over partitions.

use serde::{Deserialize, Serialize};
use stockroute_model::{Sku, WarehouseId};
use utoipa::ToSchema;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SpreadRequest {
    /// From 1 to 256. The default is one for each partition, which lets every hold stay within one.
    #[serde(default)]
    #[schema(minimum = 1, maximum = 256)]
    pub shards: Option<u16>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct SpreadCell {
    pub warehouse: WarehouseId,
    pub sku: Sku,
    pub shards: u16,
    /// The shards that have been lent units.
    pub allowances: Vec<Allowance>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Allowance {
    pub shard: u16,
    pub partition: u16,
    pub available: u32,
    pub held: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct BusyCell {
    pub warehouse: WarehouseId,
    pub sku: Sku,
    /// How often it changed in the last minute, among the ledger's newest 100,000 changes.
    pub changes: u64,
    pub available: u32,
    /// Null unless it is spread.
    pub shards: Option<u16>,
}
