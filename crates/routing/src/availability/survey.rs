//! Which warehouses reach which places of a region.

use std::{ops::Range, sync::Arc};

use stockroute_model::{CarrierId, Reach, SellerScope, Tag};

use super::UNTIMED;
use crate::{Depot, carriers::Card, catalogue::Goods};

/// The reach of one owner's active warehouses over one region, by one service.
///
/// Places that every warehouse serves alike are one *class*, and only classes are kept.
#[derive(Debug)]
pub struct Survey {
    pub(super) seller: SellerScope,
    pub(super) classes: usize,
    /// By slot.
    pub(super) sources: Vec<Source>,
}

#[derive(Debug)]
pub(super) struct Source {
    pub depot: Arc<Depot>,
    pub in_region: bool,
    /// No two share a class.
    pub ways: Vec<Way>,
    /// Those of each rate that may apply to some addresses of a sample, though not to the sample as a whole.
    pub chances: Vec<Conditions>,
}

/// What one carrier takes, and how long it needs.
#[derive(Debug, Default)]
pub(super) struct Conditions {
    pub carrier: Option<CarrierId>,
    pub excluded_tags: Vec<Tag>,
    pub card: Option<Arc<Card>>,
    pub transit_days: Option<u16>,
}

/// The terms on which a warehouse ships to some classes.
#[derive(Debug)]
pub(super) struct Way {
    pub carriers: Vec<Conditions>,
    pub runs: Vec<Range<usize>>,
    /// How many classes the runs hold.
    pub classes: usize,
}

impl Survey {
    /// The warehouses whose stock counts.
    pub fn warehouses(&self) -> impl Iterator<Item = &Depot> {
        self.sources.iter().map(|source| &*source.depot)
    }

    pub fn counts(&self, slot: u32) -> bool {
        self.in_slot(slot).is_some()
    }

    /// The work of summing a level grows with this.
    pub fn classes(&self) -> usize {
        self.classes
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        let of_conditions = |one: &Conditions| size_of::<Conditions>() + size_of_val(&*one.excluded_tags);
        let of_way = |way: &Way| {
            size_of::<Way>() + size_of_val(&*way.runs) + way.carriers.iter().map(of_conditions).sum::<usize>()
        };
        let of_source = |source: &Source| {
            let chances = source.chances.iter().map(of_conditions);
            size_of::<Source>() + source.ways.iter().map(of_way).chain(chances).sum::<usize>()
        };
        size_of::<Self>() + self.sources.iter().map(of_source).sum::<usize>()
    }

    pub(super) fn in_slot(&self, slot: u32) -> Option<&Source> {
        self.sources.binary_search_by_key(&slot, |source| source.depot.slot).ok().map(|index| &self.sources[index])
    }
}

impl Source {
    /// Those that carry a product, each with the days of its fastest carrier that does.
    pub(super) fn ways_for(&self, goods: Option<&Goods>) -> impl Iterator<Item = (&Way, u16)> {
        self.ways_by(goods, |carrier| carrier.transit_days)
    }

    /// As [`Self::ways_for`], with another measure of a carrier's days.
    pub(super) fn ways_by(
        &self,
        goods: Option<&Goods>,
        days: impl Fn(&Conditions) -> Option<u16>,
    ) -> impl Iterator<Item = (&Way, u16)> {
        self.ways.iter().filter_map(move |way| {
            let carrying = way.carriers.iter().filter(|carrier| carrier.takes(goods));
            Some((way, carrying.map(|carrier| days(carrier).unwrap_or(UNTIMED)).min()?))
        })
    }

    pub(super) fn reach(&self, goods: Option<&Goods>, classes: usize) -> Reach {
        match self.ways_for(goods).map(|(way, _)| way.classes).sum::<usize>() {
            0 if !self.chances.iter().any(|chance| chance.takes(goods)) => Reach::None,
            reached if reached == classes => Reach::All,
            _ => Reach::Part,
        }
    }
}

impl Way {
    /// Classes are added in ascending order.
    pub(super) fn add(&mut self, class: usize) {
        self.classes += 1;
        match self.runs.last_mut() {
            Some(run) if run.end == class => run.end += 1,
            _ => self.runs.push(class..class + 1),
        }
    }
}

impl Conditions {
    pub(super) fn takes_the_same_as(&self, other: &Self) -> bool {
        self.excluded_tags == other.excluded_tags
            && self.card.as_ref().map(Arc::as_ptr) == other.card.as_ref().map(Arc::as_ptr)
    }

    fn takes(&self, goods: Option<&Goods>) -> bool {
        goods.is_none_or(|goods| crate::tariff::passes(goods, &self.excluded_tags))
            && self.card.as_ref().is_none_or(|card| card.load(goods).is_some())
    }
}
