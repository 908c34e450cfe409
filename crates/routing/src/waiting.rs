//! Planning with units that are on their way.
//!
//! Each thing that a warehouse waits for is a site of its own, as it makes a shipment of its own. A plan must first wait
//! for as few units as it can, and then for as few days, summed over those units. So a waiting unit gets a surcharge that
//! outweighs anything that the strategy could save, and the solver does the rest.

use std::collections::{BTreeSet, HashMap};

use jiff::{Timestamp, civil::Date};
use stockroute_model::{CarrierId, Strategy, current::Dates, supply::Source};

use crate::{
    Depot, Network, Stock,
    eligibility::Destination,
    lane::{Lane, Way},
    solver::{Offer, Pick, Problem},
    sourcing::Sourcing,
};

/// Keeps a unit's cost with its surcharge within 64 bits.
const MOST_SURCHARGE: u128 = 1 << 62;

/// What a lane's units wait for.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Awaited {
    pub expected_on: Date,
    pub source: Source,
}

pub(crate) struct Surcharges {
    /// For each site, what waiting for one of its units counts for.
    waits: Vec<u128>,
    /// What one of those is charged.
    price: u128,
    /// Under `fewest_shipments`, where a shipment must rank between waiting and cost.
    per_shipment: u64,
    /// False if the figures are too large for waiting to outweigh every cost.
    pub is_exact: bool,
}

impl<'a> Sourcing<'a> {
    /// Adds a lane for each thing that a warehouse waits for, and its units to the items.
    pub(crate) fn add_incoming(&mut self, destination: &mut Destination<'a>) {
        let (request, mut numbers) = (self.request, HashMap::new());
        for item in &mut self.items {
            for incoming in request.stock.incoming(item.sku).iter().filter(|incoming| incoming.level.available > 0) {
                let is_admitted = |depot: &&Depot| {
                    item.lines.iter().any(|&line| request.order.lines[line].seller.admits(depot.owner()))
                };
                let Some(depot) = request.network.in_slot(incoming.level.slot).filter(is_admitted) else { continue };
                let number =
                    *numbers.entry((depot.slot, &incoming.source, incoming.expected_on)).or_insert_with(|| {
                        let (mut lane, expected_on) = (destination.lane(depot).ok()?, incoming.expected_on);
                        lane.awaited = Some(Awaited { expected_on, source: incoming.source.clone() }.into());
                        self.lanes.push(lane);
                        Some(self.lanes.len() - 1)
                    });
                let goods = request.network.goods_in_force(depot.owner(), item.sku);
                if let Some(site) = number.filter(|&site| self.lanes[site].carries(goods)) {
                    let cost = self.lanes[site].plain_carriage(goods) + u64::from(incoming.level.unit_cost);
                    item.cells.push(Offer { cost, site: site as u32, units: incoming.level.available });
                }
            }
        }
    }

    /// A plan may use all of a warehouse's lanes, so each leaves a place in its daily capacity to those before it.
    pub(crate) fn date_waiting_lanes(&mut self) {
        let (request, mut taken) = (self.request, HashMap::<_, u32>::new());
        for lane in &mut self.lanes {
            let Depot { slot, warehouse, .. } = lane.depot;
            let booked = |day| request.stock.booked(*slot, day).saturating_add(*taken.get(&(*slot, day)).unwrap_or(&0));
            let has_room = |day| warehouse.daily_capacity.is_none_or(|capacity| booked(day) < capacity);
            if let Some(awaited) = &lane.awaited {
                for way in std::iter::once(&mut lane.first).chain(&mut lane.others) {
                    way.ships_on =
                        Some(way.schedule.ships_after_receipt(request.options.now, awaited.expected_on, has_room));
                }
            }
            if !request.joins(lane) {
                let days: BTreeSet<_> = lane.ways().map(|way| request.promise(lane, way).0).collect();
                days.into_iter().for_each(|day| *taken.entry((*slot, day)).or_default() += 1);
            }
        }
    }

    /// No less than all that its ways could charge, on the lanes that are not plain.
    fn dearest_freight(&self) -> u128 {
        let parcel = |way: &Way| way.prices.map_or(0, |prices| prices.steps().full_price());
        let dearest = |lane: &Lane, charge: &dyn Fn(&Way) -> u64| {
            u128::from(lane.ways().filter(|_| !lane.is_plain()).map(|way| charge(way) + parcel(way)).max().unwrap_or(0))
        };
        let fixed = self.lanes.iter().map(|lane| dearest(lane, &|way| way.tariff.fixed_cost(lane.km) + parcel(way)));
        let units = self.items.iter().map(|item| {
            let lanes = item.cells.iter().map(|cell| &self.lanes[cell.site as usize]);
            // Each piece of a kit may be a parcel of its own.
            let more_pieces = item.parts().map(|(_, each)| u64::from(each)).sum::<u64>() - 1;
            let charge =
                |lane, way: &Way| self.unit(item, lane, way).map_or(0, |unit| unit.cost) + more_pieces * parcel(way);
            let each = lanes.map(|lane| dearest(lane, &|way| charge(lane, way)));
            u128::from(self.units_of(&item.lines)) * each.max().unwrap_or(0)
        });
        fixed.chain(units).sum()
    }
}

impl Surcharges {
    /// None if nothing is waited for. `preferences` stand in for the sites' costs.
    pub(crate) fn of(sourcing: &Sourcing, preferences: Option<&[u64]>) -> Option<Self> {
        let days: Vec<_> = sourcing.lanes.iter().map(|lane| lane.awaited.as_ref().map(|one| one.expected_on)).collect();
        let (first, last) = (*days.iter().flatten().min()?, *days.iter().flatten().max()?);
        let days_after_first = |day: Date| day.duration_since(first).as_hours().unsigned_abs() as u128 / 24;

        let (mut units, mut dearest) = (0, 1);
        for item in &sourcing.items {
            let cost = |cell: &Offer| preferences.map_or(cell.cost, |all| all[cell.site as usize]);
            let wanted = u128::from(sourcing.units_of(&item.lines));
            let costs = item.cells.iter().map(cost);
            units += wanted;
            dearest += wanted * u128::from(costs.max().unwrap_or(0));
        }
        if preferences.is_none() {
            dearest += sourcing.sites().iter().map(|site| u128::from(site.fixed)).sum::<u128>();
            dearest += sourcing.dearest_freight();
        }
        let counts_shipments = sourcing.request.order.strategy == Strategy::FewestShipments;
        let per_shipment = if counts_shipments { dearest } else { 0 };
        let price = dearest + per_shipment * days.len() as u128;

        // One more unit is worse than the longest wait for all the others.
        let per_unit = units * days_after_first(last) + 1;
        let most = (MOST_SURCHARGE / (per_unit + days_after_first(last))).max(1);
        let waits = days.iter().map(|day| day.map_or(0, |day| per_unit + days_after_first(day))).collect();
        let per_shipment = per_shipment.min(most / (days.len() as u128 + 1)) as u64;
        Some(Self { waits, price: price.min(most), per_shipment, is_exact: price <= most })
    }

    pub(crate) fn add_to(&self, problem: &mut Problem) {
        problem.sites.iter_mut().for_each(|site| site.fixed += self.per_shipment);
        for need in &mut problem.needs {
            need.offers
                .iter_mut()
                .for_each(|offer| offer.cost += (self.waits[offer.site as usize] * self.price) as u64);
            need.offers.sort_unstable_by_key(Offer::rank);
        }
    }

    /// How much these picks wait.
    pub(crate) fn wait_of(&self, picks: &[Pick]) -> u128 {
        picks.iter().map(|pick| self.waits[pick.site as usize] * u128::from(pick.units)).sum()
    }
}

impl Depot {
    /// The day in its own time zone.
    #[doc(hidden)]
    pub fn today(&self, now: Timestamp) -> Date {
        self.calendar.today(now)
    }

    /// When a day begins there.
    #[doc(hidden)]
    pub fn start_of(&self, day: Date) -> Timestamp {
        self.calendar.instant(day.into())
    }
}

impl Network {
    /// The dates of a shipment whose units are expected on a day, or with none are on the shelf now.
    #[doc(hidden)]
    pub fn dates(
        &self,
        (depot, carrier): (&Depot, Option<&CarrierId>),
        expected_on: Option<Date>,
        transit_days: Option<u16>,
        stock: &Stock,
        now: Timestamp,
    ) -> Dates {
        let timetable = carrier.and_then(|id| self.carriers.timetable(id));
        let schedule = depot.calendar.with(timetable).unwrap_or(depot.calendar.alone());
        let has_room = |day| stock.has_room(depot, day);
        let ships_on = schedule.ships_after_receipt(now, expected_on.unwrap_or(Date::MIN), has_room);
        let delivers_by = transit_days.map(|days| schedule.delivers_by(ships_on, days));
        Dates { ships_on, delivers_by, capacity: depot.warehouse.daily_capacity }
    }
}
