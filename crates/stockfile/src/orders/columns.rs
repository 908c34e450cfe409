//! The columns of an order file, by their usual names.

use crate::{
    FileError, UsedColumn,
    header::{self, Header, Names},
    reason::{excerpt, quote},
    search::Fit,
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
}

/// In the order of [`Field`], each with its own name and all the names that it goes by. The first four are needed.
/// Beside a shipping address, a plain one is where the bill goes.
const FIELDS: [(&str, Names); 14] = [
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
];
const NEEDED: usize = 4;

/// Where each field is in a row.
pub(super) struct Columns([Option<usize>; FIELDS.len()]);

impl Field {
    pub(super) fn name(self) -> &'static str {
        FIELDS[self as usize].0
    }
}

impl Columns {
    pub(super) fn find(header: &Header) -> Result<Self, FileError> {
        let mut places = [None; FIELDS.len()];
        for (place, (_, names)) in places.iter_mut().zip(FIELDS) {
            *place = header.column(names)?;
        }
        Ok(Self(places))
    }

    pub(super) fn of(&self, field: Field) -> Option<usize> {
        self.0[field as usize]
    }

    /// The columns that are used, and the titles of those that are not.
    pub(super) fn report(&self, header: &Header) -> (Vec<UsedColumn>, Vec<String>) {
        let (mut used, mut ignored) = (Vec::new(), Vec::new());
        for column in &header.columns {
            match self.0.iter().position(|place| *place == Some(column.index)) {
                Some(field) => used.push(UsedColumn { title: excerpt(&column.title), read_as: FIELDS[field].0 }),
                None => ignored.push(excerpt(&column.title)),
            }
        }
        (used, ignored)
    }
}

pub(super) fn fit(header: &Header) -> Fit {
    let found = FIELDS[..NEEDED].iter().filter(|(_, names)| header.has_any(names)).count();
    (found > 0, found == NEEDED)
}

/// The error for a file that has no header, given the row that came nearest to one.
pub(super) fn lacking(nearest: Option<&Header>) -> FileError {
    let needs = "an order file needs the columns `reference`, `sku`, `quantity` and `country`";
    FileError::Unreadable(match nearest {
        None => format!("the file is empty; {needs}"),
        Some(header) if !fit(header).0 => {
            let first = header.columns.first().map(|column| quote(&column.title)).unwrap_or_default();
            format!("no row is a header, and row {} begins with {first}; {needs}", header.row)
        }
        Some(header) => {
            let lacks = FIELDS[..NEEDED].iter().filter(|(_, names)| !header.has_any(names));
            let lacks: Vec<_> = lacks.map(|(name, _)| format!("`{name}`")).collect();
            format!("the header in row {} lacks {}; {needs}", header.row, lacks.join(" and "))
        }
    })
}
