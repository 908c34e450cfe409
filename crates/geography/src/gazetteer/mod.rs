//! From an address to a place, offline.

mod borders;
mod doubt;
mod file;
pub(crate) mod names;
pub(crate) mod packing;
mod region;
pub(crate) mod survey;
pub(crate) mod table;

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

pub use doubt::Doubt;
pub use file::{FileError, MAX_FILE_BYTES};
pub use region::Region;
use table::{MAX_NAME_CHARS, Subdivision, Table};

use crate::{Address, AddressError, Country, Place, Precision, distance::check_degrees, postal::Code, text};

static PACKED: &[u8] = include_bytes!("../../data/gazetteer.bin");
static BUILTIN: [OnceLock<Table>; Country::COUNT] = [const { OnceLock::new() }; Country::COUNT];

/// The points of countries, subdivisions and postal codes. Clones share their tables.
#[derive(Clone, Default)]
pub struct Gazetteer {
    /// The tables that an operator's files have changed, by country.
    own: Arc<Vec<Option<Table>>>,
}

impl Gazetteer {
    /// The table inside the program. A country is unpacked when it is first used, once a process.
    pub fn builtin() -> Self {
        Self::default()
    }

    /// Normalises an address and completes it: from its postal code, else the code's prefix, else its subdivision,
    /// else its country.
    pub fn resolve(&self, address: &Address) -> Result<Place, AddressError> {
        self.resolve_with(address, |table, typed| table.read_subdivision(typed).map(Some))
    }

    /// As [`Self::resolve`], for an address that a customer typed. A subdivision that is not known is set aside.
    pub fn resolve_destination(&self, address: &Address) -> Result<Place, AddressError> {
        self.resolve_with(address, |table, typed| {
            text::check(typed, MAX_NAME_CHARS).map(|()| table.find_subdivision(typed))
        })
    }

    fn resolve_with(
        &self,
        address: &Address,
        read_subdivision: fn(&Table, &str) -> Result<Option<u16>, String>,
    ) -> Result<Place, AddressError> {
        let (country, table) = (address.country, self.table(address.country));
        let refuse = |field| move |reason| AddressError { field, reason };
        let coordinates = coordinates(address).map_err(|(field, reason)| AddressError { field, reason })?;
        let code = filled(&address.postal_code).map(|text| Code::parse(country, text));
        let code = code.transpose().map_err(refuse("postal_code"))?;
        // Checkout forms ask for a region even where ISO has none, as in Hong Kong.
        let given = filled(&address.subdivision).filter(|_| !table.subdivisions.is_empty());
        let given = given.map_or(Ok(None), |typed| read_subdivision(table, typed)).map_err(refuse("subdivision"))?;

        let located = code.and_then(|code| table.locate(&code));
        let subdivision = given.or_else(|| table.lineage(located?.0.subdivision?).last());
        let ((lat, lon), precision) = match (coordinates, located) {
            (Some(degrees), _) => (degrees, Precision::Coordinates),
            (None, Some((entry, precision))) => (entry.spot.degrees(), precision),
            (None, None) => {
                let (extent, precision) = table.extent_of(subdivision);
                (extent.middle.degrees(), precision)
            }
        };
        let postal_code = code.map(|code| code.print(country));
        let subdivision = subdivision.map(|index| table.subdivision(index).code.clone());
        Ok(Place { country, postal_code, subdivision, lat, lon, precision })
    }

    /// A country's first-level subdivisions, which do not overlap, in the order of their codes.
    pub fn subdivisions(&self, country: Country) -> Vec<&Subdivision> {
        self.table(country).subdivisions.iter().filter(|subdivision| subdivision.parent.is_none()).collect()
    }

    pub(crate) fn table(&self, country: Country) -> &Table {
        self.own.get(country.index()).and_then(Option::as_ref).unwrap_or_else(|| {
            BUILTIN[country.index()]
                .get_or_init(|| packing::unpack(PACKED, country).expect("the built-in table has every country"))
        })
    }
}

impl fmt::Debug for Gazetteer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gazetteer").finish_non_exhaustive()
    }
}

/// Forms send an empty string for a field that was left out.
fn filled(field: &Option<String>) -> Option<&str> {
    field.as_deref().map(str::trim).filter(|text| !matches!(*text, "" | "-" | "N/A" | "n/a"))
}

fn coordinates(address: &Address) -> Result<Option<(f64, f64)>, (&'static str, String)> {
    match (address.lat, address.lon) {
        (Some(lat), Some(lon)) => check_degrees(lat, lon).map(|()| Some((lat, lon))),
        (Some(lat), None) => check_degrees(lat, 0.0).and(Err(("lon", "is required with lat".into()))),
        (None, Some(lon)) => check_degrees(0.0, lon).and(Err(("lat", "is required with lon".into()))),
        (None, None) => Ok(None),
    }
}
