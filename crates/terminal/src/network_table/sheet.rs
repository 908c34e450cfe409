//! One table, with each of its rows as fields of the API's JSON.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use stockroute_stockfile::{Options, Shape, Table};
use stockroute_wire::wording::mistake;

use super::fields::{Field, Part};

/// Of a value that a message quotes.
const MAX_QUOTED_CHARS: usize = 40;

pub(super) type Object = Map<String, Value>;

pub(super) struct Sheet {
    table: Table,
    /// For each of the table's columns.
    fields: Vec<Option<&'static Field>>,
}

/// The cells of a row that are not blank.
#[derive(Default)]
pub(super) struct Row(BTreeMap<Part, Object>);

impl Sheet {
    /// Looks for a header with the first of `known`, and another of them. None if the file has none.
    pub(super) fn find(
        bytes: &[u8],
        options: &Options,
        subject: &str,
        known: &'static [Field],
        is_of_others: impl Fn(&str) -> bool,
    ) -> Result<Option<Self>, String> {
        let fit = |titles: &[&str]| {
            let has = |field: &Field| titles.iter().any(|title| field.is_titled(title));
            (has(&known[0]) && !titles.iter().any(|title| is_of_others(title)), known[1..].iter().any(has))
        };
        let table = Table::read(bytes, options, &Shape { subject, fit: &fit }).map_err(|error| error.to_string())?;
        let Some(table) = table else { return Ok(None) };
        // Shopify's tags are on a product's first variant alone, and are for browsing.
        let is_shopify = table.columns.iter().any(|(title, _)| title.ends_with("handle"));
        let field = |(title, _): &(String, String)| {
            known.iter().find(|field| field.is_titled(title)).filter(|field| !(is_shopify && field.name == "tags"))
        };
        let fields: Vec<_> = table.columns.iter().map(field).collect();
        let mut titles = BTreeMap::new();
        for (field, (_, title)) in fields.iter().zip(&table.columns) {
            if let Some(first) = field.and_then(|field| titles.insert(field.name, title)) {
                return Err(format!("the header has both `{first}` and `{title}`, which mean the same; keep one"));
            }
        }
        Ok(Some(Self { table, fields }))
    }

    pub(super) fn ignored_columns(&self) -> impl Iterator<Item = String> {
        let ignored = self.fields.iter().zip(&self.table.columns).filter(|(field, _)| field.is_none());
        ignored.map(|(_, (_, title))| title.clone())
    }

    /// The names of a part's fields that have a column.
    pub(super) fn names(&self, part: Part) -> impl Iterator<Item = &'static str> {
        self.fields.iter().flatten().filter(move |field| field.part == part).map(|field| field.name)
    }

    /// Each with its number. Those that say nothing in a known column are left out.
    pub(super) fn rows(&self) -> impl Iterator<Item = (u32, Result<Row, String>)> {
        let rows = self.table.rows.iter().map(|(number, cells)| (*number, self.row(cells)));
        rows.filter(|(_, row)| !row.as_ref().is_ok_and(|row| row.0.is_empty()))
    }

    /// A stored part with these fields. A field whose column is blank goes back to its default, and one with no column
    /// stays.
    pub(super) fn overlay(&self, part: Part, stored: Value, fields: Object) -> Object {
        let mut merged = if let Value::Object(stored) = stored { stored } else { Object::new() };
        self.names(part).for_each(|name| _ = merged.remove(name));
        merged.extend(fields);
        merged
    }

    fn row(&self, cells: &[(usize, String)]) -> Result<Row, String> {
        let mut row = Row::default();
        for (place, text) in cells {
            let Some(field) = self.fields[*place] else { continue };
            let value = field.form.read(text).map_err(|why| {
                let quoted: String = text.chars().take(MAX_QUOTED_CHARS).collect();
                format!("{}: `{quoted}` {why}", self.table.columns[*place].1)
            })?;
            row.0.entry(field.part).or_default().insert(field.name.into(), value);
        }
        Ok(row)
    }
}

impl Row {
    pub(super) fn take(&mut self, part: Part) -> Object {
        self.0.remove(&part).unwrap_or_default()
    }
}

/// As one of the API's types, or what is wrong with it.
pub(super) fn parse<T: DeserializeOwned>(value: impl Into<Value>) -> Result<T, String> {
    serde_path_to_error::deserialize(value.into()).map_err(|error| mistake(error.path(), error.inner()))
}
