use serde::{Deserialize, Serialize};
use stockroute_geography::ZoneSpec;
use stockroute_model::{SellerId, Sku, ZoneId};
use utoipa::{IntoParams, ToSchema};

use crate::{Cursor, Limit};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StoredZone {
    pub id: ZoneId,
    #[serde(flatten)]
    pub zone: ZoneSpec,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct ProductsQuery {
    pub sku: Vec<Sku>,
    /// Only this seller's records. With none, all that the key may see.
    pub seller: Option<SellerId>,
    pub after: Option<Cursor>,
    pub limit: Limit,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct ProductQuery {
    /// Whose record. With none, the key's own: a seller's, or else the platform's.
    pub seller: Option<SellerId>,
}
