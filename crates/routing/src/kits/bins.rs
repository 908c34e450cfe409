//! What each warehouse has and expects of kits' parts, and how much of that a plan has taken.

use std::borrow::Cow;

use foldhash::HashMap;
use jiff::civil::Date;
use stockroute_model::{Component, Sku, supply::Source, v2::OrderLine};

use crate::{Level, Stock, lane::Lane};

/// By SKU and slot. A shipment that waits can have units of its one source, and beyond those, units from the shelf.
#[derive(Default)]
pub(crate) struct Bins<'a> {
    shelves: HashMap<(&'a Sku, u32), Level>,
    incoming: HashMap<(&'a Sku, u32, &'a Source), (Level, Date)>,
}

/// A warehouse's slot, and for a shipment that waits, what for and until when.
pub(crate) type Spot<'a> = (u32, Option<(&'a Source, Date)>);

/// The units that are gone from some bins. A shelf can be overdrawn.
pub(crate) struct Taken<'a> {
    bins: &'a Bins<'a>,
    shelves: HashMap<(&'a Sku, u32), u64>,
    incoming: HashMap<(&'a Sku, u32, &'a Source), u64>,
}

impl<'a> Bins<'a> {
    pub(crate) fn of(stock: &'a Stock, skus: impl IntoIterator<Item = &'a Sku>) -> Self {
        let mut bins = Self::default();
        for sku in skus {
            bins.shelves.extend(stock.levels(sku).iter().map(|level| ((sku, level.slot), *level)));
            let incoming = stock.incoming(sku).iter();
            bins.incoming
                .extend(incoming.map(|one| ((sku, one.level.slot, &one.source), (one.level, one.expected_on))));
        }
        bins
    }

    pub(crate) fn untouched(&'a self) -> Taken<'a> {
        Taken { bins: self, shelves: HashMap::default(), incoming: HashMap::default() }
    }

    pub(crate) fn on_shelf(&self, sku: &Sku, slot: u32) -> u32 {
        self.shelves.get(&(sku, slot)).map_or(0, |level| level.available)
    }

    pub(crate) fn unit_cost(&self, sku: &Sku, spot: Spot) -> u64 {
        self.expected(sku, spot).or(self.shelves.get(&(sku, spot.0)).copied()).map_or(0, |level| level.unit_cost.into())
    }

    fn expected(&self, sku: &Sku, (slot, awaited): Spot) -> Option<Level> {
        let (source, day) = awaited?;
        self.incoming.get(&(sku, slot, source)).filter(|(_, expected_on)| *expected_on <= day).map(|(level, _)| *level)
    }
}

impl<'a> Taken<'a> {
    /// The units of a SKU that one more shipment could have.
    pub(crate) fn left(&self, sku: &Sku, spot: Spot) -> u64 {
        let taken = self.shelves.get(&(sku, spot.0)).copied().unwrap_or(0);
        self.still_expected(sku, spot) + u64::from(self.bins.on_shelf(sku, spot.0)).saturating_sub(taken)
    }

    /// How many times what is left has these parts.
    pub(crate) fn whole_sets<'b>(&self, parts: impl Iterator<Item = (&'b Sku, u32)>, spot: Spot) -> u32 {
        let sets = parts.map(|(sku, each)| self.left(sku, spot) / u64::from(each)).min().unwrap_or(0);
        sets.try_into().unwrap_or(u32::MAX)
    }

    /// Takes as many sets of these parts as there are, and answers how many.
    pub(crate) fn take_whole_sets(
        &mut self,
        parts: impl Iterator<Item = (&'a Sku, u32)> + Clone,
        spot: Spot<'a>,
    ) -> u32 {
        let sets = self.whole_sets(parts.clone(), spot);
        parts.for_each(|(sku, each)| _ = self.take(sku, spot, u64::from(each) * u64::from(sets)));
        sets
    }

    /// Takes expected units first. Answers how many came from the shelf.
    pub(crate) fn take(&mut self, sku: &'a Sku, spot: Spot<'a>, units: u64) -> u64 {
        let expected = self.still_expected(sku, spot).min(units);
        if let Some((source, _)) = spot.1 {
            *self.incoming.entry((sku, spot.0, source)).or_default() += expected;
        }
        *self.shelves.entry((sku, spot.0)).or_default() += units - expected;
        units - expected
    }

    /// By how many units a shelf is overdrawn.
    pub(crate) fn excess(&self, sku: &Sku, slot: u32) -> u64 {
        self.shelves.get(&(sku, slot)).map_or(0, |taken| taken.saturating_sub(self.bins.on_shelf(sku, slot).into()))
    }

    fn still_expected(&self, sku: &Sku, spot: Spot) -> u64 {
        let (Some(level), (slot, Some((source, _)))) = (self.bins.expected(sku, spot), spot) else { return 0 };
        u64::from(level.available) - self.incoming.get(&(sku, slot, source)).copied().unwrap_or(0)
    }
}

impl Lane<'_> {
    pub(crate) fn spot(&self) -> Spot<'_> {
        (self.depot.slot, self.awaited.as_ref().map(|awaited| (&awaited.source, awaited.expected_on)))
    }
}

impl Stock {
    /// For each warehouse that has a level of every part, the whole kits that it can make, also from what it expects.
    /// A kit's `unit_cost` is that of its parts.
    pub fn kits(&self, parts: &[Component]) -> Vec<Level> {
        let bins = Bins::of(self, parts.iter().map(|part| &part.sku));
        let (mut taken, each) = (bins.untouched(), || parts.iter().map(|part| (&part.sku, part.quantity.get())));
        let expected = parts.iter().flat_map(|part| self.incoming(&part.sku));
        let mut spots: Vec<_> = expected.map(|one| (one.level.slot, one.expected_on, &one.source)).collect();
        spots.sort_unstable();
        let level = |slot: u32| {
            let own = &spots[spots.partition_point(|spot| spot.0 < slot)..];
            let waiting = own.iter().take_while(|spot| spot.0 == slot).map(|&(_, day, source)| Some((source, day)));
            let mut available = 0_u32;
            // Those that wait go first, as they leave more of the shelf.
            for spot in waiting.chain([None]).map(|awaited| (slot, awaited)) {
                available = available.saturating_add(taken.take_whole_sets(each(), spot));
            }
            let unit_cost: u64 = each().map(|(sku, units)| bins.unit_cost(sku, (slot, None)) * u64::from(units)).sum();
            Level { slot, available, unit_cost: unit_cost.try_into().unwrap_or(u32::MAX) }
        };
        let slots = parts.iter().take(1).flat_map(|first| self.levels(&first.sku)).map(|level| level.slot);
        slots.filter(|slot| each().all(|(sku, _)| bins.shelves.contains_key(&(sku, *slot)))).map(level).collect()
    }

    /// The levels of a line's SKU, or of a kit's whole units.
    pub(crate) fn levels_for(&self, line: &OrderLine) -> Cow<'_, [Level]> {
        if line.is_kit() { self.kits(&line.components).into() } else { self.levels(&line.sku).into() }
    }
}
