//! Lines that the customer collects, and the stores near an address that offer that.

use std::{borrow::Cow, collections::BTreeMap};

use jiff::Timestamp;
use stockroute_geography::Address;
use stockroute_model::{
    Invalid, OpeningHours, PickupTerms, PlannedLine, Quantity, SellerScope, Shortage, Sku, UnitPrice, WarehouseId,
    v2::{Plan, PlannedPart, PlannedShipment},
};

use crate::{Depot, Network, Refusal, Stock, request::Request, write_up::check_cost};

/// An order's pickups. They take their units first, as no other warehouse could fill them.
pub(crate) struct Collections {
    pub shipments: Vec<PlannedShipment>,
    unfilled: Vec<PlannedLine>,
    /// For a partial order, why nothing could be collected if that is so.
    refusal: Option<Refusal>,
    pub stock_left: Stock,
}

/// A warehouse that offers pickup, as seen from an address.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Store<'a> {
    pub depot: &'a Depot,
    pub distance_km: f64,
    /// Whether all that was asked about could be collected there.
    pub in_stock: bool,
}

impl Depot {
    /// None if it offers no pickup.
    pub fn pickup(&self) -> Option<&PickupTerms> {
        self.opening.as_ref()?.pickup.as_ref()
    }

    pub fn opening_hours(&self) -> &[OpeningHours] {
        self.opening.as_ref().map_or(&[], |opening| &opening.hours)
    }

    /// When an order that is placed `now` can be collected. None if it offers no pickup.
    pub fn ready_by(&self, now: Timestamp) -> Option<Timestamp> {
        Some(self.opening.as_ref()?.ready_by(self.pickup()?, &self.calendar, now))
    }
}

impl Network {
    /// The active warehouses of these owners that offer pickup, nearest first and then by id. Each is asked for so many
    /// units of every SKU.
    pub fn stores(
        &self,
        address: &Address,
        seller: &SellerScope,
        (skus, quantity): (&[Sku], Quantity),
        stock: &Stock,
    ) -> Result<Vec<Store<'_>>, Invalid> {
        let point = self.gazetteer().resolve_destination(address).map_err(|error| Invalid(error.to_string()))?.point();
        let offering = self.slots.iter().flatten().filter(|depot| depot.pickup().is_some());
        let open = offering.filter(|depot| seller.admits(depot.owner()) && self.is_active(depot));
        let mut stores: Vec<_> =
            open.map(|depot| Store { depot, distance_km: depot.point.distance_km(&point), in_stock: true }).collect();
        for sku in skus.iter().filter(|sku| self.is_tracked(seller, sku)) {
            let mut has_enough = vec![false; self.slots.len()];
            let parts = self.components(seller.seller(), sku);
            let levels = if parts.is_empty() { Cow::from(stock.levels(sku)) } else { stock.kits(parts).into() };
            for level in levels.iter().filter(|level| level.available >= quantity.get()) {
                has_enough.get_mut(level.slot as usize).into_iter().for_each(|has| *has = true);
            }
            stores.iter_mut().for_each(|store| store.in_stock &= has_enough[store.depot.slot as usize]);
        }
        stores
            .sort_unstable_by(|a, b| a.distance_km.total_cmp(&b.distance_km).then_with(|| a.depot.id.cmp(&b.depot.id)));
        Ok(stores)
    }
}

impl Collections {
    pub(crate) fn of(request: &Request) -> Result<Self, Refusal> {
        let Request { network, order, options, .. } = *request;
        let (mut stock_left, mut unfilled, mut hindrance) = (request.stock.clone(), Vec::new(), None);
        let (mut by_store, mut figures) = (BTreeMap::<&WarehouseId, PlannedShipment>::new(), BTreeMap::new());
        for (index, line) in (0..).zip(&order.lines).filter(|(_, line)| request.is_tracked(line)) {
            let store = line.pickup.as_ref().and_then(|id| network.warehouse(id));
            let Some((store, ready_by)) = store.and_then(|store| Some((store, store.ready_by(options.now)?))) else {
                continue;
            };
            let (wanted, hindered) = (line.quantity.get(), hinders(request, store, ready_by));
            let there = line.whole_units(|sku| stock_left.level(sku, store.slot).map_or(0, |level| level.available));
            let units = if hindered.is_none() { there.min(wanted) } else { 0 };
            for part in order.parts_of(index, units).filter(|_| units > 0) {
                let unit_cost =
                    stock_left.take(&part.sku, store.slot, part.quantity).map_or(0, |level| level.unit_cost);
                let shipment = by_store.entry(&store.id).or_insert_with(|| empty_pickup(request, store, ready_by));
                shipment.cost += u64::from(unit_cost) * u64::from(part.quantity);
                let mut part = PlannedPart::from(PlannedLine { each: UnitPrice(unit_cost.into(), 0), ..part });
                part.kit = line.is_kit().then(|| line.sku.clone());
                shipment.lines.push(part);
            }
            unfilled.extend((units < wanted).then(|| PlannedLine::new(index, line.sku.clone(), wanted - units)));
            let (requested, available) = figures.entry(&line.sku).or_insert((0, 0));
            (*requested, *available) = (*requested + u64::from(wanted), *available + u64::from(units));
            hindrance = hindrance.or(hindered);
        }
        by_store.values_mut().for_each(|shipment| shipment.merge_lines([]));
        let short = figures.into_iter().filter(|(_, (requested, available))| available < requested);
        let shortages: Vec<_> =
            short.map(|(sku, (requested, available))| Shortage { sku: sku.clone(), requested, available }).collect();
        match hindrance.or((!shortages.is_empty()).then_some(Refusal::InsufficientStock(shortages))) {
            Some(refusal) if !order.allow_partial => Err(refusal),
            refusal => Ok(Self { shipments: by_store.into_values().collect(), unfilled, refusal, stock_left }),
        }
    }

    /// The whole order's plan, from that of the lines that are sent.
    pub(crate) fn add_to(self, sent: Result<Plan, Refusal>) -> Result<Plan, Refusal> {
        let mut plan = sent.map_err(|refusal| self.refusal.unwrap_or(refusal))?;
        let cost: u64 = self.shipments.iter().map(|shipment| shipment.cost).sum();
        check_cost(u128::from(plan.cost) + u128::from(cost))?;
        (plan.cost, plan.lower_bound) = (plan.cost + cost, plan.lower_bound + cost);
        plan.shipments.splice(..0, self.shipments);
        plan.unfilled.extend(self.unfilled);
        plan.unfilled.sort_unstable_by_key(|line| line.line);
        Ok(plan)
    }
}

/// What keeps an order from being collected at a store, whatever it has in stock.
fn hinders(request: &Request, store: &Depot, ready_by: Timestamp) -> Option<Refusal> {
    let (id, day) = (&store.id, store.today(ready_by));
    let (constraint, detail) = if !request.network.is_active(store) {
        ("pickup", format!("{id} is not active; choose another store for `pickup`"))
    } else if request.excludes(store) {
        ("exclude_warehouses", format!("a line is collected at {id}, which is in `exclude_warehouses`"))
    } else if request.order.deliver_by.is_some_and(|wanted| day > wanted) {
        ("deliver_by", format!("{id} has a pickup ready on {day}; choose a later `deliver_by`"))
    } else {
        return None;
    };
    Some(Refusal::NoPlan { constraint, detail })
}

fn empty_pickup(request: &Request, store: &Depot, ready_by: Timestamp) -> PlannedShipment {
    let (km, day) = (store.point.distance_km(&request.place.point()), store.today(ready_by));
    let mut shipment = PlannedShipment::new(store.id.clone(), request.order.service.clone(), km, day);
    (shipment.pickup, shipment.ready_by, shipment.delivers_by) = (true, Some(ready_by), Some(day));
    shipment
}
