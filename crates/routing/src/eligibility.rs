//! Whether a warehouse reaches a destination, by which rate, and when.

use jiff::{Timestamp, civil::Date};
use stockroute_geography::{Membership, Missing, Place, Point, PostalMemo, Precision};
use stockroute_model::{Obstacle, Product, Service};

use crate::{
    Depot, Network, Stock,
    tariff::{Coverage, Tariff},
    waiting::Awaited,
};

/// Where an order goes, with what is known so far of the zones that it is in.
pub(crate) struct Destination<'a> {
    network: &'a Network,
    pub place: Place,
    point: Point,
    postal: PostalMemo,
    service: &'a Service,
    provisional: bool,
    memberships: Vec<Option<Membership>>,
}

/// One warehouse's way to the destination.
pub(crate) struct Lane<'a> {
    pub depot: &'a Depot,
    pub km: f64,
    /// The rate that sets the price.
    pub tariff: &'a Tariff,
    /// Other rates that a fuller address might show to be the first that fits.
    rivals: Vec<&'a Tariff>,
    /// The part of the address that would settle it.
    pub missing: Option<Missing>,
    /// None for units that are on the shelf.
    pub awaited: Option<Box<Awaited>>,
    provisional: bool,
}

/// Why a warehouse has no lane.
#[derive(Clone, Copy)]
pub(crate) enum Unreached {
    Certainly(Obstacle),
    ForWantOf(Missing),
}

impl<'a> Destination<'a> {
    pub(crate) fn new(network: &'a Network, place: Place, service: &'a Service, provisional: bool) -> Self {
        let memberships = vec![None; network.compiled_zones.len()];
        Self { network, point: place.point(), postal: PostalMemo::default(), place, service, provisional, memberships }
    }

    pub(crate) fn km_from(&self, depot: &Depot) -> f64 {
        depot.point.distance_km(&self.point)
    }

    /// The lane by the first rate that surely fits or, for a provisional order, failing that by the first that might.
    pub(crate) fn lane(&mut self, depot: &'a Depot) -> Result<Lane<'a>, Unreached> {
        if !self.network.is_active(depot) {
            return Err(Unreached::Certainly(Obstacle::Inactive));
        }
        let (km, service, provisional) = (self.km_from(depot), self.service, self.provisional);
        let (mut rivals, mut obstacle, mut wanting) = (Vec::new(), Obstacle::NoService, None);
        for tariff in depot.tariffs.iter().filter(|tariff| tariff.rate.service == *service) {
            let range = self.in_range(km, tariff);
            if range == Membership::Outside {
                obstacle = Obstacle::TooFar;
                continue;
            }
            match (self.in_zone(&tariff.coverage), range) {
                (Membership::Outside, _) => obstacle = Obstacle::OutsideZone,
                (Membership::Unknown(missing), _) | (_, Membership::Unknown(missing)) => {
                    wanting.get_or_insert(missing);
                    rivals.push(tariff);
                }
                (Membership::Inside, _) => {
                    return Ok(Lane { depot, km, tariff, rivals, missing: wanting, awaited: None, provisional });
                }
            }
        }
        match wanting {
            Some(_) if provisional => {
                Ok(Lane { depot, km, tariff: rivals.remove(0), rivals, missing: wanting, awaited: None, provisional })
            }
            Some(missing) => Err(Unreached::ForWantOf(missing)),
            None => Err(Unreached::Certainly(obstacle)),
        }
    }

    /// Whether each of a warehouse's zones surely holds all of this place, or none of it.
    pub(crate) fn is_sure_of_zones(&mut self, depot: &Depot) -> bool {
        depot.tariffs.iter().all(|tariff| !matches!(self.in_zone(&tariff.coverage), Membership::Unknown(_)))
    }

    /// How far this place could move and still be on the same side of each of a warehouse's `max_km`.
    pub(crate) fn leeway_km(&self, depot: &Depot) -> f64 {
        let km = self.km_from(depot);
        let limits = depot.tariffs.iter().filter_map(|tariff| tariff.rate.max_km);
        limits.map(|max_km| (max_km - km).abs()).fold(f64::INFINITY, f64::min)
    }

    fn in_range(&self, km: f64, tariff: &Tariff) -> Membership {
        match &tariff.range {
            // The middle of a country or a state says little of the distance to a customer there.
            Some(range) if self.place.precision < Precision::PostalPrefix => range.contains(&self.place),
            _ if tariff.rate.max_km.is_none_or(|max_km| km <= max_km) => Membership::Inside,
            _ => Membership::Outside,
        }
    }

    fn in_zone(&mut self, coverage: &Coverage) -> Membership {
        match coverage {
            Coverage::Anywhere => Membership::Inside,
            Coverage::Own(zone) => zone.contains_with(&self.place, &self.postal),
            &Coverage::Named(number) => *self.memberships[number].get_or_insert_with(|| {
                self.network.compiled_zones[number]
                    .as_ref()
                    .map_or(Membership::Outside, |zone| zone.contains_with(&self.place, &self.postal))
            }),
        }
    }
}

impl Lane<'_> {
    /// The rates that might apply.
    pub(crate) fn tariffs(&self) -> impl Iterator<Item = &Tariff> {
        self.rivals.iter().copied().chain([self.tariff])
    }

    /// Every rate that might apply must carry the product, or for a provisional order any one.
    pub(crate) fn carries(&self, product: Option<&Product>) -> bool {
        let Some(product) = product.filter(|product| !product.tags.is_empty()) else { return true };
        let mut verdicts = self.tariffs().map(|tariff| tariff.carries(product));
        if self.provisional { verdicts.any(|carries| carries) } else { verdicts.all(|carries| carries) }
    }

    /// The longest among the rates that might apply, so that no promise rests on a guess.
    pub(crate) fn transit_days(&self) -> Option<u16> {
        self.rivals
            .iter()
            .try_fold(self.tariff.rate.transit_days?, |days, rival| Some(days.max(rival.rate.transit_days?)))
    }

    /// When a shipment leaves and arrives. One that is `paid` for has its place in a day's capacity already.
    pub(crate) fn promise(&self, now: Timestamp, stock: &Stock, paid: bool) -> (Date, Option<Date>) {
        let Depot { calendar, slot, warehouse, .. } = self.depot;
        let has_room =
            |day| paid || warehouse.daily_capacity.is_none_or(|capacity| stock.booked(*slot, day) < capacity);
        let ships_on =
            self.awaited.as_ref().map_or_else(|| calendar.ships_on(now, has_room), |awaited| awaited.ships_on);
        (ships_on, self.transit_days().map(|days| calendar.delivers_by(ships_on, days)))
    }
}

impl Unreached {
    pub(crate) fn missing(self) -> Option<Missing> {
        match self {
            Self::Certainly(_) => None,
            Self::ForWantOf(missing) => Some(missing),
        }
    }

    pub(crate) fn obstacle(self) -> Obstacle {
        match self {
            Self::Certainly(obstacle) => obstacle,
            Self::ForWantOf(_) => Obstacle::AddressIncomplete,
        }
    }
}
