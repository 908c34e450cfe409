//! One way to talk to a single Redis, a primary behind Sentinel, or a cluster.

use std::{sync::Arc, time::Duration};

use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use redis::{
    AsyncConnectionConfig, Client, Cmd, ErrorKind, InfoDict, RedisError, RedisResult, ServerErrorKind, Value,
    aio::MultiplexedConnection, cluster::ClusterClient, cluster_async::ClusterConnection,
};
use tokio::time::{Instant, sleep, timeout};

use crate::{
    ConnectError, Error,
    address::{Address, Sentinels},
    error::classify,
    vetting,
};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(4);

/// A connection that is made again, to whichever server is primary by then, after it fails.
pub struct Redis {
    target: Target,
    link: Mutex<Option<Arc<Link>>>,
    /// The last failure to connect, which those who waited for that try share.
    connecting: tokio::sync::Mutex<Option<(Instant, Error)>>,
}

enum Target {
    Server(Box<Client>),
    Sentinel(Box<Sentinels>),
    Cluster(Box<ClusterClient>),
}

enum Link {
    Server(MultiplexedConnection),
    Cluster(ClusterConnection),
}

impl Redis {
    /// Connects, and refuses a server that could not keep stock safe.
    ///
    /// The URL is `redis://`, `rediss://` or `unix://` for a server or any node of a cluster, or
    /// `redis+sentinel://[user:password@]host:port[,host:port]/name[/db]`. Its query may have `ca_file`, and for
    /// Sentinel, `sentinel_username` and `sentinel_password`.
    pub async fn connect(url: &str) -> Result<Self, ConnectError> {
        let address = Address::parse(url)?;
        let target = match address.sentinels()? {
            Some(sentinels) => Target::Sentinel(sentinels.into()),
            None => Target::Server(address.server()?.into()),
        };
        let mut redis = Self::to(target);
        let info: InfoDict = redis::from_redis_value(redis.run(&redis::cmd("INFO")).await?).map_err(Error::from)?;
        vetting::check_server(&info)?;
        redis.check_rights().await?;
        if info.get("cluster_enabled") == Some(1) {
            // The defaults wait for minutes; a caller would sooner hear that the outcome is unknown.
            let client = address
                .cluster()
                .connection_timeout(CONNECT_TIMEOUT)
                .response_timeout(RESPONSE_TIMEOUT)
                .overall_response_timeout(Some(RESPONSE_TIMEOUT))
                .retries(10)
                .min_retry_wait(10)
                .max_retry_wait(200);
            redis = Self::to(Target::Cluster(client.build().map_err(ConnectError::url)?.into()));
            redis.link().await?;
            // Every primary answers this. If one is down, the others still serve, so the start goes on.
            if let Ok(Value::Map(primaries)) = redis.run(&redis::cmd("INFO")).await {
                for (_, info) in primaries {
                    vetting::check_server(&redis::from_redis_value(info).map_err(Error::from)?)?;
                }
            }
        }
        Ok(redis)
    }

    /// Waits while a server that has just started reads its files. It takes connections then, but few commands.
    pub async fn until_loaded(&self) -> Result<(), Error> {
        loop {
            match self.run(&redis::cmd("PING")).await {
                Err(error) if error.is_loading() => sleep(Duration::from_millis(20)).await,
                answer => return answer.map(drop),
            }
        }
    }

    pub fn is_cluster(&self) -> bool {
        matches!(self.target, Target::Cluster(_))
    }

    /// Makes the next command look for the primary afresh. A cluster's nodes redirect by themselves.
    pub fn find_primary_again(&self) {
        if matches!(self.target, Target::Sentinel(_)) {
            *self.link.lock() = None;
        }
    }

    pub(crate) async fn run(&self, command: &Cmd) -> Result<Value, Error> {
        self.try_run(command).await?.map_err(|error| classify(&error))
    }

    /// The outer error means that nothing was sent. It is boxed, or each caller would compile the driver's future again.
    pub(crate) fn try_run<'a>(&'a self, command: &'a Cmd) -> BoxFuture<'a, Result<RedisResult<Value>, Error>> {
        Box::pin(async move {
            let link = self.link().await?;
            let result = match &*link {
                Link::Server(connection) => command.query_async(&mut connection.clone()).await,
                Link::Cluster(connection) => return Ok(command.query_async(&mut connection.clone()).await),
            };
            let is_lost = |error: &RedisError| {
                error.is_io_error()
                    || error.is_unrecoverable_error()
                    || error.kind() == ErrorKind::Server(ServerErrorKind::ReadOnly)
            };
            if result.as_ref().is_err_and(is_lost) {
                self.link.lock().take_if(|current| Arc::ptr_eq(current, &link));
            }
            Ok(result)
        })
    }

    fn to(target: Target) -> Self {
        Self { target, link: Mutex::default(), connecting: tokio::sync::Mutex::default() }
    }

    async fn link(&self) -> Result<Arc<Link>, Error> {
        if let Some(link) = self.link.lock().clone() {
            return Ok(link);
        }
        let asked = Instant::now();
        let mut failure = self.connecting.lock().await;
        if let Some(link) = self.link.lock().clone() {
            return Ok(link);
        }
        if let Some((_, error)) = failure.as_ref().filter(|(at, _)| *at > asked) {
            return Err(error.clone());
        }
        let cause = match timeout(2 * CONNECT_TIMEOUT, self.target.open()).await {
            Ok(Ok(link)) => return Ok(self.link.lock().insert(Arc::new(link)).clone()),
            Ok(Err(error)) => crate::error::words(&error),
            Err(_) => "connecting timed out".into(),
        };
        Err(failure.insert((Instant::now(), Error::Unreachable(cause))).1.clone())
    }
}

impl Target {
    async fn open(&self) -> RedisResult<Link> {
        let client = match self {
            Self::Server(client) => Client::clone(client),
            Self::Sentinel(sentinels) => sentinels.primary().await?,
            Self::Cluster(client) => return client.get_async_connection().await.map(Link::Cluster),
        };
        let config = AsyncConnectionConfig::new()
            .set_connection_timeout(Some(CONNECT_TIMEOUT))
            .set_response_timeout(Some(RESPONSE_TIMEOUT));
        client.get_multiplexed_async_connection_with_config(&config).await.map(Link::Server)
    }
}
