//! PostgreSQL's connections are all in use, or have gone silent.

use std::net::TcpListener;

use stockroute_testkit::{Node, Postgres, Proxy, eventually};
use tokio::task::JoinSet;

use super::site::{Database, SPLIT, Site};
use crate::PROGRAM;

/// The connections that a node opens for reading.
const READERS: usize = 10;

/// A node whose every reader waits for a lock, in the middle of a search.
struct Jam {
    site: Site,
    searches: JoinSet<()>,
    proxy: Proxy,
    postgres: Postgres,
}

#[tokio::test]
async fn slow_searches_do_not_stop_a_durable_step() {
    let jam = Jam::begin().await;
    jam.site.adjust("east", &[("A", 1)]).key("more").until_answered().await.ok();
    assert!(waiting(&jam.postgres) >= READERS, "the searches had ended");
}

#[tokio::test]
async fn connections_to_the_ledger_that_went_silent_are_replaced() {
    let Jam { site, mut searches, proxy, postgres } = Jam::begin().await;
    proxy.lose_replies();
    postgres.sql("postgres", "ROLLBACK PREPARED 'lock'");
    eventually("every answer is lost", async || (proxy.silent_connections() >= READERS).then_some(())).await;
    proxy.mend_for_new_connections();
    searches.shutdown().await;

    site.sell(SPLIT).key("sale").until_answered().await.ok();
    assert_eq!(site.all("/v1/reservations").await.len(), 1);
}

#[tokio::test]
async fn a_database_that_never_answers_ends_the_start() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("postgres://postgres@{}/postgres", silent.local_addr().unwrap());
    let refusal = Node::new(PROGRAM, &[("database-url", &url)]).refusal().await;
    assert!(refusal.contains("--database-url") && refusal.contains("did not answer"), "{refusal}");
}

#[tokio::test]
async fn a_sqlite_file_in_a_missing_folder_is_named() {
    let refusal = Node::new(PROGRAM, &[("database-url", "sqlite://nowhere/ledger.db")]).refusal().await;
    assert!(refusal.contains("the folder of nowhere/ledger.db: No such file"), "{refusal}");
}

impl Jam {
    async fn begin() -> Self {
        let postgres = Postgres::start(&["max_prepared_transactions=1"]);
        let (mut site, proxy) = (Site::new(Database::Sqlite, &[]), Proxy::to(postgres.port).await);
        site.node.set("database-url", &format!("postgres://postgres@127.0.0.1:{}/postgres", proxy.port));
        let site = site.stocked().await;

        site.catch_up().await;
        postgres.sql("postgres", "BEGIN; LOCK TABLE reservations; PREPARE TRANSACTION 'lock'");
        let mut searches = JoinSet::new();
        for _ in 0..4 * READERS {
            let search = site.get("/v1/reservations");
            searches.spawn(async move { drop(search.until_answered().await) });
        }
        eventually("every reader waits", async || (waiting(&postgres) >= READERS).then_some(())).await;
        Self { site, searches, proxy, postgres }
    }
}

fn waiting(postgres: &Postgres) -> usize {
    postgres.sql("postgres", "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'relation'").parse().unwrap()
}
