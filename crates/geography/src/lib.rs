//! Addresses, postal rules, zones and an offline gazetteer.

mod address;
mod country;
mod distance;
mod spec;
mod text;

pub use address::{Address, AddressError, Place, Precision};
pub use country::{Country, UnknownCountry};
pub use distance::{EARTH_RADIUS_KM, Point, distance_km};
pub use spec::{Area, Center, Geometry, ZoneSpec};
