//! The network, the keys and sellers' terms. They share one revision number, by which each node follows them.

use stockroute_geography::ZoneSpec;
use stockroute_model::{
    CardId, Carrier, CarrierId, Channel, ChannelId, ChartId, Key, RateCard, SellerId, SellerScope, SellerTerms, Sku,
    WarehouseId, ZoneChart, ZoneId,
    v2::{Product, Warehouse},
};
use uuid::Uuid;

use crate::{
    Error, Ledger, Receipt, operations,
    sql::{Query, Row, Table, Value, only, values},
};

const ZONES: Table = Table { name: "zones", columns: "id, revision, deleted, document", key: 1 };
const CARRIERS: Table = Table { name: "carriers", ..ZONES };
const CARDS: Table = Table { name: "rate_cards", ..ZONES };
const CHARTS: Table = Table { name: "zone_charts", ..ZONES };
const CHANNELS: Table = Table { name: "channels", ..ZONES };
const WAREHOUSES: Table = Table { name: "warehouses", ..ZONES };
const KEYS: Table =
    Table { name: "api_keys", columns: "id, revision, deleted, document, takes_returns, channel", key: 1 };
const SELLERS: Table = Table { name: "sellers", ..ZONES };
const PRODUCTS: Table = Table { name: "products", columns: "seller, sku, revision, deleted, document", key: 2 };

const REVISION: &str = "SELECT value FROM sequences WHERE name = 'settings'";

#[derive(Debug, Clone, PartialEq)]
pub enum Setting {
    Zone(ZoneId, ZoneSpec),
    Carrier(CarrierId, Box<Carrier>),
    Card(CardId, RateCard),
    Chart(ChartId, ZoneChart),
    Warehouse(WarehouseId, Box<Warehouse>),
    Product(Product),
    Channel(ChannelId, Channel),
    Key(Box<Key>),
}

/// Says which setting it is, for a message.
impl std::fmt::Display for Setting {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Zone(id, _) => write!(out, "the zone {id}"),
            Self::Carrier(id, _) => write!(out, "the carrier {id}"),
            Self::Card(id, _) => write!(out, "the rate card {id}"),
            Self::Chart(id, _) => write!(out, "the zone chart {id}"),
            Self::Warehouse(id, _) => write!(out, "the warehouse {id}"),
            Self::Product(product) => write!(out, "the product {}", product.sku),
            Self::Channel(id, _) => write!(out, "the channel {id}"),
            Self::Key(key) => write!(out, "the key {}", key.id),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct SettingChange {
    pub setting: Setting,
    pub deleted: bool,
}

/// What has changed between two revisions of the settings.
#[doc(hidden)]
#[derive(Debug, Clone, Default)]
pub struct Edits {
    pub settings: Vec<SettingChange>,
    /// None for a seller that is removed.
    pub sellers: Vec<(SellerId, Option<SellerTerms>)>,
    /// Those of the keys in `settings` that have any.
    pub key_terms: Vec<(Uuid, KeyTerms)>,
}

/// What a key has besides the fields of [`Key`], which can gain none.
#[doc(hidden)]
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct KeyTerms {
    /// It may find any order of its warehouses' owners, and take a return of it.
    pub takes_returns: bool,
    /// The one channel that it sells for, and whose orders it sees.
    pub channel: Option<ChannelId>,
}

impl Ledger {
    /// Stores changes, no two to the same thing, as the revision after `base`. False if `base` is not the newest.
    #[doc(hidden)]
    pub async fn store_edits(&self, base: u64, edits: &Edits, receipt: Option<&Receipt>) -> Result<bool, Error> {
        let mut session = self.database.begin().await?;
        let advance = "UPDATE sequences SET value = value + 1 WHERE name = 'settings' AND value = ?";
        if session.execute(Query::new(advance, values![base])).await? == 0 {
            return Ok(false);
        }
        let [mut zones, mut warehouses, mut products, mut keys] = [const { Vec::new() }; 4];
        let [mut carriers, mut cards, mut charts, mut channels] = [const { Vec::new() }; 4];
        for SettingChange { setting, deleted } in &edits.settings {
            let row = |key: &[&str], document| -> Vec<Value> {
                key.iter().copied().map(Value::from).chain(values![base + 1, *deleted, document]).collect()
            };
            match setting {
                Setting::Zone(id, zone) => zones.push(row(&[id.as_str()], Value::json(zone)?)),
                Setting::Carrier(id, carrier) => carriers.push(row(&[id.as_str()], Value::json(carrier)?)),
                Setting::Card(id, card) => cards.push(row(&[id.as_str()], Value::json(card)?)),
                Setting::Chart(id, chart) => charts.push(row(&[id.as_str()], Value::json(chart)?)),
                Setting::Warehouse(id, warehouse) => warehouses.push(row(&[id.as_str()], Value::json(warehouse)?)),
                Setting::Channel(id, channel) => channels.push(row(&[id.as_str()], Value::json(channel)?)),
                Setting::Key(key) => {
                    let terms = edits.key_terms.iter().find(|(id, _)| *id == key.id).map(|(_, terms)| terms.clone());
                    let KeyTerms { takes_returns, channel } = terms.unwrap_or_default();
                    let terms = values![takes_returns, Value::Text(channel.map(|id| id.as_str().into()))];
                    keys.push([row(&[&key.id.to_string()], Value::json(key)?), terms.into()].concat());
                }
                Setting::Product(product) => {
                    products.push(row(&[owner(product.seller.as_ref()), product.sku.as_str()], Value::json(product)?));
                }
            }
        }
        let mut sellers = Vec::new();
        for (id, terms) in &edits.sellers {
            let document = Value::json(&terms.clone().unwrap_or_default())?;
            sellers.push(values![id.as_str(), base + 1, terms.is_none(), document].into());
        }
        for (table, rows) in [
            (&ZONES, zones),
            (&CARRIERS, carriers),
            (&CARDS, cards),
            (&CHARTS, charts),
            (&WAREHOUSES, warehouses),
            (&PRODUCTS, products),
            (&CHANNELS, channels),
            (&KEYS, keys),
            (&SELLERS, sellers),
        ] {
            session.insert(table, rows).await?;
        }
        if let Some(receipt) = receipt {
            operations::keep(&mut session, receipt).await?;
        }
        session.commit().await.map(|()| true)
    }

    pub async fn settings_revision(&self) -> Result<u64, Error> {
        only(self.database.rows(Query::new(REVISION, [])).await?)?.int("value")
    }

    /// The newest revision and what changed since an older one. What a warehouse names comes before it.
    #[doc(hidden)]
    pub async fn edits_since(&self, revision: u64) -> Result<(u64, Edits), Error> {
        // A node that starts has no use for deleted products, of which there may be any number.
        self.read_edits(revision, revision > 0).await
    }

    pub(crate) async fn read_edits(&self, revision: u64, with_deleted_products: bool) -> Result<(u64, Edits), Error> {
        type Read = fn(&Row) -> Result<Setting, Error>;
        let tables: [(&str, &str, Read); 8] = [
            (ZONES.name, "id, document", |row| Ok(Setting::Zone(row.text("id")?, row.json("document")?))),
            (CARRIERS.name, "id, document", |row| Ok(Setting::Carrier(row.text("id")?, row.json("document")?))),
            (CARDS.name, "id, document", |row| Ok(Setting::Card(row.text("id")?, row.json("document")?))),
            (CHARTS.name, "id, document", |row| Ok(Setting::Chart(row.text("id")?, row.json("document")?))),
            (WAREHOUSES.name, "id, document", |row| Ok(Setting::Warehouse(row.text("id")?, row.json("document")?))),
            (PRODUCTS.name, "document", |row| row.json("document").map(Setting::Product)),
            (CHANNELS.name, "id, document", |row| Ok(Setting::Channel(row.text("id")?, row.json("document")?))),
            (KEYS.name, "document", |row| row.json("document").map(Setting::Key)),
        ];
        let mut session = self.database.snapshot().await?;
        let newest = only(session.rows(Query::new(REVISION, [])).await?)?.int("value")?;
        let mut edits = Edits::default();
        for (table, columns, read) in tables {
            let mut query =
                Query::new(format!("SELECT {columns}, deleted FROM {table} WHERE revision > ?"), values![revision]);
            if table == PRODUCTS.name && !with_deleted_products {
                query = query.then("AND NOT deleted", []);
            }
            for row in session.rows(query).await? {
                edits.settings.push(SettingChange { setting: read(&row)?, deleted: row.flag("deleted")? });
            }
        }
        let with_terms = "SELECT id, takes_returns, channel FROM api_keys \
                          WHERE revision > ? AND (takes_returns OR channel IS NOT NULL) AND NOT deleted";
        for row in &session.rows(Query::new(with_terms, values![revision])).await? {
            let terms = KeyTerms { takes_returns: row.flag("takes_returns")?, channel: row.optional_text("channel")? };
            edits.key_terms.push((row.text("id")?, terms));
        }
        let sellers = Query::new("SELECT id, document, deleted FROM sellers WHERE revision > ?", values![revision]);
        for row in &session.rows(sellers).await? {
            let is_removed = row.flag("deleted")?;
            edits.sellers.push((row.text("id")?, Some(row.json("document")?).filter(|_| !is_removed)));
        }
        Ok((newest, edits))
    }

    /// A page of product records, by seller and then SKU, the platform's first.
    #[doc(hidden)]
    pub async fn product_records(
        &self,
        whose: &SellerScope,
        skus: &[Sku],
        after: Option<(Option<&SellerId>, &Sku)>,
        limit: usize,
    ) -> Result<Vec<Product>, Error> {
        let seller = match whose {
            SellerScope::Platform => Some(owner(None)),
            SellerScope::Seller(seller) => Some(seller.as_str()),
            SellerScope::Anyone => None,
        };
        let mut query = Query::new("SELECT document FROM products WHERE NOT deleted", [])
            .and("seller = ?", seller)
            .and("sku IN ?", (!skus.is_empty()).then(|| Value::texts(skus)));
        if let Some((seller, sku)) = after {
            query = query.then("AND (seller, sku) > (?, ?)", values![owner(seller), sku]);
        }
        let rows = self.database.rows(query.then("ORDER BY seller, sku LIMIT ?", values![limit])).await?;
        rows.iter().map(|row| row.json("document")).collect()
    }
}

/// As a `seller` column has it: empty for the platform.
pub(crate) fn owner(seller: Option<&SellerId>) -> &str {
    seller.map_or("", SellerId::as_str)
}
