//! Reads a Redis URL.

use redis::{
    Client, ConnectionAddr, ConnectionInfo, IntoConnectionInfo, RedisConnectionInfo, RedisResult, TlsCertificates,
    TlsMode,
    cluster::ClusterClientBuilder,
    sentinel::{SentinelClientBuilder, SentinelServerType},
};

use crate::ConnectError;

pub(crate) struct Address<'a> {
    url: &'a str,
    /// The only authority to trust, in place of the system's.
    authority: Option<TlsCertificates>,
}

/// The Sentinels that watch a primary, and how to log in to each kind of server.
pub(crate) struct Sentinels {
    addresses: Vec<ConnectionAddr>,
    username: Option<String>,
    password: Option<String>,
    primary_name: String,
    primary_login: RedisConnectionInfo,
    has_tls: bool,
    authority: Option<TlsCertificates>,
}

impl<'a> Address<'a> {
    pub(crate) fn parse(url: &'a str) -> Result<Self, ConnectError> {
        let read = |path: String| {
            if !url.starts_with("rediss") {
                return Err(ConnectError::url("ca_file is for TLS: begin the URL with rediss"));
            }
            let pem = std::fs::read(&path).map_err(|error| ConnectError::url(format!("ca_file {path}: {error}")))?;
            Ok(TlsCertificates { client_tls: None, root_cert: Some(pem) })
        };
        Ok(Self { url, authority: parameter(url, "ca_file").map(read).transpose()? })
    }

    pub(crate) fn server(&self) -> Result<Client, ConnectError> {
        let client = match self.authority.clone() {
            Some(authority) => Client::build_with_tls(self.url, authority),
            None => Client::open(self.url),
        };
        client.map_err(ConnectError::url)
    }

    pub(crate) fn cluster(&self) -> ClusterClientBuilder {
        self.authority.clone().into_iter().fold(ClusterClientBuilder::new([self.url]), ClusterClientBuilder::certs)
    }

    /// None if the URL is a server's.
    pub(crate) fn sentinels(&self) -> Result<Option<Sentinels>, ConnectError> {
        let Some((scheme, rest)) = self.url.split_once("+sentinel://") else { return Ok(None) };
        let (place, path) = rest.split_once('/').ok_or_else(|| ConnectError::url("name the primary: .../mymaster"))?;
        let (credentials, hosts) = place.rsplit_once('@').unwrap_or(("", place));
        let path = path.split_once('?').map_or(path, |(path, _)| path);
        let (name, database) = path.split_once('/').unwrap_or((path, "0"));

        let read = |rest: &str| -> Result<ConnectionInfo, _> {
            format!("{scheme}://{rest}").into_connection_info().map_err(ConnectError::url)
        };
        let addresses = hosts.split(',').map(|host| read(host).map(|sentinel| sentinel.addr().clone()));
        let primary = read(&format!("{credentials}@primary/{database}"))?;
        Ok(Some(Sentinels {
            addresses: addresses.collect::<Result<_, _>>()?,
            username: parameter(self.url, "sentinel_username"),
            password: parameter(self.url, "sentinel_password"),
            primary_name: name.into(),
            primary_login: primary.redis_settings().clone(),
            has_tls: matches!(primary.addr(), ConnectionAddr::TcpTls { .. }),
            authority: self.authority.clone(),
        }))
    }
}

impl Sentinels {
    /// Asks them which server is the primary now.
    pub(crate) async fn primary(&self) -> RedisResult<Client> {
        let login = &self.primary_login;
        let mut client =
            SentinelClientBuilder::new(self.addresses.clone(), &self.primary_name, SentinelServerType::Master)?
                .set_client_to_redis_db(login.db());
        if let Some(username) = login.username() {
            client = client.set_client_to_redis_username(username);
        }
        if let Some(password) = login.password() {
            client = client.set_client_to_redis_password(password);
        }
        if let Some(username) = &self.username {
            client = client.set_client_to_sentinel_username(username);
        }
        if let Some(password) = &self.password {
            client = client.set_client_to_sentinel_password(password);
        }
        if self.has_tls {
            client =
                client.set_client_to_redis_tls_mode(TlsMode::Secure).set_client_to_sentinel_tls_mode(TlsMode::Secure);
        }
        if let Some(authority) = &self.authority {
            client = client.set_client_to_redis_certificates(authority.clone());
            client = client.set_client_to_sentinel_certificates(authority.clone());
        }
        client.build()?.async_get_client().await
    }
}

fn parameter(url: &str, name: &str) -> Option<String> {
    let (_, query) = url.split_once('?')?;
    url::form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name).map(|(_, value)| value.into())
}
