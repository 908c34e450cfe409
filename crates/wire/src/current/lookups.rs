//! Questions that a form asks while it is being filled in.

use serde::{Deserialize, Serialize};
use stockroute_geography::{Address, Country, Place};
use stockroute_model::Sku;
use utoipa::{IntoParams, ToSchema};

use crate::{Limit, Warning};

#[derive(Debug, Clone, Serialize, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
pub struct PlaceQuery {
    #[param(value_type = String)]
    pub country: Country,
    pub postal_code: Option<String>,
    pub subdivision: Option<String>,
    pub lat: Option<f64>,
    pub lon: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct FoundPlace {
    #[serde(flatten)]
    pub place: Place,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct SkuQuery {
    /// A part of the SKU, in any case.
    pub search: Option<Sku>,
    pub limit: Limit,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct KnownSkus {
    /// The best matches: the very text, then the same in another case, those that begin with it, and the rest.
    pub items: Vec<Sku>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct ColumnsQuery {
    /// As for the import.
    pub encoding: Option<String>,
    pub sheet: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct FileColumns {
    /// Those in the file's header, or else in the row that is most like one.
    pub titles: Vec<String>,
}

impl From<PlaceQuery> for Address {
    fn from(PlaceQuery { country, postal_code, subdivision, lat, lon }: PlaceQuery) -> Self {
        Self { country, postal_code, subdivision, lat, lon }
    }
}
