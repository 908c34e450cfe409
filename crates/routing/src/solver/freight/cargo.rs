//! What one set of sites has to share out, and the decisions that narrow that.

use std::ops::Range;

use super::{Cell, Dock, Freight, Load, Way};
use crate::solver::problem::{Measure, Pick, Problem, Score};

/// The cells of some sites, by SKU. Their units are counted in lots, which are never split.
pub(super) struct Cargo<'a> {
    problem: &'a Problem,
    pub sites: &'a [u32],
    /// One for each of the sites. Everything here calls a site's place in this list its *shipment*.
    pub docks: Vec<&'a Dock<'a>>,
    pub stacks: Vec<Stack<'a>>,
    /// The stacks of one SKU each, with the lots that are wanted of them together.
    pub groups: Vec<(Range<usize>, u32)>,
    /// For each shipment, its stacks.
    pub by_shipment: Vec<Vec<usize>>,
    /// For each need, in lots.
    wanted: Vec<u32>,
    /// The units of all needs.
    units: u64,
}

/// One shipment's cell.
pub(super) struct Stack<'a> {
    pub shipment: usize,
    /// Its place among its site's cells.
    pub place: usize,
    pub lot: u32,
    cell: &'a Cell,
}

/// The plans of a cargo that agree with some decisions.
#[derive(Clone)]
pub(super) struct Limits {
    pub shipments: Vec<Carriage>,
    /// For each stack, the fewest lots that it gives and the most.
    pub lots: Vec<[u32; 2]>,
}

/// What is decided of one shipment.
#[derive(Clone, Copy)]
pub(super) struct Carriage {
    pub way: Option<usize>,
    /// The first and the last step that its weight may fall in.
    pub steps: [u64; 2],
    /// The most that it could weigh.
    pub top: u128,
    /// What the last bound charged for a unit of weight, and of bulk. None before the first.
    pub tolls: Option<[f64; 2]>,
}

impl<'a> Cargo<'a> {
    pub(super) fn new(problem: &'a Problem, freight: &'a Freight<'a>, sites: &'a [u32]) -> Self {
        let docks: Vec<_> = sites.iter().map(|&site| &freight.docks[site as usize]).collect();
        let mut stacks = Vec::with_capacity(docks.iter().map(|dock| dock.cells.len()).sum());
        for (shipment, dock) in docks.iter().enumerate() {
            let stack =
                |(place, cell): (usize, &'a Cell)| Stack { shipment, place, lot: problem.needs[cell.need].lot, cell };
            stacks.extend(dock.cells.iter().enumerate().map(stack));
        }
        stacks.sort_by_key(|stack| stack.cell.group);

        let wanted: Vec<_> = problem.needs.iter().map(|need| need.quantity / need.lot).collect();
        let mut of_group = vec![0; wanted.len()];
        super::groups(problem).zip(&wanted).for_each(|(group, lots)| of_group[group] += lots);
        let (mut groups, mut start) = (Vec::with_capacity(wanted.len()), 0);
        for group in stacks.chunk_by(|a, b| a.cell.group == b.cell.group) {
            groups.push((start..start + group.len(), of_group[group[0].cell.group]));
            start += group.len();
        }
        let mut by_shipment: Vec<_> = docks.iter().map(|dock| Vec::with_capacity(dock.cells.len())).collect();
        stacks.iter().enumerate().for_each(|(index, stack)| by_shipment[stack.shipment].push(index));
        let units = problem.needs.iter().map(|need| u64::from(need.quantity)).sum();
        Self { problem, sites, docks, stacks, groups, by_shipment, wanted, units }
    }

    pub(super) fn no_limits(&self) -> Limits {
        let carriage = |dock: &&Dock| Carriage {
            way: (dock.ways.len() == 1).then_some(0),
            steps: [0, u64::MAX],
            top: 0,
            tolls: None,
        };
        let lots = self.stacks.iter().map(|stack| [0, stack.cell.units / stack.lot]);
        Limits { shipments: self.docks.iter().map(carriage).collect(), lots: lots.collect() }
    }

    /// A shipment's way, or until that is decided its site's underestimate.
    pub(super) fn way(&self, limits: &Limits, shipment: usize) -> &'a Way<'a> {
        let dock = self.docks[shipment];
        limits.shipments[shipment].way.map_or(&dock.underestimate, |way| &dock.ways[way])
    }

    pub(super) fn send_by(&self, limits: &mut Limits, shipment: usize, way: usize) {
        limits.shipments[shipment].way = Some(way);
        for &index in &self.by_shipment[shipment] {
            if self.docks[shipment].ways[way].units[self.stacks[index].place].is_none() {
                limits.lots[index][1] = 0;
            }
        }
    }

    /// Draws what follows from the limits. False if no plan is left.
    pub(super) fn narrow(&self, limits: &mut Limits, may_fall_short: bool) -> bool {
        self.narrow_lots(limits, may_fall_short)
            && (0..self.docks.len()).all(|shipment| self.narrow_steps(limits, shipment))
            && self.narrow_lots(limits, may_fall_short)
    }

    fn narrow_lots(&self, limits: &mut Limits, may_fall_short: bool) -> bool {
        self.groups.iter().all(|(stacks, wanted)| {
            let (lots, wanted) = (&mut limits.lots[stacks.clone()], u64::from(*wanted));
            let [least, most] = [0, 1].map(|end| lots.iter().map(|range| u64::from(range[end])).sum::<u64>());
            let spare = if may_fall_short { Some(most) } else { most.checked_sub(wanted) };
            let Some((open, spare)) = wanted.checked_sub(least).zip(spare) else { return false };
            lots.iter_mut().all(|range| {
                let [low, high] = range.map(u64::from);
                *range = [low.max(high.saturating_sub(spare)) as u32, high.min(low + open) as u32];
                range[0] <= range[1]
            })
        })
    }

    fn narrow_steps(&self, limits: &mut Limits, shipment: usize) -> bool {
        let way = self.way(limits, shipment);
        let Some(steps) = way.charges.steps else { return true };
        let loads = || {
            let load = |index: usize| Some((index, way.units[self.stacks[index].place]?.load * self.stacks[index].lot));
            self.by_shipment[shipment].iter().copied().filter_map(load)
        };
        let (mut least, mut lightest) = (way.charges.loaded, None::<u128>);
        for (index, load) in loads().filter(|(index, _)| limits.lots[*index][1] > 0) {
            least += load * limits.lots[index][0];
            lightest = Some(lightest.map_or(load.billable(), |lightest| lightest.min(load.billable())));
        }
        let carriage = &mut limits.shipments[shipment];
        let mut most = least;
        let room = if carriage.steps[1] == u64::MAX { u128::MAX } else { steps.capacity(carriage.steps[1]) };
        if least.billable() > room {
            return false;
        }
        for (index, load) in loads() {
            let [low, high] = &mut limits.lots[index];
            if *high > *low && (least + load * (*high - *low)).billable() > room {
                let fit = |used: u128, each: u128| (room - used).checked_div(each).unwrap_or(u128::MAX);
                *high = *low + fit(least.weight, load.weight).min(fit(least.bulk, load.bulk)) as u32;
            }
            most += load * high.saturating_sub(*low);
        }
        // A plan in which a new shipment is empty is one of a smaller set of sites.
        let is_new = !self.problem.sites[self.sites[shipment] as usize].paid;
        let first = steps.of(least.billable().max(lightest.filter(|_| is_new).unwrap_or(0)));
        carriage.top = most.billable();
        carriage.steps = [carriage.steps[0].max(first), carriage.steps[1].min(steps.of(carriage.top))];
        carriage.steps[0] <= carriage.steps[1]
    }

    /// Takes as many lots as the limits allow, from the stacks in `order`, which keeps each group together. Answers the
    /// units that are still lacking, or none if the fewest lots cannot all be used. `left` is room to work in.
    pub(super) fn fill(&self, limits: &Limits, order: &[usize], left: &mut Vec<u32>, lots: &mut [u32]) -> Option<u64> {
        left.clone_from(&self.wanted);
        for ((stack, &[least, _]), taken) in self.stacks.iter().zip(&limits.lots).zip(&mut *lots) {
            *taken = least;
            if least > 0 && stack.give(least, left, |_, _| ()) < least {
                return None;
            }
        }
        let mut lacking = self.units;
        for &index in order {
            let (stack, [least, most]) = (&self.stacks[index], limits.lots[index]);
            if most > least {
                lots[index] += stack.give(most - least, left, |_, _| ());
            }
            lacking -= u64::from(lots[index] * stack.lot);
        }
        Some(lacking)
    }

    /// A shipment's cells and their units.
    pub(super) fn contents(&self, shipment: usize, lots: &[u32]) -> impl Iterator<Item = (usize, u32)> + Clone {
        let used = self.by_shipment[shipment].iter().filter(|&&index| lots[index] > 0);
        used.map(|&index| (self.stacks[index].place, lots[index] * self.stacks[index].lot))
    }

    pub(super) fn load(&self, way: &Way, shipment: usize, lots: &[u32]) -> Load {
        let loads = self.contents(shipment, lots).filter_map(|(cell, units)| Some(way.units[cell]?.load * units));
        loads.fold(way.charges.loaded, |sum, load| sum + load)
    }

    /// By its cheapest way. None if no way takes all of it.
    pub(super) fn cost(&self, shipment: usize, lots: &[u32]) -> Option<u128> {
        self.docks[shipment].ways.iter().filter_map(|way| way.cost(self.contents(shipment, lots))).min()
    }

    /// The true score of a plan.
    pub(super) fn score(&self, lots: &[u32], lacking: u64) -> Option<Score> {
        let used = (0..self.docks.len()).filter(|&shipment| self.contents(shipment, lots).next().is_some());
        let mut score = self.score_of_using(used.clone());
        score.add(Measure::Cost, used.map(|shipment| self.cost(shipment, lots)).sum::<Option<u128>>()?);
        score.add(Measure::Unfilled, lacking.into());
        Some(score)
    }

    /// The number of some shipments, and their distance.
    pub(super) fn score_of_using(&self, shipments: impl Iterator<Item = usize>) -> Score {
        let mut score = Score::default();
        for site in shipments.map(|shipment| self.problem.sites[self.sites[shipment] as usize]) {
            score.add(Measure::Shipments, site.weight(Measure::Shipments).into());
            score.add(Measure::Distance, site.weight(Measure::Distance).into());
        }
        score
    }

    /// In the order of their needs.
    pub(super) fn picks(&self, lots: &[u32]) -> Vec<Pick> {
        let (mut left, mut picks) = (self.wanted.clone(), Vec::new());
        for (stack, &lots) in self.stacks.iter().zip(lots) {
            let site = self.sites[stack.shipment];
            stack.give(lots, &mut left, |need, lots| picks.push(Pick { need, site, units: lots * stack.lot }));
        }
        picks.sort_by_key(|pick| pick.need);
        picks
    }
}

impl Stack<'_> {
    /// Gives up to so many lots to its needs, and answers how many they took. Serving the narrowest first never takes
    /// away a need that only another stack could have served.
    fn give(&self, lots: u32, left: &mut [u32], mut note: impl FnMut(usize, u32)) -> u32 {
        let mut given = 0;
        for need in self.cell.needs() {
            let taken = left[need].min(lots - given);
            if taken > 0 {
                (left[need], given) = (left[need] - taken, given + taken);
                note(need, taken);
            }
        }
        given
    }
}
