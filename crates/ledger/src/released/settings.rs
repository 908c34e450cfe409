use stockroute_geography::ZoneSpec;
use stockroute_model::{Key, Product, SellerId, SellerScope, Sku, Warehouse, WarehouseId, ZoneId};

use crate::{Edits, Error, Ledger, Receipt, current};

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

impl From<Setting> for current::Setting {
    fn from(setting: Setting) -> Self {
        match setting {
            Setting::Zone(id, zone) => Self::Zone(id, zone),
            Setting::Warehouse(id, warehouse) => Self::Warehouse(id, Box::new((*warehouse).into())),
            Setting::Product(product) => Self::Product(product.into()),
            Setting::Key(key) => Self::Key(key),
        }
    }
}

impl SettingChange {
    /// None for a kind of setting that the first release did not have.
    fn of(current::SettingChange { setting, deleted }: current::SettingChange) -> Option<Self> {
        let setting = match setting {
            current::Setting::Zone(id, zone) => Setting::Zone(id, zone),
            current::Setting::Warehouse(id, warehouse) => Setting::Warehouse(id, Box::new((*warehouse).into())),
            current::Setting::Product(product) => Setting::Product(product.into()),
            current::Setting::Key(key) => Setting::Key(key),
            _ => return None,
        };
        Some(Self { setting, deleted })
    }
}

impl Ledger {
    /// Stores changes, no two to the same thing, as the revision after `base`. False if `base` is not the newest.
    pub async fn configure(
        &self,
        base: u64,
        changes: &[SettingChange],
        receipt: Option<&Receipt>,
    ) -> Result<bool, Error> {
        let grown = |SettingChange { setting, deleted }| current::SettingChange { setting: setting.into(), deleted };
        let settings = changes.iter().cloned().map(grown).collect();
        self.store_edits(base, &Edits { settings, ..Edits::default() }, receipt).await
    }

    /// The newest revision and what changed since an older one: zones, warehouses, products, then keys.
    pub async fn settings_since(&self, revision: u64) -> Result<(u64, Vec<SettingChange>), Error> {
        let (newest, edits) = self.read_edits(revision, true).await?;
        Ok((newest, edits.settings.into_iter().filter_map(SettingChange::of).collect()))
    }

    /// A page of product records, by seller and then SKU, the platform's first.
    pub async fn products(
        &self,
        whose: &SellerScope,
        skus: &[Sku],
        after: Option<(Option<&SellerId>, &Sku)>,
        limit: usize,
    ) -> Result<Vec<Product>, Error> {
        Ok(self.product_records(whose, skus, after, limit).await?.into_iter().map(Product::from).collect())
    }
}
