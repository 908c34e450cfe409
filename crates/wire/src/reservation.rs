use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Serialize};
use stockroute_geography::Place;
use stockroute_model::{
    self as model, Explanation, Label, PlannedLine, ReservationId, SellerScope, Service, ShipmentStatus, Sku, Status,
    Strategy, WarehouseId,
};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::{Cursor, Limit};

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

/// Units of one of the order's lines, and what became of them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Line {
    /// The index of the order's line.
    pub line: u32,
    pub sku: Sku,
    #[serde(default, skip_serializing_if = "SellerScope::is_platform")]
    #[schema(value_type = Option<String>)]
    pub seller: SellerScope,
    pub quantity: u32,
    pub shipped: u32,
    pub cancelled: u32,
    pub returned: u32,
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

/// Units that were taken from a warehouse, and sent another way or cancelled.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Rejection {
    pub shipment: Uuid,
    pub warehouse: WarehouseId,
    pub reason: Option<Label>,
    pub lines: Vec<PlannedLine>,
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

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct ReservationsQuery {
    pub status: Option<Status>,
    pub reference: Option<Label>,
    pub customer: Option<Label>,
    pub sku: Option<Sku>,
    /// The default is oldest first.
    pub newest_first: bool,
    pub after: Option<Cursor>,
    pub limit: Limit,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
pub struct ShipmentsQuery {
    /// The default is `confirmed`: those to send.
    pub status: Option<ShipmentStatus>,
    pub after: Option<Cursor>,
    pub limit: Limit,
}

impl Reservation {
    /// The whole reservation.
    pub fn whole(stored: &model::Reservation) -> Self {
        let ordered = (0..).zip(&stored.order.lines).map(|(line, ordered)| Line {
            line,
            sku: ordered.sku.clone(),
            seller: ordered.seller.clone(),
            quantity: ordered.quantity.get(),
            shipped: 0,
            cancelled: 0,
            returned: 0,
        });
        let mut lines: Vec<_> = ordered.collect();
        for part in stored.lines() {
            if let Some(line) = lines.get_mut(part.line as usize) {
                line.add_progress(&part.into());
            }
        }
        let rejection = |rejected: &model::Rejection| Rejection {
            shipment: stored.id.shipment(rejected.shipment),
            warehouse: rejected.warehouse.clone(),
            reason: rejected.reason.clone(),
            lines: rejected.lines.clone(),
        };
        Self {
            id: stored.id,
            status: stored.status,
            version: stored.version,
            reference: stored.reference.clone(),
            customer: stored.customer.clone(),
            created_at: stored.created_at,
            expires_at: stored.expires_at,
            service: stored.order.service.clone(),
            strategy: stored.order.strategy,
            provisional: stored.order.provisional,
            lines,
            shipments: stored.shipments.iter().map(|shipment| Shipment::of(stored, shipment)).collect(),
            rejections: stored.rejections.iter().map(rejection).collect(),
            cost: stored.cost(),
            shipping_cost: stored.shipping_cost(),
            optimal: stored.optimal,
            lower_bound: stored.lower_bound,
            unfilled: stored.unfilled.clone(),
            destination: stored.destination.clone(),
            explanation: None,
        }
    }

    /// The part that concerns some warehouses, with every total made of that part alone. None if they have no part.
    pub fn part(stored: &model::Reservation, is_own: impl Fn(&WarehouseId) -> bool) -> Option<Self> {
        let whole = Self::whole(stored);
        let (mut shipments, mut rejections) = (whole.shipments, whole.rejections);
        shipments.retain(|shipment| is_own(&shipment.warehouse));
        rejections.retain(|rejection| is_own(&rejection.warehouse));
        if shipments.is_empty() && rejections.is_empty() {
            return None;
        }
        let mut lines: Vec<_> = shipments.iter().flat_map(|shipment| shipment.lines.clone()).collect();
        lines.sort_by_key(|line| line.line);
        lines.dedup_by(|more, line| {
            let same = more.line == line.line;
            if same {
                line.quantity += more.quantity;
                line.add_progress(more);
            }
            same
        });
        Some(Self {
            customer: None,
            lines,
            cost: shipments.iter().map(|shipment| shipment.cost).sum(),
            shipping_cost: shipments.iter().map(|shipment| shipment.shipping_cost).sum(),
            shipments,
            rejections,
            optimal: false,
            lower_bound: 0,
            unfilled: Vec::new(),
            ..whole
        })
    }
}

impl Shipment {
    pub fn of(reservation: &model::Reservation, stored: &model::Shipment) -> Self {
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
            tracking: stored.tracking.clone(),
            lines: stored.lines.iter().map(Line::from).collect(),
        }
    }
}

impl Line {
    fn add_progress(&mut self, part: &Self) {
        self.shipped += part.shipped;
        self.cancelled += part.cancelled;
        self.returned += part.returned;
    }
}

impl From<&model::ShipmentLine> for Line {
    fn from(stored: &model::ShipmentLine) -> Self {
        let model::ShipmentLine { line, quantity, shipped, cancelled, returned, .. } = *stored;
        Self { line, sku: stored.sku.clone(), seller: SellerScope::Platform, quantity, shipped, cancelled, returned }
    }
}
