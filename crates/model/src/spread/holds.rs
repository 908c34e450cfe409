//! All that a step does differently for a hold that has units from a shard.
//!
//! A new hold may *draw* on a shard. Its next step, unless that only extends or ends it, *hands* those units *over* to
//! the cell. The rest of the model calls these methods, each of which changes nothing for any other reservation.

use super::{Draw, Part};
use crate::{
    Counter, Delta, Guard, Shift, Sku, WarehouseId,
    current::{Reservation, StepKind, Transition},
};

impl Transition {
    /// Makes a new hold take its units of a cell from a shard.
    pub fn draw(&mut self, draw: Draw) {
        let is_the_cell = |counter: &Counter| counter.cell() == Some((&draw.warehouse, &draw.sku));
        if let Some((counter, _)) = self.shifts.iter_mut().find(|(counter, _)| is_the_cell(counter)) {
            *counter = draw.allowance();
            self.reservation.draws.push(draw);
        }
    }
}

impl Reservation {
    /// The counter that it has its units of a cell from: the cell itself, or a shard's allowance.
    pub(crate) fn source_of(&self, warehouse: &WarehouseId, sku: &Sku) -> Counter {
        let draw = self.draws.iter().find(|draw| draw.warehouse == *warehouse && draw.sku == *sku);
        draw.map_or_else(|| Counter::Cell(warehouse.clone(), sku.clone()), Draw::allowance)
    }

    /// Makes the cells its sources again, as they are after any step but an extension.
    pub(crate) fn reset_sources(&mut self, step: StepKind) {
        if step != StepKind::Extended {
            self.draws.clear();
        }
    }

    /// Adds the handover to the shifts of a step that leads to `after`. `shift` gives a change its usual guard.
    pub(crate) fn hand_over(
        &self,
        after: &Self,
        shifts: &mut Vec<(Counter, Shift)>,
        shift: impl Fn(&Counter, Delta) -> Shift,
    ) {
        if self.draws.is_empty() || !after.draws.is_empty() || !after.is_open() {
            return;
        }
        for (counter, claim) in self.claims() {
            let Counter::Shard(warehouse, sku, ..) = &counter else { continue };
            // The units leave their shard for good, and the cell has counted them as held since it lent them. So the
            // cell may not change at all, but it keeps its shift, as its partition must get a leg.
            let cell = Counter::Cell(warehouse.clone(), sku.clone());
            for (counter, mut by) in [(counter.clone(), Delta::on_hand(-claim.held)), (cell, -claim)] {
                by += shifts
                    .extract_if(.., |(other, _)| *other == counter)
                    .next()
                    .map_or(Delta::ZERO, |(_, shift)| shift.by);
                let usual = shift(&counter, by);
                shifts
                    .push((counter, if by.committed > 0 { Shift { guard: Guard::Takeover, ..usual } } else { usual }));
            }
        }
        shifts.sort_by(|one, other| one.0.cmp(&other.0));
    }
}

impl Shift {
    /// Turns the shift that a leg would make when it is prepared into the shifts that it does make.
    ///
    /// Until home decides a sale of drawn units, the hold may end and its shard give those units back. So the cell goes
    /// on counting them as held while it also counts them as committed, and notes how many as *pledged*.
    pub(crate) fn while_undecided(self, counter: &Counter) -> impl Iterator<Item = (Counter, Self)> + use<> {
        let (Guard::Takeover, Counter::Cell(warehouse, sku)) = (self.guard, counter) else {
            return [None, Some((counter.clone(), self))].into_iter().flatten();
        };
        let units = -self.by.held;
        let pledge = Self { by: Delta { committed: units, ..Delta::ZERO }, guard: Guard::None, occurred_at: None };
        let sale = Self { by: Delta { held: 0, ..self.by }, guard: Guard::Credit(units as u32), ..self };
        let pledged = Counter::Shard(warehouse.clone(), sku.clone(), 0, Part::Pledged);
        [Some((pledged, pledge)), Some((counter.clone(), sale))].into_iter().flatten()
    }
}
