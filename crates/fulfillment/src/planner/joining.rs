//! Placing some units of a reservation, which may join the shipments that it has.

use std::collections::BTreeSet;

use jiff::civil::Date;
use stockroute_model::{
    CarrierId, Shipment, Sku, Strategy, WarehouseId,
    current::{Order, Placement, PlannedShipment, Reservation},
};
use stockroute_reservation::Matrix;
use stockroute_routing::{Refusal, Stock};

use super::{
    Basis, Planner,
    replanning::{no_plan, renumbered},
};
use crate::Error;

/// A shipment that is to be sent, and can take on more units.
#[derive(Clone)]
pub(crate) struct Joinable {
    pub(super) warehouse: WarehouseId,
    pub(super) carrier: Option<CarrierId>,
    pub(super) contents: Vec<(Sku, u32)>,
}

impl Joinable {
    fn of(reservation: &Reservation, shipment: &Shipment) -> Self {
        Self {
            warehouse: shipment.warehouse.clone(),
            carrier: reservation.carrier_of(shipment.number).cloned(),
            contents: shipment.contents().map(|(sku, units)| (sku.clone(), units)).collect(),
        }
    }

    /// Tells the levels of some shipments, and answers the warehouses to prefer. Units join a warehouse's first.
    pub(super) fn describe(all: &[Self], stock: &mut Stock, matrix: &Matrix) -> Vec<WarehouseId> {
        for Self { warehouse, carrier, contents } in all.iter().rev() {
            stock.already_ships(matrix.slots.of(warehouse), carrier.clone(), contents.clone());
        }
        all.iter().map(|one| one.warehouse.clone()).collect()
    }
}

impl Planner {
    /// Plans a portion of a reservation's order, whose lines have these `numbers` in the whole. Its units may join some of
    /// the reservation's shipments.
    pub(super) async fn place(
        &self,
        reservation: &Reservation,
        order: &Order,
        numbers: &[u32],
        joinable: &[Shipment],
        basis: Basis,
    ) -> Result<Placement, Error> {
        let joining = async |order: &Order, shipments: &[&Shipment]| {
            let sent = shipments.iter().filter(|shipment| !reservation.is_pickup(shipment));
            let joins: Vec<_> = sent.map(|shipment| Joinable::of(reservation, shipment)).collect();
            if order.max_shipments == Some(0) && joins.is_empty() && !order.is_all_collected() {
                return Err(no_plan("max_shipments", "the order already has as many shipments as it may".into()));
            }
            let plan = self.route(order, &Basis { joins, needs_stock: true, ..basis.clone() }).await?.plan;
            Ok(Placement { plan: renumbered(plan, numbers), joins: shipments.iter().map(|one| one.number).collect() })
        };
        let (first, others) = self.choices(reservation, joinable);
        let mut best = joining(order, &first).await;
        for choice in &others {
            let rank = |placement: &Placement| rank(reservation, placement, order.strategy);
            best = match (best, joining(order, choice).await) {
                (Err(outage), _) | (_, Err(outage)) if !outage.is_refusal() => return Err(outage),
                (Ok(best), Ok(other)) => Ok(std::cmp::min_by_key(best, other, rank)),
                (Err(_), Ok(other)) => Ok(other),
                (best, Err(_)) => best,
            };
        }
        // Stock that only a new shipment could carry is not missing.
        let is_short = matches!(best, Err(Error::Unplannable { refusal: Refusal::InsufficientStock(_), .. }));
        if is_short && !others.is_empty() && order.max_shipments.is_some() {
            let mut unbounded = order.clone();
            unbounded.max_shipments = None;
            if joining(&unbounded, &[]).await.is_ok() {
                let detail = "these units cannot go by the carriers of the order's shipments, and it may have no more";
                return Err(no_plan("max_shipments", detail.into()));
            }
        }
        best
    }

    /// The sets of shipments that are worth offering to a plan. Units that join a shipment are bound to its carrier, so
    /// there is a set for each carrier, and last one that leaves them free. With no carriers there is only the first.
    fn choices<'a>(
        &self,
        reservation: &Reservation,
        joinable: &'a [Shipment],
    ) -> (Vec<&'a Shipment>, Vec<Vec<&'a Shipment>>) {
        let network = &self.settings.current().network;
        let carrier = |shipment: &Shipment| reservation.carrier_of(shipment.number);
        let (binding, free): (Vec<_>, Vec<_>) = joinable.iter().partition(|shipment| {
            let has_carriers = network.warehouse(&shipment.warehouse).is_some_and(|own| own.has_carriers);
            !reservation.is_pickup(shipment) && (has_carriers || carrier(shipment).is_some())
        });
        let mut sets = Vec::new();
        for favoured in binding.iter().map(|shipment| carrier(shipment)).collect::<BTreeSet<_>>() {
            let mut set = binding.clone();
            set.sort_by_key(|shipment| (&shipment.warehouse, carrier(shipment) != favoured));
            set.dedup_by_key(|shipment| &shipment.warehouse);
            set.extend(&free);
            if !sets.contains(&set) {
                sets.push(set);
            }
        }
        sets.push(free);
        (sets.remove(0), sets)
    }
}

/// The lower the better, by the same goals as a plan's.
fn rank(reservation: &Reservation, Placement { plan, joins }: &Placement, strategy: Strategy) -> impl Ord + use<> {
    let unfilled: u64 = plan.unfilled.iter().map(|line| u64::from(line.quantity)).sum();
    let waiting = plan.shipments.iter().filter(|planned| planned.awaits.is_some()).flat_map(|planned| &planned.lines);
    let waiting: u64 = waiting.map(|line| u64::from(line.quantity)).sum();
    let is_new = |planned: &&PlannedShipment| reservation.joined_by(planned, joins).is_none();
    let new = plan.shipments.iter().filter(is_new).count();
    let arrival = plan.shipments.iter().map(|planned| planned.delivers_by.unwrap_or(Date::MAX)).max();
    match strategy {
        Strategy::Cheapest => (unfilled, waiting, None, 0, plan.cost, new),
        Strategy::Fastest => (unfilled, waiting, arrival, 0, plan.cost, new),
        _ => (unfilled, waiting, None, new, plan.cost, 0),
    }
}
