//! Sites that choose among carriers, or pay by a rate card.
//!
//! Such a site's cost is no sum over its units. The search for sites is given a sum that is never above it
//! (`underestimate.rs`), so all its bounds hold. Each set of sites that it cannot rule out is then *loaded*: a second
//! search finds the carriers and the units that are truly cheapest for that set (`loading.rs`).

mod cargo;
mod loader;
mod loading;
mod steps;
mod tolls;
mod underestimate;

pub(super) use self::loader::{Aim, Loader};
pub(crate) use self::steps::{GRAINS_A_UNIT, Load, Steps, hundredths};
use super::problem::{Measure, Problem, Sharing};

/// How each of a problem's sites can ship.
pub(crate) struct Freight<'a> {
    docks: Vec<Dock<'a>>,
    /// Whether some site has no one way for all that it offers, so that its stock alone does not say what it can fill.
    pub has_conflicts: bool,
}

/// One site.
#[derive(Default)]
struct Dock<'a> {
    /// In the order of their groups.
    cells: Vec<Cell>,
    ways: Vec<Way<'a>>,
    /// It carries every cell, has no steps, and never costs more than any of the ways.
    underestimate: Way<'a>,
}

/// What a site has of one SKU.
struct Cell {
    /// The first of the needs that share the SKU's cells.
    group: usize,
    /// The needs that it may fill, narrowest first.
    need: usize,
    wider_needs: Vec<usize>,
    /// No more than those needs want.
    units: u32,
    cost: u64,
}

/// What one carrier asks of one site.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Charges<'a> {
    pub fixed: u64,
    pub steps: Option<Steps<'a>>,
    /// What is in the shipment already, if the site has one.
    pub loaded: Load,
}

/// What one unit adds to a shipment.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Unit {
    pub cost: u64,
    pub load: Load,
}

/// One carrier at one site, with the site's own costs added.
#[derive(Default)]
struct Way<'a> {
    charges: Charges<'a>,
    /// The price of what is loaded already.
    prepaid: u64,
    /// For each of the site's cells. None for those that the carrier does not take.
    units: Vec<Option<Unit>>,
}

impl<'a> Freight<'a> {
    /// Gives every site no way at all.
    pub(crate) fn new(problem: &Problem) -> Self {
        let mut docks: Vec<Dock> = problem.sites.iter().map(|_| Dock::default()).collect();
        for (index, group) in groups(problem).enumerate() {
            let need = &problem.needs[index];
            for offer in &need.offers {
                let cells = &mut docks[offer.site as usize].cells;
                match cells.last_mut().filter(|cell| cell.group == group) {
                    Some(cell) => {
                        cell.wider_needs.push(index);
                        cell.units = offer.units.min(cell.units + need.quantity);
                    }
                    None => {
                        let units = offer.units.min(need.quantity);
                        cells.push(Cell { group, need: index, wider_needs: Vec::new(), units, cost: offer.cost });
                    }
                }
            }
        }
        Self { docks, has_conflicts: false }
    }

    /// Lets a site ship one more way. `unit` answers for a need. Each of the site's offers must get a way that takes it.
    pub(crate) fn add_way(
        &mut self,
        problem: &Problem,
        site: usize,
        mut charges: Charges<'a>,
        unit: impl Fn(usize) -> Option<Unit>,
    ) {
        let (dock, own) = (&mut self.docks[site], problem.sites[site]);
        let with_own = |cell: &Cell| unit(cell.need).map(|unit| Unit { cost: unit.cost + cell.cost, ..unit });
        let units: Vec<_> = dock.cells.iter().map(with_own).collect();
        if units.iter().any(Option::is_some) {
            charges.fixed += own.weight(Measure::Cost);
            let paid_steps = charges.steps.filter(|_| own.paid);
            let prepaid = paid_steps.map_or(0, |steps| steps.price(steps.of(charges.loaded.billable())));
            dock.ways.push(Way { charges, prepaid, units });
        }
    }

    /// To be called once all ways are added.
    pub(crate) fn note_conflicts(&mut self) {
        let takes_all = |way: &Way| way.units.iter().all(Option::is_some);
        self.has_conflicts = self.docks.iter().any(|dock| !dock.cells.is_empty() && !dock.ways.iter().any(takes_all));
    }

    /// Gives the problem costs that are never above the true ones.
    pub(super) fn underestimate(&mut self, problem: &mut Problem) {
        let mut hulls = Vec::new();
        for (dock, site) in self.docks.iter_mut().zip(&mut problem.sites) {
            dock.underestimate = underestimate::of(dock, site.paid, &mut hulls);
            site.fixed = dock.underestimate.charges.fixed;
        }
        for (index, group) in groups(problem).enumerate().collect::<Vec<_>>() {
            let offers = &mut problem.needs[index].offers;
            for offer in &mut *offers {
                let dock = &self.docks[offer.site as usize];
                let cell = dock.cell_of(group).and_then(|cell| dock.underestimate.units[cell]);
                offer.cost = cell.map_or(offer.cost, |unit| unit.cost);
            }
            offers.sort_unstable_by_key(super::Offer::rank);
        }
    }

    /// Those that offer nothing.
    pub(super) fn idle_sites(&self) -> impl Iterator<Item = usize> {
        (0..self.docks.len()).filter(|&site| self.docks[site].cells.is_empty())
    }

    /// Whether `site` can send all that `other` can, and never for more.
    pub(super) fn can_replace(&self, site: usize, other: usize) -> bool {
        let (dock, other) = (&self.docks[site], &self.docks[other]);
        let is_as_good = |way: &Way, rival: &Way| {
            let is_no_dearer = match (way.charges.steps, rival.charges.steps) {
                (None, _) => true,
                (Some(own), rivals) => rivals.is_some_and(|rivals| own.is_never_dearer_than(rivals)),
            };
            let mut taken = other.cells.iter().zip(&rival.units).filter_map(|(cell, unit)| Some((cell, (*unit)?)));
            let matches = |(wanted, rivals): (&Cell, Unit)| {
                dock.cell_of(wanted.group).is_some_and(|own| {
                    let (cell, unit) = (&dock.cells[own], way.units[own]);
                    let weighs_alike = |unit: Unit| way.charges.steps.is_none() || unit.load == rivals.load;
                    cell.units >= wanted.units
                        && cell.needs().eq(wanted.needs())
                        && unit.is_some_and(|unit| unit.cost <= rivals.cost && weighs_alike(unit))
                })
            };
            way.charges.fixed <= rival.charges.fixed && is_no_dearer && taken.all(matches)
        };
        other.ways.iter().all(|rival| dock.ways.iter().any(|way| is_as_good(way, rival)))
    }
}

impl Dock<'_> {
    fn cell_of(&self, group: usize) -> Option<usize> {
        self.cells.binary_search_by_key(&group, |cell| cell.group).ok()
    }
}

impl Cell {
    fn needs(&self) -> impl Iterator<Item = usize> {
        [self.need].into_iter().chain(self.wider_needs.iter().copied())
    }
}

impl Way<'_> {
    /// Of a shipment with so many units of some cells. None if the carrier does not take them all.
    fn cost(&self, contents: impl Iterator<Item = (usize, u32)>) -> Option<u128> {
        let (mut cost, mut load) = (u128::from(self.charges.fixed), self.charges.loaded);
        for (cell, units) in contents {
            let unit = self.units[cell]?;
            cost += u128::from(unit.cost) * u128::from(units);
            load += unit.load * units;
        }
        let price = self.charges.steps.map_or(0, |steps| steps.price(steps.of(load.billable())) - self.prepaid);
        Some(cost + u128::from(price))
    }
}

/// For each need, the first of those that share its cells.
fn groups(problem: &Problem) -> impl Iterator<Item = usize> {
    problem.needs.iter().enumerate().scan(0, |group, (index, need)| {
        *group = if need.sharing == Sharing::Next { *group } else { index };
        Some(*group)
    })
}
