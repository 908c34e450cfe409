//! Reading a row's columns in order, from either database.

use std::{fmt::Display, str::FromStr};

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use sqlx::{Row as _, postgres::PgRow, sqlite::SqliteRow, types::time::OffsetDateTime};
use uuid::Uuid;

use crate::{Error, error::corrupt};

pub(crate) struct Row {
    source: Source,
    next: usize,
}

enum Source {
    Postgres(PgRow),
    Sqlite(SqliteRow),
}

impl Row {
    pub(super) fn postgres(row: PgRow) -> Self {
        Self { source: Source::Postgres(row), next: 0 }
    }

    pub(super) fn sqlite(row: SqliteRow) -> Self {
        Self { source: Source::Sqlite(row), next: 0 }
    }

    pub(crate) fn int<T: TryFrom<i64, Error: Display>>(&mut self) -> Result<T, Error> {
        let number: i64 = match self.advance() {
            (Source::Postgres(row), at) => row.try_get(at),
            (Source::Sqlite(row), at) => row.try_get(at),
        }?;
        number.try_into().map_err(corrupt)
    }

    pub(crate) fn flag(&mut self) -> Result<bool, Error> {
        Ok(match self.advance() {
            (Source::Postgres(row), at) => row.try_get(at),
            (Source::Sqlite(row), at) => row.try_get(at),
        }?)
    }

    /// Text, parsed. Dates must be cast to text in the query.
    pub(crate) fn text<T: FromStr<Err: Display>>(&mut self) -> Result<T, Error> {
        required(self.optional_text()?)
    }

    pub(crate) fn optional_text<T: FromStr<Err: Display>>(&mut self) -> Result<Option<T>, Error> {
        self.str()?.map(str::parse).transpose().map_err(corrupt)
    }

    pub(crate) fn json<T: DeserializeOwned>(&mut self) -> Result<T, Error> {
        Ok(serde_json::from_str(required(self.str()?)?)?)
    }

    /// Null is read as none.
    pub(crate) fn bytes(&mut self) -> Result<Vec<u8>, Error> {
        let bytes: Option<Vec<u8>> = match self.advance() {
            (Source::Postgres(row), at) => row.try_get(at),
            (Source::Sqlite(row), at) => row.try_get(at),
        }?;
        Ok(bytes.unwrap_or_default())
    }

    pub(crate) fn time(&mut self) -> Result<Timestamp, Error> {
        required(self.optional_time()?)
    }

    pub(crate) fn optional_time(&mut self) -> Result<Option<Timestamp>, Error> {
        let Source::Postgres(row) = &self.source else { return self.optional_text() };
        let time: Option<OffsetDateTime> = row.try_get(self.next)?;
        self.next += 1;
        time.map(|time| Timestamp::from_nanosecond(time.unix_timestamp_nanos())).transpose().map_err(corrupt)
    }

    pub(crate) fn uuid(&mut self) -> Result<Uuid, Error> {
        required(self.optional_uuid()?)
    }

    pub(crate) fn optional_uuid(&mut self) -> Result<Option<Uuid>, Error> {
        let Source::Postgres(row) = &self.source else { return self.optional_text() };
        self.next += 1;
        Ok(row.try_get(self.next - 1)?)
    }

    /// Unchecked, because PostgreSQL sends `json` as its text.
    fn str(&mut self) -> Result<Option<&str>, Error> {
        Ok(match self.advance() {
            (Source::Postgres(row), at) => row.try_get_unchecked(at),
            (Source::Sqlite(row), at) => row.try_get(at),
        }?)
    }

    fn advance(&mut self) -> (&Source, usize) {
        self.next += 1;
        (&self.source, self.next - 1)
    }
}

fn required<T>(value: Option<T>) -> Result<T, Error> {
    value.ok_or_else(|| corrupt("an unexpected null"))
}
