//! Which warehouses reach which places of a region.

use std::{ops::Range, sync::Arc};

use stockroute_model::{Product, Reach, SellerScope, Tag};

use super::UNTIMED;
use crate::Depot;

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
    /// What each rate excludes that may apply to some addresses of a sample, though not to the sample as a whole.
    pub chances: Vec<Vec<Tag>>,
}

/// The terms on which a warehouse ships to some classes.
#[derive(Debug)]
pub(super) struct Way {
    pub excluded_tags: Vec<Tag>,
    pub transit_days: Option<u16>,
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
        let of_way = |way: &Way| size_of::<Way>() + size_of_val(&*way.runs) + size_of_val(&*way.excluded_tags);
        let of_source = |source: &Source| {
            let chances = source.chances.iter().map(|tags| size_of::<Vec<Tag>>() + size_of_val(&**tags));
            size_of::<Source>() + source.ways.iter().map(of_way).chain(chances).sum::<usize>()
        };
        size_of::<Self>() + self.sources.iter().map(of_source).sum::<usize>()
    }

    pub(super) fn in_slot(&self, slot: u32) -> Option<&Source> {
        self.sources.binary_search_by_key(&slot, |source| source.depot.slot).ok().map(|index| &self.sources[index])
    }
}

impl Source {
    pub(super) fn ways_for(&self, product: Option<&Product>) -> impl Iterator<Item = &Way> {
        self.ways.iter().filter(move |way| passes(product, &way.excluded_tags))
    }

    pub(super) fn reach(&self, product: Option<&Product>, classes: usize) -> Reach {
        match self.ways_for(product).map(|way| way.classes).sum::<usize>() {
            0 if !self.chances.iter().any(|excluded| passes(product, excluded)) => Reach::None,
            reached if reached == classes => Reach::All,
            _ => Reach::Part,
        }
    }
}

impl Way {
    pub(super) fn days(&self) -> u16 {
        self.transit_days.unwrap_or(UNTIMED)
    }

    /// Classes are added in ascending order.
    pub(super) fn add(&mut self, class: usize) {
        self.classes += 1;
        match self.runs.last_mut() {
            Some(run) if run.end == class => run.end += 1,
            _ => self.runs.push(class..class + 1),
        }
    }
}

fn passes(product: Option<&Product>, excluded: &[Tag]) -> bool {
    product.is_none_or(|product| crate::tariff::passes(product, excluded))
}
