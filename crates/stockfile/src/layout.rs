//! Which system wrote a file.

use crate::header::{Header, QUANTITY};

/// The column in which Shopify's product export says who tracks a variant's stock.
pub(crate) const SHOPIFY_TRACKER: &[&str] = &["variantinventorytracker", "inventorytracker"];
pub(crate) const EBAY_SKU: &[&str] = &["customlabelsku", "customlabel"];

/// The system whose columns a file has. Any other is `Plain` here, and is named by [`Reading::layout`](crate::Reading).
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
}

/// Every layout that is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum System {
    Plain,
    /// A column for each warehouse.
    Wide,
    Shopify,
    ShopifyWide,
    ShopifyProducts,
    Magento,
    Amazon,
    WooCommerce,
    Ebay,
    Odoo,
    Square,
}

impl System {
    /// Any but `Wide`, which only the warehouses' names can tell.
    pub(crate) fn of(header: &Header) -> Self {
        let has = |name| header.has(&[name]);
        if has("onhandcurrent")
            || has("onhandnew")
            || (has("onhand") && has("committed") && has("unavailable"))
            || (has("handle") && (has("onhand") || has("available")))
        {
            Self::Shopify
        } else if header.has(SHOPIFY_TRACKER) || has("variantinventoryqty") {
            Self::ShopifyProducts
        } else if has("handle") && has("sku") && (has("option1value") || !header.has_any(QUANTITY)) {
            Self::ShopifyWide
        } else if has("sourcecode") {
            Self::Magento
        } else if header.has(&["fulfillmentchannel", "fulfilmentchannel", "handlingtime", "sellersku"])
            || (has("fnsku") && has("asin"))
        {
            Self::Amazon
        } else if (has("stock") && header.has(&["instock?", "backordersallowed?"]))
            || (has("bestand") && has("vorrätig?"))
        {
            Self::WooCommerce
        } else if header.has(&["itemnumber", "itemid"])
            && (header.has(EBAY_SKU) || (has("startprice") && has("format")))
        {
            Self::Ebay
        } else if has("internalreference") {
            Self::Odoo
        } else if !header.has_any(QUANTITY)
            && header.columns.iter().any(|column| column.name.starts_with("currentquantity"))
        {
            Self::Square
        } else {
            Self::Plain
        }
    }

    pub(crate) fn layout(self) -> Layout {
        match self {
            Self::Shopify => Layout::Shopify,
            Self::ShopifyWide => Layout::ShopifyWide,
            Self::Magento => Layout::Magento,
            Self::Amazon => Layout::Amazon,
            Self::WooCommerce => Layout::WooCommerce,
            Self::Plain | Self::Wide | Self::ShopifyProducts | Self::Ebay | Self::Odoo | Self::Square => Layout::Plain,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Wide => "wide",
            Self::ShopifyProducts => "shopify-products",
            Self::Ebay => "ebay",
            Self::Odoo => "odoo",
            Self::Square => "square",
            other => other.layout().name(),
        }
    }

    pub(crate) fn is_shopify(self) -> bool {
        matches!(self, Self::Shopify | Self::ShopifyWide | Self::ShopifyProducts)
    }

    /// Whether it takes units off its figure when they are sold, and not when they are shipped.
    pub(crate) fn is_net(self) -> bool {
        self.is_shopify() || matches!(self, Self::Amazon | Self::WooCommerce | Self::Ebay | Self::Square)
    }
}
