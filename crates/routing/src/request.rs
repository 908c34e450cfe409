//! An order, checked against the network.

use jiff::{Timestamp, civil::Date};
use stockroute_geography::Place;
use stockroute_model::{Invalid, MAX_ORDER_LINES, Order, OrderLine, SellerScope, WarehouseId};

use crate::{
    Budget, Depot, Network, Stock,
    eligibility::{Destination, Lane},
    limits::{MAX_EXCLUDED, at_most},
};

/// What a plan depends on besides the order and the stock.
#[derive(Debug, Clone)]
pub struct Options {
    /// When the order is placed.
    pub now: Timestamp,
    pub budget: Budget,
    /// Warehouses that already ship part of the order. Adding to their shipments has no fixed cost, counts as no
    /// shipment and needs no capacity, and under `nearest` and `priority` they come first.
    pub prefer: Vec<WarehouseId>,
}

impl Options {
    /// For a new order, with the full budget.
    pub fn at(now: Timestamp) -> Self {
        Self { now, budget: Budget::FULL, prefer: Vec::new() }
    }
}

pub(crate) struct Request<'a> {
    pub network: &'a Network,
    pub order: &'a Order,
    pub stock: &'a Stock,
    pub options: &'a Options,
    pub place: Place,
    /// Whether the incoming units count.
    pub may_wait: bool,
    /// Sorted slots.
    excluded: Vec<u32>,
    preferred: Vec<u32>,
}

impl<'a> Request<'a> {
    pub(crate) fn new(
        network: &'a Network,
        order: &'a Order,
        stock: &'a Stock,
        options: &'a Options,
    ) -> Result<Self, Invalid> {
        if order.lines.is_empty() {
            return Err(Invalid::field("lines", "an order needs at least one line"));
        }
        at_most("lines", order.lines.len(), MAX_ORDER_LINES, "lines")?;
        at_most("exclude_warehouses", order.exclude_warehouses.len(), MAX_EXCLUDED, "warehouses")?;
        // An order that is being re-routed may have used all its shipments already.
        if order.max_shipments == Some(0) && options.prefer.is_empty() {
            return Err(Invalid::field("max_shipments", "must be at least 1"));
        }
        for (index, line) in order.lines.iter().enumerate() {
            check_line(network, line).map_err(|error| Invalid(format!("lines[{index}].{error}")))?;
        }
        let place = network
            .gazetteer()
            .resolve_destination(&order.destination)
            .map_err(|error| Invalid(format!("destination.{error}")))?;
        let slots_of = |ids: &[WarehouseId]| {
            let mut slots: Vec<u32> =
                ids.iter().filter_map(|id| network.warehouse(id)).map(|depot| depot.slot).collect();
            slots.sort_unstable();
            slots
        };
        let (excluded, preferred) = (slots_of(&order.exclude_warehouses), slots_of(&options.prefer));
        Ok(Self { network, order, stock, options, place, may_wait: false, excluded, preferred })
    }

    pub(crate) fn destination(&self, provisional: bool) -> Destination<'a> {
        Destination::new(self.network, self.place.clone(), &self.order.service, provisional)
    }

    pub(crate) fn is_tracked(&self, line: &OrderLine) -> bool {
        self.stock.tracks_every_product || self.network.is_tracked(&line.seller, &line.sku)
    }

    pub(crate) fn excludes(&self, depot: &Depot) -> bool {
        self.excluded.binary_search(&depot.slot).is_ok()
    }

    /// Whether a lane's units would join a shipment that the order has already. Waiting units never do.
    pub(crate) fn joins(&self, lane: &Lane) -> bool {
        self.preferred.binary_search(&lane.depot.slot).is_ok() && lane.awaited.is_none()
    }

    pub(crate) fn fixed_cost(&self, lane: &Lane) -> u64 {
        if self.joins(lane) { 0 } else { lane.tariff.fixed_cost(lane.km) }
    }

    pub(crate) fn promise(&self, lane: &Lane) -> (Date, Option<Date>) {
        lane.promise(self.options.now, self.stock, self.joins(lane))
    }

    /// A rate with no `transit_days` promises nothing, so it meets no date.
    pub(crate) fn is_too_late(&self, lane: &Lane) -> bool {
        self.order.deliver_by.is_some_and(|wanted| self.promise(lane).1.is_none_or(|promised| promised > wanted))
    }
}

fn check_line(network: &Network, line: &OrderLine) -> Result<(), Invalid> {
    if line.seller == SellerScope::Anyone && network.product(None, &line.sku).is_none() {
        let sku = &line.sku;
        let complaint =
            format!("\"*\" needs a SKU in the platform's catalogue; add a product for {sku}, or name a seller");
        return Err(Invalid::field("seller", complaint));
    }
    let Some(id) = &line.warehouse else { return Ok(()) };
    match network.warehouse(id) {
        None => Err(Invalid::field("warehouse", format!("there is no warehouse {id}"))),
        Some(depot) if !line.seller.admits(depot.owner()) => Err(Invalid::field(
            "warehouse",
            format!("{id} does not belong to {}; set the line's `seller`", line.seller),
        )),
        Some(_) => Ok(()),
    }
}
