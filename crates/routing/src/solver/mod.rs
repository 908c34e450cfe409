//! The exact solver. It knows sites, needs and offers, and nothing of warehouses, rates or sellers.

mod bound;
mod freight;
mod incumbent;
mod node;
mod problem;
mod relaxation;
mod search;

pub(crate) use freight::{Charges, Freight, GRAINS_A_UNIT, Load, Steps, Unit, hundredths};
pub(crate) use problem::{Measure, Need, Offer, Pick, Problem, Score, Sharing, Site};

use self::{
    Measure::{Cost, Distance, Shipments, Unfilled},
    node::Node,
    search::Search,
};
use crate::budget::Meter;

pub(crate) const CHEAPEST: &[Measure] = &[Unfilled, Cost, Shipments, Distance];
pub(crate) const FEWEST_SHIPMENTS: &[Measure] = &[Unfilled, Shipments, Cost, Distance];

pub(crate) struct Solution {
    pub picks: Vec<Pick>,
    pub score: Score,
}

/// The best plan under `goals`, or none if there is none. Both are proven unless the meter was cut short.
pub(crate) fn solve(
    mut problem: Problem,
    mut freight: Option<Freight>,
    goals: &'static [Measure],
    partial: bool,
    meter: &mut Meter,
) -> Option<Solution> {
    let out_of_stock = problem.trim_to_supply();
    if out_of_stock > 0 && !partial {
        return None;
    }
    freight.iter_mut().for_each(|freight| freight.underestimate(&mut problem));
    let mut search = Search::new(&problem, freight.as_ref(), meter);
    let mut root = Node::root(&problem);
    let count_first = goals[1] == Shipments;
    let must_count = count_first || (problem.max_shipments as usize) < problem.sites.len();
    let mut uncarried = 0;
    if let Some(freight) = &freight {
        root.close_all(freight.idle_sites());
        if freight.has_conflicts {
            uncarried = search.try_every_site(goals, partial)?;
        }
    }

    // Counting alone is much easier than counting and costing, as whole numbers make its bounds bite early.
    if must_count && uncarried == 0 {
        search.run_first_stage(root.clone(), &[Shipments], !count_first);
    }
    match search.best.score {
        Some(fewest) if count_first && uncarried == 0 => root.floor.raise(Shipments, fewest[Shipments]),
        None if must_count && !partial => return None,
        best if uncarried > 0 || (best.is_none() && must_count) => {
            search.allow_shortfall();
            search.best.try_open_sites(&root, search.meter);
            root.floor.raise(Unfilled, uncarried);
            search.run_first_stage(root.clone(), &[Unfilled], false);
            root.floor.raise(Unfilled, search.best.score?[Unfilled]);
        }
        _ => {}
    }
    search.run(root, if search.best.may_fall_short { goals } else { &goals[1..] }, false);

    let mut score = search.best.score?;
    score.add(Unfilled, out_of_stock);
    Some(Solution { picks: search.best.into_picks(), score })
}

/// Each need from its first offers, whatever the sites' fixed costs, if that keeps to the rules.
pub(crate) fn fill_greedily(problem: &Problem, partial: bool) -> Option<Solution> {
    let (all, mut used) = (vec![true; problem.sites.len()], vec![false; problem.sites.len()]);
    let score = problem.score(&all, &mut used, &mut problem::Picker::default());
    let allowed = (partial || score[Unfilled] == 0) && score[Shipments] <= problem.max_shipments.into();
    allowed.then(|| Solution { picks: problem.picks(|_| true), score })
}

/// No plan that leaves at most `unfilled` units costs less than this. `known_cost` is the cost of one.
pub(crate) fn cost_floor(
    mut problem: Problem,
    freight: Option<Freight>,
    unfilled: u128,
    known_cost: u128,
    meter: &mut Meter,
) -> u128 {
    let unfilled = unfilled.saturating_sub(problem.trim_to_supply());
    freight.into_iter().for_each(|mut freight| freight.underestimate(&mut problem));
    let mut search = Search::new(&problem, None, meter);
    if unfilled > 0 {
        search.allow_shortfall();
    }
    search.cost_floor(unfilled, known_cost)
}
