//! Whether a warehouse reaches a destination, and by which rates.

use stockroute_geography::{Membership, Missing, Place, Point, PostalMemo, Precision};
use stockroute_model::{Obstacle, Service};

use crate::{
    Depot, Network,
    calendar::Schedule,
    carriers::Column,
    lane::{Lane, Way},
    tariff::{Coverage, Tariff},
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

    /// A quick test that rules out most of a chain's stores, without saying why.
    #[inline]
    pub(crate) fn is_beyond_reach(&self, depot: &Depot) -> bool {
        self.place.precision >= Precision::PostalPrefix && depot.point.chord_km(&self.point) > depot.reach_km
    }

    /// The lane with a way for each carrier that has one.
    pub(crate) fn lane(&mut self, depot: &'a Depot) -> Result<Lane<'a>, Unreached> {
        if !self.network.is_active(depot) {
            return Err(Unreached::Certainly(Obstacle::Inactive));
        }
        let (km, mut obstacle, mut missing) = (self.km_from(depot), Obstacle::NoService, None);
        let (first, others) = if depot.has_carriers {
            let by_carrier = depot.tariffs.chunk_by(Tariff::has_the_carrier_of);
            let mut ways = by_carrier.filter_map(|tariffs| {
                let timetable = tariffs[0].carrier().and_then(|id| self.network.carriers.timetable(id));
                self.way(depot.calendar.with(timetable)?, km, tariffs, &mut obstacle, &mut missing)
            });
            (ways.next(), ways.collect())
        } else {
            (self.way(depot.calendar.alone(), km, &depot.tariffs, &mut obstacle, &mut missing), Vec::new())
        };
        let first = first.ok_or(missing.map_or(Unreached::Certainly(obstacle), Unreached::ForWantOf))?;
        Ok(Lane { depot, km, first, others, missing, awaited: None })
    }

    /// The way by the first of one carrier's rates that surely fits or, for a provisional order, failing that by the first
    /// that might. Notes what stood in the way of the others.
    #[inline(always)]
    fn way(
        &mut self,
        schedule: Schedule<'a>,
        km: f64,
        tariffs: &'a [Tariff],
        obstacle: &mut Obstacle,
        wanting: &mut Option<Missing>,
    ) -> Option<Way<'a>> {
        let (service, provisional, mut rivals) = (self.service, self.provisional, Vec::new());
        for tariff in tariffs.iter().filter(|tariff| tariff.rate.service == *service) {
            let range = self.in_range(km, tariff);
            if range == Membership::Outside {
                *obstacle = Obstacle::TooFar;
                continue;
            }
            match (self.covers(tariff), range) {
                ((Membership::Outside, _), _) => *obstacle = Obstacle::OutsideZone,
                ((Membership::Unknown(missing), _), _) | (_, Membership::Unknown(missing)) => {
                    wanting.get_or_insert(missing);
                    rivals.push(tariff);
                }
                ((Membership::Inside, prices), _) => {
                    return Some(Way { tariff, rivals, prices, schedule, ships_on: None, provisional });
                }
            }
        }
        let tariff = (provisional && !rivals.is_empty()).then(|| rivals.remove(0))?;
        Some(Way { tariff, rivals, prices: self.covers(tariff).1, schedule, ships_on: None, provisional })
    }

    /// Whether a rate's zone and its chart hold this place, and its card's prices here.
    #[inline]
    fn covers(&mut self, tariff: &'a Tariff) -> (Membership, Option<Column<'a>>) {
        let in_zone = self.in_zone(&tariff.coverage);
        let Some(hire) = tariff.hire.as_ref().filter(|_| in_zone != Membership::Outside) else {
            return (in_zone, None);
        };
        match hire.reach(&tariff.rate.service, &self.network.carriers, &self.place, &self.postal) {
            (Membership::Inside, prices) => (in_zone, prices),
            charted => charted,
        }
    }

    /// Whether each of a warehouse's zones and charts surely holds all of this place, or none of it.
    pub(crate) fn is_sure_of_zones(&mut self, depot: &'a Depot) -> bool {
        depot.tariffs.iter().all(|tariff| !matches!(self.covers(tariff).0, Membership::Unknown(_)))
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
