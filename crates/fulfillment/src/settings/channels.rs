//! Channels, and which of them a request is for.

use stockroute_ledger::current::Setting;
use stockroute_model::{Channel, ChannelId, Invalid};
use stockroute_wire::{Page, PageQuery, current::StoredChannel};
use tokio::time::Instant;

use super::{Configuration, Saved, Settings, page};
use crate::{Actor, Error, Precondition, checks::at_most};

impl Configuration {
    /// The channel that an actor's request is for, which must exist.
    pub(crate) fn channel_for(&self, actor: &Actor, named: Option<ChannelId>) -> Result<Option<ChannelId>, Error> {
        match actor.channel(named)? {
            Some(id) if !self.channels.contains_key(&id) => {
                Err(Invalid::field("channel", format_args!("there is no channel {id}")).into())
            }
            channel => Ok(channel),
        }
    }

    fn channel(&self, id: &ChannelId) -> Result<&Channel, Error> {
        self.channels.get(id).map(|channel| &**channel).ok_or_else(|| Error::NotFound(format!("channel {id}")))
    }

    /// A seller is not told which warehouses of others a channel uses.
    fn shown(&self, actor: &Actor, id: &ChannelId, channel: &Channel) -> Option<StoredChannel> {
        let mut seen = channel.clone();
        seen.warehouses.retain(|id| actor.sees_shipments_of(&self.network, id));
        (seen.warehouses.is_empty() == channel.warehouses.is_empty())
            .then(|| StoredChannel { id: id.clone(), channel: seen })
    }
}

impl Settings {
    /// A seller sees those that may use any of its warehouses.
    pub fn channels(&self, actor: &Actor, query: &PageQuery) -> Result<Page<StoredChannel>, Error> {
        let settings = self.current();
        let seen = settings
            .channels
            .iter()
            .filter_map(|(id, channel)| Some((id.clone(), settings.shown(actor, id, channel)?)));
        Ok(page(seen, query, |_, stored| stored)?)
    }

    pub fn channel(&self, actor: &Actor, id: &ChannelId) -> Result<StoredChannel, Error> {
        let settings = self.current();
        settings.shown(actor, id, settings.channel(id)?).ok_or_else(|| Error::NotFound(format!("channel {id}")))
    }

    pub async fn put_channel(
        &self,
        id: ChannelId,
        channel: Channel,
        only_if: Precondition,
    ) -> Result<Saved<StoredChannel>, Error> {
        at_most("warehouses", channel.warehouses.len())?;
        let value = StoredChannel { id: id.clone(), channel: channel.clone() };
        let put = self.set(move |draft| {
            let stored = draft.next.channel(&id).ok();
            only_if.check(stored, &channel)?;
            // One that has been deleted since may stay, so that what was read can be put back.
            let is_known = |warehouse| {
                draft.next.network.warehouse(warehouse).is_some()
                    || stored.is_some_and(|old| old.warehouses.contains(warehouse))
            };
            if let Some(unknown) = channel.warehouses.iter().find(|warehouse| !is_known(warehouse)) {
                return Err(Invalid::field("warehouses", format_args!("there is no warehouse {unknown}")).into());
            }
            let is_new = stored.is_none();
            draft.put(Setting::Channel(id.clone(), channel.clone()))?;
            Ok(is_new)
        });
        put.await.map(|is_new| Saved { value, is_new })
    }

    /// Its orders keep their channel's name.
    pub async fn delete_channel(&self, id: ChannelId) -> Result<(), Error> {
        let since = Instant::now();
        for partition in self.matrix.partitions() {
            partition.refresh(Some(since)).await?;
        }
        let matrix = self.matrix.clone();
        let delete = self.set(move |draft| {
            draft.next.channel(&id)?;
            let in_use = |why: String| Err(Error::InvalidState(format!("the channel {id} is in use: {why}")));
            if let Some(actor) = draft.next.keys.values().find(|actor| actor.terms.channel.as_ref() == Some(&id)) {
                return in_use(format!("the key {} is bound to it; revoke that first", actor.key.id));
            }
            for depot in draft.next.network.warehouses() {
                if let Some(sku) = matrix.allocated_to(&depot.id, &id) {
                    return in_use(format!("it has allocations, such as of {sku} in {}; remove those first", depot.id));
                }
            }
            Ok(draft.delete(Setting::Channel(id.clone(), Channel::default()))?)
        });
        delete.await
    }
}
