//! For each line, who could ship it and who could not.

use std::collections::{HashMap, HashSet};

use jiff::civil::Date;
use stockroute_model::{
    Invalid, Obstacle, Strategy, WarehouseId,
    v2::{Candidate, Explanation, LineExplanation, Order, OrderLine, Plan, RuledOut},
};

use crate::{
    Depot, Network, Options, Stock,
    kits::Bins,
    lane::{Lane, Way},
    quote::Quote,
    request::Request,
};

/// The length of each list.
const NEAREST: usize = 50;

/// A warehouse as the whole order sees it.
struct Prospect<'a> {
    depot: &'a Depot,
    km: f64,
    lane: Result<Lane<'a>, Obstacle>,
}

/// What a warehouse has for one line: the units on its shelf, or if there are none, the first that it expects.
struct Holding {
    available: u32,
    /// Of one unit, which for a kit is that of all its parts.
    unit_cost: u64,
    expected_on: Option<Date>,
}

/// What keeps a warehouse from a line, with the very cause where the obstacle is only the nearest to it.
struct Hindrance(Obstacle, Option<String>);

impl From<Obstacle> for Hindrance {
    fn from(obstacle: Obstacle) -> Self {
        Self(obstacle, None)
    }
}

impl Network {
    /// Lists the choices behind a plan or a refusal. It runs no search. The warehouses that the `plan` gives a line to are
    /// among its candidates, however far they are.
    pub fn explain_plan(
        &self,
        order: &Order,
        stock: &Stock,
        options: &Options,
        plan: Option<&Plan>,
    ) -> Result<Explanation, Invalid> {
        let request = Request::new(self, order, stock, options)?;
        let mut destination = request.destination(order.provisional);
        let prospect = |depot| {
            let lane = match request.lane(&mut destination, depot) {
                Err(unreached) => Err(unreached.obstacle()),
                Ok(_) if request.excludes(depot) => Err(Obstacle::Excluded),
                Ok(lane) if !lane.ways().any(|way| request.arrives_by(&lane, way, order.deliver_by)) => {
                    Err(Obstacle::TooLate)
                }
                Ok(lane) => Ok(lane),
            };
            Prospect { depot, km: destination.km_from(depot), lane }
        };
        let mut prospects: Vec<_> = self.warehouses().map(prospect).collect();
        prospects.sort_by(|a, b| a.km.total_cmp(&b.km));
        let mut winners = HashMap::<u32, HashSet<_>>::new();
        for shipment in plan.iter().flat_map(|plan| &plan.shipments) {
            shipment
                .lines
                .iter()
                .for_each(|line| _ = winners.entry(line.line).or_default().insert(&shipment.warehouse));
        }
        let explain =
            |(index, line)| explain_line(&request, &prospects, index, line, winners.remove(&index).unwrap_or_default());
        Ok((0..).zip(&order.lines).map(explain).collect())
    }
}

fn explain_line<'a>(
    request: &Request<'a>,
    prospects: &'a [Prospect<'a>],
    index: u32,
    line: &OrderLine,
    mut winners: HashSet<&WarehouseId>,
) -> LineExplanation {
    let tracked = request.is_tracked(line);
    let bins = Bins::of(request.stock, line.parts().map(|(sku, _)| sku));
    let (mut candidates, mut ruled_out) = (Vec::new(), Vec::new());
    for prospect in prospects.iter().filter(|_| tracked) {
        match assess(request, prospect, line, &bins) {
            Ok(candidate) if winners.remove(&prospect.depot.id) || candidates.len() + winners.len() < NEAREST => {
                candidates.push((prospect.depot, candidate))
            }
            Err(Hindrance(reason, detail)) if ruled_out.len() < NEAREST => {
                ruled_out.push(RuledOut::new(prospect.depot.id.clone(), prospect.km, reason, detail));
            }
            _ if winners.is_empty() && candidates.len() >= NEAREST && ruled_out.len() == NEAREST => break,
            _ => {}
        }
    }

    // The sorts are stable, so distance breaks every tie.
    let units = |candidate: &Candidate| candidate.available.min(line.quantity.get());
    let average_cost = |candidate: &Candidate| candidate.cost as f64 / f64::from(units(candidate));
    let strategy = request.order.strategy;
    if !matches!(strategy, Strategy::Nearest | Strategy::Priority) {
        candidates.sort_by(|(_, a), (_, b)| average_cost(a).total_cmp(&average_cost(b)));
    }
    match strategy {
        Strategy::Cheapest | Strategy::Nearest => {}
        Strategy::FewestShipments => candidates.sort_by_key(|(_, candidate)| std::cmp::Reverse(units(candidate))),
        Strategy::Fastest => {
            candidates.sort_by_key(|(_, candidate)| (candidate.delivers_by.is_none(), candidate.delivers_by))
        }
        Strategy::Priority => candidates.sort_by_key(|(depot, _)| depot.warehouse.priority),
    }
    let mut explanation = LineExplanation::new(index, line.sku.clone(), tracked);
    explanation.candidates = candidates.into_iter().map(|(_, candidate)| candidate).collect();
    explanation.ruled_out = ruled_out;
    explanation
}

fn assess<'a>(
    request: &Request<'a>,
    prospect: &'a Prospect<'a>,
    line: &OrderLine,
    bins: &Bins,
) -> Result<Candidate, Hindrance> {
    let (depot, Request { network, stock, .. }) = (prospect.depot, request);
    if !line.seller.admits(depot.owner()) {
        return Err(Obstacle::OtherSeller.into());
    }
    if line.pickup.as_ref().or(line.warehouse.as_ref()).is_some_and(|pinned| *pinned != depot.id) {
        return Err(Obstacle::PinnedElsewhere.into());
    }
    let holding = Holding::of(stock, bins, line, depot.slot);
    let lack = || stock.lack(bins, line, depot.slot).filter(|_| holding.available < line.quantity.get());
    // Where too few units are the obstacle, the cause says why they are.
    let with_cause = |obstacle: Obstacle| match lack() {
        Some((nearest, cause)) if obstacle == Obstacle::OutOfStock => Hindrance(nearest, Some(cause)),
        Some((_, cause)) if obstacle == Obstacle::TooFewUnits => Hindrance(obstacle, Some(cause)),
        _ => obstacle.into(),
    };
    let mut candidate = match line.pickup {
        Some(_) => assess_pickup(request, prospect, line, &holding).map_err(with_cause)?,
        None => {
            let lane = prospect.lane.as_ref().map_err(|&obstacle| obstacle)?;
            let goods = network.to_carry(depot.owner(), &line.sku, &line.components);
            if !lane.carries(goods.as_deref()) {
                let too_heavy = |complaint| Hindrance(Obstacle::NoService, Some(complaint));
                return Err(lane.weight_complaint(goods.as_deref()).map_or(Obstacle::ExcludedTag.into(), too_heavy));
            }
            assess_sending(request, prospect, lane, line, &holding).map_err(with_cause)?
        }
    };
    candidate.detail = lack().map(|(_, cause)| cause);
    Ok(candidate)
}

fn assess_sending<'a>(
    request: &Request<'a>,
    prospect: &Prospect,
    lane: &'a Lane<'a>,
    line: &OrderLine,
    holding: &Holding,
) -> Result<Candidate, Obstacle> {
    let (depot, Request { network, order, stock, options, .. }) = (prospect.depot, request);
    let units =
        Some(holding.available.min(line.quantity.get())).filter(|units| *units > 0).ok_or(Obstacle::OutOfStock)?;
    let parts = line.parts().map(|(sku, each)| (network.goods_in_force(depot.owner(), sku), each));
    let delivers_by = |way: &Way| match holding.expected_on {
        Some(day) => {
            way.delivers_by(way.schedule.ships_after_receipt(options.now, day, |day| stock.has_room(depot, day)))
        }
        None => request.promise(lane, way).1,
    };
    let carrying = lane.ways().filter(|way| parts.clone().all(|(goods, _)| way.carries(goods)));
    let soonest = carrying.clone().filter(|_| order.strategy == Strategy::Fastest).filter_map(delivers_by).min();
    let latest = order.deliver_by.into_iter().chain(soonest).min();
    let in_time = carrying.filter(|way| latest.is_none_or(|latest| delivers_by(way).is_some_and(|day| day <= latest)));
    let contents = parts.clone().map(|(goods, each)| (goods, each * units));
    let quote = Quote::best(request, lane, in_time, contents).ok_or(Obstacle::TooLate)?;
    if !line.split && !order.allow_partial && units < line.quantity.get() {
        return Err(Obstacle::TooFewUnits);
    }
    let carriage = (quote.carriage / u128::from(units)).try_into().unwrap_or(u64::MAX);
    let mut candidate = priced(prospect, holding, units, quote.once, carriage);
    (candidate.delivers_by, candidate.carrier) = (delivers_by(quote.way), quote.way.tariff.carrier().cloned());
    Ok(candidate)
}

fn assess_pickup(
    request: &Request,
    prospect: &Prospect,
    line: &OrderLine,
    holding: &Holding,
) -> Result<Candidate, Obstacle> {
    let (store, order) = (prospect.depot, request.order);
    let ready_on = store.ready_by(request.options.now).map(|time| store.today(time));
    let units = match holding.available.min(line.quantity.get()) {
        _ if !request.network.is_active(store) => return Err(Obstacle::Inactive),
        _ if request.excludes(store) => return Err(Obstacle::Excluded),
        _ if order.deliver_by.is_some_and(|wanted| ready_on > Some(wanted)) => return Err(Obstacle::TooLate),
        0 => return Err(Obstacle::OutOfStock),
        units if units < line.quantity.get() && !order.allow_partial => return Err(Obstacle::TooFewUnits),
        units => units,
    };
    let mut candidate = priced(prospect, holding, units, 0, 0);
    candidate.delivers_by = ready_on;
    Ok(candidate)
}

fn priced(prospect: &Prospect, holding: &Holding, units: u32, fixed_cost: u64, carriage: u64) -> Candidate {
    let mut candidate = Candidate::new(prospect.depot.id.clone(), prospect.km, holding.available);
    (candidate.fixed_cost, candidate.cost_per_unit) = (fixed_cost, carriage.saturating_add(holding.unit_cost));
    candidate.cost = candidate.cost_per_unit.saturating_mul(units.into()).saturating_add(fixed_cost);
    candidate
}

impl Holding {
    fn of(stock: &Stock, bins: &Bins, line: &OrderLine, slot: u32) -> Self {
        let expected = line.parts().filter(|_| line.pickup.is_none()).flat_map(|(sku, _)| stock.incoming(sku));
        let mut waits: Vec<_> = expected.filter(|one| one.level.slot == slot).collect();
        waits.sort_by_key(|one| one.expected_on);
        let spots = [None].into_iter().chain(waits.iter().map(|one| Some((&one.source, one.expected_on))));
        let mut holdings = spots.map(|awaited| Self {
            available: bins.untouched().whole_sets(line.parts(), (slot, awaited)),
            unit_cost: line.parts().map(|(sku, each)| bins.unit_cost(sku, (slot, awaited)) * u64::from(each)).sum(),
            expected_on: awaited.map(|(_, day)| day),
        });
        holdings.find(|holding| holding.available > 0).unwrap_or(Self { available: 0, unit_cost: 0, expected_on: None })
    }
}
