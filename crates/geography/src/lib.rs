//! Addresses, postal rules, zones and an offline gazetteer.
//!
//! ```
//! use stockroute_geography::{Address, Area, Country, Gazetteer, Membership, Missing, Zone, ZoneSpec};
//!
//! let (gazetteer, us) = (Gazetteer::builtin(), "US".parse::<Country>()?);
//! let california = Area { subdivisions: Some(vec!["CA".into()]), ..us.into() };
//! let zone = Zone::compile(&ZoneSpec { include: vec![california], exclude: vec![] }, &gazetteer)?;
//!
//! let place = gazetteer.resolve(&Address { postal_code: Some("94103".into()), ..us.into() })?;
//! assert_eq!(zone.contains(&place), Membership::Inside);
//! assert_eq!(zone.contains(&gazetteer.resolve(&us.into())?), Membership::Unknown(Missing::Subdivision));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod address;
mod country;
mod distance;
mod gazetteer;
mod geojson;
mod postal;
mod spec;
mod text;
mod zone;

pub use address::{Address, AddressError, Place, Precision};
pub use country::{Country, UnknownCountry};
pub use distance::{EARTH_RADIUS_KM, Point};
pub use gazetteer::{Doubt, FileError, Gazetteer, MAX_FILE_BYTES, Region, table::Subdivision};
pub use spec::{Area, Center, Geometry, ZoneSpec};
pub use zone::{MAX_AREAS, MAX_POSITIONS, MAX_RULES, Membership, Missing, PostalMemo, Zone, ZoneError};
#[doc(hidden)]
pub use zone::{PrefixRanges, RangeError};

/// What the `generate` and `names` examples build the tables with.
#[doc(hidden)]
pub mod generator {
    pub use crate::{
        gazetteer::{
            names::name_keys,
            packing::pack,
            survey::{Row, geonames_code},
            table::{Spot, Table},
        },
        text::fold,
    };
}
