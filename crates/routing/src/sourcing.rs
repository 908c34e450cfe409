//! Scoring: which warehouses could ship each of an order's SKUs, and at what cost.

use std::collections::BTreeSet;

use stockroute_model::{Component, Sku, Strategy, v2::OrderLine};

use crate::{
    catalogue::Goods,
    kits::Bins,
    lane::{Lane, Way},
    request::Request,
    solver::{Offer, Site, Unit},
};

/// Keeps the cost of one kit, with any surcharge, within 64 bits. A plan that has a dearer one is refused anyway.
const DEAREST_KIT: u64 = 1 << 61;

/// An order's choices before its constraints are applied.
pub(crate) struct Sourcing<'a> {
    pub request: &'a Request<'a>,
    /// Nearest first, then by id, so that no plan depends on slots. A lane's place here is its site number.
    pub lanes: Vec<Lane<'a>>,
    pub items: Vec<Item<'a>>,
    /// Whether some lane is not plain.
    pub has_freight: bool,
    /// The stock of the kits' parts, if the order has kits.
    pub bins: Option<Box<Bins<'a>>>,
    /// The parts that several items, or several of a warehouse's shipments, may want.
    pub contested: BTreeSet<&'a Sku>,
}

/// One SKU of the order.
#[derive(Clone)]
pub(crate) struct Item<'a> {
    pub sku: &'a Sku,
    /// Empty unless it is a kit.
    components: &'a [Component],
    /// The platform's record of it.
    catalogued: Option<&'a Goods>,
    /// The indexes of its lines that are sent.
    pub lines: Vec<usize>,
    /// By cost, then by site.
    pub cells: Vec<Offer>,
}

/// What a slot has turned out to be.
#[derive(Clone, Copy)]
enum Slot {
    Unseen,
    Useless,
    Lane { number: u32, last_item: u32 },
}

impl<'a> Item<'a> {
    pub(crate) fn new(
        sku: &'a Sku,
        components: &'a [Component],
        catalogued: Option<&'a Goods>,
        lines: Vec<usize>,
    ) -> Self {
        Self { sku, components, catalogued, lines, cells: Vec::new() }
    }

    pub(crate) fn is_kit(&self) -> bool {
        !self.components.is_empty()
    }

    /// As [`OrderLine::parts`].
    pub(crate) fn parts(&self) -> impl Iterator<Item = (&'a Sku, u32)> + Clone + use<'a> {
        let own = (!self.is_kit()).then_some((self.sku, 1));
        own.into_iter().chain(self.components.iter().map(|part| (&part.sku, part.quantity.get())))
    }
}

impl<'a> Sourcing<'a> {
    /// Looks only at the warehouses that have some of the order.
    pub(crate) fn new(request: &'a Request<'a>, provisional: bool) -> Self {
        let (network, lines) = (request.network, &request.order.lines);
        let mut delivered = Vec::from_iter(0..lines.len());
        delivered.retain(|&line| lines[line].pickup.is_none() && !lines[line].is_kit());
        delivered.sort_by_key(|&line| &lines[line].sku);

        let mut destination = request.destination(provisional);
        let mut slots = vec![Slot::Unseen; network.slots.len()];
        let (mut lanes, mut items) = (Vec::with_capacity(slots.len().min(256)), Vec::with_capacity(lines.len()));
        for (item, same_sku) in (1..).zip(delivered.chunk_by(|&a, &b| lines[a].sku == lines[b].sku)) {
            let sku = &lines[same_sku[0]].sku;
            let (levels, catalogued) = (request.stock.levels(sku), network.goods(None, sku));
            let mut same_sku = same_sku.to_vec();
            if !catalogued.is_some_and(|goods| goods.record.tracked) {
                same_sku.retain(|&line| request.is_tracked(&lines[line]));
            }
            if same_sku.is_empty() {
                continue;
            }
            let is_admitted = |owner| same_sku.iter().any(|&line| lines[line].seller.admits(owner));
            let mut cells = Vec::with_capacity(levels.len());
            for level in levels.iter().filter(|level| level.available > 0) {
                let Some(slot) = slots.get_mut(level.slot as usize) else { continue };
                if let Slot::Unseen = slot {
                    let depot = network.in_slot(level.slot).filter(|depot| !destination.is_beyond_reach(depot));
                    // Rates are tried only for an owner that the line may buy from.
                    if depot.is_some_and(|depot| !is_admitted(depot.owner())) {
                        continue;
                    }
                    *slot = depot.and_then(|depot| request.lane(&mut destination, depot).ok()).map_or(
                        Slot::Useless,
                        |lane| {
                            lanes.push(lane);
                            Slot::Lane { number: lanes.len() as u32 - 1, last_item: 0 }
                        },
                    );
                }
                let Slot::Lane { number, last_item } = slot else { continue };
                let lane = &lanes[*number as usize];
                let owner = lane.depot.owner();
                let goods = catalogued.or_else(|| network.goods(Some(owner?), sku));
                let listed_twice = std::mem::replace(last_item, item) == item;
                if !listed_twice && is_admitted(owner) && lane.carries(goods) {
                    let cost = lane.plain_carriage(goods) + u64::from(level.unit_cost);
                    cells.push(Offer { cost, site: *number, units: level.available });
                }
            }
            items.push(Item { cells, ..Item::new(sku, &[], catalogued, same_sku) });
        }

        let mut sourcing = Self { request, lanes, items, has_freight: false, bins: None, contested: BTreeSet::new() };
        if request.may_wait {
            sourcing.add_incoming(&mut destination);
        }
        if lines.iter().any(OrderLine::is_kit) {
            sourcing.add_kits(&mut destination);
        }
        sourcing.number_by_distance();
        sourcing.has_freight = !sourcing.lanes.iter().all(Lane::is_plain);
        if request.may_wait {
            sourcing.date_waiting_lanes();
        }
        sourcing
    }

    /// Renumbers the lanes in an order that slots play no part in, dropping those that no cell uses.
    fn number_by_distance(&mut self) {
        const UNUSED: u32 = u32::MAX;
        let mut numbers = vec![UNUSED; self.lanes.len()];
        self.items.iter().flat_map(|item| &item.cells).for_each(|cell| numbers[cell.site as usize] = 0);
        // Distances are not negative, so their bits sort as they do.
        let used = self.lanes.iter().enumerate().filter(|&(old, _)| numbers[old] != UNUSED);
        let mut order = Vec::with_capacity(numbers.len());
        order.extend(used.map(|(old, lane)| (lane.km.to_bits(), old)));
        order.sort_unstable_by_key(|&(km, _)| km);
        for equally_far in order.chunk_by_mut(|a, b| a.0 == b.0) {
            equally_far.sort_unstable_by_key(|&(_, old)| (&self.lanes[old].depot.id, &self.lanes[old].awaited));
        }

        (0..).zip(&order).for_each(|(new, &(_, old))| numbers[old] = new);
        for item in &mut self.items {
            item.cells.iter_mut().for_each(|cell| cell.site = numbers[cell.site as usize]);
            item.cells.sort_unstable_by_key(Offer::rank);
        }
        // Lanes are large, so each is swapped straight into its place, and the unused ones end up last.
        for place in 0..numbers.len() {
            while numbers[place] != UNUSED && numbers[place] as usize != place {
                let new = numbers[place] as usize;
                self.lanes.swap(place, new);
                numbers.swap(place, new);
            }
        }
        self.lanes.truncate(order.len());
    }

    pub(crate) fn line(&self, index: usize) -> &'a OrderLine {
        &self.request.order.lines[index]
    }

    /// The record that holds on a lane of an item that is no kit.
    pub(crate) fn goods(&self, item: &Item<'a>, lane: &Lane) -> Option<&'a Goods> {
        item.catalogued.or_else(|| self.request.network.goods(Some(lane.depot.owner()?), item.sku))
    }

    /// What one of an item's units adds to a shipment. None if it cannot go this way.
    pub(crate) fn unit(&self, item: &Item<'a>, lane: &Lane, way: &Way) -> Option<Unit> {
        if !item.is_kit() {
            return way.unit(lane.km, self.goods(item, lane));
        }
        item.parts().try_fold(Unit::default(), |kit, (sku, each)| {
            let part = way.unit(lane.km, self.request.network.goods_in_force(lane.depot.owner(), sku))?;
            let cost = kit.cost.saturating_add(part.cost.saturating_mul(each.into())).min(DEAREST_KIT);
            Some(Unit { cost, load: kit.load + part.load * each })
        })
    }

    pub(crate) fn carries(&self, item: &Item<'a>, lane: &Lane, way: &Way) -> bool {
        if item.is_kit() { self.unit(item, lane, way).is_some() } else { way.carries(self.goods(item, lane)) }
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.items.iter().map(|item| item.cells.len()).sum()
    }

    pub(crate) fn units_of(&self, lines: &[usize]) -> u32 {
        lines.iter().map(|&line| self.line(line).quantity.get()).sum()
    }

    pub(crate) fn sites(&self) -> Vec<Site> {
        let site = |lane: &Lane| Site {
            fixed: if lane.is_plain() { self.request.fixed_cost(lane, &lane.first) } else { 0 },
            metres: (lane.km * 1000.0 + 0.5) as u64,
            paid: self.request.joins(lane),
        };
        self.lanes.iter().map(site).collect()
    }

    /// Under `nearest` and `priority`, what stands in for a unit's cost at each site: its distance, or its rank.
    ///
    /// No two are equal, so filling from the lowest first is the one best plan.
    pub(crate) fn preferences(&self) -> Option<Vec<u64>> {
        /// More metres than any two places are apart.
        const HALF_THE_WORLD: u64 = 1 << 25;
        let by_priority = match self.request.order.strategy {
            Strategy::Nearest => false,
            Strategy::Priority => true,
            Strategy::Cheapest | Strategy::FewestShipments | Strategy::Fastest => return None,
        };
        let sites = self.sites();
        let mut order: Vec<usize> = (0..sites.len()).collect();
        order
            .sort_by_key(|&site| (!sites[site].paid, by_priority.then_some(self.lanes[site].depot.warehouse.priority)));
        let (mut preferences, mut last) = (vec![0; sites.len()], 0);
        for site in order {
            let distance = sites[site].metres + if sites[site].paid { 0 } else { HALF_THE_WORLD };
            last = if by_priority { last + 1 } else { distance.max(last + 1) };
            preferences[site] = last;
        }
        Some(preferences)
    }
}
