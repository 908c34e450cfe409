//! The best allocation under some terms.
//!
//! The solver handles every constraint but two, which are bin packing: unsplit lines that compete with other lines for
//! a cell, and kits that do. Those are posed loosely. Where the answer breaks a rule, the search tries the line pinned
//! to that warehouse and barred from it, or divides the kits' part.

use std::{cmp::Reverse, collections::HashMap};

use stockroute_model::Strategy;

use crate::{
    budget::Meter,
    demand::{Demand, Placements, Rule, Terms},
    solver::{self, Measure, Pick, Score},
};

/// A first plan is given up if parts are still overdrawn after so many tries.
const TRIES_AT_A_FIRST_PLAN: usize = 32;
/// Of finding what is left of one part at one site.
const WORK_OF_A_PART: usize = 60;

/// Which sites fill which lines.
pub(crate) struct Allocation {
    pub demands: Vec<Demand>,
    /// In the order of their needs.
    pub picks: Vec<Pick>,
    score: Score,
}

impl Allocation {
    pub(crate) fn units(&self) -> u64 {
        self.picks.iter().map(|pick| u64::from(pick.units)).sum()
    }
}

impl Terms<'_> {
    /// The best allocation, or none if there is none. Both are proven unless the meter was cut short.
    pub(crate) fn allocate(&self, meter: &mut Meter) -> Option<Allocation> {
        let loosest = self.relax(&Placements::default(), meter)?;
        if self.ways_on(&Placements::default(), &loosest).is_none() {
            return Some(loosest);
        }
        // Loose lines hide a plain shortage, which the search below would be slow to find.
        let splittable = Terms { up_to: Rule::Date, allowed: self.allowed.clone(), preferences: None, ..*self };
        if !self.partial && !splittable.has_the_stock() {
            return None;
        }
        let mut best = self.first_plan(loosest, meter);
        let mut stack = vec![Placements::default()];
        while let Some(placements) = stack.pop() {
            if meter.must_stop() {
                break;
            }
            let Some(found) = self.relax(&placements, meter) else { continue };
            if best.as_ref().is_some_and(|best| !found.score.beats(&best.score, self.goals())) {
                continue;
            }
            match self.ways_on(&placements, &found) {
                None => best = Some(found),
                Some(branches) => stack.extend(branches),
            }
        }
        best
    }

    /// Whether there is any allocation. With no costs to weigh, the first one found will do.
    pub(crate) fn allows_a_plan(mut self, meter: &mut Meter) -> bool {
        self.preferences = Some(vec![0; self.allowed.len()]);
        self.allocate(meter).is_some()
    }

    /// The allocation with the earliest last delivery, and among those the cheapest. It leaves only the ways allowed that
    /// are that early.
    pub(crate) fn allocate_fastest(&mut self, meter: &mut Meter) -> Option<Allocation> {
        let (request, lanes) = (self.sourcing.request, &self.sourcing.lanes);
        let arrival = |site: usize| self.ways(site).map(move |way| request.promise(&lanes[site], way).1);
        let mut dates: Vec<_> = (0..lanes.len()).flat_map(arrival).flatten().collect();
        dates.sort_unstable();
        dates.dedup();

        // Speed never costs a unit or a longer wait, so the order first learns the best that it can have of those.
        let surcharges = self.surcharges;
        let rank = |found: &Allocation| (Reverse(found.units()), surcharges.map(|all| all.wait_of(&found.picks)));
        let at_leisure = if self.partial || surcharges.is_some() { Some(self.allocate(meter)?) } else { None };
        for date in dates {
            self.allow_arrivals_by(Some(date));
            let is_as_full = |found: &Allocation| at_leisure.as_ref().is_none_or(|best| rank(found) <= rank(best));
            if let Some(found) = self.allocate(meter).filter(is_as_full) {
                return Some(found);
            }
            if meter.must_stop() {
                break;
            }
        }
        self.allow_arrivals_by(request.order.deliver_by);
        at_leisure.or_else(|| self.allocate(meter))
    }

    fn has_the_stock(&self) -> bool {
        let (problem, demands) = self.pose(&Placements::default());
        problem.has_the_stock() && self.sourcing.short_parts(&problem, &demands).is_empty()
    }

    /// The two branches that leave out an allocation which breaks a rule. None if it breaks none.
    fn ways_on(&self, placements: &Placements, found: &Allocation) -> Option<[Placements; 2]> {
        let unsplit = self.breach(placements, found).map(|pick| self.branches(placements.clone(), found, pick));
        unsplit.or_else(|| self.divide(placements, found))
    }

    /// An allocation that breaks no rule, found without going back on any choice.
    fn first_plan(&self, mut found: Allocation, meter: &mut Meter) -> Option<Allocation> {
        let mut placements = Placements::default();
        for _ in 0..TRIES_AT_A_FIRST_PLAN {
            if self.breach(&placements, &found).is_some() {
                self.first_fit(&mut placements, &found);
            } else if self.divide(&placements, &found).is_some() {
                self.keep_what_fits(&mut placements, &found);
            } else {
                return Some(found);
            }
            found = self.relax(&placements, meter)?;
        }
        None
    }

    fn goals(&self) -> &'static [Measure] {
        match self.sourcing.request.order.strategy {
            Strategy::FewestShipments if self.surcharges.is_none() => solver::FEWEST_SHIPMENTS,
            _ => solver::CHEAPEST,
        }
    }

    fn relax(&self, placements: &Placements, meter: &mut Meter) -> Option<Allocation> {
        let (problem, demands) = self.pose(placements);
        meter.spend(demands.iter().map(|demand| 200 + 4 * self.sourcing.items[demand.item].cells.len()).sum());
        meter.spend(20 * problem.sites.len());
        if !self.sourcing.contested.is_empty() {
            let parts = self.sourcing.items.iter().map(|item| item.parts().count() * (1 + item.cells.len()));
            meter.spend(WORK_OF_A_PART * parts.sum::<usize>());
        }
        let freight = self.freight(&problem, &demands);
        let greedy = self.preferences.as_ref().filter(|_| freight.is_none());
        let greedy = greedy.and_then(|_| solver::fill_greedily(&problem, self.partial));
        let solver::Solution { picks, score } =
            greedy.or_else(|| solver::solve(problem, freight, self.goals(), self.partial, meter))?;
        Some(Allocation { demands, picks, score })
    }

    /// A loose line's pick that splits the line or overdraws its cell.
    fn breach(&self, placements: &Placements, allocation: &Allocation) -> Option<Pick> {
        let Allocation { demands, picks, .. } = allocation;
        let is_loose = |pick: &Pick| demands[pick.need].loose;
        if let Some(pair) = picks.windows(2).find(|pair| pair[0].need == pair[1].need && is_loose(&pair[0])) {
            return Some(pair[0]);
        }
        let items = self.items_under(placements);
        let of_one_item = picks.chunk_by(|a, b| demands[a.need].item == demands[b.need].item);
        of_one_item.filter(|picks| picks.iter().any(is_loose)).find_map(|picks| {
            let cells = &items[demands[picks[0].need].item].cells;
            let mut left: HashMap<u32, i64> = cells.iter().map(|cell| (cell.site, cell.units.into())).collect();
            picks.iter().for_each(|pick| *left.entry(pick.site).or_default() -= i64::from(pick.units));
            picks.iter().filter(|pick| is_loose(pick) && left[&pick.site] < 0).max_by_key(|pick| pick.units).copied()
        })
    }

    /// The line barred from the pick's site, and pinned to it.
    fn branches(&self, mut pinned: Placements, allocation: &Allocation, pick: Pick) -> [Placements; 2] {
        let line = allocation.demands[pick.need].lines[0];
        let mut barred = pinned.clone();
        // A plan with an identical line there has a twin with this line there.
        for other in allocation.demands.iter().filter(|demand| demand.loose).map(|demand| demand.lines[0]) {
            if self.sourcing.line(other) == self.sourcing.line(line) {
                barred.barred.entry(other).or_default().push(pick.site);
            }
        }
        pinned.pinned.insert(line, pick.site);
        [barred, pinned]
    }

    /// Pins every loose line, largest first, where it fits: by choice at a site that the loose answer uses.
    fn first_fit(&self, placements: &mut Placements, loosest: &Allocation) {
        let (problem, demands) = self.pose(placements);
        let mut in_use = vec![false; problem.sites.len()];
        loosest.picks.iter().for_each(|pick| in_use[pick.site as usize] = true);
        let mut loose: Vec<_> = problem.needs.iter().zip(&demands).filter(|(_, demand)| demand.loose).collect();
        loose.sort_by_key(|(need, _)| Reverse(need.quantity));

        let mut taken = HashMap::<_, u32>::new();
        for (need, demand) in loose {
            let fitting = |offer: &&solver::Offer| {
                let room = offer.units.saturating_sub(taken.get(&(demand.item, offer.site)).copied().unwrap_or(0));
                (Reverse(room.min(need.quantity)), !in_use[offer.site as usize])
            };
            if let Some(site) = need.offers.iter().min_by_key(fitting).map(|offer| offer.site) {
                *taken.entry((demand.item, site)).or_default() += need.quantity;
                in_use[site as usize] = true;
                placements.pinned.insert(demand.lines[0], site);
            }
        }
    }
}
