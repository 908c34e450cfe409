//! Watching and steering any sink. A seller's key reaches only its own webhooks.

use std::sync::Arc;

use serde::{Serialize, de::DeserializeOwned};
use stockroute_changelog::{Record, SinkOptions, Sinks, Stored};
use stockroute_ledger::{Horizon, Lease, SinkFilter};
use stockroute_model::Label;
use stockroute_wire::{Cursor, Delivery, Page, PageQuery, ReplayRequest, Sink};

use super::Events;
use super::audience::Owners;
use crate::{Actor, Answer, Call, Error, Work, attempts::Attempts, operation::Operation};

impl Events {
    /// Makes this node one of those that deliver, until it shuts down.
    pub async fn start_sinks(&self, options: SinkOptions) -> Result<(), stockroute_changelog::Error> {
        self.webhook_targets.get_or_init(|| options.webhook_targets.clone());
        let (ledger, feed) = (self.ledger.clone(), self.feed.clone());
        let owners = Owners { settings: self.settings.clone(), matrix: self.matrix.clone() };
        let sinks = Sinks::open(ledger, feed, Arc::new(owners), options).await?;
        self.tasks.spawn_graceful(|stop| sinks.run(stop));
        Ok(())
    }

    pub async fn sinks(&self, query: &PageQuery) -> Result<Page<Sink>, Error> {
        let (page, horizon) = self.stored_sinks(SinkFilter::default(), query).await?;
        Ok(page.map(|stored| Record::as_sink(&stored, horizon)))
    }

    pub async fn sink(&self, actor: &Actor, id: &str) -> Result<Sink, Error> {
        Ok(Record::as_sink(&self.stored_sink(actor, id).await?, self.ledger.horizon().await?))
    }

    pub async fn deliveries(&self, actor: &Actor, id: &str, query: &PageQuery) -> Result<Page<Delivery>, Error> {
        self.stored_sink(actor, id).await?;
        let found = self.ledger.deliveries(id, Cursor::key(query.after.as_ref())?, query.limit.probe()).await?;
        Ok(Page::of(found, query.limit, |(number, _)| *number).map(|(_, delivery)| delivery))
    }

    pub async fn replay_sink(&self, call: &Call, id: &str, request: &ReplayRequest) -> Result<Answer<Sink>, Error> {
        let cursor = self.locate(request.after).await?;
        let rewind = |stored: &mut Stored, horizon| {
            stored.document.cursor = cursor;
            Ok(Record::as_sink(stored, horizon))
        };
        self.edit_sink(&call.actor, id, &self.receipts.operation(call, request), rewind).await
    }

    /// Has the search sink write every SKU again.
    pub async fn resync(&self, call: &Call, id: &str) -> Result<Answer<Sink>, Error> {
        let forget = |stored: &mut Stored, horizon| {
            if stored.kind != Record::SEARCH {
                return Err(Error::InvalidState("only the search sink can resync; replay any other".into()));
            }
            stored.document.basis.clear();
            Ok(Record::as_sink(stored, horizon))
        };
        self.edit_sink(&call.actor, id, &self.receipts.operation(call, &()), forget).await
    }

    /// Kafka and the search index must be let go first: a node with their flags would begin them again from nothing.
    pub async fn delete_sink(&self, actor: &Actor, id: &str) -> Result<(), Error> {
        let is_named_by_flags = self.stored_sink(actor, id).await?.kind != Record::WEBHOOK;
        let is_held = |lease: &Lease| lease.name == id && lease.holder.is_some();
        if is_named_by_flags && self.ledger.leases().await?.iter().any(is_held) {
            return Err(Error::InvalidState(format!(
                "a node serves the {id} sink, or did ten seconds ago; start every node without its flags first"
            )));
        }
        actor.share.spend(Work::Change(0)).await;
        Ok(self.ledger.delete_sink(id).await?)
    }

    /// Its holder starts afresh from the edited sink, with no failure behind it.
    pub(super) async fn edit_sink<T: Serialize + DeserializeOwned>(
        &self,
        actor: &Actor,
        id: &str,
        operation: &Operation,
        edit: impl Fn(&mut Stored, Horizon) -> Result<T, Error>,
    ) -> Result<Answer<T>, Error> {
        actor.share.spend(Work::Change(0)).await;
        let attempts = Attempts::new();
        loop {
            attempts.next()?;
            if let Some(value) = self.receipts.recall(operation).await? {
                return Ok(operation.replay(value));
            }
            let mut stored = self.stored_sink(actor, id).await?;
            stored.document.failure = None;
            let (value, now) = (edit(&mut stored, self.ledger.horizon().await?)?, self.matrix.now());
            let receipt = operation.receipt(&value, now)?;
            if self.ledger.edit_sink(&stored, receipt.as_ref().map(|receipt| (receipt, now))).await? {
                return Ok(Answer::fresh(value));
            }
        }
    }

    pub(super) async fn stored_sink(&self, actor: &Actor, id: &str) -> Result<Stored, Error> {
        let is_seen =
            |stored: &Stored| !actor.is_scoped() || (stored.seller.is_some() && stored.seller == actor.key.seller);
        self.ledger.sink(id).await?.filter(is_seen).ok_or_else(no_sink)
    }

    pub(super) async fn stored_sinks(
        &self,
        filter: SinkFilter<'_>,
        query: &PageQuery,
    ) -> Result<(Page<Stored>, Horizon), Error> {
        let after: Option<Label> = Cursor::key(query.after.as_ref())?;
        let found = self.ledger.sinks(filter, after.as_ref().map(Label::as_str), query.limit.probe()).await?;
        Ok((Page::of(found, query.limit, |stored| stored.name.clone()), self.ledger.horizon().await?))
    }
}

pub(super) fn no_sink() -> Error {
    Error::NotFound("such sink or webhook".into())
}
