//! Shipments whose units are not on the shelf yet.
//!
//! Such a shipment claims a pool in place of its cells. When its units arrive it is *served*, and claims the cells.
//! A kit that waits for one part claims its other parts from the cells all along.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Placement, Reservation, Shipment, ShipmentLine, StepError};
use crate::{
    Claims, Counter, Delta, Guard, PlannedLine, Shift, Sku, UnitPrice,
    current::{Plan, PlannedPart, PlannedShipment, StepKind, by_line, units_at},
    supply::{Pool, Source},
};

/// What one shipment waits for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wait {
    pub shipment: u32,
    pub source: Source,
    pub expected_on: Date,
    /// Some of its units will not come, and no other way to send them has been found.
    pub is_lost: bool,
    /// The parts of its kits that it does not wait for, in the order of line and SKU.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub on_shelf: Vec<PlannedLine>,
}

/// When a shipment leaves and arrives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dates {
    pub ships_on: Date,
    pub delivers_by: Option<Date>,
    /// The warehouse's daily capacity, in which it takes a place.
    pub capacity: Option<u32>,
}

/// Units that have come for a waiting shipment.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Serving {
    pub shipment: u32,
    /// The most that it may have of each SKU.
    pub units: BTreeMap<Sku, u32>,
    pub dates: Dates,
}

impl Wait {
    /// None if the shipment has all its units on the shelf.
    pub(super) fn of(shipment: u32, planned: &PlannedShipment) -> Option<Self> {
        let (source, expected_on) = planned.awaits.clone().zip(planned.expected_on)?;
        let there = |part: &PlannedPart| PlannedLine::new(part.line, part.sku.clone(), part.on_shelf);
        let on_shelf = planned.lines.iter().filter(|part| part.on_shelf > 0).map(there).collect();
        let is_waiting = planned.lines.iter().any(|part| part.on_shelf < part.quantity);
        is_waiting.then_some(Self { shipment, source, expected_on, is_lost: false, on_shelf })
    }

    /// The unshipped units of one of its shipment's lines that are not on the shelf yet.
    pub fn awaited(&self, line: &ShipmentLine) -> u32 {
        line.open().saturating_sub(self.place_of(line.line, &line.sku).map_or(0, |place| self.on_shelf[place].quantity))
    }

    fn place_of(&self, line: u32, sku: &Sku) -> Option<usize> {
        self.on_shelf.binary_search_by_key(&(line, sku), |part| (part.line, &part.sku)).ok()
    }
}

impl Reservation {
    pub fn wait_of(&self, shipment: u32) -> Option<&Wait> {
        self.waits.iter().find(|wait| wait.shipment == shipment)
    }

    /// A shipment that is held or sold and still waits, with what for.
    pub fn waiting(&self, number: u32) -> Option<(&Shipment, &Wait)> {
        let shipment = self.shipments.iter().find(|shipment| shipment.number == number && self.is_due(shipment))?;
        Some((shipment, self.wait_of(number)?))
    }

    /// What must leave a waiting shipment when so many of each SKU will not come: those units, with the rest of their
    /// kits, and all of a line that may not be split.
    pub fn lost_with(&self, shipment: &Shipment, wait: &Wait, units: &BTreeMap<Sku, u32>) -> Vec<PlannedLine> {
        let (mut left, mut lost) = (units.clone(), Vec::new());
        for parts in shipment.lines.chunk_by(|a, b| a.line == b.line) {
            let lacks = |part: &ShipmentLine| wait.awaited(part).min(left.get(&part.sku).copied().unwrap_or(0));
            let line = &self.order.lines[parts[0].line as usize];
            let touched = line.units_having(|sku| parts.iter().find(|part| part.sku == *sku).map_or(0, lacks));
            for (part, units) in self.parts_of_units(parts, if touched > 0 && !line.split { u32::MAX } else { touched })
            {
                left.entry(part.sku.clone())
                    .and_modify(|left| *left = left.saturating_sub(units.min(wait.awaited(part))));
                lost.push(PlannedLine { line: part.line, sku: part.sku.clone(), quantity: units, each: part.each });
            }
        }
        lost
    }

    /// What can leave a waiting shipment when so many of each SKU have come: whole kits, and a line that may not be
    /// split only if it is all there.
    fn ready_with(&self, shipment: &Shipment, wait: &Wait, units: &BTreeMap<Sku, u32>) -> Vec<PlannedPart> {
        let (mut left, mut ready) = (units.clone(), Vec::new());
        for parts in shipment.lines.chunk_by(|a, b| a.line == b.line) {
            let (line, on_shelf) =
                (&self.order.lines[parts[0].line as usize], |part: &ShipmentLine| part.open() - wait.awaited(part));
            let there = |part: &ShipmentLine| on_shelf(part).saturating_add(left.get(&part.sku).copied().unwrap_or(0));
            let lacking = |sku: &Sku| parts.iter().find(|part| part.sku == *sku && there(part) < part.open());
            let whole = match line.parts().any(|(sku, _)| lacking(sku).is_some()) {
                false => u32::MAX,
                true if line.split => line.whole_units(|sku| lacking(sku).map_or(u32::MAX, there)),
                true => 0,
            };
            for (part, quantity) in self.parts_of_units(parts, whole) {
                let on_shelf = on_shelf(part).min(quantity);
                left.entry(part.sku.clone()).and_modify(|left| *left = left.saturating_sub(quantity - on_shelf));
                ready.push(PlannedPart {
                    line: part.line,
                    sku: part.sku.clone(),
                    quantity,
                    kit: None,
                    each: part.each,
                    on_shelf,
                });
            }
        }
        ready
    }

    /// The unshipped units that so many units of an order's line have in each of its `parts`.
    fn parts_of_units<'a>(&self, parts: &'a [ShipmentLine], units: u32) -> Vec<(&'a ShipmentLine, u32)> {
        let wanted: Vec<_> = self.order.parts_of(parts[0].line, units).collect();
        let wanted = by_line(wanted.iter().map(|part| (part.line, &part.sku, part.quantity)));
        let found = parts.iter().map(|part| (part, part.open().min(units_at(&wanted, part.line, &part.sku))));
        found.filter(|(_, units)| *units > 0).collect()
    }

    pub(super) fn expect_on_shelf(&self, shipment: u32, step: &str) -> Result<(), StepError> {
        let Some(Wait { source, expected_on, .. }) = self.wait_of(shipment) else { return Ok(()) };
        let what = if *source == Source::Backorder { "a backorder".into() } else { format!("the inbound {source}") };
        Err(StepError::InvalidState(format!(
            "the shipment waits for {what}, expected on {expected_on}, and cannot be {step} until its units are received"
        )))
    }

    /// Units that an edit has planned again, and that still wait for what they had lost, have still lost it.
    pub(super) fn keep_losses(&mut self, before: &Self) {
        let place = |of: &Self, wait: &Wait| {
            of.waiting(wait.shipment).map(|(one, wait)| (one.warehouse.clone(), wait.source.clone()))
        };
        let lost: Vec<_> =
            before.waits.iter().filter(|wait| wait.is_lost).filter_map(|wait| place(before, wait)).collect();
        for index in 0..self.waits.len() {
            let is_new = before.wait_of(self.waits[index].shipment).is_none();
            self.waits[index].is_lost |=
                is_new && place(self, &self.waits[index]).is_some_and(|place| lost.contains(&place));
        }
    }

    /// A shipment gives up the units that it waits for before those that are on the shelf.
    pub(super) fn forget_ended_waits(&mut self) {
        self.waits.retain_mut(|wait| {
            let Some(shipment) = self.shipments.iter().find(|shipment| shipment.number == wait.shipment) else {
                return false;
            };
            let there =
                |line: &ShipmentLine| PlannedLine::new(line.line, line.sku.clone(), line.open() - wait.awaited(line));
            if !wait.on_shelf.is_empty() {
                wait.on_shelf = shipment.lines.iter().map(there).filter(|part| part.quantity > 0).collect();
            }
            shipment.lines.iter().any(|line| wait.awaited(line) > 0)
        });
    }

    /// A shipment that gets all its units stops waiting. Otherwise they leave it, for a shipment that can be sent, unless
    /// that would split a line or pass `max_shipments`: then they stay set aside until the rest has come.
    pub(super) fn serve(&mut self, serving: &Serving, shelves: &mut Claims) -> Result<StepKind, StepError> {
        let Some((shipment, wait)) = self.waiting(serving.shipment) else { return Ok(StepKind::Served) };
        let (lines, shipment, source) =
            (self.ready_with(shipment, wait, &serving.units), shipment.clone(), wait.source.clone());
        let is_whole = lines.iter().map(|line| u64::from(line.quantity)).sum::<u64>()
            == shipment.lines.iter().map(|line| u64::from(line.open())).sum::<u64>();
        let carrier = self.carrier_of(shipment.number);
        let goes_alike = |ready: &&Shipment| {
            ready.warehouse == shipment.warehouse && !self.is_pickup(ready) && self.carrier_of(ready.number) == carrier
        };
        let joins: Vec<_> = self.joinable().filter(goes_alike).map(|ready| ready.number).collect();
        let is_full = self.order.max_shipments.is_some_and(|most| self.sendings().count() >= most as usize);
        if lines.iter().all(|part| part.on_shelf == part.quantity) || (!is_whole && joins.is_empty() && is_full) {
            return Ok(StepKind::Served);
        }
        if let Source::Inbound(id) = &source {
            for (line, pool) in
                lines.iter().flat_map(|line| [(line, Pool::Incoming as fn(_) -> _), (line, Pool::Arrived)])
            {
                let counter = pool(id.clone()).counter(&shipment.warehouse, &line.sku);
                *shelves.entry(counter).or_default() += -Delta::on_hand((line.quantity - line.on_shelf).into());
            }
        }
        if is_whole {
            self.waits.retain(|wait| wait.shipment != shipment.number);
            self.shipment_mut(shipment.number)?.redate(serving.dates);
        } else {
            for wait in self.waits.iter_mut().filter(|wait| wait.shipment == shipment.number) {
                for part in &lines {
                    if let Some(place) = wait.place_of(part.line, &part.sku) {
                        wait.on_shelf[place].quantity -= part.on_shelf;
                    }
                }
            }
            let leaving: Vec<_> = lines.iter().cloned().map(PlannedLine::from).collect();
            let part = self.part_of(&shipment, lines, serving.dates, joins.is_empty());
            self.take_out(shipment.number, &leaving, |_| u32::MAX)?;
            let plan = Plan::new(vec![part], self.destination.clone());
            self.place(Placement { plan, joins });
            self.withdraw_proof();
        }
        Ok(StepKind::Served)
    }

    pub(super) fn reschedule(&mut self, next: Wait, dates: Option<Dates>) -> Result<StepKind, StepError> {
        let is_same = |wait: &&mut Wait| (wait.shipment, &wait.source) == (next.shipment, &next.source);
        let Some(wait) = self.waits.iter_mut().find(is_same) else { return Ok(StepKind::Rescheduled) };
        let (number, is_newly_lost) = (next.shipment, next.is_lost && !wait.is_lost);
        *wait = next;
        if let Some(dates) = dates {
            self.shipment_mut(number)?.redate(dates);
        }
        Ok(if is_newly_lost { StepKind::SupplyLost } else { StepKind::Rescheduled })
    }

    /// Some of a shipment's units as a shipment from the shelf. One that is a parcel of its own pays the same fixed cost,
    /// and until it is weighed again the same price from a card.
    fn part_of(&self, whole: &Shipment, lines: Vec<PlannedPart>, dates: Dates, is_own_parcel: bool) -> PlannedShipment {
        let price = |of: fn(UnitPrice) -> u64, in_all: u64| {
            let sum =
                |sum: u64, (each, units): (UnitPrice, u32)| sum.saturating_add(of(each).saturating_mul(units.into()));
            let fixed = in_all.saturating_sub(whole.lines.iter().map(|line| (line.each, line.open())).fold(0, sum));
            let own =
                lines.iter().map(|line| (line.each, line.quantity)).fold(if is_own_parcel { fixed } else { 0 }, sum);
            own.min(in_all)
        };
        let mut part = PlannedShipment {
            cost: price(|each| each.0, whole.cost),
            shipping_cost: price(|each| each.1, whole.shipping_cost),
            transit_days: whole.transit_days,
            delivers_by: dates.delivers_by,
            capacity: dates.capacity,
            carrier: self.carrier_of(whole.number).cloned(),
            lines,
            ..PlannedShipment::new(whole.warehouse.clone(), whole.service.clone(), whole.distance_km, dates.ships_on)
        };
        if let Some(weighing) = self.weighing_of(whole.number).filter(|_| is_own_parcel) {
            part.set_weighing(weighing.clone());
        }
        part
    }
}

impl Shipment {
    fn redate(&mut self, Dates { ships_on, delivers_by, capacity }: Dates) {
        (self.ships_on, self.delivers_by, self.capacity) = (ships_on, delivers_by, capacity);
    }
}

/// An inbound's units are the order's if they have arrived, even on a shelf that is short. A backorder's must have been
/// set aside.
pub(super) fn guard_handover(shifts: &mut [(Counter, Shift)]) {
    let has_arrived = |counter: &Counter| matches!(counter.pool(), Some((_, Pool::Arrived(_), _)));
    let of_cells = if shifts.iter().any(|(counter, _)| has_arrived(counter)) { Guard::None } else { Guard::SET_ASIDE };
    for (counter, shift) in shifts {
        if has_arrived(counter) {
            shift.guard = Guard::Unpromised;
        } else if counter.cell().is_some() && shift.guard == Guard::Stock {
            shift.guard = of_cells;
        }
    }
}
