//! Layouts with a column for each warehouse.

use crate::{
    columns::Place,
    formula::{Exclusion, Formula},
    header::{Column, Header},
    location::Directory,
    reason::Cause,
    row::Value,
};

/// Shopify's columns that describe a variant. In its wide layout, every other one is a location.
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
/// What people write beside a warehouse's name, as in `Qty (East Depot)`.
const QUANTITY_WORDS: [&str; 8] =
    ["on hand", "quantity", "qty", "stock", "units", "available", "inventory available", "inventory on hand"];
const SQUARE_FIGURE: &str = "current quantity";

pub(crate) fn shopify(header: &Header, directory: &Directory<'_>) -> Vec<(Place, Formula)> {
    let locations = header.columns.iter().filter(|column| !SHOPIFY_VARIANT.contains(&column.name.as_str()));
    locations.map(|column| (place(&column.title, directory), Formula::plain(column.index))).collect()
}

/// Each location has `Current Quantity NAME`, and may have `New Quantity NAME` and `Enabled NAME`.
pub(crate) fn square(header: &Header, directory: &Directory<'_>) -> Vec<(Place, Formula)> {
    let figure = |current: &Column| {
        let location = current.name.strip_prefix("currentquantity")?;
        let sibling = |lead: &str| header.first(&[&format!("{lead}{location}")]);
        let new = sibling("newquantity");
        let formula = Formula {
            quantity: new.unwrap_or(current.index),
            fallback: new.map(|_| current.index),
            exclusion: sibling("enabled").map(|column| Exclusion::Unless(column, Cause::NotStocked)),
            ..Formula::default()
        };
        let name = without(&current.title, SQUARE_FIGURE).unwrap_or(&current.title);
        Some((if location.is_empty() { Place::Unstated } else { place(name, directory) }, formula))
    };
    header.columns.iter().filter_map(figure).collect()
}

/// The columns whose titles name warehouses.
pub(crate) fn warehouses(header: &Header, directory: &Directory<'_>) -> Vec<(Place, Formula)> {
    let figure = |column: &Column| {
        let shortened = QUANTITY_WORDS.iter().filter_map(|word| without(&column.title, word));
        let mut places = [column.title.as_str()].into_iter().chain(shortened).map(|name| place(name, directory));
        let known = places.find(|place| !matches!(place, Place::Title(_, Err(Cause::UnknownLocation))))?;
        Some((known, Formula::plain(column.index)))
    };
    header.columns.iter().filter_map(figure).collect()
}

fn place(name: &str, directory: &Directory<'_>) -> Place {
    let name = Value::Text(name.into());
    let warehouse = directory.find(&name).cloned();
    Place::Title(name, warehouse)
}

/// A title without some words at its start or end, in any case.
fn without<'a>(title: &'a str, words: &str) -> Option<&'a str> {
    let first = title.split_at_checked(words.len());
    let last =
        title.len().checked_sub(words.len()).and_then(|at| title.split_at_checked(at)).map(|(rest, end)| (end, rest));
    let (_, rest) = first.into_iter().chain(last).find(|(part, _)| part.eq_ignore_ascii_case(words))?;
    let rest = rest.trim_matches([' ', ':', '-', '_']);
    Some(rest.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(rest))
}
