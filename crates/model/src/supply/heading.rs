//! What an inbound or a transfer says besides its lines.

use jiff::{ToSpan, civil::Date};

use super::{Pool, Pools, remove, shift};
use crate::{Action, Counter, Delta, Guard, Invalid, Levels, Money, Move, Sku, Units, WarehouseId};

/// Days are stored as the days since this one.
const FIRST_DAY: Date = Date::constant(2000, 1, 1);
const LAST_DAY: Date = Date::constant(2199, 12, 31);

/// It is kept in one counter, so that it changes in the same write as the lines, and is rebuilt and audited with them.
/// The counter is named after the other warehouse, if there is one, and its two settings are the day and whether it is
/// closed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Heading {
    /// The warehouse at a transfer's other end.
    pub other: Option<WarehouseId>,
    pub expected_on: Date,
    pub is_closed: bool,
    /// How many changes it has had. Each is guarded by the revision that it was worked out from.
    pub revision: u32,
}

impl Heading {
    /// In place of the other warehouse's id, which cannot be this.
    const NO_OTHER: &str = "*";

    pub fn new(other: Option<WarehouseId>, expected_on: Date) -> Result<Self, Invalid> {
        if !(FIRST_DAY..=LAST_DAY).contains(&expected_on) {
            return Err(Invalid::field("expected_on", format_args!("must be from {FIRST_DAY} to {LAST_DAY}")));
        }
        Ok(Self { other, expected_on, is_closed: false, revision: 0 })
    }

    pub fn read(pools: &Pools, pool: &Pool) -> Option<Self> {
        pools.get(pool)?.first_key_value().map(|(name, levels)| Self::of(name, levels))
    }

    pub fn of(name: &Sku, levels: &Levels) -> Self {
        let days = levels.unit_cost.min(100_000);
        Self {
            other: name.as_str().parse().ok(),
            expected_on: FIRST_DAY.saturating_add(i64::from(days).days()),
            is_closed: levels.safety_stock > 0,
            revision: levels.on_hand,
        }
    }

    /// Stores it as the revision after its own, unless another change came first.
    pub(super) fn write(&self, warehouse: &WarehouseId, pool: &Pool) -> Vec<Move> {
        let days = self.expected_on.duration_since(FIRST_DAY).as_hours() / 24;
        let (is_closed, day) = (Units::try_from(i64::from(self.is_closed)).ok(), Money::try_from(days).ok());
        let counter = self.counter(warehouse, pool);
        let settings =
            Move { counter: counter.clone(), action: Action::Configure { safety_stock: is_closed, unit_cost: day } };
        vec![settings, shift(counter, Delta::on_hand(1), Guard::Flow(self.revision.into()))]
    }

    pub(super) fn delete(&self, warehouse: &WarehouseId, pool: &Pool) -> Vec<Move> {
        let counter = self.counter(warehouse, pool);
        [shift(counter.clone(), Delta::ZERO, Guard::Flow(self.revision.into()))]
            .into_iter()
            .chain(remove(counter))
            .collect()
    }

    fn counter(&self, warehouse: &WarehouseId, pool: &Pool) -> Counter {
        let name = self.other.as_ref().map_or(Self::NO_OTHER, WarehouseId::as_str);
        pool.counter(warehouse, &Sku::unchecked(name))
    }
}
