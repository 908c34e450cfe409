//! How long the first start takes on a ledger of format 1 with a million movements: `scripts/bench upgrade`
//!
//! The ledger is the one that the tests keep of that format, with copies of its rows made in SQL.

#![allow(clippy::unwrap_used, reason = "a failure here should end the benchmark")]

use std::{process::Command, time::Instant};

use stockroute_bench::program;
use stockroute_testkit::{Node, Postgres, RedisServer};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../stockroute/tests/stored/1");
/// An order of three lines is held, confirmed and shipped, so it has three events and nine movements.
const ORDERS: u64 = 111_112;

#[tokio::main]
async fn main() {
    for database in ["postgres", "sqlite"] {
        let (redis, postgres) = (RedisServer::start(&[]), Postgres::start(&["fsync=on"]));
        let mut node = Node::new(program(), &[("redis-url", &redis.url())]);
        std::fs::create_dir(node.data_dir()).unwrap();
        let (client, ledger, read) = if database == "postgres" {
            node.set("database-url", &postgres.url("postgres"));
            (Postgres::program("psql"), postgres.url("postgres"), "\\i")
        } else {
            ("sqlite3".into(), node.data_dir().join("ledger.db").display().to_string(), ".read")
        };
        let sql = |statement: &str| {
            let flags: &[&str] = if database == "postgres" { &["-XAtq", "-c"] } else { &[] };
            let output = Command::new(&client).arg(&ledger).args(flags).arg(statement).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            String::from_utf8(output.stdout).unwrap()
        };
        sql(&format!("{read} '{STORED}/{database}/ledger.sql'"));
        history(if database == "postgres" { "uuid" } else { "text" }).iter().for_each(|statement| drop(sql(statement)));
        let sizes = "SELECT (SELECT count(*) FROM movements), (SELECT count(*) FROM reservation_events), \
                     (SELECT count(*) FROM shipment_lines)";
        let before = sql(sizes);

        let began = Instant::now();
        node.restart().await;
        let took = began.elapsed();
        assert_eq!(sql(sizes), before);
        println!("{database}, with {} movements|events|shipment lines: ready after {took:.1?}", before.trim());
    }
}

/// `id_type` is the database's type for a reservation's id.
fn history(id_type: &str) -> [String; 4] {
    let id = |order: &str| {
        format!("CAST('00000000-0000-7000-8000-' || substr(CAST(1000000000000 + {order} AS text), 2) AS {id_type})")
    };
    let copies = |table: &str, an_order: u64, columns: String| {
        format!(
            "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {ORDERS} * {an_order}) \
             INSERT INTO {table} SELECT {columns} FROM n, (SELECT * FROM {table} LIMIT 1) sample"
        )
    };
    let movement = "recorded_at, occurred_at, warehouse, sku, reason, note, actor, reservation_id, 0, 0, 0, 0, on_hand, \
                    held, committed, safety_stock, unit_cost, version";
    let line = "warehouse, 'SKU-' || (i % 10000), 'shipped', ships_on, 1, 1, 0, 0";
    [
        copies("movements", 9, format!("1000000 + i, {movement}")),
        copies("reservation_events", 3, format!("1000 + i, recorded_at, type, {}, 1, actor, document", id("i / 3"))),
        copies("shipment_lines", 3, format!("{}, 1, i % 3, {line}", id("i / 3"))),
        "UPDATE sequences SET value = (SELECT max(position) FROM movements) WHERE name = 'events'; ANALYZE".into(),
    ]
}
