//! A webhook belongs to a seller or to the platform, not to the key that made it.

use stockroute_changelog::{Endpoint, Filter, Record, Stored};
use stockroute_ledger::SinkFilter;
use stockroute_model::Invalid;
use stockroute_wire::{After, Page, PageQuery, Webhook, WebhookChange, WebhookRequest};
use uuid::Uuid;

use super::sinks::no_sink;
use crate::{
    Actor, Answer, Call, Error, Service,
    operation::{Attempts, Operation},
    settings::owner,
};

/// For each seller, and for the platform.
const MAX_WEBHOOKS: usize = 16;

impl Service {
    pub async fn create_webhook(&self, call: &Call, request: &WebhookRequest) -> Result<Answer<Webhook>, Error> {
        let seller = call.actor.owner(request.seller.clone())?;
        let (operation, attempts) = (self.operation(call, request), Attempts::new());
        loop {
            attempts.next()?;
            if let Some(value) = self.recall(&operation).await? {
                return Ok(operation.replay(value));
            }
            self.check_warehouses(&owner(seller.as_ref()), "warehouses", &request.warehouses)?;
            let endpoint = Endpoint::new(self.target(&request.url)?, Filter::new(&request.types, &request.warehouses));
            if self.ledger.count_sinks(Record::WEBHOOK, seller.as_ref()).await? >= MAX_WEBHOOKS {
                return Err(Error::InvalidState(format!("the limit is {MAX_WEBHOOKS} webhooks; delete one first")));
            }
            let secret = Some(endpoint.secret.clone());
            let stored =
                Record::webhook(seller.clone(), endpoint, self.locate(request.after.unwrap_or(After::Now)).await?);
            let (webhook, now) = (Webhook { secret, ..self.show_webhook(&stored).await? }, self.now());
            let receipt = operation.receipt(&webhook, now)?;
            if self.ledger.add_sink(&stored, receipt.as_ref().map(|receipt| (receipt, now))).await? {
                return Ok(Answer::fresh(webhook));
            }
        }
    }

    pub async fn webhooks(&self, actor: &Actor, query: &PageQuery) -> Result<Page<Webhook>, Error> {
        let filter = SinkFilter { kind: Some(Record::WEBHOOK), seller: actor.key.seller.as_ref() };
        let (page, horizon) = self.stored_sinks(filter, query).await?;
        Ok(page.filter_map(|stored| Record::as_webhook(&stored, horizon)))
    }

    pub async fn webhook(&self, actor: &Actor, id: Uuid) -> Result<Webhook, Error> {
        self.show_webhook(&self.stored_sink(actor, &id.to_string()).await?).await
    }

    pub async fn change_webhook(&self, actor: &Actor, id: Uuid, change: &WebhookChange) -> Result<Webhook, Error> {
        let apply = |stored: &mut Stored, horizon| {
            let Endpoint { url, filter, .. } = stored.document.endpoint.as_mut().ok_or_else(no_sink)?;
            if let Some(new) = &change.url {
                *url = self.target(new)?;
            }
            if let Some(types) = &change.types {
                filter.types = Filter::new(types, &[]).types;
            }
            if let Some(warehouses) = &change.warehouses {
                self.check_warehouses(&owner(stored.seller.as_ref()), "warehouses", warehouses)?;
                filter.warehouses = warehouses.iter().cloned().collect();
            }
            stored.enabled = change.enabled.unwrap_or(stored.enabled);
            Record::as_webhook(stored, horizon).ok_or_else(no_sink)
        };
        Ok(self.edit_sink(actor, &id.to_string(), &Operation::minted(), apply).await?.value)
    }

    async fn show_webhook(&self, stored: &Stored) -> Result<Webhook, Error> {
        Record::as_webhook(stored, self.ledger.horizon().await?).ok_or_else(no_sink)
    }

    fn target(&self, url: &str) -> Result<String, Invalid> {
        let targets = self.changelog.webhook_targets.get().cloned().unwrap_or_default();
        targets.check(url).map(String::from).map_err(|complaint| Invalid::field("url", complaint))
    }
}
