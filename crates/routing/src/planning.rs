//! From an order to its plan.

use std::collections::HashMap;

use stockroute_model::{
    Strategy,
    v2::{Order, OrderLine, Plan},
};

use crate::{
    Network, Options, Refusal, Stock,
    demand::{Placements, Rule, Terms},
    pickup::Collections,
    refusal,
    request::Request,
    solver,
    sourcing::Sourcing,
    waiting::Surcharges,
    write_up::write_up,
};

impl Network {
    /// The best plan for `order` under its strategy and constraints.
    ///
    /// If the budget ends first, it is the best one found, with `optimal` false and a `lower_bound` on cost.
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
    if request.order.lines.iter().all(|line| line.pickup.is_none()) {
        return plan_sending(request, false);
    }
    let collections = Collections::of(request)?;
    let mut rest = request.clone();
    rest.stock = &collections.stock_left;
    let sent = plan_sending(&rest, !collections.shipments.is_empty());
    let plan = collections.add_to(sent)?;
    // Pickups take their units in turn, which with kits may leave more unfilled than need be.
    let is_in_doubt = !plan.unfilled.is_empty() && collects_a_contested_part(request.order);
    Ok(if is_in_doubt { plan.unproven() } else { plan })
}

fn collects_a_contested_part(order: &Order) -> bool {
    let mut users = HashMap::<_, Vec<_>>::new();
    order.lines.iter().for_each(|line| line.parts().for_each(|(sku, _)| users.entry(sku).or_default().push(line)));
    let is_contested = |lines: &Vec<&OrderLine>| lines.len() > 1 && lines.iter().any(|line| line.is_kit());
    users.into_values().filter(is_contested).any(|lines| lines.iter().any(|line| line.pickup.is_some()))
}

/// The plan for the lines that are not collected. With `has_pickups`, a partial plan need send nothing.
fn plan_sending(request: &Request, has_pickups: bool) -> Result<Plan, Refusal> {
    let Request { order, stock, options, .. } = *request;
    let cells = |(sku, _)| stock.levels(sku).len() + stock.incoming(sku).len();
    if !options.budget.can_score(order.lines.iter().flat_map(OrderLine::parts).map(cells).sum()) {
        return Err(Refusal::SearchExhausted);
    }
    let sourcing = Sourcing::new(request, order.provisional);
    let mut meter = options.budget.meter(sourcing.cell_count());
    let preferences = sourcing.preferences();
    let surcharges = request.may_wait.then(|| Surcharges::of(&sourcing, preferences.as_deref())).flatten();
    let mut terms = Terms {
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
    let Some(allocation) = found.filter(|found| !found.picks.is_empty() || has_pickups || has_untracked()) else {
        return Err(refusal::diagnose(&sourcing, &mut meter));
    };
    let mut plan = write_up(&terms, &allocation)?;
    if meter.was_cut_short() || surcharges.as_ref().is_some_and(|surcharges| !surcharges.is_exact) {
        plan.optimal = false;
        plan.lower_bound = lower_bound(&sourcing, &plan);
    }
    Ok(plan)
}

/// A bound on the cost of every plan that fills as much as this one.
fn lower_bound(sourcing: &Sourcing, plan: &Plan) -> u64 {
    let order = sourcing.request.order;
    let terms = Terms::new(sourcing, Rule::Date, order.allow_partial);
    let (mut problem, demands) = terms.pose(&Placements::default());
    let freight = terms.freight(&problem, &demands);
    problem.max_shipments = order.max_shipments.unwrap_or(u32::MAX);
    if order.strategy == Strategy::FewestShipments && plan.unfilled.is_empty() && !sourcing.request.may_wait {
        problem.max_shipments = problem.max_shipments.min(plan.shipments.len() as u32);
    }
    let unfilled = plan.unfilled.iter().map(|line| u128::from(line.quantity)).sum();
    let mut meter = sourcing.request.options.budget.a_tenth().meter(sourcing.cell_count());
    solver::cost_floor(problem, freight, unfilled, plan.cost.into(), &mut meter).min(plan.cost.into()) as u64
}
