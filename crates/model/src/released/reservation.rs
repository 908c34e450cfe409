use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_geography::Place;

use super::{Step, Transition};
use crate::{
    Claims, Draw, Label, LinePick, Order, Plan, PlannedLine, Quota, Rejection, ReservationId, Shipment, ShipmentLine,
    Status, StepError, Terms, current,
};

/// An order with the shipments that were set aside for it, as it is stored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "current::Reservation", into = "current::Reservation")]
pub struct Reservation {
    pub id: ReservationId,
    pub status: Status,
    pub version: u32,
    pub reference: Option<Label>,
    pub customer: Option<Label>,
    pub created_at: Timestamp,
    /// None once it is sold.
    pub expires_at: Option<Timestamp>,
    pub order: Order,
    pub destination: Place,
    pub optimal: bool,
    pub lower_bound: u64,
    pub shipments: Vec<Shipment>,
    /// The last shipment's number. Numbers are never used again.
    pub shipments_made: u32,
    /// The lines of products that need no stock and no shipping.
    pub untracked: Vec<ShipmentLine>,
    pub unfilled: Vec<PlannedLine>,
    pub rejections: Vec<Rejection>,
    pub quotas: Vec<Quota>,
    /// The cells whose units a hold has from a shard.
    pub draws: Vec<Draw>,
}

macro_rules! both_ways {
    ($($old:ident),+; $($new:ident),+) => {
        impl From<current::Reservation> for Reservation {
            fn from(current: current::Reservation) -> Self {
                Self { $($old: current.$old,)+ order: current.order.into() }
            }
        }

        impl From<Reservation> for current::Reservation {
            fn from(released: Reservation) -> Self {
                Self { $($old: released.$old,)+ order: released.order.into(), $($new: Default::default()),+ }
            }
        }

        impl Reservation {
            /// Writes itself over a current one, which keeps what only it has.
            #[doc(hidden)]
            pub fn write_over(self, current: &mut current::Reservation) {
                $(current.$old = self.$old;)+
                if self.order != current.order.clone().into() {
                    current.order = self.order.into();
                }
            }
        }
    };
}

both_ways! {
    id, status, version, reference, customer, created_at, expires_at, destination, optimal, lower_bound,
    shipments, shipments_made, untracked, unfilled, rejections, quotas, draws;
    promised_by, keep_promise, left_late, replaces, paused, pause_reason, acceptances, withdrawals, returns,
    wait_until, waits, consignments, pickups, channel, allotments
}

impl Reservation {
    /// The transition that brings a reservation into being.
    pub fn create(id: ReservationId, order: Order, plan: Plan, terms: Terms, now: Timestamp) -> Transition {
        current::Reservation::create(id, order.into(), plan.into(), terms, now).into()
    }

    /// The transition for a step, or none when the step is already done.
    ///
    /// An overdue hold must be expired first: the window keeps any other step on a hold from landing late.
    pub fn step(&self, step: Step, now: Timestamp) -> Result<Option<Transition>, StepError> {
        Ok(self.current().step(step.for_shipments(&self.shipments), now)?.map(Transition::from))
    }

    /// Refuses a step that only a hold can take, before work is spent on planning it.
    pub fn expect_hold(&self, step: &str) -> Result<(), StepError> {
        self.current().expect_hold(step)
    }

    /// The unshipped units that `picks` name in a shipment; with no picks, all of them.
    pub fn unshipped(&self, shipment: u32, picks: Option<&[LinePick]>) -> Result<Vec<PlannedLine>, StepError> {
        self.current().unshipped(shipment, picks)
    }

    /// The lines of every shipment, then the untracked ones.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &ShipmentLine> {
        self.shipments.iter().flat_map(|shipment| &shipment.lines).chain(&self.untracked)
    }

    /// What it has taken from each counter and not yet used or given back.
    pub fn claims(&self) -> Claims {
        self.current().claims()
    }

    /// Whether time or a warehouse has still to act on it. Only then does Redis keep it.
    pub fn is_open(&self) -> bool {
        self.current().is_open()
    }

    pub fn is_overdue(&self, now: Timestamp) -> bool {
        self.current().is_overdue(now)
    }

    pub fn cost(&self) -> u64 {
        self.current().cost()
    }

    pub fn shipping_cost(&self) -> u64 {
        self.current().shipping_cost()
    }

    /// Drops all that could name or place the customer. `country` is where the gazetteer puts the whole country.
    pub fn erase(&mut self, country: &Place) {
        let mut erased = self.current();
        erased.erase(country);
        *self = erased.into();
    }

    // The first release had these two beside the traits' methods.
    pub fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Serialize::serialize(self, serializer)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        current::Reservation::deserialize(deserializer).map(Self::from)
    }

    fn current(&self) -> current::Reservation {
        self.clone().into()
    }
}
