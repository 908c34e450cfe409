//! A rate, checked, and the cost formula.

use std::f64::consts::PI;

use stockroute_geography::{Area, Center, EARTH_RADIUS_KM, Place, Zone, ZoneSpec};
use stockroute_model::{
    CarrierId, Invalid, Tag, ZoneRef,
    v2::{Rate, Warehouse},
};

use crate::{
    Network,
    carriers::Hire,
    catalogue::Goods,
    limits::{MAX_CARRIERS, MAX_COEFFICIENT, MAX_DAYS, MAX_RATES, MAX_TAGS, at_most, from_zero_to},
};

#[derive(Debug)]
pub(crate) struct Tariff {
    /// Without its `zone`, which may be large.
    pub rate: stockroute_model::Rate,
    pub hire: Option<Box<Hire>>,
    /// Its place in the warehouse's list.
    pub position: usize,
    pub coverage: Coverage,
    /// `max_km` as a zone, which can judge a destination that is known only roughly.
    pub range: Option<Box<Zone>>,
}

#[derive(Debug)]
pub(crate) enum Coverage {
    Anywhere,
    /// A place in the network's compiled zones.
    Named(usize),
    Own(Box<Zone>),
}

impl Tariff {
    /// With each carrier's together, and otherwise in their order.
    pub(crate) fn all_of(warehouse: &Warehouse, place: &Place, network: &Network) -> Result<Vec<Self>, Invalid> {
        let Some(rates) = &warehouse.rates else {
            return match warehouse.seller {
                None => Ok(vec![Self::new(0, &Rate::default(), place, network)?]),
                Some(_) => Err(Invalid::field("rates", "a seller's warehouse must list its rates")),
            };
        };
        at_most("rates", rates.len(), MAX_RATES, "rates")?;
        let checked = |(index, rate)| {
            Self::new(index, rate, place, network).map_err(|error| Invalid(format!("rates[{index}].{error}")))
        };
        let mut tariffs: Vec<_> = rates.iter().enumerate().map(checked).collect::<Result<_, _>>()?;
        tariffs.sort_by(|a, b| a.carrier().cmp(&b.carrier()));
        at_most("rates", tariffs.chunk_by(Self::has_the_carrier_of).count(), MAX_CARRIERS, "carriers")?;
        Ok(tariffs)
    }

    fn new(position: usize, rate: &Rate, place: &Place, network: &Network) -> Result<Self, Invalid> {
        from_zero_to("max_km", rate.max_km.unwrap_or(0.0), MAX_COEFFICIENT)?;
        from_zero_to("per_km", rate.per_km, MAX_COEFFICIENT)?;
        from_zero_to("per_unit_km", rate.per_unit_km, MAX_COEFFICIENT)?;
        from_zero_to("per_kg", rate.per_kg, MAX_COEFFICIENT)?;
        at_most("transit_days", rate.transit_days.unwrap_or(0).into(), MAX_DAYS, "days")?;
        at_most("excluded_tags", rate.excluded_tags.len(), MAX_TAGS, "tags")?;
        let coverage = match &rate.zone {
            None => Coverage::Anywhere,
            Some(ZoneRef::Id(id)) => Coverage::Named(
                network.zone_number(id).ok_or_else(|| Invalid::field("zone", format!("there is no zone {id}")))?,
            ),
            Some(ZoneRef::Inline(spec)) => Coverage::Own(Box::new(
                Zone::compile(spec, network.gazetteer()).map_err(|error| Invalid(format!("zone.{error}")))?,
            )),
        };
        let center = Some(Center { lat: place.lat, lon: place.lon });
        let circle =
            |km| ZoneSpec { include: vec![Area { center, radius_km: Some(km), ..Area::default() }], exclude: vec![] };
        let range = match rate.max_km.filter(|&km| km < PI * EARTH_RADIUS_KM) {
            None => None,
            Some(km) => Some(Box::new(
                Zone::compile(&circle(km.max(f64::MIN_POSITIVE)), network.gazetteer())
                    .map_err(|error| Invalid::field("max_km", error))?,
            )),
        };
        let hire = Hire::of(rate).map(Box::new);
        hire.iter().try_for_each(|hire| hire.check(&rate.service, &network.carriers))?;
        let rate = stockroute_model::Rate { zone: None, ..rate.clone().into() };
        Ok(Self { rate, hire, position, coverage, range })
    }

    pub(crate) fn carrier(&self) -> Option<&CarrierId> {
        self.hire.as_ref()?.carrier.as_ref()
    }

    pub(crate) fn has_the_carrier_of(&self, other: &Self) -> bool {
        self.carrier() == other.carrier()
    }

    /// A named zone is tested once for all who name it, so it adds nothing.
    pub(crate) fn effort(&self) -> u64 {
        1 + if let Coverage::Own(zone) = &self.coverage { zone.effort() } else { 0 }
    }

    pub(crate) fn fixed_cost(&self, km: f64) -> u64 {
        u64::from(self.rate.per_shipment.get()) + round_half_up(self.rate.per_km * km)
    }

    /// The cost of carrying one unit, without the cell's own and a card's price.
    pub(crate) fn carriage(&self, km: f64, goods: Option<&Goods>) -> u64 {
        let weight_kg = goods.map_or(0.0, |goods| goods.record.weight_kg);
        u64::from(self.rate.per_unit.get()) + round_half_up(self.rate.per_unit_km * km + self.rate.per_kg * weight_kg)
    }

    pub(crate) fn carries(&self, goods: &Goods) -> bool {
        passes(goods, &self.rate.excluded_tags)
    }
}

pub(crate) fn passes(goods: &Goods, excluded: &[Tag]) -> bool {
    !excluded.iter().any(|tag| goods.record.tags.contains(tag))
}

fn round_half_up(amount: f64) -> u64 {
    (amount + 0.5) as u64
}
