//! A fixed cost and a cost for each unit that together are never above what a site's carriers ask.
//!
//! Each carrier gets a straight line under its prices, over the weights that this order could reach at this site. The
//! lines all begin at the same fixed cost, and each unit then costs what it does on the lowest of them.

use super::{
    Charges, Dock, Load, Unit, Way,
    steps::{Corner, in_units},
};

/// Keeps a rounding error from lifting a line above a price.
const SAFELY_UNDER: f64 = 1.0 - 1e-12;

/// What a line under one way must keep below.
#[derive(Default)]
pub(super) struct Outline {
    /// Of the weight that is added, and what that adds to the price. Empty for a way with no card.
    hull: Vec<Corner>,
    /// Whether the line follows the units' volume, which here comes to more than their weight.
    is_by_bulk: bool,
}

/// `outlines` is room to work in. A site that is `paid` for may also ship nothing more.
pub(super) fn of<'a>(dock: &Dock<'a>, paid: bool, outlines: &mut Vec<Outline>) -> Way<'a> {
    outlines.resize_with(outlines.len().max(dock.ways.len()), Outline::default);
    dock.ways.iter().zip(&mut *outlines).for_each(|(way, outline)| outline.trace(dock, way, paid));
    let ways = || dock.ways.iter().zip(&*outlines);

    let fixed = ways().map(|(way, outline)| way.charges.fixed + outline.best_start()).min().unwrap_or(0);
    let mut units = vec![None::<Unit>; dock.cells.len()];
    for (way, outline) in ways() {
        let slope = outline.steepest_from(fixed as f64 - way.charges.fixed as f64);
        for (least, unit) in units.iter_mut().zip(&way.units).filter_map(|(least, unit)| Some((least, (*unit)?))) {
            let cost = unit.cost + (slope * in_units(outline.measure(unit.load)) * SAFELY_UNDER) as u64;
            *least = Some(Unit { cost: least.map_or(cost, |least| least.cost.min(cost)), load: Load::default() });
        }
    }
    Way { charges: Charges { fixed, ..Charges::default() }, prepaid: 0, units }
}

impl Outline {
    fn trace(&mut self, dock: &Dock, way: &Way, paid: bool) {
        self.hull.clear();
        let Some(steps) = way.charges.steps else { return };
        let (loaded, mut all, mut lightest) = (way.charges.loaded, way.charges.loaded, u128::MAX);
        for (cell, unit) in dock.cells.iter().zip(&way.units).filter_map(|(cell, unit)| Some((cell, (*unit)?))) {
            all += unit.load * cell.units;
            lightest = lightest.min(unit.load.billable());
        }
        self.is_by_bulk = all.bulk > all.weight;
        let first = steps.of(if paid { loaded.billable() } else { lightest });
        steps.hull(first..=steps.of(all.billable()).max(first), all.billable(), &mut self.hull);
        let before = in_units(self.measure(loaded));
        for corner in &mut self.hull {
            *corner = Corner { weight: corner.weight - before, price: corner.price - way.prepaid as f64 };
        }
    }

    fn measure(&self, load: Load) -> u128 {
        if self.is_by_bulk { load.bulk } else { load.weight }
    }

    /// Where the line begins that is highest half-way along.
    fn best_start(&self) -> u64 {
        let Some((first, last)) = self.hull.first().zip(self.hull.last()) else { return 0 };
        let edge = self.hull.windows(2).find(|edge| edge[1].weight >= (first.weight + last.weight) / 2.0);
        // A negative start becomes zero.
        edge.map_or(first.price, |edge| edge[0].intercept(edge[0].slope_to(edge[1])).min(first.price)) as u64
    }

    /// The slope of the steepest line from this price at no weight. The price is not above the first corner's.
    fn steepest_from(&self, price: f64) -> f64 {
        let weighty = self.hull.iter().filter(|corner| corner.weight > 0.0);
        weighty.map(|corner| (corner.price - price) / corner.weight).reduce(f64::min).unwrap_or(0.0).max(0.0)
    }
}
