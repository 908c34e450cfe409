use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Serialize};
use stockroute_geography::Place;
use stockroute_model::{
    CarrierId, ChannelId, Label, PlannedLine, ReservationId, Service, ShipmentStatus, Status, Strategy, WarehouseId,
    WeightUnit, current as model,
    supply::{Source, StockState},
    v2::Explanation,
};
use utoipa::ToSchema;
use uuid::Uuid;

use super::lines::{OrderedLine, ShipmentLine};
use crate::Rejection;

/// A plan that is held or sold. A seller or a warehouse sees only its own shipments in it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Reservation {
    pub id: ReservationId,
    pub status: Status,
    pub version: u32,
    pub reference: Option<Label>,
    pub customer: Option<Label>,
    pub created_at: Timestamp,
    /// Null once it is sold.
    pub expires_at: Option<Timestamp>,
    pub service: Service,
    pub strategy: Strategy,
    pub provisional: bool,
    pub max_shipments: Option<u32>,
    pub deliver_by: Option<Date>,
    pub wait_until: Option<Date>,
    #[serde(default)]
    pub exclude_warehouses: Vec<WarehouseId>,
    #[serde(default)]
    pub allow_partial: bool,
    #[serde(default)]
    pub keep_promise: bool,
    /// The last `delivers_by` when it was sold or last edited. Null for a hold, and if a shipment had no date.
    pub promised_by: Option<Date>,
    /// It will miss `promised_by`, or has.
    #[serde(default)]
    pub late: bool,
    #[serde(default)]
    pub paused: bool,
    pub pause_reason: Option<Label>,
    pub replaces: Option<ReservationId>,
    pub channel: Option<ChannelId>,
    pub lines: Vec<OrderedLine>,
    pub shipments: Vec<Shipment>,
    pub rejections: Vec<Rejection>,
    /// The newest 100.
    #[serde(default)]
    pub withdrawals: Vec<Withdrawal>,
    /// The newest 100.
    #[serde(default)]
    pub returns: Vec<Return>,
    pub cost: u64,
    pub shipping_cost: u64,
    pub optimal: bool,
    pub lower_bound: u64,
    pub unfilled: Vec<PlannedLine>,
    pub destination: Place,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// It shows what an edit would do. `version` is still that of the order as it is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dry_run: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Shipment {
    pub id: Uuid,
    pub warehouse: WarehouseId,
    pub status: ShipmentStatus,
    pub service: Service,
    pub distance_km: f64,
    pub cost: u64,
    pub shipping_cost: u64,
    pub transit_days: Option<u16>,
    pub ships_on: Date,
    pub delivers_by: Option<Date>,
    /// When its warehouse began to pick it.
    pub accepted_at: Option<Timestamp>,
    /// What its units wait for: an inbound's id, or `backorder`. Null once they are on the shelf.
    #[schema(value_type = Option<String>)]
    pub awaits: Option<Source>,
    /// When they are expected at the warehouse.
    pub expected_on: Option<Date>,
    /// Some of them will not come, and no other way to send them has been found.
    #[serde(default)]
    pub supply_lost: bool,
    pub carrier: Option<CarrierId>,
    /// In `weight_unit`. Like that and `parcels`, it is null unless a rate card prices the shipment.
    pub billable_weight: Option<f64>,
    pub weight_unit: Option<WeightUnit>,
    pub parcels: Option<u64>,
    /// The customer collects it. Both of its dates are then the day of `ready_by`.
    #[serde(default)]
    pub pickup: bool,
    pub ready_by: Option<Timestamp>,
    pub ready_at: Option<Timestamp>,
    /// `keep_days` after `ready_at`.
    pub collect_by: Option<Timestamp>,
    /// It is past `collect_by`, and still lies in the store.
    #[serde(default)]
    pub overdue: bool,
    pub tracking: Vec<Label>,
    pub lines: Vec<ShipmentLine>,
}

/// A shipment from which an edit or a move took all that it had still to send.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Withdrawal {
    pub shipment: Uuid,
    pub warehouse: WarehouseId,
}

/// What came back of one shipment at one time.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Return {
    pub shipment: Uuid,
    pub occurred_at: Timestamp,
    /// Null if the units were not restocked.
    pub restocked_in: Option<WarehouseId>,
    #[serde(default)]
    pub state: StockState,
    pub reason: Option<Label>,
    pub lines: Vec<PlannedLine>,
}

impl Reservation {
    /// The whole reservation, as it stands at a time.
    pub fn whole(stored: &model::Reservation, now: Timestamp) -> Self {
        let order = &stored.order;
        let rejection = |rejected: &stockroute_model::Rejection| Rejection {
            shipment: stored.id.shipment(rejected.shipment),
            warehouse: rejected.warehouse.clone(),
            reason: rejected.reason.clone(),
            lines: rejected.lines.clone(),
        };
        let withdrawal = |withdrawn: &model::Withdrawal| Withdrawal {
            shipment: stored.id.shipment(withdrawn.shipment),
            warehouse: withdrawn.warehouse.clone(),
        };
        let taken_back = |returned: &model::Return| Return {
            shipment: stored.id.shipment(returned.shipment),
            occurred_at: returned.at,
            restocked_in: returned.restocked_in.clone(),
            state: returned.state,
            reason: returned.reason.clone(),
            lines: returned.lines.clone(),
        };
        Self {
            id: stored.id,
            status: stored.status,
            version: stored.version,
            reference: stored.reference.clone(),
            customer: stored.customer.clone(),
            created_at: stored.created_at,
            expires_at: stored.expires_at,
            service: order.service.clone(),
            strategy: order.strategy,
            provisional: order.provisional,
            max_shipments: order.max_shipments,
            deliver_by: order.deliver_by,
            wait_until: stored.wait_until,
            exclude_warehouses: order.exclude_warehouses.clone(),
            allow_partial: order.allow_partial,
            keep_promise: stored.keep_promise,
            promised_by: stored.promised_by,
            late: stored.is_late(now),
            paused: stored.paused,
            pause_reason: stored.pause_reason.clone().filter(|_| stored.paused),
            replaces: stored.replaces,
            channel: stored.channel.clone(),
            lines: OrderedLine::all_of(stored),
            shipments: stored.shipments.iter().map(|shipment| Shipment::of(stored, shipment, now)).collect(),
            rejections: stored.rejections.iter().map(rejection).collect(),
            withdrawals: stored.withdrawals.iter().map(withdrawal).collect(),
            returns: stored.returns.iter().map(taken_back).collect(),
            cost: stored.cost(),
            shipping_cost: stored.shipping_cost(),
            optimal: stored.optimal,
            lower_bound: stored.lower_bound,
            unfilled: stored.unfilled.clone(),
            destination: stored.destination.clone(),
            explanation: None,
            dry_run: false,
        }
    }

    /// The part that concerns some warehouses, with every total made of that part alone. None if they have no part.
    pub fn part(stored: &model::Reservation, now: Timestamp, is_own: impl Fn(&WarehouseId) -> bool) -> Option<Self> {
        let mut part = Self::whole(stored, now);
        part.shipments.retain(|shipment| is_own(&shipment.warehouse));
        part.rejections.retain(|rejection| is_own(&rejection.warehouse));
        part.withdrawals.retain(|withdrawal| is_own(&withdrawal.warehouse));
        part.warehouses().next()?;
        part.returns.retain(|returned| part.shipments.iter().any(|shipment| shipment.id == returned.shipment));

        Some(Self {
            customer: None,
            exclude_warehouses: Vec::new(),
            pause_reason: None,
            replaces: None,
            lines: OrderedLine::sent_from(stored, &is_own),
            cost: part.shipments.iter().map(|shipment| shipment.cost).sum(),
            shipping_cost: part.shipments.iter().map(|shipment| shipment.shipping_cost).sum(),
            optimal: false,
            lower_bound: 0,
            unfilled: Vec::new(),
            ..part
        })
    }

    /// The warehouses that have or have had a part in it. One may come more than once.
    pub fn warehouses(&self) -> impl Iterator<Item = &WarehouseId> {
        let shipping = self.shipments.iter().map(|shipment| &shipment.warehouse);
        let rejecting = self.rejections.iter().map(|rejection| &rejection.warehouse);
        shipping.chain(rejecting).chain(self.withdrawals.iter().map(|withdrawal| &withdrawal.warehouse))
    }
}

impl Shipment {
    pub fn of(reservation: &model::Reservation, stored: &stockroute_model::Shipment, now: Timestamp) -> Self {
        let wait = reservation.wait_of(stored.number);
        let (weighing, pickup) = (reservation.weighing_of(stored.number), reservation.pickup_of(stored.number));
        Self {
            id: reservation.id.shipment(stored.number),
            warehouse: stored.warehouse.clone(),
            status: stored.status(reservation.status),
            service: stored.service.clone(),
            distance_km: stored.distance_km,
            cost: stored.cost,
            shipping_cost: stored.shipping_cost,
            transit_days: stored.transit_days,
            ships_on: stored.ships_on,
            delivers_by: stored.delivers_by,
            accepted_at: reservation.accepted_at(stored.number),
            awaits: wait.map(|wait| wait.source.clone()),
            expected_on: wait.map(|wait| wait.expected_on),
            supply_lost: wait.is_some_and(|wait| wait.is_lost),
            carrier: reservation.carrier_of(stored.number).cloned(),
            billable_weight: weighing.map(model::Weighing::billable_weight),
            weight_unit: weighing.map(|weighing| weighing.unit),
            parcels: weighing.map(|weighing| weighing.parcels),
            pickup: pickup.is_some(),
            ready_by: pickup.map(|pickup| pickup.ready_by),
            ready_at: pickup.and_then(|pickup| pickup.ready_at),
            collect_by: pickup.and_then(|pickup| pickup.collect_by),
            overdue: reservation.overdue_from(stored).is_some_and(|from| from <= now),
            tracking: stored.tracking.clone(),
            lines: stored.lines.iter().map(|line| ShipmentLine::of(&reservation.order, line)).collect(),
        }
    }
}
