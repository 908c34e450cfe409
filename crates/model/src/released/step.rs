use jiff::{SignedDuration, Timestamp};

use super::Reservation;
use crate::{
    Counter, Draw, EventKind, Label, LinePick, Order, Plan, Quota, Rejection, Shift, Shipment, WarehouseId, Window,
    current::{self, Placement, TakeBack},
    supply::StockState,
};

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

#[derive(Debug, Clone, PartialEq)]
pub struct Transition {
    pub reservation: Reservation,
    pub shifts: Vec<(Counter, Shift)>,
    pub event: EventKind,
    pub window: Window,
}

impl Step {
    /// The current step, for a reservation with these shipments. Rerouted units may join any of them.
    pub(super) fn for_shipments(self, shipments: &[Shipment]) -> current::Step {
        match self {
            Self::Confirm => current::Step::Confirm,
            Self::Reacquire(plan) => current::Step::Reacquire(Box::new((*plan).into())),
            Self::Release => current::Step::Release,
            Self::Expire => current::Step::Expire,
            Self::Lapse => current::Step::Lapse,
            Self::Extend(ttl) => current::Step::Extend(ttl),
            Self::Amend(amendment) => {
                let (order, plan, quotas) = *amendment;
                let (order, plan) = (order.into(), plan.into());
                current::Step::Amend(current::Amendment { order, plan, quotas, wait_until: None }.into())
            }
            Self::Ship { shipment, lines, tracking, occurred_at } => {
                current::Step::Ship { shipment, lines, tracking, occurred_at }
            }
            Self::Reroute(reroute) => {
                let Reroute { rejection, out_of_stock, plan } = *reroute;
                let joins = shipments.iter().map(|shipment| shipment.number).collect();
                let placement = plan.map(|plan| Placement { plan: plan.into(), joins });
                let missing = rejection
                    .lines
                    .iter()
                    .filter(|_| out_of_stock)
                    .map(|line| (line.sku.clone(), line.quantity))
                    .collect();
                let reroute = current::Reroute { rejection, missing, unpin: false, placement };
                current::Step::Reroute(reroute.into())
            }
            Self::Cancel(lines) => current::Step::Cancel { lines, force: false },
            Self::Return { lines, from, restock, occurred_at } => {
                let state = StockState::Sellable;
                current::Step::Return(TakeBack { lines, from, restock, state, reason: None, occurred_at }.into())
            }
        }
    }
}

impl Transition {
    /// Makes a new hold take its units of a cell from a shard.
    pub fn draw(&mut self, draw: Draw) {
        let Self { reservation, shifts, event, window } = self.clone();
        let mut drawn = current::Transition { reservation: reservation.into(), shifts, event: event.into(), window };
        drawn.draw(draw);
        *self = drawn.into();
    }
}

impl From<current::Transition> for Transition {
    fn from(current::Transition { reservation, shifts, event, window }: current::Transition) -> Self {
        Self { reservation: reservation.into(), shifts, event: event.nearest(), window }
    }
}
