//! The little that the two dialects force apart: connecting, binding, and writing many rows at once.
//!
//! Statements are assembled from this crate's constants alone; every value is bound.
//!
//! The futures are boxed. Otherwise each caller's would hold a copy of sqlx's, which is large to move and slow to compile.

mod append;
mod borrowed;
mod migration;
mod pools;
mod postgres;
mod query;
mod row;
mod sheet;
mod sqlite;
mod sqlite_file;
mod vetting;
mod windows;

use std::{path::Path, sync::Arc, time::Duration};

use futures_util::future::BoxFuture;
use sqlx::{
    PgPool, Sqlite, SqliteConnection, SqlitePool, Transaction, pool::PoolConnection, sqlite::SqliteConnectOptions,
};
use tokio::time::timeout;

use self::{
    append::AppendConnection,
    borrowed::{Borrowed, bounded},
};
pub(crate) use self::{
    append::NewPage,
    query::{Query, Table, Value, values},
    row::{Row, only, read_document},
    sheet::Sheet,
};
pub use self::{migration::Opener, sqlite_file::SqliteFile};
use crate::Error;

/// For reading one row by its key, while sales wait.
const URGENT_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(crate) enum Database {
    /// Slow searches may take every reader's connection, and sales must still be logged and projected.
    Postgres { appender: Arc<AppendConnection>, projectors: PgPool, writers: PgPool, readers: PgPool },
    /// SQLite has one writer at a time, so writers queue for one connection and readers never wait for them. The log
    /// has `urgent` readers of its own.
    Sqlite { writer: SqlitePool, readers: SqlitePool, urgent: SqlitePool },
}

pub(crate) enum Session {
    Postgres(Borrowed),
    Sqlite(Handle),
}

pub(crate) enum Handle {
    Plain(PoolConnection<Sqlite>),
    Transaction(Transaction<'static, Sqlite>),
}

impl Database {
    pub(crate) fn open(url: &str, opener: Opener) -> BoxFuture<'_, Result<Self, Error>> {
        Box::pin(async move {
            match url.split_once(':') {
                Some(("postgres" | "postgresql", _)) => {
                    let pools::Pools { appends, projectors, writers, readers } = pools::open(url, opener).await?;
                    Ok(Self::Postgres { appender: AppendConnection::new(appends).into(), projectors, writers, readers })
                }
                Some(("sqlite", _)) => Self::open_sqlite(url.parse()?, opener).await,
                _ => Err(Error::Url),
            }
        })
    }

    pub(crate) fn open_file(path: &Path, opener: Opener) -> BoxFuture<'_, Result<Self, Error>> {
        Box::pin(async move { Self::open_sqlite(SqliteConnectOptions::new().filename(path), opener).await })
    }

    pub(crate) async fn close(&self) {
        match self {
            Self::Postgres { appender, projectors, writers, readers } => {
                appender.close().await;
                projectors.close().await;
                readers.close().await;
                writers.close().await;
            }
            Self::Sqlite { writer, readers, urgent } => {
                urgent.close().await;
                readers.close().await;
                writer.close().await;
            }
        }
    }

    pub(crate) fn rows(&self, query: Query) -> BoxFuture<'_, Result<Vec<Row>, Error>> {
        Box::pin(async move {
            let mut session = match self {
                Self::Postgres { readers, .. } => Session::Postgres(Borrowed::from(readers).await?),
                Self::Sqlite { readers, .. } => Session::Sqlite(Handle::Plain(readers.acquire().await?)),
            };
            session.rows(query).await
        })
    }

    /// Reads a `GROUP BY` that makes few groups of many rows. PostgreSQL expects many groups, and would sort the rows
    /// on disk, which takes three times as long as hashing them.
    pub(crate) fn grouped_rows(&self, query: Query) -> BoxFuture<'_, Result<Vec<Row>, Error>> {
        Box::pin(async move {
            let Self::Postgres { readers, .. } = self else { return self.rows(query).await };
            let begin = Borrowed::begin(readers, "BEGIN READ ONLY; SET LOCAL enable_sort = off");
            Session::Postgres(bounded(begin).await?).rows(query).await
        })
    }

    /// A short read for the log, which neither queues behind searches nor waits long in silence.
    pub(crate) fn urgent_rows(&self, query: Query) -> BoxFuture<'_, Result<Vec<Row>, Error>> {
        Box::pin(async move {
            let mut session = match self {
                Self::Postgres { writers, .. } => Session::Postgres(Borrowed::from(writers).await?),
                Self::Sqlite { urgent, .. } => Session::Sqlite(Handle::Plain(urgent.acquire().await?)),
            };
            timeout(URGENT_TIMEOUT, session.rows(query)).await.map_err(|_| Error::silent())?
        })
    }

    /// Runs one statement that writes, and returns how many rows it changed.
    pub(crate) fn execute(&self, query: Query) -> BoxFuture<'_, Result<u64, Error>> {
        Box::pin(async move { self.writer().await?.execute(query).await })
    }

    /// Runs one statement that writes and returns rows.
    pub(crate) fn write_rows(&self, query: Query) -> BoxFuture<'_, Result<Vec<Row>, Error>> {
        Box::pin(async move { self.writer().await?.rows(query).await })
    }

    /// What to select `FROM` for some cells of a warehouse, each found by its key. The values are their SKUs and the
    /// warehouse.
    pub(crate) fn named_cells(&self) -> &'static str {
        match self {
            // Given `IN`, PostgreSQL reads all of a warehouse that its statistics take to be small, as during an import.
            Self::Postgres { .. } => {
                "(SELECT DISTINCT unnest(?) AS name) AS named, \
                 LATERAL (SELECT * FROM cells WHERE warehouse = ? AND sku = name OFFSET 0) AS cells"
            }
            Self::Sqlite { .. } => "(SELECT * FROM cells WHERE sku IN ? AND warehouse = ?) AS cells",
        }
    }

    /// What to select `FROM` for a list of texts, each as a `name`. The value is the list.
    pub(crate) fn names(&self) -> &'static str {
        match self {
            Self::Postgres { .. } => "(SELECT unnest(?) AS name) AS named",
            Self::Sqlite { .. } => "(SELECT value AS name FROM (?)) AS named",
        }
    }

    pub(crate) async fn hidden_outage(&self) -> Option<crate::Outage> {
        let Self::Postgres { writers, .. } = self else { return None };
        pools::hidden_outage(writers).await
    }

    /// Returns the partitions whose pages were taken.
    pub(crate) fn append(&self, pages: Vec<NewPage>) -> BoxFuture<'_, Result<Vec<u16>, Error>> {
        Box::pin(async move {
            match self {
                Self::Postgres { appender, .. } => appender.append(pages).await,
                Self::Sqlite { writer, .. } => Ok(append::on_sqlite(writer, pages).await?),
            }
        })
    }

    /// A transaction that writes.
    pub(crate) fn begin(&self) -> BoxFuture<'_, Result<Session, Error>> {
        Box::pin(async move {
            Ok(match self {
                Self::Postgres { writers, .. } => Session::Postgres(bounded(Borrowed::begin(writers, "BEGIN")).await?),
                Self::Sqlite { writer, .. } => {
                    Session::Sqlite(Handle::Transaction(writer.begin_with("BEGIN IMMEDIATE").await?))
                }
            })
        })
    }

    /// A transaction that windows will wait for. PostgreSQL soon ends it if its node freezes.
    pub(crate) fn begin_brief(&self) -> BoxFuture<'_, Result<Session, Error>> {
        Box::pin(async move {
            let Self::Postgres { writers, .. } = self else { return self.begin().await };
            let begin = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '2s'";
            Ok(Session::Postgres(bounded(Borrowed::begin(writers, begin)).await?))
        })
    }

    /// A transaction that reads one moment.
    pub(crate) fn snapshot(&self) -> BoxFuture<'_, Result<Session, Error>> {
        Box::pin(async move {
            Ok(match self {
                Self::Postgres { readers, .. } => {
                    let begin = Borrowed::begin(readers, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
                    Session::Postgres(bounded(begin).await?)
                }
                Self::Sqlite { readers, .. } => Session::Sqlite(Handle::Transaction(readers.begin().await?)),
            })
        })
    }

    async fn open_sqlite(options: SqliteConnectOptions, opener: Opener) -> Result<Self, Error> {
        sqlite::open(options, opener).await.map(|sqlite::Pools { writer, readers, urgent }| Self::Sqlite {
            writer,
            readers,
            urgent,
        })
    }

    async fn writer(&self) -> Result<Session, Error> {
        Ok(match self {
            Self::Postgres { writers, .. } => Session::Postgres(Borrowed::from(writers).await?),
            Self::Sqlite { writer, .. } => Session::Sqlite(Handle::Plain(writer.acquire().await?)),
        })
    }
}

impl Session {
    pub(crate) fn rows(&mut self, query: Query) -> BoxFuture<'_, Result<Vec<Row>, Error>> {
        Box::pin(async move {
            Ok(match self {
                Self::Postgres(handle) => {
                    let rows = bounded(postgres::bind(query).fetch_all(handle.connection())).await?;
                    rows.into_iter().map(Row::Postgres).collect()
                }
                Self::Sqlite(handle) => {
                    sqlite::bind(query)?.fetch_all(handle.connection()).await?.into_iter().map(Row::Sqlite).collect()
                }
            })
        })
    }

    pub(crate) fn execute(&mut self, query: Query) -> BoxFuture<'_, Result<u64, Error>> {
        Box::pin(async move {
            Ok(match self {
                Self::Postgres(handle) => {
                    bounded(postgres::bind(query).execute(handle.connection())).await?.rows_affected()
                }
                Self::Sqlite(handle) => sqlite::bind(query)?.execute(handle.connection()).await?.rows_affected(),
            })
        })
    }

    pub(crate) async fn insert(&mut self, table: &'static Table, rows: Vec<Vec<Value>>) -> Result<(), Error> {
        self.write(vec![Sheet::of(table, rows)]).await
    }

    /// No two sheets may have the same row.
    pub(crate) fn write(&mut self, mut sheets: Vec<Sheet>) -> BoxFuture<'_, Result<(), Error>> {
        Box::pin(async move {
            sheets.retain(|sheet| !sheet.is_empty());
            match self {
                Self::Postgres(borrowed) => {
                    for Sheet { table, copy, .. } in
                        sheets.extract_if(.., |sheet| sheet.copy.is_some()).collect::<Vec<_>>()
                    {
                        borrowed.is_out_of_step = true;
                        bounded(postgres::copy(borrowed.connection(), table, copy.unwrap_or_default())).await?;
                        borrowed.is_out_of_step = false;
                    }
                    if !sheets.is_empty() {
                        bounded(postgres::insert(borrowed.connection(), &sheets)).await?;
                    }
                }
                Self::Sqlite(handle) => {
                    for Sheet { table, rows, .. } in sheets {
                        sqlite::insert(handle.connection(), table, &rows).await?;
                    }
                }
            }
            Ok(())
        })
    }

    pub(crate) fn commit(self) -> BoxFuture<'static, Result<(), Error>> {
        Box::pin(async move {
            match self {
                Self::Postgres(borrowed) => bounded(borrowed.commit()).await,
                Self::Sqlite(Handle::Transaction(transaction)) => Ok(transaction.commit().await?),
                Self::Sqlite(Handle::Plain(_)) => Ok(()),
            }
        })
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
