//! Depth-first branch and bound over goals in order of importance.
//!
//! A node is bounded on its first goal. If that shows it can at best tie with the incumbent, it is bounded on the next,
//! and so on. It is split on the first goal on which it might win.

use super::{
    bound::Bound,
    freight::Freight,
    incumbent::Incumbent,
    node::{Node, State},
    problem::{Measure, Picker, Problem},
    relaxation::Relaxation,
};
use crate::budget::Meter;

pub(super) struct Search<'a> {
    problem: &'a Problem,
    /// The true costs, where the problem's are underestimates.
    freight: Option<&'a Freight<'a>>,
    pub meter: &'a mut Meter,
    pub best: Incumbent<'a>,
    cost_step: u64,
    /// For each measure, the weight of an unfilled unit.
    penalties: [f64; 4],
    relaxation: Relaxation,
    bound: Bound,
    picker: Picker,
}

/// What bounding one measure showed of a node.
enum Outlook {
    /// It holds no better plan.
    Hopeless,
    /// The node or the incumbent has changed enough to start again.
    Changed,
    /// It cannot beat the incumbent on this measure, but may equal it.
    Tied,
    Promising,
}

impl<'a> Search<'a> {
    pub(super) fn new(problem: &'a Problem, freight: Option<&'a Freight<'a>>, meter: &'a mut Meter) -> Self {
        Self {
            problem,
            freight,
            meter,
            best: Incumbent::new(problem, freight),
            cost_step: if freight.is_some() { 1 } else { problem.cost_step(false) },
            penalties: [f64::INFINITY; 4],
            relaxation: Relaxation::new(freight.is_some()),
            bound: Bound::default(),
            picker: Picker::default(),
        }
    }

    /// From now on a plan may leave units unfilled.
    pub(super) fn allow_shortfall(&mut self) {
        use Measure::{Cost, Distance, Shipments, Unfilled};
        self.best.may_fall_short = true;
        self.cost_step = if self.freight.is_some() { 1 } else { self.problem.cost_step(true) };
        self.penalties = [Unfilled, Cost, Shipments, Distance].map(|measure| self.problem.penalty(measure));
    }

    /// Finds how many units must be lacking when carriers are all that limits the sites, and keeps that plan. None if
    /// that leaves no plan.
    pub(super) fn try_every_site(&mut self, goals: &'a [Measure], partial: bool) -> Option<u128> {
        let fullest = self.best.loader.as_ref()?.fullest(self.meter)?;
        let lacking = fullest.score[Measure::Unfilled];
        (self.best.goals, self.best.may_fall_short) = (goals, lacking > 0);
        self.best.keep(Some(fullest));
        (partial || lacking == 0).then_some(lacking)
    }

    /// Searches `root` for the best plan under `goals`, or with `any_will_do` for the first.
    pub(super) fn run(&mut self, root: Node, goals: &'a [Measure], any_will_do: bool) {
        self.best.aim_at(goals);
        let mut stack = vec![root];
        while let Some(mut node) = stack.pop() {
            if self.examine(&mut node, any_will_do) {
                stack.extend(self.split(node));
            }
            self.meter.spend(std::mem::take(&mut self.picker.looks) + 200);
            if stack.is_empty() || (any_will_do && self.best.score.is_some()) || self.meter.must_stop() {
                break;
            }
        }
        self.best.finish(self.meter);
    }

    /// As [`Self::run`], but leaves a fifth of the budget, so that the later goals are never ignored.
    pub(super) fn run_first_stage(&mut self, root: Node, goals: &'a [Measure], any_will_do: bool) {
        let kept = self.meter.withhold_a_fifth();
        self.run(root, goals, any_will_do);
        self.meter.grant(kept);
    }

    /// No plan that leaves at most `unfilled` units costs less than this. `target` is the cost of a known one.
    pub(super) fn cost_floor(&mut self, unfilled: u128, target: u128) -> u128 {
        let mut root = Node::root(self.problem);
        if !self.relax(&mut root, Measure::Cost) {
            return 0;
        }
        let excused = if unfilled > 0 { unfilled as f64 * self.penalties[Measure::Cost as usize] } else { 0.0 };
        let target = target as f64 + excused;
        self.bound.improve(&self.relaxation, target - 1.0, target, 30, self.meter.left());
        (self.bound.value() - excused).ceil() as u128
    }

    /// Tightens the node as far as bounds allow. Answers whether it must still be split.
    fn examine(&mut self, node: &mut Node, any_will_do: bool) -> bool {
        'afresh: loop {
            if any_will_do && self.best.score.is_some() {
                return false;
            }
            let goals = self.best.goals;
            // A bound on cost is slow to notice that too few shipments are left, so that is checked on its own.
            let limited = goals[0] == Measure::Cost && (node.max_shipments as usize) < self.problem.sites.len();
            let check = limited.then_some((Measure::Shipments, false));
            for (measure, is_goal) in check.into_iter().chain(goals.iter().map(|&goal| (goal, true))) {
                match self.judge(node, measure, is_goal) {
                    Outlook::Hopeless => return false,
                    Outlook::Changed if self.meter.must_stop() => return false,
                    Outlook::Changed => continue 'afresh,
                    Outlook::Tied => {}
                    Outlook::Promising => return true,
                }
            }
            return false;
        }
    }

    /// Bounds one measure, and decides what the bound allows. One that is no goal is only held to the node's limit.
    fn judge(&mut self, node: &mut Node, measure: Measure, is_goal: bool) -> Outlook {
        let Some(mut cutoff) = self.cutoff(node, measure, is_goal) else { return Outlook::Hopeless };
        if measure == Measure::Shipments {
            node.max_shipments = cutoff as u32;
        }
        let feasible = self.best.may_fall_short || node.open_indispensable(self.problem, &mut self.picker);
        node.floor.raise(Measure::Shipments, node.shipments.into());
        if !feasible || node.floor[measure] > cutoff || node.floor[Measure::Shipments] > node.max_shipments.into() {
            return Outlook::Hopeless;
        }
        if node.shipments == node.max_shipments || !node.states.contains(&State::Free) {
            self.best.try_open_sites(node, self.meter);
            return Outlook::Hopeless;
        }

        let first_time = node.prices[measure as usize].is_empty();
        if !self.relax(node, measure) {
            return Outlook::Hopeless;
        }
        if first_time && node.depth == 0 && is_goal {
            let had_a_plan = self.best.score.is_some();
            if self.best.round(node, &self.relaxation, &self.bound, measure, self.meter) {
                match self.cutoff(node, measure, is_goal) {
                    Some(lower) if !had_a_plan && measure == Measure::Cost => cutoff = lower,
                    _ => return Outlook::Changed,
                }
            }
        }

        let Some(limit) = self.tighten(node, measure, cutoff, first_time) else { return Outlook::Hopeless };
        let step = self.step(measure);
        let tied =
            !is_goal || self.best.score.is_some_and(|best| node.floor[measure] + u128::from(step) > best[measure]);
        if !tied && self.best.round(node, &self.relaxation, &self.bound, measure, self.meter) {
            return Outlook::Changed;
        }
        let shipments = node.shipments;
        let decided = self.bound.decide_sites(&self.relaxation, node, limit);
        if measure == Measure::Cost {
            self.bound.drop_dear_offers(&self.relaxation, self.problem, node, limit);
        }
        if node.shipments > shipments {
            Outlook::Changed
        } else if tied {
            Outlook::Tied
        } else if 3 * decided > self.relaxation.sites.len() {
            Outlook::Changed
        } else {
            Outlook::Promising
        }
    }

    /// Searches for better prices. Answers `cutoff` in the bound's terms, unless the bound or the budget ends the node.
    fn tighten(&mut self, node: &mut Node, measure: Measure, cutoff: u128, first_time: bool) -> Option<f64> {
        // Unfilled units are priced into the bound, so those that the incumbent leaves are priced into the cutoff.
        let excused = match self.best.score.map(|best| best[Measure::Unfilled]) {
            Some(units @ 1..) if measure != Measure::Unfilled => units as f64 * self.penalties[measure as usize],
            _ => 0.0,
        };
        let (limit, step) = (cutoff as f64 + excused, self.step(measure) as f64);
        let target = limit + 0.3 * step.max(limit - self.bound.value());
        // A first bound often ties with the incumbent at once, and then cannot be raised.
        let enough = if first_time { limit - step } else { limit };
        // More prices take longer to settle, and the root's serve the whole tree.
        let rows = self.relaxation.rows.len() as u32;
        let patience = if node.depth == 0 { 6 + rows / 20 } else { 4 + rows / 50 };
        let work = self.bound.improve(&self.relaxation, enough, target, patience, self.meter.left());
        self.meter.spend(work);
        if self.meter.must_stop() || self.bound.value() > limit {
            return None;
        }
        self.bound.save_prices(&self.relaxation, &mut node.prices[measure as usize]);
        node.floor.raise(measure, (self.bound.value() - excused).ceil() as u128);
        Some(limit)
    }

    /// The least by which two plans can differ.
    fn step(&self, measure: Measure) -> u64 {
        if measure == Measure::Cost { self.cost_step } else { 1 }
    }

    /// The most that a plan worth finding can score, given that it ties on the goals before `measure`.
    fn cutoff(&self, node: &Node, measure: Measure, is_goal: bool) -> Option<u128> {
        let allowed = if measure == Measure::Shipments { node.max_shipments.into() } else { u128::MAX };
        match self.best.score {
            Some(best) if is_goal => {
                let must_win = self.best.goals.last() == Some(&measure);
                best[measure].checked_sub(must_win.into()).map(|cutoff| cutoff.min(allowed))
            }
            _ => Some(allowed),
        }
    }

    /// Sets up the node's relaxation and a first bound. False if it has too few sites left.
    fn relax(&mut self, node: &mut Node, measure: Measure) -> bool {
        self.relaxation.rebuild(self.problem, node, measure, self.penalties[measure as usize], &mut self.picker);
        if self.relaxation.at_least > self.relaxation.at_most || self.relaxation.constant.is_infinite() {
            return false;
        }
        let prices = &mut node.prices[measure as usize];
        if prices.is_empty() {
            prices.resize(self.problem.needs.len(), 0.0);
            self.meter.spend(self.relaxation.ascend(prices));
        }
        self.meter.spend(self.bound.start(&self.relaxation, prices) + std::mem::take(&mut self.picker.looks));
        true
    }

    /// Two nodes that between them hold this one's plans, the more promising last.
    fn split(&mut self, mut node: Node) -> Vec<Node> {
        node.depth += 1;
        let mut other = node.clone();
        self.meter.spend(node.states.len() + 4 * node.reach.len());

        let relaxation = &self.relaxation;
        // Closing a site that is often chosen and earns much lifts the bound most.
        let urgency = |place: usize| {
            let (usage, earnings) = (self.bound.usage[place], relaxation.fixed[place] - self.bound.slack()[place]);
            (usage + 0.01) * (3.0 - usage) * (earnings + 1e-9)
        };
        let free = (0..relaxation.sites.len()).filter(|&place| node.is_free(relaxation.sites[place]));
        let site = free.max_by(|&a, &b| urgency(a).total_cmp(&urgency(b))).map(|place| relaxation.sites[place]);
        let Some(site) = site.or_else(|| node.states.iter().position(|&state| state == State::Free)) else {
            return vec![node];
        };
        let goals = self.best.goals;
        match self.freight.filter(|freight| freight.has_conflicts || goals.contains(&Measure::Cost)) {
            Some(freight) => other.close_with_replaceable(site, self.problem, freight, goals, &mut self.picker),
            None => other.close_with_inferiors(site, self.problem, goals, &mut self.picker),
        }
        node.open(site);
        vec![other, node]
    }
}
