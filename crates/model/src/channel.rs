//! Sales channels, as users write them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Label, WarehouseId};

/// A place where orders come from, such as a web shop or a marketplace. All channels sell from the same shelves.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Channel {
    pub name: Option<Label>,
    /// Those that its orders may take from. With none, all.
    #[serde(deserialize_with = "none_or_some")]
    #[schema(value_type = Option<Vec<WarehouseId>>)]
    pub warehouses: BTreeSet<WarehouseId>,
}

impl Channel {
    pub fn may_use(&self, warehouse: &WarehouseId) -> bool {
        self.warehouses.is_empty() || self.warehouses.contains(warehouse)
    }
}

fn none_or_some<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<BTreeSet<WarehouseId>, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}
