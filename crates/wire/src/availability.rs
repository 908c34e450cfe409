use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_geography::Country;
use stockroute_model::{Availability, Reach, SellerScope, Service, Sku, Totals};
use utoipa::{IntoParams, ToSchema};

use crate::Cursor;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct AvailabilityPage {
    /// In the order in which the SKUs were named, or else in their own.
    pub items: Vec<Availability>,
    /// Pass it as `after` for the next page. Null on the last.
    pub next: Option<Cursor>,
    /// The figures include every change up to this time.
    pub as_of: Timestamp,
}

#[derive(Debug, Clone, Serialize, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
pub struct CoverageQuery {
    #[param(value_type = String)]
    pub country: Country,
    /// From 1 to 200.
    #[serde(default)]
    pub sku: Vec<Sku>,
    /// With none, `standard`.
    pub service: Option<Service>,
    /// As for availability.
    #[serde(default, skip_serializing_if = "SellerScope::is_platform")]
    #[param(value_type = Option<String>)]
    pub seller: SellerScope,
    #[serde(default)]
    #[param(inline)]
    pub format: ReportFormat,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReportFormat {
    #[default]
    Json,
    Csv,
}

/// What each subdivision of a country can get of some SKUs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct CoverageReport {
    pub country: Country,
    pub service: Service,
    /// SKU by SKU, each first-level subdivision in the order of their codes.
    pub items: Vec<CoverageRow>,
    /// The SKUs that some of the country cannot get.
    pub gaps: Vec<Gap>,
    /// The figures include every change up to this time.
    pub as_of: Timestamp,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
pub struct CoverageRow {
    pub sku: Sku,
    /// An ISO 3166-2 code, as `CA`. Null for a country that has no subdivisions.
    pub subdivision: Option<String>,
    pub name: String,
    /// How much of the subdivision can get at least one unit, from any warehouse.
    pub reach: Reach,
    #[serde(flatten)]
    pub totals: Totals,
}

/// Where a SKU cannot be had, by subdivisions' codes. A country that has none goes by its own.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Gap {
    pub sku: Sku,
    /// No place there can get it.
    pub unserved: Vec<String>,
    /// Some places there cannot.
    pub partly_served: Vec<String>,
}
