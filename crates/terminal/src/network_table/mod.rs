//! Warehouses and products as a retailer keeps them: in a CSV file, or on sheets of a workbook.

mod fields;
mod form;
mod products;
mod sheet;
mod warehouses;

use stockroute_model::SellerId;
use stockroute_stockfile::Options;

use self::{
    fields::{PRODUCT, WAREHOUSE},
    sheet::Sheet,
};
use crate::{network_file::NetworkFile, output::counted};

const MAX_ERRORS_SHOWN: usize = 20;
const NO_TABLE: &str = "it is not JSON, and has no header of warehouses (`id`, with columns such as `country` and \
    `postal_code`) or of products (`sku`, with columns such as `weight_kg` and `tags`). For stock, use `stockroute import`";

/// The tables that a file has.
pub(crate) struct NetworkTables {
    warehouses: Option<Sheet>,
    products: Option<Sheet>,
}

/// What is wrong with a table's rows, each with its number.
#[derive(Default)]
struct Errors(Vec<(u32, String)>);

impl NetworkTables {
    pub(crate) fn read(bytes: &[u8], options: &Options) -> Result<Self, String> {
        // A shop's export of products has an `ID` and a `Name` too.
        let warehouses = Sheet::find(bytes, options, "warehouses", WAREHOUSE, |title| PRODUCT[0].is_titled(title))?;
        let products = Sheet::find(bytes, options, "products", PRODUCT, |_| false)?;
        if warehouses.is_none() && products.is_none() {
            Err(NO_TABLE.into())
        } else {
            Ok(Self { warehouses, products })
        }
    }

    pub(crate) fn ignored_columns(&self) -> Vec<String> {
        self.warehouses.iter().chain(&self.products).flat_map(Sheet::ignored_columns).collect()
    }

    /// What the tables name, laid over what the service has. Any row in error refuses them all.
    pub(crate) fn over(&self, stored: &NetworkFile, owner: Option<&SellerId>) -> Result<NetworkFile, String> {
        let (mut file, mut errors) = (NetworkFile::default(), Errors::default());
        if let Some(sheet) = &self.warehouses {
            file.warehouses = warehouses::read(sheet, &stored.warehouses, &mut errors);
            errors.refuse("warehouses")?;
        }
        if let Some(sheet) = &self.products {
            file.products = products::read(sheet, &stored.products, owner, &mut errors);
            errors.refuse("products")?;
        }
        Ok(file)
    }
}

impl Errors {
    fn check<T>(&mut self, row: u32, read: Result<T, String>) -> Option<T> {
        read.map_err(|why| self.0.push((row, why))).ok()
    }

    fn refuse(&mut self, subject: &str) -> Result<(), String> {
        if self.0.is_empty() {
            return Ok(());
        }
        self.0.sort_by_key(|(row, _)| *row);
        let listed: Vec<_> =
            self.0.iter().take(MAX_ERRORS_SHOWN).map(|(row, why)| format!("Row {row}: {why}")).collect();
        Err(format!(
            "{} of {subject} cannot be used, so nothing was changed. {}",
            counted(self.0.len(), "row"),
            listed.join(". ")
        ))
    }
}
