//! Which system wrote a file, and so which columns make a count.

use stockroute_model::WarehouseId;

use crate::{
    FileError,
    header::{Header, LOCATION, QUANTITY, SKU, no_quantity},
    location::Directory,
    reason::Cause,
    row::Value,
};

/// The system whose columns a file has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Stockroute's own columns, as exported or as typed.
    Plain,
    /// A row for each variant and location, with or without `On hand (new)`.
    Shopify,
    /// A column for each location.
    ShopifyWide,
    Magento,
    Amazon,
    WooCommerce,
}

impl Layout {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Shopify => "shopify",
            Self::ShopifyWide => "shopify-wide",
            Self::Magento => "magento",
            Self::Amazon => "amazon",
            Self::WooCommerce => "woocommerce",
        }
    }

    fn of(header: &Header) -> Self {
        let has = |name| header.has(&[name]);
        if has("onhandcurrent")
            || has("onhandnew")
            || (has("onhand") && has("committed") && has("unavailable"))
            || (has("handle") && (has("onhand") || has("available")))
        {
            Self::Shopify
        } else if has("handle") && has("sku") && (has("option1value") || !header.has_any(QUANTITY)) {
            Self::ShopifyWide
        } else if has("sourcecode") {
            Self::Magento
        } else if header.has(&["fulfillmentchannel", "fulfilmentchannel", "handlingtime", "sellersku"]) {
            Self::Amazon
        } else if has("stock") && header.has(&["instock?", "backordersallowed?"]) {
            Self::WooCommerce
        } else {
            Self::Plain
        }
    }
}

/// Shopify's columns that describe a variant. In the wide layout, every other one is a location.
const SHOPIFY_VARIANT: &[&str] = &[
    "handle",
    "title",
    "option1name",
    "option1value",
    "option2name",
    "option2value",
    "option3name",
    "option3value",
    "sku",
    "hscode",
    "coo",
];

/// Where a layout keeps the parts of a count.
pub(crate) struct Columns {
    pub(crate) layout: Layout,
    pub(crate) sku: usize,
    pub(crate) as_of: Option<usize>,
    /// One for each count that a row holds.
    pub(crate) figures: Vec<(Place, Formula)>,
}

pub(crate) enum Place {
    Column(usize),
    /// The column's own title, and the warehouse that it names.
    Title(Value, Result<WarehouseId, Cause>),
    /// The file does not say.
    Unstated,
}

/// How a row's values become units on hand.
#[derive(Default)]
pub(crate) struct Formula {
    pub(crate) quantity: usize,
    /// Stands in for a blank `quantity`.
    pub(crate) fallback: Option<usize>,
    /// Units in the quantity that are not ours to sell.
    pub(crate) less: Vec<usize>,
    /// Magento's switch for selling from a source.
    pub(crate) status: Option<usize>,
    /// A status in another layout, where 0 may or may not mean the same.
    pub(crate) foreign_status: Option<usize>,
    /// Amazon's word for who holds the stock.
    pub(crate) channel: Option<usize>,
    /// Shopify's on-hand figure has come without all that should be taken from it.
    pub(crate) lacks_deductions: bool,
}

impl Columns {
    pub(crate) fn of(header: &Header, directory: &Directory<'_>) -> Result<Self, FileError> {
        let layout = Layout::of(header);
        let figures = if layout == Layout::ShopifyWide {
            let locations = header.columns.iter().filter(|column| !SHOPIFY_VARIANT.contains(&column.name.as_str()));
            locations
                .map(|column| {
                    let formula = Formula { quantity: column.index, ..Formula::default() };
                    let title = Value::Text(column.title.as_str().into());
                    let warehouse = directory.find(&title).cloned();
                    (Place::Title(title, warehouse), formula)
                })
                .collect()
        } else {
            vec![(header.column(LOCATION)?.map_or(Place::Unstated, Place::Column), Formula::of(layout, header)?)]
        };
        match header.column(SKU)? {
            Some(sku) if !figures.is_empty() => Ok(Self { layout, sku, as_of: header.column(&[&["asof"]])?, figures }),
            _ => Err(no_quantity(header)),
        }
    }

    /// Whether every sound row has something in this column.
    pub(crate) fn requires(&self, column: usize) -> bool {
        column == self.sku
            || self.figures.iter().any(|(place, formula)| {
                matches!(place, Place::Column(location) if *location == column)
                    || (formula.quantity == column && formula.fallback.is_none())
            })
    }
}

impl Formula {
    fn of(layout: Layout, header: &Header) -> Result<Self, FileError> {
        if layout == Layout::Shopify {
            let new = header.column(&[&["onhandnew"]])?;
            let current = header.column(&[&["onhandcurrent", "onhand"]])?;
            if let Some(quantity) = new.or(current) {
                let committed = header.column(&[&["committed", "committednoteditable"]])?;
                let unavailable = header.column(&[&["unavailable", "unavailablenoteditable"]])?;
                let less: Vec<_> = committed.into_iter().chain(unavailable).collect();
                let lacks_deductions = less.len() < 2;
                return Ok(Self { quantity, fallback: new.and(current), less, lacks_deductions, ..Self::default() });
            }
        }
        // `available` is less what is promised, which would then be taken off twice.
        if header.has(&["asof"]) && header.has(&["held", "committed", "safetystock"]) && !header.has(QUANTITY[0]) {
            return Err(FileError::Unreadable(format!(
                "row {} is the header of an export that has lost its `on_hand` column; export again, and edit that one",
                header.row
            )));
        }
        let status = header.columns.iter().find(|column| column.name == "status").map(|column| column.index);
        Ok(Self {
            quantity: header.column(QUANTITY)?.ok_or_else(|| no_quantity(header))?,
            status: status.filter(|_| layout == Layout::Magento),
            foreign_status: status.filter(|_| layout == Layout::Plain),
            channel: header.column(&[&["fulfillmentchannel", "fulfilmentchannel"]])?,
            ..Self::default()
        })
    }
}
