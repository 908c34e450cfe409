//! Moving open orders away from a warehouse that has closed, or from its cells that are short.

use std::collections::{BTreeMap, HashSet};

use stockroute_ledger::{CellFilter, current::WorkFilter};
use stockroute_model::{
    LinePick, PlannedLine, ReservationId, Shipment, ShipmentStatus, Sku, WarehouseId, current::Reservation,
};
use stockroute_wire::{
    RerouteReport, Rerouted,
    current::{RejectRequest, RerouteRequest},
};
use uuid::Uuid;

use super::{Intent, Orders, StepRefusal};
use crate::{Actor, Answer, Call, Error, checks::at_most};

const PAGE: usize = 200;

/// What has to leave.
enum Excess {
    /// The warehouse is closed: every unit of these SKUs, or of all if none are named.
    Everything(HashSet<Sku>),
    /// The units by which each cell is short.
    Short(BTreeMap<Sku, u32>),
}

impl Orders {
    /// Each shipment moves in a step of its own, so a repeat after a failure carries on where this stopped.
    pub async fn evacuate(
        &self,
        call: &Call,
        warehouse: &WarehouseId,
        request: &RerouteRequest,
    ) -> Result<Answer<RerouteReport>, Error> {
        let network = &self.settings.current().network;
        let is_active = network.is_active(call.actor.warehouse(network, warehouse)?);
        at_most("skus", request.skus.len())?;
        let operation = self.receipts.operation(call, request);
        if let Some(report) = self.receipts.recall(&operation).await? {
            return Ok(operation.replay(report));
        }
        self.durability.barrier_orders_at(warehouse).await?;
        let mut excess = if is_active {
            let filter = CellFilter { skus: request.skus.clone(), short: true, ..CellFilter::default() };
            let cells = self.ledger.cells(warehouse, &filter, None, usize::MAX).await?;
            Excess::Short(cells.into_iter().map(|cell| (cell.sku, cell.levels.short())).collect())
        } else {
            Excess::Everything(request.skus.iter().cloned().collect())
        };

        let mut report = RerouteReport::default();
        // Holds first, so that what is on a short shelf stays with the orders that are paid.
        for status in [ShipmentStatus::Held, ShipmentStatus::Confirmed] {
            // From a short cell the newest leave, which are those that its work list marks.
            let (filter, mut after) = (WorkFilter { newest_first: is_active, ..WorkFilter::all(status) }, None);
            loop {
                let page = self.ledger.work_list(warehouse, filter, after, PAGE).await?;
                let Some((last, number)) = page.last() else { break };
                after = Some((last.id, *number));
                for (reservation, number) in &page {
                    let shipment = reservation.shipments.iter().find(|shipment| shipment.number == *number);
                    if let Some(shipment) = shipment {
                        self.evacuate_one(call, reservation, shipment, request, &mut excess, &mut report).await?;
                    }
                }
            }
        }
        // An order that could not move is no longer in the way once others have made room for it.
        report.stuck.retain(|stuck| stuck.lines.iter().any(|line| excess.of(&line.sku) > 0));
        self.receipts.remember(&operation, &report).await?;
        Ok(Answer::fresh(report))
    }

    async fn evacuate_one(
        &self,
        call: &Call,
        reservation: &Reservation,
        shipment: &Shipment,
        request: &RerouteRequest,
        excess: &mut Excess,
        report: &mut RerouteReport,
    ) -> Result<(), Error> {
        let lines = excess.share(reservation, shipment);
        if lines.is_empty() {
            return Ok(());
        }
        let pick = |line: &PlannedLine| {
            Ok(LinePick {
                sku: Some(line.sku.clone()),
                line: Some(line.line),
                quantity: i64::from(line.quantity).try_into()?,
            })
        };
        let picks = lines.iter().map(pick).collect::<Result<_, Error>>()?;
        let id = reservation.id.shipment(shipment.number);
        let RerouteRequest { reason, unpin, keep_promise, force, .. } = request.clone();
        let reject = RejectRequest { lines: Some(picks), reason, unpin, keep_promise, ..RejectRequest::default() };
        let (call, intent) = (Call::new(call.actor.clone()), Intent::Evacuate(id, reject, force));
        let outcome = self.step(&call, reservation.id, &intent).await.map_err(StepRefusal::into_error);
        let is_gone = match &outcome {
            Err(Error::InvalidState(_)) => !self.waits_to_be_sent(&call.actor, reservation.id, id).await?,
            other => matches!(other, Err(Error::NotFound(_))),
        };
        let item = Rerouted { reservation: reservation.id, shipment: id, lines, refusal: None };
        match outcome {
            Ok(_) => {
                excess.reduce(&item.lines);
                report.moved.push(item);
            }
            // It has ended or been shipped since it was listed.
            Err(_) if is_gone => excess.reduce(&item.lines),
            Err(error) if error.is_refusal() => report.stuck.push(Rerouted { refusal: Some(error.into()), ..item }),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    async fn waits_to_be_sent(&self, actor: &Actor, order: ReservationId, shipment: Uuid) -> Result<bool, Error> {
        let shipments = self.reservation(actor, order).await?.shipments;
        Ok(shipments.iter().any(|one| one.id == shipment && one.status == ShipmentStatus::Confirmed))
    }
}

impl Excess {
    fn of(&self, sku: &Sku) -> u32 {
        match self {
            Self::Everything(skus) if skus.is_empty() || skus.contains(sku) => u32::MAX,
            Self::Everything(_) => 0,
            Self::Short(cells) => cells.get(sku).copied().unwrap_or(0),
        }
    }

    /// The units that should leave one shipment. A line that may not be split leaves whole, and so does a kit.
    fn share(&self, reservation: &Reservation, shipment: &Shipment) -> Vec<PlannedLine> {
        let mut taken = BTreeMap::<&Sku, u32>::new();
        let (mut lines, wait) =
            (Vec::new(), reservation.wait_of(shipment.number).filter(|_| matches!(self, Self::Short(_))));
        for line in &shipment.lines {
            // Units that are waited for are not in the cell that is short.
            let claimed = line.open() - wait.map_or(0, |wait| wait.awaited(line));
            let taken = taken.entry(&line.sku).or_default();
            let wanted = claimed.min(self.of(&line.sku).saturating_sub(*taken));
            if wanted > 0 {
                let quantity = if reservation.order.lines[line.line as usize].split { wanted } else { line.open() };
                *taken += quantity;
                lines.push(PlannedLine::new(line.line, line.sku.clone(), quantity));
            }
        }
        reservation.with_whole_kits(shipment, &lines)
    }

    fn reduce(&mut self, lines: &[PlannedLine]) {
        let Self::Short(cells) = self else { return };
        for line in lines {
            cells.entry(line.sku.clone()).and_modify(|short| *short = short.saturating_sub(line.quantity));
        }
    }
}
