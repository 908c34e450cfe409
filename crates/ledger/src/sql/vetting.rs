//! Refuses at the start, with the reason, a PostgreSQL that would fail later or be less safe than its URL says.

use std::time::Duration;

use sqlx::{
    Connection, Executor, PgConnection, Row,
    postgres::{PgConnectOptions, PgSslMode},
};
use tokio::time::timeout;

use crate::Error;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Other clients of a pooler can hide it from one look.
const LOOKS_FOR_A_POOLER: usize = 8;

const SEVERAL_HOSTS: &str = "its URL has several hosts, and only one can be used: give a name that follows the primary";
const POOLER: &str = "it is behind a pooler in transaction or statement mode, which would lose each session's \
    settings, among them the one that makes a commit durable: use session mode, or connect directly";
/// What the TLS library says, and what to do about it.
const CERTIFICATE_ADVICE: [(&str, &str); 3] = [
    ("UnsupportedCertVersion", "the server's certificate must be X.509 version 3, so issue it with a subjectAltName"),
    ("CaUsedAsEndEntity", "the server's certificate is marked as an authority's, so issue it with CA:FALSE"),
    ("UnknownIssuer", "give the certificate of its authority as sslrootcert"),
];

pub(super) fn address(url: &str) -> Result<PgConnectOptions, Error> {
    let (place, query) = url.split_once('?').unwrap_or((url, ""));
    let authority = place.split('/').nth(2).unwrap_or_default();
    if authority.rsplit('@').next().is_some_and(|hosts| hosts.contains(',')) {
        return Err(Error::Failed(SEVERAL_HOSTS.into()));
    }
    for (name, value) in url::form_urlencoded::parse(query.as_bytes()) {
        match (&*name, &*value) {
            ("host" | "hostaddr" | "port", list) if list.contains(',') => {
                return Err(Error::Failed(SEVERAL_HOSTS.into()));
            }
            ("channel_binding" | "gssencmode", "require") => {
                let advice = "which is not supported: remove it, and use sslmode=verify-full";
                return Err(Error::Failed(format!("its URL has {name}=require, {advice}")));
            }
            _ => {}
        }
    }
    let address: PgConnectOptions = url.parse()?;
    if matches!(address.get_ssl_mode(), PgSslMode::VerifyCa) {
        tracing::warn!("sslmode=verify-ca accepts any name from any of the system's authorities: use verify-full");
    }
    // PgBouncer refuses this parameter, and PostgreSQL's own default loses no digit.
    Ok(address.extra_float_digits(None))
}

/// A pool would report only a timeout. A connection of its own says why it failed.
pub(super) async fn first_connection(address: &PgConnectOptions) -> Result<PgConnection, Error> {
    let vetted = async {
        let (mut first, mut second) = (connect(address).await?, connect(address).await?);
        if share_sessions(&mut first, &mut second).await? {
            return Err(Error::Failed(POOLER.into()));
        }
        second.close().await?;
        let encoding: String = first.fetch_one("SHOW server_encoding").await?.try_get(0)?;
        if encoding != "UTF8" {
            return Err(Error::Failed(format!("its encoding is {encoding}, which cannot hold every SKU: use UTF8")));
        }
        if first.fetch_one("SHOW transaction_read_only").await?.try_get::<&str, _>(0)? == "on" {
            return Err(Error::Failed("it is read-only, as a standby is: give the address of the primary".into()));
        }
        Ok(first)
    };
    timeout(CONNECT_TIMEOUT, vetted).await.map_err(|_| Error::silent())?
}

async fn connect(address: &PgConnectOptions) -> Result<PgConnection, Error> {
    PgConnection::connect_with(address).await.map_err(|error| {
        let said = error.to_string();
        let advice = CERTIFICATE_ADVICE.iter().find(|(words, _)| said.contains(words));
        advice.map_or_else(|| error.into(), |(_, advice)| Error::Failed(format!("{said}: {advice}")))
    })
}

/// Whether a connection changes its server process between statements, or has the other's.
async fn share_sessions(first: &mut PgConnection, second: &mut PgConnection) -> sqlx::Result<bool> {
    let own = server_process(first).await?;
    for _ in 0..LOOKS_FOR_A_POOLER {
        if server_process(second).await? == own || server_process(first).await? != own {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The statement is not prepared, as such a pooler could make that fail first.
async fn server_process(connection: &mut PgConnection) -> sqlx::Result<i32> {
    connection.fetch_one("SELECT pg_backend_pid()").await?.try_get(0)
}
