//! A price that rises in steps with a shipment's weight.

use std::ops::{Add, AddAssign, Mul, RangeInclusive};

use stockroute_model::Money;

/// Weights are summed as whole billionths of a card's unit, so that no sum depends on its order.
pub(crate) const GRAINS_A_UNIT: f64 = 1e9;
const GRAINS_A_HUNDREDTH: u128 = 10_000_000;

/// What some units weigh, and what their volume counts for, in grains.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Load {
    pub weight: u128,
    pub bulk: u128,
}

/// One zone of a rate card. Its steps are numbered from the first break, and go on through parcel after parcel.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Steps<'a> {
    /// In hundredths of the card's unit. They rise, and there is at least one.
    pub breaks: &'a [u64],
    pub prices: &'a [Money],
}

/// The heaviest shipment of one step, and its price.
#[derive(Debug, Clone, Copy)]
pub(super) struct Corner {
    pub weight: f64,
    pub price: f64,
}

impl Load {
    pub(crate) fn billable(self) -> u128 {
        self.weight.max(self.bulk)
    }
}

impl Add for Load {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { weight: self.weight + other.weight, bulk: self.bulk + other.bulk }
    }
}

impl AddAssign for Load {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<u32> for Load {
    type Output = Self;

    fn mul(self, units: u32) -> Self {
        Self { weight: self.weight * u128::from(units), bulk: self.bulk * u128::from(units) }
    }
}

/// Halves are rounded up.
pub(crate) fn hundredths(grains: u128) -> u64 {
    match u64::try_from(grains + GRAINS_A_HUNDREDTH / 2) {
        // Nearly every weight is this small, and dividing 128 bits is slow.
        Ok(small) => small / GRAINS_A_HUNDREDTH as u64,
        Err(_) => ((grains + GRAINS_A_HUNDREDTH / 2) / GRAINS_A_HUNDREDTH) as u64,
    }
}

pub(super) fn in_units(grains: u128) -> f64 {
    /// Converting 128 bits is slow. Were this inline, the compiler would do it for every weight, and then choose.
    #[cold]
    #[inline(never)]
    fn of_large(grains: u128) -> f64 {
        grains as f64
    }
    u64::try_from(grains).map_or_else(|_| of_large(grains), |small| small as f64) / GRAINS_A_UNIT
}

impl Steps<'_> {
    /// The step that a billable weight falls in.
    pub(crate) fn of(self, grains: u128) -> u64 {
        let (weight, heaviest) = (hundredths(grains), self.heaviest());
        let full = if weight <= heaviest { 0 } else { (weight - 1) / heaviest };
        full * self.per_parcel() + self.breaks.partition_point(|&most| most < weight - full * heaviest) as u64
    }

    pub(crate) fn price(self, step: u64) -> u64 {
        let (full, last) = self.split(step);
        full * self.full_price() + u64::from(self.prices[last].get())
    }

    pub(crate) fn full_price(self) -> u64 {
        self.prices[self.prices.len() - 1].get().into()
    }

    pub(crate) fn parcels(self, step: u64) -> u64 {
        self.split(step).0 + 1
    }

    /// The most grains that still fall in a step.
    pub(super) fn capacity(self, step: u64) -> u128 {
        let (full, last) = self.split(step);
        u128::from(full * self.heaviest() + self.breaks[last]) * GRAINS_A_HUNDREDTH + GRAINS_A_HUNDREDTH / 2 - 1
    }

    /// For a shipment that weighs at most `top` grains.
    pub(super) fn corner(self, step: u64, top: u128) -> Corner {
        Corner { weight: in_units(self.capacity(step).min(top)), price: self.price(step) as f64 }
    }

    /// Fills `hull` with the corners that the highest convex line under some steps passes through, lightest first.
    pub(super) fn hull(self, steps: RangeInclusive<u64>, top: u128, hull: &mut Vec<Corner>) {
        // The prices repeat with each parcel, so the line touches only those of the first parcel and of the last.
        let (first, last) = steps.into_inner();
        let early_end = last.min(first + self.per_parcel() - 1);
        let late = last.saturating_sub(self.per_parcel()).max(early_end + 1)..=last;
        hull.clear();
        for next in (first..=early_end).chain(late).map(|step| self.corner(step, top)) {
            while let [.., before, middle] = hull[..]
                && before.slope_to(middle) >= before.slope_to(next)
            {
                hull.pop();
            }
            hull.push(next);
        }
    }

    pub(super) fn per_parcel(self) -> u64 {
        self.breaks.len() as u64
    }

    pub(super) fn is_never_dearer_than(self, other: Self) -> bool {
        std::ptr::eq(self.breaks, other.breaks)
            && (std::ptr::eq(self.prices, other.prices) || self.prices.iter().zip(other.prices).all(|(a, b)| a <= b))
    }

    fn heaviest(self) -> u64 {
        self.breaks[self.breaks.len() - 1]
    }

    /// A step's full parcels, and the break of its last one.
    fn split(self, step: u64) -> (u64, usize) {
        let count = self.per_parcel();
        if step < count { (0, step as usize) } else { (step / count, (step % count) as usize) }
    }
}

impl Corner {
    pub(super) fn slope_to(self, heavier: Self) -> f64 {
        (heavier.price - self.price) / (heavier.weight - self.weight).max(0.5 / GRAINS_A_UNIT)
    }

    /// Where a line of this slope through the corner begins.
    pub(super) fn intercept(self, slope: f64) -> f64 {
        self.price - slope * self.weight
    }
}
