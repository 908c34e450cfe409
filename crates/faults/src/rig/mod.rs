//! The installation: two nodes, Redis and PostgreSQL, with a proxy on every connection between them.

mod cluster;
mod fault;
mod ledger;

use std::time::Duration;

use stockroute_testkit::{ADMIN_KEY, Api, Cluster, Node, PATIENCE, Postgres, Proxy, RedisServer};
use tokio::time::{Instant, sleep};

pub use self::fault::Fault;
pub(crate) use self::fault::Injury;
use crate::Options;

/// Nothing is synced, but every write reaches the file before its reply, so killing the process loses none.
const ONE_REDIS: [&str; 2] = ["appendonly yes", "appendfsync no"];
const CLUSTER: [&str; 3] =
    ["cluster-node-timeout 3000", "cluster-replica-validity-factor 0", "cluster-allow-replica-migration no"];

pub struct Rig {
    pub nodes: [Node; 2],
    pub redis: Vec<RedisServer>,
    postgres: Postgres,
    /// One for each node.
    to_nodes: [Proxy; 2],
    to_postgres: [Proxy; 2],
    /// One for each node, or on a cluster one for each server.
    to_redis: Vec<Proxy>,
    /// What a single Redis held some faults ago.
    snapshot: Vec<u8>,
}

impl Rig {
    pub(crate) async fn start(options: &Options) -> Self {
        // Frequent checkpoints keep the recovery from a crash short.
        let postgres = Postgres::start(&["max_wal_size=64MB"]);
        let to_postgres = [Proxy::to(postgres.port).await, Proxy::to(postgres.port).await];
        let redis =
            if options.cluster { Cluster::start(3, 1, &CLUSTER).servers } else { vec![RedisServer::start(&ONE_REDIS)] };
        let mut to_redis = Vec::new();
        for server in redis.iter().cycle().take(redis.len().max(2)) {
            to_redis.push(Proxy::to(server.port).await);
        }
        let nodes = [0, 1].map(|index| {
            let mut node = Node::new(options.upgrade_from.as_ref().unwrap_or(&options.program), &[]);
            node.set("redis-url", &format!("redis://127.0.0.1:{}", to_redis[index].port));
            node.set("database-url", &format!("postgres://postgres@127.0.0.1:{}/postgres", to_postgres[index].port));
            options.partitions.inspect(|count| node.set("partitions", &count.to_string()));
            node
        });
        let to_nodes = [Proxy::to(nodes[0].port).await, Proxy::to(nodes[1].port).await];
        let snapshot = if options.cluster { Vec::new() } else { redis[0].snapshot() };
        let mut rig = Self { nodes, redis, postgres, to_nodes, to_postgres, to_redis, snapshot };
        if options.cluster {
            rig.announce_proxies().await;
        }
        rig.nodes.iter_mut().for_each(Node::launch);
        rig.serves().await.unwrap();
        rig
    }

    /// Runs SQL on the ledger, and gives its rows as lines.
    pub fn sql(&self, sql: &str) -> String {
        self.postgres.sql("postgres", sql)
    }

    /// The servers that hold stock and are no replicas.
    pub fn primaries(&self) -> impl Iterator<Item = &RedisServer> {
        self.redis.iter().filter(|server| cluster::is_primary(server))
    }

    /// The nodes as clients reach them.
    pub(crate) fn front_doors(&self) -> [Api; 2] {
        self.to_nodes.each_ref().map(|proxy| Api::new(&format!("http://127.0.0.1:{}", proxy.port), ADMIN_KEY))
    }

    /// Waits until each node is ready and its journals have reached the ledger, or says why one never was.
    pub(crate) async fn serves(&mut self) -> Result<(), String> {
        let began = Instant::now();
        for (index, node) in self.nodes.iter_mut().enumerate() {
            loop {
                if let Some(status) = node.process().exit_status() {
                    return Err(format!("node {index} stopped with {status}: {:?}", node.log().lines().last()));
                }
                let health = node.api.get("/readyz").try_send().await.map(|reply| reply.body);
                if health.as_ref().is_ok_and(|body| body["status"] == "ok") && reaches_ledger(&node.api).await {
                    break;
                }
                if began.elapsed() > PATIENCE {
                    return Err(format!("node {index} does not serve: {health:?}"));
                }
                sleep(Duration::from_millis(40)).await;
            }
        }
        Ok(())
    }

    fn is_cluster(&self) -> bool {
        self.redis.len() > 1
    }
}

/// A search is answered from the ledger and shows every hold, so when one succeeds the ledger has all that came before.
pub(crate) async fn reaches_ledger(api: &Api) -> bool {
    api.get("/v1/reservations?reference=none").try_send().await.is_ok_and(|reply| reply.status == 200)
}
