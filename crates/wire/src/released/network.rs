use serde::{Deserialize, Serialize};
use stockroute_geography::Place;
use stockroute_model::{Product, Warehouse, WarehouseId};
use utoipa::ToSchema;

use crate::current;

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

impl From<current::StoredWarehouse> for StoredWarehouse {
    fn from(current::StoredWarehouse { id, warehouse, location }: current::StoredWarehouse) -> Self {
        Self { id, warehouse: warehouse.into(), location }
    }
}

impl From<current::Products> for Products {
    fn from(all: current::Products) -> Self {
        Self { products: all.products.into_iter().map(Into::into).collect() }
    }
}

impl From<Products> for current::Products {
    fn from(all: Products) -> Self {
        Self { products: all.products.into_iter().map(Into::into).collect() }
    }
}
