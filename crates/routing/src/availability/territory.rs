//! The region that availability is asked about.

use stockroute_geography::{Address, Area, Country, Membership, Zone, ZoneSpec};
use stockroute_model::{Invalid, ZoneId};

use crate::{Depot, Network};

/// A region, spelled one way so that it can be a key.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Territory {
    Everywhere,
    Country(Country),
    Subdivision(Country, String),
    PostalCode { country: Country, postal_code: String, subdivision: Option<String> },
    Zone(ZoneId),
}

impl Network {
    /// The region that an address stands for, read as a checkout's would be.
    pub fn territory(&self, address: &Address) -> Result<Territory, Invalid> {
        // With no postal code the subdivision is the region, and to set it aside would answer for the whole country.
        let place = match address.postal_code.as_ref().is_some_and(|code| !code.trim().is_empty()) {
            true => self.gazetteer().resolve_destination(address),
            false => self.gazetteer().resolve(address),
        };
        let place = place.map_err(|error| Invalid(error.to_string()))?;
        Ok(match (place.postal_code, place.subdivision) {
            (Some(postal_code), subdivision) => {
                Territory::PostalCode { country: place.country, postal_code, subdivision }
            }
            (None, Some(subdivision)) => Territory::Subdivision(place.country, subdivision),
            (None, None) => Territory::Country(place.country),
        })
    }

    pub(super) fn named_zone(&self, id: &ZoneId) -> Result<&Zone, Invalid> {
        self.compiled_zone(id).ok_or_else(|| Invalid::field("zone", format!("there is no zone {id}")))
    }
}

impl Territory {
    /// Whether each of these warehouses is surely located in it.
    pub(super) fn locates<'a>(
        &self,
        network: &Network,
        depots: impl Iterator<Item = &'a Depot>,
    ) -> Result<Vec<bool>, Invalid> {
        let compile = |area| {
            Zone::compile(&ZoneSpec { include: vec![area], exclude: vec![] }, network.gazetteer())
                .map_err(|error| Invalid(error.to_string()))
        };
        let zone = match self {
            Self::Everywhere => return Ok(depots.map(|_| true).collect()),
            Self::Country(country) => &compile(Area::from(*country))?,
            Self::Subdivision(country, code) => {
                &compile(Area { subdivisions: Some(vec![code.clone()]), ..Area::from(*country) })?
            }
            Self::PostalCode { country, postal_code, .. } => {
                &compile(Area { postal_codes: Some(vec![postal_code.clone()]), ..Area::from(*country) })?
            }
            Self::Zone(id) => network.named_zone(id)?,
        };
        Ok(depots.map(|depot| zone.contains(&depot.place) == Membership::Inside).collect())
    }
}
