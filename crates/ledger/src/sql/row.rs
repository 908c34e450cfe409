//! Reading a row's columns by name, from either database.

use std::{fmt::Display, str::FromStr};

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use sqlx::{Decode, Postgres, Row as _, Sqlite, Type, postgres::PgRow, sqlite::SqliteRow, types::time::OffsetDateTime};
use uuid::Uuid;

use crate::{Error, error::corrupt};

pub(crate) enum Row {
    Postgres(PgRow),
    Sqlite(SqliteRow),
}

impl Row {
    pub(crate) fn int<T: TryFrom<i64, Error: Display>>(&self, column: &str) -> Result<T, Error> {
        self.get::<i64>(column)?.try_into().map_err(corrupt)
    }

    pub(crate) fn flag(&self, column: &str) -> Result<bool, Error> {
        self.get(column)
    }

    /// Text, parsed. Dates must be cast to text in the query.
    pub(crate) fn text<T: FromStr<Err: Display>>(&self, column: &str) -> Result<T, Error> {
        required(column, self.optional_text(column)?)
    }

    pub(crate) fn optional_text<T: FromStr<Err: Display>>(&self, column: &str) -> Result<Option<T>, Error> {
        self.str(column)?.map(str::parse).transpose().map_err(corrupt)
    }

    pub(crate) fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T, Error> {
        read_document(required(column, self.str(column)?)?)
    }

    /// Null is read as no bytes.
    pub(crate) fn bytes(&self, column: &str) -> Result<Vec<u8>, Error> {
        Ok(self.get::<Option<Vec<u8>>>(column)?.unwrap_or_default())
    }

    pub(crate) fn time(&self, column: &str) -> Result<Timestamp, Error> {
        required(column, self.optional_time(column)?)
    }

    pub(crate) fn optional_time(&self, column: &str) -> Result<Option<Timestamp>, Error> {
        let Self::Postgres(row) = self else { return self.optional_text(column) };
        let time: Option<OffsetDateTime> = row.try_get(column)?;
        time.map(|time| Timestamp::from_nanosecond(time.unix_timestamp_nanos())).transpose().map_err(corrupt)
    }

    pub(crate) fn uuid(&self, column: &str) -> Result<Uuid, Error> {
        required(column, self.optional_uuid(column)?)
    }

    pub(crate) fn optional_uuid(&self, column: &str) -> Result<Option<Uuid>, Error> {
        let Self::Postgres(row) = self else { return self.optional_text(column) };
        Ok(row.try_get(column)?)
    }

    fn get<'a, T>(&'a self, column: &str) -> Result<T, Error>
    where
        T: Decode<'a, Postgres> + Type<Postgres> + Decode<'a, Sqlite> + Type<Sqlite>,
    {
        Ok(match self {
            Self::Postgres(row) => row.try_get(column),
            Self::Sqlite(row) => row.try_get(column),
        }?)
    }

    /// Unchecked, because PostgreSQL sends `json` as its text.
    fn str(&self, column: &str) -> Result<Option<&str>, Error> {
        Ok(match self {
            Self::Postgres(row) => row.try_get_unchecked(column),
            Self::Sqlite(row) => row.try_get(column),
        }?)
    }
}

/// Refuses a stored document with a field that this release does not know, which its next write would drop.
pub(crate) fn read_document<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let (mut json, mut unknown) = (serde_json::Deserializer::from_str(text), None);
    let document = serde_ignored::deserialize(&mut json, |field| unknown = Some(field.to_string()))?;
    json.end()?;
    match unknown {
        Some(field) => {
            Err(corrupt(format_args!("a document has the field {field}, so a newer Stockroute may have written it")))
        }
        None => Ok(document),
    }
}

/// The row of a query that always has one.
pub(crate) fn only(rows: Vec<Row>) -> Result<Row, Error> {
    rows.into_iter().next().ok_or_else(|| corrupt("a row that every installation has is missing"))
}

fn required<T>(column: &str, value: Option<T>) -> Result<T, Error> {
    value.ok_or_else(|| corrupt(format_args!("the column {column} is null")))
}
