//! Zones, warehouses, products and keys. They share one revision number, by which each node follows them.

use stockroute_geography::ZoneSpec;
use stockroute_model::{Key, Product, SellerId, SellerScope, Sku, Warehouse, WarehouseId, ZoneId};

use crate::{
    Error, Ledger, Receipt,
    head::only,
    operations,
    sql::{Query, Row, Table, Value, values},
};

const ZONES: Table = Table { name: "zones", columns: "id, revision, deleted, document", key: 1 };
const WAREHOUSES: Table = Table { name: "warehouses", ..ZONES };
const KEYS: Table = Table { name: "api_keys", ..ZONES };
const PRODUCTS: Table = Table { name: "products", columns: "seller, sku, revision, deleted, document", key: 2 };

const REVISION: &str = "SELECT value FROM sequences WHERE name = 'settings'";

#[derive(Debug, Clone, PartialEq)]
pub enum Setting {
    Zone(ZoneId, ZoneSpec),
    Warehouse(WarehouseId, Box<Warehouse>),
    Product(Product),
    Key(Box<Key>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct SettingChange {
    pub setting: Setting,
    pub deleted: bool,
}

impl Ledger {
    /// Stores changes, no two to the same thing, as the revision after `base`. False if `base` is not the newest.
    pub async fn configure(
        &self,
        base: u64,
        changes: &[SettingChange],
        receipt: Option<&Receipt>,
    ) -> Result<bool, Error> {
        let mut session = self.database.begin().await?;
        let advance = "UPDATE sequences SET value = value + 1 WHERE name = 'settings' AND value = ?";
        if session.execute(Query::new(advance, values![base])).await? == 0 {
            return Ok(false);
        }
        let [mut zones, mut warehouses, mut products, mut keys] = [const { Vec::new() }; 4];
        for SettingChange { setting, deleted } in changes {
            let row = |key: &[&str], document| {
                key.iter().copied().map(Value::from).chain(values![base + 1, *deleted, document]).collect()
            };
            match setting {
                Setting::Zone(id, zone) => zones.push(row(&[id.as_str()], Value::json(zone)?)),
                Setting::Warehouse(id, warehouse) => warehouses.push(row(&[id.as_str()], Value::json(warehouse)?)),
                Setting::Key(key) => keys.push(row(&[&key.id.to_string()], Value::json(key)?)),
                Setting::Product(product) => {
                    products.push(row(&[owner(product.seller.as_ref()), product.sku.as_str()], Value::json(product)?));
                }
            }
        }
        for (table, rows) in [(&ZONES, zones), (&WAREHOUSES, warehouses), (&PRODUCTS, products), (&KEYS, keys)] {
            session.insert(table, rows).await?;
        }
        if let Some(receipt) = receipt {
            operations::keep(&mut session, receipt).await?;
        }
        session.commit().await.map(|()| true)
    }

    pub async fn settings_revision(&self) -> Result<u64, Error> {
        only(self.database.rows(Query::new(REVISION, [])).await?)?.int()
    }

    /// The newest revision and what changed since an older one: zones, warehouses, products, then keys.
    pub async fn settings_since(&self, revision: u64) -> Result<(u64, Vec<SettingChange>), Error> {
        type Read = fn(&mut Row) -> Result<Setting, Error>;
        let tables: [(&str, &str, Read); 4] = [
            (ZONES.name, "id, document", |row| Ok(Setting::Zone(row.text()?, row.json()?))),
            (WAREHOUSES.name, "id, document", |row| Ok(Setting::Warehouse(row.text()?, row.json()?))),
            (PRODUCTS.name, "document", |row| row.json().map(Setting::Product)),
            (KEYS.name, "document", |row| row.json().map(Setting::Key)),
        ];
        let mut session = self.database.snapshot().await?;
        let newest = only(session.rows(Query::new(REVISION, [])).await?)?.int()?;
        let mut changes = Vec::new();
        for (table, columns, read) in tables {
            let sql = format!("SELECT {columns}, deleted FROM {table} WHERE revision > ?");
            for mut row in session.rows(Query::new(sql, values![revision])).await? {
                changes.push(SettingChange { setting: read(&mut row)?, deleted: row.flag()? });
            }
        }
        Ok((newest, changes))
    }

    /// A page of product records, by seller and then SKU, the platform's first.
    pub async fn products(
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
        let mut rows = self.database.rows(query.then("ORDER BY seller, sku LIMIT ?", values![limit])).await?;
        rows.iter_mut().map(Row::json).collect()
    }
}

/// As a `seller` column has it: empty for the platform.
pub(crate) fn owner(seller: Option<&SellerId>) -> &str {
    seller.map_or("", SellerId::as_str)
}
