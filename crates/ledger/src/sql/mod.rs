//! The little that the two dialects force apart: connecting, binding, and writing many rows at once.
//!
//! Statements are assembled from this crate's constants alone; every value is bound.

mod lease;
mod postgres;
mod query;
mod row;
mod sqlite;

use std::{path::Path, time::Duration};

use sqlx::{PgPool, Sqlite, SqliteConnection, SqlitePool, Transaction, pool::PoolConnection};
use tokio::time::timeout;

use self::lease::Lease;
pub(crate) use self::{
    query::{Query, Rows, Table, Value, values},
    row::Row,
};
use crate::Error;

/// A connection that has gone silent would otherwise hold its caller for as long as TCP takes to notice.
const STATEMENT_TIMEOUT: Duration = Duration::from_secs(30);
/// For reading one row by its key, while sales wait.
const URGENT_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(crate) enum Database {
    /// Slow searches may take every reader's connection, and sales must still be committed.
    Postgres { writers: PgPool, readers: PgPool },
    /// SQLite has one writer at a time, so writers queue for one connection and readers never wait for them.
    Sqlite { writer: SqlitePool, readers: SqlitePool },
}

pub(crate) enum Session {
    Postgres(Lease),
    Sqlite(Handle),
}

pub(crate) enum Handle {
    Plain(PoolConnection<Sqlite>),
    Transaction(Transaction<'static, Sqlite>),
}

impl Database {
    pub(crate) async fn open(url: &str) -> Result<Self, Error> {
        match url.split_once(':') {
            Some(("postgres" | "postgresql", _)) => postgres::open(url).await,
            Some(("sqlite", _)) => sqlite::open(url.parse()?).await,
            _ => Err(Error::Url),
        }
    }

    pub(crate) async fn open_file(path: &Path) -> Result<Self, Error> {
        sqlite::open(sqlx::sqlite::SqliteConnectOptions::new().filename(path)).await
    }

    pub(crate) async fn close(&self) {
        match self {
            Self::Postgres { writers, readers } => {
                readers.close().await;
                writers.close().await;
            }
            Self::Sqlite { writer, readers } => {
                readers.close().await;
                writer.close().await;
            }
        }
    }

    pub(crate) async fn rows(&self, query: Query) -> Result<Vec<Row>, Error> {
        let mut session = match self {
            Self::Postgres { readers, .. } => Session::Postgres(Lease::from(readers).await?),
            Self::Sqlite { readers, .. } => Session::Sqlite(Handle::Plain(readers.acquire().await?)),
        };
        session.rows(query).await
    }

    /// A short read of the relay's, which on PostgreSQL neither queues behind searches nor waits long in silence.
    pub(crate) async fn urgent_rows(&self, query: Query) -> Result<Vec<Row>, Error> {
        let Self::Postgres { writers, .. } = self else { return self.rows(query).await };
        let mut session = Session::Postgres(Lease::from(writers).await?);
        timeout(URGENT_TIMEOUT, session.rows(query)).await.map_err(|_| Error::silent())?
    }

    /// Runs one statement that writes, and returns how many rows it changed.
    pub(crate) async fn execute(&self, query: Query) -> Result<u64, Error> {
        let mut session = match self {
            Self::Postgres { writers, .. } => Session::Postgres(Lease::from(writers).await?),
            Self::Sqlite { writer, .. } => Session::Sqlite(Handle::Plain(writer.acquire().await?)),
        };
        session.execute(query).await
    }

    /// A transaction that writes.
    pub(crate) async fn begin(&self) -> Result<Session, Error> {
        Ok(match self {
            Self::Postgres { writers, .. } => Session::Postgres(bounded(Lease::begin(writers, "BEGIN")).await?),
            Self::Sqlite { writer, .. } => {
                Session::Sqlite(Handle::Transaction(writer.begin_with("BEGIN IMMEDIATE").await?))
            }
        })
    }

    /// A transaction that reads one moment.
    pub(crate) async fn snapshot(&self) -> Result<Session, Error> {
        Ok(match self {
            Self::Postgres { readers, .. } => {
                let begin = Lease::begin(readers, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
                Session::Postgres(bounded(begin).await?)
            }
            Self::Sqlite { readers, .. } => Session::Sqlite(Handle::Transaction(readers.begin().await?)),
        })
    }
}

impl Session {
    pub(crate) async fn rows(&mut self, query: Query) -> Result<Vec<Row>, Error> {
        Ok(match self {
            Self::Postgres(handle) => {
                let rows = bounded(postgres::bind(query).fetch_all(handle.connection())).await?;
                rows.into_iter().map(Row::postgres).collect()
            }
            Self::Sqlite(handle) => {
                sqlite::bind(query)?.fetch_all(handle.connection()).await?.into_iter().map(Row::sqlite).collect()
            }
        })
    }

    pub(crate) async fn execute(&mut self, query: Query) -> Result<u64, Error> {
        Ok(match self {
            Self::Postgres(handle) => {
                bounded(postgres::bind(query).execute(handle.connection())).await?.rows_affected()
            }
            Self::Sqlite(handle) => sqlite::bind(query)?.execute(handle.connection()).await?.rows_affected(),
        })
    }

    pub(crate) async fn insert(&mut self, table: &'static Table, rows: Vec<Vec<Value>>) -> Result<(), Error> {
        self.insert_all(vec![(table, rows)]).await
    }

    /// Each table may stand only once.
    pub(crate) async fn insert_all(&mut self, mut tables: Vec<Rows>) -> Result<(), Error> {
        tables.retain(|(_, rows)| !rows.is_empty());
        match self {
            _ if tables.is_empty() => {}
            Self::Postgres(handle) => bounded(postgres::insert(handle.connection(), &tables)).await?,
            Self::Sqlite(handle) => {
                for (table, rows) in tables {
                    sqlite::insert(handle.connection(), table, &rows).await?;
                }
            }
        }
        Ok(())
    }

    pub(crate) async fn commit(self) -> Result<(), Error> {
        match self {
            Self::Postgres(lease) => bounded(lease.commit()).await,
            Self::Sqlite(Handle::Transaction(transaction)) => Ok(transaction.commit().await?),
            Self::Sqlite(Handle::Plain(_)) => Ok(()),
        }
    }
}

impl Handle {
    fn connection(&mut self) -> &mut SqliteConnection {
        match self {
            Self::Plain(connection) => connection,
            Self::Transaction(transaction) => transaction,
        }
    }
}

async fn bounded<T>(work: impl Future<Output = sqlx::Result<T>>) -> Result<T, Error> {
    Ok(timeout(STATEMENT_TIMEOUT, work).await.map_err(|_| Error::silent())??)
}
