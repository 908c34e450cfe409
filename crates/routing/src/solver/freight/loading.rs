//! The best plan that uses one set of sites: depth-first branch and bound on each shipment's carrier, then on its step,
//! and last on units.

use super::{
    Aim,
    cargo::{Cargo, Limits},
    steps::in_units,
    tolls::Tolls,
};
use crate::{
    budget::Meter,
    solver::{
        Solution,
        problem::{Measure, Score},
    },
};

/// How often a node's tolls are adjusted at most, and how often in a row that may fail to lift the bound.
const ROUNDS: u32 = 20;
const PATIENCE: u32 = 4;

pub(super) struct Loading<'a> {
    cargo: &'a Cargo<'a>,
    aim: Aim<'a>,
    meter: &'a mut Meter,
    tolls: Tolls,
    /// The shipments and the distance of every plan here.
    usage: Score,
    /// For each stack, the mean of the lots that the node's bounds took.
    mean_lots: Vec<f64>,
    /// The lots that were scored last.
    scored: Option<Vec<u32>>,
    /// The best plan that beat the aim.
    pub found: Option<Solution>,
}

impl<'a> Loading<'a> {
    pub(super) fn new(cargo: &'a Cargo<'a>, aim: Aim<'a>, meter: &'a mut Meter) -> Self {
        meter.spend(300 + 20 * cargo.stacks.len());
        let (usage, mean_lots) = (cargo.score_of_using(0..cargo.docks.len()), vec![0.0; cargo.stacks.len()]);
        Self { cargo, aim, meter, tolls: Tolls::default(), usage, mean_lots, scored: None, found: None }
    }

    /// Answers whether the search came to its end within so many nodes.
    pub(super) fn run(&mut self, most_nodes: usize) -> bool {
        let mut stack = vec![self.cargo.no_limits()];
        for _ in 0..most_nodes {
            let Some(mut limits) = stack.pop() else { break };
            if self.examine(&mut limits) {
                self.split(limits, &mut stack);
            }
            if !stack.is_empty() && self.meter.must_stop() {
                break;
            }
        }
        stack.is_empty()
    }

    /// Tightens the limits as far as bounds allow. Answers whether they may hold a better plan.
    fn examine(&mut self, limits: &mut Limits) -> bool {
        loop {
            self.meter.spend(100 + 25 * self.cargo.stacks.len() + 60 * self.cargo.docks.len());
            if !self.cargo.narrow(limits, self.aim.may_fall_short) {
                return false;
            }
            self.tolls.prepare(self.cargo, limits);
            let Some(gap) = self.raise_bound(limits) else { return false };
            if gap.is_infinite() || self.tolls.rule_out(self.cargo, limits, gap) == 0 || self.meter.must_stop() {
                return true;
            }
            if limits.shipments.iter().any(|carriage| carriage.way.is_none()) {
                return true;
            }
        }
    }

    /// Searches for the best tolls. Answers how far their bound is below the dearest plan worth finding, unless there is
    /// no such plan.
    fn raise_bound(&mut self, limits: &mut Limits) -> Option<f64> {
        let (mut value, mut cutoff) = self.try_tolls(limits)?;
        if self.tolls.begin(limits) {
            (value, cutoff) = self.try_tolls(limits)?;
        }
        self.note_lots(1.0);
        if cutoff.is_infinite() || limits.shipments.iter().any(|carriage| carriage.way.is_none()) {
            return Some(cutoff - value);
        }
        let (mut best, mut best_tolls, mut failures, mut scale) = (value, limits.shipments.clone(), 0, 1.0);
        for round in 2..=ROUNDS {
            if failures == PATIENCE || !self.tolls.adjust(limits, scale * (cutoff + 1.0 - value) * 1.2) {
                break;
            }
            (value, cutoff) = self.try_tolls(limits)?;
            self.note_lots(1.0 / f64::from(round));
            if value > best {
                best = value;
                best_tolls.copy_from_slice(&limits.shipments);
            } else {
                (failures, scale) = (failures + 1, scale * 0.5);
            }
        }
        if value < best {
            limits.shipments.copy_from_slice(&best_tolls);
            (value, cutoff) = self.try_tolls(limits)?;
        }
        Some(cutoff - value)
    }

    /// Bounds the limits at their tolls, and tries the bound's lots as a plan. Answers the bound and the most that a plan
    /// worth finding may cost, unless there is no such plan.
    fn try_tolls(&mut self, limits: &Limits) -> Option<(f64, f64)> {
        self.meter.spend(10 * self.cargo.stacks.len() + 20 * self.cargo.docks.len());
        let (value, lacking) = self.tolls.bound(self.cargo, limits)?;
        let at_cost = |cost: u128| {
            let mut score = self.usage;
            score.add(Measure::Unfilled, lacking.into());
            score.add(Measure::Cost, cost);
            score
        };
        let floor = at_cost(value.ceil() as u128);
        if !self.aim.is_met_by(floor) {
            return None;
        }
        let lots = &self.tolls.taken;
        if self.scored.as_ref() != Some(lots) {
            self.scored.get_or_insert_default().clone_from(lots);
            self.meter.spend(8 * self.cargo.stacks.len());
            if let Some(score) = self.cargo.score(lots, lacking).filter(|score| self.aim.is_met_by(*score)) {
                self.aim.to_beat = Some(score);
                self.found = Some(Solution { picks: self.cargo.picks(lots), score });
            }
        }
        let cutoff = match self.aim.to_beat.map(|best| best[Measure::Cost]) {
            Some(cost) if !self.aim.is_met_by(at_cost(cost + 1)) => {
                cost as f64 - if self.aim.is_met_by(at_cost(cost)) { 0.0 } else { 1.0 }
            }
            _ => f64::INFINITY,
        };
        self.aim.is_met_by(floor).then_some((value, cutoff))
    }

    fn note_lots(&mut self, share: f64) {
        let lots = self.mean_lots.iter_mut().zip(&self.tolls.taken);
        lots.for_each(|(mean, &taken)| *mean += share * (f64::from(taken) - *mean));
    }

    /// Adds limits that between them hold these ones' plans, the most promising last.
    fn split(&self, limits: Limits, stack: &mut Vec<Limits>) {
        if let Some(shipment) = self.least_settled_way(&limits) {
            let cost = |way: usize| {
                self.cargo.docks[shipment].ways[way].cost(self.cargo.contents(shipment, &self.tolls.taken))
            };
            let mut ways: Vec<_> = (0..self.cargo.docks[shipment].ways.len()).collect();
            ways.sort_by_cached_key(|&way| std::cmp::Reverse(cost(way).unwrap_or(u128::MAX)));
            for way in ways {
                let mut next = limits.clone();
                self.cargo.send_by(&mut next, shipment, way);
                stack.push(next);
            }
        } else if let Some((shipment, step)) = self.least_settled_step(&limits) {
            let (mut lighter, mut heavier) = (limits.clone(), limits);
            (lighter.shipments[shipment].steps[1], heavier.shipments[shipment].steps[0]) = (step, step + 1);
            stack.extend([heavier, lighter]);
        } else if let Some(index) = self.least_settled_stack(&limits) {
            let ([least, most], mean) = (limits.lots[index], self.mean_lots[index]);
            let lots = (mean as u32).clamp(least, most - 1);
            let (mut fewer, mut more) = (limits.clone(), limits);
            (fewer.lots[index][1], more.lots[index][0]) = (lots, lots + 1);
            stack.extend(if mean - f64::from(lots) < 0.5 { [more, fewer] } else { [fewer, more] });
        }
    }

    /// The shipment with no way yet whose contents the underestimate is furthest out on.
    fn least_settled_way(&self, limits: &Limits) -> Option<usize> {
        let (cargo, lots) = (self.cargo, &self.tolls.taken);
        let error = |&shipment: &usize| {
            let estimate = cargo.docks[shipment].underestimate.cost(cargo.contents(shipment, lots));
            cargo.cost(shipment, lots).unwrap_or(u128::MAX).saturating_sub(estimate.unwrap_or(0))
        };
        (0..cargo.docks.len()).filter(|&shipment| limits.shipments[shipment].way.is_none()).max_by_key(error)
    }

    /// The shipment whose step the bound is furthest out on, and the last step of its lighter half.
    fn least_settled_step(&self, limits: &Limits) -> Option<(usize, u64)> {
        let candidate = |shipment: usize| {
            let (way, [first, last]) = (self.cargo.way(limits, shipment), limits.shipments[shipment].steps);
            let steps = way.charges.steps.filter(|_| first < last)?;
            let weight = self.cargo.load(way, shipment, &self.tolls.taken).billable();
            let step = steps.of(weight).clamp(first, last);
            let error = steps.price(step) as f64 - self.tolls.charge(limits, shipment, in_units(weight));
            Some((error, shipment, step.saturating_sub(1).max(first)))
        };
        let worst = (0..self.cargo.docks.len()).filter_map(candidate).max_by(|a, b| a.0.total_cmp(&b.0));
        worst.map(|(_, shipment, step)| (shipment, step))
    }

    /// The open stack with the heaviest lots, favouring those that the bounds wavered on.
    fn least_settled_stack(&self, limits: &Limits) -> Option<usize> {
        let urgency = |index: usize| {
            let fraction = self.mean_lots[index].fract();
            (self.tolls.weight(index) + 1e-9) * (0.1 + fraction.min(1.0 - fraction))
        };
        let open = (0..limits.lots.len()).filter(|&index| limits.lots[index][0] < limits.lots[index][1]);
        open.max_by(|&a, &b| urgency(a).total_cmp(&urgency(b)))
    }
}
