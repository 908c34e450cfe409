//! Kits: products that have no stock of their own, and ship as their parts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Invalid, PlannedLine, Quantity, Sku,
    v2::{Order, OrderLine},
};

/// One part of a kit, and how many units of it each kit has.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Component {
    pub sku: Sku,
    pub quantity: Quantity,
}

impl Component {
    pub fn new(sku: Sku, quantity: Quantity) -> Self {
        Self { sku, quantity }
    }
}

impl OrderLine {
    pub fn is_kit(&self) -> bool {
        !self.components.is_empty()
    }

    /// What one of its units takes from a shelf: a kit's components, or else one unit of its own SKU.
    pub fn parts(&self) -> impl Iterator<Item = (&Sku, u32)> + Clone {
        let own = (!self.is_kit()).then_some((&self.sku, 1));
        own.into_iter().chain(self.components.iter().map(|part| (&part.sku, part.quantity.get())))
    }

    /// How many of its units can be made whole from so many of each part.
    pub fn whole_units(&self, units_of: impl Fn(&Sku) -> u32) -> u32 {
        self.parts().map(|(sku, each)| units_of(sku) / each).min().unwrap_or(0)
    }

    /// The fewest of its units that have so many of each part between them.
    pub fn units_having(&self, units_of: impl Fn(&Sku) -> u32) -> u32 {
        self.parts().map(|(sku, each)| units_of(sku).div_ceil(each)).max().unwrap_or(0)
    }

    /// The lines that order just these units of its parts. Whole kits stay whole, and so does what is left of others.
    fn lines_for(&self, mut units: BTreeMap<&Sku, u32>) -> Result<Vec<Self>, Invalid> {
        let quantity = |units: u32| Quantity::try_from(i64::from(units));
        if !self.is_kit() {
            return Ok(vec![Self { quantity: quantity(units.into_values().sum())?, ..self.clone() }]);
        }
        let mut lines = Vec::new();
        loop {
            let left = |(sku, each): (&Sku, u32)| {
                let units = units.get(sku).copied().filter(|units| *units > 0)?;
                Some(quantity(each.min(units)).map(|each| Component::new(sku.clone(), each)))
            };
            let mut line =
                Self { components: self.parts().filter_map(left).collect::<Result<_, _>>()?, ..self.clone() };
            if !line.is_kit() {
                return Ok(lines);
            }
            line.quantity = quantity(line.whole_units(|sku| units[sku]))?;
            for (sku, each) in line.parts() {
                units.get_mut(sku).into_iter().for_each(|left| *left -= each * line.quantity.get());
            }
            lines.push(line);
        }
    }
}

impl Order {
    /// The SKUs whose levels a plan needs, in order and each once.
    pub fn skus(&self) -> Vec<&Sku> {
        let lines = self.lines.iter().take(crate::MAX_ORDER_LINES);
        let mut skus = Vec::with_capacity(lines.len());
        lines.for_each(|line| skus.extend(line.parts().map(|(sku, _)| sku)));
        skus.sort_unstable();
        skus.dedup();
        skus
    }

    /// The parts of so many units of a line.
    #[doc(hidden)]
    pub fn parts_of(&self, line: u32, units: u32) -> impl Iterator<Item = PlannedLine> {
        let parts = self.lines.get(line as usize).into_iter().flat_map(OrderLine::parts);
        parts.map(move |(sku, each)| PlannedLine::new(line, sku.clone(), each.saturating_mul(units)))
    }

    /// The order for just some of its units, and for each line of that, the number that it has here.
    #[doc(hidden)]
    pub fn portion(&self, units: &[PlannedLine]) -> Result<(Self, Vec<u32>), Invalid> {
        let (mut lines, mut numbers) = (Vec::new(), Vec::new());
        for (number, units) in by_line(units.iter().map(|part| (part.line, &part.sku, part.quantity))) {
            let line = self.lines.get(number as usize).ok_or_else(|| Invalid(format!("there is no line {number}")))?;
            lines.extend(line.lines_for(units)?);
            numbers.resize(lines.len(), number);
        }
        Ok((Self { lines, ..self.clone() }, numbers))
    }
}

/// By line and then by SKU, the sum of some units.
pub type UnitsByLine<'a> = BTreeMap<u32, BTreeMap<&'a Sku, u32>>;

pub fn by_line<'a>(units: impl IntoIterator<Item = (u32, &'a Sku, u32)>) -> UnitsByLine<'a> {
    let mut sums = UnitsByLine::new();
    for (line, sku, units) in units {
        let sum = sums.entry(line).or_default().entry(sku).or_default();
        *sum = sum.saturating_add(units);
    }
    sums
}

/// What [`by_line`] has of one part of one line.
pub fn units_at(sums: &UnitsByLine<'_>, line: u32, sku: &Sku) -> u32 {
    sums.get(&line).and_then(|parts| parts.get(sku)).copied().unwrap_or(0)
}
