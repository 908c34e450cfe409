//! The best plan so far, and the rounding that finds better ones.

use super::{
    Solution,
    bound::Bound,
    freight::{Aim, Freight, Loader},
    node::{Node, State},
    problem::{Measure, Offer, Pick, Picker, Problem, Score, Sharing},
    relaxation::Relaxation,
};
use crate::budget::Meter;

pub(super) struct Incumbent<'a> {
    problem: &'a Problem,
    pub goals: &'a [Measure],
    /// Whether a plan may leave units unfilled.
    pub may_fall_short: bool,
    pub score: Option<Score>,
    sites: Vec<bool>,
    /// Where the problem's costs are underestimates, this finds the true plans, and `picks` are those of the best.
    pub loader: Option<Loader<'a>>,
    picks: Vec<Pick>,
    chosen: Vec<bool>,
    used: Vec<bool>,
    /// What adding each site is thought to cost.
    burden: Vec<f64>,
    picker: Picker,
}

impl<'a> Incumbent<'a> {
    pub(super) fn new(problem: &'a Problem, freight: Option<&'a Freight<'a>>) -> Self {
        let none = vec![false; problem.sites.len()];
        Self {
            problem,
            goals: &[],
            may_fall_short: false,
            score: None,
            sites: none.clone(),
            loader: freight.map(|freight| Loader::new(problem, freight)),
            picks: Vec::new(),
            chosen: none.clone(),
            used: none,
            burden: Vec::new(),
            picker: Picker::default(),
        }
    }

    /// What has been loaded under other goals says nothing under these.
    pub(super) fn aim_at(&mut self, goals: &'a [Measure]) {
        self.goals = goals;
        self.loader.iter_mut().for_each(Loader::forget);
    }

    /// Tries the node's open sites as a plan.
    pub(super) fn try_open_sites(&mut self, node: &Node, meter: &mut Meter) {
        self.choose_open_sites(node);
        let score = self.score_chosen(meter);
        self.keep_if_better(score, meter);
    }

    /// Makes a plan of the sites that the bound favours. Answers whether it is the new best.
    pub(super) fn round(
        &mut self,
        node: &Node,
        relaxation: &Relaxation,
        bound: &Bound,
        measure: Measure,
        meter: &mut Meter,
    ) -> bool {
        self.choose_open_sites(node);
        self.burden.clear();
        self.burden.extend(self.problem.sites.iter().map(|site| site.weight(measure) as f64));
        for (place, (&site, &slack)) in relaxation.sites.iter().zip(bound.slack()).enumerate() {
            self.chosen[site] |= bound.is_chosen(place);
            self.burden[site] = slack.max(0.0) + 0.01 * relaxation.fixed[place];
        }
        if !self.may_fall_short {
            self.complete(measure);
        }
        let mut score = self.score_chosen(meter);
        self.chosen.copy_from_slice(&self.used);

        let mut doubtful: Vec<usize> =
            (0..self.chosen.len()).filter(|&site| self.chosen[site] && node.is_free(site)).collect();
        doubtful.sort_by(|&a, &b| self.burden[b].total_cmp(&self.burden[a]));
        for site in doubtful {
            if meter.must_stop() {
                break;
            }
            self.chosen[site] = false;
            let without = self.score_chosen(meter);
            let too_many = score[Measure::Shipments] > self.problem.max_shipments.into();
            if without[Measure::Unfilled] == score[Measure::Unfilled] && (too_many || without.beats(&score, self.goals))
            {
                score = without;
            } else {
                self.chosen[site] = true;
            }
        }
        self.keep_if_better(score, meter)
    }

    /// Finishes the loadings that were broken off.
    pub(super) fn finish(&mut self, meter: &mut Meter) {
        let aim = self.aim();
        let found = self.loader.as_mut().and_then(|loader| loader.finish(aim, meter));
        self.keep(found);
    }

    /// Keeps a plan if it is allowed, and better than the best. Answers whether it was.
    pub(super) fn keep(&mut self, found: Option<Solution>) -> bool {
        let Some(Solution { picks, score }) = found.filter(|found| self.aim().is_met_by(found.score)) else {
            return false;
        };
        (self.picks, self.score) = (picks, Some(score));
        true
    }

    pub(super) fn into_picks(self) -> Vec<Pick> {
        if self.loader.is_some() { self.picks } else { self.problem.picks(|site| self.sites[site]) }
    }

    fn choose_open_sites(&mut self, node: &Node) {
        for (chosen, &state) in self.chosen.iter_mut().zip(&node.states) {
            *chosen = state == State::Open;
        }
    }

    /// Adds sites until every need is filled, each time the one with the least burden for a unit.
    fn complete(&mut self, measure: Measure) {
        let mut added = true;
        while std::mem::take(&mut added) {
            for need in &self.problem.needs {
                let mut short = self.picker.fill(need, need.offers.len(), |site| self.chosen[site], |_, _| ());
                while short > 0 {
                    let per_unit = |offer: &Offer| {
                        self.burden[offer.site as usize] / f64::from(offer.units.min(short))
                            + offer.weight(measure) as f64
                    };
                    let unused = need.offers.iter().filter(|offer| !self.chosen[offer.site as usize]);
                    let best = unused.map(|offer| (per_unit(offer), offer)).min_by(|a, b| a.0.total_cmp(&b.0));
                    let Some((_, offer)) = best else { break };
                    self.picker.looks += 2 * need.offers.len();
                    self.chosen[offer.site as usize] = true;
                    short = short.saturating_sub(offer.units);
                    // A new site changes what the needs that share its cell take, so those are checked again.
                    added |= need.sharing != Sharing::Alone;
                }
            }
        }
    }

    fn score_chosen(&mut self, meter: &mut Meter) -> Score {
        let score = self.problem.score(&self.chosen, &mut self.used, &mut self.picker);
        meter.spend(std::mem::take(&mut self.picker.looks) + 10 * self.problem.needs.len());
        score
    }

    fn aim(&self) -> Aim<'a> {
        let (goals, may_fall_short, max_shipments) = (self.goals, self.may_fall_short, self.problem.max_shipments);
        Aim { goals, may_fall_short, max_shipments, to_beat: self.score }
    }

    /// `score` is that of the chosen sites.
    fn keep_if_better(&mut self, score: Score, meter: &mut Meter) -> bool {
        let aim = self.aim();
        if !aim.is_met_by(score) {
            return false;
        }
        if let Some(loader) = &mut self.loader {
            let found = loader.begin(&self.chosen, score[Measure::Cost], aim, meter);
            return self.keep(found);
        }
        self.score = Some(score);
        self.sites.copy_from_slice(&self.chosen);
        true
    }
}
