//! Columns that are not read, and seem to say that the stock is somewhere else than the caller said.

use stockroute_model::WarehouseId;

use crate::{
    header::Column,
    location::Directory,
    row::{Row, Value},
};

/// A column that names no warehouse in this many rows is not looked at again.
const ROWS_TO_SHOW_ITSELF: u32 = 100;

pub(crate) struct Strays<'a> {
    /// Each with whether it has named a warehouse.
    watched: Vec<(&'a Column, bool)>,
    rows: u32,
}

impl<'a> Strays<'a> {
    pub(crate) fn among(ignored: &[&'a Column]) -> Self {
        Self { watched: ignored.iter().map(|column| (*column, false)).collect(), rows: 0 }
    }

    /// A column in which this row names another warehouse than `given`. Each column is told of once.
    pub(crate) fn in_row(&mut self, row: &Row, given: &WarehouseId, directory: &Directory<'_>) -> Option<&'a Column> {
        self.rows += 1;
        if self.rows == ROWS_TO_SHOW_ITSELF {
            self.watched.retain(|(_, has_named)| *has_named);
        }
        // A warehouse whose id is a number would be found in any column of figures.
        let is_name = |value: &&Value| matches!(value, Value::Text(text) if text.contains(char::is_alphabetic));
        let found = self.watched.iter_mut().position(|(column, has_named)| {
            let named = row.get(column.index).filter(is_name).and_then(|value| directory.find(value).ok());
            *has_named |= named.is_some();
            named.is_some_and(|warehouse| warehouse != given)
        })?;
        Some(self.watched.remove(found).0)
    }
}
