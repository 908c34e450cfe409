//! Changing a paid order: its address, its service, its date or its lines.
//!
//! An edit has two halves, with planning between them. The first takes the units that it affects out of their shipments,
//! and the second places them again. Only the two together are a step, so the order never lets go of its units.

use jiff::civil::Date;
use stockroute_geography::{Address, Place};

use super::{LinePick, Placement, Reservation, Shipment, Status, StepError, step::cannot};
use crate::{
    Invalid, MAX_ORDER_LINES, PlannedLine, Service,
    current::{OrderLine, StepKind, by_line},
};

/// What is left out stays as it is.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Edit {
    /// As it was given, and as the gazetteer places it.
    pub destination: Option<(Address, Place)>,
    pub service: Option<Service>,
    /// `Some(None)` lifts the date.
    pub deliver_by: Option<Option<Date>>,
    /// `Some(None)` stops waiting.
    pub wait_until: Option<Option<Date>>,
    pub add: Vec<OrderLine>,
    pub remove: Vec<LinePick>,
    /// Lifts the pins of the units that are planned again.
    pub unpin: bool,
    pub force: bool,
}

/// A reservation half-way through an edit.
#[derive(Debug, Clone, PartialEq)]
pub struct Draft {
    pub reservation: Reservation,
    /// The units that are in no shipment yet. A line may stand more than once.
    pub unplaced: Vec<PlannedLine>,
}

impl Reservation {
    /// The first half of an edit.
    pub fn draft(&self, edit: &Edit) -> Result<Draft, StepError> {
        if self.status != Status::Confirmed {
            return Err(cannot(self.status, "edited"));
        }
        if self.order.lines.iter().chain(&edit.add).flat_map(OrderLine::parts).count() > MAX_ORDER_LINES {
            return Err(Invalid::field("add", format_args!("an order has at most {MAX_ORDER_LINES} lines")).into());
        }
        let mut next = self.clone();
        if !edit.remove.is_empty() {
            next.cancel(Some(&edit.remove), edit.force).map_err(named_remove)?;
        }
        if let Some((address, place)) = edit.destination.clone() {
            (next.order.destination, next.destination) = (address, place);
        }
        next.order.service = edit.service.clone().unwrap_or(next.order.service);
        next.order.deliver_by = edit.deliver_by.unwrap_or(next.order.deliver_by);
        next.wait_until = edit.wait_until.unwrap_or(next.wait_until);

        let goes_another_way = next.destination != self.destination || next.order.service != self.order.service;
        let is_affected = |shipment: &&Shipment| {
            let is_too_late = |wanted| shipment.delivers_by.is_none_or(|date| date > wanted);
            let is_beyond = |until| {
                self.wait_of(shipment.number).is_some_and(|wait| wait.is_lost || Some(wait.expected_on) > until)
            };
            let is_ruled_out =
                edit.deliver_by.flatten().is_some_and(is_too_late) || edit.wait_until.is_some_and(is_beyond);
            shipment.is_open() && (is_ruled_out || (goes_another_way && !self.is_pickup(shipment)))
        };
        let mut unplaced = Vec::new();
        for shipment in next.shipments.iter().filter(is_affected).cloned().collect::<Vec<_>>() {
            next.expect_unaccepted(&shipment, edit.force)?;
            let lines = next.unshipped(shipment.number, None)?;
            next.withdraw(shipment.number, &lines)?;
            unplaced.extend(lines);
        }
        next.forget_ended_waits();
        if edit.unpin {
            next.unpin(unplaced.iter().map(|part: &PlannedLine| part.line));
        }
        for line in &edit.add {
            next.order.lines.push(line.clone());
            unplaced.extend(next.order.parts_of(next.order.lines.len() as u32 - 1, line.quantity.get()));
        }
        Ok(Draft { reservation: next, unplaced })
    }

    /// Both halves. An added line that is not placed is one that needs no stock.
    pub(super) fn edit(&mut self, edit: &Edit, placement: Option<Placement>) -> Result<StepKind, StepError> {
        let Draft { reservation: mut next, unplaced } = self.draft(edit)?;
        let placed = placement.as_ref().map(Placement::units).unwrap_or_default();
        for (line, units) in by_line(unplaced.iter().map(|part| (part.line, &part.sku, part.quantity))) {
            match placed.get(&line) {
                Some(all) if *all == units => {}
                None if line as usize >= self.order.lines.len() => {
                    next.untracked.extend(
                        units.into_iter().map(|(sku, units)| PlannedLine::new(line, sku.clone(), units).into()),
                    );
                }
                _ => return Err(Invalid("an edit must place all the units that it affects".into()).into()),
            }
        }
        if let Some(placement) = placement {
            let (made_before, plan) = (next.shipments_made, &placement.plan);
            let whole_proof = next.deliveries().next().is_none().then_some((plan.optimal, plan.lower_bound));
            let keeps_a_shipment = next.shipments.iter().any(Shipment::is_open);
            next.place(placement);
            next.withdraw_proof();
            (next.optimal, next.lower_bound) = whole_proof.unwrap_or((next.optimal, next.lower_bound));
            next.promise_again(made_before, keeps_a_shipment && edit.deliver_by.flatten().is_none());
        }
        *self = next;
        Ok(StepKind::Edited)
    }

    /// The customer has agreed to the new shipments' dates. One that `stays` late for another reason is still shown so.
    fn promise_again(&mut self, made_before: u32, stays: bool) {
        let new = self.shipments.iter().filter(|shipment| shipment.number > made_before);
        if stays {
            let latest = new.filter_map(|shipment| shipment.delivers_by).max();
            self.promised_by = self.promised_by.and(self.promised_by.max(latest));
        } else {
            (self.promised_by, self.left_late) = (self.delivers_by(), false);
        }
    }
}

/// A complaint about a cancel's `lines` is here one about `remove`.
fn named_remove(error: StepError) -> StepError {
    match error {
        StepError::Invalid(Invalid(complaint)) => Invalid(complaint.replacen("lines", "remove", 1)).into(),
        other => other,
    }
}
