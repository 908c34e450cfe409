//! How long an installation takes no orders after Redis loses its data.
//!
//! `scripts/bench rebuild [small|large] [sqlite|postgres]` runs a part.

#![allow(clippy::unwrap_used, reason = "a failure here should end the benchmark")]

use std::{
    process::Command,
    time::{Duration, Instant},
};

use clap::Parser;
use stockroute_bench::{percentile, program};
use stockroute_testkit::{Node, Postgres, RedisServer, Signal};

const SMALL_RUNS: u64 = 10;
const SMALL_SALES: u64 = 500;
const CELLS: u64 = 1_000_000;
const OPEN_RESERVATIONS: u64 = 100_000;
/// Each has an event, two movements, and a marker that has expired and is not yet pruned.
const FINISHED_RESERVATIONS: u64 = 500_000;

struct Site {
    node: Node,
    redis: RedisServer,
    postgres: Option<Postgres>,
}

#[derive(Parser)]
#[command(bin_name = "scripts/bench rebuild")]
struct Flags {
    /// The sizes and databases to run [default: all]
    #[arg(value_parser = ["small", "large", "sqlite", "postgres"])]
    parts: Vec<String>,
}

#[tokio::main]
async fn main() {
    let named = Flags::parse().parts;
    let chosen = |choices: [&'static str; 2]| {
        let picked: Vec<_> = choices.into_iter().filter(|choice| named.iter().any(|name| name == choice)).collect();
        if picked.is_empty() { choices.into() } else { picked }
    };
    for size in chosen(["small", "large"]) {
        for database in chosen(["sqlite", "postgres"]) {
            println!("{size}, {database}");
            let site = Site::open(database).await;
            if size == "small" { small(site).await } else { large(site).await }
        }
    }
}

/// Ten warehouses of a thousand SKUs.
async fn small(mut site: Site) {
    let skus: Vec<_> = (0..1_000).map(|number| format!("SKU-{number}")).collect();
    let stock: Vec<_> = skus.iter().map(|sku| (sku.as_str(), 100)).collect();
    for number in 1..10 {
        site.node.api.warehouse(&format!("w{number}"), "89502", 200, &stock).await;
    }
    site.node.api.adjust("w0", &stock).await.ok();
    let snapshot = site.redis.snapshot();
    for _ in 0..SMALL_SALES {
        site.node.api.sell(&[("A", 1)]).await.ok();
    }
    let mut sold = SMALL_SALES;
    for fault in ["FLUSHALL", "an old snapshot"] {
        let mut times = Vec::new();
        for _ in 0..SMALL_RUNS {
            let began = Instant::now();
            match fault {
                "FLUSHALL" => site.redis.run(fault),
                _ => site.redis.restore(&snapshot),
            }
            sold += 1;
            times.push(site.until_a_sale(began, sold).await);
        }
        let [median, worst] = [0.5, 1.0].map(|share| percentile(&mut times, share));
        println!("  after {fault}: median {median:.2?}, worst {worst:.2?}");
    }
}

/// The rows are copies of a real cell and a real sale, made in SQL. Columns are named, so that a table may gain more.
async fn large(mut site: Site) {
    let sale = site.node.api.sell(&[("A", 1)]).await.ok();
    let id = sale["id"].as_str().unwrap();
    site.node.stop(Signal::TERM);
    site.repeat(
        CELLS - 1,
        "INSERT INTO cells (warehouse, sku, bucket, on_hand, held, committed, safety_stock, unit_cost, version, flow, \
         backdated, counted_at, updated_at) \
         SELECT 'w' || (i / 10000), 'SKU-' || (i % 10000), bucket, 100, 0, 0, 0, 0, 1, 100, 0, counted_at, updated_at \
         FROM n, (SELECT * FROM cells LIMIT 1) sample",
    );
    site.copy_reservation(id, OPEN_RESERVATIONS - 1, true);
    site.sql(&format!("UPDATE cells SET committed = {OPEN_RESERVATIONS} WHERE warehouse = 'w0' AND sku = 'A'"));
    site.node.restart().await;
    site.time_large_rebuild("no history", OPEN_RESERVATIONS + 1).await;

    site.node.stop(Signal::TERM);
    site.copy_reservation(id, FINISHED_RESERVATIONS, false);
    let step = "recorded_at, type, reservation_id, version, actor, content, base";
    site.repeat(
        FINISHED_RESERVATIONS,
        &format!(
            "INSERT INTO reservation_steps (position, {step}) SELECT i + 100, {step} \
             FROM n, (SELECT * FROM reservation_steps ORDER BY position LIMIT 1) sample"
        ),
    );
    let movement = "recorded_at, occurred_at, warehouse, sku, reason, note, actor, reservation_id, on_hand, held, \
                    committed, safety_stock, unit_cost, version";
    site.repeat(
        2 * FINISHED_RESERVATIONS,
        &format!(
            "INSERT INTO movements (position, on_hand_change, held_change, committed_change, flow, {movement}) \
             SELECT i + 100, 0, 0, 0, 0, {movement} FROM n, (SELECT * FROM movements ORDER BY position LIMIT 1) sample"
        ),
    );
    site.sql("UPDATE sequences SET value = (SELECT max(position) FROM movements) WHERE name = 'events'");
    site.node.restart().await;
    site.time_large_rebuild(&format!("{FINISHED_RESERVATIONS} finished reservations"), OPEN_RESERVATIONS + 2).await;
}

impl Site {
    async fn open(database: &str) -> Self {
        let redis = RedisServer::start(&[]);
        let postgres = (database == "postgres").then(|| Postgres::start(&["fsync=on"]));
        let mut node = Node::new(program(), &[("redis-url", &redis.url())]);
        if let Some(postgres) = &postgres {
            node.set("database-url", &postgres.url("postgres"));
        }
        node.restart().await;
        node.api.warehouse("w0", "08817", 100, &[("A", 1_000_000)]).await;
        Self { node, redis, postgres }
    }

    /// The time until a new sale is answered, after which this many must be in place.
    async fn until_a_sale(&self, began: Instant, sold: u64) -> Duration {
        self.node.api.sell(&[("A", 1)]).key(&sold.to_string()).until_answered().await.ok();
        let took = began.elapsed();
        assert_eq!(self.node.api.cell("w0", "A").await["committed"], sold);
        took
    }

    async fn time_large_rebuild(&self, history: &str, sold: u64) {
        let began = Instant::now();
        self.redis.run::<()>("FLUSHALL ASYNC");
        let took = self.until_a_sale(began, sold).await;
        let size = |name| {
            let keys: Vec<String> = self.redis.run(&format!("KEYS *:{name}"));
            self.redis.run::<u64>(&format!("HLEN {}", keys[0]))
        };
        assert_eq!([size("counters"), size("records")], [CELLS, sold]);
        println!("  after FLUSHALL, with {history}: {took:.2?}");
    }

    /// Copies of a sale under new ids, each with an idempotency marker that lives only if the sale is open.
    fn copy_reservation(&self, id: &str, copies: u64, is_open: bool) {
        let series = u8::from(is_open);
        let copy = format!("'0000000{series}-0000-7000-8000-' || substr(CAST(1000000000000 + i AS text), 2)");
        let (uuid, json) = if self.postgres.is_some() { ("uuid", "json") } else { ("text", "text") };
        let (status, year) = if is_open { ("confirmed", "2100") } else { ("cancelled", "2001") };
        let same = "version, reference, customer, country, cost, created_at, updated_at, expires_at, legs";
        let reservations = format!(
            "INSERT INTO reservations (id, bucket, status, is_open, document, {same}) \
             SELECT CAST({copy} AS {uuid}), 0, '{status}', {is_open}, \
             CAST(replace(replace(CAST(document AS text), '{id}', {copy}), 'confirmed', '{status}') AS {json}), {same} \
             FROM n, reservations WHERE id = '{id}'"
        );
        let markers = format!(
            "INSERT INTO operations (id, bucket, fingerprint, expires_at, reservation_id) \
             SELECT CAST({copy} AS {uuid}), 0, i, '{year}-01-01T00:00:00.000000Z', CAST({copy} AS {uuid}) FROM n"
        );
        self.repeat(copies, &reservations);
        self.repeat(copies, &markers);
    }

    /// Runs SQL that may read the numbers from 1 up as `i` in the table `n`.
    fn repeat(&self, times: u64, sql: &str) {
        self.sql(&format!("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {times}) {sql}"));
    }

    fn sql(&self, sql: &str) {
        if let Some(postgres) = &self.postgres {
            postgres.sql("postgres", &format!("{sql}; ANALYZE"));
        } else {
            let file = self.node.data_dir().join("ledger.db");
            assert!(Command::new("sqlite3").arg(file).arg(sql).status().unwrap().success());
        }
    }
}
