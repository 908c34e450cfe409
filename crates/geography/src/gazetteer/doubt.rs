//! What is amiss with an address that can be placed all the same.

use super::{Gazetteer, filled};
use crate::{Address, Country, postal::Code};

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
}

impl Gazetteer {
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
