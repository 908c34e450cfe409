//! Lower bounds: the search for good prices, and what they rule out.

use super::{
    node::{Node, State},
    problem::{Problem, Sharing},
    relaxation::{Relaxation, stair},
};

/// Bounds are floating-point sums, so each is lowered by this share of its terms: far more than rounding can add.
pub(super) const TOLERANCE: f64 = 1e-11;
/// The share of the last direction that is kept in the next, which damps zigzags.
const MOMENTUM: f64 = 0.6;
/// The weight of the newest choice of sites in their running average.
const USAGE_WEIGHT: f64 = 0.1;
/// Steps are halved when a spell of them closes less than this share of the gap.
const MIN_PROGRESS: f64 = 0.1;

/// A relaxation's value at the best prices found so far.
#[derive(Debug, Default)]
pub(super) struct Bound {
    best: Trial,
    trial: Trial,
    direction: Vec<f64>,
    /// For each of the relaxation's sites, a running average of how often it was chosen.
    pub usage: Vec<f64>,
    ranking: Vec<usize>,
}

/// The relaxation solved at one set of prices.
#[derive(Debug, Default)]
struct Trial {
    value: f64,
    worths: Vec<f64>,
    /// For each row, its price and the units wanted at that price.
    levels: Vec<(f64, f64)>,
    slack: Vec<f64>,
    /// 1 for a chosen site and 0 for another, so that sums need no branch.
    chosen: Vec<f64>,
}

impl Trial {
    fn solve(&mut self, relaxation: &Relaxation, ranking: &mut Vec<usize>) -> usize {
        let mut work = 3 * relaxation.sites.len() + 8 * relaxation.rows.len() + 20;
        self.slack.clone_from(&relaxation.fixed);
        self.levels.clear();
        for (row, &worth) in relaxation.rows.iter().zip(&self.worths) {
            let stair = stair(&relaxation.stairs[row.stairs.clone()], |stair| stair.worth <= worth);
            let price = stair.price_at(worth);
            self.levels.push((price, stair.wanted));
            for term in relaxation.terms[row.terms.clone()].iter().take_while(|term| term.cost < price) {
                let earned =
                    if term.units <= stair.wanted { term.units * (price - term.cost) } else { worth - term.forgone };
                self.slack[term.site] -= earned;
                work += 2;
            }
        }

        self.chosen.clear();
        self.chosen.extend(self.slack.iter().map(|&slack| if slack < 0.0 { 1.0 } else { 0.0 }));
        let gainful = self.slack.iter().filter(|&&slack| slack < 0.0).count();
        let count = gainful.clamp(relaxation.at_least, relaxation.at_most);
        if count != gainful {
            // Only the sites on the side that has too many need ranking.
            ranking.clear();
            ranking.extend((0..self.slack.len()).filter(|&site| (self.slack[site] < 0.0) == (gainful > count)));
            let wanted = if gainful > count { count } else { count - gainful };
            if wanted < ranking.len() {
                ranking.select_nth_unstable_by(wanted, |&a, &b| self.slack[a].total_cmp(&self.slack[b]));
            }
            for (rank, &site) in ranking.iter().enumerate() {
                self.chosen[site] = if rank < wanted { 1.0 } else { 0.0 };
            }
            work += 6 * ranking.len();
        }

        let worth = relaxation.constant + self.worths.iter().sum::<f64>();
        let slack: f64 = self.slack.iter().zip(&self.chosen).map(|(slack, chosen)| slack * chosen).sum();
        self.value = worth + slack - TOLERANCE * (worth * (count + 1) as f64 + slack.abs());
        work
    }

    // A derived `clone_from` would allocate.
    fn copy_from(&mut self, other: &Self) {
        self.value = other.value;
        self.worths.clone_from(&other.worths);
        self.levels.clone_from(&other.levels);
        self.slack.clone_from(&other.slack);
        self.chosen.clone_from(&other.chosen);
    }
}

impl Bound {
    pub(super) fn value(&self) -> f64 {
        self.best.value
    }

    pub(super) fn slack(&self) -> &[f64] {
        &self.best.slack
    }

    pub(super) fn is_chosen(&self, place: usize) -> bool {
        self.best.chosen[place] > 0.0
    }

    /// Begins at `prices`. Answers the work done.
    pub(super) fn start(&mut self, relaxation: &Relaxation, prices: &[f64]) -> usize {
        self.best.worths.clear();
        self.best.worths.extend(relaxation.rows.iter().map(|row| {
            let price = prices[row.need].min(row.top_price);
            let stair = stair(&relaxation.stairs[row.stairs.clone()], |stair| stair.price <= price);
            stair.worth_at(price).max(row.min_worth)
        }));
        let work = self.best.solve(relaxation, &mut self.ranking);
        self.usage.clone_from(&self.best.chosen);
        work
    }

    /// Moves the prices by deflected subgradient steps until the bound passes `enough`, stalls or uses up `allowance`.
    ///
    /// Steps are aimed at `target`, a little above the best plan. Answers the work done.
    pub(super) fn improve(
        &mut self,
        relaxation: &Relaxation,
        enough: f64,
        target: f64,
        patience: u32,
        allowance: u64,
    ) -> usize {
        if self.best.value > enough {
            return 0;
        }
        self.direction.clear();
        self.direction.resize(relaxation.rows.len(), 0.0);
        self.trial.worths.clone_from(&self.best.worths);
        let (mut work, mut scale, mut checkpoint) = (0, 1.0, self.best.value);
        for round in 1.. {
            work += self.trial.solve(relaxation, &mut self.ranking);
            let weight = (1.0 / f64::from(round)).max(USAGE_WEIGHT);
            for (usage, chosen) in self.usage.iter_mut().zip(&self.trial.chosen) {
                *usage += weight * (chosen - *usage);
            }
            if self.trial.value > self.best.value {
                self.best.copy_from(&self.trial);
            }
            if self.best.value > enough || work as u64 > allowance {
                break;
            }
            if round % patience == 0 {
                if self.best.value - checkpoint < MIN_PROGRESS * (target - checkpoint) {
                    scale *= 0.5;
                    if scale < 2.0 / f64::from(patience) {
                        break;
                    }
                }
                checkpoint = self.best.value;
            }
            let norm = self.steer(relaxation);
            if norm < 1e-12 {
                break;
            }
            let step = scale * (target - self.trial.value) / norm;
            for ((worth, row), direction) in self.trial.worths.iter_mut().zip(&relaxation.rows).zip(&self.direction) {
                *worth = (*worth + step * direction).max(row.min_worth).min(row.max_worth);
            }
        }
        work
    }

    /// Turns the direction towards the needs that the chosen sites leave short, and answers its squared length.
    fn steer(&mut self, relaxation: &Relaxation) -> f64 {
        let (trial, mut norm) = (&self.trial, 0.0);
        for (index, (row, direction)) in relaxation.rows.iter().zip(&mut self.direction).enumerate() {
            let ((price, wanted), worth) = (trial.levels[index], trial.worths[index]);
            let undercutting = relaxation.terms[row.terms.clone()].iter().take_while(|term| term.cost <= price);
            let supply: f64 = undercutting.map(|term| trial.chosen[term.site] * term.units.min(wanted)).sum();
            *direction = 1.0 - supply / wanted + MOMENTUM * *direction;
            if (worth >= row.max_worth && *direction > 0.0) || (worth <= row.min_worth && *direction < 0.0) {
                *direction = 0.0;
            }
            norm += *direction * *direction;
        }
        norm
    }

    pub(super) fn save_prices(&self, relaxation: &Relaxation, prices: &mut [f64]) {
        for (row, &(price, _)) in relaxation.rows.iter().zip(&self.best.levels) {
            prices[row.need] = price;
        }
    }

    /// Decides each site whose other choice would lift the bound above `cutoff`, and answers how many there were.
    pub(super) fn decide_sites(&self, relaxation: &Relaxation, node: &mut Node, cutoff: f64) -> usize {
        let (mut count, mut worst_in, mut best_out) = (0, f64::NEG_INFINITY, f64::INFINITY);
        for (place, &slack) in self.best.slack.iter().enumerate() {
            if self.is_chosen(place) {
                (count, worst_in) = (count + 1, worst_in.max(slack));
            } else {
                best_out = best_out.min(slack);
            }
        }
        // At a limit on their number, one site can only come or go in exchange for another.
        let displaced = if count == relaxation.at_most { worst_in } else { worst_in.max(0.0) };
        let replacement = if count == relaxation.at_least { best_out } else { best_out.min(0.0) };
        let (gap, mut decided) = (cutoff - self.best.value, 0);
        for (place, (&site, &slack)) in relaxation.sites.iter().zip(&self.best.slack).enumerate() {
            if self.is_chosen(place) && replacement - slack > gap {
                node.open(site);
                decided += 1;
            } else if !self.is_chosen(place) && slack - displaced > gap {
                node.states[site] = State::Closed;
                decided += 1;
            }
        }
        decided
    }

    /// Puts out of reach the offers so dear that one unit would lift a bound on cost above `cutoff`.
    pub(super) fn drop_dear_offers(&self, relaxation: &Relaxation, problem: &Problem, node: &mut Node, cutoff: f64) {
        for (row, &(price, _)) in relaxation.rows.iter().zip(&self.best.levels) {
            let (need, reach) = (&problem.needs[row.need], &mut node.reach[row.need]);
            if need.sharing == Sharing::Alone {
                let ceiling = row.top_price.min(price + cutoff - self.best.value);
                *reach = need.offers[..*reach as usize].partition_point(|offer| offer.cost as f64 <= ceiling) as u32;
            }
        }
    }
}
