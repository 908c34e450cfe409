//! Which service to call, and with which key.

use std::{env, fs, path::PathBuf};

use url::{Host, Url};

use crate::admin_key::{self, header_text};
use crate::failure::{Exit, Failure};

#[derive(clap::Args)]
#[command(next_help_heading = "Client options")]
pub(crate) struct Settings {
    /// The service
    #[arg(long, global = true, env = "STOCKROUTE_URL", default_value = "http://127.0.0.1:8080", value_parser = url)]
    pub(crate) url: Url,

    /// An API key; prefer the variable, as others can read a flag [default: STOCKROUTE_ADMIN_KEY, or for a service on
    /// this computer the data folder's admin key]
    #[arg(long, global = true, env = "STOCKROUTE_KEY", hide_env_values = true)]
    key: Option<String>,

    /// The data folder of a service on this computer
    #[arg(long, global = true, env = "STOCKROUTE_DATA_DIR", value_name = "DIR", default_value = "stockroute-data")]
    data_dir: PathBuf,

    /// Print one JSON document in place of tables, and ask nothing
    #[arg(long, global = true)]
    pub(crate) json: bool,

    /// How long to repeat a request while the service is busy or the connection is lost
    #[arg(long, global = true, env = "STOCKROUTE_RETRY_SECONDS", value_name = "SECONDS", default_value_t = 60)]
    pub(crate) retry_seconds: u32,

    /// Makes the change happen once, however often the command is run [default: a new one]
    #[arg(long, global = true, value_name = "TEXT", value_parser = header_text)]
    pub(crate) idempotency_key: Option<String>,
}

impl Settings {
    /// An empty key is refused, so that a script whose variable is blank does not carry on as the admin.
    pub(crate) fn key(&self) -> Result<String, Failure> {
        let file = self.data_dir.join(admin_key::FILE);
        let missing = |why: String| Failure::new(Exit::Denied, format!("give --key or set STOCKROUTE_KEY{why}"));
        let key = match self.key.clone().or_else(|| env::var("STOCKROUTE_ADMIN_KEY").ok()) {
            Some(key) => key,
            None if self.is_loopback() => fs::read_to_string(&file).map_err(|error| {
                missing(format!(", as the admin key in {} cannot be read: {error}", file.display()))
            })?,
            None => return Err(missing("; the data folder's admin key is never sent to another computer".into())),
        };
        header_text(key.trim()).map_err(|why| Failure::new(Exit::Denied, format!("the key {why}")))
    }

    pub(crate) fn is_loopback(&self) -> bool {
        match self.url.host() {
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            host => host == Some(Host::Domain("localhost")),
        }
    }
}

fn url(text: &str) -> Result<Url, &'static str> {
    let is_plain = |url: &Url| url.query().is_none() && url.fragment().is_none() && !url.authority().contains('@');
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https") && is_plain(url));
    url.ok_or("must be like https://stock.example.com or http://127.0.0.1:8080")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_computer_counts_as_loopback() {
        let is_loopback = |text: &str| {
            let (url, data_dir) = (url(text).expect(text), PathBuf::new());
            Settings { url, key: None, data_dir, json: false, retry_seconds: 0, idempotency_key: None }.is_loopback()
        };
        for own in ["http://127.0.0.1:8080", "http://LOCALHOST", "https://[::1]:1"] {
            assert!(is_loopback(own), "{own}");
        }
        for other in ["http://192.0.2.1", "http://localhost.example", "http://127.0.0.1.example"] {
            assert!(!is_loopback(other), "{other}");
        }
    }
}
