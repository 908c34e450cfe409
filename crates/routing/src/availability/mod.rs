//! What a region can get: first a [`Survey`] of who reaches where, which depends on no stock, then sums over it.

mod delivery;
mod survey;
mod surveyor;
mod territory;

use std::borrow::Cow;

use stockroute_model::{Availability, Quantity, Reach, SellerScope, Sku, Supply, Totals};
pub use survey::Survey;
use survey::{Source, Way};
pub use territory::Territory;

use crate::{Level, Network, catalogue::Goods};

/// Stands for the transit time of a rate that states none, which is worse than any that does.
const UNTIMED: u16 = u16::MAX - 1;
const UNREACHED: u16 = u16::MAX;

impl Network {
    /// A SKU's figures in a surveyed region, given its levels, one for each warehouse. A kit's are
    /// [`Stock::kits`](crate::Stock::kits).
    ///
    /// Products may have changed since the survey was made; zones, warehouses, carriers, cards and charts must not have.
    pub fn availability(&self, survey: &Survey, sku: &Sku, levels: &[Level]) -> Availability {
        let mut warehouses = Vec::new();
        let totals = self.tally(survey, sku, levels, |source, available, product| {
            let days = source.ways_for(product).map(|(_, days)| days).max();
            warehouses.push(Supply {
                warehouse: source.depot.id.clone(),
                available,
                in_region: source.in_region,
                reach: source.reach(product, survey.classes),
                transit_days: days.filter(|&days| days < UNTIMED),
            });
        });
        warehouses.sort_unstable_by(|a, b| a.warehouse.cmp(&b.warehouse));
        Availability { sku: sku.clone(), totals, warehouses: Some(warehouses) }
    }

    /// As [`availability`](Self::availability), without the list of warehouses.
    pub fn totals(&self, survey: &Survey, sku: &Sku, levels: &[Level]) -> Totals {
        self.tally(survey, sku, levels, |_, _, _| {})
    }

    fn tally(
        &self,
        survey: &Survey,
        sku: &Sku,
        levels: &[Level],
        mut visit: impl FnMut(&Source, u32, Option<&Goods>),
    ) -> Totals {
        if !self.is_tracked(&survey.seller, sku) {
            let plenty = Quantity::MAX.into();
            return Totals { deliverable: plenty, min_deliverable: plenty, ..Totals::default() };
        }
        let parts = self.components(survey.seller.seller(), sku);
        let catalogued = self.goods(None, sku).filter(|_| parts.is_empty());
        let (mut totals, mut served) = (Totals { tracked: true, ..Totals::default() }, Served::new(survey.classes));
        for level in levels.iter().filter(|level| level.available > 0) {
            let Some(source) = survey.in_slot(level.slot) else { continue };
            let to_carry = catalogued.map(Cow::Borrowed).or_else(|| self.to_carry(source.depot.owner(), sku, parts));
            let product = to_carry.as_deref();
            let units = u64::from(level.available);
            match source.reach(product, survey.classes) {
                Reach::All => totals.deliverable += units,
                Reach::Part => totals.partly_deliverable += units,
                Reach::None => {}
            }
            totals.in_region += if source.in_region { units } else { 0 };
            source.ways_for(product).for_each(|(way, days)| served.add(way, days, level.available));
            visit(source, level.available, product);
        }
        Totals { min_deliverable: served.fewest_units(), transit_days: served.longest_wait(), ..totals }
    }

    /// Whether a line for this SKU takes stock. Every line of a suspended seller's does, and so cannot be filled.
    #[doc(hidden)]
    pub fn is_tracked(&self, scope: &SellerScope, sku: &Sku) -> bool {
        self.product_in_force(scope.seller(), sku).is_none_or(|product| product.tracked)
            || scope.seller().is_some_and(|seller| self.is_suspended(seller))
    }
}

/// What each class of places can get of one SKU.
struct Served {
    /// A class's units less those of the class before, so that adding to a run of classes takes two steps.
    steps: Vec<i64>,
    /// From the fastest warehouse.
    days: Vec<u16>,
}

impl Served {
    fn new(classes: usize) -> Self {
        Self { steps: vec![0; classes + 1], days: vec![UNREACHED; classes] }
    }

    fn add(&mut self, way: &Way, days: u16, units: u32) {
        for run in &way.runs {
            self.steps[run.start] += i64::from(units);
            self.steps[run.end] -= i64::from(units);
            self.days[run.clone()].iter_mut().for_each(|best| *best = days.min(*best));
        }
    }

    fn fewest_units(&self) -> u64 {
        let units = self.steps[..self.days.len()].iter().scan(0, |units, step| {
            *units += step;
            Some(*units)
        });
        units.min().map_or(0, i64::unsigned_abs)
    }

    fn longest_wait(&self) -> Option<u16> {
        self.days.iter().copied().filter(|&days| days != UNREACHED).max().filter(|&days| days != UNTIMED)
    }
}
