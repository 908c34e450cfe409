//! A hot cell, spread over shards in other partitions.
//!
//! The cell *lends* units to a shard, and counts them as held from then on. A hold can take from the shard's allowance
//! without touching the cell. Its next step moves its units to the cell, so a sale is always decided there.
//!
//! Units travel by running totals that only grow. The sender raises its total; once the ledger has that, anyone raises
//! the receiver's total to match, by compare and set. So a transfer acts once, and needs no coordinator.

mod draw;
mod holds;
mod part;

use std::collections::BTreeMap;

pub use self::{draw::Draw, part::Part};
use crate::{Action, Counter, Delta, Guard, Levels, Move, Shift, Sku, Units, WarehouseId};

/// The counters of one cell's shards, or those of them that one partition has.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spread {
    pub warehouse: WarehouseId,
    pub sku: Sku,
    pub parts: BTreeMap<(u16, Part), Levels>,
}

impl Spread {
    pub fn new(warehouse: WarehouseId, sku: Sku) -> Self {
        Self { warehouse, sku, parts: BTreeMap::new() }
    }

    /// The shards among some counters, by their cells.
    pub fn all_of(counters: &BTreeMap<Counter, Levels>) -> BTreeMap<Counter, Self> {
        let mut spreads = BTreeMap::new();
        for (counter, levels) in counters {
            if let Counter::Shard(warehouse, sku, shard, part) = counter {
                let empty = Self::new(warehouse.clone(), sku.clone());
                spreads.entry(empty.cell()).or_insert(empty).parts.insert((*shard, *part), *levels);
            }
        }
        spreads
    }

    fn cell(&self) -> Counter {
        Counter::Cell(self.warehouse.clone(), self.sku.clone())
    }

    /// The units that the cell counts as held and no hold has: free in a shard, or on their way.
    ///
    /// No transfer changes what any one partition adds to the cell's `held` less this, so partitions that are read at
    /// different moments still add up.
    pub fn spare(&self) -> i64 {
        let spare = |(&(_, part), levels): (&(u16, Part), &Levels)| match part {
            Part::Allowance => levels.flow - i64::from(levels.held),
            Part::Lent => levels.flow,
            Part::Received | Part::Recovered => -levels.flow,
            Part::Pledged => 0,
        };
        self.parts.iter().map(spare).sum()
    }

    /// The cell as its users see it, given the levels of its own counter.
    pub fn whole(&self, own: &Levels) -> Levels {
        let held = (i64::from(own.held) - self.spare()).clamp(0, Units::MAX.into()) as u32;
        Levels { held, committed: own.committed.saturating_sub(self.pledged()), ..*own }
    }

    /// The units that the cell's own counter has twice.
    pub fn pledged(&self) -> u32 {
        self.parts.get(&(0, Part::Pledged)).map_or(0, |levels| levels.committed)
    }

    /// A move that changes nothing, and is refused while any units are pledged.
    #[doc(hidden)]
    pub fn require_no_pledge(&self) -> Move {
        Move::shift(self.counter(0, Part::Pledged), Delta::ZERO, Guard::Limit(0))
    }

    /// Whether any shard has units, free or held, or any are on their way.
    pub fn is_active(&self) -> bool {
        self.spare() != 0 || self.allowances().any(|(_, levels)| levels.held > 0)
    }

    pub fn allowances(&self) -> impl Iterator<Item = (u16, &Levels)> {
        let allowances = self.parts.iter().filter(|((_, part), _)| *part == Part::Allowance);
        allowances.map(|((shard, _), levels)| (*shard, levels))
    }

    /// The moves, in the cell's partition, that lend units evenly to the first `shards` shards.
    pub fn lend(&self, units: u32, shards: u16) -> Vec<Move> {
        let (each, rest) = (units / u32::from(shards), units % u32::from(shards));
        let shares = (0..shards).map(|shard| (shard, each + u32::from(u32::from(shard) < rest)));
        let lent = shares.filter(|(_, share)| *share > 0).map(|(shard, share)| {
            Move::shift(self.counter(shard, Part::Lent), Delta::on_hand(share.into()), Guard::None)
        });
        [Move::shift(self.cell(), Delta::held(units.into()), Guard::Stock)].into_iter().chain(lent).collect()
    }

    /// For each shard with free units, the move that sends back as many as it has by then.
    pub fn drains(&self) -> Vec<Vec<Move>> {
        let stocked = self.allowances().filter(|(_, levels)| levels.available() > 0);
        stocked
            .map(|(shard, _)| vec![Move { counter: self.counter(shard, Part::Allowance), action: Action::Drain }])
            .collect()
    }

    /// For each transfer that is on its way, the moves that deliver it. The totals must be the ledger's.
    pub fn deliveries(&self) -> Vec<Vec<Move>> {
        let mut deliveries = Vec::new();
        for (&(shard, part), levels) in &self.parts {
            let (sent, receiver) = match part {
                Part::Lent => (levels.flow, Part::Received),
                Part::Allowance => (levels.flow - i64::from(levels.on_hand), Part::Recovered),
                Part::Received | Part::Recovered | Part::Pledged => continue,
            };
            let arrived = self.parts.get(&(shard, receiver)).map_or(0, |levels| levels.flow);
            let units = sent - arrived;
            let stock = match receiver {
                Part::Received => Move::shift(self.counter(shard, Part::Allowance), Delta::on_hand(units), Guard::None),
                _ => Move::shift(self.cell(), Delta::held(-units), Guard::None),
            };
            let total = Move::shift(self.counter(shard, receiver), Delta::on_hand(units), Guard::Flow(arrived));
            deliveries.extend((units > 0).then(|| vec![total, stock]));
        }
        deliveries
    }

    fn counter(&self, shard: u16, part: Part) -> Counter {
        Counter::Shard(self.warehouse.clone(), self.sku.clone(), shard, part)
    }
}

impl Move {
    fn shift(counter: Counter, by: Delta, guard: Guard) -> Self {
        Self { counter, action: Action::Shift(Shift { by, guard, occurred_at: None }) }
    }
}
