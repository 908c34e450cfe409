//! A webhook belongs to a seller or to the platform, not to the key that made it.

use stockroute_changelog::{Endpoint, Filter, Record, Stored, current::Interest};
use stockroute_ledger::SinkFilter;
use stockroute_model::{Invalid, SellerId};
use stockroute_wire::{After, NewWebhook, Page, PageQuery, WebhookEdit, WebhookReport};
use uuid::Uuid;

use super::Events;
use super::sinks::no_sink;
use crate::{Actor, Answer, Call, Error, attempts::Attempts, operation::Operation};

/// For each seller, and for the platform.
const MAX_WEBHOOKS: usize = 16;

impl Events {
    pub async fn create_webhook(&self, call: &Call, request: &NewWebhook) -> Result<Answer<WebhookReport>, Error> {
        let seller = call.actor.owner(request.seller.clone())?;
        call.actor.share.spend(crate::Work::Change(0)).await;
        let (operation, attempts) = (self.receipts.operation(call, request), Attempts::new());
        loop {
            attempts.next()?;
            if let Some(value) = self.receipts.recall(&operation).await? {
                return Ok(operation.replay(value));
            }
            self.check_warehouses(&self.settings.acting_for(seller.as_ref()), "warehouses", &request.warehouses)?;
            let endpoint = Endpoint::new(self.target(&request.url)?, Filter::default());
            if self.ledger.count_sinks(Record::WEBHOOK, seller.as_ref()).await? >= MAX_WEBHOOKS {
                return Err(Error::InvalidState(format!("the limit is {MAX_WEBHOOKS} webhooks; delete one first")));
            }
            let secret = Some(endpoint.secret.clone());
            let cursor = self.locate(request.after.unwrap_or(After::Now)).await?;
            let mut stored = Record::webhook(seller.clone(), endpoint, cursor);
            stored.document.content_type = request.content_type;
            stored.document.set_interest(Interest::new(&request.types, &request.warehouses));
            let (mut webhook, now) = (self.show_webhook(&stored).await?, self.matrix.now());
            webhook.secret = secret;
            let receipt = operation.receipt(&webhook, now)?;
            if self.ledger.add_sink(&stored, receipt.as_ref().map(|receipt| (receipt, now))).await? {
                return Ok(Answer::fresh(webhook));
            }
        }
    }

    pub async fn webhooks(&self, actor: &Actor, query: &PageQuery) -> Result<Page<WebhookReport>, Error> {
        let filter = SinkFilter { kind: Some(Record::WEBHOOK), seller: actor.key.seller.as_ref() };
        let (page, horizon) = self.stored_sinks(filter, query).await?;
        Ok(page.filter_map(|stored| Record::report_webhook(&stored, horizon)))
    }

    pub async fn webhook(&self, actor: &Actor, id: Uuid) -> Result<WebhookReport, Error> {
        self.show_webhook(&self.stored_sink(actor, &id.to_string()).await?).await
    }

    pub async fn change_webhook(&self, actor: &Actor, id: Uuid, change: &WebhookEdit) -> Result<WebhookReport, Error> {
        let apply = |stored: &mut Stored, horizon| {
            let mut interest = stored.document.interest();
            let Endpoint { url, .. } = stored.document.endpoint.as_mut().ok_or_else(no_sink)?;
            if let Some(new) = &change.url {
                *url = self.target(new)?;
            }
            if let Some(types) = &change.types {
                interest.types = Interest::new(types, &[]).types;
            }
            if let Some(warehouses) = &change.warehouses {
                self.check_warehouses(&self.settings.acting_for(stored.seller.as_ref()), "warehouses", warehouses)?;
                interest.warehouses = warehouses.iter().cloned().collect();
            }
            stored.document.set_interest(interest);
            stored.document.content_type = change.content_type.unwrap_or(stored.document.content_type);
            stored.enabled = change.enabled.unwrap_or(stored.enabled);
            Record::report_webhook(stored, horizon).ok_or_else(no_sink)
        };
        Ok(self.edit_sink(actor, &id.to_string(), &Operation::minted(), apply).await?.value)
    }

    pub(crate) async fn disable_webhooks(&self, actor: &Actor, seller: &SellerId) -> Result<(), Error> {
        for webhook in self.webhooks_of(seller).await?.iter().filter(|webhook| webhook.enabled) {
            let disable = |stored: &mut Stored, _| {
                stored.enabled = false;
                Ok(())
            };
            self.edit_sink(actor, &webhook.name, &Operation::minted(), disable).await?;
        }
        Ok(())
    }

    pub(crate) async fn delete_webhooks(&self, seller: &SellerId) -> Result<(), Error> {
        for webhook in self.webhooks_of(seller).await? {
            self.ledger.delete_sink(&webhook.name).await?;
        }
        Ok(())
    }

    async fn webhooks_of(&self, seller: &SellerId) -> Result<Vec<Stored>, Error> {
        Ok(self
            .ledger
            .sinks(SinkFilter { kind: Some(Record::WEBHOOK), seller: Some(seller) }, None, usize::MAX)
            .await?)
    }

    async fn show_webhook(&self, stored: &Stored) -> Result<WebhookReport, Error> {
        Record::report_webhook(stored, self.ledger.horizon().await?).ok_or_else(no_sink)
    }

    fn target(&self, url: &str) -> Result<String, Invalid> {
        let targets = self.webhook_targets.get().cloned().unwrap_or_default();
        targets.check(url).map(String::from).map_err(|complaint| Invalid::field("url", complaint))
    }
}
