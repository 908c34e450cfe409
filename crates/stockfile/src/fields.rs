//! What files of orders and of inbounds share: columns with fixed meanings, and reading their cells.

use std::{str::FromStr, sync::Arc};

use stockroute_model::{Quantity, WarehouseId};

use crate::{
    FileError, UsedColumn,
    escape::is_mangled,
    figure::Notation,
    header::{Header, Names},
    location::Directory,
    reason::{Cause, excerpt, quote},
    row::{Row, Value},
    search::Fit,
    table::text,
};

const MANGLED: &str = "was changed by a spreadsheet; format the column as text, and export it again";
pub(crate) const SLIPPED: &str =
    "is in a row with more fields than the header; put quotes around a value that holds the separator";

/// The columns of one kind of file.
pub(crate) struct Form {
    pub(crate) needs: &'static str,
    /// Each with its own name, and all the names that it goes by.
    pub(crate) fields: &'static [(&'static str, Names<'static>)],
    /// So many of the first fields must be there.
    pub(crate) needed: usize,
}

/// Where each of a form's fields is in a row.
pub(crate) struct Columns(Vec<Option<usize>>);

impl Form {
    pub(crate) fn find(&self, header: &Header) -> Result<Columns, FileError> {
        self.fields.iter().map(|(_, names)| header.column(names)).collect::<Result<_, _>>().map(Columns)
    }

    /// The columns that are used, and the titles of those that are not.
    pub(crate) fn report(&self, columns: &Columns, header: &Header) -> (Vec<UsedColumn>, Vec<String>) {
        let (mut used, mut ignored) = (Vec::new(), Vec::new());
        for column in &header.columns {
            match columns.0.iter().position(|place| *place == Some(column.index)) {
                Some(field) => used.push(UsedColumn { title: excerpt(&column.title), read_as: self.fields[field].0 }),
                None => ignored.push(excerpt(&column.title)),
            }
        }
        (used, ignored)
    }

    pub(crate) fn fit(&self, header: &Header) -> Fit {
        let found = self.fields[..self.needed].iter().filter(|(_, names)| header.has_any(names)).count();
        (found > 0, found == self.needed)
    }

    /// The error for a file that has no header, given the row that came nearest to one.
    pub(crate) fn lacking(&self, nearest: Option<&Header>) -> FileError {
        let needs = self.needs;
        FileError::Unreadable(match nearest {
            None => format!("the file is empty; {needs}"),
            Some(header) if !self.fit(header).0 => {
                let first = header.columns.first().map(|column| quote(&column.title)).unwrap_or_default();
                format!("no row is a header, and row {} begins with {first}; {needs}", header.row)
            }
            Some(header) => {
                let lacks = self.fields[..self.needed].iter().filter(|(_, names)| !header.has_any(names));
                let lacks: Vec<_> = lacks.map(|(name, _)| format!("`{name}`")).collect();
                format!("the header in row {} lacks {}; {needs}", header.row, lacks.join(" and "))
            }
        })
    }
}

impl Columns {
    /// By the field's place in its form.
    pub(crate) fn of(&self, field: usize) -> Option<usize> {
        *self.0.get(field)?
    }
}

/// An unquoted separator pushes the later values into the wrong columns. `fields` is the header's.
pub(crate) fn has_slipped(row: &Row, fields: Option<usize>) -> bool {
    fields.zip(row.values.last()).is_some_and(|(fields, (column, _))| *column >= fields)
}

/// Text that names something. A spreadsheet may have made a date or a rounded number of it.
pub(crate) fn code<T: FromStr>(value: &Value, otherwise: &'static str) -> Result<T, &'static str> {
    match text(value, false) {
        code if is_mangled(&code) || matches!(value, Value::Date(_)) => Err(MANGLED),
        code => code.parse().map_err(|_| otherwise),
    }
}

pub(crate) fn quantity(value: &Value, notation: Notation) -> Result<Quantity, &'static str> {
    match notation.whole(value) {
        Err(Cause::AmbiguousNumber) => Err("could have a decimal mark or a thousands mark; write only its digits"),
        whole => {
            let quantity = whole.ok().and_then(|units| Quantity::try_from(units).ok());
            quantity.ok_or("must be a whole number from 1 to 1,000,000")
        }
    }
}

pub(crate) fn warehouse(value: &Value, warehouses: &Directory<'_>) -> Result<WarehouseId, &'static str> {
    match warehouses.find(value) {
        Ok(id) => Ok(id.clone()),
        Err(Cause::AmbiguousLocation) => Err("is the name of several warehouses; use the id"),
        Err(_) => Err("is not the id or name of any warehouse"),
    }
}

/// What is wrong with a field, with its value if that is given.
pub(crate) fn complaint(field: &str, value: Option<&Value>, why: &str) -> Arc<str> {
    match value {
        Some(Value::Date(text) | Value::Text(text)) => format!("{field}: {} {why}", quote(text)).into(),
        Some(number) => format!("{field}: {} {why}", quote(&number.to_string())).into(),
        None => format!("{field}: {why}").into(),
    }
}
