use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Serialize};
use stockroute_geography::Place;
use stockroute_model::{
    self as model, EventKind, Explanation, Label, PlannedLine, ReservationId, Service, ShipmentStatus, Status,
    Strategy, WarehouseId,
};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Line, Rejection, current};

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
    pub lines: Vec<Line>,
    pub shipments: Vec<Shipment>,
    pub rejections: Vec<Rejection>,
    pub cost: u64,
    pub shipping_cost: u64,
    pub optimal: bool,
    pub lower_bound: u64,
    pub unfilled: Vec<PlannedLine>,
    pub destination: Place,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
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
    pub tracking: Vec<Label>,
    pub lines: Vec<Line>,
}

/// A shipment on a warehouse's work list.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct WorkItem {
    #[serde(flatten)]
    pub shipment: Shipment,
    pub reservation: ReservationId,
    pub reference: Option<Label>,
    pub created_at: Timestamp,
    pub destination: Place,
}

/// One step in a reservation's life.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TimelineEntry {
    pub time: Timestamp,
    pub step: EventKind,
    /// The key's name and id, or `stockroute` for the service's own work.
    pub actor: String,
    /// As the step left it.
    pub reservation: Reservation,
}

impl Reservation {
    /// The whole reservation.
    pub fn whole(stored: &model::Reservation) -> Self {
        current::Reservation::whole(&stored.clone().into(), stored.created_at).into()
    }

    /// The part that concerns some warehouses, with every total made of that part alone. None if they have no part.
    pub fn part(stored: &model::Reservation, is_own: impl Fn(&WarehouseId) -> bool) -> Option<Self> {
        current::Reservation::part(&stored.clone().into(), stored.created_at, is_own).map(Self::from)
    }
}

impl Shipment {
    pub fn of(reservation: &model::Reservation, stored: &model::Shipment) -> Self {
        current::Shipment::of(&reservation.clone().into(), stored, reservation.created_at).into()
    }
}

/// Each answer with the fields that convert as they are, the lists and the options whose items have grown, and the
/// fields that it has gained.
macro_rules! both_ways {
    ($($name:ident { $($same:ident),+; $($list:ident),* $([$option:ident])?; $($new:ident),+ })+) => {
        $(impl From<current::$name> for $name {
            fn from(grown: current::$name) -> Self {
                Self {
                    $($same: grown.$same,)+
                    $($list: grown.$list.into_iter().map(Into::into).collect(),)*
                    $($option: grown.$option.map(Into::into),)?
                }
            }
        }

        impl From<$name> for current::$name {
            fn from(released: $name) -> Self {
                Self {
                    $($same: released.$same,)+
                    $($list: released.$list.into_iter().map(Into::into).collect(),)*
                    $($option: released.$option.map(Into::into),)?
                    $($new: Default::default(),)+
                }
            }
        })+
    };
}

both_ways! {
    Reservation {
        id, status, version, reference, customer, created_at, expires_at, service, strategy, provisional, rejections,
        cost, shipping_cost, optimal, lower_bound, unfilled, destination;
        lines, shipments [explanation];
        max_shipments, deliver_by, exclude_warehouses, allow_partial, keep_promise, promised_by, late, paused,
        pause_reason, replaces, withdrawals, returns, dry_run, wait_until, channel
    }
    Shipment {
        id, warehouse, status, service, distance_km, cost, shipping_cost, transit_days, ships_on, delivers_by, tracking; lines; accepted_at, awaits, expected_on, supply_lost, carrier, billable_weight, weight_unit, parcels,
        pickup, ready_by, ready_at, collect_by, overdue
    }
}

impl From<current::OrderedLine> for Line {
    fn from(ordered: current::OrderedLine) -> Self {
        ordered.units
    }
}

impl From<current::ShipmentLine> for Line {
    fn from(
        current::ShipmentLine { line, sku, seller, quantity, shipped, cancelled, returned, .. }: current::ShipmentLine,
    ) -> Self {
        Self { line, sku, seller, quantity, shipped, cancelled, returned }
    }
}

impl From<Line> for current::ShipmentLine {
    fn from(Line { line, sku, seller, quantity, shipped, cancelled, returned }: Line) -> Self {
        Self { line, sku, kit: None, seller, quantity, shipped, cancelled, returned }
    }
}

impl From<current::WorkItem> for WorkItem {
    fn from(
        current::WorkItem { shipment, reservation, reference, created_at, destination, .. }: current::WorkItem,
    ) -> Self {
        Self { shipment: shipment.into(), reservation, reference, created_at, destination }
    }
}

impl From<current::TimelineEntry> for TimelineEntry {
    fn from(current::TimelineEntry { time, step, actor, reservation, .. }: current::TimelineEntry) -> Self {
        Self { time, step, actor, reservation: reservation.into() }
    }
}
