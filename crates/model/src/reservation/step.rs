//! Every step of a reservation's life, as a pure function from one version to the next.
//!
//! ```text
//! held ──confirm──▶ confirmed ──ship──▶ fulfilled
//!  ├─release─▶ released  └─cancel─▶ cancelled
//!  └─time────▶ expired
//! ```
//!
//! A sale stays `confirmed` while it is edited, paused or resumed, and while its shipments are accepted, moved
//! or made ready for pickup.
//! A hold or a sale that waits for supply also takes the steps in `waiting.rs`.

use jiff::{SignedDuration, Timestamp, civil::Date};

use super::{
    Dates, Edit, LinePick, Placement, Quota, Relocation, Reroute, Reservation, Serving, Shipment, ShipmentLine, Status,
    TakeBack, Transition, Wait, Window,
    lines::{Eligible, apportion},
    transition::{later, shifts},
    waiting::guard_handover,
};
use crate::{
    Claims, Counter, Delta, Guard, Invalid, Label, PlannedLine,
    current::{Order, Plan, StepKind},
};

/// Keeps a record small however often a shipment is sent in parts.
const MAX_TRACKING_NUMBERS: usize = 100;

#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    Confirm,
    /// Sells a new plan in place of a hold that has ended or is short.
    Reacquire(Box<Plan>),
    Release,
    Expire,
    /// Ends a hold before its time because Redis lost one of its legs.
    Lapse,
    Extend(SignedDuration),
    Amend(Box<Amendment>),
    Ship {
        shipment: u32,
        lines: Option<Vec<LinePick>>,
        tracking: Option<Label>,
        occurred_at: Option<Timestamp>,
    },
    Reroute(Box<Reroute>),
    Cancel {
        lines: Option<Vec<LinePick>>,
        force: bool,
    },
    Return(Box<TakeBack>),
    Edit(Box<(Edit, Option<Placement>)>),
    Move(Box<Relocation>),
    Accept(u32),
    Pause(Option<Label>),
    Resume(Option<Label>),
    Serve(Box<Serving>),
    /// Gives a waiting shipment a new day, or says whether it has lost its supply.
    Reschedule(Wait, Option<Dates>),
    /// Sends units that have lost their supply another way.
    Resupply(Box<Relocation>),
    Ready {
        shipment: u32,
        occurred_at: Option<Timestamp>,
        /// How long the store keeps it for the customer.
        keep: SignedDuration,
    },
    /// Tells of a pickup that has not been collected in time.
    Overdue(u32),
}

/// What replaces a hold's order.
#[derive(Debug, Clone, PartialEq)]
pub struct Amendment {
    pub order: Order,
    pub plan: Plan,
    pub quotas: Vec<Quota>,
    pub wait_until: Option<Date>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum StepError {
    #[error("the hold has expired; confirm with \"reacquire\": true to try for the stock again")]
    Expired,
    #[error("{0}")]
    InvalidState(String),
    #[error("the reservation has no such shipment")]
    NoSuchShipment,
    #[error(transparent)]
    Invalid(#[from] Invalid),
}

impl Reservation {
    /// The transition for a step, or none when the step is already done.
    ///
    /// An overdue hold must be expired first: the window keeps any other step on a hold from landing late.
    pub fn step(&self, step: Step, now: Timestamp) -> Result<Option<Transition>, StepError> {
        self.step_within(None, step, now)
    }

    /// As [`Self::step`]. With `quotas`, the next version counts against those in place of its own.
    pub fn step_within(
        &self,
        quotas: Option<Vec<Quota>>,
        step: Step,
        now: Timestamp,
    ) -> Result<Option<Transition>, StepError> {
        use Status::{Cancelled, Confirmed, Expired, Fulfilled, Held, Released};

        let mut next = self.clone();
        next.quotas = quotas.unwrap_or(next.quotas);
        let mut shelves = Claims::new();
        let mut window = Window { from: None, until: self.expires_at.filter(|_| self.status == Held) };
        let mut happened = None;
        let event = match (step, self.status) {
            (Step::Confirm | Step::Reacquire(_), Confirmed | Fulfilled)
            | (Step::Release | Step::Expire | Step::Lapse, Released | Expired)
            | (Step::Cancel { lines: None, .. }, Cancelled) => return Ok(None),
            (Step::Resume(_), Confirmed) if !self.paused => return Ok(None),
            (Step::Confirm | Step::Extend(_) | Step::Amend(_), Expired) => return Err(StepError::Expired),

            (Step::Confirm, Held) => next.sell()?,
            (Step::Reacquire(plan), Held | Expired | Released) => {
                next.follow(*plan);
                next.sell()?
            }
            (Step::Release, Held) => {
                next.status = Released;
                StepKind::Released
            }
            (step @ (Step::Expire | Step::Lapse), Held) => {
                window = Window { from: self.expires_at.filter(|_| step == Step::Expire), until: None };
                (next.status, next.expires_at) = (Expired, self.expires_at.min(Some(now)));
                StepKind::Expired
            }
            (Step::Extend(ttl), Held) => {
                next.expires_at = Some(later(now, ttl));
                StepKind::Extended
            }
            (Step::Amend(amendment), Held) => {
                let Amendment { order, plan, quotas, wait_until } = *amendment;
                (next.order, next.quotas, next.wait_until) = (order, quotas, wait_until);
                next.follow(plan);
                StepKind::Amended
            }
            (Step::Ship { shipment, lines, tracking, occurred_at }, Confirmed | Fulfilled) => {
                happened = occurred_at;
                next.ship(shipment, lines.as_deref(), tracking, happened.unwrap_or(now), &mut shelves)?
            }
            (Step::Reroute(reroute), Held | Confirmed) => next.reroute(*reroute, &mut shelves)?,
            (Step::Cancel { lines, force }, Confirmed) => next.cancel(lines.as_deref(), force)?,
            (Step::Cancel { lines: None, .. }, Fulfilled) if self.lines().any(|line| line.cancelled > 0) => {
                return Ok(None);
            }
            (Step::Return(request), Confirmed | Fulfilled) => {
                happened = request.occurred_at;
                next.take_back(*request, now, &mut shelves)?
            }
            (Step::Edit(edit), Confirmed) => next.edit(&edit.0, edit.1).inspect(|_| next.keep_losses(self))?,
            (Step::Move(relocation), Confirmed) => next.relocate(*relocation)?,
            (Step::Accept(shipment), Confirmed | Fulfilled) => next.accept(shipment, now)?,
            (Step::Pause(reason), Confirmed) => {
                (next.paused, next.pause_reason) = (true, reason.or(self.pause_reason.clone().filter(|_| self.paused)));
                StepKind::Paused
            }
            (Step::Resume(reason), Confirmed) => {
                (next.paused, next.pause_reason) = (false, reason);
                StepKind::Resumed
            }
            (Step::Serve(serving), Held | Confirmed) => next.serve(&serving, &mut shelves)?,
            (Step::Reschedule(wait, dates), Held | Confirmed) => next.reschedule(wait, dates)?,
            (Step::Resupply(relocation), Held | Confirmed) => {
                next.send_another_way(*relocation).map(|()| StepKind::Resupplied)?
            }
            (Step::Ready { shipment, occurred_at, keep }, Confirmed | Fulfilled) => {
                next.make_ready(shipment, occurred_at.unwrap_or(now), keep)?
            }
            (Step::Overdue(shipment), _) => next.report_overdue(shipment, now),
            (step, status) => return Err(cannot(status, step.past())),
        };
        let may_be_done = matches!(
            event,
            StepKind::Shipped
                | StepKind::Edited
                | StepKind::Accepted
                | StepKind::Paused
                | StepKind::Served
                | StepKind::Rescheduled
                | StepKind::Ready
                | StepKind::Overdue
        );
        if may_be_done && next == *self {
            return Ok(None);
        }
        if matches!(event, StepKind::Shipped | StepKind::Cancelled | StepKind::Rerouted | StepKind::Edited) {
            next.finish_if_done();
        }
        next.forget_ended_waits();
        next.settle_allotments(self, &mut shelves);
        next.reset_sources(event);
        next.version += 1;
        next.check()?;
        let mut shifts = shifts(Some(self), &next, shelves, happened);
        if matches!(event, StepKind::Cancelled | StepKind::Rerouted) {
            // The units that such a step takes off a shelf are those that were rejected as missing.
            let missing = shifts
                .iter_mut()
                .filter(|(counter, shift)| matches!(counter, Counter::Cell(..)) && shift.by.on_hand < 0);
            missing.for_each(|(_, shift)| shift.guard = Guard::Forced);
        } else if event == StepKind::Served {
            guard_handover(&mut shifts);
        }
        Ok(Some(Transition { reservation: next, shifts, event, window }))
    }

    /// Refuses a step that only a hold can take, before work is spent on planning it.
    pub fn expect_hold(&self, step: &str) -> Result<(), StepError> {
        match self.status {
            Status::Held => Ok(()),
            Status::Expired => Err(StepError::Expired),
            status => Err(cannot(status, step)),
        }
    }

    /// The unshipped units that `picks` name in a shipment; with no picks, all of them.
    pub fn unshipped(&self, shipment: u32, picks: Option<&[LinePick]>) -> Result<Vec<PlannedLine>, StepError> {
        let lines = &self.shipment(shipment)?.lines;
        let picked = apportion(&self.order, picks, &[lines], Eligible::Unshipped)?
            .into_iter()
            .zip(lines)
            .filter(|(units, _)| *units > 0);
        Ok(picked.map(|(quantity, line)| PlannedLine::new(line.line, line.sku.clone(), quantity)).collect())
    }

    /// A shipment that a step may still name.
    pub fn shipment(&self, number: u32) -> Result<&Shipment, StepError> {
        if self.withdrawals.iter().any(|withdrawal| withdrawal.shipment == number) {
            let detail =
                "an edit or a move has withdrawn this shipment; send nothing more of it, and read the order again";
            return Err(StepError::InvalidState(detail.into()));
        }
        self.shipments.iter().find(|shipment| shipment.number == number).ok_or(StepError::NoSuchShipment)
    }

    /// The lines of every shipment, then the untracked ones.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &ShipmentLine> {
        self.shipments.iter().flat_map(|shipment| &shipment.lines).chain(&self.untracked)
    }

    fn sell(&mut self) -> Result<StepKind, StepError> {
        if self.order.provisional {
            return Err(StepError::InvalidState(
                "the hold has no full address: a provisional one must be amended first, and an erased one cannot be sold".into(),
            ));
        }
        (self.status, self.expires_at, self.promised_by) = (Status::Confirmed, None, self.delivers_by());
        Ok(StepKind::Confirmed)
    }

    fn ship(
        &mut self,
        number: u32,
        picks: Option<&[LinePick]>,
        tracking: Option<Label>,
        time: Timestamp,
        shelves: &mut Claims,
    ) -> Result<StepKind, StepError> {
        if let Some(open) = Some(self.shipment(number)?).filter(|shipment| shipment.is_open()) {
            self.expect_unpaused("shipped")?;
            self.expect_on_shelf(number, "shipped")?;
            self.left_late |= !self.is_ready(open) && self.would_leave_late(open, time);
        }
        let shipment = self.shipment(number)?;
        if !shipment.is_open() && !shipment.has_left() {
            return Err(StepError::InvalidState("a shipment that is cancelled cannot be shipped".into()));
        }
        let picked = apportion(&self.order, picks, &[&shipment.lines], Eligible::Unshipped)?;
        let shipment = self.shipment_mut(number)?;
        if shipment.capacity.is_some() && !shipment.has_left() {
            shelves.insert(shipment.day(), Delta::on_hand(1));
        }
        for (line, units) in shipment.lines.iter_mut().zip(picked) {
            line.shipped += units;
            let cell = Counter::Cell(shipment.warehouse.clone(), line.sku.clone());
            *shelves.entry(cell).or_default() += -Delta::on_hand(units.into());
        }
        shipment.tracking.extend(tracking.filter(|number| !shipment.tracking.contains(number)));
        if shipment.tracking.len() > MAX_TRACKING_NUMBERS {
            return Err(
                Invalid::field("tracking", format_args!("a shipment has at most {MAX_TRACKING_NUMBERS}")).into()
            );
        }
        Ok(StepKind::Shipped)
    }

    /// Takes from waiting shipments first and then from the last, but from those that are being picked only what the
    /// others lack.
    pub(super) fn cancel(&mut self, picks: Option<&[LinePick]>, force: bool) -> Result<StepKind, StepError> {
        let mut order: Vec<_> = (0..self.shipments.len()).rev().collect();
        let rank = |number| (self.wait_of(number).is_none(), self.accepted_at(number).is_some());
        order.sort_by_key(|&index| rank(self.shipments[index].number));
        let tracked = order.iter().map(|&index| &self.shipments[index].lines[..]);
        let lines: Vec<_> = [&self.untracked[..]].into_iter().chain(tracked).collect();
        let (mut picked, cost) = (apportion(&self.order, picks, &lines, Eligible::Unshipped)?.into_iter(), self.cost());
        self.untracked.iter_mut().zip(&mut picked).for_each(|(line, units)| line.cancelled += units);
        for index in order {
            for (line, units) in (0..self.shipments[index].lines.len()).zip(&mut picked).filter(|(_, units)| *units > 0)
            {
                self.expect_unaccepted(&self.shipments[index], force)?;
                let shipment = &mut self.shipments[index];
                shipment.lines[line].cancelled += units;
                shipment.deduct(shipment.lines[line].each, units);
            }
        }
        if self.cost() != cost {
            self.withdraw_proof();
        }
        Ok(StepKind::Cancelled)
    }

    pub(super) fn expect_unpaused(&self, step: &str) -> Result<(), StepError> {
        if self.paused {
            return Err(StepError::InvalidState(format!(
                "the order is paused, and cannot be {step} until it is resumed"
            )));
        }
        Ok(())
    }

    fn finish_if_done(&mut self) {
        if self.status != Status::Confirmed || self.shipments.iter().any(Shipment::is_open) {
            return;
        }
        if self.shipments.iter().any(Shipment::has_left) {
            self.status = Status::Fulfilled;
        } else if self.untracked.iter().all(|line| line.open() == 0) {
            self.status = Status::Cancelled;
        }
        self.paused &= self.status == Status::Confirmed;
    }

    pub(super) fn shipment_mut(&mut self, number: u32) -> Result<&mut Shipment, StepError> {
        self.shipments.iter_mut().find(|shipment| shipment.number == number).ok_or(StepError::NoSuchShipment)
    }
}

impl Step {
    fn past(&self) -> &'static str {
        match self {
            Self::Confirm | Self::Reacquire(_) => "confirmed",
            Self::Release => "released",
            Self::Expire | Self::Lapse => "expired",
            Self::Extend(_) => "extended",
            Self::Amend(_) => "amended",
            Self::Ship { .. } => "shipped",
            Self::Reroute(_) => "rejected",
            Self::Cancel { .. } => "cancelled",
            Self::Return(_) => "returned",
            Self::Edit(_) => "edited",
            Self::Move(_) => "moved",
            Self::Accept(_) => "accepted",
            Self::Pause(_) => "paused",
            Self::Resume(_) => "resumed",
            Self::Serve(_) => "served",
            Self::Reschedule(..) => "rescheduled",
            Self::Resupply(_) => "resupplied",
            Self::Ready { .. } => "made ready",
            Self::Overdue(_) => "overdue",
        }
    }
}

pub(super) fn cannot(status: Status, step: &str) -> StepError {
    StepError::InvalidState(format!("a reservation that is {status} cannot be {step}"))
}
