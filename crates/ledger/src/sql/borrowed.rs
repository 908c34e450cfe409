//! A connection borrowed from the PostgreSQL pool, whose place there is always given back.
//!
//! Before sqlx takes a connection back, it waits with no time limit for the server to answer. One that has gone silent,
//! as after a failover, would keep its place, and a pool of them would keep the node from the ledger. sqlx's own
//! transactions hide their connection, so these are begun and ended here.

use std::time::Duration;

use futures_util::future::BoxFuture;
use sqlx::{AssertSqlSafe, Executor, PgConnection, PgPool, Postgres, pool::PoolConnection};
use tokio::time::timeout;

use crate::Error;

/// A connection that has gone silent would otherwise hold its caller for as long as TCP takes to notice.
const STATEMENT_TIMEOUT: Duration = Duration::from_secs(30);
/// A connection that takes longer to come back is closed, and the pool opens another.
const RETURN_TIMEOUT: Duration = Duration::from_secs(2);

pub(crate) struct Borrowed {
    /// None only while it is dropped.
    connection: Option<PoolConnection<Postgres>>,
    is_in_transaction: bool,
    /// A `COPY` was cut short, after which sqlx would take one statement's answer for another's.
    pub(super) is_out_of_step: bool,
}

impl Borrowed {
    pub(super) fn from(pool: &PgPool) -> BoxFuture<'_, sqlx::Result<Self>> {
        Box::pin(async move {
            Ok(Self { connection: Some(pool.acquire().await?), is_in_transaction: false, is_out_of_step: false })
        })
    }

    /// The transaction is rolled back unless it is committed.
    pub(super) async fn begin(pool: &PgPool, statement: &str) -> sqlx::Result<Self> {
        let mut borrowed = Self::from(pool).await?;
        // Set first, as the caller may give up after the server has begun.
        borrowed.is_in_transaction = true;
        borrowed.connection().execute(AssertSqlSafe(statement)).await?;
        Ok(borrowed)
    }

    pub(super) async fn commit(mut self) -> sqlx::Result<()> {
        if self.is_in_transaction {
            self.connection().execute("COMMIT").await?;
            self.is_in_transaction = false;
        }
        Ok(())
    }

    pub(super) fn connection(&mut self) -> &mut PgConnection {
        self.connection.as_mut().expect("it is taken only on drop")
    }
}

impl Drop for Borrowed {
    fn drop(&mut self) {
        let Some(mut connection) = self.connection.take() else { return };
        if self.is_out_of_step {
            return drop(connection.detach());
        }
        let must_roll_back = self.is_in_transaction;
        tokio::spawn(async move {
            if must_roll_back && !matches!(timeout(RETURN_TIMEOUT, connection.execute("ROLLBACK")).await, Ok(Ok(_))) {
                drop(connection.detach());
            } else {
                let _ = timeout(RETURN_TIMEOUT, connection.return_to_pool()).await;
            }
        });
    }
}

/// Gives a statement on PostgreSQL a time limit.
pub(super) async fn bounded<T>(work: impl Future<Output = sqlx::Result<T>>) -> Result<T, Error> {
    Ok(timeout(STATEMENT_TIMEOUT, work).await.map_err(|_| Error::silent())??)
}
