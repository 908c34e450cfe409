//! What is amiss with an address that can be placed all the same.

use super::{Gazetteer, filled, table::Entry};
use crate::{Address, Country, Point, postal::Code};

/// Few postal codes reach this far from their point.
const POSTAL_REACH_KM: f64 = 150.0;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Doubt {
    #[error("{typed:?} is no subdivision of {country} that is known here, so it was set aside")]
    #[non_exhaustive]
    UnknownSubdivision { country: Country, typed: String },
    /// A zone must then hold the address under both.
    #[error("the postal code {postal_code} is in {of_postal_code}, but the subdivision is {given}")]
    #[non_exhaustive]
    Contradiction { postal_code: String, of_postal_code: String, given: String },
    #[error("no postal code like {postal_code} is known in {country}, so it says nothing of where the address is")]
    #[non_exhaustive]
    UnknownPostalCode { country: Country, postal_code: String },
    #[error("the coordinates are {km} km from the rest of the address, and they are what counts")]
    #[non_exhaustive]
    DistantCoordinates { km: u32 },
}

impl Gazetteer {
    /// As [`Self::doubt`], and also whatever suggests that the address is placed at the wrong point.
    pub fn doubts(&self, address: &Address) -> Vec<Doubt> {
        let (country, table) = (address.country, self.table(address.country));
        let code = filled(&address.postal_code).and_then(|typed| Code::parse(country, typed).ok());
        let located = code.and_then(|code| table.locate(&code));
        let unknown = code.filter(|_| located.is_none() && !table.entries.is_empty());
        let outer = filled(&address.subdivision).and_then(|typed| table.find_subdivision(typed));
        let may_be_in =
            |entry: &&Entry| outer.zip(entry.subdivision).is_none_or(|(outer, own)| table.is_within(own, outer));
        let nearest_km = |(lat, lon)| {
            let km_to = |entry: &Entry| Point::new(lat, lon).distance_km(&entry.spot.point());
            let of_any_code = || table.entries.iter().filter(may_be_in).map(km_to).reduce(f64::min);
            located.map(|(entry, _)| km_to(&entry)).or_else(of_any_code)
        };
        let distant = address.lat.zip(address.lon).and_then(nearest_km).filter(|&km| km > POSTAL_REACH_KM);
        let doubts = [
            self.doubt(address),
            unknown.map(|code| Doubt::UnknownPostalCode { country, postal_code: code.print(country) }),
            distant.map(|km| Doubt::DistantCoordinates { km: km as u32 }),
        ];
        doubts.into_iter().flatten().collect()
    }

    /// What a customer may want to correct in an address that [`Self::resolve_destination`] takes.
    pub fn doubt(&self, address: &Address) -> Option<Doubt> {
        let (country, typed) = (address.country, filled(&address.subdivision)?);
        let table = Some(self.table(country)).filter(|table| !table.subdivisions.is_empty())?;
        let Some(given) = table.find_subdivision(typed) else {
            return Some(Doubt::UnknownSubdivision { country, typed: crate::text::excerpt(typed) });
        };
        let code = Code::parse(country, filled(&address.postal_code)?).ok()?;
        let [of_postal_code, given] = [table.contradiction(&code, given)?, given].map(|index| {
            let subdivision = table.subdivision(index);
            format!("{} ({})", subdivision.code, subdivision.short_name())
        });
        Some(Doubt::Contradiction { postal_code: code.print(country), of_postal_code, given })
    }
}
