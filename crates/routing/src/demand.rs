//! Turns an order's lines and constraints into the solver's needs.

use std::collections::HashMap;

use stockroute_model::{SellerId, SellerScope, WarehouseId};

use crate::{
    solver::{Need, Offer, Problem, Sharing},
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
    /// For each site, whether it may ship.
    pub allowed: Vec<bool>,
    /// For each site, what stands in for a unit's cost. With none, the true costs count.
    pub preferences: Option<Vec<u64>>,
    pub surcharges: Option<&'a Surcharges>,
}

/// What the search has decided about unsplit lines that compete for cells, by line.
#[derive(Debug, Clone, Default)]
pub(crate) struct Placements {
    pub pinned: HashMap<usize, u32>,
    pub barred: HashMap<usize, Vec<u32>>,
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
        let request = sourcing.request;
        let allowed = sourcing.lanes.iter().map(|lane| {
            !(up_to >= Rule::Exclusions && request.excludes(lane.depot)
                || up_to >= Rule::Date && request.is_too_late(lane))
        });
        Self { sourcing, up_to, partial, allowed: allowed.collect(), preferences: None, surcharges: None }
    }

    pub(crate) fn pose(&self, placements: &Placements) -> (Problem, Vec<Demand>) {
        let items = &self.sourcing.items;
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

    fn pose_item(&self, item: &Item, placements: &Placements, mut add: impl FnMut(Need, Vec<usize>, bool)) {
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
            add(Need { quantity, offers, sharing }, lines.to_vec(), false);
            sharing = Sharing::Next;
        }
        for line in loose {
            let (quantity, mut offers) = (self.sourcing.units_of(&[line]), self.offers(item, scope(&line)));
            let barred = placements.barred.get(&line).map_or(&[][..], Vec::as_slice);
            offers.retain_mut(|offer| {
                offer.units = offer.units.saturating_sub(spoken_for.get(&offer.site).copied().unwrap_or(0));
                offer.units >= if self.partial { 1 } else { quantity } && !barred.contains(&offer.site)
            });
            add(Need { quantity, offers, sharing: Sharing::Alone }, vec![line], true);
        }
    }

    /// The usual case: the item's lines are alike, and one need says all that there is to say.
    fn in_one_need(&self, item: &Item, placements: &Placements) -> Option<Need> {
        let kind = |line: usize| {
            (self.scope(line, placements), self.is_unsplit(line, placements).then(|| self.sourcing.units_of(&[line])))
        };
        let (scope, lot) = kind(item.lines[0]);
        if item.lines[1..].iter().any(|&line| kind(line) != (scope, lot)) {
            return None;
        }
        let (mut quantity, mut offers) = (self.sourcing.units_of(&item.lines), self.offers(item, scope));
        if let Some(mut lot) = lot {
            if self.partial {
                if item.lines.len() > 1 || self.max_shipments().is_some() {
                    return None;
                }
                lot = lot.min(offers.iter().map(|offer| offer.units).max().unwrap_or(lot));
                quantity = lot;
            }
            // With stock in whole lots, filling from the cheapest first splits none.
            offers.iter_mut().for_each(|offer| offer.units -= offer.units % lot);
            offers.retain(|offer| offer.units > 0);
        }
        Some(Need { quantity, offers, sharing: Sharing::Alone })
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

    fn offers(&self, item: &Item, scope: Scope) -> Vec<Offer> {
        let mut offers = item.cells.clone();
        offers.retain(|cell| {
            let depot = self.sourcing.lanes[cell.site as usize].depot;
            self.allowed[cell.site as usize]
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
