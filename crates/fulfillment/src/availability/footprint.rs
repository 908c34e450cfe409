//! A zone as points on a map. Postal rules have no outline, so this is the one form that every zone has.

use std::collections::HashSet;

use stockroute_geography::{Gazetteer, Place, Region, Zone, ZoneSpec};
use stockroute_model::{Invalid, ZoneId};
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
        Ok(self.surveys.threads.run(actor, move || draw(settings.network.gazetteer(), &zone)).await??)
    }

    /// Of a zone that is not stored.
    pub async fn preview(&self, actor: &Actor, spec: ZoneSpec) -> Result<Footprint, Error> {
        let gazetteer = self.settings.current().network.gazetteer().clone();
        let compile_and_draw =
            move || draw(&gazetteer, &Zone::compile(&spec, &gazetteer).map_err(|error| Invalid(error.to_string()))?);
        Ok(self.surveys.threads.run(actor, compile_and_draw).await??)
    }
}

fn draw(gazetteer: &Gazetteer, zone: &Zone) -> Result<Footprint, Invalid> {
    gazetteer.samples(Region::Zone(zone)).map(thin).map_err(|error| Invalid(error.to_string()))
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
