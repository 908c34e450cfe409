//! Keeps `available` and `in_stock` current in the shop's own OpenSearch or Elasticsearch index.
//!
//! An event says only which SKU to look at. The figure is read afresh, so a repeat or a replay is harmless.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use jiff::Timestamp;
use reqwest::{
    Client,
    header::{AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderValue},
    redirect,
};
use serde::Deserialize;
use serde_json::json;
use sha2::{Digest, Sha256};
use stockroute_ledger::Ledger;
use stockroute_model::{ChannelId, Sku, WarehouseId};
use stockroute_wire::{
    AnyEventType, Delivery, EventType, NewEventType, WantedType,
    current::{Event, EventData, SupplyChange},
};
use url::Url;

use crate::{
    Directory, USER_AGENT, cause,
    current::Interest,
    sink::{Delivered, Sink, Undelivered},
};

const SKUS_A_REQUEST: usize = 1_000;
const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);
const MAX_REASON_CHARS: usize = 300;

pub struct SearchIndex {
    client: Client,
    index: Url,
    bulk: Url,
    channel: Option<ChannelId>,
}

pub(crate) struct Indexer<'a> {
    index: &'a SearchIndex,
    ledger: &'a Ledger,
    directory: &'a dyn Directory,
    /// Of a resync under way: its basis, and the last SKU done.
    resync: Option<(String, Sku)>,
    /// The kits as they were last seen, with their digest.
    kits: (u64, BTreeSet<Sku>),
}

#[derive(Deserialize)]
struct BulkAnswer {
    items: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    update: Update,
}

#[derive(Deserialize)]
struct Update {
    status: u16,
    error: Option<Complaint>,
}

#[derive(Deserialize)]
struct Complaint {
    r#type: String,
    reason: Option<String>,
}

impl SearchIndex {
    /// `url` ends with the name of an index or an alias. `authorization` is the value of that header.
    pub fn new(url: &str, authorization: Option<&str>) -> Result<Self, String> {
        let is_index = |url: &Url| matches!(url.scheme(), "http" | "https") && url.path() != "/";
        let bulk = Url::parse(url).ok().filter(is_index);
        let mut bulk = bulk.ok_or("must be a URL that ends with the index, such as https://HOST:9200/products")?;
        let mut index = bulk.clone();
        index.set_path(bulk.path().trim_end_matches('/'));
        bulk.set_path(&format!("{}/_bulk", index.path()));
        let mut headers = HeaderMap::new();
        if let Some(value) = authorization {
            let mut value = HeaderValue::from_str(value.trim()).map_err(|_| "its authorization must be one line")?;
            value.set_sensitive(true);
            headers.insert(AUTHORIZATION, value);
        }
        let client = Client::builder().default_headers(headers).no_proxy().redirect(redirect::Policy::none());
        Ok(Self {
            client: client.timeout(ANSWER_TIMEOUT).user_agent(USER_AGENT).build().map_err(cause)?,
            index,
            bulk,
            channel: None,
        })
    }

    /// Has the index show what this channel's orders can get, and not what those of no channel can.
    pub fn for_channel(self, channel: Option<ChannelId>) -> Self {
        Self { channel, ..self }
    }

    async fn update(&self, totals: &[(Sku, u64)], log: &mut Vec<Delivery>) -> Delivered<()> {
        // A bulk request would create an empty index, and so hide a mistyped name.
        let found =
            self.client.head(self.index.clone()).send().await.map_err(|error| Undelivered::new(cause(error)))?;
        if found.status() == reqwest::StatusCode::NOT_FOUND {
            return Err(Undelivered::new("there is no such index"));
        }
        let lines = totals.iter().map(|(sku, available)| {
            let action = json!({"update": {"_id": sku, "retry_on_conflict": 3}});
            format!("{action}\n{}\n", json!({"doc": {"available": available, "in_stock": *available > 0}}))
        });
        let body: String = lines.collect();
        let request = self.client.post(self.bulk.clone()).header(CONTENT_TYPE, "application/x-ndjson");
        let answer = request.body(body).send().await.map_err(|error| Undelivered::new(cause(error)))?;
        if !answer.status().is_success() {
            return Err(Undelivered::new(format_args!("the index answered {}", answer.status())));
        }
        let items = answer.json::<BulkAnswer>().await.map_err(|error| Undelivered::new(cause(error)))?.items;
        if items.len() != totals.len() {
            return Err(Undelivered::new("the index did not answer for every document"));
        }
        let mut refused = Vec::new();
        for ((sku, _), Item { update: Update { status, error } }) in totals.iter().zip(items) {
            let Some(Complaint { r#type: kind, reason }) = error else { continue };
            let reason: String = reason.unwrap_or_default().chars().take(MAX_REASON_CHARS).collect();
            let (sku, error) = (Some(sku.clone()), Some(format!("{kind}: {reason}")));
            let entry = Delivery { time: Timestamp::now(), event: None, sku, status: Some(status), error };
            match (status, kind.as_str()) {
                // The shop does not list this SKU.
                (404, "document_missing_exception") => {}
                // A mapping or parsing error is this document's own. It would be refused again, and must not hold
                // up the others.
                (400, kind) if kind.contains("mapp") || kind.contains("pars") => refused.push(entry),
                _ => return Err(Undelivered { entry, ..Undelivered::default() }),
            }
        }
        log.extend(refused);
        Ok(())
    }

    /// Changes when the figures of SKUs that have had no event may be wrong.
    fn basis(&self, warehouses: &[WarehouseId]) -> String {
        let place = json!([self.bulk.host_str(), self.bulk.port(), self.bulk.path(), warehouses]);
        hex::encode(Sha256::digest(place.to_string() + self.channel.as_ref().map_or("", ChannelId::as_str)))
    }
}

impl<'a> Indexer<'a> {
    pub(crate) fn new(index: &'a SearchIndex, ledger: &'a Ledger, directory: &'a dyn Directory) -> Self {
        Self { index, ledger, directory, resync: None, kits: Default::default() }
    }

    pub(crate) fn filter() -> Interest {
        let allocated = WantedType::One(AnyEventType::New(NewEventType::AllocationChanged));
        Interest::new(&[EventType::StockChanged.into(), allocated], &[])
    }

    fn warehouses(&self) -> Result<Vec<WarehouseId>, String> {
        match self.directory.assortment().zip(self.index.channel.as_ref()) {
            Some((assortment, channel)) => assortment.warehouses_of(channel),
            None => Ok(self.directory.own_warehouses()),
        }
    }

    /// Writes the SKUs that are kits no more. They have no cell, so nothing else would take them off sale.
    async fn drop_former_kits(&mut self, warehouses: &[WarehouseId], log: &mut Vec<Delivery>) -> Delivered<()> {
        let Some(assortment) = self.directory.assortment().filter(|all| all.kits_digest() != self.kits.0) else {
            return Ok(());
        };
        let now = (assortment.kits_digest(), BTreeSet::from_iter(assortment.kits_after(None, usize::MAX)));
        for some in Vec::from_iter(self.kits.1.difference(&now.1)).chunks(SKUS_A_REQUEST) {
            self.refresh(some, warehouses, log).await?;
        }
        self.kits = now;
        Ok(())
    }

    async fn refresh(&self, skus: &[&Sku], warehouses: &[WarehouseId], log: &mut Vec<Delivery>) -> Delivered<()> {
        let mut totals = BTreeMap::from_iter(skus.iter().map(|&sku| (sku.clone(), 0)));
        totals.extend(self.ledger.available(skus, warehouses).await.map_err(Undelivered::new)?);
        if let Some(assortment) = self.directory.assortment() {
            totals.extend(assortment.on_sale(self.index.channel.as_ref(), skus).await.map_err(Undelivered::new)?);
        }
        for some in Vec::from_iter(totals).chunks(SKUS_A_REQUEST) {
            self.index.update(some, log).await?;
        }
        Ok(())
    }
}

impl Sink for Indexer<'_> {
    const BATCH: usize = SKUS_A_REQUEST;
    const LONGEST_BACKOFF: Duration = Duration::from_secs(15);
    const LINGER: Duration = Duration::from_millis(500);

    async fn deliver(&mut self, events: &[Event], log: &mut Vec<Delivery>) -> Delivered<()> {
        let mut skus = BTreeSet::new();
        for event in events {
            skus.extend(match &event.data {
                EventData::Stock(stock) => Some(&stock.movement.sku),
                EventData::Supply(supply) => match &supply.change {
                    SupplyChange::Allocation { sku, .. } => Some(sku),
                    _ => None,
                },
                EventData::Reservation(_) => None,
            });
        }
        self.refresh(&Vec::from_iter(skus), &self.warehouses().map_err(Undelivered::new)?, log).await
    }

    /// Goes through every SKU that has a cell and then every kit, a page at a time between deliveries. The basis has a
    /// part for each of the two, so a change to a kit does not have all the others written again.
    async fn tend(&mut self, basis: &mut String, log: &mut Vec<Delivery>) -> Delivered<bool> {
        let (warehouses, assortment) = (self.warehouses().map_err(Undelivered::new)?, self.directory.assortment());
        self.drop_former_kits(&warehouses, log).await?;
        let of_cells = self.index.basis(&warehouses);
        let wanted = match assortment.map_or(0, |assortment| assortment.kits_digest()) {
            0 => of_cells.clone(),
            of_kits => format!("{of_cells} {of_kits}"),
        };
        if *basis == wanted {
            return Ok(false);
        }
        let has_cells = basis.starts_with(&of_cells);
        // If the network changes back midway, the old basis no longer describes the index.
        basis.truncate(if has_cells { of_cells.len() } else { 0 });
        let goal = if has_cells { &wanted } else { &of_cells };
        let after = self.resync.as_ref().filter(|(begun_for, _)| begun_for == goal).map(|(_, sku)| sku);
        let mut skus = match assortment.filter(|_| has_cells) {
            Some(assortment) => assortment.kits_after(after, SKUS_A_REQUEST),
            None => self.ledger.skus(after, SKUS_A_REQUEST).await.map_err(Undelivered::new)?,
        };
        self.refresh(&Vec::from_iter(&skus), &warehouses, log).await?;
        self.resync = skus.pop().map(|last| (goal.clone(), last));
        if self.resync.is_none() {
            basis.clone_from(goal);
        }
        Ok(*basis != wanted)
    }
}
