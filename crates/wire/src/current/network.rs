use serde::{Deserialize, Serialize};
use stockroute_geography::Place;
use stockroute_model::{
    WarehouseId,
    v2::{Product, Warehouse},
};
use utoipa::ToSchema;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StoredWarehouse {
    pub id: WarehouseId,
    #[serde(flatten)]
    pub warehouse: Warehouse,
    /// Its address, resolved.
    pub location: Place,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Products {
    pub products: Vec<Product>,
}
