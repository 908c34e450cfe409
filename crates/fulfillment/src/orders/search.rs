//! Lists of reservations and shipments, which the ledger answers once it has caught up.

use stockroute_ledger::ReservationFilter;
use stockroute_model::{ShipmentStatus, WarehouseId};
use stockroute_wire::{self as wire, Cursor, Page, ReservationsQuery, ShipmentsQuery, WorkItem};

use crate::{Actor, Error, Service};

impl Service {
    pub async fn reservations(
        &self,
        actor: &Actor,
        query: ReservationsQuery,
    ) -> Result<Page<wire::Reservation>, Error> {
        let ReservationsQuery { status, reference, customer, sku, newest_first, after, limit } = query;
        let filter = ReservationFilter { status, reference, customer, sku, newest_first };
        let after = Cursor::key(after.as_ref())?;
        self.durability.barrier_all().await?;
        let found = self.ledger.reservations(&filter, after, limit.probe()).await?;
        let page = Page::of(found, limit, |reservation| reservation.id);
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
        self.barrier_orders_at(warehouse).await?;
        let found = self.ledger.shipments(warehouse, status, after, query.limit.probe()).await?;
        let page = Page::of(found, query.limit, |(reservation, number)| (reservation.id, *number));
        let item = |(reservation, number): (stockroute_model::Reservation, u32)| {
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

    /// A warehouse's orders have their homes anywhere. Sales are in the log already, so a partition that is out of
    /// reach hides only its newest holds, and need not stop the warehouse's work.
    pub(crate) async fn barrier_orders_at(&self, warehouse: &WarehouseId) -> Result<(), Error> {
        if self.matrix.count() > 1 {
            let reachable = self.matrix.partitions().iter().filter(|partition| partition.is_followed().is_ok());
            let barriers: Vec<_> = reachable.map(|partition| self.durability.barrier(partition)).collect();
            let passed = futures_util::future::join_all(barriers).await.into_iter().flatten().count();
            if passed < self.matrix.partitions().len() {
                self.durability.project_log().await?;
            }
        }
        self.durability.barrier(self.matrix.of(warehouse.bucket())).await.map(drop)
    }
}
