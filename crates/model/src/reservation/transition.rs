//! The result of a step: the next version, and the moves that must succeed for it to exist.

use jiff::{SignedDuration, Timestamp, civil::Date};

use super::{Pickup, Quota, Reservation, Shipment, Status, Wait};
use crate::{
    Claims, Counter, Delta, Guard, Label, PlannedLine, ReservationId, Shift,
    current::{Order, Plan, PlannedShipment, StepKind},
    supply::Pool,
};

#[derive(Debug, Clone, PartialEq)]
pub struct Transition {
    pub reservation: Reservation,
    pub shifts: Vec<(Counter, Shift)>,
    pub event: StepKind,
    pub window: Window,
}

/// When a transition may land, by Redis's clock.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Window {
    pub from: Option<Timestamp>,
    pub until: Option<Timestamp>,
}

/// What a checkout asks of a new reservation beside the order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Terms {
    /// With none, the order is sold in one step.
    pub hold_for: Option<SignedDuration>,
    pub reference: Option<Label>,
    pub customer: Option<Label>,
    pub quotas: Vec<Quota>,
}

impl Transition {
    /// Makes a new sale one that another system has made already. No lack of stock, capacity or allowance can undo that.
    pub fn into_import(mut self, promised_by: Option<Date>) -> Self {
        self.shifts.iter_mut().for_each(|(_, shift)| shift.guard = Guard::None);
        self.reservation.promised_by = promised_by.or(self.reservation.promised_by);
        Self { event: StepKind::Imported, ..self }
    }
}

impl Reservation {
    /// The transition that brings a reservation into being.
    pub fn create(id: ReservationId, order: Order, plan: Plan, terms: Terms, now: Timestamp) -> Transition {
        let (status, event) = match terms.hold_for {
            Some(_) => (Status::Held, StepKind::Held),
            None => (Status::Confirmed, StepKind::Confirmed),
        };
        let mut reservation = Self {
            id,
            status,
            version: 1,
            reference: terms.reference,
            customer: terms.customer,
            created_at: now,
            expires_at: terms.hold_for.map(|ttl| later(now, ttl)),
            order,
            destination: plan.destination.clone(),
            optimal: false,
            lower_bound: 0,
            shipments: Vec::new(),
            shipments_made: 0,
            untracked: Vec::new(),
            unfilled: Vec::new(),
            rejections: Vec::new(),
            quotas: terms.quotas,
            draws: Vec::new(),
            promised_by: None,
            keep_promise: false,
            left_late: false,
            replaces: None,
            paused: false,
            pause_reason: None,
            acceptances: Vec::new(),
            withdrawals: Vec::new(),
            returns: Vec::new(),
            wait_until: None,
            waits: Vec::new(),
            consignments: Vec::new(),
            pickups: Vec::new(),
            channel: None,
            allotments: Vec::new(),
        };
        reservation.follow(plan);
        if status == Status::Confirmed {
            reservation.promised_by = reservation.delivers_by();
        }
        let shifts = shifts(None, &reservation, Claims::new(), None);
        Transition { reservation, shifts, event, window: Window::default() }
    }

    /// Replaces the shipments with those of a plan for the whole order.
    pub(super) fn follow(&mut self, plan: Plan) {
        let mut placed = vec![false; self.order.lines.len()];
        let sent = plan.shipments.iter().flat_map(|shipment| &shipment.lines).map(|part| part.line);
        for line in sent.chain(plan.unfilled.iter().map(|line| line.line)) {
            if let Some(placed) = placed.get_mut(line as usize) {
                *placed = true;
            }
        }
        let untracked = (0..).zip(&self.order.lines).zip(placed).filter(|(_, placed)| !placed);
        self.untracked = untracked
            .map(|((line, ordered), _)| PlannedLine::new(line, ordered.sku.clone(), ordered.quantity.get()).into())
            .collect();
        self.shipments.clear();
        self.waits.clear();
        self.consignments.clear();
        self.pickups.clear();
        plan.shipments.into_iter().for_each(|planned| self.add_shipment(planned));
        (self.destination, self.unfilled) = (plan.destination, plan.unfilled);
        (self.optimal, self.lower_bound) = (plan.optimal, plan.lower_bound);
    }

    pub(super) fn add_shipment(&mut self, planned: PlannedShipment) {
        self.shipments_made += 1;
        let shipment = self.shipments_made;
        self.waits.extend(Wait::of(shipment, &planned));
        if let Some(ready_by) = planned.ready_by {
            self.pickups.push(Pickup { shipment, ready_by, ready_at: None, collect_by: None, is_reported: false });
        }
        self.consign(shipment, &planned);
        self.shipments.push(Shipment::new(shipment, planned));
    }
}

/// The shifts that turn the claims of `before` into those of `after`, along with changes on the `shelves`.
///
/// No step writes its own moves, so `held` and `committed` cannot drift from the sums over reservations.
pub(super) fn shifts(
    before: Option<&Reservation>,
    after: &Reservation,
    shelves: Claims,
    occurred_at: Option<Timestamp>,
) -> Vec<(Counter, Shift)> {
    let mut deltas = after.claims();
    let mut add = |(counter, by)| *deltas.entry(counter).or_default() += by;
    let bought = |(counter, part): (Counter, Delta)| (counter, Delta::on_hand(part.on_hand));
    shelves.into_iter().chain(after.purchases().map(bought)).for_each(&mut add);
    for (counter, claim) in
        before.into_iter().flat_map(|old| old.claims().into_iter().chain(old.purchases().map(bought)))
    {
        add((counter, -claim));
    }
    let shift = |counter: &Counter, by: Delta| Shift {
        by,
        guard: guard(after, counter, by),
        occurred_at: occurred_at.filter(|_| by.on_hand != 0),
    };
    let changed = deltas.into_iter().filter(|(_, by)| *by != Delta::ZERO);
    let mut shifts: Vec<_> = changed
        .map(|(counter, by)| {
            let shift = shift(&counter, by);
            (counter, shift)
        })
        .collect();
    if let Some(before) = before {
        before.hand_over(after, &mut shifts, shift);
    }
    shifts
}

fn guard(after: &Reservation, counter: &Counter, by: Delta) -> Guard {
    match counter {
        // What is held can be sold, even if the limit on backorders or the allocation has been lowered since.
        Counter::Cell(..)
            if by.promised() <= 0 && matches!(counter.pool(), Some((_, Pool::Backorder | Pool::Allocation(_), _))) =>
        {
            Guard::None
        }
        Counter::Cell(..) if by.promised() > 0 || by.committed > 0 => Guard::Stock,
        Counter::Capacity(..) if by.promised() > 0 => {
            let newest = after.shipments.iter().rfind(|shipment| shipment.day() == *counter);
            newest.and_then(|shipment| shipment.capacity).map_or(Guard::None, Guard::Limit)
        }
        Counter::Purchases(id) if by.on_hand + by.held > 0 => {
            after.quotas.iter().find(|quota| quota.id == *id).map_or(Guard::None, |quota| Guard::Limit(quota.limit))
        }
        _ => Guard::None,
    }
}

/// `time` plus `by`, stopping at the end of time.
pub fn later(time: Timestamp, by: SignedDuration) -> Timestamp {
    time.saturating_add(by).unwrap_or(Timestamp::MAX)
}
