//! A lower bound on the cost of a cargo within some limits.
//!
//! Let each shipment charge its units a *toll* for their weight and another for their bulk, and buy the step that is
//! cheapest once the tolls on that step's capacity are taken off. Each SKU is then filled from where it costs least. No
//! true shipment outweighs its step, so the sum is a lower bound whatever the tolls.

use super::{
    cargo::{Cargo, Limits},
    steps::{Corner, in_units},
};
use crate::solver::bound::TOLERANCE;

#[derive(Default)]
pub(super) struct Tolls {
    /// For each shipment.
    shipments: Vec<Shipment>,
    /// For each stack, a lot's cost, weight and bulk.
    lots: Vec<[f64; 3]>,
    /// For each stack, a lot's cost with its tolls.
    prices: Vec<f64>,
    order: Vec<usize>,
    left: Vec<u32>,
    /// The lots that the last bound took of each stack.
    pub taken: Vec<u32>,
}

#[derive(Default)]
struct Shipment {
    fixed: f64,
    /// Its weight and its bulk before any unit is added, and with those taken.
    loaded: [f64; 2],
    load: [f64; 2],
    hull: Vec<Corner>,
}

impl Tolls {
    pub(super) fn prepare(&mut self, cargo: &Cargo, limits: &Limits) {
        self.shipments.resize_with(cargo.docks.len(), Shipment::default);
        for (index, (own, carriage)) in self.shipments.iter_mut().zip(&limits.shipments).enumerate() {
            let way = cargo.way(limits, index);
            own.fixed = way.charges.fixed as f64 - way.prepaid as f64;
            own.loaded = [way.charges.loaded.weight, way.charges.loaded.bulk].map(in_units);
            match way.charges.steps {
                Some(steps) => steps.hull(carriage.steps[0]..=carriage.steps[1], carriage.top, &mut own.hull),
                None => own.hull.clear(),
            }
        }
        self.lots.clear();
        self.lots.extend(cargo.stacks.iter().map(|stack| {
            let unit = cargo.way(limits, stack.shipment).units[stack.place].unwrap_or_default();
            [unit.cost as f64, in_units(unit.load.weight), in_units(unit.load.bulk)]
                .map(|one| one * f64::from(stack.lot))
        }));
        if self.order.is_empty() {
            self.order.extend(0..cargo.stacks.len());
            self.taken.resize(cargo.stacks.len(), 0);
        }
    }

    /// The bound at the limits' tolls, and the units that are lacking. None if the limits allow no plan.
    pub(super) fn bound(&mut self, cargo: &Cargo, limits: &Limits) -> Option<(f64, u64)> {
        let tolls = |shipment: usize| limits.shipments[shipment].tolls.unwrap_or_default();
        self.prices.clear();
        self.prices.extend(cargo.stacks.iter().zip(&self.lots).map(|(stack, [cost, weight, bulk])| {
            let [by_weight, by_bulk] = tolls(stack.shipment);
            cost + by_weight * weight + by_bulk * bulk
        }));
        for (stacks, _) in cargo.groups.iter().filter(|(stacks, _)| stacks.len() > 1) {
            self.order[stacks.clone()].sort_unstable_by(|&a, &b| self.prices[a].total_cmp(&self.prices[b]));
        }
        let lacking = cargo.fill(limits, &self.order, &mut self.left, &mut self.taken)?;

        self.shipments.iter_mut().for_each(|own| own.load = own.loaded);
        let mut units = 0.0;
        for (index, &taken) in self.taken.iter().enumerate().filter(|(_, taken)| **taken > 0) {
            let ([_, weight, bulk], taken) = (self.lots[index], f64::from(taken));
            let load = &mut self.shipments[cargo.stacks[index].shipment].load;
            *load = [load[0] + weight * taken, load[1] + bulk * taken];
            units += self.prices[index] * taken;
        }
        let (mut value, mut size) = (units, units);
        for (index, own) in self.shipments.iter().enumerate() {
            let [by_weight, by_bulk] = tolls(index);
            let terms =
                [own.fixed, by_weight * own.loaded[0] + by_bulk * own.loaded[1], own.net_price(by_weight + by_bulk)];
            value += terms.iter().sum::<f64>();
            size += terms.iter().map(|term| term.abs()).sum::<f64>() + own.hull.last().map_or(0.0, |last| last.price);
        }
        Some((value - TOLERANCE * size, lacking))
    }

    /// Gives each shipment that has no tolls yet those that suit its present load. Answers whether any had none.
    pub(super) fn begin(&self, limits: &mut Limits) -> bool {
        let mut any = false;
        for (own, carriage) in self.shipments.iter().zip(&mut limits.shipments) {
            if carriage.tolls.is_none() && !own.hull.is_empty() {
                let (weight, mut edges) = (own.load[0].max(own.load[1]), own.hull.windows(2));
                let edge = edges.clone().find(|edge| edge[1].weight >= weight).or(edges.next_back());
                let slope = edge.map_or(0.0, |edge| edge[0].slope_to(edge[1]));
                carriage.tolls = Some(if own.load[0] >= own.load[1] { [slope, 0.0] } else { [0.0, slope] });
                any |= slope > 0.0;
            }
        }
        any
    }

    /// Raises the tolls of shipments that outweigh the step they bought, and lowers the others', by as much as would lift
    /// the bound by `gain` if no unit moved. False if the tolls are the best already.
    pub(super) fn adjust(&self, limits: &mut Limits, gain: f64) -> bool {
        let tolled =
            self.shipments.iter().zip(&limits.shipments).filter_map(|(own, carriage)| Some((own, carriage.tolls?)));
        let steepness: f64 = tolled.map(|(own, tolls)| own.imbalance(tolls)).sum();
        if steepness < 1e-10 {
            return false;
        }
        for (own, carriage) in self.shipments.iter().zip(&mut limits.shipments) {
            carriage.tolls = carriage.tolls.map(|tolls| own.next_tolls(tolls, gain / steepness));
        }
        true
    }

    /// Rules out the lots and the steps that would lift the last bound by more than `gap`. Answers how many limits moved.
    pub(super) fn rule_out(&self, cargo: &Cargo, limits: &mut Limits, gap: f64) -> usize {
        let mut moved = 0;
        for (stacks, _) in &cargo.groups {
            let (mut dearest_used, mut cheapest_spare) = (f64::NEG_INFINITY, f64::INFINITY);
            for index in stacks.clone() {
                let ([least, most], price) = (limits.lots[index], self.prices[index]);
                dearest_used = if self.taken[index] > least { dearest_used.max(price) } else { dearest_used };
                cheapest_spare = if self.taken[index] < most { cheapest_spare.min(price) } else { cheapest_spare };
            }
            for index in stacks.clone() {
                let ([least, most], price, taken) = (limits.lots[index], self.prices[index], self.taken[index]);
                let affordable = |each: f64| if each > 0.0 { (gap / each) as u32 } else { u32::MAX };
                let fewest = least.max(taken.saturating_sub(affordable(cheapest_spare - price)));
                limits.lots[index] = [fewest, most.min(taken.saturating_add(affordable(price - dearest_used)))];
                moved += usize::from(limits.lots[index] != [least, most]);
            }
        }
        for (index, own) in self.shipments.iter().enumerate() {
            let Some(steps) = cargo.way(limits, index).charges.steps else { continue };
            let carriage = &mut limits.shipments[index];
            let ([first, last], toll) = (carriage.steps, carriage.tolls.unwrap_or_default().iter().sum());
            let most = own.net_price(toll) + gap;
            let is_too_dear = |step: &u64| steps.corner(*step, carriage.top).intercept(toll) > most;
            let few = steps.per_parcel() as usize;
            let first_kept = first + (first..last).take(few).take_while(is_too_dear).count() as u64;
            let last_kept = last - (first_kept + 1..=last).rev().take(few).take_while(is_too_dear).count() as u64;
            carriage.steps = [first_kept, last_kept];
            moved += usize::from(carriage.steps != [first, last]);
        }
        moved
    }

    /// A lot's billable weight in a stack.
    pub(super) fn weight(&self, stack: usize) -> f64 {
        self.lots[stack][1].max(self.lots[stack][2])
    }

    /// What the bound charges for a shipment's step, if it has this billable weight.
    pub(super) fn charge(&self, limits: &Limits, shipment: usize, weight: f64) -> f64 {
        let toll: f64 = limits.shipments[shipment].tolls.unwrap_or_default().iter().sum();
        self.shipments[shipment].net_price(toll) + toll * weight
    }
}

impl Shipment {
    /// Of the step that it buys.
    fn net_price(&self, toll: f64) -> f64 {
        self.hull.iter().map(|corner| corner.intercept(toll)).reduce(f64::min).unwrap_or(0.0)
    }

    /// The squared distance from its load to the capacity that it buys, in the directions that its tolls can move.
    fn imbalance(&self, tolls: [f64; 2]) -> f64 {
        let toll = tolls[0] + tolls[1];
        let least = self.net_price(toll);
        let mut bought =
            self.hull.iter().filter(|corner| corner.intercept(toll) <= least + 1e-9 * (1.0 + corner.price));
        let Some(lightest) = bought.next() else { return 0.0 };
        let heaviest = bought.next_back().unwrap_or(lightest);
        let capacity = self.load[0].max(self.load[1]).max(lightest.weight).min(heaviest.weight);
        let excess = |side: usize| self.load[side] - capacity;
        (0..2).filter(|&side| tolls[side] > 0.0 || excess(side) > 0.0).map(|side| excess(side).powi(2)).sum()
    }

    /// A proximal step: it uses the capacity that the *new* tolls would buy, and so settles on an edge of the hull where a
    /// plain subgradient step would swing across it.
    fn next_tolls(&self, tolls: [f64; 2], stride: f64) -> [f64; 2] {
        let pushed = [0, 1].map(|side| tolls[side] + stride * self.load[side]);
        let buying = |corner: &Corner| pushed.map(|toll| (toll - stride * corner.weight).max(0.0));
        let mut next = self.hull.first().map_or([0.0; 2], buying);
        for edge in self.hull.windows(2) {
            let slope = edge[0].slope_to(edge[1]);
            if next[0] + next[1] <= slope {
                break;
            }
            next = buying(&edge[1]);
            if next[0] + next[1] < slope {
                let by_weight = ((pushed[0] - pushed[1] + slope) / 2.0).max(0.0).min(slope);
                return [by_weight, slope - by_weight];
            }
        }
        next
    }
}
