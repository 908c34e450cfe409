//! One way to talk to a single Redis, a primary behind Sentinel, or a cluster.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use redis::{
    AsyncConnectionConfig, Client, Cmd, ConnectionAddr, ConnectionInfo, ErrorKind, InfoDict, IntoConnectionInfo,
    RedisError, RedisResult, ServerErrorKind, TlsMode, Value,
    aio::MultiplexedConnection,
    cluster::ClusterClient,
    cluster_async::ClusterConnection,
    sentinel::{Sentinel, SentinelNodeConnectionInfo},
};
use tokio::time::{Instant, timeout};
use url::Url;

use crate::{ConnectError, Error};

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
    Server(Client),
    Sentinel { sentinels: Vec<ConnectionInfo>, name: String, primary: SentinelNodeConnectionInfo },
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
    /// `redis+sentinel://[user:password@]host:port[,host:port]/name[/db][?sentinel_password=]`.
    pub async fn connect(url: &str) -> Result<Self, ConnectError> {
        let invalid = |error: RedisError| ConnectError::Url(error.to_string());
        let target = match url.split_once("+sentinel://") {
            Some((scheme, rest)) => sentinel_target(scheme, rest)?,
            None => Target::Server(Client::open(url).map_err(invalid)?),
        };
        let mut redis = Self::to(target);
        let info: InfoDict = redis::from_redis_value(redis.run(&redis::cmd("INFO")).await?).map_err(Error::from)?;
        vet(&info)?;
        if info.get("cluster_enabled") == Some(1) {
            // The defaults wait for minutes; a caller would sooner hear that the outcome is unknown.
            let client = ClusterClient::builder([url])
                .connection_timeout(CONNECT_TIMEOUT)
                .response_timeout(RESPONSE_TIMEOUT)
                .overall_response_timeout(Some(RESPONSE_TIMEOUT))
                .retries(10)
                .min_retry_wait(10)
                .max_retry_wait(200);
            redis = Self::to(Target::Cluster(client.build().map_err(invalid)?.into()));
            redis.link().await?;
            // Every primary answers this. If one is down, the others still serve, so the start goes on.
            if let Ok(Value::Map(primaries)) = redis.run(&redis::cmd("INFO")).await {
                for (_, info) in primaries {
                    vet(&redis::from_redis_value(info).map_err(Error::from)?)?;
                }
            }
        }
        Ok(redis)
    }

    pub fn is_cluster(&self) -> bool {
        matches!(self.target, Target::Cluster(_))
    }

    /// Makes the next command look for the primary afresh. A cluster's nodes redirect by themselves.
    pub fn find_primary_again(&self) {
        if matches!(self.target, Target::Sentinel { .. }) {
            *self.link.lock() = None;
        }
    }

    pub(crate) async fn run(&self, command: &Cmd) -> Result<Value, Error> {
        self.try_run(command).await?.map_err(|error| classify(&error))
    }

    /// The outer error means that nothing was sent.
    pub(crate) async fn try_run(&self, command: &Cmd) -> Result<RedisResult<Value>, Error> {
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
            Ok(Err(error)) => error.to_string(),
            Err(_) => "connecting timed out".into(),
        };
        Err(failure.insert((Instant::now(), Error::Unreachable(cause))).1.clone())
    }
}

impl Target {
    async fn open(&self) -> RedisResult<Link> {
        let client = match self {
            Self::Server(client) => client.clone(),
            Self::Sentinel { sentinels, name, primary } => {
                Sentinel::build(sentinels.clone())?.async_master_for(name, Some(primary)).await?
            }
            Self::Cluster(client) => return client.get_async_connection().await.map(Link::Cluster),
        };
        let config = AsyncConnectionConfig::new()
            .set_connection_timeout(Some(CONNECT_TIMEOUT))
            .set_response_timeout(Some(RESPONSE_TIMEOUT));
        client.get_multiplexed_async_connection_with_config(&config).await.map(Link::Server)
    }
}

fn vet(info: &InfoDict) -> Result<(), ConnectError> {
    let text = |field: &str| info.get::<String>(field).unwrap_or_default();
    let version = text("redis_version");
    if version.split('.').next().and_then(|major| major.parse::<u32>().ok()) < Some(7) {
        Err(ConnectError::TooOld(version))
    } else if text("redis_mode") == "sentinel" {
        Err(ConnectError::Url("that is a Sentinel: write redis+sentinel://host:port/name".into()))
    } else if text("maxmemory_policy") != "noeviction" {
        Err(ConnectError::Evicts(text("maxmemory_policy")))
    } else {
        Ok(())
    }
}

/// Only errors that a server gives before it runs a script prove that nothing was written.
pub(crate) fn classify(error: &RedisError) -> Error {
    match error.code() {
        Some("OOM") => Error::Full,
        Some("READONLY" | "LOADING" | "MASTERDOWN" | "BUSY" | "NOAUTH" | "MISCONF" | "NOREPLICAS") => {
            Error::Unreachable(error.to_string())
        }
        _ => Error::Unknown(error.to_string()),
    }
}

fn sentinel_target(scheme: &str, rest: &str) -> Result<Target, ConnectError> {
    let invalid = |error: &dyn std::fmt::Display| ConnectError::Url(error.to_string());
    let (authority, path) = rest.split_once('/').ok_or_else(|| invalid(&"name the primary: .../mymaster"))?;
    let (credentials, hosts) = authority.rsplit_once('@').unwrap_or(("", authority));
    let (path, query) = path.split_once('?').unwrap_or((path, ""));
    let (name, database) = path.split_once('/').unwrap_or((path, "0"));
    let password = url::form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == "sentinel_password");

    let sentinel = |host: &str| {
        let url = Url::parse(&format!("{scheme}://{host}")).map_err(|error| invalid(&error))?;
        let info = url.into_connection_info().map_err(|error| invalid(&error))?;
        Ok(match &password {
            Some((_, password)) => {
                info.clone().set_redis_settings(info.redis_settings().clone().set_password(password))
            }
            None => info,
        })
    };
    let sentinels = hosts.split(',').map(sentinel).collect::<Result<_, ConnectError>>()?;

    let settings = format!("{scheme}://{credentials}@primary/{database}").into_connection_info();
    let settings = settings.map_err(|error| invalid(&error))?;
    let mut primary =
        SentinelNodeConnectionInfo::default().set_redis_connection_info(settings.redis_settings().clone());
    if matches!(settings.addr(), ConnectionAddr::TcpTls { .. }) {
        primary = primary.set_tls_mode(TlsMode::Secure);
    }
    Ok(Target::Sentinel { sentinels, name: name.into(), primary })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_redis_older_than_seven_is_refused() {
        let vetted = |version| vet(&InfoDict::new(&format!("redis_version:{version}\nmaxmemory_policy:noeviction")));
        assert_eq!(vetted("6.2.14").unwrap_err().to_string(), "Redis 6.2.14 is too old: Stockroute needs 7.0 or later");
        assert!(vetted("7.0.0").is_ok() && vetted("10.1.0").is_ok());
    }
}
