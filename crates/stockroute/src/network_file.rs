//! A network written down in one JSON file, in the API's own shapes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use stockroute_geography::ZoneSpec;
use stockroute_model::{Product, Warehouse, WarehouseId, ZoneId};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct NetworkFile {
    pub(crate) zones: BTreeMap<ZoneId, ZoneSpec>,
    pub(crate) warehouses: BTreeMap<WarehouseId, Warehouse>,
    pub(crate) products: Vec<Product>,
}
