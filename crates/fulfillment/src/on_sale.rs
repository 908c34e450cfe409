//! The levels that availability and the search index show: what a channel's new orders can take, with kits as whole kits.

use std::sync::Arc;

use jiff::{Timestamp, civil::Date};
use stockroute_model::{ChannelId, SellerId, Sku};
use stockroute_reservation::{Matrix, Offer, Partition};
use stockroute_routing::{Incoming, Level, Stock};

use crate::{
    expected::{Expected, expected},
    outlet::Outlet,
    settings::Configuration,
};

/// Who asks, and of which partitions' copies.
pub(crate) struct OnSale<'a> {
    pub(crate) partitions: &'a [Arc<Partition>],
    pub(crate) settings: &'a Configuration,
    /// Whose records say what is a kit.
    pub(crate) seller: Option<&'a SellerId>,
    pub(crate) channel: Option<&'a ChannelId>,
    /// The time now, and the day until which supply counts.
    pub(crate) waiting: Option<(Timestamp, Date)>,
}

impl OnSale<'_> {
    /// Each SKU's levels.
    pub(crate) fn levels(&self, skus: &[Sku]) -> Vec<Vec<Level>> {
        let shelves = self.read(&Vec::from_iter(skus));
        let of_sku = |(sku, (mut levels, incoming)): (&Sku, (Vec<Level>, Vec<Incoming>))| {
            let parts = self.settings.network.components(self.seller, sku);
            if parts.is_empty() {
                add(&mut levels, &incoming);
                return levels;
            }
            let (mut stock, skus) = (Stock::new(), Vec::from_iter(parts.iter().map(|part| &part.sku)));
            for (&sku, (levels, incoming)) in skus.iter().zip(self.read(&skus)) {
                stock.insert(sku.clone(), levels);
                stock.expect(sku.clone(), incoming);
            }
            stock.kits(parts)
        };
        skus.iter().zip(shelves).map(of_sku).collect()
    }

    fn read(&self, skus: &[&Sku]) -> Vec<(Vec<Level>, Vec<Incoming>)> {
        let outlet = Outlet::read(self.partitions, self.settings, self.channel, skus);
        let of_sku = |(index, mut cells): (usize, Vec<Offer>)| {
            cells.iter_mut().for_each(|cell| *cell = outlet.narrow(index, *cell));
            let mut incoming = self.incoming(skus[index]);
            outlet.narrow_incoming(index, &cells, &mut incoming, |_| 0);
            let level = |cell: Offer| Level { slot: cell.slot, available: cell.available_with(0), unit_cost: 0 };
            (cells.into_iter().map(level).collect(), incoming)
        };
        Matrix::offers(self.partitions, skus).into_iter().enumerate().map(of_sku).collect()
    }

    fn incoming(&self, sku: &Sku) -> Vec<Incoming> {
        let Some((now, until)) = self.waiting else { return Vec::new() };
        let all = expected(self.partitions.iter(), &self.settings.network, sku, now).into_iter();
        let incoming = |Expected { slot, source, expected_on, levels, .. }| Incoming {
            level: Level { slot, available: levels.available(), unit_cost: 0 },
            source,
            expected_on,
        };
        all.filter(|one| one.expected_on <= until).map(incoming).collect()
    }
}

fn add(levels: &mut [Level], incoming: &[Incoming]) {
    if incoming.is_empty() {
        return;
    }
    levels.sort_unstable_by_key(|level| level.slot);
    for Incoming { level: more, .. } in incoming {
        if let Ok(place) = levels.binary_search_by_key(&more.slot, |level| level.slot) {
            levels[place].available = levels[place].available.saturating_add(more.available);
        }
    }
}
