//! What a warehouse has to send, and which of that its shelves cannot cover.

use std::collections::{BTreeSet, HashMap};

use stockroute_ledger::current::WorkFilter;
use stockroute_model::{ReservationId, Shipment, ShipmentStatus, Sku, WarehouseId, current::Reservation};
use stockroute_wire::{
    self as wire, Cursor, Page,
    current::{ShipmentsQuery, WorkItem},
};

use super::Orders;
use crate::{Actor, Error, paging::gather};

/// For each SKU whose cell has sold more than it has, the oldest shipment that goes without. None stands for one that
/// is older than the whole page.
type Shortfalls = HashMap<Sku, Option<(ReservationId, u32)>>;

impl Orders {
    /// A warehouse's work list, oldest first. It leaves out what is paused or waits, unless those that wait are asked for.
    pub async fn shipments(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        query: ShipmentsQuery,
    ) -> Result<Page<WorkItem>, Error> {
        actor.warehouse(&self.settings.current().network, warehouse)?;
        let (status, after) = (query.status.unwrap_or(ShipmentStatus::Confirmed), Cursor::key(query.after.as_ref())?);
        self.durability.barrier_orders_at(warehouse).await?;
        let (accepted, awaits, supply_lost) = (query.accepted, query.awaits.as_ref(), query.supply_lost);
        let waiting = Some(query.waiting.unwrap_or(awaits.is_some() || supply_lost == Some(true)));
        let (pickup, overdue) = (query.pickup, query.overdue.map(|is_so| (is_so, self.matrix.now())));
        let with_paused = waiting == Some(true) || query.overdue == Some(true);
        let filter = WorkFilter {
            status,
            accepted,
            waiting,
            awaits,
            supply_lost,
            pickup,
            overdue,
            with_paused,
            newest_first: false,
        };
        let read = |after, rows| self.ledger.work_list(warehouse, filter, after, rows);
        let key = |(reservation, number): &(Reservation, u32)| (reservation.id, *number);
        let page = actor.share.search(gather(after, query.limit, key, read)).await?;
        let to_send = if status == ShipmentStatus::Confirmed && waiting == Some(false) { &page.items[..] } else { &[] };
        let (shortfalls, now) = (actor.share.search(self.shortfalls(warehouse, to_send)).await?, self.matrix.now());
        let item = |(reservation, number): (Reservation, u32)| {
            let shipment = find(&reservation, number)?;
            let lacks = |sku: &Sku| shortfalls.get(sku).is_some_and(|first| *first <= Some((reservation.id, number)));
            let short = unshipped(shipment).any(lacks);
            Some(WorkItem {
                shipment: wire::current::Shipment::of(&reservation, shipment, now),
                short,
                late: reservation.is_late(now),
                promised_by: reservation.promised_by,
                reservation: reservation.id,
                version: reservation.version,
                reference: reservation.reference,
                created_at: reservation.created_at,
                destination: reservation.destination,
            })
        };
        Ok(page.filter_map(item))
    }

    async fn shortfalls(&self, warehouse: &WarehouseId, page: &[(Reservation, u32)]) -> Result<Shortfalls, Error> {
        let shipments = page.iter().filter_map(|(reservation, number)| find(reservation, *number));
        let skus: Vec<_> = shipments.flat_map(unshipped).collect::<BTreeSet<_>>().into_iter().cloned().collect();
        let Some((oldest, _)) = page.first().filter(|_| !skus.is_empty()) else { return Ok(Shortfalls::new()) };
        // Held units do not count, as a hold cannot be sold from a shelf that is all committed.
        let mut cells = self.ledger.levels(warehouse, skus).await?;
        cells.retain(|_, levels| levels.committed > levels.on_hand);
        let stocked = cells.iter().filter(|(_, levels)| levels.on_hand > 0);
        let lacking = stocked.map(|(sku, levels)| (sku.clone(), levels.committed - levels.on_hand)).collect();
        let firsts = self.ledger.first_short_shipments(warehouse, lacking, oldest.id).await?;
        Ok(cells.into_keys().map(|sku| (sku.clone(), firsts.get(&sku).copied())).collect())
    }
}

fn find(reservation: &Reservation, number: u32) -> Option<&Shipment> {
    reservation.shipments.iter().find(|shipment| shipment.number == number)
}

fn unshipped(shipment: &Shipment) -> impl Iterator<Item = &Sku> {
    shipment.lines.iter().filter(|line| line.open() > 0).map(|line| &line.sku)
}
