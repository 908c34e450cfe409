//! Planning with supply: what an order may wait for, new dates for one that waits, and another way for one that has
//! lost its units.

use std::{collections::HashMap, sync::Arc};

use jiff::civil::Date;
use stockroute_model::{
    PlannedLine, Shipment, ShipmentLine, Shortage, Sku,
    current::{Dates, Relocation, Reservation, Wait},
};
use stockroute_reservation::{Matrix, Offer, Partition};
use stockroute_routing::{Incoming, Level, Network, Stock};

use super::{
    Basis, Planner, earliest_day,
    replanning::{Leaving, have_rejected},
};
use crate::{
    Error,
    expected::{Expected, expected},
};

impl Basis {
    /// The units of these that the order waits for already.
    pub(super) fn awaits(&self, network: &Network, sku: &Sku, incoming: &Incoming) -> u32 {
        let counter = network.in_slot(incoming.level.slot).map(|depot| incoming.source.pool().counter(&depot.id, sku));
        counter.and_then(|counter| self.own.get(&counter)).map_or(0, |claim| claim.promised().max(0) as u32)
    }
}

impl Planner {
    /// What an order may wait for of a SKU, in the warehouses whose `cells` it may use.
    pub(super) fn incoming<'a, 'b>(
        &self,
        partitions: impl Iterator<Item = &'a Arc<Partition>>,
        sku: &Sku,
        cells: impl Iterator<Item = &'b Offer>,
        basis: &Basis,
    ) -> Vec<Incoming> {
        let all = expected(partitions, &self.settings.current().network, sku, self.matrix.now());
        let unit_costs: HashMap<_, _> =
            cells.filter(|_| !all.is_empty()).map(|cell| (cell.slot, cell.unit_cost)).collect();
        let incoming = |Expected { slot, source, expected_on, counter, levels }| {
            let own = basis.own.get(&counter).map_or(0, |claim| claim.promised());
            let in_time = if Some(expected_on) <= basis.wait_until { levels.free() + own } else { 0 };
            let available = u32::try_from(in_time.max(if basis.keeps_waiting { own } else { 0 }))
                .ok()
                .filter(|units| *units > 0)?;
            Some(Incoming { level: Level { slot, available, unit_cost: *unit_costs.get(&slot)? }, source, expected_on })
        };
        all.into_iter().filter_map(incoming).collect()
    }

    /// Whether any warehouse has or expects a unit of a SKU that no order has.
    pub(crate) fn has_any(&self, sku: &Sku) -> bool {
        let (partitions, network) = (self.matrix.partitions(), &self.settings.current().network);
        Matrix::offers(partitions, &[sku]).concat().iter().any(|offer| offer.free > 0)
            || expected(partitions.iter(), network, sku, self.matrix.now()).iter().any(|one| one.levels.free() > 0)
    }

    /// What a hold that has lost its supply still lacks. No guard refuses its sale while other holds have the rest.
    pub(crate) fn lost_units(&self, hold: &Reservation) -> Vec<Shortage> {
        let lost = hold.waits.iter().filter(|wait| wait.is_lost).filter_map(|wait| hold.waiting(wait.shipment));
        let lines = lost.flat_map(|(shipment, wait)| shipment.lines.iter().map(move |line| (shipment, wait, line)));
        let shortage = |(shipment, wait, line): (&Shipment, &Wait, &ShipmentLine)| {
            let short = self
                .matrix
                .with_pools(&shipment.warehouse, |pools| wait.source.pool().levels(pools, &line.sku).short());
            let (requested, available) = (wait.awaited(line).into(), wait.awaited(line).saturating_sub(short).into());
            (available < requested).then(|| Shortage { sku: line.sku.clone(), requested, available })
        };
        lines.filter_map(shortage).collect()
    }

    /// New dates for a waiting shipment, whose units are now expected on a day, or with none are here. `is_leaving` says
    /// that it gives up its place in a day's capacity.
    pub(crate) fn dates(
        &self,
        reservation: &Reservation,
        shipment: &Shipment,
        expected_on: Option<Date>,
        is_leaving: bool,
    ) -> Dates {
        let (settings, now) = (self.settings.current(), self.matrix.now());
        let Some(depot) = settings.network.warehouse(&shipment.warehouse) else {
            return Dates { ships_on: shipment.ships_on, delivers_by: shipment.delivers_by, capacity: None };
        };
        let mut stock = Stock::new();
        if depot.warehouse.daily_capacity.is_some() {
            for (slot, day, booked) in self.matrix.of(depot.id.bucket()).bookings(earliest_day(now)) {
                let is_own =
                    is_leaving && shipment.capacity.is_some() && (slot, day) == (depot.slot, shipment.ships_on);
                stock.book(slot, day, booked.saturating_sub(is_own.into()));
            }
        }
        let sender = (depot, reservation.carrier_of(shipment.number));
        settings.network.dates(sender, expected_on, shipment.transit_days, &stock, now)
    }

    /// Another way for some of a shipment's units, under the order's own terms.
    pub(crate) async fn resupply(
        &self,
        reservation: &Reservation,
        shipment: &Shipment,
        lines: Vec<PlannedLine>,
    ) -> Result<Relocation, Error> {
        let barred = have_rejected(reservation, lines.iter().map(|line| &line.sku).collect()).cloned().collect();
        let (leaving, basis) =
            (Leaving::of(reservation, shipment, &lines, false)?, Basis { barred, ..Basis::of(reservation) });
        let placement = self.place_leaving(reservation, leaving, basis, reservation.keep_promise).await?;
        Ok(Relocation { shipment: shipment.number, lines, force: false, placement })
    }
}
