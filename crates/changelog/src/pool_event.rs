//! What a change to a pool is called in the feed, and what its event says.

use stockroute_ledger::current::PoolMovement;
use stockroute_model::supply::{Allocation, Heading, Pool, SupplyStep};
use stockroute_wire::{
    NewEventType,
    current::{SupplyChange, SupplyEvent},
};

pub(crate) fn subject(row: &PoolMovement) -> String {
    format!("{}/{}", row.warehouse, row.pool.id().map_or(row.sku.as_str(), |id| id.as_str()))
}

pub(crate) fn kind(row: &PoolMovement) -> NewEventType {
    match (&row.pool, row.reason.parse()) {
        (Pool::Unsellable(_), _) => NewEventType::UnsellableChanged,
        (Pool::InboundLines(_), _) => NewEventType::InboundReceived,
        (Pool::Allocation(_), _) => NewEventType::AllocationChanged,
        (Pool::Transfer(_), _) => NewEventType::TransferChanged,
        (_, Ok(SupplyStep::Delayed)) => NewEventType::InboundDelayed,
        (_, Ok(SupplyStep::Closed)) => NewEventType::InboundClosed,
        _ => NewEventType::InboundChanged,
    }
}

/// None for a pool that has no events.
#[doc(hidden)]
pub fn supply_event(row: PoolMovement) -> Option<SupplyEvent> {
    let PoolMovement { recorded_at, occurred_at, warehouse, pool, sku, reason, note, actor, change, after, .. } = row;
    let Heading { other, expected_on, is_closed, revision } = Heading::of(&sku, &after);
    let change = match pool {
        Pool::Unsellable(state) => SupplyChange::Unsellable { sku, state, change, on_hand: after.on_hand },
        Pool::InboundLines(inbound) => {
            SupplyChange::Receipt { inbound, sku, units: change, received: after.on_hand, quantity: after.safety_stock }
        }
        Pool::Inbound(inbound) => {
            SupplyChange::Inbound { inbound, from: other, expected_on, closed: is_closed, version: revision }
        }
        Pool::Transfer(transfer) => SupplyChange::Transfer { transfer, to: other },
        Pool::Allocation(Allocation { channel, limit, .. }) => {
            SupplyChange::Allocation { sku, channel, limit, units: Allocation::figure(&after) }
        }
        _ => return None,
    };
    Some(SupplyEvent { time: recorded_at, occurred_at, warehouse, reason, note, actor, change })
}
