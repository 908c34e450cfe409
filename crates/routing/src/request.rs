//! An order, checked against the network.

use jiff::{Timestamp, civil::Date};
use stockroute_geography::Place;
use stockroute_model::{
    Component, Invalid, MAX_ORDER_LINES, Quantity, SellerScope, WarehouseId,
    v2::{Order, OrderLine},
};

use crate::{
    Budget, Depot, Network, Stock,
    eligibility::{Destination, Unreached},
    lane::{Lane, Way},
    limits::{MAX_EXCLUDED, at_most},
    solver::{Charges, Load},
    stock::Begun,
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

#[derive(Clone)]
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
        let parts = order.lines.iter().map(|line| line.components.len().max(1)).sum();
        at_most("lines", parts, MAX_ORDER_LINES, "lines, where each part of a kit counts as one")?;
        at_most("exclude_warehouses", order.exclude_warehouses.len(), MAX_EXCLUDED, "warehouses")?;
        // An order that is being re-routed may have used all its shipments already.
        if order.max_shipments == Some(0) && options.prefer.is_empty() && !order.is_all_collected() {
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
        self.stock.tracks_every_product || line.is_kit() || self.network.is_tracked(&line.seller, &line.sku)
    }

    pub(crate) fn excludes(&self, depot: &Depot) -> bool {
        self.excluded.binary_search(&depot.slot).is_ok()
    }

    /// A warehouse's lane for units on its shelf, which keep to the carrier of a shipment that they can join.
    #[inline]
    pub(crate) fn lane(&self, destination: &mut Destination<'a>, depot: &'a Depot) -> Result<Lane<'a>, Unreached> {
        let mut lane = destination.lane(depot)?;
        if !lane.others.is_empty()
            && let Some(begun) = self.stock.begun(depot.slot).filter(|_| self.prefers(depot))
        {
            lane.keep_only(begun.carrier.as_ref());
        }
        Ok(lane)
    }

    /// Whether a lane's units would join a shipment that the order has already. Waiting units never do.
    pub(crate) fn joins(&self, lane: &Lane) -> bool {
        let goes_alike = |begun: &Begun| begun.carrier.as_ref() == lane.first.tariff.carrier();
        self.prefers(lane.depot) && lane.awaited.is_none() && self.stock.begun(lane.depot.slot).is_none_or(goes_alike)
    }

    pub(crate) fn fixed_cost(&self, lane: &Lane, way: &Way) -> u64 {
        if self.joins(lane) { 0 } else { way.tariff.fixed_cost(lane.km) }
    }

    pub(crate) fn charges(&self, lane: &Lane, way: &Way<'a>) -> Charges<'a> {
        let mut loaded = Load::default();
        if way.prices.is_some() && self.joins(lane) {
            for (sku, units) in self.stock.begun(lane.depot.slot).iter().flat_map(|begun| &begun.contents) {
                loaded += way.load(self.network.goods_in_force(lane.depot.owner(), sku)).unwrap_or_default() * *units;
            }
        }
        Charges { fixed: self.fixed_cost(lane, way), steps: way.prices.map(|prices| prices.steps()), loaded }
    }

    /// When a shipment leaves and arrives. One that is joined has its place in a day's capacity already.
    pub(crate) fn promise(&self, lane: &Lane, way: &Way) -> (Date, Option<Date>) {
        let has_room = |day| self.stock.has_room(lane.depot, day) || self.joins(lane);
        let ships_on = way.ships_on.unwrap_or_else(|| way.schedule.ships_on(self.options.now, has_room));
        (ships_on, way.delivers_by(ships_on))
    }

    /// A rate with no `transit_days` promises nothing, so it meets no date.
    pub(crate) fn arrives_by(&self, lane: &Lane, way: &Way, day: Option<Date>) -> bool {
        day.is_none_or(|wanted| self.promise(lane, way).1.is_some_and(|promised| promised <= wanted))
    }

    fn prefers(&self, depot: &Depot) -> bool {
        self.preferred.binary_search(&depot.slot).is_ok()
    }
}

fn check_line(network: &Network, line: &OrderLine) -> Result<(), Invalid> {
    if line.seller == SellerScope::Anyone && !line.is_kit() && network.product(None, &line.sku).is_none() {
        let sku = &line.sku;
        let complaint =
            format!("\"*\" needs a SKU in the platform's catalogue; add a product for {sku}, or name a seller");
        return Err(Invalid::field("seller", complaint));
    }
    for (index, Component { sku, quantity, .. }) in line.components.iter().enumerate() {
        let units = u64::from(quantity.get()) * u64::from(line.quantity.get());
        at_most("quantity", units.try_into().unwrap_or(usize::MAX), Quantity::MAX as usize, "units of a kit's part")?;
        if line.components[..index].iter().any(|earlier| earlier.sku == *sku) {
            return Err(Invalid::field("components", format!("{sku} stands twice")));
        }
    }
    let (field, id) = match (&line.pickup, &line.warehouse) {
        (Some(store), Some(pinned)) if store != pinned => {
            return Err(Invalid::field("warehouse", format!("the line is collected at {store}, so leave this out")));
        }
        (Some(store), _) => ("pickup", store),
        (None, Some(pinned)) => ("warehouse", pinned),
        (None, None) => return Ok(()),
    };
    let complaint = match network.warehouse(id) {
        None => format!("there is no warehouse {id}"),
        Some(depot) if !line.seller.admits(depot.owner()) => {
            format!("{id} does not belong to {}; set the line's `seller`", line.seller)
        }
        Some(depot) if line.pickup.is_some() && depot.pickup().is_none() => format!("{id} does not offer pickup"),
        Some(_) => return Ok(()),
    };
    Err(Invalid::field(field, complaint))
}
