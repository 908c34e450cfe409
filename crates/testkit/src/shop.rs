use std::{ops::Deref, path::Path, sync::LazyLock};

use parking_lot::Mutex;

use crate::{Api, Cluster, Node, Postgres, RedisServer};

static POSTGRES: LazyLock<Postgres> = LazyLock::new(|| Postgres::start(&[]));
/// A cluster takes seconds to form, so tests pass theirs on.
static IDLE_CLUSTERS: Mutex<Vec<Cluster>> = Mutex::new(Vec::new());

/// An empty installation with one node, on the stores that `STOCKROUTE_TEST_STORES` names:
/// `sqlite` (the default), `postgres`, or `cluster` (three primaries, and PostgreSQL).
pub struct Shop {
    pub node: Node,
    _redis: Stock,
}

enum Stock {
    Server { _running: RedisServer },
    Cluster(Option<Cluster>),
}

impl Shop {
    pub async fn open(program: impl AsRef<Path>, settings: &[(&str, &str)]) -> Self {
        let stores = std::env::var("STOCKROUTE_TEST_STORES").unwrap_or("sqlite".into());
        let mut node = Node::new(program.as_ref(), settings);
        match stores.as_str() {
            "sqlite" => {
                let file = node.data_dir().with_file_name("ledger.db");
                node.set("database-url", &format!("sqlite://{}", file.display()));
            }
            "postgres" | "cluster" => node.set("database-url", &POSTGRES.url(&POSTGRES.create_database())),
            other => panic!("STOCKROUTE_TEST_STORES cannot be {other}"),
        }
        let redis = if stores == "cluster" {
            let idle = IDLE_CLUSTERS.lock().pop();
            let cluster = idle.unwrap_or_else(|| Cluster::start(3, 0, &[]));
            cluster.servers.iter().for_each(|server| server.run("FLUSHALL"));
            node.set("redis-url", &cluster.url());
            Stock::Cluster(Some(cluster))
        } else {
            let server = RedisServer::start(&[]);
            node.set("redis-url", &server.url());
            Stock::Server { _running: server }
        };
        node.restart().await;
        Self { node, _redis: redis }
    }

    /// Another node of the same installation. Drop it before the shop.
    pub async fn second_node(&self, program: impl AsRef<Path>) -> Node {
        let mut node = Node::new(program.as_ref(), &[]);
        node.settings.clone_from(&self.node.settings);
        node.set("listen", &format!("127.0.0.1:{}", node.port));
        node.restart().await;
        node
    }
}

impl Deref for Shop {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.node.api
    }
}

impl Drop for Stock {
    fn drop(&mut self) {
        if let Self::Cluster(cluster) = self {
            IDLE_CLUSTERS.lock().extend(cluster.take());
        }
    }
}
