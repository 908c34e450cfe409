//! Which columns of a header make a count.

use std::collections::HashMap;

use stockroute_model::WarehouseId;

use crate::{
    Choices, FileError, UsedColumn,
    formula::{COMMITTED, Exclusion, Formula},
    header::{Column, Header, ITEM_CODE, LOCATION, Names, QUANTITY, SKU},
    layout::{EBAY_SKU, SHOPIFY_TRACKER, System},
    limits::MAX_HEADER_ROWS,
    location::Directory,
    reason::{Cause, excerpt, quote},
    row::Value,
    search::Fit,
    wide,
};

const SAFETY_STOCK: Names = &[&["safetystock"], &["safetyqty", "bufferstock"]];
const UNIT_COST: Names = &[&["unitcost"]];
/// With one of these words, a title that says SKU is of something else.
const NOT_THE_SKU: &str = "parent name description count qty quantity stock total status type old previous";
/// With only these, it is the shop's own SKU, and wins over an item number. Any other may be a supplier's.
const OWN_SKU: &str = "sku merchant seller shop store our my own custom label listing offer variation variant";
const MOST_WORDS_OF_A_TITLE: usize = 4;
const MOST_TITLES_LISTED: usize = 12;

/// Where a file keeps the parts of a count.
pub(crate) struct Columns {
    pub(crate) system: System,
    pub(crate) sku: usize,
    pub(crate) as_of: Option<usize>,
    pub(crate) safety_stock: Option<usize>,
    pub(crate) unit_cost: Option<usize>,
    /// One for each count that a row holds.
    pub(crate) figures: Vec<(Place, Formula)>,
}

pub(crate) enum Place {
    Column(usize),
    /// The name in the column's own title, and the warehouse that it means.
    Title(Value, Result<WarehouseId, Cause>),
    /// The file does not say.
    Unstated,
}

/// Finds the columns: those that the caller named, and the others by their usual names.
pub(crate) struct Finder<'a> {
    pub(crate) choices: &'a Choices,
    pub(crate) directory: Directory<'a>,
    /// Whether the caller has said where the stock is.
    pub(crate) has_warehouse: bool,
}

impl Finder<'_> {
    pub(crate) fn fit(&self, header: &Header) -> Fit {
        let has = |title: &Option<String>| title.as_ref().map(|title| !header.titled(title).is_empty());
        let sku = has(&self.choices.sku_column)
            .unwrap_or_else(|| header.has_any(SKU) || header.has_any(ITEM_CODE) || says_sku(header).is_some());
        // Shopify's figures may stand under the names of locations, so its own columns vouch for them.
        let quantity = has(&self.choices.quantity_column).unwrap_or_else(|| {
            header.has_any(QUANTITY)
                || header.has(&["onhandcurrent", "onhandnew", "handle"])
                || (sku
                    && (System::of(header) == System::Square || !wide::warehouses(header, &self.directory).is_empty()))
        });
        (sku, quantity)
    }

    /// Why no row was a header, given the one that came nearest.
    pub(crate) fn failure(&self, nearest: Option<&(Fit, Header)>) -> FileError {
        let Some(((has_sku, has_quantity), header)) = nearest else {
            return FileError::Unreadable("the file is empty; export it again".into());
        };
        let Choices { sku_column, quantity_column, .. } = self.choices;
        let named = chosen(header, "sku_column", sku_column).and(chosen(header, "quantity_column", quantity_column));
        named.err().unwrap_or_else(|| match (has_sku, has_quantity) {
            (true, _) => no_quantity(header),
            (false, true) => FileError::Unreadable(format!(
                "row {} has no SKU column; name that column `sku`, or give its title as `sku_column`",
                header.row
            )),
            (false, false) => FileError::Unreadable(format!(
                "no header was found: one of the first {MAX_HEADER_ROWS} rows must name the columns `sku` and `quantity`, \
                 or have the titles that you give as `sku_column` and `quantity_column`, but the file starts with {}",
                quote(header.columns.first().map_or("", |column| &column.title))
            )),
        })
    }

    pub(crate) fn columns(&self, header: &Header) -> Result<Columns, FileError> {
        let (system, mut figures) = self.figures(header)?;
        let sku = self.sku(header)?.ok_or_else(|| no_quantity(header))?;
        figures.retain(|(_, formula)| formula.quantity != sku);
        if figures.is_empty() {
            return Err(no_quantity(header));
        }
        let setting = |is_wanted: bool, names: Names, title: &str| match header.column(names) {
            _ if !is_wanted => Ok(None),
            Ok(None) => {
                Err(FileError::Unreadable(format!("row {} has no column `{title}` to set that from", header.row)))
            }
            found => found,
        };
        let is_there = |names| self.choices.any_settings && header.has_any(names);
        let safety_stock = setting(self.choices.safety_stock || is_there(SAFETY_STOCK), SAFETY_STOCK, "safety_stock")?;
        let unit_cost = setting(self.choices.unit_cost || is_there(UNIT_COST), UNIT_COST, "unit_cost")?;
        Ok(Columns { system, sku, as_of: header.column(&[&["asof"]])?, safety_stock, unit_cost, figures })
    }

    fn sku(&self, header: &Header) -> Result<Option<usize>, FileError> {
        match chosen(header, "sku_column", &self.choices.sku_column)? {
            None if header.has_any(SKU) => header.column(SKU),
            None if System::of(header) == System::Ebay => header.first(EBAY_SKU).map(Some).ok_or_else(no_custom_label),
            None => match says_sku(header) {
                Some(column) if !header.has_any(ITEM_CODE) || column.words().all(|word| is_among(OWN_SKU, &word)) => {
                    Ok(Some(column.index))
                }
                _ => header.column(ITEM_CODE),
            },
            named => Ok(named),
        }
    }

    fn figures(&self, header: &Header) -> Result<(System, Vec<(Place, Formula)>), FileError> {
        let location = chosen(header, "warehouse_column", &self.choices.warehouse_column)?;
        let one = |formula| {
            let location = location.map_or_else(|| header.column(LOCATION), |named| Ok(Some(named)))?;
            Ok::<_, FileError>(vec![(location.map_or(Place::Unstated, Place::Column), formula)])
        };
        let system = System::of(header);
        if let Some(quantity) = chosen(header, "quantity_column", &self.choices.quantity_column)? {
            return Ok((system, one(Formula { exclusion: Exclusion::of_rows(header)?, ..Formula::plain(quantity) })?));
        }
        let figures = match system {
            System::ShopifyWide if location.is_none() => wide::shopify(header, &self.directory),
            System::Square if location.is_none() => wide::square(header, &self.directory),
            System::Plain | System::Odoo if location.is_none() && !header.has_any(LOCATION) => {
                let figures = wide::warehouses(header, &self.directory);
                // Beside a column for each warehouse, a quantity that is for no warehouse is their total.
                if !header.has_any(QUANTITY) || (figures.len() > 1 && !self.has_warehouse) {
                    return Ok((System::Wide, figures));
                }
                one(Formula::of(system, header)?)?
            }
            _ => one(Formula::of(system, header)?)?,
        };
        Ok((system, figures))
    }
}

impl Columns {
    /// Whether every sound row has something in this column.
    pub(crate) fn requires(&self, column: usize) -> bool {
        column == self.sku
            || self.figures.iter().any(|(place, formula)| {
                matches!(place, Place::Column(location) if *location == column)
                    || (formula.quantity == column && formula.fallback.is_none())
            })
    }

    pub(crate) fn lacks_warehouse(&self) -> bool {
        self.figures.iter().any(|(place, _)| matches!(place, Place::Unstated))
    }

    /// Whether the figures have the orders that their source knew of taken off.
    pub(crate) fn is_net(&self, header: &Header) -> bool {
        !self.is_of_shelf(header) && (self.system.is_net() || self.has_figure_titled("available", header))
    }

    /// Whether the figures say that they are all that is on hand, and have no sold units taken off here.
    pub(crate) fn is_of_shelf(&self, header: &Header) -> bool {
        let committed = header.first(COMMITTED);
        let deducts = |(_, formula): &(Place, Formula)| committed.is_some_and(|column| formula.less.contains(&column));
        self.has_figure_titled("onhand", header) && !self.figures.iter().any(deducts)
    }

    fn has_figure_titled(&self, part: &str, header: &Header) -> bool {
        let is_figure = |column: &&Column| self.figures.iter().any(|(_, formula)| formula.quantity == column.index);
        header.columns.iter().filter(is_figure).any(|column| column.name.contains(part))
    }

    /// The header's columns that are read, and those that are not.
    pub(crate) fn account_for<'h>(&self, header: &'h Header) -> (Vec<UsedColumn>, Vec<&'h Column>) {
        let mut uses = HashMap::new();
        for (place, formula) in &self.figures {
            match place {
                Place::Title(_, Err(_)) => continue,
                Place::Column(column) => _ = uses.insert(*column, "warehouse"),
                _ => {}
            }
            uses.extend([formula.quantity].into_iter().chain(formula.fallback).map(|column| (column, "quantity")));
            uses.extend(formula.other_columns());
        }
        let others = [
            (Some(self.sku), "sku"),
            (self.as_of, "as_of"),
            (self.safety_stock, "safety_stock"),
            (self.unit_cost, "unit_cost"),
        ];
        uses.extend(others.into_iter().filter_map(|(column, read_as)| Some((column?, read_as))));
        let (used, ignored): (Vec<_>, _) = header.columns.iter().partition(|column| uses.contains_key(&column.index));
        let describe = |column: &Column| UsedColumn { title: excerpt(&column.title), read_as: uses[&column.index] };
        (used.into_iter().map(describe).collect(), ignored)
    }
}

pub(crate) fn no_quantity(header: &Header) -> FileError {
    FileError::Unreadable(if header.has(SHOPIFY_TRACKER) {
        "this is Shopify's product export, which has no counts in a shop with several locations; use its inventory \
         export, from Products > Inventory"
            .into()
    } else {
        format!(
            "row {} has no quantity column; name that column `quantity`, or give its title as `quantity_column`",
            header.row
        )
    })
}

/// The one column whose title has the word SKU, as `Custom label (SKU)` has.
fn says_sku(header: &Header) -> Option<&Column> {
    let mut found = header.columns.iter().filter(|column| {
        let words: Vec<_> = column.words().take(MOST_WORDS_OF_A_TITLE + 1).collect();
        words.len() <= MOST_WORDS_OF_A_TITLE
            && words.iter().any(|word| word == "sku")
            && !words.iter().any(|word| is_among(NOT_THE_SKU, word))
    });
    found.next().filter(|_| found.next().is_none() && header.columns.len() > 1)
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn no_custom_label() -> FileError {
    FileError::Unreadable(
        "this is eBay's report without `Custom label (SKU)`, and its item numbers are those of listings; export that \
         column too, or give `sku_column`"
            .into(),
    )
}

/// The column that the caller has named in an option.
fn chosen(header: &Header, option: &str, title: &Option<String>) -> Result<Option<usize>, FileError> {
    let Some(title) = title else { return Ok(None) };
    let how_many = match header.titled(title)[..] {
        [only] => return Ok(Some(only.index)),
        [] => "no column",
        _ => "more than one column",
    };
    let titles: Vec<_> = header.columns.iter().take(MOST_TITLES_LISTED).map(|column| quote(&column.title)).collect();
    let (row, title, titles) = (header.row, quote(title), titles.join(", "));
    Err(FileError::Unreadable(format!("{option}: row {row} has {how_many} titled {title}; it has {titles}")))
}
