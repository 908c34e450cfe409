//! A part of the search: the plans that agree with some decisions.

use super::{
    freight::Freight,
    problem::{Measure, Picker, Problem, Score, Sharing},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Free,
    Open,
    Closed,
}

#[derive(Debug, Clone)]
pub(super) struct Node {
    pub states: Vec<State>,
    /// For each need, how many of its offers a good enough plan can still use.
    pub reach: Vec<u32>,
    /// No plan here scores less.
    pub floor: Score,
    pub max_shipments: u32,
    /// The open sites that count as shipments.
    pub shipments: u32,
    pub depth: u32,
    /// For each measure, the prices of the needs that gave the last bound. Empty before the first.
    pub prices: [Vec<f64>; 4],
}

impl Node {
    pub(super) fn root(problem: &Problem) -> Self {
        Self {
            states: problem.sites.iter().map(|site| if site.paid { State::Open } else { State::Free }).collect(),
            reach: problem.needs.iter().map(|need| need.offers.len() as u32).collect(),
            floor: Score::default(),
            max_shipments: problem.max_shipments,
            shipments: 0,
            depth: 0,
            prices: Default::default(),
        }
    }

    pub(super) fn open(&mut self, site: usize) {
        self.states[site] = State::Open;
        self.shipments += 1;
    }

    pub(super) fn close_all(&mut self, sites: impl Iterator<Item = usize>) {
        sites.for_each(|site| self.states[site] = State::Closed);
    }

    pub(super) fn is_free(&self, site: usize) -> bool {
        self.states[site] == State::Free
    }

    /// Opens the sites that some need cannot do without. False if one cannot be filled at all.
    pub(super) fn open_indispensable(&mut self, problem: &Problem, picker: &mut Picker) -> bool {
        let mut indispensable = Vec::new();
        for (need, &reach) in problem.needs.iter().zip(&self.reach) {
            let short = picker.fill(need, reach as usize, |site| self.states[site] == State::Open, |_, _| ());
            if short == 0 {
                continue;
            }
            let free = need.offers[..reach as usize].iter().filter(|offer| self.is_free(offer.site as usize));
            let mut supply = 0;
            let plenty = free.clone().any(|offer| {
                supply += u64::from(offer.units.min(short));
                supply >= 2 * u64::from(short)
            });
            if !plenty {
                let Some(spare) = supply.checked_sub(short.into()) else { return false };
                indispensable.extend(free.filter(|offer| u64::from(offer.units.min(short)) > spare).map(|o| o.site));
            }
        }
        for site in indispensable {
            if self.is_free(site as usize) {
                self.open(site as usize);
            }
        }
        true
    }

    /// Closes `site` and each free site that it could replace at no loss under `goals`.
    ///
    /// A plan that uses one of those has a twin at least as good in the branch where `site` is open.
    pub(super) fn close_with_inferiors(
        &mut self,
        site: usize,
        problem: &Problem,
        goals: &[Measure],
        picker: &mut Picker,
    ) {
        let no_lighter = |other: usize| {
            goals.iter().all(|&goal| problem.sites[other].weight(goal) >= problem.sites[site].weight(goal))
        };
        let mut inferior: Vec<bool> =
            (0..self.states.len()).map(|other| self.is_free(other) && no_lighter(other)).collect();
        let costs_matter = goals.contains(&Measure::Cost);
        for (need, &reach) in problem.needs.iter().zip(&self.reach) {
            let useful = match need.sharing {
                Sharing::Alone if costs_matter => need.quantity,
                Sharing::Alone => picker.fill(need, reach as usize, |site| self.states[site] == State::Open, |_, _| ()),
                Sharing::First | Sharing::Next => u32::MAX,
            };
            if useful == 0 {
                continue;
            }
            let offers = &need.offers[..reach as usize];
            let (units, cost) = offers.iter().find(|o| o.site as usize == site).map_or((0, 0), |o| (o.units, o.cost));
            for offer in offers {
                inferior[offer.site as usize] &=
                    offer.units.min(useful) <= units && (!costs_matter || offer.cost >= cost);
            }
            picker.looks += 2 * offers.len();
        }
        for (state, _) in self.states.iter_mut().zip(inferior).filter(|(_, inferior)| *inferior) {
            *state = State::Closed;
        }
    }

    /// As [`Self::close_with_inferiors`], by the true costs.
    pub(super) fn close_with_replaceable(
        &mut self,
        site: usize,
        problem: &Problem,
        freight: &Freight,
        goals: &[Measure],
        picker: &mut Picker,
    ) {
        let is_no_nearer = |other: usize| {
            !goals.contains(&Measure::Distance) || problem.sites[other].metres >= problem.sites[site].metres
        };
        for (other, state) in self.states.iter_mut().enumerate().filter(|(_, state)| **state == State::Free) {
            picker.looks += 8;
            if other == site || (is_no_nearer(other) && freight.can_replace(site, other)) {
                *state = State::Closed;
            }
        }
    }
}
