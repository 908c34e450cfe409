//! The sample places that stand for a region when zones of different kinds are compared.

use super::{Gazetteer, table::Table};
use crate::{Address, AddressError, Country, Membership, Place, Precision, Zone, postal};

/// Somewhere to ask about availability.
#[derive(Debug, Clone, Copy)]
pub enum Region<'a> {
    Country(Country),
    Subdivision(Country, &'a str),
    PostalCode(Country, &'a str),
    Zone(&'a Zone),
}

impl Gazetteer {
    /// A place for each known postal code of the region, exactly as [`resolve`](Self::resolve) gives it; where there
    /// are none, for each subdivision, else for the region itself. Only a zone can have no samples.
    ///
    /// Where no code's subdivision is known, as in South Africa, a subdivision is given all of its country's codes.
    ///
    /// The United States have some 42,000, so keep what is worked out from them.
    pub fn samples(&self, region: Region<'_>) -> Result<Vec<Place>, AddressError> {
        Ok(match region {
            Region::Country(country) => places(self.table(country), None),
            Region::Subdivision(country, text) => {
                let table = self.table(country);
                let index = table.read_subdivision(text.trim());
                places(table, Some(index.map_err(|reason| AddressError { field: "subdivision", reason })?))
            }
            Region::PostalCode(country, text) => {
                vec![self.resolve(&Address { postal_code: Some(text.into()), ..country.into() })?]
            }
            Region::Zone(zone) => self.zone_samples(zone),
        })
    }

    fn zone_samples(&self, zone: &Zone) -> Vec<Place> {
        let candidates: Vec<_> =
            zone.countries().into_iter().flat_map(|country| places(self.table(country), None)).collect();
        let mut samples = zone.landmarks(&candidates);
        samples.extend(candidates);
        samples.retain(|place| zone.contains(place) == Membership::Inside);
        samples
    }
}

/// The samples of a country, or of one of its subdivisions.
fn places(table: &Table, outer: Option<u16>) -> Vec<Place> {
    let inside =
        |index: Option<u16>| outer.is_none_or(|outer| index.is_some_and(|index| table.is_within(index, outer)));
    let assumed = outer.filter(|_| table.entries.iter().all(|entry| entry.subdivision.is_none()));
    let coded = table.entries.iter().filter(|entry| inside(entry.subdivision.or(assumed))).map(|entry| {
        let (lat, lon) = entry.spot.degrees();
        let subdivision = assumed.or_else(|| table.lineage(entry.subdivision?).last());
        Place {
            country: table.country,
            postal_code: Some(postal::print(table.country, entry.key)),
            subdivision: subdivision.map(|index| table.subdivision(index).code.clone()),
            lat,
            lon,
            precision: Precision::PostalCode,
        }
    });
    let mut places: Vec<_> = coded.collect();
    if places.is_empty() {
        let is_leaf = |index| table.subdivisions.iter().all(|other| other.parent != Some(index));
        let leaves = (0..table.subdivisions.len() as u16).filter(|&index| inside(Some(index)) && is_leaf(index));
        places.extend(leaves.map(|index| table.place(Some(index))));
    }
    if places.is_empty() {
        places.push(table.place(None));
    }
    places
}

impl Table {
    /// What an address that has at most a subdivision resolves to.
    pub(crate) fn place(&self, subdivision: Option<u16>) -> Place {
        let (extent, precision) = self.extent_of(subdivision);
        let (lat, lon) = extent.middle.degrees();
        let subdivision = subdivision.map(|index| self.subdivision(index).code.clone());
        Place { country: self.country, postal_code: None, subdivision, lat, lon, precision }
    }
}
