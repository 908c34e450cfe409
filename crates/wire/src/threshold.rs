use serde::{Deserialize, Serialize};
use stockroute_model::{Sku, Units};
use utoipa::{IntoParams, ToSchema};

use crate::{Cursor, Limit};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Threshold {
    pub sku: Sku,
    /// `stock.low` tells when `available` falls below this. 0 means never.
    pub low_stock_threshold: Units,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Thresholds {
    pub lines: Vec<Threshold>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct ThresholdsQuery {
    pub sku: Vec<Sku>,
    pub after: Option<Cursor>,
    pub limit: Limit,
}
