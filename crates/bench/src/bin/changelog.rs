//! How long after an order's answer its event reaches a consumer: of Kafka with that feature, or else of the feed.
//!
//! `[FEATURES=kafka] scripts/bench changelog [ORDERS_A_SECOND] [SECONDS]`

#![allow(clippy::unwrap_used, reason = "a failure here should stop the benchmark")]

use std::{collections::HashMap, time::Duration};

use clap::Parser;
use serde_json::Value;
use stockroute_bench::{percentile, program};
use stockroute_testkit::{Api, Node};
use tokio::{
    task::JoinSet,
    time::{Instant, interval_at},
};

const SKUS: u32 = 1_000;
const CONNECTIONS: u32 = 200;

#[derive(Parser)]
#[command(bin_name = "scripts/bench changelog")]
struct Flags {
    /// Orders a second
    #[arg(default_value_t = 2_000, value_parser = clap::value_parser!(u32).range(1..))]
    rate: u32,
    #[arg(default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let Flags { rate, seconds } = Flags::parse();

    #[cfg(feature = "kafka")]
    {
        let kafka = stockroute_testkit::kafka::Kafka::start("inventory.events");
        let node = Node::start(program(), &[("kafka-brokers", &kafka.brokers())]).await;
        let consumer = kafka.consumer();
        measure("Kafka", &node.api, rate, seconds, async || consumer.next().await.value).await;
    }
    #[cfg(not(feature = "kafka"))]
    {
        let node = Node::start(program(), &[]).await;
        let mut feed = node.api.get("/v1/events").follow().await;
        measure("The feed", &node.api, rate, seconds, async || feed.next().await.unwrap()).await;
    }
}

async fn measure(name: &str, api: &Api, rate: u32, seconds: u32, mut next_event: impl AsyncFnMut() -> Value) {
    let skus: Vec<_> = (0..SKUS).map(|sku| sku.to_string()).collect();
    api.warehouse("east", "08817", 500, &skus.iter().map(|sku| (sku.as_str(), 1_000_000)).collect::<Vec<_>>()).await;
    next_event().await;

    let (began, orders) = (Instant::now(), rate * seconds);
    let buyers: JoinSet<_> = (0..CONNECTIONS).map(|first| buy(api.clone(), first, orders, began, rate)).collect();
    let mut arrived = HashMap::new();
    while arrived.len() < orders as usize {
        let event = next_event().await;
        if event["type"] == "reservation.held" {
            arrived.entry(event["subject"].as_str().unwrap().to_owned()).or_insert_with(Instant::now);
        }
    }
    let answered = buyers.join_all().await.concat();
    let took = answered.iter().map(|(_, time)| *time - began).max().unwrap();
    let mut delays: Vec<_> = answered.iter().map(|(id, time)| arrived[id].saturating_duration_since(*time)).collect();
    let [median, p99, worst] = [0.5, 0.99, 1.0].map(|share| percentile(&mut delays, share).as_millis());
    println!("| Consumer | Orders a second | Median | p99 | Longest |\n|---|---|---|---|---|");
    println!("| {name} | {:.0} | {median} ms | {p99} ms | {worst} ms |", f64::from(orders) / took.as_secs_f64());
}

/// One connection's share of the orders, each at its time, with when it was answered.
async fn buy(api: Api, first: u32, orders: u32, began: Instant, rate: u32) -> Vec<(String, Instant)> {
    let gap = Duration::from_secs(1) / rate;
    let (mut clock, mut answered) = (interval_at(began + gap * first, gap * CONNECTIONS), Vec::new());
    for number in (first..orders).step_by(CONNECTIONS as usize) {
        clock.tick().await;
        let request = api.hold(&[(&(number % SKUS).to_string(), 1)]).key(&number.to_string());
        answered.push((request.until_answered().await.ok()["id"].as_str().unwrap().to_owned(), Instant::now()));
    }
    answered
}
