//! The best allocation under some terms.
//!
//! The solver handles every constraint but one: unsplit lines that compete with other lines for a cell, which is bin
//! packing. Those are posed loosely, and where the answer breaks a rule the search tries the line pinned to that
//! warehouse and barred from it.

use std::{cmp::Reverse, collections::HashMap};

use stockroute_model::Strategy;

use crate::{
    budget::Meter,
    demand::{Demand, Placements, Rule, Terms},
    solver::{self, Measure, Pick, Score},
};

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
        if self.breach(&loosest).is_none() {
            return Some(loosest);
        }
        // Loose lines hide a plain shortage, which the search below would be slow to find.
        let splittable = Terms { up_to: Rule::Date, allowed: self.allowed.clone(), preferences: None, ..*self };
        if !self.partial && !splittable.pose(&Placements::default()).0.has_the_stock() {
            return None;
        }

        let mut best = self.relax(&self.first_fit(&loosest), meter);
        let mut stack = vec![Placements::default()];
        while let Some(placements) = stack.pop() {
            if meter.must_stop() {
                break;
            }
            let Some(found) = self.relax(&placements, meter) else { continue };
            if best.as_ref().is_some_and(|best| !found.score.beats(&best.score, self.goals())) {
                continue;
            }
            match self.breach(&found) {
                None => best = Some(found),
                Some(pick) => stack.extend(self.branches(placements, &found, pick)),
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
        let freight = self.freight(&problem, &demands);
        let greedy = self.preferences.as_ref().filter(|_| freight.is_none());
        let greedy = greedy.and_then(|_| solver::fill_greedily(&problem, self.partial));
        let solver::Solution { picks, score } =
            greedy.or_else(|| solver::solve(problem, freight, self.goals(), self.partial, meter))?;
        Some(Allocation { demands, picks, score })
    }

    /// A loose line's pick that splits the line or overdraws its cell.
    fn breach(&self, allocation: &Allocation) -> Option<Pick> {
        let Allocation { demands, picks, .. } = allocation;
        let is_loose = |pick: &Pick| demands[pick.need].loose;
        if let Some(pair) = picks.windows(2).find(|pair| pair[0].need == pair[1].need && is_loose(&pair[0])) {
            return Some(pair[0]);
        }
        let of_one_item = picks.chunk_by(|a, b| demands[a.need].item == demands[b.need].item);
        of_one_item.filter(|picks| picks.iter().any(is_loose)).find_map(|picks| {
            let cells = &self.sourcing.items[demands[picks[0].need].item].cells;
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
    fn first_fit(&self, loosest: &Allocation) -> Placements {
        let (problem, demands) = self.pose(&Placements::default());
        let mut in_use = vec![false; problem.sites.len()];
        loosest.picks.iter().for_each(|pick| in_use[pick.site as usize] = true);
        let mut loose: Vec<_> = problem.needs.iter().zip(&demands).filter(|(_, demand)| demand.loose).collect();
        loose.sort_by_key(|(need, _)| Reverse(need.quantity));

        let (mut placements, mut taken) = (Placements::default(), HashMap::<_, u32>::new());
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
        placements
    }
}
