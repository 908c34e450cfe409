//! A server on stores of its own, and what a round of load costs each of their processes.

use std::{
    path::PathBuf,
    process::Command,
    time::{Duration, Instant},
};

use serde_json::json;
use stockroute_testkit::{Api, Node, Postgres, RedisServer};
use tokio::time::sleep;

use crate::{
    catalogue::Catalogue,
    load::{Generator, Pace, Tally, Work},
    usage,
};

/// The product and every baseline get the same settings. Each store flushes to disk before it answers.
const REDIS: [&str; 2] = ["appendonly yes", "appendfsync always"];
const POSTGRES: [&str; 4] = ["fsync=on", "shared_buffers=1GB", "min_wal_size=1GB", "max_wal_size=8GB"];
/// Of 16 MB each: more than a trial writes.
const WAL_SEGMENTS: usize = 24;
const LEDGER_PATIENCE: Duration = Duration::from_secs(300);

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Ledger {
    Postgres,
    Sqlite,
}

/// What the generator is pointed at.
pub trait Stand {
    fn connect(&self, connections: usize) -> impl Future<Output = Generator>;

    fn processes(&self) -> Processes;

    /// Returns once every order that was answered counts.
    fn settle(&self) -> impl Future<Output = ()>;

    /// The holds that the store of record has had, and those of them that were sold, by its own count.
    fn recorded(&self) -> [u64; 2];
}

#[derive(Debug, Clone, Copy)]
pub struct Processes {
    pub node: u32,
    pub redis: Option<u32>,
    pub postgres: Option<u32>,
}

pub struct Round {
    pub tally: Tally,
    /// Until the last order counted.
    pub elapsed: Duration,
    /// Of the node, Redis, PostgreSQL and the generator.
    pub cpu_microseconds: [f64; 4],
}

/// The `stockroute` program with its default settings, called with a checkout key.
pub struct Product {
    node: Node,
    pub redis: RedisServer,
    books: Books,
    key: String,
    processes: Processes,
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
    /// Of the node, Redis and PostgreSQL.
    pub fn megabytes(self) -> [f64; 3] {
        self.each(usage::megabytes)
    }

    fn cpu_microseconds(self) -> [f64; 4] {
        let [node, redis, postgres] = self.each(usage::cpu_microseconds);
        [node, redis, postgres, usage::own_cpu_microseconds()]
    }

    fn each(self, measure: fn(u32) -> f64) -> [f64; 3] {
        [Some(self.node), self.redis, self.postgres].map(|id| id.map_or(0.0, measure))
    }
}

impl Product {
    pub async fn empty(ledger: Ledger) -> Self {
        let mut redis = redis();
        let mut node = Node::new(crate::program(), &[("redis-url", &redis.url())]);
        let (books, postgres) = match ledger {
            Ledger::Postgres => {
                let mut server = postgres();
                node.set("database-url", &server.url("postgres"));
                let id = server.process().id();
                (Books::Postgres(server), Some(id))
            }
            Ledger::Sqlite => (Books::Sqlite(node.data_dir().join("ledger.db")), None),
        };
        node.restart().await;
        let key = node.api.as_role(json!({"role": "checkout"})).await.key;
        let processes = Processes { node: node.process().id(), redis: Some(redis.process().id()), postgres };
        Self { node, redis, books, key, processes }
    }

    pub async fn stocked(ledger: Ledger, catalogue: Catalogue) -> Self {
        let product = Self::empty(ledger).await;
        catalogue.put_network(product.admin()).await;
        catalogue.put_stock(product.admin()).await;
        product
    }

    pub fn admin(&self) -> &Api {
        &self.node.api
    }
}

impl Stand for Product {
    async fn connect(&self, connections: usize) -> Generator {
        Generator::connect(self.node.port, &self.key, connections).await
    }

    fn processes(&self) -> Processes {
        self.processes
    }

    /// An order counts when the ledger has it.
    async fn settle(&self) {
        let began = Instant::now();
        loop {
            let status = self.admin().get("/v1/status").await.ok();
            if status["partitions"].as_array().unwrap().iter().all(|partition| partition["backlog_entries"] == 0) {
                return;
            }
            assert!(began.elapsed() < LEDGER_PATIENCE, "the ledger does not catch up: {status}");
            sleep(Duration::from_millis(5)).await;
        }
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
