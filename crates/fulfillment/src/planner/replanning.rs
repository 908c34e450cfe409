//! Planning some of an order's units again: all that a lapsed hold had, or those that are rejected or moved.

use std::collections::HashSet;

use jiff::civil::Date;
use stockroute_model::{
    Claims, Counter, Delta, Invalid, PlannedLine, Rejection, Shipment, ShipmentLine, Sku, Status, Strategy,
    WarehouseId,
    current::{Order, Placement, Plan, Relocation, Reroute, Reservation, by_line, units_at},
};
use stockroute_routing::Refusal;
use stockroute_wire::current::{MoveRequest, RejectRequest};

use super::{Basis, Planner};
use crate::{Actor, Error};

/// Some units that are to leave a shipment.
pub(super) struct Leaving {
    /// The order for just those units.
    order: Order,
    /// Its lines' numbers in the whole order.
    numbers: Vec<u32>,
    /// The parts of waiting kits that are on the shelf, which they may keep.
    own: Claims,
    /// The shipments that they may join.
    joinable: Vec<Shipment>,
}

impl Planner {
    /// A plan for just the units that were held, which are those that the customer has paid for.
    pub(crate) async fn plan_again(&self, hold: &Reservation) -> Result<Plan, Error> {
        let units: Vec<_> =
            hold.lines().map(|line| PlannedLine::new(line.line, line.sku.clone(), line.quantity)).collect();
        let (order, numbers) = part_of(&hold.order, &units, false)?;
        let plan = self.route(&order, &Basis { own: hold.claims(), ..Basis::of(hold) }).await?.plan;
        let mut plan = renumbered(plan, &numbers);
        plan.unfilled.clone_from(&hold.unfilled);
        Ok(plan)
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
        if source.is_none() {
            reservation.shipment(number)?;
        }
        let is_live = reservation.status == Status::Confirmed || (may_be_held && reservation.status == Status::Held);
        let Some(source) = source.filter(|_| is_live) else {
            return Err(Error::InvalidState("only a confirmed shipment with unshipped units can be rejected".into()));
        };
        let named = reservation.unshipped(number, request.lines.as_deref())?;
        let lines = reservation.with_whole_kits(source, &named);
        let rejection =
            Rejection { shipment: number, warehouse: source.warehouse.clone(), reason: request.reason.clone(), lines };

        let may_cancel = request.otherwise.is_some();
        let placement = match self.place_rejected(reservation, source, &rejection.lines, request).await {
            Ok(placement) => Some(placement),
            Err(Error::Unplannable { refusal, .. }) if may_cancel && refusal != Refusal::SearchExhausted => None,
            // What other warehouses have is not a seller's to know.
            Err(Error::Unplannable { refusal, .. }) if actor.is_scoped() => return Err(without_levels(refusal)),
            Err(error) => return Err(error),
        };
        let missing = missing(reservation, source, (&named, &rejection.lines), request);
        Ok(Some(Reroute { rejection, missing, unpin: request.unpin, placement }))
    }

    /// How the warehouse that a move names would send the units.
    pub(crate) async fn relocate(
        &self,
        reservation: &Reservation,
        number: u32,
        MoveRequest { warehouse, lines, force, .. }: &MoveRequest,
    ) -> Result<Relocation, Error> {
        let source = reservation.shipment(number)?;
        if reservation.status != Status::Confirmed || !source.is_open() {
            return Err(Error::InvalidState("only a confirmed shipment with unshipped units can be moved".into()));
        }
        let lines = reservation.with_whole_kits(source, &reservation.unshipped(number, lines.as_deref())?);
        self.check_target(reservation, source, &lines, warehouse)?;
        reservation.expect_unaccepted(source, *force)?;
        let stays = |moved: &&PlannedLine| {
            source
                .lines
                .iter()
                .any(|own| (own.line, &own.sku) == (moved.line, &moved.sku) && own.open() > moved.quantity)
        };
        if let Some(torn) = lines.iter().find(stays).filter(|_| reservation.is_pickup(source)) {
            let detail = format!("line {} is collected at one store; move all of it, or edit the order", torn.line);
            return Err(no_plan("pickup", detail));
        }
        let Leaving { mut order, numbers, own, joinable } = Leaving::of(reservation, source, &lines, false)?.unpinned();
        order.lines.iter_mut().filter_map(|line| line.pickup.as_mut()).for_each(|store| *store = warehouse.clone());
        // Units that could leave now are not made to wait.
        let wait_until = reservation.wait_until.filter(|_| reservation.wait_of(number).is_some());
        let basis = Basis { only: Some(warehouse.clone()), wait_until, own, ..Basis::of(reservation) };
        let placement = self.place(reservation, &order, &numbers, &joinable, basis);
        Ok(Relocation { shipment: number, lines, force: *force, placement: placement.await? })
    }

    async fn place_rejected(
        &self,
        reservation: &Reservation,
        source: &Shipment,
        rejected: &[PlannedLine],
        request: &RejectRequest,
    ) -> Result<Placement, Error> {
        if reservation.is_pickup(source) {
            let detail =
                "a pickup is not sent from elsewhere; move it to another store, or send \"otherwise\": \"cancel\"";
            return Err(no_plan("pickup", detail.into()));
        }
        let leaving = Leaving::of(reservation, source, rejected, request.otherwise.is_some())?;
        let leaving = if request.unpin { leaving.unpinned() } else { leaving };
        let refused_before = have_rejected(reservation, rejected.iter().map(|line| &line.sku).collect());
        let basis =
            Basis { barred: refused_before.chain([&source.warehouse]).cloned().collect(), ..Basis::of(reservation) };
        self.place_leaving(reservation, leaving, basis, request.keep_promise || reservation.keep_promise).await
    }

    pub(super) async fn place_leaving(
        &self,
        reservation: &Reservation,
        Leaving { mut order, numbers, own, joinable }: Leaving,
        basis: Basis,
        keep_promise: bool,
    ) -> Result<Placement, Error> {
        let basis = Basis { own, ..basis };
        let promised = reservation.promised_by.or(reservation.delivers_by());
        if let Some(promised) = promised.filter(|_| keep_promise) {
            let timely = arriving_by(Some(promised), joinable.iter());
            let mut in_time = order.clone();
            (in_time.deliver_by, in_time.allow_partial) = (Some(promised), false);
            let mut soonest = in_time.clone();
            (soonest.deliver_by, soonest.strategy) = (None, Strategy::Fastest);
            for attempt in [&in_time, &soonest] {
                match self.place(reservation, attempt, &numbers, &timely, basis.clone()).await {
                    Err(Error::Unplannable { .. }) => {}
                    settled => return settled,
                }
            }
            // What is left is to join a later shipment, or to cancel some units.
            (order.deliver_by, order.strategy) = (None, Strategy::Fastest);
        }
        self.place(reservation, &order, &numbers, &joinable, basis).await
    }

    fn check_target(
        &self,
        reservation: &Reservation,
        source: &Shipment,
        lines: &[PlannedLine],
        id: &WarehouseId,
    ) -> Result<(), Invalid> {
        let network = &self.settings.current().network;
        let refuse = |why: String| Err(Invalid::field("warehouse", why));
        let Some(target) = network.warehouse(id) else { return refuse(format!("there is no warehouse {id}")) };
        let mut sellers = lines.iter().map(|line| (line.line, &reservation.order.lines[line.line as usize].seller));
        match sellers.find(|(_, seller)| !seller.admits(target.owner())) {
            Some((line, seller)) => refuse(format!("line {line} was bought from {seller}, and {id} is another's")),
            None if *id == source.warehouse && reservation.wait_of(source.number).is_none() => {
                refuse(format!("the shipment already leaves from {id}"))
            }
            None if !network.is_active(target) => refuse(format!("{id} is not active")),
            None if reservation.is_pickup(source) && target.pickup().is_none() => {
                refuse(format!("{id} does not offer pickup"))
            }
            None => Ok(()),
        }
    }
}

impl Leaving {
    /// With `allow_partial`, a line that would be torn in two is left out, and is no refusal.
    pub(super) fn of(
        reservation: &Reservation,
        source: &Shipment,
        lines: &[PlannedLine],
        allow_partial: bool,
    ) -> Result<Self, Error> {
        let leaving = by_line(lines.iter().map(|part| (part.line, &part.sku, part.quantity)));
        let stays = |line: &ShipmentLine| line.quantity - line.cancelled > units_at(&leaving, line.line, &line.sku);
        let source_stays = source.lines.iter().any(stays);
        let unsplittable =
            source.lines.iter().filter(|line| stays(line) && !reservation.order.lines[line.line as usize].split);
        let torn: Vec<_> = unsplittable.map(|line| line.line).filter(|line| leaving.contains_key(line)).collect();
        let units: Vec<_> = lines.iter().filter(|part| !torn.contains(&part.line)).cloned().collect();
        if let Some(line) = torn.first().filter(|_| !allow_partial || units.is_empty()) {
            let detail = format!("line {line} may not be split, and part of it stays with {}", source.warehouse);
            return Err(no_plan("split", detail));
        }

        let is_other = |other: &&Shipment| other.number != source.number;
        let kept = reservation.sendings().filter(|one| is_other(one) || source_stays).count();
        let (mut order, numbers) = part_of(&reservation.order, &units, allow_partial)?;
        order.max_shipments = order.max_shipments.map(|most| most.saturating_sub(kept as u32));
        let mut own = Claims::new();
        for (line, wait) in source.lines.iter().flat_map(|line| Some(line).zip(reservation.wait_of(source.number))) {
            let committed = units_at(&leaving, line.line, &line.sku).saturating_sub(wait.awaited(line)).into();
            if committed > 0 {
                *own.entry(Counter::Cell(source.warehouse.clone(), line.sku.clone())).or_default() +=
                    Delta { committed, ..Delta::ZERO };
            }
        }
        Ok(Self { order, numbers, own, joinable: reservation.joinable().filter(is_other).cloned().collect() })
    }

    fn unpinned(mut self) -> Self {
        self.order.lines.iter_mut().for_each(|line| line.warehouse = None);
        self
    }
}

/// Of the units that are `leaving` a shipment, those to write off. The rest of a kit leaves with a part that is `named`, and
/// is not missing. Nor are units that were waited for, which have never been on the shelf.
fn missing(
    reservation: &Reservation,
    source: &Shipment,
    (named, leaving): (&[PlannedLine], &[PlannedLine]),
    request: &RejectRequest,
) -> Vec<(Sku, u32)> {
    let (skus, wait): (HashSet<_>, _) =
        (named.iter().map(|line| &line.sku).collect(), reservation.wait_of(source.number));
    let [named, leaving] =
        [named, leaving].map(|units| by_line(units.iter().map(|part| (part.line, &part.sku, part.quantity))));
    let of_line = |line: &ShipmentLine| {
        let on_shelf =
            units_at(&leaving, line.line, &line.sku).saturating_sub(wait.map_or(0, |wait| wait.awaited(line)));
        let units = match request {
            RejectRequest { shelf_empty: true, .. } if skus.contains(&line.sku) => on_shelf,
            RejectRequest { out_of_stock: true, .. } => on_shelf.min(units_at(&named, line.line, &line.sku)),
            _ => 0,
        };
        (units > 0).then(|| (line.sku.clone(), units))
    };
    source.lines.iter().filter_map(of_line).collect()
}

/// The warehouses that have rejected any of these SKUs for this order.
pub(super) fn have_rejected<'a>(
    reservation: &'a Reservation,
    skus: HashSet<&'a Sku>,
) -> impl Iterator<Item = &'a WarehouseId> {
    let of_these = move |past: &&Rejection| past.lines.iter().any(|line| skus.contains(&line.sku));
    reservation.rejections.iter().filter(of_these).map(|past| &past.warehouse)
}

/// A shipment keeps its own dates when units join it, so only these will do for units that must arrive by a day.
pub(super) fn arriving_by<'a>(day: Option<Date>, shipments: impl Iterator<Item = &'a Shipment>) -> Vec<Shipment> {
    let is_in_time = |shipment: &&Shipment| day.is_none_or(|day| shipment.delivers_by.is_some_and(|own| own <= day));
    shipments.filter(is_in_time).cloned().collect()
}

/// The order for some of its units, and each line's number in the whole.
pub(super) fn part_of(order: &Order, units: &[PlannedLine], allow_partial: bool) -> Result<(Order, Vec<u32>), Error> {
    let (mut part, numbers) = order.portion(units)?;
    part.allow_partial = allow_partial;
    Ok((part, numbers))
}

/// A plan for [`part_of`] an order, with the whole order's line numbers.
pub(super) fn renumbered(mut plan: Plan, numbers: &[u32]) -> Plan {
    for shipment in &mut plan.shipments {
        shipment.lines.iter_mut().for_each(|part| part.line = numbers[part.line as usize]);
        shipment.merge_lines([]);
    }
    plan.unfilled.iter_mut().for_each(|line| line.line = numbers[line.line as usize]);
    plan
}

fn without_levels(refusal: Refusal) -> Error {
    const DETAIL: &str = "the units have nowhere else to go; send \"otherwise\": \"cancel\" to cancel them";
    match refusal {
        Refusal::NoPlan { constraint, .. } => no_plan(constraint, DETAIL.into()),
        _ => Error::InsufficientStock { detail: DETAIL, shortages: Vec::new() },
    }
}

pub(super) fn no_plan(constraint: &'static str, detail: String) -> Error {
    Error::Unplannable { refusal: Refusal::NoPlan { constraint, detail }, explanation: None }
}
