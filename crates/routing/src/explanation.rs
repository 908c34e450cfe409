//! For each line, who could ship it and who could not.

use std::collections::{HashMap, HashSet};

use stockroute_model::{
    Invalid, Obstacle, Strategy, WarehouseId,
    v2::{Candidate, Explanation, LineExplanation, Order, OrderLine, Plan, RuledOut},
};

use crate::{
    Depot, Level, Network, Options, Stock,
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
    let levels: HashMap<u32, &Level> =
        request.stock.levels(&line.sku).iter().map(|level| (level.slot, level)).collect();
    let (mut candidates, mut ruled_out) = (Vec::new(), Vec::new());
    for prospect in prospects.iter().filter(|_| tracked) {
        match assess(request, prospect, line, levels.get(&prospect.depot.slot).copied()) {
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
    level: Option<&Level>,
) -> Result<Candidate, Hindrance> {
    let (depot, Request { network, order, stock, options, .. }) = (prospect.depot, request);
    if !line.seller.admits(depot.owner()) {
        return Err(Obstacle::OtherSeller.into());
    }
    if line.pickup.as_ref().or(line.warehouse.as_ref()).is_some_and(|pinned| *pinned != depot.id) {
        return Err(Obstacle::PinnedElsewhere.into());
    }
    let on_shelf = level.filter(|level| level.available > 0);
    if line.pickup.is_some() {
        return Ok(assess_pickup(request, prospect, line, on_shelf)?);
    }
    let lane = prospect.lane.as_ref().map_err(|&obstacle| obstacle)?;
    let goods = network.goods_in_force(depot.owner(), &line.sku);
    if !lane.carries(goods) {
        let too_heavy = |complaint| Hindrance(Obstacle::NoService, Some(complaint));
        return Err(lane.weight_complaint(goods).map_or(Obstacle::ExcludedTag.into(), too_heavy));
    }
    // A warehouse with an empty shelf is shown with the first units that it expects.
    let incoming =
        stock.incoming(&line.sku).iter().filter(|one| one.level.slot == depot.slot && one.level.available > 0);
    let first = incoming.filter(|_| on_shelf.is_none()).min_by_key(|one| one.expected_on);
    let level = on_shelf.or(first.map(|one| &one.level)).ok_or(Obstacle::OutOfStock)?;
    let delivers_by = |way: &Way| match first {
        Some(one) => {
            let has_room = |day| stock.has_room(depot, day);
            way.delivers_by(way.schedule.ships_after_receipt(options.now, one.expected_on, has_room))
        }
        None => request.promise(lane, way).1,
    };
    let carrying = lane.ways().filter(|way| way.carries(goods));
    let soonest = carrying.clone().filter(|_| order.strategy == Strategy::Fastest).filter_map(delivers_by).min();
    let latest = order.deliver_by.into_iter().chain(soonest).min();
    let in_time = carrying.filter(|way| latest.is_none_or(|latest| delivers_by(way).is_some_and(|day| day <= latest)));
    let units = level.available.min(line.quantity.get());
    let quote = Quote::best(request, lane, in_time, [(goods, units)].into_iter()).ok_or(Obstacle::TooLate)?;
    if !line.split && !order.allow_partial && units < line.quantity.get() {
        return Err(Obstacle::TooFewUnits.into());
    }
    let mut candidate = priced(prospect, level, units, quote.once, quote.way.tariff.carriage(lane.km, goods));
    (candidate.delivers_by, candidate.carrier) = (delivers_by(quote.way), quote.way.tariff.carrier().cloned());
    Ok(candidate)
}

fn assess_pickup(
    request: &Request,
    prospect: &Prospect,
    line: &OrderLine,
    on_shelf: Option<&Level>,
) -> Result<Candidate, Obstacle> {
    let (store, order) = (prospect.depot, request.order);
    let ready_on = store.ready_by(request.options.now).map(|time| store.today(time));
    let level = match on_shelf {
        _ if !request.network.is_active(store) => return Err(Obstacle::Inactive),
        _ if request.excludes(store) => return Err(Obstacle::Excluded),
        _ if order.deliver_by.is_some_and(|wanted| ready_on > Some(wanted)) => return Err(Obstacle::TooLate),
        None => return Err(Obstacle::OutOfStock),
        Some(level) if level.available < line.quantity.get() && !order.allow_partial => {
            return Err(Obstacle::TooFewUnits);
        }
        Some(level) => level,
    };
    let mut candidate = priced(prospect, level, level.available.min(line.quantity.get()), 0, 0);
    candidate.delivers_by = ready_on;
    Ok(candidate)
}

fn priced(prospect: &Prospect, level: &Level, units: u32, fixed_cost: u64, carriage: u64) -> Candidate {
    let mut candidate = Candidate::new(prospect.depot.id.clone(), prospect.km, level.available);
    (candidate.fixed_cost, candidate.cost_per_unit) = (fixed_cost, carriage + u64::from(level.unit_cost));
    candidate.cost = candidate.cost_per_unit.saturating_mul(units.into()).saturating_add(fixed_cost);
    candidate
}
