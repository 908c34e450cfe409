//! A zone as points on a map. Postal rules have no outline, so this is the one form that every zone has.

use std::collections::HashSet;

use stockroute_geography::{Place, Region};
use stockroute_model::ZoneId;
use stockroute_wire::Footprint;

use super::Availability;
use crate::{Actor, Error};

const MAX_POINTS: usize = 4_000;
/// About a kilometre.
const FINEST_DEGREES: f64 = 1.0 / 128.0;

impl Availability {
    pub async fn footprint(&self, actor: &Actor, id: &ZoneId) -> Result<Footprint, Error> {
        let zone = self.settings.current().network.compiled_zone(id).cloned();
        let zone = zone.ok_or_else(|| Error::NotFound(format!("zone {id}")))?;
        let settings = self.settings.current();
        let sampled = self
            .surveys
            .threads
            .run(actor, move || settings.network.gazetteer().samples(Region::Zone(&zone)).map(thin).ok());
        sampled.await?.ok_or_else(Error::busy)
    }
}

fn thin(mut places: Vec<Place>) -> Footprint {
    let mut spacing_degrees = FINEST_DEGREES;
    loop {
        let mut taken = HashSet::new();
        places.retain(|place| {
            taken.insert([place.lon, place.lat].map(|degrees| (degrees / spacing_degrees).floor() as i32))
        });
        if places.len() <= MAX_POINTS {
            return Footprint { spacing_degrees, points: places.iter().map(|place| [place.lon, place.lat]).collect() };
        }
        spacing_degrees *= 2.0;
    }
}
