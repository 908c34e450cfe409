//! From an order to its plan.

use std::collections::BTreeMap;

use stockroute_model::{
    Invalid, Order, OrderLine, PlannedLine, Strategy, UnitPrice,
    current::{Plan, PlannedShipment},
};

use crate::{
    Network, Options, Refusal, Stock,
    allocation::Allocation,
    demand::{Placements, Rule, Terms},
    eligibility::Lane,
    limits::MAX_COST,
    refusal,
    request::Request,
    solver,
    sourcing::Sourcing,
    waiting::Surcharges,
};

impl Network {
    /// As [`Self::plan`], and it waits for incoming units where the shelves cannot fill the order.
    #[doc(hidden)]
    pub fn best_plan(&self, order: &Order, stock: &Stock, options: &Options) -> Result<Plan, Refusal> {
        let mut request = Request::new(self, order, stock, options)?;
        let from_shelves = plan(&request);
        if !stock.has_incoming() || from_shelves.as_ref().is_ok_and(|plan| plan.unfilled.is_empty()) {
            return from_shelves;
        }
        request.may_wait = true;
        plan(&request)
    }
}

pub(crate) fn plan(request: &Request) -> Result<Plan, Refusal> {
    let Request { order, stock, options, .. } = *request;
    let cells = |line: &OrderLine| stock.levels(&line.sku).len() + stock.incoming(&line.sku).len();
    if !options.budget.can_score(order.lines.iter().map(cells).sum()) {
        return Err(Refusal::SearchExhausted);
    }
    let sourcing = Sourcing::new(request, order.provisional);
    let mut meter = options.budget.meter(sourcing.cell_count());
    let preferences = sourcing.preferences();
    let surcharges = request.may_wait.then(|| Surcharges::of(&sourcing, preferences.as_deref())).flatten();
    let terms = Terms {
        preferences,
        surcharges: surcharges.as_ref(),
        ..Terms::new(&sourcing, Rule::MaxShipments, order.allow_partial)
    };
    let found = match order.strategy {
        Strategy::Fastest => terms.allocate_fastest(&mut meter),
        _ => terms.allocate(&mut meter),
    };

    // A partial plan that fills nothing is no plan.
    let has_untracked = || order.lines.iter().any(|line| !request.is_tracked(line));
    let Some(allocation) = found.filter(|found| !found.picks.is_empty() || has_untracked()) else {
        return Err(refusal::diagnose(&sourcing, &mut meter));
    };
    let mut plan = write_up(&sourcing, &allocation)?;
    if meter.was_cut_short() || surcharges.is_some_and(|surcharges| !surcharges.is_exact) {
        plan.optimal = false;
        plan.lower_bound = lower_bound(&sourcing, &plan);
    }
    Ok(plan)
}

fn write_up(sourcing: &Sourcing, allocation: &Allocation) -> Result<Plan, Invalid> {
    let order = sourcing.request.order;
    let planned = |line: usize, quantity| PlannedLine::new(line as u32, order.lines[line].sku.clone(), quantity);
    let (mut parcels, mut unfilled) = (BTreeMap::<u32, Parcel>::new(), Vec::new());
    let mut costs = vec![0; sourcing.lanes.len()];
    let mut picks = allocation.picks.iter().copied().peekable();
    for (need, demand) in allocation.demands.iter().enumerate() {
        let item = &sourcing.items[demand.item];
        item.cells.iter().for_each(|cell| costs[cell.site as usize] = cell.cost);
        for &line in &demand.lines {
            let mut wanted = order.lines[line].quantity.get();
            while let Some(pick) = picks.peek_mut().filter(|pick| pick.need == need && wanted > 0) {
                let (units, lane) = (pick.units.min(wanted), &sourcing.lanes[pick.site as usize]);
                let cost = costs[pick.site as usize];
                let carriage = lane
                    .tariff
                    .carriage(lane.km, sourcing.request.network.product_in_force(lane.depot.owner(), item.sku));
                let parcel = parcels.entry(pick.site).or_default();
                parcel.lines.push(PlannedLine { each: UnitPrice(cost, carriage), ..planned(line, units) });
                parcel.cost += u128::from(cost) * u128::from(units);
                parcel.carriage += u128::from(carriage) * u128::from(units);
                (wanted, pick.units) = (wanted - units, pick.units - units);
                picks.next_if(|pick| pick.units == 0);
            }
            if wanted > 0 {
                unfilled.push(planned(line, wanted));
            }
        }
    }
    unfilled.sort_unstable_by_key(|line| line.line);

    let lane = |site: u32| &sourcing.lanes[site as usize];
    let total: u128 =
        parcels.iter().map(|(&site, parcel)| parcel.cost + u128::from(sourcing.request.fixed_cost(lane(site)))).sum();
    if total > MAX_COST.into() {
        return Err(Invalid::field("lines", format!("the order would cost {total}, and the limit is {MAX_COST}")));
    }
    let shipments: Vec<_> =
        parcels.into_iter().map(|(site, parcel)| parcel.ship(sourcing.request, lane(site))).collect();
    Ok(Plan {
        cost: total as u64,
        shipping_cost: shipments.iter().map(|shipment| shipment.shipping_cost).sum(),
        shipments,
        optimal: true,
        lower_bound: total as u64,
        unfilled,
        destination: sourcing.request.place.clone(),
    })
}

/// A shipment's lines, and their cost without the fixed part.
#[derive(Default)]
struct Parcel {
    lines: Vec<PlannedLine>,
    cost: u128,
    carriage: u128,
}

impl Parcel {
    fn ship(mut self, request: &Request, lane: &Lane) -> PlannedShipment {
        self.lines.sort_unstable_by_key(|line| line.line);
        let (fixed, (ships_on, delivers_by)) = (request.fixed_cost(lane), request.promise(lane));
        PlannedShipment {
            warehouse: lane.depot.id.clone(),
            service: request.order.service.clone(),
            distance_km: lane.km,
            cost: fixed + self.cost as u64,
            shipping_cost: fixed + self.carriage as u64,
            transit_days: lane.transit_days(),
            ships_on,
            delivers_by,
            capacity: lane.depot.warehouse.daily_capacity.filter(|_| !request.joins(lane)),
            awaits: lane.awaited.as_ref().map(|awaited| awaited.source.clone()),
            expected_on: lane.awaited.as_ref().map(|awaited| awaited.expected_on),
            lines: self.lines,
        }
    }
}

/// A bound on the cost of every plan that fills as much as this one.
fn lower_bound(sourcing: &Sourcing, plan: &Plan) -> u64 {
    let order = sourcing.request.order;
    let (mut problem, _) = Terms::new(sourcing, Rule::Date, order.allow_partial).pose(&Placements::default());
    problem.max_shipments = order.max_shipments.unwrap_or(u32::MAX);
    if order.strategy == Strategy::FewestShipments && plan.unfilled.is_empty() && !sourcing.request.may_wait {
        problem.max_shipments = problem.max_shipments.min(plan.shipments.len() as u32);
    }
    let unfilled = plan.unfilled.iter().map(|line| u128::from(line.quantity)).sum();
    let mut meter = sourcing.request.options.budget.a_tenth().meter(sourcing.cell_count());
    solver::cost_floor(problem, unfilled, plan.cost.into(), &mut meter).min(plan.cost.into()) as u64
}
