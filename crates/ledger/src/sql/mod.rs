//! The little that the two dialects force apart: connecting, binding, and writing many rows at once.
//!
//! Statements are assembled from this crate's constants alone; every value is bound.

mod append;
mod lease;
mod migration;
mod postgres;
mod query;
mod row;
mod sheet;
mod sqlite;
mod windows;

use std::{path::Path, sync::Arc, time::Duration};

use sqlx::{PgPool, Sqlite, SqliteConnection, SqlitePool, Transaction, pool::PoolConnection};
use tokio::time::timeout;

pub use self::migration::Opener;
use self::{append::Appender, lease::Lease};
pub(crate) use self::{
    append::NewPage,
    query::{Query, Table, Value, values},
    row::Row,
    sheet::Sheet,
};
use crate::Error;

/// A connection that has gone silent would otherwise hold its caller for as long as TCP takes to notice.
const STATEMENT_TIMEOUT: Duration = Duration::from_secs(30);
/// For reading one row by its key, while sales wait.
const URGENT_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(crate) enum Database {
    /// Slow searches may take every reader's connection, and sales must still be logged and projected.
    Postgres { appender: Arc<Appender>, projectors: PgPool, writers: PgPool, readers: PgPool },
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
    pub(crate) async fn open(url: &str, opener: Opener) -> Result<Self, Error> {
        match url.split_once(':') {
            Some(("postgres" | "postgresql", _)) => postgres::open(url, opener).await,
            Some(("sqlite", _)) => sqlite::open(url.parse()?, opener).await,
            _ => Err(Error::Url),
        }
    }

    pub(crate) async fn open_file(path: &Path, opener: Opener) -> Result<Self, Error> {
        sqlite::open(sqlx::sqlite::SqliteConnectOptions::new().filename(path), opener).await
    }

    pub(crate) async fn close(&self) {
        match self {
            Self::Postgres { appender, projectors, writers, readers } => {
                appender.close().await;
                projectors.close().await;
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

    /// A short read for the log, which on PostgreSQL neither queues behind searches nor waits long in silence.
    pub(crate) async fn urgent_rows(&self, query: Query) -> Result<Vec<Row>, Error> {
        let Self::Postgres { writers, .. } = self else { return self.rows(query).await };
        let mut session = Session::Postgres(Lease::from(writers).await?);
        timeout(URGENT_TIMEOUT, session.rows(query)).await.map_err(|_| Error::silent())?
    }

    /// Runs one statement that writes, and returns how many rows it changed.
    pub(crate) async fn execute(&self, query: Query) -> Result<u64, Error> {
        self.writer().await?.execute(query).await
    }

    /// Runs one statement that writes and returns rows.
    pub(crate) async fn write_rows(&self, query: Query) -> Result<Vec<Row>, Error> {
        self.writer().await?.rows(query).await
    }

    /// What to select `FROM` for some cells of a warehouse, each found by its key. The values are their SKUs and the
    /// warehouse.
    pub(crate) fn named_cells(&self) -> &'static str {
        match self {
            // Given `IN`, PostgreSQL reads all of a warehouse that its statistics take to be small, as during an import.
            Self::Postgres { .. } => {
                "(SELECT DISTINCT unnest ? AS name) AS named, \
                 LATERAL (SELECT * FROM cells WHERE warehouse = ? AND sku = name OFFSET 0) AS cells"
            }
            Self::Sqlite { .. } => "(SELECT * FROM cells WHERE sku IN ? AND warehouse = ?) AS cells",
        }
    }

    /// Returns the partitions whose pages were taken.
    pub(crate) async fn append(&self, pages: Vec<NewPage>) -> Result<Vec<u16>, Error> {
        match self {
            Self::Postgres { appender, .. } => appender.append(pages).await,
            Self::Sqlite { writer, .. } => Ok(append::on_sqlite(writer, pages).await?),
        }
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

    /// A transaction that windows will wait for. PostgreSQL soon ends it if its node freezes.
    pub(crate) async fn begin_brief(&self) -> Result<Session, Error> {
        let Self::Postgres { writers, .. } = self else { return self.begin().await };
        let begin = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '2s'";
        Ok(Session::Postgres(bounded(Lease::begin(writers, begin)).await?))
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

    async fn writer(&self) -> Result<Session, Error> {
        Ok(match self {
            Self::Postgres { writers, .. } => Session::Postgres(Lease::from(writers).await?),
            Self::Sqlite { writer, .. } => Session::Sqlite(Handle::Plain(writer.acquire().await?)),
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
        self.write(vec![Sheet::of(table, rows)]).await
    }

    /// No two sheets may have the same row.
    pub(crate) async fn write(&mut self, mut sheets: Vec<Sheet>) -> Result<(), Error> {
        sheets.retain(|sheet| !sheet.is_empty());
        match self {
            Self::Postgres(lease) => {
                for Sheet { table, copy, .. } in sheets.extract_if(.., |sheet| sheet.copy.is_some()).collect::<Vec<_>>()
                {
                    lease.is_out_of_step = true;
                    bounded(postgres::copy(lease.connection(), table, &copy.unwrap_or_default())).await?;
                    lease.is_out_of_step = false;
                }
                if !sheets.is_empty() {
                    bounded(postgres::insert(lease.connection(), &sheets)).await?;
                }
            }
            Self::Sqlite(handle) => {
                for Sheet { table, rows, .. } in sheets {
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
