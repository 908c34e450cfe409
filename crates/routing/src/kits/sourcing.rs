//! Scoring kits: which sites can make how many, and at what cost.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use stockroute_model::{Shortage, Sku};

use super::Bins;
use crate::{
    demand::Demand,
    eligibility::Destination,
    solver::{Offer, Problem},
    sourcing::{Item, Sourcing},
    waiting::Awaited,
};

impl<'a> Sourcing<'a> {
    /// Adds an item for each kit that is sent, and the lanes that only those need.
    pub(crate) fn add_kits(&mut self, destination: &mut Destination<'a>) {
        let (request, lines) = (self.request, &self.request.order.lines);
        let mut kits = BTreeMap::<_, Vec<usize>>::new();
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.is_kit() && line.pickup.is_none()) {
            kits.entry((&line.sku, &line.components)).or_default().push(index);
        }
        let parts: BTreeSet<_> = kits.keys().flat_map(|(_, parts)| parts.iter().map(|part| &part.sku)).collect();
        let bins = Bins::of(request.stock, parts.iter().copied());
        let known = self.lanes.iter().enumerate();
        let mut sites: HashMap<_, _> =
            known.map(|(site, lane)| ((lane.depot.slot, lane.awaited.as_deref().cloned()), Some(site))).collect();

        for ((sku, parts), same_kit) in kits {
            let mut item = Item::new(sku, parts, None, same_kit);
            let shelves = request.stock.levels(&parts[0].sku).iter().map(|level| (level.slot, None));
            let expected = parts.iter().filter(|_| request.may_wait).flat_map(|part| request.stock.incoming(&part.sku));
            let waits = expected.filter(|one| one.level.available > 0).map(|one| {
                (one.level.slot, Some(Awaited { expected_on: one.expected_on, source: one.source.clone() }))
            });
            for (slot, awaited) in shelves.chain(waits).collect::<BTreeSet<_>>() {
                let spot = (slot, awaited.as_ref().map(|one| (&one.source, one.expected_on)));
                let (units, depot) = (bins.untouched().whole_sets(item.parts(), spot), request.network.in_slot(slot));
                let Some(depot) = depot.filter(|depot| units > 0 && !destination.is_beyond_reach(depot)) else {
                    continue;
                };
                if !item.lines.iter().any(|&line| lines[line].seller.admits(depot.owner())) {
                    continue;
                }
                let site = *sites.entry((slot, awaited.clone())).or_insert_with(|| {
                    let lane =
                        if awaited.is_some() { destination.lane(depot) } else { request.lane(destination, depot) };
                    self.lanes.push(lane.ok()?);
                    self.lanes.last_mut()?.awaited = awaited.clone().map(Box::new);
                    Some(self.lanes.len() - 1)
                });
                let Some((site, lane)) = site.map(|site| (site as u32, &self.lanes[site])) else { continue };
                if lane.ways().any(|way| self.carries(&item, lane, way)) {
                    let own_costs: u64 =
                        item.parts().map(|(sku, each)| bins.unit_cost(sku, spot) * u64::from(each)).sum();
                    let carriage = self.unit(&item, lane, &lane.first).filter(|_| lane.is_plain());
                    item.cells.push(Offer { cost: own_costs + carriage.map_or(0, |unit| unit.cost), site, units });
                }
            }
            self.items.push(item);
        }

        let mut users = BTreeMap::<&Sku, usize>::new();
        self.items.iter().flat_map(Item::parts).for_each(|(sku, _)| *users.entry(sku).or_default() += 1);
        // The shipments of a kit that waits compete for the shelf.
        let is_contested = |sku: &Sku| parts.contains(sku) && (users[sku] > 1 || request.may_wait);
        self.contested = users.keys().copied().filter(|sku| is_contested(sku)).collect();
        self.bins = Some(bins.into());
    }

    /// Lowers each kit's units to what its sites can make together. A warehouse's sites all draw on its one shelf.
    pub(crate) fn count_each_shelf_once(&self, problem: &Problem, demands: &[Demand], units: &mut [u64]) {
        let Some(bins) = self.bins.as_deref().filter(|_| self.request.may_wait) else { return };
        let mut spots = BTreeMap::<usize, Vec<_>>::new();
        for (need, demand) in problem.needs.iter().zip(demands).filter(|(_, demand)| self.items[demand.item].is_kit()) {
            spots
                .entry(demand.item)
                .or_default()
                .extend(need.offers.iter().map(|offer| self.lanes[offer.site as usize].spot()));
        }
        for (item, mut spots) in spots {
            spots.sort_by_key(|(_, awaited)| (awaited.is_none(), awaited.map(|(source, day)| (day, source))));
            let mut taken = bins.untouched();
            let kits = spots.into_iter().map(|spot| u64::from(taken.take_whole_sets(self.items[item].parts(), spot)));
            units[item] = units[item].min(kits.sum());
        }
    }

    /// The contested parts of which the items together want more than all their sites have.
    pub(crate) fn short_parts(&self, problem: &Problem, demands: &[Demand]) -> Vec<Shortage> {
        let Some(bins) = self.bins.as_deref().filter(|_| !self.contested.is_empty()) else { return Vec::new() };
        let (mut figures, mut taken) = (BTreeMap::<&Sku, (u64, u64)>::new(), bins.untouched());
        for (need, demand) in problem.needs.iter().zip(demands) {
            for (sku, each) in self.items[demand.item].parts().filter(|(sku, _)| self.contested.contains(sku)) {
                let (requested, available) = figures.entry(sku).or_default();
                *requested += u64::from(need.quantity) * u64::from(each);
                for spot in need.offers.iter().map(|offer| self.lanes[offer.site as usize].spot()) {
                    let units = taken.left(sku, spot);
                    taken.take(sku, spot, units);
                    *available += units;
                }
            }
        }
        let short = figures.into_iter().filter(|(_, (requested, available))| available < requested);
        short.map(|(sku, (requested, available))| Shortage { sku: sku.clone(), requested, available }).collect()
    }
}
