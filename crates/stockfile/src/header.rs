//! Finding the header among titles and notes, and columns by their usual names.

use unicode_normalization::UnicodeNormalization;

use crate::{
    FileError,
    limits::MAX_HEADER_ROWS,
    reason::quote,
    row::{Row, Rows},
};

/// The names of a column, in tiers: a later tier is used only if the header has nothing from an earlier one.
pub(crate) type Names<'a> = &'a [&'a [&'a str]];

pub(crate) const SKU: Names = &[
    &["sku"],
    &["sellersku", "variantsku", "productsku", "itemsku", "skucode"],
    &["itemcode", "productcode", "stockcode", "itemnumber", "partnumber"],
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
];
pub(crate) const LOCATION: Names = &[
    &["warehouse", "warehouseid", "warehousecode", "sourcecode"],
    &["warehousename"],
    &["location", "locationid", "locationcode"],
    &["locationname", "site", "depot"],
];

pub(crate) struct Header {
    pub(crate) row: u32,
    /// As in [`Row::fields`].
    pub(crate) fields: Option<usize>,
    pub(crate) columns: Vec<Column>,
}

pub(crate) struct Column {
    pub(crate) index: usize,
    pub(crate) title: String,
    /// The title without case, spacing or punctuation. `?` stays, since it marks a column of yes and no.
    pub(crate) name: String,
}

impl Header {
    fn of(row: &Row) -> Self {
        let columns = row.values.iter().map(|(index, value)| {
            let title = value.to_string();
            let letters = title.nfkc().filter(|c| c.is_alphanumeric() || *c == '?');
            Column { index: *index, name: letters.flat_map(char::to_lowercase).collect(), title }
        });
        Self { row: row.number, fields: row.fields, columns: columns.collect() }
    }

    pub(crate) fn has(&self, names: &[&str]) -> bool {
        self.columns.iter().any(|column| names.contains(&column.name.as_str()))
    }

    pub(crate) fn has_any(&self, names: Names) -> bool {
        names.iter().any(|tier| self.has(tier))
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

/// Looks for a header in one table after another, and remembers the nearest miss to explain a failure.
#[derive(Default)]
pub(crate) struct Search {
    nearest: Option<((bool, bool), Header)>,
}

impl Search {
    /// Leaves `rows` just below the header.
    pub(crate) fn find(&mut self, rows: &mut impl Rows) -> Result<Option<Header>, FileError> {
        let mut row = Row::default();
        for _ in 0..MAX_HEADER_ROWS {
            if !rows.advance(&mut row)? {
                break;
            }
            let header = Header::of(&row);
            let sku = header.has_any(SKU);
            // Shopify's figures may stand under the names of locations, so its own columns vouch for them.
            let quantity = header.has_any(QUANTITY) || header.has(&["onhandcurrent", "onhandnew", "handle"]);
            if sku && quantity {
                return Ok(Some(header));
            }
            if self.nearest.as_ref().is_none_or(|(best, _)| (sku, quantity) > *best) {
                self.nearest = Some(((sku, quantity), header));
            }
        }
        Ok(None)
    }

    pub(crate) fn failure(&self) -> FileError {
        match &self.nearest {
            None => FileError::Unreadable("the file is empty; export it again".into()),
            Some(((true, _), header)) => no_quantity(header),
            Some(((false, true), header)) => {
                FileError::Unreadable(format!("row {} has no SKU column; name that column `sku`", header.row))
            }
            Some((_, header)) => FileError::Unreadable(format!(
                "no header was found: one of the first {MAX_HEADER_ROWS} rows must name the columns `sku` and \
                 `quantity`, but the file starts with {}",
                quote(header.columns.first().map_or("", |column| &column.title))
            )),
        }
    }
}

pub(crate) fn no_quantity(header: &Header) -> FileError {
    FileError::Unreadable(format!("row {} has no quantity column; name that column `quantity`", header.row))
}
