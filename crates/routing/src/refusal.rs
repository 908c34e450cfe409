//! Why an order has no plan.

use stockroute_geography::Missing;
use stockroute_model::{Invalid, Shortage};

use crate::{
    Depot,
    budget::Meter,
    demand::{Demand, Placements, Rule, Terms},
    eligibility::Unreached,
    request::Request,
    solver::Pick,
    sourcing::Sourcing,
};

/// Why there is no plan.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// No warehouse is known to have a rate for the destination and service.
    #[error("{detail}")]
    Unserviceable { detail: String },
    /// The warehouses that reach the destination have too little, whatever the constraints.
    #[error("{}", too_little(.0))]
    InsufficientStock(Vec<Shortage>),
    /// The stock exists, but no plan meets `constraint`, which is a field of the order or of a line.
    #[error("{detail}")]
    NoPlan { constraint: &'static str, detail: String },
    #[error("the search ended before it found a plan or proved that there is none; loosen the order's constraints")]
    SearchExhausted,
}

fn too_little(shortages: &[Shortage]) -> String {
    let Some((Shortage { sku, requested, available }, others)) = shortages.split_first() else {
        return "there is too little stock".into();
    };
    let more = if others.is_empty() { String::new() } else { format!("; `shortages` lists {} more", others.len()) };
    format!("there is too little stock of {sku}: {requested} ordered, and {available} can be shipped there{more}")
}

/// Applies the rules one after another, and blames the first that leaves no plan.
pub(crate) fn diagnose(sourcing: &Sourcing, meter: &mut Meter) -> Refusal {
    let order = sourcing.request.order;
    let stock = shortages(sourcing, Rule::Stock);
    if !stock.is_empty() {
        return unserviceable(sourcing.request).unwrap_or(Refusal::InsufficientStock(stock));
    }
    let no_plan = |constraint, detail| Refusal::NoPlan { constraint, detail };
    let lack = |rule| {
        let Shortage { sku, requested, available } = shortages(sourcing, rule).into_iter().next()?;
        Some(format!("only {available} of the {requested} units of {sku}"))
    };
    if let Some(lack) = lack(Rule::Pins) {
        return no_plan("warehouse", format!("with lines pinned to a `warehouse`, {lack} can be shipped"));
    }
    if let Some(lack) = lack(Rule::Exclusions) {
        return no_plan("exclude_warehouses", format!("without those in `exclude_warehouses`, {lack} can be shipped"));
    }
    if let (Some(date), Some(lack)) = (order.deliver_by, lack(Rule::Date)) {
        return no_plan("deliver_by", format!("{lack} can be promised by {date}; choose a later `deliver_by`"));
    }
    if meter.was_cut_short() {
        return Refusal::SearchExhausted;
    }
    if let Some(refusal) = lack_of_a_fit(sourcing, meter) {
        return refusal;
    }
    let splits_are_no_obstacle = |meter: &mut Meter| {
        order.allow_partial
            || order.lines.iter().all(|line| line.split)
            || Terms::new(sourcing, Rule::Unsplit, false).allows_a_plan(meter)
    };
    match order.max_shipments {
        Some(limit) if splits_are_no_obstacle(meter) => {
            no_plan("max_shipments", format!("the order needs more shipments than {limit}; raise `max_shipments`"))
        }
        _ if meter.was_cut_short() => Refusal::SearchExhausted,
        _ => no_plan("split", "the lines with `split` false cannot each come from one warehouse".into()),
    }
}

/// The refusal for an order of which each item could be sent, but not all together: kits need the same parts in the
/// same warehouses, or no one carrier takes all that a warehouse must send.
fn lack_of_a_fit(sourcing: &Sourcing, meter: &mut Meter) -> Option<Refusal> {
    let shares_parts = !sourcing.contested.is_empty();
    let is_possible = (sourcing.has_freight || shares_parts) && !sourcing.request.order.allow_partial;
    let rules = [
        (Rule::Stock, "carrier", "order the products separately"),
        (Rule::Pins, "warehouse", "do not pin the lines to a `warehouse`"),
        (Rule::Exclusions, "exclude_warehouses", "leave fewer in `exclude_warehouses`"),
        (Rule::Date, "deliver_by", "choose a later `deliver_by`"),
    ];
    let mut rules = rules.into_iter().filter(|_| is_possible);
    let (rule, constraint, remedy) =
        rules.find(|&(rule, ..)| !Terms::new(sourcing, rule, false).allows_a_plan(meter))?;
    let refusal = match shares_parts {
        true if rule == Rule::Stock => Refusal::InsufficientStock(left_unfilled(sourcing, meter)),
        true => Refusal::NoPlan { constraint, detail: format!("the kits' parts do not go round; {remedy}") },
        false => {
            let detail = format!("no one carrier takes all the products that a warehouse would have to send; {remedy}");
            Refusal::NoPlan { constraint, detail }
        }
    };
    Some(if meter.was_cut_short() { Refusal::SearchExhausted } else { refusal })
}

/// The SKUs that the fullest plan lacks.
fn left_unfilled(sourcing: &Sourcing, meter: &mut Meter) -> Vec<Shortage> {
    let terms = Terms { preferences: Some(vec![0; sourcing.lanes.len()]), ..Terms::new(sourcing, Rule::Stock, true) };
    terms.allocate(meter).map_or_else(Vec::new, |fullest| {
        unfilled_by(sourcing, units_by_item(sourcing, &fullest.demands, &fullest.picks))
    })
}

/// The SKUs that fall short under the rules up to this one. For a partial order they count only if nothing is left.
fn shortages(sourcing: &Sourcing, up_to: Rule) -> Vec<Shortage> {
    let (problem, demands) = Terms::new(sourcing, up_to, false).pose(&Placements::default());
    let picks = problem.picks(|_| true);
    if sourcing.request.order.allow_partial && !picks.is_empty() {
        return Vec::new();
    }
    let mut available = units_by_item(sourcing, &demands, &picks);
    sourcing.count_each_shelf_once(&problem, &demands, &mut available);
    let items = unfilled_by(sourcing, available);
    if items.is_empty() { sourcing.short_parts(&problem, &demands) } else { items }
}

fn units_by_item(sourcing: &Sourcing, demands: &[Demand], picks: &[Pick]) -> Vec<u64> {
    let mut available = vec![0; sourcing.items.len()];
    picks.iter().for_each(|pick| available[demands[pick.need].item] += u64::from(pick.units));
    available
}

fn unfilled_by(sourcing: &Sourcing, available: Vec<u64>) -> Vec<Shortage> {
    let mut items: Vec<_> = sourcing.items.iter().zip(available).collect();
    items.sort_unstable_by_key(|(item, _)| item.lines[0]);
    items
        .into_iter()
        .map(|(item, available)| Shortage {
            sku: item.sku.clone(),
            requested: sourcing.units_of(&item.lines).into(),
            available,
        })
        .filter(|shortage| shortage.available < shortage.requested)
        .collect()
}

/// The refusal for an order that is short of stock only because of where it goes.
fn unserviceable(request: &Request) -> Option<Refusal> {
    let Request { network, order, place, .. } = request;
    let mut scopes: Vec<_> = order.lines.iter().filter(|line| line.pickup.is_none()).map(|line| &line.seller).collect();
    scopes.dedup();
    let mut depots: Vec<&Depot> =
        network.warehouses().filter(|depot| scopes.iter().any(|s| s.admits(depot.owner()))).collect();
    let whose = match scopes[..] {
        [scope] if !depots.is_empty() => scope.seller().map(|seller| format!(" of the seller {seller}")),
        _ => None,
    };
    if depots.is_empty() {
        depots.extend(network.warehouses());
    }

    let mut destination = request.destination(order.provisional);
    let (mut reached, mut wanting) = (false, None::<Missing>);
    for depot in depots {
        let lane = destination.lane(depot);
        reached |= lane.is_ok();
        wanting = wanting.or(lane.map_or_else(Unreached::missing, |lane| lane.missing));
    }
    let service = &order.service;
    let detail = match wanting {
        Some(missing) if !reached || shortages(&Sourcing::new(request, true), Rule::Stock).is_empty() => {
            format!("the rates for {service} shipping cannot be judged yet: the address needs {missing}")
        }
        _ if reached => return None,
        _ => {
            let parts = [Some(place.country.as_str()), place.subdivision.as_deref(), place.postal_code.as_deref()];
            let address: Vec<_> = parts.into_iter().flatten().collect();
            let whose = whose.unwrap_or_default();
            format!("no active warehouse{whose} has a rate for {service} shipping to {}", address.join(" "))
        }
    };
    Some(Refusal::Unserviceable { detail })
}
