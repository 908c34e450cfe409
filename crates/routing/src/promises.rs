//! What a product page may promise: by when to order, and when it then arrives.

use std::{borrow::Cow, cmp::Reverse, rc::Rc};

use foldhash::HashMap;
use jiff::{Timestamp, civil::Date};
use stockroute_model::{
    Invalid, Service, Sku,
    v2::{Order, OrderLine},
};

use crate::{
    Budget, Level, Network, Options, Stock, eligibility::Destination, lane::Lane, planning::plan, request::Request,
};

/// What an order for one line would get by one service.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Promise {
    pub sku: Sku,
    pub service: Service,
    /// From this moment on, an order no longer gets these dates.
    pub order_by: Timestamp,
    /// When its last shipment leaves, if it is placed now.
    pub ships_on: Date,
    /// The earliest. None if it needs a rate that has no `transit_days`.
    pub delivers_by: Option<Date>,
}

/// A warehouse's lane, with the dates of each of its ways.
struct Route<'a> {
    lane: Lane<'a>,
    dates: Vec<Dates>,
}

#[derive(Clone, Copy)]
struct Dates {
    ships_on: Date,
    /// [`Date::MAX`] for a rate with no `transit_days`.
    delivers_by: Date,
}

/// Works out one service's promises. Each warehouse is looked at once, however many SKUs it has.
struct Promiser<'a> {
    request: &'a Request<'a>,
    destination: Destination<'a>,
    /// By slot, for those that have been looked at.
    routes: Vec<Option<Option<Rc<Route<'a>>>>>,
    /// By slot, way and the day of arrival.
    deadlines: HashMap<(u32, usize, Date), Timestamp>,
}

/// A warehouse's units of a SKU, and the ways that carry it.
struct Source<'a> {
    level: Level,
    route: Rc<Route<'a>>,
    /// A bit for each.
    ways: u32,
    earliest: Date,
}

impl Network {
    /// For each line of an order, what it would get if it were ordered alone, by the order's service. Of the order only
    /// that, its destination and its lines' SKUs, components, quantities and sellers count.
    ///
    /// A line has no promise if it cannot be filled, or needs no shipping.
    pub fn promises(&self, order: &Order, stock: &Stock, now: Timestamp) -> Result<Vec<Option<Promise>>, Invalid> {
        let options = Options { budget: Budget::QUICK, ..Options::at(now) };
        let request = Request::new(self, order, stock, &options)?;
        let (destination, routes) = (request.destination(false), vec![None; self.slots.len()]);
        let mut promiser = Promiser { request: &request, destination, routes, deadlines: HashMap::default() };
        Ok(order.lines.iter().map(|line| promiser.promise(line)).collect())
    }
}

impl<'a> Promiser<'a> {
    fn promise(&mut self, line: &OrderLine) -> Option<Promise> {
        let mut sources = self.request.is_tracked(line).then(|| self.sources(line))?;
        sources.sort_unstable_by_key(|source| source.earliest);
        let day = completing(line, sources.iter().map(|source| (source.earliest, source.level)))?;
        sources.retain(|source| source.earliest <= day);

        let mut deadlines: Vec<_> = sources.iter().map(|source| (self.order_by(source, day), source.level)).collect();
        deadlines.sort_unstable_by_key(|&(deadline, _)| Reverse(deadline));
        Some(Promise {
            sku: line.sku.clone(),
            service: self.request.order.service.clone(),
            order_by: completing(line, deadlines.into_iter())?,
            ships_on: self.ships_on(line, &sources, day)?,
            delivers_by: Some(day).filter(|&day| day < Date::MAX),
        })
    }

    fn sources(&mut self, line: &OrderLine) -> Vec<Source<'a>> {
        let Request { network, stock, .. } = *self.request;
        let catalogued = network.goods(None, &line.sku).filter(|_| !line.is_kit());
        let source = |&level: &Level| {
            let depot = network.in_slot(level.slot).filter(|depot| line.seller.admits(depot.owner()))?;
            let route = self.routes[level.slot as usize].get_or_insert_with(|| {
                let depot = Some(depot).filter(|depot| !self.destination.is_beyond_reach(depot))?;
                let lane = self.destination.lane(depot).ok()?;
                let dates = lane.ways().map(|way| self.request.promise(&lane, way));
                let dates = dates.map(|(ships_on, day)| Dates { ships_on, delivers_by: day.unwrap_or(Date::MAX) });
                Some(Rc::new(Route { dates: dates.collect(), lane }))
            });
            let route = route.clone()?;
            let goods =
                catalogued.map(Cow::Borrowed).or_else(|| network.to_carry(depot.owner(), &line.sku, &line.components));
            let ways =
                route.lane.ways().enumerate().map(|(bit, way)| u32::from(way.carries(goods.as_deref())) << bit).sum();
            let mut source = Source { level, route, ways, earliest: Date::MAX };
            source.earliest = source.arriving_by(Date::MAX).map(|(_, dates)| dates.delivers_by).min()?;
            Some(source)
        };
        stock.levels_for(line).iter().filter(|level| level.available > 0).filter_map(source).collect()
    }

    /// Until when a source can be ordered from, to arrive by a day. With no such day, it is to leave when it would now.
    fn order_by(&mut self, source: &Source, day: Date) -> Timestamp {
        let (stock, lane) = (self.request.stock, &source.route.lane);
        let deadline = |(number, dates): (usize, Dates)| {
            let way = lane.ways().nth(number)?;
            Some(*self.deadlines.entry((source.level.slot, number, day)).or_insert_with(|| {
                let will_do = |ships_on| match day {
                    Date::MAX => ships_on == dates.ships_on,
                    _ => way.delivers_by(ships_on).is_some_and(|arrival| arrival <= day),
                };
                way.schedule.order_by(dates.ships_on, will_do, |day| stock.has_room(lane.depot, day))
            }))
        };
        source.arriving_by(day).filter_map(deadline).max().unwrap_or(Timestamp::MIN)
    }

    /// Where the sources leave on different days, only a plan tells which of them checkout would use.
    fn ships_on(&self, line: &OrderLine, sources: &[Source], day: Date) -> Option<Date> {
        let days = || sources.iter().flat_map(|source| source.arriving_by(day)).map(|(_, dates)| dates.ships_on);
        let (first, last) = (days().min()?, days().max()?);
        if first == last {
            return Some(first);
        }
        let mut order = Order::new(self.request.order.destination.clone(), vec![line.clone()]);
        order.service = self.request.order.service.clone();
        order.deliver_by = Some(day).filter(|&day| day < Date::MAX);
        let timely = self.request.stock.with_only(line, &sources.iter().map(|source| source.level.slot).collect());
        let mut request = self.request.clone();
        (request.order, request.stock) = (&order, &timely);
        plan(&request).map_or(Some(last), |plan| plan.shipments.iter().map(|shipment| shipment.ships_on).max())
    }
}

impl Source<'_> {
    /// Its ways that do, each with its number.
    fn arriving_by(&self, day: Date) -> impl Iterator<Item = (usize, Dates)> {
        let all = self.route.dates.iter().copied().enumerate();
        all.filter(move |(bit, dates)| self.ways >> bit & 1 == 1 && dates.delivers_by <= day)
    }
}

/// What goes with the level by which these have a line's units between them.
fn completing<T>(line: &OrderLine, mut levels: impl Iterator<Item = (T, Level)>) -> Option<T> {
    let mut wanted = line.quantity.get();
    let last = levels.find(|(_, level)| {
        wanted = wanted.saturating_sub(level.available);
        wanted == 0
    });
    last.map(|(value, _)| value)
}
