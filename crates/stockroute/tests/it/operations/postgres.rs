//! PostgreSQL as operators set it up: isolation levels, poolers and TLS.

use std::{fs, process::Command};

use futures_util::future::join_all;
use serde_json::json;
use stockroute_testkit::{Api, Node, PgBouncer, Postgres, eventually};
use tempfile::TempDir;

use super::site::{Database, POSTGRES, SPLIT, Site, succeed};
use crate::PROGRAM;

/// Each node takes 40 orders from eight customers, and no request is repeated.
async fn sell_on_two_nodes(site: &Site) {
    let mut other = site.other_node();
    other.restart().await;
    let buy = async |api: &Api| {
        for _ in 0..5 {
            api.step(&api.hold(SPLIT).await.ok(), "confirm", json!({})).await.ok();
        }
    };
    join_all([&site.node.api, &other.api].repeat(8).into_iter().map(buy)).await;
    site.expect_orders(0, 80).await;
}

#[tokio::test]
async fn two_nodes_sell_whatever_the_default_isolation_level() {
    for level in ["repeatable read", "serializable"] {
        let site = Site::new(Database::Postgres, &[]);
        let name = site.sql("SELECT current_database()");
        site.sql(&format!("ALTER DATABASE {name} SET default_transaction_isolation = '{level}'"));
        sell_on_two_nodes(&site.stocked().await).await;
    }
}

fn site_behind(pooler: &PgBouncer) -> Site {
    let mut site = Site::new(Database::Postgres, &[]);
    site.node.set("database-url", &site.ledger.replace(&format!(":{}/", POSTGRES.port), &format!(":{}/", pooler.port)));
    site
}

#[tokio::test]
async fn pgbouncer_works_in_session_mode() {
    let pooler = PgBouncer::start(&POSTGRES, "session");
    sell_on_two_nodes(&site_behind(&pooler).stocked().await).await;
}

#[tokio::test]
async fn pgbouncer_in_another_mode_is_refused_with_the_reason() {
    for mode in ["transaction", "statement"] {
        let pooler = PgBouncer::start(&POSTGRES, mode);
        let said = site_behind(&pooler).node.refusal().await;
        assert!(said.contains("behind a pooler in transaction or statement mode"), "{said}");
    }
}

#[tokio::test]
async fn a_url_that_cannot_be_honoured_is_refused_with_the_reason() {
    let (port, url) = (POSTGRES.port, POSTGRES.url("postgres"));
    for (url, reason) in [
        (format!("postgres://postgres@127.0.0.1:{port},127.0.0.1:{port}/postgres"), "several hosts"),
        (format!("{url}?host=127.0.0.1,127.0.0.1"), "several hosts"),
        (format!("{url}?channel_binding=require"), "channel_binding=require"),
    ] {
        let said = Node::new(PROGRAM, &[("database-url", &url)]).refusal().await;
        assert!(said.contains(reason), "{said}");
    }
}

#[tokio::test]
async fn a_node_that_freezes_while_it_appends_stops_no_other_nodes_sales() {
    let mut site = Site::open(Database::Postgres, &[]).await;
    let mut other = site.other_node();
    other.set("database-url", &format!("{}?application_name=frozen", site.ledger));
    other.restart().await;
    let freeze = site.freeze_ledger();
    other.api.hold(SPLIT).await.ok();
    let sessions = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() \
                    AND application_name = 'frozen' AND query LIKE 'WITH moved%'";
    let is_waiting = format!("{sessions} AND wait_event_type = 'Lock'");
    eventually("its append waits", async || (site.sql(&is_waiting) == "1").then_some(())).await;
    other.process().signal(stockroute_testkit::Signal::STOP);
    drop(freeze);

    // An append is one statement, which the server commits with no further word from the node.
    let has_ended = format!("{sessions} AND state = 'idle'");
    eventually("its append has ended", async || (site.sql(&has_ended) == "1").then_some(())).await;
    site.node.ready().await;
    site.sell(SPLIT).await.ok();
}

const LEAF: &str = "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
const NEW_KEY: &str = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost";

struct Certificates(TempDir);

impl Certificates {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn openssl(&self, arguments: &str) {
        succeed(Command::new("openssl").args(arguments.split_whitespace()).current_dir(&self.0));
    }

    fn sign_itself(&self, name: &str, extensions: &str) {
        self.openssl(&format!("req -x509 {NEW_KEY} {extensions} -keyout {name}.key -out {name}.crt"));
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    /// It takes only TLS, and shows `server.crt`.
    fn server(&self) -> Postgres {
        fs::write(self.path("hba"), "hostssl all all 127.0.0.1/32 trust\n").unwrap();
        ["", "server.key", "server.crt", "hba"].iter().for_each(|name| Postgres::give(self.path(name).as_ref()));
        let files = [("ssl_key_file", "server.key"), ("ssl_cert_file", "server.crt"), ("hba_file", "hba")];
        let [key, certificate, hba] = files.map(|(setting, name)| format!("{setting}={}", self.path(name)));
        Postgres::start(&["ssl=on", &key, &certificate, &hba])
    }

    fn node(&self, server: &Postgres, root: &str) -> Node {
        let url = format!("{}?sslmode=verify-full&sslrootcert={}", server.url("postgres"), self.path(root));
        Node::new(PROGRAM, &[("database-url", &url)])
    }
}

#[tokio::test]
async fn postgres_is_reached_over_tls_and_its_certificate_is_checked() {
    let certificates = Certificates::new();
    certificates.sign_itself("server", LEAF);
    certificates.sign_itself("stranger", LEAF);
    let postgres = certificates.server();
    assert!(certificates.node(&postgres, "stranger.crt").refusal().await.contains("certificate"));

    let mut node = certificates.node(&postgres, "server.crt");
    node.restart().await;
    node.api.warehouse("east", "08817", 100, &[("A", 3)]).await;
    assert_eq!(node.api.levels("east", "A").await, [3, 0, 0]);
    node.api.get("/v1/reservations").await.ok();
    assert_eq!(postgres.sql("postgres", "SELECT on_hand FROM cells"), "3");
}

#[tokio::test]
async fn a_certificate_that_libpq_takes_and_we_cannot_is_refused_with_the_cure() {
    let certificates = Certificates::new();
    certificates.sign_itself("server", "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:TRUE");
    let said = certificates.node(&certificates.server(), "server.crt").refusal().await;
    assert!(said.contains("issue it with CA:FALSE"), "{said}");

    // Newer releases of OpenSSL write version 1 only when they are told to.
    let certificates = Certificates::new();
    let help = Command::new("openssl").args(["req", "-help"]).output().unwrap();
    let has_flag = [help.stdout, help.stderr].iter().any(|text| String::from_utf8_lossy(text).contains("-x509v1"));
    certificates.sign_itself("server", if has_flag { "-config /dev/null -x509v1" } else { "-config /dev/null" });
    let server = certificates.server();
    let said = Node::new(PROGRAM, &[("database-url", &server.url("postgres"))]).refusal().await;
    assert!(said.contains("must be X.509 version 3"), "{said}");
}
