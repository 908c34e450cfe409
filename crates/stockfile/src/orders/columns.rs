//! The columns of an order file, by their usual names.

use crate::{
    fields::Form,
    header::{self, Names},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Field {
    Reference,
    Sku,
    Quantity,
    Country,
    PostalCode,
    Subdivision,
    Lat,
    Lon,
    Seller,
    Service,
    Customer,
    PlacedAt,
    PromisedBy,
    Warehouse,
    Channel,
    Pickup,
    WaitUntil,
}

/// In the order of [`Field`], each with its own name and all the names that it goes by. The first four are needed.
/// Beside a shipping address, a plain one is where the bill goes.
const FIELDS: [(&str, Names); 17] = [
    ("reference", &[&["reference"], &["orderreference"], &["ordernumber", "orderno"], &["orderid"], &["order"]]),
    ("sku", header::SKU),
    ("quantity", &[&["quantity", "qty"]]),
    ("country", &[&["shippingcountry", "shippingcountrycode"], &["country", "countrycode"]]),
    (
        "postal_code",
        &[
            &["shippingpostalcode", "shippingpostcode", "shippingzip", "shippingzipcode"],
            &["postalcode", "postcode", "zip", "zipcode"],
        ],
    ),
    (
        "subdivision",
        &[&["shippingsubdivision", "shippingstate", "shippingprovince"], &["subdivision"], &["state", "province"]],
    ),
    ("lat", &[&["lat", "latitude"]]),
    ("lon", &[&["lon", "lng", "longitude"]]),
    ("seller", &[&["seller"]]),
    ("service", &[&["service"]]),
    ("customer", &[&["customer", "customerid"]]),
    ("placed_at", &[&["placedat"], &["orderdate"], &["createdat"]]),
    ("promised_by", &[&["promisedby"]]),
    ("warehouse", &[&["warehouse", "warehouseid"]]),
    ("channel", &[&["channel", "saleschannel"]]),
    ("pickup", &[&["pickup"]]),
    ("wait_until", &[&["waituntil"]]),
];
pub(super) const HISTORY: Form = Form {
    needs: "an order file needs the columns `reference`, `sku`, `quantity` and `country`",
    fields: &FIELDS,
    needed: 4,
};

/// An imported order is not collected, and waits for nothing.
pub(super) const OPEN_ORDERS: Form = Form { fields: FIELDS.split_at(Field::Pickup as usize).0, ..HISTORY };

impl Field {
    pub(super) fn name(self) -> &'static str {
        FIELDS[self as usize].0
    }
}
