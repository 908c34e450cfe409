//! How each database takes the projection's windows.

use super::{
    Database, Handle, Query, Session,
    borrowed::{Borrowed, bounded},
    values,
};
use crate::Error;

/// About a second of orders. It bounds the memory that a window takes.
const POSTGRES_WINDOW_BYTES: u64 = 8 << 20;
/// A few hundred orders, because sales wait while SQLite writes a window.
const SQLITE_WINDOW_BYTES: u64 = 320 << 10;
/// From here on, `COPY` and three connections save more than their round trips cost.
const LARGE_WINDOW_BYTES: u64 = 64 << 10;

impl Database {
    /// A window takes as many pages as fit in this many bytes, and at least one.
    pub(crate) fn window_bytes(&self) -> u64 {
        match self {
            Self::Postgres { .. } => POSTGRES_WINDOW_BYTES,
            Self::Sqlite { .. } => SQLITE_WINDOW_BYTES,
        }
    }

    /// Whether a window is written on several connections, and with `COPY`.
    pub(crate) fn is_large_window(&self, bytes: u64) -> bool {
        matches!(self, Self::Postgres { .. }) && bytes >= LARGE_WINDOW_BYTES
    }

    /// A connection for a window's reads.
    pub(crate) async fn projector(&self) -> Result<Session, Error> {
        Ok(match self {
            Self::Postgres { projectors, .. } => Session::Postgres(Borrowed::from(projectors).await?),
            Self::Sqlite { readers, .. } => Session::Sqlite(Handle::Plain(readers.acquire().await?)),
        })
    }

    /// A transaction that [`Self::end_sessions_of`] can find.
    pub(crate) async fn begin_window(&self, ticket: i64) -> Result<Session, Error> {
        let Self::Postgres { projectors, .. } = self else { return self.begin().await };
        let begin = format!("BEGIN; SET LOCAL application_name = '{}'", session_name(ticket));
        Ok(Session::Postgres(bounded(Borrowed::begin(projectors, &begin)).await?))
    }

    /// Ends the transactions that were begun with a ticket. Those of another role are left to their timeouts, and SQLite
    /// has no way to end one.
    pub(crate) async fn end_sessions_of(&self, ticket: i64) -> Result<(), Error> {
        if let Self::Postgres { .. } = self {
            let sql = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity \
                       WHERE application_name = ? AND datname = current_database() AND usename = current_user";
            self.urgent_rows(Query::new(sql, values![session_name(ticket).as_str()])).await?;
        }
        Ok(())
    }
}

impl Session {
    /// Commits without waiting for the disk. The next commit that does wait makes this one durable too.
    pub(crate) async fn commit_unflushed(mut self) -> Result<(), Error> {
        if let Self::Postgres(_) = self {
            self.execute(Query::new("SET LOCAL synchronous_commit = off", [])).await?;
        }
        self.commit().await
    }
}

fn session_name(ticket: i64) -> String {
    format!("stockroute window {ticket}")
}
