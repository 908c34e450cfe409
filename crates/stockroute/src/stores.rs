//! From flags to open stores.

use std::{fs::File, path::PathBuf};

use anyhow::{Context, Result};
use stockroute_ledger::Ledger;
use stockroute_reservation::Redis;

use crate::{data_folder::DataFolder, private_redis::PrivateRedis};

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
    pub(crate) async fn open(&self) -> Result<(Redis, Ledger, Hosted)> {
        let folder = || DataFolder::open(&self.data_dir);
        let in_use =
            || format!("another Stockroute is using {}; stop it, or give another --data-dir", self.data_dir.display());
        let needs_folder = self.redis_url.is_none() || self.database_url.is_none();
        let lock = needs_folder.then(|| folder()?.lock()?.with_context(in_use)).transpose()?;

        let ledger = match &self.database_url {
            Some(url) => Ledger::open(url).await.context("--database-url")?,
            None => Ledger::open_file(&folder()?.join("ledger.db")).await.context("the ledger in the data folder")?,
        };
        let (private, redis) = match &self.redis_url {
            Some(url) => (None, Redis::connect(url).await.context("--redis-url")?),
            None => PrivateRedis::start(&folder()?).await.map(|(private, redis)| (Some(private), redis))?,
        };
        Ok((redis, ledger, Hosted { redis: private, _lock: lock }))
    }
}

impl Hosted {
    pub(crate) async fn close(self) {
        if let Some(redis) = self.redis {
            redis.stop().await;
        }
    }
}
