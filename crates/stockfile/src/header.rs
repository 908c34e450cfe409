//! A header, and its columns by their usual names.

use unicode_normalization::UnicodeNormalization;

use crate::{FileError, reason::quote, row::Row};

/// The names of a column, in tiers: a later tier is used only if the header has nothing from an earlier one.
pub(crate) type Names<'a> = &'a [&'a [&'a str]];

pub(crate) const SKU: Names = &[&["sku"], &["sellersku", "variantsku", "productsku", "itemsku", "skucode"]];
/// Numbers that are the SKU in some systems, and are beside it in others.
pub(crate) const ITEM_CODE: Names = &[
    &["itemcode", "productcode", "stockcode", "itemnumber", "partnumber"],
    &["internalreference", "defaultcode", "artikelnummer", "ugs", "customlabel"],
];
pub(crate) const QUANTITY: Names = &[
    &[
        "onhand",
        "quantity",
        "qty",
        "stock",
        "count",
        "counted",
        "quantityonhand",
        "qtyonhand",
        "onhandquantity",
        "onhandqty",
        "stockonhand",
        "stockquantity",
        "stockqty",
        "stocklevel",
        "inventoryquantity",
        "variantinventoryqty",
    ],
    &["available", "availablequantity", "quantityavailable", "availableqty", "qtyavailable", "inventory", "units"],
    &["instock"],
    &["bestand", "lagerbestand", "voorraad", "inventario", "estoque"],
];
pub(crate) const LOCATION: Names = &[
    &["warehouse", "warehouseid", "warehousecode", "sourcecode"],
    &["warehousename"],
    &["location", "locationid", "locationcode"],
    &["locationname", "site", "depot"],
];

#[derive(Clone)]
pub(crate) struct Header {
    pub(crate) row: u32,
    /// As in [`Row::fields`].
    pub(crate) fields: Option<usize>,
    pub(crate) columns: Vec<Column>,
}

#[derive(Clone)]
pub(crate) struct Column {
    pub(crate) index: usize,
    pub(crate) title: String,
    /// The title without case, spacing or punctuation. `?` stays, since it marks a column of yes and no.
    pub(crate) name: String,
}

impl Header {
    pub(crate) fn of(row: &Row) -> Self {
        let columns = row.values.iter().map(|(index, value)| {
            let title = value.to_string();
            Column { index: *index, name: name_of(&title), title }
        });
        Self { row: row.number, fields: row.fields, columns: columns.collect() }
    }

    pub(crate) fn has(&self, names: &[&str]) -> bool {
        self.columns.iter().any(|column| names.contains(&column.name.as_str()))
    }

    pub(crate) fn has_any(&self, names: Names) -> bool {
        names.iter().any(|tier| self.has(tier))
    }

    /// Whether it has `as_of` beside another column that only our own export has.
    pub(crate) fn is_export(&self) -> bool {
        self.has(&["asof"]) && self.has(&["held", "committed", "safetystock"])
    }

    /// The first column of one of these names.
    pub(crate) fn first(&self, names: &[&str]) -> Option<usize> {
        self.columns.iter().find(|column| names.contains(&column.name.as_str())).map(|column| column.index)
    }

    /// The columns with this very title, or else with one that differs only in case, spacing and punctuation.
    pub(crate) fn titled(&self, title: &str) -> Vec<&Column> {
        let exact: Vec<_> = self.columns.iter().filter(|column| column.title == title.trim()).collect();
        let name = name_of(title);
        let is_alike = |column: &&Column| column.name == name && !name.is_empty();
        if exact.is_empty() { self.columns.iter().filter(is_alike).collect() } else { exact }
    }

    /// The one column that goes by these names. Two of equal standing are an error, never a guess.
    pub(crate) fn column(&self, names: Names) -> Result<Option<usize>, FileError> {
        for tier in names {
            let mut found = self.columns.iter().filter(|column| tier.contains(&column.name.as_str()));
            match (found.next(), found.next()) {
                (None, _) => {}
                (Some(only), None) => return Ok(Some(only.index)),
                (Some(first), Some(second)) => {
                    return Err(FileError::Unreadable(format!(
                        "row {} has both {} and {}, which mean the same; rename or delete the one not to be read",
                        self.row,
                        quote(&first.title),
                        quote(&second.title)
                    )));
                }
            }
        }
        Ok(None)
    }
}

impl Column {
    pub(crate) fn words(&self) -> impl Iterator<Item = String> {
        self.title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
    }
}

fn name_of(title: &str) -> String {
    title.nfkc().filter(|c| c.is_alphanumeric() || *c == '?').flat_map(char::to_lowercase).collect()
}
