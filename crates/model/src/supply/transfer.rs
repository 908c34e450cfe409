//! Units that one warehouse sends to another, as the sender counts them. The receiver has an inbound with the same id.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::{Heading, Pool, Pools, remove, set_quantity, shift};
use crate::{Action, Counter, Delta, Guard, InboundId, Move, Shift, Sku, WarehouseId};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Transfer {
    pub id: InboundId,
    pub from: WarehouseId,
    pub to: WarehouseId,
    /// It is closed once it has been cancelled.
    pub heading: Heading,
    pub lines: BTreeMap<Sku, TransferLine>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct TransferLine {
    pub quantity: u32,
    pub shipped: u32,
    /// Committed on the sender's shelf.
    pub unsent: u32,
}

impl Transfer {
    pub fn read(from: &WarehouseId, id: &InboundId, pools: &Pools) -> Option<Self> {
        let (heading, unsent) = (Heading::read(pools, &Pool::Transfer(id.clone()))?, Pool::Unsent(id.clone()));
        let lines = pools.get(&Pool::TransferLines(id.clone()))?.iter().map(|(sku, line)| {
            let unsent = unsent.levels(pools, sku).on_hand;
            (sku.clone(), TransferLine { quantity: line.safety_stock, shipped: line.on_hand, unsent })
        });
        Some(Self { id: id.clone(), from: from.clone(), to: heading.other.clone()?, heading, lines: lines.collect() })
    }

    /// For a new one, whose units are all unsent. They must be available, as for an order.
    pub fn commit(&self) -> Vec<Move> {
        let mut moves = self.write(&self.heading);
        for (sku, line) in &self.lines {
            let units = i64::from(line.quantity);
            moves.push(set_quantity(self.counter(Pool::TransferLines, sku), line.quantity));
            moves.push(shift(self.counter(Pool::Unsent, sku), Delta::on_hand(units), Guard::None));
            moves.push(shift(self.cell(sku), Delta { committed: units, ..Delta::ZERO }, Guard::Stock));
        }
        moves
    }

    /// `units` must be unsent. They must also be on the shelf, or the transfer would make units that never were.
    pub fn ship(&self, units: &BTreeMap<Sku, u32>, occurred_at: Option<Timestamp>) -> Vec<Move> {
        let mut moves = self.write(&self.heading);
        for (sku, &units) in units {
            let gone = -i64::from(units);
            moves.push(shift(self.counter(Pool::TransferLines, sku), Delta::on_hand(-gone), Guard::None));
            moves.push(shift(self.counter(Pool::Unsent, sku), Delta::on_hand(gone), Guard::None));
            let by = Delta { on_hand: gone, held: 0, committed: gone };
            let action = Action::Shift(Shift { by, guard: Guard::ON_HAND, occurred_at });
            moves.push(Move { counter: self.cell(sku), action });
            if self.lines.get(sku).is_some_and(|line| line.unsent == units) {
                moves.push(Move { counter: self.counter(Pool::Unsent, sku), action: Action::DELETE });
            }
        }
        moves
    }

    /// Frees the units that have not been sent.
    pub fn cancel(&self) -> Vec<Move> {
        let mut moves = self.write(&Heading { is_closed: true, ..self.heading.clone() });
        for (sku, &units) in &self.unsent() {
            moves.extend(remove(self.counter(Pool::Unsent, sku)));
            moves.push(shift(self.cell(sku), Delta { committed: -i64::from(units), ..Delta::ZERO }, Guard::None));
        }
        moves
    }

    /// For one that has nothing unsent.
    pub fn delete(&self) -> Vec<Move> {
        let mut moves = self.heading.delete(&self.from, &Pool::Transfer(self.id.clone()));
        moves.extend(self.lines.keys().flat_map(|sku| remove(self.counter(Pool::TransferLines, sku))));
        moves
    }

    pub fn unsent(&self) -> BTreeMap<Sku, u32> {
        self.lines.iter().filter(|(_, line)| line.unsent > 0).map(|(sku, line)| (sku.clone(), line.unsent)).collect()
    }

    /// What the receiver's inbound is to expect.
    pub fn expected(&self) -> BTreeMap<Sku, u32> {
        self.lines.iter().map(|(sku, line)| (sku.clone(), line.shipped.saturating_add(line.unsent))).collect()
    }

    fn write(&self, heading: &Heading) -> Vec<Move> {
        heading.write(&self.from, &Pool::Transfer(self.id.clone()))
    }

    fn cell(&self, sku: &Sku) -> Counter {
        Counter::Cell(self.from.clone(), sku.clone())
    }

    fn counter(&self, pool: fn(InboundId) -> Pool, sku: &Sku) -> Counter {
        pool(self.id.clone()).counter(&self.from, sku)
    }
}
