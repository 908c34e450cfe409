//! What the events about inbounds, transfers, unsellable units and allocations say.

use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Serialize};
use stockroute_model::{
    ChannelId, InboundId, Label, Sku, WarehouseId,
    supply::{AllocationLimit, StockState},
};
use utoipa::ToSchema;

/// One change to something other than a sellable shelf.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct SupplyEvent {
    /// When it was recorded.
    pub time: Timestamp,
    pub occurred_at: Timestamp,
    pub warehouse: WarehouseId,
    pub reason: String,
    pub note: Option<Label>,
    /// The key's name and id, or `stockroute` for the service's own work.
    pub actor: String,
    #[serde(flatten)]
    #[schema(value_type = SupplyDetails)]
    pub change: SupplyChange,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum SupplyChange {
    /// `on_hand` is what the warehouse then had in that state.
    Unsellable {
        sku: Sku,
        state: StockState,
        change: i64,
        on_hand: u32,
    },
    /// A channel's `limit` on a SKU was set to `units`, or with none was removed.
    Allocation {
        sku: Sku,
        channel: ChannelId,
        limit: AllocationLimit,
        units: Option<u32>,
    },
    /// `units` came, which made `received` of the line's `quantity`.
    Receipt {
        inbound: InboundId,
        sku: Sku,
        units: i64,
        received: u32,
        quantity: u32,
    },
    Inbound {
        inbound: InboundId,
        from: Option<WarehouseId>,
        expected_on: Date,
        closed: bool,
        version: u32,
    },
    Transfer {
        transfer: InboundId,
        to: Option<WarehouseId>,
    },
}

/// Which of these an event has depends on its type.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it is the schema of `SupplyChange`, as generators of clients cannot flatten a choice")]
struct SupplyDetails {
    inbound: Option<InboundId>,
    transfer: Option<InboundId>,
    sku: Option<Sku>,
    /// Of unsellable units: their state, how many entered or left it, and how many it then had.
    state: Option<StockState>,
    change: Option<i64>,
    on_hand: Option<u32>,
    /// Of a receipt: these came, which made `received` of the line's `quantity`.
    units: Option<i64>,
    received: Option<u32>,
    quantity: Option<u32>,
    from: Option<WarehouseId>,
    to: Option<WarehouseId>,
    expected_on: Option<Date>,
    closed: Option<bool>,
    version: Option<u32>,
    /// Of an allocation: its channel, and which of its figures was set to `units`.
    channel: Option<ChannelId>,
    limit: Option<AllocationLimit>,
}
