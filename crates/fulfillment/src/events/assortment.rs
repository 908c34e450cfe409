//! What the search index is told of kits and channels. The figures are those of availability, from the copy of the levels.

use std::collections::BTreeSet;

use futures_util::future::{BoxFuture, try_join_all};
use stockroute_changelog::{Assortment, Directory};
use stockroute_model::{ChannelId, SellerScope, Sku, WarehouseId};
use stockroute_routing::Level;
use tokio::time::Instant;

use super::audience::Owners;
use crate::{Error, on_sale::OnSale, outlet::Outlet};

impl Assortment for Owners {
    fn warehouses_of(&self, id: &ChannelId) -> Result<Vec<WarehouseId>, String> {
        let settings = self.settings.current();
        let channel = settings.channels.get(id).ok_or_else(|| format!("--search-channel: there is no channel {id}"))?;
        Ok(self.own_warehouses().into_iter().filter(|warehouse| channel.may_use(warehouse)).collect())
    }

    fn kits_digest(&self) -> u64 {
        self.settings.current().kits_digest
    }

    fn kits_after(&self, after: Option<&Sku>, limit: usize) -> Vec<Sku> {
        self.settings.current().network.kits_after(&SellerScope::Platform, after, limit)
    }

    fn on_sale<'a>(
        &'a self,
        channel: Option<&'a ChannelId>,
        skus: &'a [&'a Sku],
    ) -> BoxFuture<'a, Result<Vec<(Sku, u64)>, String>> {
        Box::pin(async move { self.units_on_sale(channel.cloned(), skus).await.map_err(|error| error.to_string()) })
    }
}

impl Owners {
    async fn units_on_sale(&self, channel: Option<ChannelId>, skus: &[&Sku]) -> Result<Vec<(Sku, u64)>, Error> {
        let (matrix, settings, since) = (self.matrix.clone(), self.settings.current(), Instant::now());
        let refreshes: Vec<_> = matrix.partitions().iter().map(|partition| partition.refresh(Some(since))).collect();
        let refreshed = try_join_all(refreshes).await;
        let (network, outlet) = (&settings.network, Outlet::read(matrix.partitions(), &settings, None, skus));
        let is_special =
            |(index, sku): &(usize, &&Sku)| outlet.is_allocated(*index) || !network.components(None, sku).is_empty();
        let special = skus.iter().enumerate().filter(is_special).map(|(_, sku)| *sku);
        let special: BTreeSet<_> =
            special.chain(skus.iter().flat_map(|sku| network.kits_with(None, sku))).cloned().collect();
        // The other SKUs need only the ledger, so they are kept current while Redis is down.
        if special.is_empty() {
            return Ok(Vec::new());
        }
        refreshed?;
        let own: BTreeSet<_> = self.own_warehouses().iter().map(|id| matrix.slots.of(id)).collect();
        let sum = move || {
            let (partitions, channel) = (matrix.partitions(), channel.as_ref());
            let on_sale = OnSale { partitions, settings: &settings, seller: None, channel, waiting: None };
            let total = |sku: Sku| {
                let levels: Vec<Level> = on_sale.levels(std::slice::from_ref(&sku)).concat();
                (
                    sku,
                    levels
                        .iter()
                        .filter(|level| own.contains(&level.slot))
                        .map(|level| u64::from(level.available))
                        .sum(),
                )
            };
            special.into_iter().map(total).collect()
        };
        tokio::task::spawn_blocking(sum).await.map_err(|_| Error::busy())
    }
}
