//! What is amiss with an address or a setting that is used all the same.

use serde::{Deserialize, Serialize};
use stockroute_geography::{Doubt, ZoneError};
use stockroute_model::CarrierId;
use utoipa::ToSchema;

use crate::{StoredZone, current::StoredWarehouse};

/// Of one zone or warehouse.
const MAX_WARNINGS: usize = 5;

/// An answer, with `warnings` beside its own fields if there are any.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Warned<T> {
    #[serde(flatten)]
    pub answer: T,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Warning {
    /// `unknown_subdivision`, `subdivision_conflict`, `unknown_postal_code`, `distant_coordinates`, `doubtful_postal_rule` or
    /// `unknown_carrier`. Later releases may add others.
    pub code: String,
    /// The path of what it is about, such as `destination.subdivision`.
    pub field: String,
    pub detail: String,
}

impl<T> Warned<T> {
    pub fn new(answer: T, warnings: impl IntoIterator<Item = Warning>) -> Self {
        Self { answer, warnings: warnings.into_iter().take(MAX_WARNINGS).collect() }
    }
}

impl From<StoredZone> for Warned<StoredZone> {
    fn from(stored: StoredZone) -> Self {
        let warnings: Vec<_> = stored.zone.doubts().take(MAX_WARNINGS).map(Warning::from).collect();
        Self::new(stored, warnings)
    }
}

impl From<StoredWarehouse> for Warned<StoredWarehouse> {
    fn from(stored: StoredWarehouse) -> Self {
        let warnings: Vec<_> = stored.warehouse.doubts().take(MAX_WARNINGS).map(Warning::from).collect();
        Self::new(stored, warnings)
    }
}

impl Warning {
    /// Its `field` is one of the address's own.
    pub fn of_address(doubt: &Doubt) -> Self {
        let (code, field) = match doubt {
            Doubt::Contradiction { .. } => ("subdivision_conflict", "subdivision"),
            Doubt::UnknownPostalCode { .. } => ("unknown_postal_code", "postal_code"),
            Doubt::DistantCoordinates { .. } => ("distant_coordinates", "lon"),
            _ => ("unknown_subdivision", "subdivision"),
        };
        Self { code: code.into(), field: field.into(), detail: doubt.to_string() }
    }

    /// For the rate at this index of a warehouse's.
    pub fn unknown_carrier(id: &CarrierId, rate: usize) -> Self {
        let detail = format!("the carrier {id} has not been put, so its parcels go by the warehouse's own calendar");
        Self { code: "unknown_carrier".into(), field: format!("rates[{rate}].carrier"), detail }
    }
}

impl From<Doubt> for Warning {
    fn from(doubt: Doubt) -> Self {
        let warning = Self::of_address(&doubt);
        Self { field: format!("destination.{}", warning.field), ..warning }
    }
}

impl From<ZoneError> for Warning {
    fn from(ZoneError { field, reason }: ZoneError) -> Self {
        Self { code: "doubtful_postal_rule".into(), field, detail: reason }
    }
}
