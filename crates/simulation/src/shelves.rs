//! One scenario's counters, and the levels that its orders are planned on.

use foldhash::HashMap;
use jiff::{Timestamp, civil::Date};
use stockroute_journal::{
    CounterState,
    guards::{self, Carry},
};
use stockroute_model::{Action, Channel, Counter, Levels, Shift, Sku, Units, current::Order, supply::Source};
use stockroute_routing::{Incoming, Level, Network, Stock};

use crate::{Inbound, Inputs, OpeningStock};

pub(crate) struct Shelves<'a> {
    network: &'a Network,
    by_sku: HashMap<Sku, Holding>,
    /// Inbounds' lines, days' capacity and customers' purchases.
    others: HashMap<Counter, CounterState>,
    /// The inbounds still to come, with when and to which slot, the next one last.
    due: Vec<(Timestamp, u32, &'a Inbound)>,
    /// It has every booking, and the levels of the last order's SKUs.
    stock: Stock,
}

/// What there is of one SKU, by slot.
#[derive(Default)]
struct Holding {
    cells: Vec<(u32, CounterState)>,
    expected: Vec<Expected>,
}

struct Expected {
    slot: u32,
    source: Source,
    expected_on: Date,
    counter: Counter,
}

impl<'a> Shelves<'a> {
    pub(crate) fn new(network: &'a Network, inputs: &'a Inputs) -> Self {
        let (by_sku, others, due, stock) = Default::default();
        let mut shelves = Self { network, by_sku, others, due, stock };
        for ((warehouse, sku), &OpeningStock { on_hand, promised: committed, safety_stock, unit_cost }) in &inputs.stock
        {
            if let Some(depot) = network.warehouse(warehouse) {
                shelves.cell(depot.slot, sku).levels =
                    Levels { on_hand, committed, safety_stock, unit_cost, ..Levels::default() };
            }
        }
        inputs.inbounds.iter().for_each(|inbound| shelves.expect(inbound));
        shelves.due.sort_by_key(|(time, ..)| std::cmp::Reverse(*time));
        shelves
    }

    /// Receives the inbounds that are due. The units that orders wait for go straight to those.
    pub(crate) fn advance_to(&mut self, now: Timestamp) {
        while let Some((_, slot, inbound)) = self.due.pop_if(|(time, ..)| *time <= now) {
            for sku in inbound.quantities.keys() {
                let counter = Source::Inbound(inbound.id.clone()).pool().counter(&inbound.warehouse, sku);
                let free = self.others.remove(&counter).map_or(0, |line| line.levels.available());
                let on_hand = &mut self.cell(slot, sku).levels.on_hand;
                *on_hand = on_hand.saturating_add(free).min(Units::MAX);
                self.by_sku.entry(sku.clone()).or_default().expected.retain(|one| one.counter != counter);
            }
        }
    }

    /// The levels for an order, which `plan` is given.
    pub(crate) fn with_levels<T>(
        &mut self,
        order: &Order,
        channel: Option<&Channel>,
        wait_until: Option<Date>,
        plan: impl FnOnce(&Stock) -> T,
    ) -> T {
        let network = self.network;
        let may_use = |slot: u32| {
            channel.is_none_or(|channel| network.in_slot(slot).is_some_and(|depot| channel.may_use(&depot.id)))
        };
        let held: Vec<_> = order.skus().into_iter().filter_map(|sku| Some((sku, self.by_sku.get(sku)?))).collect();
        for (sku, Holding { cells, expected }) in &held {
            let level = |(slot, CounterState { levels, .. }): &(u32, CounterState)| Level {
                slot: *slot,
                available: if may_use(*slot) { levels.available() } else { 0 },
                unit_cost: levels.unit_cost,
            };
            self.stock.insert((*sku).clone(), cells.iter().map(level).collect());
            let Some(wait_until) = wait_until else { continue };
            let incoming = |one: &Expected| {
                let available = Some(self.others.get(&one.counter)?.levels.available()).filter(|units| *units > 0)?;
                let level = Level { available, ..level(cells.iter().find(|(slot, _)| *slot == one.slot)?) };
                Some(Incoming { level, source: one.source.clone(), expected_on: one.expected_on })
            };
            let in_time = expected.iter().filter(|one| one.expected_on <= wait_until && may_use(one.slot));
            self.stock.expect((*sku).clone(), in_time.filter_map(incoming).collect());
        }
        let planned = plan(&self.stock);
        held.into_iter()
            .filter(|_| wait_until.is_some())
            .for_each(|(sku, _)| self.stock.expect(sku.clone(), Vec::new()));
        planned
    }

    /// Makes all of a sale's moves, or none if a guard refuses one.
    pub(crate) fn take(&mut self, shifts: &[(Counter, Shift)], now: Timestamp) -> Result<(), guards::Refusal> {
        let mut staged = Vec::with_capacity(shifts.len());
        for (counter, shift) in shifts {
            let mut state = *self.state(counter);
            guards::apply(counter, &mut state, &Action::Shift(*shift), &mut Carry::default(), now)?;
            staged.push(state);
        }
        for ((counter, _), state) in shifts.iter().zip(staged) {
            *self.state(counter) = state;
            if let Counter::Capacity(warehouse, day) = counter
                && let Some(depot) = self.network.warehouse(warehouse)
            {
                self.stock.book(depot.slot, *day, state.levels.committed);
            }
        }
        Ok(())
    }

    fn expect(&mut self, inbound: &'a Inbound) {
        let Some(depot) = self.network.warehouse(&inbound.warehouse) else { return };
        let (slot, source, expected_on) = (depot.slot, Source::Inbound(inbound.id.clone()), inbound.expected_on);
        self.due.push((depot.start_of(expected_on), slot, inbound));
        for (sku, &units) in &inbound.quantities {
            let counter = source.pool().counter(&depot.id, sku);
            self.cell(slot, sku);
            self.others.entry(counter.clone()).or_default().levels.on_hand = units.min(Units::MAX);
            let expected = Expected { slot, source: source.clone(), expected_on, counter };
            self.by_sku.entry(sku.clone()).or_default().expected.push(expected);
        }
    }

    fn state(&mut self, counter: &Counter) -> &mut CounterState {
        let cell = counter.cell().filter(|_| !counter.is_pool());
        match cell.and_then(|(warehouse, sku)| Some((self.network.warehouse(warehouse)?.slot, sku))) {
            Some((slot, sku)) => self.cell(slot, sku),
            None => self.others.entry(counter.clone()).or_default(),
        }
    }

    /// It is made if there is none.
    fn cell(&mut self, slot: u32, sku: &Sku) -> &mut CounterState {
        let cells = &mut self.by_sku.entry(sku.clone()).or_default().cells;
        let place = cells.binary_search_by_key(&slot, |(slot, _)| *slot).unwrap_or_else(|place| {
            cells.insert(place, (slot, CounterState::default()));
            place
        });
        &mut cells[place].1
    }
}
