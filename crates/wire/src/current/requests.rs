//! A request is compared with its repeat by its JSON, so a field that it has gained is left out at its default.

use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Deserializer, Serialize};
use stockroute_geography::Address;
use stockroute_model::{
    ChannelId, Label, LinePick, ReservationId, Service, Sku, WarehouseId,
    supply::StockState,
    v2::{Order, OrderLine},
};
use utoipa::ToSchema;

use crate::{Otherwise, order_request::order_request};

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
        /// Send rejected units so that they arrive by `promised_by` even at a higher cost, or failing that, soonest.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub keep_promise: bool,
        /// An earlier order that this one stands in for, as after an exchange or a lost parcel.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub replaces: Option<ReservationId>,
        /// Supply that is expected by this day may be used where the shelves lack units.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub wait_until: Option<Date>,
        /// Whose warehouses and allocations apply. With none, that of the key, if it is bound to one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub channel: Option<ChannelId>,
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
    /// Write the units off, and with them all of these SKUs that the warehouse has not promised to others.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shelf_empty: bool,
    /// Let units go even if their line is pinned to this warehouse.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unpin: bool,
    /// Send the units so that they arrive by `promised_by` even at a higher cost, or failing that, soonest.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keep_promise: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CancelRequest {
    /// With none, all that is unshipped.
    pub lines: Option<Vec<LinePick>>,
    pub expected_version: Option<u32>,
    /// Take units even from a shipment that its warehouse has accepted.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub force: bool,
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Label>,
    /// The state in which the units are restocked.
    #[serde(default, skip_serializing_if = "StockState::is_sellable")]
    pub state: StockState,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RerouteRequest {
    /// With none, every SKU.
    pub skus: Vec<Sku>,
    pub reason: Option<Label>,
    /// Let units go even if their line is pinned to this warehouse.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unpin: bool,
    /// Send the units so that they arrive by `promised_by` even at a higher cost, or failing that, soonest.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keep_promise: bool,
    /// Take units even from a shipment that its warehouse has accepted.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub force: bool,
}

/// A change to a paid order. What is left out stays as it is.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct EditRequest {
    pub destination: Option<Address>,
    pub service: Option<Service>,
    /// `null` lifts the date.
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Date>)]
    pub deliver_by: Option<Option<Date>>,
    /// Units that are expected later, or have lost their supply, are planned again. With `null` none may wait.
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Date>)]
    pub wait_until: Option<Option<Date>>,
    /// New lines, which follow the order's own.
    #[schema(max_items = 2000)]
    pub add: Vec<OrderLine>,
    /// Unshipped units to cancel.
    #[schema(max_items = 2000)]
    pub remove: Vec<LinePick>,
    /// Lift the pins of the units that are planned again.
    pub unpin: bool,
    /// Take units even from a shipment that its warehouse has accepted.
    pub force: bool,
    /// Change nothing, and show the order as it would be.
    pub dry_run: bool,
    pub expected_version: Option<u32>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveRequest {
    /// The one that is to send the units.
    pub warehouse: WarehouseId,
    /// With none, all that is unshipped.
    pub lines: Option<Vec<LinePick>>,
    /// Move them even if the shipment has been accepted.
    #[serde(default)]
    pub force: bool,
    pub expected_version: Option<u32>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AcceptRequest {
    pub expected_version: Option<u32>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ReadyRequest {
    /// When it was ready, if that was earlier.
    pub occurred_at: Option<Timestamp>,
    pub expected_version: Option<u32>,
}

/// For `pause` and `resume`.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PauseRequest {
    pub reason: Option<Label>,
    pub expected_version: Option<u32>,
}

/// Tells a `null` from a field that is left out.
pub(super) fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<Option<T>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}
