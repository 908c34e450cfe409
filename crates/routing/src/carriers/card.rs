//! A rate card, checked, and what it makes of a shipment's weight.

use stockroute_model::{
    CardId, CardZone, Invalid, Money, RateCard, WeightUnit,
    current::{CardPrice, Weighing},
};

use crate::{
    catalogue::Goods,
    limits::{MAX_BREAKS, MAX_CARD_ZONES, MAX_PARCEL_WEIGHT, at_most},
    solver::{GRAINS_A_UNIT, Load, Steps, hundredths},
};

const CM3_A_CUBIC_INCH: f64 = 16.387_064;

#[derive(Debug)]
pub(crate) struct Card {
    pub id: CardId,
    pub spec: RateCard,
    /// In hundredths of its unit, as a billable weight is.
    breaks: Vec<u64>,
    grains_a_kg: f64,
    grains_a_cm3: f64,
}

/// One zone of a card.
#[derive(Clone, Copy)]
pub(crate) struct Column<'a> {
    pub card: &'a Card,
    zone: &'a CardZone,
    prices: &'a Vec<Money>,
}

impl Card {
    pub(super) fn new(id: CardId, spec: RateCard) -> Result<Self, Invalid> {
        let breaks = breaks(&spec)?;
        check_prices(&spec)?;
        let cm3_a_unit = match (spec.dim_divisor, spec.unit) {
            (None, _) => f64::INFINITY,
            (Some(divisor), _) if !(1.0..=MAX_PARCEL_WEIGHT).contains(&divisor) => {
                let complaint = format!("must be a number from 1 to {MAX_PARCEL_WEIGHT}, not {divisor:?}");
                return Err(Invalid::field("dim_divisor", complaint));
            }
            (Some(divisor), WeightUnit::Lb) => divisor * CM3_A_CUBIC_INCH,
            (Some(divisor), _) => divisor,
        };
        let (grains_a_kg, grains_a_cm3) = (GRAINS_A_UNIT / spec.unit.kilograms(), GRAINS_A_UNIT / cm3_a_unit);
        Ok(Self { id, spec, breaks, grains_a_kg, grains_a_cm3 })
    }

    pub(crate) fn column(&self, zone: &CardZone) -> Option<Column<'_>> {
        self.spec.prices.get_key_value(zone).map(|(zone, prices)| Column { card: self, zone, prices })
    }

    /// What one unit weighs on this card. None if that is above the last break.
    pub(crate) fn load(&self, goods: Option<&Goods>) -> Option<Load> {
        let load = self.unchecked_load(goods);
        (Some(&hundredths(load.billable())) <= self.breaks.last()).then_some(load)
    }

    /// Says by how much a unit is too heavy.
    pub(crate) fn complaint(&self, goods: Option<&Goods>) -> String {
        let (load, unit) = (self.unchecked_load(goods), self.spec.unit);
        let by_size = if load.bulk > load.weight { " by its size" } else { "" };
        let [weight, most] =
            [hundredths(load.billable()), self.breaks[self.breaks.len() - 1]].map(|one| one as f64 / 100.0);
        format!("one unit counts as {weight} {unit}{by_size}, and the rate card {} ends at {most} {unit}", self.id)
    }

    fn unchecked_load(&self, goods: Option<&Goods>) -> Load {
        let grains = |amount: f64| u128::from((amount + 0.5) as u64);
        goods.map_or_else(Load::default, |goods| Load {
            weight: grains(goods.record.weight_kg * self.grains_a_kg),
            bulk: grains(goods.volume_cm3() * self.grains_a_cm3),
        })
    }
}

impl<'a> Column<'a> {
    pub(crate) fn steps(self) -> Steps<'a> {
        Steps { breaks: &self.card.breaks, prices: self.prices }
    }

    pub(crate) fn weigh(self, load: Load) -> Weighing {
        let (steps, grains) = (self.steps(), load.billable());
        let step = steps.of(grains);
        let price = CardPrice { card: self.card.id.clone(), zone: self.zone.clone(), amount: steps.price(step) };
        Weighing { price, unit: self.card.spec.unit, hundredths: hundredths(grains), parcels: steps.parcels(step) }
    }
}

fn breaks(card: &RateCard) -> Result<Vec<u64>, Invalid> {
    at_most("breaks", card.breaks.len(), MAX_BREAKS, "breaks")?;
    if card.breaks.is_empty() {
        return Err(Invalid::field("breaks", "a card needs at least one"));
    }
    let mut breaks = Vec::with_capacity(card.breaks.len());
    for (index, &weight) in card.breaks.iter().enumerate() {
        let refuse = |why: String| Err(Invalid::field(format_args!("breaks[{index}]"), why));
        if !(0.01..=MAX_PARCEL_WEIGHT).contains(&weight) {
            return refuse(format!("must be a number from 0.01 to {MAX_PARCEL_WEIGHT}, not {weight:?}"));
        }
        let rounded = hundredths((weight * GRAINS_A_UNIT).round() as u128);
        if breaks.last() >= Some(&rounded) {
            let before = card.breaks[index - 1];
            return refuse(format!("breaks must rise, when rounded to two decimals, but {weight} follows {before}"));
        }
        breaks.push(rounded);
    }
    Ok(breaks)
}

fn check_prices(RateCard { unit, breaks, prices, .. }: &RateCard) -> Result<(), Invalid> {
    at_most("prices", prices.len(), MAX_CARD_ZONES, "zones")?;
    if prices.is_empty() {
        return Err(Invalid::field("prices", "a card needs at least one zone"));
    }
    for (zone, prices) in prices {
        if prices.len() != breaks.len() {
            let complaint =
                format!("has {} prices, and needs one for each of the {} breaks", prices.len(), breaks.len());
            return Err(Invalid::field(format_args!("prices.{zone}"), complaint));
        }
        if let Some(before) = prices.windows(2).position(|pair| pair[1] < pair[0]) {
            let at = |index: usize| format!("{} at {} {unit}", prices[index], breaks[index]);
            let complaint = format!("prices must never fall, but {} follows {}", at(before + 1), at(before));
            return Err(Invalid::field(format_args!("prices.{zone}[{}]", before + 1), complaint));
        }
    }
    Ok(())
}
