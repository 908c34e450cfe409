//! Lists of reservations and shipments, which the ledger answers once it has caught up.

use stockroute_ledger::ReservationFilter;
use stockroute_model::{Reservation, ShipmentStatus, WarehouseId};
use stockroute_wire::{self as wire, Cursor, Page, ReservationsQuery, ShipmentsQuery, WorkItem};

use super::Orders;
use crate::{
    Actor, Error,
    paging::{gather, going_on},
};

impl Orders {
    pub async fn reservations(
        &self,
        actor: &Actor,
        query: ReservationsQuery,
    ) -> Result<Page<wire::Reservation>, Error> {
        let ReservationsQuery { status, reference, customer, sku, newest_first, after, limit } = query;
        let filter = ReservationFilter { status, reference, customer, sku, newest_first };
        let after = Cursor::key(after.as_ref())?;
        self.durability.barrier_all().await?;
        let until = self.ledger.end_of_search(&filter, after).await?;
        let read = |after, rows| self.ledger.reservations_until(&filter, after, until, rows);
        let page = going_on(gather(after, limit, |reservation: &Reservation| reservation.id, read).await?, until);
        Ok(page.filter_map(|reservation| self.show(actor, &reservation).ok()))
    }

    /// A warehouse's work list, oldest first.
    pub async fn shipments(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        query: ShipmentsQuery,
    ) -> Result<Page<WorkItem>, Error> {
        actor.warehouse(&self.settings.current().network, warehouse)?;
        let (status, after) = (query.status.unwrap_or(ShipmentStatus::Confirmed), Cursor::key(query.after.as_ref())?);
        self.durability.barrier_orders_at(warehouse).await?;
        let read = |after, rows| self.ledger.shipments(warehouse, status, after, rows);
        let key = |(reservation, number): &(Reservation, u32)| (reservation.id, *number);
        let page = actor.share.search(gather(after, query.limit, key, read)).await?;
        let item = |(reservation, number): (Reservation, u32)| {
            let shipment = reservation.shipments.iter().find(|shipment| shipment.number == number)?;
            Some(WorkItem {
                shipment: wire::Shipment::of(&reservation, shipment),
                reservation: reservation.id,
                reference: reservation.reference,
                created_at: reservation.created_at,
                destination: reservation.destination,
            })
        };
        Ok(page.filter_map(item))
    }
}
