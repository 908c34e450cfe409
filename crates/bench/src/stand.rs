//! A server on stores of its own, and what a round of load costs each of their processes.

use std::{
    path::PathBuf,
    process::Command,
    time::{Duration, Instant},
};

use serde_json::json;
use stockroute_testkit::{Api, Cluster, Node, Postgres, RedisServer};
use tokio::time::sleep;

use crate::{
    catalogue::Catalogue,
    load::{Generator, Pace, Tally, Work},
    usage,
};

/// The product and every baseline get the same settings. Each store flushes to disk before it answers.
const REDIS: [&str; 2] = ["appendonly yes", "appendfsync always"];
const POSTGRES: [&str; 4] = ["fsync=on", "shared_buffers=1GB", "min_wal_size=1GB", "max_wal_size=8GB"];
/// Of 16 MB each: more than a round writes.
const WAL_SEGMENTS: usize = 48;
/// Every node has a new setting after this long.
const SETTINGS_SPREAD: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Ledger {
    Postgres,
    Sqlite,
}

/// What the generator is pointed at.
pub trait Stand {
    fn connect(&self, connections: usize) -> impl Future<Output = Generator>;

    fn processes(&self) -> &Processes;

    /// Returns once every order that was answered counts.
    fn settle(&self) -> impl Future<Output = ()>;

    /// The holds that the store of record has had, and those of them that were sold, by its own count.
    fn recorded(&self) -> [u64; 2];
}

#[derive(Debug, Clone, Default)]
pub struct Processes {
    pub nodes: Vec<u32>,
    pub redis: Vec<u32>,
    pub postgres: Option<u32>,
}

/// How the product is installed.
#[derive(Debug, Clone, Copy)]
pub struct Layout {
    pub ledger: Ledger,
    pub nodes: usize,
    /// Of a cluster. With none, there is one Redis.
    pub primaries: Option<usize>,
}

pub struct Round {
    pub tally: Tally,
    /// Until the last order counted.
    pub elapsed: Duration,
    /// Of the nodes, Redis, PostgreSQL and the generator.
    pub cpu_microseconds: [f64; 4],
}

/// The `stockroute` program with its default settings, called with a checkout key.
pub struct Product {
    nodes: Vec<Node>,
    /// One server, or the primaries of a cluster.
    pub redis: Vec<RedisServer>,
    books: Books,
    key: String,
    processes: Processes,
}

/// The appends to the log so far, and the time of the PostgreSQL processes that made them. They take turns.
pub struct Appends {
    pub count: f64,
    pub microseconds: f64,
}

enum Books {
    Postgres(Postgres),
    Sqlite(PathBuf),
}

/// Reads a row as the databases' clients print it.
pub fn two_counts(row: &str) -> [u64; 2] {
    <[&str; 2]>::from(row.trim().split_once('|').unwrap()).map(|count| count.parse().unwrap())
}

pub fn redis() -> RedisServer {
    RedisServer::start(&REDIS)
}

/// A server that has run for a while reuses its log's files, where a new one stalls the disk to create each.
pub fn postgres() -> Postgres {
    let server = Postgres::start(&POSTGRES);
    let next = "SELECT pg_logical_emit_message(false, '', ''); SELECT pg_switch_wal();";
    server.sql("postgres", &format!("{} CHECKPOINT", next.repeat(WAL_SEGMENTS)));
    server
}

impl Round {
    pub async fn run(stand: &impl Stand, generator: &mut Generator, work: Work, pace: Pace, length: Duration) -> Self {
        let (before, began) = (stand.processes().cpu_microseconds(), Instant::now());
        let tally = generator.run(work, pace, length).await;
        stand.settle().await;
        let (elapsed, after) = (began.elapsed(), stand.processes().cpu_microseconds());
        Self { tally, elapsed, cpu_microseconds: std::array::from_fn(|index| after[index] - before[index]) }
    }

    pub fn per_second(&self) -> f64 {
        self.tally.completed() / self.elapsed.as_secs_f64()
    }
}

impl Processes {
    /// Of the nodes, Redis and PostgreSQL.
    pub fn megabytes(&self) -> [f64; 3] {
        self.each(usage::megabytes)
    }

    fn cpu_microseconds(&self) -> [f64; 4] {
        let [nodes, redis, postgres] = self.each(usage::cpu_microseconds);
        [nodes, redis, postgres, usage::own_cpu_microseconds()]
    }

    fn each(&self, measure: fn(u32) -> f64) -> [f64; 3] {
        [&self.nodes, &self.redis, self.postgres.as_slice()].map(|ids| ids.iter().copied().map(measure).sum())
    }
}

impl From<Ledger> for Layout {
    fn from(ledger: Ledger) -> Self {
        Self { ledger, nodes: 1, primaries: None }
    }
}

impl Product {
    pub async fn empty(layout: impl Into<Layout>) -> Self {
        let layout = layout.into();
        let mut redis =
            layout.primaries.map_or_else(|| vec![redis()], |count| Cluster::start(count, 0, &REDIS).servers);
        let mut nodes: Vec<_> = (0..layout.nodes).map(|_| Node::new(crate::program(), &[])).collect();
        let mut processes = Processes::default();
        let (books, database) = match layout.ledger {
            Ledger::Postgres => {
                let mut server = postgres();
                processes.postgres = Some(server.process().id());
                let url = server.url("postgres");
                (Books::Postgres(server), url)
            }
            Ledger::Sqlite => {
                let file = nodes[0].data_dir().with_file_name("ledger.db");
                let url = format!("sqlite://{}", file.display());
                (Books::Sqlite(file), url)
            }
        };
        for node in &mut nodes {
            node.set("redis-url", &redis[0].url());
            node.set("database-url", &database);
            node.restart().await;
            processes.nodes.push(node.process().id());
        }
        processes.redis.extend(redis.iter_mut().map(|server| server.process().id()));
        let key = nodes[0].api.as_role(json!({"role": "checkout"})).await.key;
        Self { nodes, redis, books, key, processes }
    }

    pub async fn stocked(layout: impl Into<Layout>, catalogue: Catalogue) -> Self {
        let product = Self::empty(layout).await;
        catalogue.put_network(product.admin()).await;
        catalogue.put_stock(product.admin()).await;
        if product.nodes.len() > 1 {
            sleep(SETTINGS_SPREAD).await;
        }
        product
    }

    pub fn admin(&self) -> &Api {
        &self.nodes[0].api
    }

    pub fn appends(&self) -> Appends {
        let Books::Postgres(server) = &self.books else { panic!("appends are measured on PostgreSQL") };
        let ids = server.sql("postgres", "SELECT pid FROM pg_stat_activity WHERE query LIKE 'WITH moved%'");
        assert!(!ids.is_empty(), "no connection appends");
        Appends {
            count: server.sql("postgres", "SELECT count(*) FROM journal_links").parse().unwrap(),
            microseconds: ids.lines().map(|id| usage::thread_microseconds(id.parse().unwrap())).sum(),
        }
    }
}

impl Stand for Product {
    async fn connect(&self, connections: usize) -> Generator {
        let ports: Vec<_> = self.nodes.iter().map(|node| node.port).collect();
        Generator::connect(&ports, &self.key, connections).await
    }

    fn processes(&self) -> &Processes {
        &self.processes
    }

    /// An order counts when the ledger's tables have it, and a search waits for just that.
    async fn settle(&self) {
        self.admin().get("/v1/reservations?limit=1").until_answered().await.ok();
    }

    fn recorded(&self) -> [u64; 2] {
        const COUNT: &str = "SELECT count(*), count(*) FILTER (WHERE status = 'confirmed') FROM reservations";
        let count = match &self.books {
            Books::Postgres(server) => server.sql("postgres", COUNT),
            Books::Sqlite(file) => {
                let output = Command::new("sqlite3").arg("-readonly").arg(file).arg(COUNT).output();
                String::from_utf8(output.expect("sqlite3 is installed").stdout).unwrap()
            }
        };
        two_counts(&count)
    }
}
