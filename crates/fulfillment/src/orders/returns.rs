//! Whose units a return may be of, and where they go.

use std::collections::BTreeSet;

use jiff::Timestamp;
use stockroute_model::{
    Invalid, WarehouseId,
    current::{Reservation, TakeBack},
};
use stockroute_routing::Network;
use stockroute_wire::current::ReturnRequest;

use crate::Actor;

/// Units go back only to their owner: two sellers' `MUG-1` need not be one product.
pub(super) fn take_back(
    actor: &Actor,
    network: &Network,
    reservation: &Reservation,
    request: &ReturnRequest,
    occurred_at: Option<Timestamp>,
) -> Result<TakeBack, Invalid> {
    let unknown = |id| Invalid::field("warehouse", format_args!("there is no warehouse {id}"));
    let place =
        request.warehouse.as_ref().map(|id| actor.warehouse(network, id).map_err(|_| unknown(id))).transpose()?;
    let restock = match (request.restock.unwrap_or(true), place) {
        (true, None) => return Err(Invalid::field("warehouse", "say where to restock, or send \"restock\": false")),
        (false, _) if !request.state.is_sellable() => {
            return Err(Invalid::field("state", "is for units that are restocked; leave out \"restock\": false"));
        }
        (restock, place) => place.filter(|_| restock),
    };
    let senders: BTreeSet<_> = reservation.shipments.iter().map(|shipment| &shipment.warehouse).collect();
    let has_same_owner =
        |id: &&WarehouseId| restock.zip(network.warehouse(id)).is_none_or(|(to, from)| to.owner() == from.owner());
    let from: Vec<_> =
        senders.into_iter().filter(|id| actor.sees_shipments_of(network, id)).filter(has_same_owner).cloned().collect();
    if let Some(depot) = restock.filter(|_| from.is_empty() && !reservation.shipments.is_empty()) {
        return Err(Invalid::field(
            "warehouse",
            format_args!("the owner of {} shipped nothing of this order", depot.id),
        ));
    }
    let (lines, reason) = (request.lines.clone(), request.reason.clone());
    Ok(TakeBack {
        lines,
        from,
        restock: restock.map(|depot| depot.id.clone()),
        state: request.state,
        reason,
        occurred_at,
    })
}
