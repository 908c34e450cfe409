//! What an admin has decided about a seller.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Invalid;

/// A limit on something that a seller keeps.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case", try_from = "String")]
#[non_exhaustive]
pub enum SellerQuota {
    Warehouses,
    /// Of its warehouses together, as JSON.
    WarehouseBytes,
    Rates,
    /// Different names of services among its rates.
    Services,
    Cells,
    Products,
    /// Of its product records together, as JSON.
    ProductBytes,
}

#[doc(hidden)]
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SellerTerms {
    pub suspended: bool,
    /// Those that are not the defaults.
    pub quotas: BTreeMap<SellerQuota, u64>,
}

impl SellerQuota {
    pub const ALL: &[Self] = &[
        Self::Warehouses,
        Self::WarehouseBytes,
        Self::Rates,
        Self::Services,
        Self::Cells,
        Self::Products,
        Self::ProductBytes,
    ];

    pub fn as_str(self) -> &'static str {
        self.name_and_default().0
    }

    pub fn default_limit(self) -> u64 {
        self.name_and_default().1
    }

    fn name_and_default(self) -> (&'static str, u64) {
        match self {
            Self::Warehouses => ("warehouses", 100),
            Self::WarehouseBytes => ("warehouse_bytes", 4 << 20),
            Self::Rates => ("rates", 5_000),
            Self::Services => ("services", 20),
            Self::Cells => ("cells", 250_000),
            Self::Products => ("products", 250_000),
            Self::ProductBytes => ("product_bytes", 24 << 20),
        }
    }
}

// Read as text, so that a refusal of a quota's value can name the quota.
impl TryFrom<String> for SellerQuota {
    type Error = Invalid;

    fn try_from(name: String) -> Result<Self, Invalid> {
        Self::ALL.iter().copied().find(|quota| quota.as_str() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|quota| quota.as_str()).collect();
            Invalid(format!("`{name}` is no quota; they are {}", names.join(", ")))
        })
    }
}

impl SellerTerms {
    pub fn limit(&self, quota: SellerQuota) -> u64 {
        self.quotas.get(&quota).copied().unwrap_or(quota.default_limit())
    }
}
