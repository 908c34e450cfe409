//! A reservation and its state machine.

mod acceptance;
mod allotment;
mod consignment;
mod edit;
mod erasure;
mod lines;
mod pickup;
mod promise;
mod quota;
mod rerouting;
mod returns;
mod shipment;
mod step;
mod transition;
mod waiting;

use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Serialize};
use stockroute_geography::Place;

pub use self::transition::later;
pub use self::{
    acceptance::Acceptance,
    allotment::Allotment,
    consignment::{Consignment, Weighing},
    edit::{Draft, Edit},
    lines::LinePick,
    pickup::Pickup,
    quota::Quota,
    rerouting::{Placement, Relocation, Reroute, Withdrawal},
    returns::{Return, TakeBack},
    shipment::{Rejection, Shipment, ShipmentLine, ShipmentStatus},
    step::{Amendment, Step, StepError},
    transition::{Terms, Transition, Window},
    waiting::{Dates, Serving, Wait},
};
use crate::{ChannelId, Claims, Delta, Draw, Label, PlannedLine, ReservationId, current::Order};

/// A record keeps only so many withdrawals, and so many returns.
const MOST_REMEMBERED: usize = 100;

named_enum! {
    Status {
        Held = "held",
        Confirmed = "confirmed",
        Fulfilled = "fulfilled",
        Released = "released",
        Expired = "expired",
        Cancelled = "cancelled",
    }
}

/// An order with the shipments that were set aside for it, as it is stored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Reservation {
    pub id: ReservationId,
    pub status: Status,
    pub version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<Label>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub customer: Option<Label>,
    pub created_at: Timestamp,
    /// None once it is sold.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Timestamp>,
    pub order: Order,
    pub destination: Place,
    pub optimal: bool,
    pub lower_bound: u64,
    pub shipments: Vec<Shipment>,
    /// The last shipment's number. Numbers are never used again.
    pub shipments_made: u32,
    /// The lines of products that need no stock and no shipping.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub untracked: Vec<ShipmentLine>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unfilled: Vec<PlannedLine>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rejections: Vec<Rejection>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub quotas: Vec<Quota>,
    /// The cells whose units a hold has from a shard.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub draws: Vec<Draw>,
    /// The day by which the customer was told that all of a sale would arrive.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub promised_by: Option<Date>,
    /// Rejected units are sent so as to arrive by that day, whatever it costs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keep_promise: bool,
    /// Some units were shipped when they could no longer arrive by that day.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub left_late: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaces: Option<ReservationId>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub paused: bool,
    /// That of its last pause or resumption.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pause_reason: Option<Label>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub acceptances: Vec<Acceptance>,
    /// The newest, as with `returns`. The timeline has them all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub withdrawals: Vec<Withdrawal>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub returns: Vec<Return>,
    /// It may be planned from supply that is expected by this day.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wait_until: Option<Date>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waits: Vec<Wait>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub consignments: Vec<Consignment>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pickups: Vec<Pickup>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub channel: Option<ChannelId>,
    /// The oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allotments: Vec<Allotment>,
}

impl Reservation {
    /// What it has taken from each counter and not yet used or given back.
    pub fn claims(&self) -> Claims {
        let mut claims = Claims::new();
        let mut add = |counter, units| *claims.entry(counter).or_default() += self.claim(units);
        for shipment in self.shipments.iter().filter(|shipment| self.is_due(shipment)) {
            let wait = self.wait_of(shipment.number);
            for line in &shipment.lines {
                let awaited = wait.map_or(0, |wait| wait.awaited(line));
                if let Some(wait) = wait.filter(|_| awaited > 0) {
                    add(wait.source.pool().counter(&shipment.warehouse, &line.sku), awaited);
                }
                if line.open() > awaited {
                    add(self.source_of(&shipment.warehouse, &line.sku), line.open() - awaited);
                }
            }
            if shipment.capacity.is_some() && !shipment.has_left() {
                add(shipment.day(), 1);
            }
        }
        self.allotments.iter().for_each(|allotment| add(allotment.counter(), allotment.units));
        claims.extend(self.purchases().filter(|(_, part)| part.held > 0));
        claims
    }

    /// Whether time or a warehouse has still to act on it. Only then does Redis keep it.
    pub fn is_open(&self) -> bool {
        self.status == Status::Held || self.shipments.iter().any(|shipment| self.is_due(shipment))
    }

    pub fn is_overdue(&self, now: Timestamp) -> bool {
        self.status == Status::Held && self.expires_at.is_some_and(|deadline| now >= deadline)
    }

    pub fn cost(&self) -> u64 {
        self.shipments.iter().map(|shipment| shipment.cost).sum()
    }

    pub fn shipping_cost(&self) -> u64 {
        self.shipments.iter().map(|shipment| shipment.shipping_cost).sum()
    }

    /// The shipments that count towards `max_shipments`: those that have been sent or will be, but for pickups.
    pub fn sendings(&self) -> impl Iterator<Item = &Shipment> {
        self.deliveries().filter(|shipment| !self.is_pickup(shipment))
    }

    fn claim(&self, units: u32) -> Delta {
        match self.status {
            Status::Held => Delta::held(units.into()),
            _ => Delta { committed: units.into(), ..Delta::ZERO },
        }
    }

    fn is_due(&self, shipment: &Shipment) -> bool {
        matches!(self.status, Status::Held | Status::Confirmed) && shipment.is_open()
    }
}

fn remember<T>(past: &mut Vec<T>, newest: T) {
    past.push(newest);
    past.drain(..past.len().saturating_sub(MOST_REMEMBERED));
}
