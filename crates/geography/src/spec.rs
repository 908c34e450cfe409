//! A zone as a merchant writes it.

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use crate::{Country, geojson::GeoJson};

/// The places that are in an area of `include` and in no area of `exclude`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ZoneSpec {
    pub include: Vec<Area>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exclude: Vec<Area>,
}

/// One of: a `country`, which `subdivisions` and `postal_codes` narrow; a `geometry`; a `center` with `radius_km`.
// A struct and not an untagged enum, so that a mistake is reported by its field.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Area {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub country: Option<Country>,
    /// ISO 3166-2 codes, as `CA` or `US-CA`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subdivisions: Option<Vec<String>>,
    /// Codes (`94103`), prefixes (`902*`) and ranges (`10001...10299`).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub postal_codes: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub geometry: Option<Geometry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub center: Option<Center>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub radius_km: Option<f64>,
}

/// A GeoJSON Polygon or MultiPolygon, whose positions are `[longitude, latitude]`. A Feature or a FeatureCollection of
/// those is taken too, and is kept as its polygons.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(tag = "type", content = "coordinates")]
pub enum Geometry {
    Polygon(Vec<Vec<Vec<f64>>>),
    MultiPolygon(Vec<Vec<Vec<Vec<f64>>>>),
}

/// The middle of a circle, in degrees.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Center {
    pub lat: f64,
    pub lon: f64,
}

impl From<Country> for Area {
    fn from(country: Country) -> Self {
        Self { country: Some(country), ..Self::default() }
    }
}

impl<'de> Deserialize<'de> for Geometry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        GeoJson::deserialize(deserializer).map(Self::from)
    }
}
