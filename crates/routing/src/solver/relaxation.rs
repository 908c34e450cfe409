//! A node's Lagrangian relaxation under one measure.
//!
//! Put a price on each need. A free site *earns* what it would save by undercutting those prices, and its *slack* is
//! its fixed weight less its earnings. Whatever the prices, the needs' worth plus the slacks of the best choice of sites
//! is a lower bound.
//!
//! As a need's price rises the open sites take over its units, leaving a falling staircase of units still wanted. The
//! need's *worth* is the area under that staircase, and a site earns only on the units still wanted. That cap makes the
//! bound stronger than the linear programme's.

use std::ops::Range;

use super::{
    node::{Node, State},
    problem::{Measure, Picker, Problem},
};

#[derive(Debug, Default)]
pub(super) struct Relaxation {
    pub rows: Vec<Row>,
    pub stairs: Vec<Stair>,
    pub terms: Vec<Term>,
    /// The free sites that have something to offer. Everything else here numbers them by their place in this list.
    pub sites: Vec<usize>,
    pub fixed: Vec<f64>,
    /// The weight of the open sites and of the needs that no free site can improve.
    pub constant: f64,
    /// How many of `sites` a plan may add.
    pub at_least: usize,
    pub at_most: usize,
    places: Vec<u32>,
    /// The costs are underestimates, so a site that earns nothing here may be in the best plan.
    is_underestimate: bool,
}

/// A need that some free site can improve.
#[derive(Debug)]
pub(super) struct Row {
    pub need: usize,
    pub stairs: Range<usize>,
    pub terms: Range<usize>,
    /// The price above which nothing is wanted. It may be infinite.
    pub top_price: f64,
    pub min_worth: f64,
    pub max_worth: f64,
}

/// From `price` up to the next stair's, `wanted` units are left to the free sites.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stair {
    pub price: f64,
    pub wanted: f64,
    /// The area under the staircase below `price`.
    pub worth: f64,
}

/// A free site's offer.
#[derive(Debug, Clone, Copy)]
pub(super) struct Term {
    pub cost: f64,
    pub units: f64,
    /// Once fewer than `units` are wanted, the site earns the need's worth less this.
    pub forgone: f64,
    pub site: usize,
}

impl Stair {
    pub(super) fn worth_at(&self, price: f64) -> f64 {
        self.worth + self.wanted * (price - self.price)
    }

    pub(super) fn price_at(&self, worth: f64) -> f64 {
        self.price + (worth - self.worth) / self.wanted
    }
}

/// The last of `stairs` that has `begun`.
pub(super) fn stair(stairs: &[Stair], begun: impl Fn(&Stair) -> bool) -> Stair {
    stairs[stairs[1..].iter().take_while(|stair| begun(stair)).count()]
}

impl Relaxation {
    pub(super) fn new(is_underestimate: bool) -> Self {
        Self { is_underestimate, ..Self::default() }
    }

    /// Relaxes `node`. An unfilled unit weighs `penalty`.
    pub(super) fn rebuild(
        &mut self,
        problem: &Problem,
        node: &Node,
        measure: Measure,
        penalty: f64,
        picker: &mut Picker,
    ) {
        self.rows.clear();
        self.stairs.clear();
        self.terms.clear();
        self.sites.clear();
        self.fixed.clear();
        self.places.clear();
        self.places.resize(problem.sites.len(), u32::MAX);
        self.constant = 0.0;
        for need in 0..problem.needs.len() {
            self.add_row(problem, node, need, measure, penalty, picker);
        }
        // A site that earns nothing here may still be what makes up the number of shipments.
        let lists_all = self.is_underestimate || node.floor[Measure::Shipments] > node.shipments.into();
        for (site, state) in node.states.iter().enumerate() {
            let weight = problem.sites[site].weight(measure) as f64;
            match state {
                State::Open => self.constant += weight,
                State::Free if lists_all && self.places[site] == u32::MAX => {
                    self.sites.push(site);
                    self.fixed.push(weight);
                }
                State::Free | State::Closed => {}
            }
        }
        (self.at_least, self.at_most) = match measure {
            Measure::Shipments => (0, self.sites.len()),
            _ => (
                (node.floor[Measure::Shipments] as usize).saturating_sub(node.shipments as usize),
                self.sites.len().min((node.max_shipments - node.shipments) as usize),
            ),
        };
        picker.looks += 4 * self.terms.len() + 2 * problem.sites.len();
    }

    fn add_row(
        &mut self,
        problem: &Problem,
        node: &Node,
        index: usize,
        measure: Measure,
        penalty: f64,
        picker: &mut Picker,
    ) {
        let (need, reach) = (&problem.needs[index], node.reach[index] as usize);
        let (first_stair, first_term) = (self.stairs.len(), self.terms.len());
        let mut last = Stair { price: 0.0, wanted: need.quantity.into(), worth: 0.0 };
        let is_open = |site: usize| node.states[site] == State::Open;
        picker.fill(need, reach, is_open, |offer, units| {
            let price = offer.weight(measure) as f64;
            if price > last.price {
                self.stairs.push(last);
            }
            last = Stair { price, wanted: last.wanted - f64::from(units), worth: last.worth_at(price) };
        });
        let top_price = if last.wanted > 0.0 { penalty } else { last.price };
        if last.wanted > 0.0 {
            self.stairs.push(last);
        }

        let stairs = &self.stairs[first_stair..];
        let undercutting = need.offers[..reach].iter().take_while(|offer| (offer.weight(measure) as f64) < top_price);
        for offer in undercutting.inspect(|_| picker.looks += 1).filter(|offer| node.is_free(offer.site as usize)) {
            let (site, cost, units) = (offer.site as usize, offer.weight(measure) as f64, f64::from(offer.units));
            if self.places[site] == u32::MAX {
                self.places[site] = self.sites.len() as u32;
                self.sites.push(site);
                self.fixed.push(problem.sites[site].weight(measure) as f64);
            }
            let forgone = stairs.iter().find(|stair| stair.wanted < units).map_or(0.0, |capped| {
                if capped.price > cost {
                    capped.worth - units * (capped.price - cost)
                } else {
                    stair(stairs, |stair| stair.price <= cost).worth_at(cost)
                }
            });
            self.terms.push(Term { cost, units, forgone, site: self.places[site] as usize });
        }

        let max_worth = last.worth_at(top_price);
        match self.terms.get(first_term) {
            Some(cheapest) => self.rows.push(Row {
                need: index,
                min_worth: stair(stairs, |stair| stair.price <= cheapest.cost).worth_at(cheapest.cost),
                max_worth,
                top_price,
                stairs: first_stair..self.stairs.len(),
                terms: first_term..self.terms.len(),
            }),
            None => self.constant += max_worth,
        }
    }

    /// Erlenkotter's dual ascent: raises the prices in turn, each until the sites that have no slack left can fill it.
    ///
    /// It is a quick start that is often exact. Answers the work done.
    pub(super) fn ascend(&self, prices: &mut [f64]) -> usize {
        let mut slack = self.fixed.clone();
        let mut rising: Vec<&Row> = self.rows.iter().collect();
        let mut work = 0;
        for row in &rising {
            prices[row.need] = self.terms[row.terms.start].cost;
        }
        // Prices that rise together share the slack fairly, which matters most when offers cost the same.
        let mut stride = self.fixed.iter().sum::<f64>() / (self.fixed.len() * self.rows.len()).max(1) as f64 / 2.0;
        while !rising.is_empty() {
            rising.retain(|row| {
                let (price, stairs) = (prices[row.need], &self.stairs[row.stairs.clone()]);
                let wanted = stair(stairs, |stair| stair.price <= price).wanted;
                let next_stair =
                    stairs.iter().find(|stair| stair.price > price).map_or(row.top_price, |next| next.price);
                let mut next = if stride > 0.0 { next_stair.min(price + stride / wanted) } else { next_stair };
                let (terms, mut supply) = (&self.terms[row.terms.clone()], 0.0);
                for term in terms {
                    if term.cost > next {
                        break;
                    }
                    work += 4;
                    let rate = term.units.min(wanted);
                    if slack[term.site] > 1e-9 * self.fixed[term.site] {
                        next = next.min(term.cost.max(price) + slack[term.site] / rate);
                    } else if term.cost > price {
                        next = term.cost;
                    } else {
                        supply += rate;
                    }
                }
                if supply >= wanted || next <= price || next.is_infinite() {
                    return false;
                }
                for term in terms.iter().take_while(|term| term.cost < next) {
                    slack[term.site] -= term.units.min(wanted) * (next - term.cost.max(price));
                }
                prices[row.need] = next;
                next < row.top_price && work < 200 * self.terms.len()
            });
            stride *= 1.3;
        }
        work
    }
}
