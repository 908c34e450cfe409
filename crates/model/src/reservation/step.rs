//! Every step of a reservation's life, as a pure function from one version to the next.
//!
//! ```text
//! held ──confirm──▶ confirmed ──ship──▶ fulfilled
//!  ├─release─▶ released  └─cancel─▶ cancelled
//!  └─time────▶ expired
//! ```

use jiff::{SignedDuration, Timestamp};

use super::{
    LinePick, Quota, Rejection, Reservation, Shipment, ShipmentLine, Status, Transition, Window,
    lines::{Eligible, apportion},
    transition::{later, shifts},
};
use crate::{Claims, Counter, Delta, EventKind, Guard, Invalid, Label, Order, Plan, PlannedLine, WarehouseId};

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
    Amend(Box<(Order, Plan, Vec<Quota>)>),
    Ship {
        shipment: u32,
        lines: Option<Vec<LinePick>>,
        tracking: Option<Label>,
        occurred_at: Option<Timestamp>,
    },
    Reroute(Box<Reroute>),
    Cancel(Option<Vec<LinePick>>),
    Return {
        lines: Vec<LinePick>,
        /// The warehouses whose shipments may come back.
        from: Vec<WarehouseId>,
        restock: Option<WarehouseId>,
        occurred_at: Option<Timestamp>,
    },
}

/// Takes unshipped units from a warehouse and sends them another way.
#[derive(Debug, Clone, PartialEq)]
pub struct Reroute {
    pub rejection: Rejection,
    pub out_of_stock: bool,
    /// Lines are numbered as in the order. Rejected units that it does not place are cancelled.
    pub plan: Option<Plan>,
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
    #[doc(hidden)]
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
            | (Step::Cancel(None), Cancelled) => return Ok(None),
            (Step::Confirm | Step::Extend(_) | Step::Amend(_), Expired) => return Err(StepError::Expired),

            (Step::Confirm, Held) => next.sell()?,
            (Step::Reacquire(plan), Held | Expired | Released) => {
                next.follow(*plan);
                next.sell()?
            }
            (Step::Release, Held) => {
                next.status = Released;
                EventKind::Released
            }
            (step @ (Step::Expire | Step::Lapse), Held) => {
                window = Window { from: self.expires_at.filter(|_| step == Step::Expire), until: None };
                (next.status, next.expires_at) = (Expired, self.expires_at.min(Some(now)));
                EventKind::Expired
            }
            (Step::Extend(ttl), Held) => {
                next.expires_at = Some(later(now, ttl));
                EventKind::Extended
            }
            (Step::Amend(amendment), Held) => {
                let plan;
                (next.order, plan, next.quotas) = *amendment;
                next.follow(plan);
                EventKind::Amended
            }
            (Step::Ship { shipment, lines, tracking, occurred_at }, Confirmed | Fulfilled) => {
                happened = occurred_at;
                next.ship(shipment, lines.as_deref(), tracking, &mut shelves)?
            }
            (Step::Reroute(reroute), Held | Confirmed) => next.reroute(*reroute, &mut shelves)?,
            (Step::Cancel(lines), Confirmed) => next.cancel(lines.as_deref())?,
            (Step::Cancel(None), Fulfilled) if self.lines().any(|line| line.cancelled > 0) => return Ok(None),
            (Step::Return { lines, from, restock, occurred_at }, Confirmed | Fulfilled) => {
                happened = occurred_at;
                next.take_back(&lines, &from, restock, &mut shelves)?
            }
            (step, status) => return Err(cannot(status, step.past())),
        };
        if next == *self && event == EventKind::Shipped {
            return Ok(None);
        }
        if matches!(event, EventKind::Shipped | EventKind::Cancelled | EventKind::Rerouted) {
            next.finish_if_done();
        }
        next.reset_sources(event);
        next.version += 1;
        next.check()?;
        let mut shifts = shifts(Some(self), &next, shelves, happened);
        if matches!(event, EventKind::Cancelled | EventKind::Rerouted) {
            // The units that such a step takes off a shelf are those that were rejected as missing.
            let missing = shifts
                .iter_mut()
                .filter(|(counter, shift)| matches!(counter, Counter::Cell(..)) && shift.by.on_hand < 0);
            missing.for_each(|(_, shift)| shift.guard = Guard::Forced);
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
        let shipment = self.shipments.iter().find(|s| s.number == shipment).ok_or(StepError::NoSuchShipment)?;
        let lines: Vec<_> = shipment.lines.iter().collect();
        let picked =
            apportion(picks, &lines, Eligible::Unshipped)?.into_iter().zip(lines).filter(|(units, _)| *units > 0);
        Ok(picked.map(|(quantity, line)| PlannedLine::new(line.line, line.sku.clone(), quantity)).collect())
    }

    /// The lines of every shipment, then the untracked ones.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &ShipmentLine> {
        self.shipments.iter().flat_map(|shipment| &shipment.lines).chain(&self.untracked)
    }

    fn sell(&mut self) -> Result<EventKind, StepError> {
        if self.order.provisional {
            return Err(StepError::InvalidState(
                "the hold has no full address: a provisional one must be amended first, and an erased one cannot be sold".into(),
            ));
        }
        (self.status, self.expires_at) = (Status::Confirmed, None);
        Ok(EventKind::Confirmed)
    }

    fn ship(
        &mut self,
        number: u32,
        picks: Option<&[LinePick]>,
        tracking: Option<Label>,
        shelves: &mut Claims,
    ) -> Result<EventKind, StepError> {
        let shipment = self.shipment_mut(number)?;
        if !shipment.is_open() && !shipment.has_left() {
            return Err(StepError::InvalidState("a shipment that is cancelled cannot be shipped".into()));
        }
        let picked = apportion(picks, &shipment.lines.iter().collect::<Vec<_>>(), Eligible::Unshipped)?;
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
        Ok(EventKind::Shipped)
    }

    fn reroute(&mut self, reroute: Reroute, shelves: &mut Claims) -> Result<EventKind, StepError> {
        let Reroute { rejection, out_of_stock, plan } = reroute;
        let replacements = plan.map_or_else(Vec::new, |plan| plan.shipments);
        let mut placed = vec![0; self.order.lines.len()];
        for line in replacements.iter().flat_map(|shipment| &shipment.lines) {
            placed[line.line as usize] += line.quantity;
        }

        let source = self.shipment_mut(rejection.shipment)?;
        for rejected in &rejection.lines {
            let line = source.lines.iter_mut().find(|line| line.line == rejected.line);
            let line = line.filter(|line| line.open() >= rejected.quantity).ok_or(StepError::NoSuchShipment)?;
            let moved = placed[rejected.line as usize].min(rejected.quantity);
            line.quantity -= moved;
            line.cancelled += rejected.quantity - moved;
            let each = line.each;
            source.deduct(each, rejected.quantity);
            if out_of_stock {
                let cell = Counter::Cell(rejection.warehouse.clone(), rejected.sku.clone());
                *shelves.entry(cell).or_default() += -Delta::on_hand(rejected.quantity.into());
            }
        }
        source.lines.retain(|line| line.quantity > 0);
        self.shipments.retain(|shipment| !shipment.lines.is_empty());
        self.rejections.push(rejection);

        let event = if replacements.is_empty() { EventKind::Cancelled } else { EventKind::Rerouted };
        for planned in replacements {
            match self.shipments.iter_mut().find(|s| s.warehouse == planned.warehouse && s.is_open()) {
                Some(shipment) => shipment.absorb(planned),
                None => {
                    self.shipments_made += 1;
                    self.shipments.push(Shipment::new(self.shipments_made, planned));
                }
            }
        }
        self.withdraw_proof();
        Ok(event)
    }

    fn cancel(&mut self, picks: Option<&[LinePick]>) -> Result<EventKind, StepError> {
        let picked = apportion(picks, &self.lines().rev().collect::<Vec<_>>(), Eligible::Unshipped)?;
        let (mut picked, cost) = (picked.into_iter().rev(), self.cost());
        for shipment in &mut self.shipments {
            for (index, units) in (0..shipment.lines.len()).zip(&mut picked) {
                shipment.lines[index].cancelled += units;
                shipment.deduct(shipment.lines[index].each, units);
            }
        }
        self.untracked.iter_mut().zip(picked).for_each(|(line, units)| line.cancelled += units);
        if self.cost() != cost {
            self.withdraw_proof();
        }
        Ok(EventKind::Cancelled)
    }

    /// The proof was about the first plan.
    fn withdraw_proof(&mut self) {
        (self.optimal, self.lower_bound) = (false, self.lower_bound.min(self.cost()));
    }

    fn take_back(
        &mut self,
        picks: &[LinePick],
        from: &[WarehouseId],
        restock: Option<WarehouseId>,
        shelves: &mut Claims,
    ) -> Result<EventKind, StepError> {
        let sent = self.shipments.iter_mut().filter(|shipment| from.contains(&shipment.warehouse));
        let lines: Vec<_> = sent.flat_map(|shipment| &mut shipment.lines).collect();
        let picked =
            apportion(Some(picks), &lines.iter().map(|line| &**line).collect::<Vec<_>>(), Eligible::Returnable)?;
        for (line, units) in lines.into_iter().zip(picked) {
            line.returned += units;
            if let Some(warehouse) = &restock {
                let cell = Counter::Cell(warehouse.clone(), line.sku.clone());
                *shelves.entry(cell).or_default() += Delta::on_hand(units.into());
            }
        }
        Ok(EventKind::Returned)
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
    }

    fn shipment_mut(&mut self, number: u32) -> Result<&mut Shipment, StepError> {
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
            Self::Cancel(_) => "cancelled",
            Self::Return { .. } => "returned",
        }
    }
}

fn cannot(status: Status, step: &str) -> StepError {
    StepError::InvalidState(format!("a reservation that is {status} cannot be {step}"))
}
