//! Reading a survey's warehouses from this node's copy of the levels.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use futures_util::future::try_join_all;
use jiff::{Timestamp, civil::Date};
use stockroute_model::Sku;
use stockroute_reservation::{Matrix, Offer, Partition};
use stockroute_routing::{Level, Network, Survey};
use stockroute_wire::{Limit, Page};

use crate::{Error, expected::expected};

/// The partitions that hold a survey's warehouses, or shards of any cell.
pub(super) struct Shelves {
    survey: Arc<Survey>,
    partitions: Vec<Arc<Partition>>,
    checked_at: Timestamp,
}

impl Shelves {
    /// Refused if any of them is out of reach, since a figure that lacked it would be wrong.
    pub(super) async fn of(matrix: &Matrix, survey: Arc<Survey>) -> Result<Self, Error> {
        let mut needed: Vec<_> = matrix.partitions().iter().map(|partition| partition.has_shards()).collect();
        survey.warehouses().for_each(|depot| needed[usize::from(matrix.of(depot.id.bucket()).number)] = true);
        let partitions: Vec<_> =
            matrix.partitions().iter().filter(|partition| needed[usize::from(partition.number)]).cloned().collect();
        let refreshes: Vec<_> = partitions.iter().map(|partition| partition.refresh(None)).collect();
        try_join_all(refreshes).await?;
        Ok(Self { survey, partitions, checked_at: matrix.now() })
    }

    /// A page of the SKUs that these warehouses have cells for.
    pub(super) fn skus(&self, after: Option<&Sku>, limit: Limit) -> Page<Sku> {
        let is_stocked = |offers: &[Offer]| offers.iter().any(|offer| self.survey.counts(offer.slot));
        let found: BTreeSet<_> =
            self.partitions.iter().flat_map(|partition| partition.skus(after, limit.probe(), is_stocked)).collect();
        Page::of(found.into_iter().collect(), limit, Sku::clone)
    }

    /// How many cells reading these SKUs would look at.
    pub(super) fn cells(&self, skus: &[Sku]) -> usize {
        self.offers(skus).iter().map(Vec::len).sum()
    }

    /// Each SKU's levels, and the time up to which they have every change.
    pub(super) fn levels(&self, skus: &[Sku]) -> (Vec<Vec<Level>>, Timestamp) {
        let as_of = self.partitions.iter().map(|partition| partition.copied_at()).min().unwrap_or(self.checked_at);
        let level = |offer: Offer| Level { slot: offer.slot, available: offer.free.max(0) as u32, unit_cost: 0 };
        (self.offers(skus).into_iter().map(|offers| offers.into_iter().map(level).collect()).collect(), as_of)
    }

    /// Adds to a SKU's levels what an order could wait for until a day.
    pub(super) fn add_supply(&self, network: &Network, sku: &Sku, until: Date, levels: &mut [Level]) {
        let all = expected(self.partitions.iter(), network, sku, self.checked_at);
        let mut by_slot = HashMap::<u32, u32>::new();
        for one in all.iter().filter(|one| one.expected_on <= until) {
            let units = by_slot.entry(one.slot).or_default();
            *units = units.saturating_add(one.levels.available());
        }
        levels.iter_mut().for_each(|level| {
            level.available = level.available.saturating_add(*by_slot.get(&level.slot).unwrap_or(&0))
        });
    }

    fn offers(&self, skus: &[Sku]) -> Vec<Vec<Offer>> {
        Matrix::offers(&self.partitions, &Vec::from_iter(skus))
    }
}
