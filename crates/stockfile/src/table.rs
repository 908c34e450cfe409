//! Any table with a header, as text: for files of warehouses or products.

use crate::{
    FileError, Options,
    entry::FIRST_ROUNDED_NUMBER,
    header::Header,
    limits::MAX_ROWS,
    reason::excerpt,
    row::{Row, Rows, Value},
    search::{Fit, Purpose, Search},
};

/// Columns are known by their names: their titles in lower case, without spacing or punctuation.
pub struct Shape<'a> {
    /// What each row is, in the plural.
    pub subject: &'a str,
    /// Whether a header with these names has the column that names each thing, and another that is known.
    pub fit: &'a dyn Fn(&[&str]) -> (bool, bool),
}

#[derive(Debug)]
pub struct Table {
    /// Each with its name and its title.
    pub columns: Vec<(String, String)>,
    /// Each with its number, and the cells that are not blank by their places in `columns`.
    pub rows: Vec<(u32, Vec<(usize, String)>)>,
}

impl Table {
    /// None if the file has no table of this shape. Of the options, `encoding` and `sheet` apply.
    pub fn read(bytes: &[u8], options: &Options, shape: &Shape<'_>) -> Result<Option<Self>, FileError> {
        Search::new(shape).read(bytes, options)
    }
}

impl Purpose for Shape<'_> {
    type Output = Table;

    fn subject(&self) -> &str {
        self.subject
    }

    fn fit(&self, header: &Header) -> Fit {
        (self.fit)(&header.columns.iter().map(|column| column.name.as_str()).collect::<Vec<_>>())
    }

    fn read(&self, source: &mut impl Rows, header: &Header, _: bool) -> Result<Table, FileError> {
        let (mut rows, mut row) = (Vec::new(), Row::default());
        let is_shopify = header.has(&["handle", "urlhandle"]);
        while source.advance(&mut row)? {
            if header.fields.zip(row.values.last()).is_some_and(|(fields, (column, _))| *column >= fields) {
                return Err(FileError::Unreadable(format!(
                    "row {} has more fields than the header; put quotes around a value that holds the separator",
                    row.number
                )));
            }
            if rows.len() == MAX_ROWS as usize {
                return Err(FileError::too_long(MAX_ROWS));
            }
            let cell = |(index, value): &(usize, Value)| {
                let place = header.columns.binary_search_by_key(index, |column| column.index).ok()?;
                Some((place, text(value, is_shopify)))
            };
            rows.push((row.number, row.values.iter().filter_map(cell).collect()));
        }
        let columns = header.columns.iter().map(|column| (column.name.clone(), excerpt(&column.title)));
        Ok(Table { columns: columns.collect(), rows })
    }
}

pub(crate) fn text(value: &Value, is_shopify: bool) -> String {
    match value {
        Value::Text(text) => crate::escape::unescape_foreign(text, is_shopify).into(),
        Value::Date(text) => text.split_once(' ').map_or(text.as_str(), |(day, _time)| day).into(),
        // As a spreadsheet would show it, and so it is known as mangled.
        Value::Number(number) if number.abs() >= FIRST_ROUNDED_NUMBER => format!("{number:E}").replace('E', "E+"),
        Value::Number(number) => number.to_string(),
    }
}
