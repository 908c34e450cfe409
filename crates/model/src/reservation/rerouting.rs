//! Taking unshipped units from one warehouse and giving them to others.

use serde::{Deserialize, Serialize};

use super::{Rejection, Reservation, Shipment, StepError, remember};
use crate::{
    Claims, Counter, Delta, Invalid, PlannedLine, Sku, WarehouseId,
    current::{Plan, PlannedShipment, StepKind, UnitsByLine, by_line, units_at},
};

/// Where some of an order's units go.
#[derive(Debug, Clone, PartialEq)]
pub struct Placement {
    /// Its lines are numbered as in the order.
    pub plan: Plan,
    /// The shipments that it was planned to add to, and so pays no fixed cost for.
    pub joins: Vec<u32>,
}

/// A warehouse's rejection of some units, and where they go instead.
#[derive(Debug, Clone, PartialEq)]
pub struct Reroute {
    pub rejection: Rejection,
    /// The units that the warehouse has on its books and not on its shelf. They are written off.
    pub missing: Vec<(Sku, u32)>,
    pub unpin: bool,
    /// Rejected units that it does not place are cancelled.
    pub placement: Option<Placement>,
}

/// A move of some of a shipment's units, through no fault of its warehouse.
#[derive(Debug, Clone, PartialEq)]
pub struct Relocation {
    pub shipment: u32,
    pub lines: Vec<PlannedLine>,
    pub force: bool,
    pub placement: Placement,
}

/// A shipment from which an edit or a move took all that it had still to send. It lets its warehouse be told.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Withdrawal {
    pub shipment: u32,
    pub warehouse: WarehouseId,
}

impl Placement {
    /// The units that it places of each of an order's lines.
    pub(super) fn units(&self) -> UnitsByLine<'_> {
        let parts = self.plan.shipments.iter().flat_map(|shipment| &shipment.lines);
        by_line(parts.map(|part| (part.line, &part.sku, part.quantity)))
    }
}

impl Reservation {
    pub(super) fn reroute(&mut self, reroute: Reroute, shelves: &mut Claims) -> Result<StepKind, StepError> {
        let Reroute { rejection, missing, unpin, placement } = reroute;
        let placement = placement.filter(|placement| !placement.plan.shipments.is_empty());
        let placed = placement.as_ref().map(Placement::units).unwrap_or_default();
        self.take_out(rejection.shipment, &rejection.lines, |part| units_at(&placed, part.line, &part.sku))?;

        for (sku, units) in missing {
            *shelves.entry(Counter::Cell(rejection.warehouse.clone(), sku)).or_default() +=
                -Delta::on_hand(units.into());
        }
        if unpin {
            self.unpin(rejection.lines.iter().map(|line| line.line));
        }
        self.rejections.push(rejection);
        let kind = if placement.is_some() { StepKind::Rerouted } else { StepKind::Cancelled };
        placement.into_iter().for_each(|placement| self.place(placement));
        self.withdraw_proof();
        Ok(kind)
    }

    pub(super) fn relocate(&mut self, relocation: Relocation) -> Result<StepKind, StepError> {
        self.unpin(relocation.lines.iter().map(|line| line.line));
        for planned in relocation.placement.plan.shipments.iter().filter(|planned| planned.pickup) {
            for moved in &planned.lines {
                let line = self.order.lines.get_mut(moved.line as usize);
                line.into_iter().for_each(|line| line.pickup = Some(planned.warehouse.clone()));
            }
        }
        self.send_another_way(relocation).map(|()| StepKind::Moved)
    }

    pub(super) fn send_another_way(&mut self, relocation: Relocation) -> Result<(), StepError> {
        let Relocation { shipment, lines, force, placement } = relocation;
        self.expect_unaccepted(self.shipment(shipment)?, force)?;
        let placed = placement.units();
        if lines.iter().any(|part| units_at(&placed, part.line, &part.sku) != part.quantity) {
            return Err(Invalid("a move must place all the units that it takes".into()).into());
        }
        self.withdraw(shipment, &lines)?;
        self.place(placement);
        self.withdraw_proof();
        Ok(())
    }

    /// Takes units out of a shipment, all of which are to be placed again.
    pub(super) fn withdraw(&mut self, number: u32, lines: &[PlannedLine]) -> Result<(), StepError> {
        let warehouse = self.shipment(number)?.warehouse.clone();
        self.take_out(number, lines, |_| u32::MAX)?;
        if !self.shipment(number).is_ok_and(Shipment::is_open) {
            remember(&mut self.withdrawals, Withdrawal { shipment: number, warehouse });
        }
        Ok(())
    }

    /// Which of the shipments a planned one is added to, if it may join those with these numbers.
    pub fn joined_by(&self, planned: &PlannedShipment, joins: &[u32]) -> Option<usize> {
        self.shipments.iter().position(|own| {
            own.warehouse == planned.warehouse
                && own.is_open()
                && joins.contains(&own.number)
                && planned.awaits.is_none()
                && self.is_pickup(own) == planned.pickup
                && self.carrier_of(own.number) == planned.carrier.as_ref()
        })
    }

    pub(super) fn place(&mut self, Placement { plan, joins }: Placement) {
        for planned in plan.shipments {
            match self.joined_by(&planned, &joins) {
                Some(index) => {
                    self.consign(self.shipments[index].number, &planned);
                    self.shipments[index].absorb(planned);
                }
                None => self.add_shipment(planned),
            }
        }
    }

    pub(super) fn unpin(&mut self, lines: impl Iterator<Item = u32>) {
        for line in lines {
            self.order.lines.get_mut(line as usize).into_iter().for_each(|line| line.warehouse = None);
        }
    }

    /// The proof was about the first plan.
    pub(super) fn withdraw_proof(&mut self) {
        (self.optimal, self.lower_bound) = (false, self.lower_bound.min(self.cost()));
    }

    /// `placed` gives the most of a line's units that go elsewhere. The rest stay in the shipment, as cancelled.
    pub(super) fn take_out(
        &mut self,
        number: u32,
        lines: &[PlannedLine],
        placed: impl Fn(&PlannedLine) -> u32,
    ) -> Result<(), StepError> {
        let source = self.shipment_mut(number)?;
        for taken in lines {
            let line = source.lines.iter_mut().find(|line| line.line == taken.line && line.sku == taken.sku);
            let line = line.filter(|line| line.open() >= taken.quantity).ok_or(StepError::NoSuchShipment)?;
            let moved = placed(taken).min(taken.quantity);
            line.quantity -= moved;
            line.cancelled += taken.quantity - moved;
            let each = line.each;
            source.deduct(each, taken.quantity);
        }
        source.lines.retain(|line| line.quantity > 0);
        if source.lines.is_empty() {
            self.shipments.retain(|shipment| shipment.number != number);
            self.acceptances.retain(|acceptance| acceptance.shipment != number);
            self.consignments.retain(|consignment| consignment.shipment != number);
            self.pickups.retain(|pickup| pickup.shipment != number);
        }
        Ok(())
    }
}
