//! What an order costs each part, on one Redis and on clusters, and how evenly the primaries share the work.
//!
//! `scripts/bench scaling [WAREHOUSES]`. It reads `/proc`, so it needs Linux.

#![allow(clippy::unwrap_used, reason = "a failure here should stop the benchmark")]

use std::time::{Duration, Instant};

use clap::Parser;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::index::sample};
use serde_json::json;
use stockroute_bench::{
    report::{Target::Under, Verdicts},
    usage::cpu_microseconds,
};
use stockroute_testkit::{Api, Cluster, Node, Postgres, RedisServer};
use tokio::task::JoinSet;

const SKUS: usize = 2_000;
const WAREHOUSES_A_SKU: usize = 3;
const CONNECTIONS: u64 = 128;
const ROUND: Duration = Duration::from_secs(10);
const DURABLE: [&str; 2] = ["appendonly yes", "appendfsync always"];

#[derive(Parser)]
#[command(bin_name = "scripts/bench scaling")]
struct Flags {
    #[arg(default_value_t = 200)]
    warehouses: usize,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let Flags { warehouses } = Flags::parse();
    let mut postgres = Postgres::start(&["fsync=on"]);
    println!("Three-line orders over {warehouses} warehouses, held and then confirmed. CPU is in µs an order.");
    println!(
        "| Redis | Redis CPU | Node CPU | PostgreSQL CPU | Shipments an order | Each primary against an even share |"
    );
    println!("|---|---|---|---|---|---|");
    let single = measure("One server", &mut [RedisServer::start(&DURABLE)], &mut postgres, warehouses).await;
    let mut verdicts = Verdicts::default();
    for primaries in [1, 3, 6] {
        let mut cluster = Cluster::start(primaries, 0, &DURABLE);
        let name = format!("Cluster of {primaries}");
        let cost = measure(&name, &mut cluster.servers, &mut postgres, warehouses).await;
        verdicts.judge(&format!("{name}: Redis's CPU against one server's"), cost / single, "×", Under(4.0));
    }
    print!("{verdicts}");
}

/// Prints a line of the table, and gives what an order costs Redis.
async fn measure(name: &str, primaries: &mut [RedisServer], postgres: &mut Postgres, warehouses: usize) -> f64 {
    let database = postgres.url(&postgres.create_database());
    let settings = [("redis-url", &*primaries[0].url()), ("database-url", &*database)];
    let mut node = Node::start(stockroute_bench::program(), &settings).await;
    stock(&node.api, warehouses).await;

    let mut processes = vec![node.process().id(), postgres.process().id()];
    processes.extend(primaries.iter_mut().map(|primary| primary.process().id()));
    let before: Vec<_> = processes.iter().copied().map(cpu_microseconds).collect();
    let buyers: JoinSet<_> = (0..CONNECTIONS).map(|seed| buy(node.api.clone(), seed)).collect();
    let bought = buyers.join_all().await.concat();
    // A search waits until the ledger's tables have every order.
    node.api.get("/v1/reservations?limit=1").until_answered().await.ok();

    let (orders, shipments) = (bought.len() as f64, bought.iter().sum::<usize>());
    let used: Vec<_> =
        processes.iter().zip(before).map(|(id, before)| (cpu_microseconds(*id) - before) / orders).collect();
    let redis: f64 = used[2..].iter().sum();
    let share = |own: &f64| format!("{:+.0}%", (own * primaries.len() as f64 / redis - 1.0) * 100.0);
    let shares = used[2..].iter().map(share).collect::<Vec<_>>().join(" ");
    println!("| {name} | {redis:.0} | {:.0} | {:.0} | {:.1} | {shares} |", used[0], used[1], shipments as f64 / orders);
    redis
}

async fn stock(api: &Api, warehouses: usize) {
    let mut random = StdRng::seed_from_u64(0);
    let mut file = String::from("warehouse,sku,on_hand\n");
    for number in 0..warehouses {
        api.warehouse(&format!("site-{number}"), "10001", random.random_range(500..900), &[]).await;
    }
    for sku in 0..SKUS {
        let sites = sample(&mut random, warehouses, WAREHOUSES_A_SKU);
        file.extend(sites.iter().map(|site| format!("site-{site},SKU-{sku},100000\n")));
    }
    api.request("POST", "/v1/stock/imports?counted_at=now").bytes(file).until_answered().await.ok();
}

/// Returns how many shipments each of its orders had.
async fn buy(api: Api, seed: u64) -> Vec<usize> {
    let (mut random, mut shipments, began) = (StdRng::seed_from_u64(seed), Vec::new(), Instant::now());
    for number in (0..).take_while(|_| began.elapsed() < ROUND) {
        let skus: Vec<_> = sample(&mut random, SKUS, 3).iter().map(|sku| format!("SKU-{sku}")).collect();
        let (lines, key): (Vec<_>, _) =
            (skus.iter().map(|sku| (sku.as_str(), 1)).collect(), format!("{seed}-{number}"));
        let hold = api.hold(&lines).key(&key).until_answered().await.ok();
        api.step(&hold, "confirm", json!({})).key(&key).until_answered().await.ok();
        shipments.push(hold["shipments"].as_array().unwrap().len());
    }
    shipments
}
