//! Units that a warehouse expects: a purchase order, or the far end of a transfer.

use std::collections::{BTreeMap, BTreeSet};

use jiff::{Timestamp, civil::Date};

use super::{Heading, Pool, Pools, StockState, remove, set_quantity, shift};
use crate::{Action, Counter, Delta, Guard, InboundId, Levels, Move, Shift, Sku, WarehouseId};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Inbound {
    pub warehouse: WarehouseId,
    pub id: InboundId,
    pub heading: Heading,
    pub lines: BTreeMap<Sku, InboundLine>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct InboundLine {
    pub quantity: u32,
    pub received: u32,
    /// What is still to come. Nothing is, once the inbound is closed.
    pub outstanding: u32,
    incoming: Levels,
    arrived: Levels,
}

/// Units that have come.
#[derive(Debug, Clone)]
pub struct Receipt {
    pub units: BTreeMap<Sku, u32>,
    pub state: StockState,
    pub occurred_at: Option<Timestamp>,
}

impl Inbound {
    /// One that has not been stored, and has no lines yet.
    pub fn new(warehouse: &WarehouseId, id: &InboundId, heading: Heading) -> Self {
        Self { warehouse: warehouse.clone(), id: id.clone(), heading, lines: BTreeMap::new() }
    }

    pub fn read(warehouse: &WarehouseId, id: &InboundId, pools: &Pools) -> Option<Self> {
        let heading = Heading::read(pools, &Pool::Inbound(id.clone()))?;
        let skus = pools.get(&Pool::InboundLines(id.clone())).into_iter().flat_map(BTreeMap::keys);
        let lines = skus.map(|sku| (sku.clone(), InboundLine::read(id, &heading, sku, pools))).collect();
        Some(Self { warehouse: warehouse.clone(), id: id.clone(), heading, lines })
    }

    /// Whether it expects just these quantities, and nothing of any other SKU.
    pub fn has_quantities(&self, quantities: &BTreeMap<Sku, u32>) -> bool {
        let own = self.lines.iter().map(|(sku, line)| (sku, line.quantity)).filter(|(_, units)| *units > 0);
        own.eq(quantities.iter().map(|(sku, units)| (sku, *units)).filter(|(_, units)| *units > 0))
    }

    pub fn quantities(&self) -> BTreeMap<Sku, u32> {
        self.lines.iter().map(|(sku, line)| (sku.clone(), line.quantity)).collect()
    }

    /// The moves that give it these quantities, this day and this state. Orders that lose their units by that keep their
    /// claims, and leave the pool short.
    pub fn revise(&self, quantities: &BTreeMap<Sku, u32>, expected_on: Date, is_closed: bool) -> Vec<Move> {
        let mut moves = self.write(&Heading { expected_on, is_closed, ..self.heading.clone() });
        for sku in self.lines.keys().chain(quantities.keys()).collect::<BTreeSet<_>>() {
            let (line, quantity) = (self.line(sku), quantities.get(sku).copied().unwrap_or(0));
            if quantity != line.quantity {
                moves.push(set_quantity(self.counter(Pool::InboundLines, sku), quantity));
            }
            let outstanding = if is_closed { 0 } else { quantity.saturating_sub(line.received) };
            let more = i64::from(outstanding) - i64::from(line.outstanding);
            if more != 0 {
                moves.push(shift(self.counter(Pool::Incoming, sku), Delta::on_hand(more), Guard::None));
            }
            if more > 0 {
                // This makes the cell, which is where users see what is incoming.
                moves.push(shift(Counter::Cell(self.warehouse.clone(), sku.clone()), Delta::ZERO, Guard::None));
            }
        }
        moves
    }

    /// Shelves units, and makes the shelf owe the waiting orders theirs.
    ///
    /// It is refused if more orders have come to wait since the inbound was read. With `for_any_crowd` it cannot be: all
    /// the units are owed, until [`Self::free_surplus`] gives up those that nobody waits for.
    pub fn receive(&self, Receipt { units, state, occurred_at }: &Receipt, for_any_crowd: bool) -> Vec<Move> {
        let mut moves = self.write(&self.heading);
        for (sku, &units) in units {
            let line = self.line(sku);
            let is_being_served = line.incoming.on_hand != line.outstanding;
            let owed = match state.is_sellable() {
                true if for_any_crowd || is_being_served => units,
                true => units.min(line.promised()),
                false => 0,
            };
            let by = Delta::on_hand(i64::from(owed) - i64::from(units.min(line.outstanding)));
            let as_read = i64::from(line.incoming.on_hand) + i64::from(line.promised()) + by.on_hand;
            let guard = match u32::try_from(as_read) {
                Ok(limit) if state.is_sellable() && owed < units => Guard::Limit(limit),
                _ => Guard::None,
            };
            moves.push(shift(self.counter(Pool::Incoming, sku), by, guard));
            if owed > 0 {
                moves.push(shift(self.counter(Pool::Arrived, sku), Delta::on_hand(owed.into()), Guard::Forced));
            }
            let by = Delta::on_hand(units.into());
            moves.push(shift(self.counter(Pool::InboundLines, sku), by, Guard::Forced));
            let action = Action::Shift(Shift { by, guard: Guard::Forced, occurred_at: *occurred_at });
            moves.push(Move { counter: state.counter(&self.warehouse, sku), action });
        }
        moves
    }

    /// Takes units that are free on the shelf as having arrived, in place of those that will not come.
    pub fn make_up(&self, free: &BTreeMap<Sku, u32>) -> Vec<Move> {
        let mut moves = Vec::new();
        for (sku, &free) in free {
            let line = self.line(sku);
            let units = i64::from(free.min(line.short()));
            if units > 0 {
                moves.push(shift(
                    self.counter(Pool::Incoming, sku),
                    Delta::on_hand(units),
                    Guard::Flow(line.incoming.flow),
                ));
                moves.push(shift(self.counter(Pool::Arrived, sku), Delta::on_hand(units), Guard::Forced));
                // Holding them proves that they are free. They are set aside as that hold is given up.
                let (cell, hold) =
                    (Counter::Cell(self.warehouse.clone(), sku.clone()), Delta { held: units, ..Delta::ZERO });
                moves.extend([shift(cell.clone(), hold, Guard::Stock), shift(cell, -hold, Guard::None)]);
            }
        }
        moves
    }

    /// Puts on sale the arrived units that no order waits for, and deletes the counters that have done their work.
    pub fn free_surplus(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for (sku, line) in &self.lines {
            let [incoming, arrived] = [Pool::Incoming, Pool::Arrived].map(|pool| self.counter(pool, sku));
            let surplus = line.arrived().saturating_sub(line.promised());
            if surplus > 0 {
                let by = Delta::on_hand(-i64::from(surplus));
                moves.push(shift(arrived.clone(), by, Guard::Flow(line.arrived.flow)));
                moves.push(shift(incoming.clone(), by, Guard::Unpromised));
            }
            // `Arrived` stays while more may come, as its `flow` must not begin again under the guard above.
            if line.incoming.version > 0 && line.incoming.on_hand == surplus && line.promised() == 0 {
                moves.extend([incoming, arrived].map(|counter| Move { counter, action: Action::DELETE }));
            }
        }
        moves
    }

    /// Whether nothing more is to come, and no order waits for it.
    pub fn is_finished(&self) -> bool {
        self.lines.values().all(|line| line.incoming.on_hand == 0 && line.promised() == 0)
    }

    /// For one that is finished.
    pub fn delete(&self) -> Vec<Move> {
        let mut moves = self.heading.delete(&self.warehouse, &Pool::Inbound(self.id.clone()));
        for sku in self.lines.keys() {
            moves.extend(remove(self.counter(Pool::InboundLines, sku)));
            let emptied = [Pool::Incoming, Pool::Arrived].map(|pool| self.counter(pool, sku));
            moves.extend(emptied.map(|counter| Move { counter, action: Action::DELETE }));
        }
        moves
    }

    pub fn line(&self, sku: &Sku) -> InboundLine {
        self.lines.get(sku).copied().unwrap_or_default()
    }

    fn write(&self, heading: &Heading) -> Vec<Move> {
        heading.write(&self.warehouse, &Pool::Inbound(self.id.clone()))
    }

    fn counter(&self, pool: fn(InboundId) -> Pool, sku: &Sku) -> Counter {
        pool(self.id.clone()).counter(&self.warehouse, sku)
    }
}

impl InboundLine {
    pub fn read(id: &InboundId, heading: &Heading, sku: &Sku, pools: &Pools) -> Self {
        let [line, incoming, arrived] =
            [Pool::InboundLines, Pool::Incoming, Pool::Arrived].map(|pool| pool(id.clone()).levels(pools, sku));
        let (quantity, received) = (line.safety_stock, line.on_hand);
        let outstanding = if heading.is_closed { 0 } else { quantity.saturating_sub(received) };
        Self { quantity, received, outstanding, incoming, arrived }
    }

    /// The units that orders wait for.
    pub fn promised(&self) -> u32 {
        self.incoming.held.saturating_add(self.incoming.committed)
    }

    /// Those of them that are on the shelf, and only have to be handed over.
    pub fn arrived(&self) -> u32 {
        self.arrived.on_hand
    }

    /// Those of them that will not come.
    pub fn short(&self) -> u32 {
        self.incoming.short()
    }

    /// What another order could wait for.
    pub fn available(&self) -> u32 {
        self.incoming.available()
    }
}
