//! What one channel's orders, or those of no channel, may take of some SKUs. Checkout, availability and the search index
//! all go by this, so they agree.

use std::{collections::BTreeMap, sync::Arc};

use stockroute_model::{Channel, ChannelId, Obstacle, Sku, supply::Allocations};
use stockroute_reservation::{Matrix, Offer, Partition};
use stockroute_routing::{Incoming, Network};

use crate::settings::Configuration;

/// Its methods name a SKU by its place in the list that it was read for.
pub(crate) struct Outlet<'a> {
    network: &'a Network,
    id: Option<&'a ChannelId>,
    /// None also for a channel that has been deleted, whose orders may then use any warehouse.
    channel: Option<&'a Channel>,
    allocations: BTreeMap<(usize, u32), Allocations>,
}

impl<'a> Outlet<'a> {
    pub(crate) fn read<'b>(
        partitions: impl IntoIterator<Item = &'b Arc<Partition>>,
        settings: &'a Configuration,
        id: Option<&'a ChannelId>,
        skus: &[&Sku],
    ) -> Self {
        let (channel, allocations) =
            (id.and_then(|id| settings.channels.get(id)), Matrix::allocations_of(partitions, skus));
        Self { network: &settings.network, id, channel: channel.map(Arc::as_ref), allocations }
    }

    pub(crate) fn is_allocated(&self, sku: usize) -> bool {
        self.allocations.range((sku, 0)..(sku + 1, 0)).next().is_some()
    }

    /// A cell's offer, with only the free units that may be taken.
    pub(crate) fn narrow(&self, sku: usize, offer: Offer) -> Offer {
        let most = match self.allocations.get(&(sku, offer.slot)) {
            _ if !self.may_use(offer.slot) => 0,
            Some(allocations) => allocations.offer(self.id, offer.available_with(0)),
            None => return offer,
        };
        Offer { free: offer.free.min(most.cast_signed()), ..offer }
    }

    /// Keeps what may be waited for within what a cap leaves once the shelves are used, the earliest first. `cells` are
    /// the narrowed offers, and `own` gives the units that the order waits for already.
    pub(crate) fn narrow_incoming(
        &self,
        sku: usize,
        cells: &[Offer],
        incoming: &mut Vec<Incoming>,
        own: impl Fn(&Incoming) -> u32,
    ) {
        if self.id.is_none() {
            return;
        }
        incoming.sort_by_key(|one| (one.level.slot, one.expected_on));
        for at_a_slot in incoming.chunk_by_mut(|a, b| a.level.slot == b.level.slot) {
            let slot = at_a_slot[0].level.slot;
            let cap = self.allocations.get(&(sku, slot)).and_then(|allocations| allocations.left_of_cap(self.id));
            let Some(cap) = (!self.may_use(slot)).then_some(0).or(cap) else { continue };
            let on_shelf = cells.iter().find(|cell| cell.slot == slot).map_or(0, |cell| cell.available_with(0));
            let mut left = cap.saturating_sub(on_shelf);
            for one in at_a_slot {
                let more = one.level.available.saturating_sub(own(one));
                one.level.available -= more.saturating_sub(left);
                left = left.saturating_sub(more);
            }
        }
        incoming.retain(|one| one.level.available > 0);
    }

    /// What keeps an order from some of a cell's units, if anything does.
    pub(crate) fn hindrance(&self, (index, sku): (usize, &Sku), offer: Offer) -> Option<(Obstacle, String)> {
        if let Some(channel) = self.id.filter(|_| !self.may_use(offer.slot)) {
            let cause = format!("the channel {channel} may not use this warehouse");
            return (offer.free > 0).then_some((Obstacle::Excluded, cause));
        }
        let cause = self.allocations.get(&(index, offer.slot))?.hindrance(self.id, sku, offer.available_with(0))?;
        Some((Obstacle::OutOfStock, cause))
    }

    fn may_use(&self, slot: u32) -> bool {
        self.channel.is_none_or(|channel| self.network.in_slot(slot).is_some_and(|depot| channel.may_use(&depot.id)))
    }
}
