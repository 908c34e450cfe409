//! Reading a survey's warehouses from this node's copy of the levels.

use std::{collections::BTreeSet, sync::Arc};

use futures_util::future::try_join_all;
use jiff::{Timestamp, civil::Date};
use stockroute_model::{ChannelId, SellerScope, Sku};
use stockroute_reservation::{Matrix, Offer, Partition};
use stockroute_routing::{Level, Survey};
use stockroute_wire::{Limit, Page};

use crate::{Error, on_sale::OnSale, settings::Configuration};

/// The partitions that hold a survey's warehouses, or shards of any cell.
pub(super) struct Shelves {
    survey: Arc<Survey>,
    partitions: Vec<Arc<Partition>>,
    checked_at: Timestamp,
}

/// Whose stock is asked about, and for which channel.
pub(super) struct Viewpoint {
    pub(super) settings: Arc<Configuration>,
    pub(super) seller: SellerScope,
    pub(super) channel: Option<ChannelId>,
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

    /// A page of the SKUs that these warehouses have cells for, and of the kits.
    pub(super) fn skus(&self, view: &Viewpoint, after: Option<&Sku>, limit: Limit) -> Page<Sku> {
        let is_stocked = |offers: &[Offer]| offers.iter().any(|offer| self.survey.counts(offer.slot));
        let stocked = self.partitions.iter().flat_map(|partition| partition.skus(after, limit.probe(), is_stocked));
        let found: BTreeSet<_> =
            stocked.chain(view.settings.network.kits_after(&view.seller, after, limit.probe())).collect();
        Page::of(found.into_iter().collect(), limit, Sku::clone)
    }

    /// About how many cells reading these SKUs would look at.
    pub(super) fn cells(&self, view: &Viewpoint, skus: &[Sku]) -> usize {
        let parts = skus.iter().map(|sku| view.settings.network.components(view.seller.seller(), sku).len());
        let own: usize = Matrix::offers(&self.partitions, &Vec::from_iter(skus)).iter().map(Vec::len).sum();
        own + parts.sum::<usize>() * self.survey.warehouses().count()
    }

    /// Each SKU's levels, with the supply that is expected by a day, and the time up to which they have every change.
    pub(super) fn levels(&self, view: &Viewpoint, skus: &[Sku], until: Option<Date>) -> (Vec<Vec<Level>>, Timestamp) {
        let as_of = self.partitions.iter().map(|partition| partition.copied_at()).min().unwrap_or(self.checked_at);
        let on_sale = OnSale {
            partitions: &self.partitions,
            settings: &view.settings,
            seller: view.seller.seller(),
            channel: view.channel.as_ref(),
            waiting: until.map(|day| (self.checked_at, day)),
        };
        (on_sale.levels(skus), as_of)
    }
}
