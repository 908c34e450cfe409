//! Planning some of an order's units again: all that a lapsed hold had, or those that a warehouse rejects.

use std::collections::{BTreeMap, HashSet};

use stockroute_model::{Order, OrderLine, Plan, PlannedLine, Rejection, Reroute, Reservation, Shipment, Status};
use stockroute_routing::Refusal;
use stockroute_wire::RejectRequest;

use super::Basis;
use super::Planner;
use crate::{Actor, Error};

impl Planner {
    /// A plan for just the units that were held, which are those that the customer has paid for.
    pub(crate) async fn plan_again(&self, hold: &Reservation) -> Result<Plan, Error> {
        let mut units = BTreeMap::new();
        hold.lines().for_each(|line| *units.entry(line.line).or_default() += line.quantity);
        let order = Order { allow_partial: false, ..part_of(&hold.order, &units)? };
        let plan = self.route(&order, &Basis { own: hold.claims(), ..Basis::now(false) }).await?.plan;
        Ok(Plan { unfilled: hold.unfilled.clone(), ..renumbered(plan, &units) })
    }

    /// Where a shipment's rejected units go. None if it was rejected before and has nothing left.
    pub(crate) async fn reroute(
        &self,
        actor: &Actor,
        reservation: &Reservation,
        number: u32,
        request: &RejectRequest,
        may_be_held: bool,
    ) -> Result<Option<Reroute>, Error> {
        let source = reservation.shipments.iter().find(|shipment| shipment.number == number && shipment.is_open());
        if source.is_none() && reservation.rejections.iter().any(|rejection| rejection.shipment == number) {
            return Ok(None);
        }
        let is_live = reservation.status == Status::Confirmed || (may_be_held && reservation.status == Status::Held);
        let Some(source) = source.filter(|_| is_live) else {
            return Err(Error::InvalidState("only a confirmed shipment with unshipped units can be rejected".into()));
        };
        let lines = reservation.unshipped(number, request.lines.as_deref())?;
        let rejection =
            Rejection { shipment: number, warehouse: source.warehouse.clone(), reason: request.reason.clone(), lines };

        let may_cancel = request.otherwise.is_some();
        let plan = match self.plan_elsewhere(reservation, source, &rejection.lines, may_cancel).await {
            Ok(plan) => Some(plan),
            Err(Error::Unplannable { refusal, .. }) if may_cancel && refusal != Refusal::SearchExhausted => None,
            // What other warehouses have is not a seller's to know.
            Err(Error::Unplannable { refusal, .. }) if actor.is_scoped() => return Err(without_levels(refusal)),
            Err(error) => return Err(error),
        };
        Ok(Some(Reroute { rejection, out_of_stock: request.out_of_stock, plan }))
    }

    async fn plan_elsewhere(
        &self,
        reservation: &Reservation,
        source: &Shipment,
        rejected: &[PlannedLine],
        allow_partial: bool,
    ) -> Result<Plan, Error> {
        let mut units: BTreeMap<_, _> = rejected.iter().map(|line| (line.line, line.quantity)).collect();
        let stays = |line: &stockroute_model::ShipmentLine| {
            line.quantity - line.cancelled > *units.get(&line.line).unwrap_or(&0)
        };
        let source_stays = source.lines.iter().any(stays);
        let unsplittable =
            source.lines.iter().filter(|line| stays(line) && !reservation.order.lines[line.line as usize].split);
        let torn: Vec<_> = unsplittable.map(|line| line.line).filter(|line| units.contains_key(line)).collect();
        units.retain(|line, _| !torn.contains(line));
        if let Some(line) = torn.first().filter(|_| !allow_partial || units.is_empty()) {
            let detail = format!("line {line} may not be split, and part of it stays with {}", source.warehouse);
            return Err(no_plan("split", detail));
        }

        let others = reservation.shipments.iter().filter(|other| other.number != source.number);
        let kept =
            others.clone().filter(|other| other.is_open() || other.has_left()).count() + usize::from(source_stays);
        let mut order = Order { allow_partial, ..part_of(&reservation.order, &units)? };
        order.max_shipments = order.max_shipments.map(|most| most.saturating_sub(kept as u32));
        let skus: HashSet<_> = rejected.iter().map(|line| &line.sku).collect();
        let refused_before =
            reservation.rejections.iter().filter(|past| past.lines.iter().any(|line| skus.contains(&line.sku)));
        let barred = refused_before.map(|past| &past.warehouse).chain([&source.warehouse]).cloned().collect();

        let prefer: Vec<_> = others.filter(|other| other.is_open()).map(|other| other.warehouse.clone()).collect();
        if order.max_shipments == Some(0) && prefer.is_empty() {
            return Err(no_plan("max_shipments", "the order already has as many shipments as it may".into()));
        }
        let plan = self.route(&order, &Basis { prefer, barred, needs_stock: true, ..Basis::now(false) }).await?.plan;
        Ok(renumbered(plan, &units))
    }
}

/// The order for some units of some lines.
fn part_of(order: &Order, units: &BTreeMap<u32, u32>) -> Result<Order, Error> {
    let line = |(&index, &units): (&u32, &u32)| {
        Ok(OrderLine { quantity: i64::from(units).try_into()?, ..order.lines[index as usize].clone() })
    };
    Ok(Order { lines: units.iter().map(line).collect::<Result<_, Error>>()?, ..order.clone() })
}

/// A plan for [`part_of`] an order, with the whole order's line numbers.
fn renumbered(mut plan: Plan, units: &BTreeMap<u32, u32>) -> Plan {
    let numbers: Vec<_> = units.keys().copied().collect();
    for line in plan.shipments.iter_mut().flat_map(|shipment| &mut shipment.lines).chain(&mut plan.unfilled) {
        line.line = numbers[line.line as usize];
    }
    plan
}

fn without_levels(refusal: Refusal) -> Error {
    const DETAIL: &str = "the units have nowhere else to go; send \"otherwise\": \"cancel\" to cancel them";
    match refusal {
        Refusal::NoPlan { constraint, .. } => no_plan(constraint, DETAIL.into()),
        _ => Error::InsufficientStock { detail: DETAIL, shortages: Vec::new() },
    }
}

fn no_plan(constraint: &'static str, detail: String) -> Error {
    Error::Unplannable { refusal: Refusal::NoPlan { constraint, detail }, explanation: None }
}
