//! A table of products, one a row.

use std::collections::BTreeMap;

use serde_json::json;
use stockroute_model::{SellerId, Sku, v2::Product};

use super::{
    Errors,
    fields::Part,
    sheet::{Row, Sheet, parse},
};

/// A product that names no seller is `owner`'s, or with none the platform's.
pub(super) fn read(sheet: &Sheet, stored: &[Product], owner: Option<&SellerId>, errors: &mut Errors) -> Vec<Product> {
    let stored: BTreeMap<_, _> = stored.iter().map(|product| ((&product.seller, &product.sku), product)).collect();
    let mut first_rows = BTreeMap::new();
    let mut product = |number: u32, mut row: Row| {
        let fields = row.take(Part::Own);
        let sku: Sku = parse(fields.get("sku").cloned().ok_or("it has no SKU")?)?;
        if sku.as_str().eq_ignore_ascii_case("total") {
            return Err("it looks like a row of totals; delete it".into());
        }
        let seller = fields.get("seller").cloned().map(parse).transpose()?.or_else(|| owner.cloned());
        let product = parse(sheet.overlay(Part::Own, json!(stored.get(&(&seller, &sku))), fields))?;
        match first_rows.insert((seller, sku), number) {
            Some(first) => Err(format!("its product is in row {first} too")),
            None => Ok(product),
        }
    };
    sheet.rows().filter_map(|(number, row)| errors.check(number, row.and_then(|row| product(number, row)))).collect()
}
