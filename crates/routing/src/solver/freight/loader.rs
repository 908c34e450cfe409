//! Which sets of sites have been loaded, and which must still be finished.

use std::collections::HashSet;

use super::{Freight, cargo::Cargo, loading::Loading};
use crate::{
    budget::Meter,
    solver::{
        Solution,
        problem::{Measure, Problem, Score},
    },
};

/// A set gets so many nodes at first. Most that need more are beaten by a later set, and then need few.
const FIRST_NODES: usize = 24;

/// What a plan must do to be worth finding.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Aim<'a> {
    pub goals: &'a [Measure],
    pub may_fall_short: bool,
    pub max_shipments: u32,
    pub to_beat: Option<Score>,
}

pub(in crate::solver) struct Loader<'a> {
    problem: &'a Problem,
    pub freight: &'a Freight<'a>,
    tried: HashSet<Vec<u32>>,
    /// Each with the underestimate of its cost.
    unfinished: Vec<(u128, Vec<u32>)>,
}

impl Aim<'_> {
    pub(in crate::solver) fn is_met_by(&self, score: Score) -> bool {
        score[Measure::Shipments] <= self.max_shipments.into()
            && (self.may_fall_short || score[Measure::Unfilled] == 0)
            && self.to_beat.is_none_or(|best| score.beats(&best, self.goals))
    }
}

impl<'a> Loader<'a> {
    pub(in crate::solver) fn new(problem: &'a Problem, freight: &'a Freight<'a>) -> Self {
        Self { problem, freight, tried: HashSet::new(), unfinished: Vec::new() }
    }

    /// A plan with the `chosen` sites that meets the aim, if a short search finds one.
    pub(in crate::solver) fn begin(
        &mut self,
        chosen: &[bool],
        underestimate: u128,
        aim: Aim,
        meter: &mut Meter,
    ) -> Option<Solution> {
        let sites: Vec<_> = self.useful_sites().filter(|&site| chosen[site as usize]).collect();
        meter.spend(chosen.len() + 50);
        if !self.tried.insert(sites.clone()) {
            return None;
        }
        let (found, is_finished) = self.load(&sites, aim, FIRST_NODES, meter);
        if !is_finished {
            self.unfinished.push((underestimate, sites));
        }
        found
    }

    /// The best plan that meets the aim, among the sets whose searches were broken off.
    pub(in crate::solver) fn finish(&mut self, mut aim: Aim, meter: &mut Meter) -> Option<Solution> {
        let (mut sets, mut best) = (std::mem::take(&mut self.unfinished), None);
        sets.sort_unstable();
        // Each round gives a set more nodes, so that a hard one does not starve the rest.
        let mut nodes = FIRST_NODES;
        while !sets.is_empty() && !meter.must_stop() {
            nodes = if sets.len() == 1 { usize::MAX } else { nodes.saturating_mul(8) };
            sets.retain(|(_, sites)| {
                if meter.must_stop() {
                    return true;
                }
                let (found, is_finished) = self.load(sites, aim, nodes, meter);
                aim.to_beat = found.as_ref().map(|found| found.score).or(aim.to_beat);
                best = found.or(best.take());
                !is_finished
            });
        }
        best
    }

    pub(in crate::solver) fn forget(&mut self) {
        self.tried.clear();
        self.unfinished.clear();
    }

    /// The plan that fills the most, with any number of shipments.
    pub(in crate::solver) fn fullest(&self, meter: &mut Meter) -> Option<Solution> {
        let aim = Aim { goals: &[Measure::Unfilled], may_fall_short: true, max_shipments: u32::MAX, to_beat: None };
        self.load(&self.useful_sites().collect::<Vec<_>>(), aim, usize::MAX, meter).0
    }

    fn useful_sites(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.freight.docks).filter(|(_, dock)| !dock.cells.is_empty()).map(|(site, _)| site)
    }

    fn load(&self, sites: &[u32], aim: Aim, most_nodes: usize, meter: &mut Meter) -> (Option<Solution>, bool) {
        let cargo = Cargo::new(self.problem, self.freight, sites);
        let mut loading = Loading::new(&cargo, aim, meter);
        let is_finished = loading.run(most_nodes);
        (loading.found, is_finished)
    }
}
