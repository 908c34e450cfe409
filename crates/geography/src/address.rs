//! An address as it is sent, and the place that it resolves to.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Country, Point};

/// Where something is, as far as the sender knows. What is given wins; the gazetteer supplies the rest.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Address {
    pub country: Country,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub postal_code: Option<String>,
    /// An ISO 3166-2 code, as `CA` or `US-CA`, or a name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subdivision: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lat: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lon: Option<f64>,
}

/// A resolved and normalised address.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Place {
    pub country: Country,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub postal_code: Option<String>,
    /// An ISO 3166-2 code without its country, as `CA`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subdivision: Option<String>,
    pub lat: f64,
    pub lon: f64,
    pub precision: Precision,
}

/// Where a place's point came from, coarsest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Precision {
    Country,
    Subdivision,
    PostalPrefix,
    PostalCode,
    Coordinates,
}

/// Why an address cannot be resolved.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {reason}")]
pub struct AddressError {
    pub field: &'static str,
    pub reason: String,
}

impl From<Country> for Address {
    fn from(country: Country) -> Self {
        Self { country, postal_code: None, subdivision: None, lat: None, lon: None }
    }
}

impl Place {
    /// The address that resolves to this place. It has coordinates only if the original had, so that an estimate
    /// never comes back as a measurement.
    pub fn to_address(&self) -> Address {
        let given = self.precision == Precision::Coordinates;
        Address {
            country: self.country,
            postal_code: self.postal_code.clone(),
            subdivision: self.subdivision.clone(),
            lat: given.then_some(self.lat),
            lon: given.then_some(self.lon),
        }
    }

    pub fn point(&self) -> Point {
        Point::new(self.lat, self.lon)
    }
}
