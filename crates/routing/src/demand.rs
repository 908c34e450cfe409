//! Turns an order's lines and constraints into the solver's needs.

use std::collections::{BTreeMap, HashMap};

use jiff::civil::Date;
use stockroute_model::{SellerId, SellerScope, WarehouseId};

use crate::{
    kits::Share,
    lane::{Lane, Way},
    solver::{Charges, Freight, Need, Offer, Problem, Sharing, Unit},
    sourcing::{Item, Sourcing},
    waiting::Surcharges,
};

/// An order's constraints, in the order in which a refusal blames them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rule {
    Stock,
    Pins,
    Exclusions,
    Date,
    Unsplit,
    MaxShipments,
}

/// One way of posing an order.
pub(crate) struct Terms<'a> {
    pub sourcing: &'a Sourcing<'a>,
    /// This rule and those before it apply.
    pub up_to: Rule,
    pub partial: bool,
    /// For each site, a bit for each of its ways that it may ship by.
    pub allowed: Vec<u32>,
    /// For each site, what stands in for a unit's cost. With none, the true costs count.
    pub preferences: Option<Vec<u64>>,
    pub surcharges: Option<&'a Surcharges>,
}

/// What the search has decided about unsplit lines that compete for cells, by line, and about kits' parts.
#[derive(Debug, Clone, Default)]
pub(crate) struct Placements {
    pub pinned: HashMap<usize, u32>,
    pub barred: HashMap<usize, Vec<u32>>,
    /// By item and site.
    pub shares: BTreeMap<(usize, u32), Share>,
}

/// The lines behind one of the solver's needs.
#[derive(Debug)]
pub(crate) struct Demand {
    pub item: usize,
    pub lines: Vec<usize>,
    /// An unsplit line that is posed as if it had its cells to itself, so the answer must be checked.
    pub loose: bool,
}

/// Where a line may come from. Any two are nested or disjoint, and the narrower sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scope<'a> {
    /// One of a warehouse's sites. Only an order that may wait has more than one there.
    Site(u32),
    Warehouse(&'a WarehouseId),
    Owner(Option<&'a SellerId>),
    Anyone,
}

impl<'a> Terms<'a> {
    pub(crate) fn new(sourcing: &'a Sourcing<'a>, up_to: Rule, partial: bool) -> Self {
        let mut terms = Self { sourcing, up_to, partial, allowed: Vec::new(), preferences: None, surcharges: None };
        terms.allow_arrivals_by(sourcing.request.order.deliver_by.filter(|_| up_to >= Rule::Date));
        terms
    }

    /// Allows just the ways that arrive by a day, or with none every way, from the warehouses that are not excluded.
    pub(crate) fn allow_arrivals_by(&mut self, day: Option<Date>) {
        let request = self.sourcing.request;
        let ways = |lane: &Lane| match self.up_to >= Rule::Exclusions && request.excludes(lane.depot) {
            true => 0,
            false => {
                lane.ways().enumerate().map(|(bit, way)| u32::from(request.arrives_by(lane, way, day)) << bit).sum()
            }
        };
        self.allowed = self.sourcing.lanes.iter().map(ways).collect();
    }

    /// Those that a site may ship by.
    pub(crate) fn ways(&self, site: usize) -> impl Iterator<Item = &'a Way<'a>> + Clone + use<'a> {
        let allowed = self.allowed[site];
        self.sourcing.lanes[site].ways().enumerate().filter(move |(bit, _)| allowed >> bit & 1 == 1).map(|(_, way)| way)
    }

    /// What a posed problem leaves out of its sites' costs and rules. None if that is nothing.
    pub(crate) fn freight(&self, problem: &Problem, demands: &[Demand]) -> Option<Freight<'a>> {
        let sourcing = Some(self.sourcing).filter(|sourcing| sourcing.has_freight)?;
        let mut freight = Freight::new(problem);
        for (site, lane) in sourcing.lanes.iter().enumerate() {
            let is_charged = !lane.is_plain() && self.preferences.is_none();
            for way in self.ways(site) {
                let charges = if is_charged { sourcing.request.charges(lane, way) } else { Charges::default() };
                freight.add_way(problem, site, charges, |need| {
                    let unit = sourcing.unit(&sourcing.items[demands[need].item], lane, way)?;
                    Some(if is_charged { unit } else { Unit::default() })
                });
            }
        }
        freight.note_conflicts();
        (self.preferences.is_none() || freight.has_conflicts).then_some(freight)
    }

    pub(crate) fn pose(&self, placements: &Placements) -> (Problem, Vec<Demand>) {
        let items = self.items_under(placements);
        let mut problem = Problem {
            sites: self.sourcing.sites(),
            needs: Vec::with_capacity(items.len()),
            max_shipments: self.max_shipments().unwrap_or(u32::MAX),
        };
        let mut demands = Vec::with_capacity(items.len());
        for (index, item) in items.iter().enumerate() {
            self.pose_item(item, placements, |need, lines, loose| {
                problem.needs.push(need);
                demands.push(Demand { item: index, lines, loose });
            });
        }
        if let Some(preferences) = &self.preferences {
            problem.sites.iter_mut().for_each(|site| site.fixed = 0);
            for need in &mut problem.needs {
                need.offers.iter_mut().for_each(|offer| offer.cost = preferences[offer.site as usize]);
                need.offers.sort_unstable_by_key(Offer::rank);
            }
        }
        self.surcharges.into_iter().for_each(|surcharges| surcharges.add_to(&mut problem));
        (problem, demands)
    }

    fn pose_item(&self, item: &Item<'a>, placements: &Placements, mut add: impl FnMut(Need, Vec<usize>, bool)) {
        if let Some(need) = self.in_one_need(item, placements) {
            return add(need, item.lines.clone(), false);
        }
        let (loose, mut pooled): (Vec<usize>, Vec<usize>) =
            item.lines.iter().partition(|&&line| self.is_unsplit(line, placements));
        let scope = |line: &usize| self.scope(*line, placements);
        pooled.sort_by_key(scope);

        let mut spoken_for = HashMap::new();
        let mut sharing =
            if pooled.first().map(scope) == pooled.last().map(scope) { Sharing::Alone } else { Sharing::First };
        for lines in pooled.chunk_by(|a, b| scope(a) == scope(b)) {
            let (quantity, offers) = (self.sourcing.units_of(lines), self.offers(item, scope(&lines[0])));
            if let (Scope::Site(_) | Scope::Warehouse(_), [only]) = (scope(&lines[0]), offers.as_slice()) {
                *spoken_for.entry(only.site).or_default() += quantity;
            }
            add(Need { quantity, offers, sharing, lot: 1 }, lines.to_vec(), false);
            sharing = Sharing::Next;
        }
        for line in loose {
            let (quantity, mut offers) = (self.sourcing.units_of(&[line]), self.offers(item, scope(&line)));
            let barred = placements.barred.get(&line).map_or(&[][..], Vec::as_slice);
            offers.retain_mut(|offer| {
                offer.units = offer.units.saturating_sub(spoken_for.get(&offer.site).copied().unwrap_or(0));
                offer.units >= if self.partial { 1 } else { quantity } && !barred.contains(&offer.site)
            });
            let lot = if self.partial { 1 } else { quantity };
            add(Need { quantity, offers, sharing: Sharing::Alone, lot }, vec![line], true);
        }
    }

    /// The usual case: the item's lines are alike, and one need says all that there is to say.
    fn in_one_need(&self, item: &Item<'a>, placements: &Placements) -> Option<Need> {
        let kind = |line: usize| {
            (self.scope(line, placements), self.is_unsplit(line, placements).then(|| self.sourcing.units_of(&[line])))
        };
        let (scope, mut lot) = kind(item.lines[0]);
        if item.lines[1..].iter().any(|&line| kind(line) != (scope, lot)) {
            return None;
        }
        let (mut quantity, mut offers) = (self.sourcing.units_of(&item.lines), self.offers(item, scope));
        if let Some(lot) = &mut lot {
            if self.partial {
                // With shared parts, the search compares answers by their unfilled units, which a smaller need would hide.
                let is_alone = item.lines.len() == 1 && self.sourcing.contested.is_empty();
                if !is_alone || self.max_shipments().is_some() || self.sourcing.has_freight {
                    return None;
                }
                *lot = offers.iter().map(|offer| offer.units).max().unwrap_or(*lot).min(*lot);
                quantity = *lot;
            }
            // With stock in whole lots, filling from the cheapest first splits none.
            offers.iter_mut().for_each(|offer| offer.units -= offer.units % *lot);
            offers.retain(|offer| offer.units > 0);
        }
        Some(Need { quantity, offers, sharing: Sharing::Alone, lot: lot.unwrap_or(1) })
    }

    fn max_shipments(&self) -> Option<u32> {
        self.sourcing.request.order.max_shipments.filter(|_| self.up_to >= Rule::MaxShipments)
    }

    /// Whether a line could be split but must not be.
    fn is_unsplit(&self, index: usize, placements: &Placements) -> bool {
        let line = self.sourcing.line(index);
        !line.split
            && self.up_to >= Rule::Unsplit
            && line.quantity.get() > 1
            && match self.scope(index, placements) {
                Scope::Site(_) => false,
                Scope::Warehouse(_) => self.sourcing.request.may_wait,
                Scope::Owner(_) | Scope::Anyone => true,
            }
    }

    fn scope(&self, index: usize, placements: &Placements) -> Scope<'a> {
        let line = self.sourcing.line(index);
        if self.sourcing.request.may_wait
            && let Some(&site) = placements.pinned.get(&index)
        {
            return Scope::Site(site);
        }
        let placed = || placements.pinned.get(&index).map(|&site| &self.sourcing.lanes[site as usize].depot.id);
        match (line.warehouse.as_ref().filter(|_| self.up_to >= Rule::Pins).or_else(placed), &line.seller) {
            (Some(warehouse), _) => Scope::Warehouse(warehouse),
            (None, SellerScope::Platform) => Scope::Owner(None),
            (None, SellerScope::Seller(seller)) => Scope::Owner(Some(seller)),
            (None, SellerScope::Anyone) => Scope::Anyone,
        }
    }

    fn offers(&self, item: &Item<'a>, scope: Scope) -> Vec<Offer> {
        let mut offers = item.cells.clone();
        offers.retain(|cell| {
            let (site, lane) = (cell.site as usize, &self.sourcing.lanes[cell.site as usize]);
            let depot = lane.depot;
            self.allowed[site] != 0
                && (lane.others.is_empty() || self.ways(site).any(|way| self.sourcing.carries(item, lane, way)))
                && match scope {
                    Scope::Site(site) => cell.site == site,
                    Scope::Warehouse(id) => depot.id == *id,
                    Scope::Owner(owner) => depot.owner() == owner,
                    Scope::Anyone => true,
                }
        });
        offers
    }
}
