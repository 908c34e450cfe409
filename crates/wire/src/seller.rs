use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use stockroute_model::{SellerId, SellerQuota};
use utoipa::ToSchema;

/// A seller exists from its first key, warehouse or product record.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Seller {
    pub id: SellerId,
    /// Its keys are refused, and its stock is off sale.
    pub suspended: bool,
    /// By name: `warehouses`, `warehouse_bytes`, `rates`, `services`, `cells`, `products` and `product_bytes`.
    #[schema(value_type = BTreeMap<String, QuotaUse>)]
    pub quotas: BTreeMap<SellerQuota, QuotaUse>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct QuotaUse {
    pub used: u64,
    pub limit: u64,
}

/// What is left out stays as it is.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SellerEdit {
    pub suspended: Option<bool>,
    /// New limits, by name. Null goes back to the default.
    #[serde(default)]
    #[schema(value_type = BTreeMap<String, Option<u32>>)]
    pub quotas: BTreeMap<SellerQuota, Option<u32>>,
}

impl Seller {
    /// `figures` gives what is used of a quota, and its limit.
    pub fn new(id: SellerId, suspended: bool, figures: impl Fn(SellerQuota) -> (u64, u64)) -> Self {
        let entry = |quota: &SellerQuota| {
            let (used, limit) = figures(*quota);
            (*quota, QuotaUse { used, limit })
        };
        Self { id, suspended, quotas: SellerQuota::ALL.iter().map(entry).collect() }
    }
}
