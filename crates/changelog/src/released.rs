//! What only programs that were written against a release still call.

use stockroute_ledger::Horizon;
use stockroute_wire::{After, Event, EventId, EventPage, Webhook};

use crate::{Audience, Error, Feed, Filter, Follower, Record, Stored, current};

/// The events between two cursors.
#[derive(Debug)]
pub struct Stretch {
    pub events: Vec<Event>,
    pub next: EventId,
    pub more: bool,
}

impl Feed {
    pub async fn page(
        &self,
        after: After,
        limit: usize,
        filter: &Filter,
        audience: &dyn Audience,
    ) -> Result<EventPage, Error> {
        Ok(self.read_page(after, limit, &filter.into(), audience).await?.into())
    }
}

impl Follower {
    /// What has come since the last call, which may be nothing.
    pub async fn next(&mut self, filter: &Filter, audience: &dyn Audience) -> Result<Stretch, Error> {
        let current::Stretch { events, next, more } = self.advance(&filter.into(), audience).await?;
        Ok(Stretch { events: events.into_iter().filter_map(Event::nearest_to).collect(), next, more })
    }
}

impl Record {
    /// Without its secret. None for a sink of another kind.
    pub fn as_webhook(stored: &Stored, horizon: Horizon) -> Option<Webhook> {
        Self::report_webhook(stored, horizon).map(Webhook::from)
    }
}
