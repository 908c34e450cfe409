//! From flags to open stores.

use std::{fs::File, path::PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{builder::RangedI64ValueParser, value_parser};
use stockroute_fulfillment::maintenance::Keep;
use stockroute_ledger::{Ledger, Opener};
use stockroute_reservation::{Matrix, Redis};

use crate::{
    data_folder::DataFolder,
    private_redis::{PrivateRedis, connect_when_loaded},
};

pub(crate) const LEDGER: &str = "ledger.db";

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct StoreFlags {
    /// Holds the private Redis, the SQLite ledger and the admin key, where those are not given
    #[arg(long, env = "STOCKROUTE_DATA_DIR", value_name = "DIR", default_value = "stockroute-data")]
    pub(crate) data_dir: PathBuf,

    /// A Redis, any node of a cluster, or redis+sentinel://HOST:PORT/NAME [default: a private Redis]
    #[arg(long, env = "STOCKROUTE_REDIS_URL", value_name = "URL", hide_env_values = true)]
    redis_url: Option<String>,

    /// A postgres:// or sqlite:// URL for the ledger [default: SQLite in the data folder]
    #[arg(long, env = "STOCKROUTE_DATABASE_URL", value_name = "URL", hide_env_values = true)]
    database_url: Option<String>,
}

/// What this process runs or holds for its stores.
pub(crate) struct Hosted {
    redis: Option<PrivateRedis>,
    _lock: Option<File>,
}

impl StoreFlags {
    /// For a node, which makes whatever is missing and must have the data folder to itself.
    pub(crate) async fn open(&self) -> Result<(Redis, Ledger, Hosted)> {
        let in_use =
            || format!("another Stockroute is using {}; stop it, or give another --data-dir", self.data_dir.display());
        let needs_folder = self.redis_url.is_none() || self.database_url.is_none();
        if self.redis_url.is_none() && self.database_url.is_some() {
            tracing::warn!("with no --redis-url this node has a Redis of its own, so no other may use its database");
        }
        let lock = needs_folder.then(|| self.folder()?.lock()?.with_context(in_use)).transpose()?;
        self.connect(lock, Opener::Node, None).await
    }

    /// For a command on an installation that exists, whether or not a node is running in the data folder.
    pub(crate) async fn visit(&self, keep: Option<Keep>) -> Result<(Redis, Ledger, Hosted)> {
        let absent =
            |what, flag| format!("{} has no {what}; check --data-dir, or give {flag}", self.data_dir.display());
        let has_ledger = self.data_dir.join(LEDGER).exists();
        ensure!(self.database_url.is_some() || has_ledger, absent("ledger", "--database-url"));
        let has_redis = has_ledger || self.data_dir.join("redis").exists();
        ensure!(self.redis_url.is_some() || has_redis, absent("private Redis", "--redis-url"));
        let lock = if self.redis_url.is_none() { self.folder()?.lock()? } else { None };
        self.connect(lock, Opener::Command, keep).await
    }

    /// Whoever has the folder's lock runs the private Redis. The ledger is opened last, as that may migrate it.
    async fn connect(&self, lock: Option<File>, opener: Opener, keep: Option<Keep>) -> Result<(Redis, Ledger, Hosted)> {
        let (private, redis) = match (&self.redis_url, &lock) {
            // A node waits for a Redis that is loading by itself, and says so meanwhile.
            (Some(url), _) if opener == Opener::Command => {
                (None, connect_when_loaded(url).await.context("--redis-url")?)
            }
            (Some(url), _) => (None, Redis::connect(url).await.context("--redis-url")?),
            (None, None) => (None, PrivateRedis::join(&self.folder()?).await?),
            (None, Some(_)) => {
                PrivateRedis::start(&self.folder()?, keep).await.map(|(own, redis)| (Some(own), redis))?
            }
        };
        let hosted = Hosted { redis: private, _lock: lock };
        match self.ledger(opener).await {
            Ok(ledger) => Ok((redis, ledger, hosted)),
            Err(error) => {
                hosted.close().await;
                Err(error)
            }
        }
    }

    async fn ledger(&self, opener: Opener) -> Result<Ledger> {
        match &self.database_url {
            Some(url) => Ledger::open_as(url, opener).await.context("--database-url"),
            None => Ledger::open_file_as(&self.folder()?.join(LEDGER), opener)
                .await
                .context("the ledger in the data folder"),
        }
    }

    fn folder(&self) -> Result<DataFolder> {
        DataFolder::open(&self.data_dir)
    }
}

impl Hosted {
    pub(crate) async fn close(self) {
        if let Some(redis) = self.redis {
            redis.stop().await;
        }
    }
}

/// Parses `--partitions`.
pub(crate) fn partition_count() -> RangedI64ValueParser<u16> {
    value_parser!(u16).range(1..=i64::from(Matrix::MAX_PARTITIONS))
}
