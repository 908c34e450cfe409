//! Statements and values in a form that both dialects can take.

use std::{fmt::Write, sync::Arc};

use compact_str::CompactString;
use jiff::{Timestamp, civil::Date};
use serde::Serialize;
use stockroute_model::{Label, ReservationId, Sku, WarehouseId};
use uuid::Uuid;

use crate::Error;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Value {
    Int(Option<i64>),
    Bool(bool),
    Text(Option<CompactString>),
    Json(Arc<str>),
    Date(Option<Date>),
    Time(Option<Timestamp>),
    Uuid(Option<Uuid>),
    Ints(Vec<i64>),
    Texts(Vec<String>),
    Uuids(Vec<Uuid>),
}

/// SQL with a `?` for each value. A `?` that stands for a list follows `IN`.
pub(crate) struct Query {
    sql: String,
    pub(super) values: Vec<Value>,
}

pub(crate) struct Table {
    pub(crate) name: &'static str,
    /// Separated by ", ".
    pub(crate) columns: &'static str,
    /// With any, this many leading columns are a key, and a row replaces the one that has its key.
    pub(crate) key: usize,
}

impl Query {
    pub(crate) fn new<const N: usize>(sql: impl Into<String>, values: [Value; N]) -> Self {
        Self { sql: sql.into(), values: values.into() }
    }

    pub(crate) fn then<const N: usize>(mut self, sql: &str, values: [Value; N]) -> Self {
        self.sql.extend([" ", sql]);
        self.values.extend(values);
        self
    }

    /// Adds a condition if there is a value for it.
    pub(crate) fn and(self, condition: &str, value: Option<impl Into<Value>>) -> Self {
        match value {
            Some(value) => self.then("AND", []).then(condition, [value.into()]),
            None => self,
        }
    }

    /// Sorts by a column, and keeps the rows that come after one value of it and no later than another.
    pub(crate) fn in_order<T: Into<Value>>(
        self,
        column: &str,
        is_descending: bool,
        after: Option<T>,
        until: Option<T>,
    ) -> Self {
        let (past, up_to, direction) = if is_descending { ("<", ">=", "DESC") } else { (">", "<=", "ASC") };
        self.and(&format!("{column} {past} ?"), after)
            .and(&format!("{column} {up_to} ?"), until)
            .then(&format!("ORDER BY {column} {direction}"), [])
    }

    /// The SQL in one dialect. `placeholder` is given each value and its number, and `is_among` is the dialect's `IN`.
    pub(super) fn render(&self, placeholder: impl Fn(usize, &Value) -> String, is_among: &str) -> String {
        let (mut sql, mut pieces) = (String::new(), self.sql.split('?'));
        for ((number, value), before) in (1..).zip(&self.values).zip(&mut pieces) {
            let placeholder = placeholder(number, value);
            match before.strip_suffix(" IN ") {
                Some(before) => sql.extend([before, " ", is_among, " (", &placeholder, ")"]),
                None => sql.extend([before, &placeholder]),
            }
        }
        sql.extend(pieces);
        sql
    }
}

impl Table {
    /// An `INSERT` of what `source` yields.
    pub(super) fn insert(&self, source: &str) -> String {
        let mut sql = format!("INSERT INTO {} ({}) {source}", self.name, self.columns);
        if self.key > 0 {
            let columns: Vec<_> = self.columns.split(", ").collect();
            let updates: Vec<_> = columns[self.key..].iter().map(|name| format!("{name} = excluded.{name}")).collect();
            let action =
                if updates.is_empty() { "NOTHING".into() } else { format!("UPDATE SET {}", updates.join(", ")) };
            let _ = write!(sql, " ON CONFLICT ({}) DO {action}", columns[..self.key].join(", "));
        }
        sql
    }
}

impl Value {
    pub(crate) fn json(document: &impl Serialize) -> Result<Self, Error> {
        Ok(Self::Json(serde_json::to_string(document)?.into()))
    }

    /// For a column of text that has a list as JSON, and is null if that is empty.
    pub(crate) fn list_or_null(items: &[impl Serialize]) -> Result<Self, Error> {
        let json = (!items.is_empty()).then(|| serde_json::to_string(items)).transpose()?;
        Ok(Self::Text(json.map(Into::into)))
    }

    pub(crate) fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Self {
        Self::Texts(items.into_iter().map(|item| item.to_string()).collect())
    }
}

macro_rules! from {
    ($($source:ty => |$value:ident| $make:expr,)+) => {
        $(impl From<$source> for Value {
            fn from($value: $source) -> Self {
                $make
            }
        })+
    };
}

from! {
    i64 => |number| Self::Int(Some(number)),
    u16 => |number| i64::from(number).into(),
    u32 => |number| i64::from(number).into(),
    u64 => |number| i64::try_from(number).unwrap_or(i64::MAX).into(),
    usize => |number| (number as u64).into(),
    bool => |flag| Self::Bool(flag),
    &str => |text| Self::Text(Some(text.into())),
    &Sku => |sku| sku.as_str().into(),
    &WarehouseId => |id| id.as_str().into(),
    Option<&Label> => |label| Self::Text(label.map(|label| label.as_str().into())),
    Date => |day| Self::Date(Some(day)),
    Timestamp => |time| Self::Time(Some(time)),
    Option<Timestamp> => |time| Self::Time(time),
    Uuid => |id| Self::Uuid(Some(id)),
    ReservationId => |id| id.0.into(),
    Option<ReservationId> => |id| Self::Uuid(id.map(|id| id.0)),
}

/// A list of [`Value`]s from things that convert to one.
macro_rules! values {
    ($($value:expr),* $(,)?) => { [$($crate::sql::Value::from($value)),*] };
}
pub(crate) use values;
