//! The connections to PostgreSQL: their settings, and when one is replaced.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use sqlx::{
    AssertSqlSafe, Connection, Executor, PgConnection, PgPool, pool::PoolConnectionMetadata, postgres::PgPoolOptions,
};
use tokio::time::{Instant, timeout};

use super::{Opener, migration, vetting};
use crate::{Error, Outage};

const WRITERS: u32 = 4;
const READERS: u32 = 10;
/// One for each group of tables.
const PROJECTORS: u32 = 3;
/// A connection that answered this recently is not asked whether it lives, which would cost each commit a round trip.
pub(super) const TRUSTED_FOR: Duration = Duration::from_millis(100);
/// How long a connection that may be read-only is used before another is tried.
const READ_ONLY_LIFE: Duration = Duration::from_millis(500);
const LOOK_TIMEOUT: Duration = Duration::from_secs(2);

/// Each statement must see what was committed before it. At a stricter level, two nodes' appends would fail each other.
const ISOLATION: &str = "SET default_transaction_isolation = 'read committed'";
/// The other settings of every connection:
/// - The timeouts free a frozen node's locks, and end a statement whose connection has been replaced.
/// - PostgreSQL keeps a statement's plan while a table grows, so even a small table must be read by its index.
/// - Where there is no index, that makes the plan look so costly that PostgreSQL would compile it. So `jit` is off.
/// - A commit must be on disk when it is acknowledged, whatever the server's default.
const SESSION: &str = "SET idle_in_transaction_session_timeout = '10s'; SET statement_timeout = '30s'; \
    SET DateStyle = ISO; SET enable_seqscan = off; SET jit = off; \
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";
/// An append has few rows. Planning it each time, or building a hash table for it, would take longer than running it.
/// It gives up on a lock before the sale that waits for it does, so that the cause can be named.
const APPENDER: &str = "SET plan_cache_mode = force_generic_plan; SET enable_hashjoin = off; \
    SET enable_mergejoin = off; SET lock_timeout = '5s'";

pub(super) struct Pools {
    pub(super) appends: PgPool,
    pub(super) projectors: PgPool,
    pub(super) writers: PgPool,
    pub(super) readers: PgPool,
}

/// When a new connection last turned out to be read-only.
///
/// Such a connection stays so after the address has gone back to a primary. It is not refused, as a pool would hide the
/// reason. It is used briefly, so that the server says what is wrong, and then replaced.
#[derive(Clone, Default)]
struct ReadOnlySeen(Arc<Mutex<Option<Instant>>>);

impl ReadOnlySeen {
    async fn check(&self, connection: &mut PgConnection) -> sqlx::Result<()> {
        if sqlx::query_scalar("SELECT current_setting('transaction_read_only')::boolean").fetch_one(connection).await? {
            *self.0.lock() = Some(Instant::now());
        }
        Ok(())
    }

    /// Whether it was opened no later than about then, and has had its time.
    fn outdates(&self, connection: &PoolConnectionMetadata) -> bool {
        connection.age > READ_ONLY_LIFE
            && self.0.lock().is_some_and(|seen| connection.age + READ_ONLY_LIFE >= seen.elapsed())
    }
}

pub(super) async fn open(url: &str, opener: Opener) -> Result<Pools, Error> {
    let address = vetting::address(url)?;
    let mut first = vetting::first_connection(&address).await?;
    first.execute(ISOLATION).await?;
    opener.check_postgres(&mut first).await?;
    // The migrator takes an advisory lock, so nodes that start together take turns.
    migration::POSTGRES.run_direct(None, &mut first, false).await?;
    first.close().await?;

    let read_only = ReadOnlySeen::default();
    let pool = |connections, settings: &'static [&'static str]| {
        let (noted, consulted) = (read_only.clone(), read_only.clone());
        PgPoolOptions::new()
            .max_connections(connections)
            .acquire_timeout(Duration::from_secs(2))
            .test_before_acquire(false)
            .after_connect(move |connection, _| {
                let read_only = noted.clone();
                Box::pin(async move {
                    connection.execute(AssertSqlSafe(settings.join("; "))).await?;
                    read_only.check(connection).await
                })
            })
            .before_acquire(move |connection, pooled| {
                let is_outdated = consulted.outdates(&pooled);
                Box::pin(async move {
                    Ok(!is_outdated && (pooled.idle_for < TRUSTED_FOR || connection.ping().await.is_ok()))
                })
            })
            .connect_lazy_with(address.clone())
    };
    Ok(Pools {
        appends: pool(1, &[ISOLATION, SESSION, APPENDER]),
        projectors: pool(PROJECTORS, &[ISOLATION, SESSION]),
        writers: pool(WRITERS, &[ISOLATION, SESSION]),
        readers: pool(READERS, &[ISOLATION, SESSION]),
    })
}

/// A pool keeps trying a server that has too many connections, and reports only that it timed out. A commit that waits
/// for a standby reports nothing at all.
pub(super) async fn hidden_outage(pool: &PgPool) -> Option<Outage> {
    let look = async {
        let mut connection = PgConnection::connect_with(&pool.connect_options()).await?;
        let sql = "SELECT EXISTS (SELECT FROM pg_stat_activity WHERE wait_event = 'SyncRep' \
                   AND query_start < now() - interval '1 s')";
        let is_waiting: bool = sqlx::query_scalar(sql).fetch_one(&mut connection).await?;
        connection.close().await.map(|()| is_waiting)
    };
    match timeout(LOOK_TIMEOUT, look).await.ok()? {
        Ok(is_waiting) => is_waiting.then_some(Outage::NoStandby),
        Err(error) => Error::from(error).outage().filter(|outage| *outage == Outage::Crowded),
    }
}
