use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use stockroute_model::{Label, LinePick, Order, OrderLine, ShipmentStatus, Sku, Status, WarehouseId};
use utoipa::{IntoParams, ToSchema};

use crate::{Cursor, Limit, Otherwise, current, order_request::order_request};

order_request! {
    /// An order to hold or to sell.
    ReservationRequest {
        /// How long the hold lasts. The default is 900.
        #[schema(minimum = 1, maximum = 2_592_000)]
        pub ttl_seconds: Option<u32>,
        /// The shop's own name for the order.
        pub reference: Option<Label>,
        pub customer: Option<Label>,
        /// Sell in one step.
        #[serde(default)]
        pub confirm: bool,
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RejectRequest {
    /// With none, all that is unshipped.
    pub lines: Option<Vec<LinePick>>,
    pub reason: Option<Label>,
    /// Write the units off, so that they are not sold again.
    pub out_of_stock: bool,
    /// What to do with units that have nowhere to go. With none, the whole step is refused.
    pub otherwise: Option<Otherwise>,
    pub expected_version: Option<u32>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CancelRequest {
    /// With none, all that is unshipped.
    pub lines: Option<Vec<LinePick>>,
    pub expected_version: Option<u32>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReturnRequest {
    /// Where the units came back to. It is needed to restock.
    pub warehouse: Option<WarehouseId>,
    pub lines: Vec<LinePick>,
    /// The default is true.
    pub restock: Option<bool>,
    pub occurred_at: Option<Timestamp>,
    pub expected_version: Option<u32>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RerouteRequest {
    /// With none, every SKU.
    pub skus: Vec<Sku>,
    pub reason: Option<Label>,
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

/// Each request with the fields that it had, a list whose items have grown, and the fields that it has gained.
macro_rules! grown {
    ($($name:ident { $($old:ident),+ $([$list:ident])?; $($new:ident),+ })+) => {
        $(impl From<$name> for current::$name {
            fn from(released: $name) -> Self {
                Self {
                    $($old: released.$old,)+
                    $($list: released.$list.into_iter().map(Into::into).collect(),)?
                    $($new: Default::default()),+
                }
            }
        })+
    };
}

grown! {
    ReservationRequest {
        destination, service, strategy, max_shipments, deliver_by, exclude_warehouses, allow_partial, provisional,
        explain, ttl_seconds, reference, customer, confirm [lines]; keep_promise, replaces, wait_until, channel
    }
    RejectRequest { lines, reason, out_of_stock, otherwise, expected_version; shelf_empty, unpin, keep_promise }
    CancelRequest { lines, expected_version; force }
    ReturnRequest { warehouse, lines, restock, occurred_at, expected_version; reason, state }
    RerouteRequest { skus, reason; unpin, keep_promise, force }
    ReservationsQuery { status, reference, customer, sku, newest_first, after, limit; search, blocked, from, to, late, paused, channel }
    ShipmentsQuery { status, after, limit; accepted, waiting, awaits, supply_lost, pickup, overdue }
}
