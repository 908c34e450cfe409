//! For each line, who could ship it and who could not.

use std::collections::{HashMap, HashSet};

use stockroute_model::{
    Candidate, Explanation, Invalid, LineExplanation, Obstacle, Order, OrderLine, RuledOut, Strategy, WarehouseId,
    current::Plan,
};

use crate::{Depot, Level, Network, Options, Stock, eligibility::Lane, request::Request};

/// The length of each list.
const NEAREST: usize = 50;

/// A warehouse as the whole order sees it.
struct Prospect<'a> {
    depot: &'a Depot,
    km: f64,
    lane: Result<Lane<'a>, Obstacle>,
}

impl Network {
    /// Lists the choices behind a plan or a refusal. It runs no search.
    pub fn explain(&self, order: &Order, stock: &Stock, options: &Options) -> Result<Explanation, Invalid> {
        self.explain_plan(order, stock, options, None)
    }

    /// As [`Self::explain`]. The warehouses that the plan gives a line to are among its candidates, however far they are.
    #[doc(hidden)]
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
            let lane = match destination.lane(depot) {
                Err(unreached) => Err(unreached.obstacle()),
                Ok(_) if request.excludes(depot) => Err(Obstacle::Excluded),
                Ok(lane) if request.is_too_late(&lane) => Err(Obstacle::TooLate),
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
        Ok(Explanation((0..).zip(&order.lines).map(explain).collect()))
    }
}

fn explain_line(
    request: &Request,
    prospects: &[Prospect],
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
            Err(reason) if ruled_out.len() < NEAREST => {
                ruled_out.push(RuledOut { warehouse: prospect.depot.id.clone(), distance_km: prospect.km, reason });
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
    let candidates = candidates.into_iter().map(|(_, candidate)| candidate).collect();
    LineExplanation { line: index, sku: line.sku.clone(), tracked, candidates, ruled_out }
}

fn assess(
    request: &Request,
    prospect: &Prospect,
    line: &OrderLine,
    level: Option<&Level>,
) -> Result<Candidate, Obstacle> {
    let depot = prospect.depot;
    if !line.seller.admits(depot.owner()) {
        return Err(Obstacle::OtherSeller);
    }
    if line.warehouse.as_ref().is_some_and(|pinned| *pinned != depot.id) {
        return Err(Obstacle::PinnedElsewhere);
    }
    let lane = prospect.lane.as_ref().map_err(|&obstacle| obstacle)?;
    let product = request.network.product_in_force(depot.owner(), &line.sku);
    if !lane.carries(product) {
        return Err(Obstacle::ExcludedTag);
    }
    // A warehouse with an empty shelf is shown with the first units that it expects.
    let on_shelf = level.filter(|level| level.available > 0);
    let incoming =
        request.stock.incoming(&line.sku).iter().filter(|one| one.level.slot == depot.slot && one.level.available > 0);
    let first = incoming.filter(|_| on_shelf.is_none()).min_by_key(|one| one.expected_on);
    let level = on_shelf.or(first.map(|one| &one.level)).ok_or(Obstacle::OutOfStock)?;
    let delivers_by = match first {
        Some(one) => {
            depot.dates(Some(one.expected_on), lane.transit_days(), request.stock, request.options.now).delivers_by
        }
        None => request.promise(lane).1,
    };
    if request.order.deliver_by.is_some_and(|wanted| delivers_by > Some(wanted)) {
        return Err(Obstacle::TooLate);
    }
    if !line.split && !request.order.allow_partial && level.available < line.quantity.get() {
        return Err(Obstacle::TooFewUnits);
    }
    let fixed_cost = request.fixed_cost(lane);
    let cost_per_unit = lane.tariff.carriage(lane.km, product) + u64::from(level.unit_cost);
    let units = level.available.min(line.quantity.get());
    Ok(Candidate {
        warehouse: depot.id.clone(),
        distance_km: lane.km,
        available: level.available,
        cost: cost_per_unit.saturating_mul(units.into()).saturating_add(fixed_cost),
        fixed_cost,
        cost_per_unit,
        delivers_by,
    })
}
