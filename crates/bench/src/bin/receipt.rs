//! One receipt that serves many waiting orders, while checkout goes on:
//! `scripts/bench receipt [--ledger postgres] [--primaries N] [ORDERS]...`

use std::time::{Duration, Instant};

use clap::Parser;
use jiff::{Timestamp, ToSpan, tz::Offset};
use serde_json::json;
use stockroute_bench::{
    stand::{Layout, Ledger, Product, Stand},
    trickle::{during_checkout, open_warehouses, print_head, print_row},
};
use stockroute_testkit::{Api, order};
use tokio::{task::JoinSet, time::sleep};

const INBOUND: &str = "/v1/warehouses/w0/inbounds/PO-1";
const WORK_LIST: &str = "/v1/warehouses/w0/shipments";
const SKU: &str = "NEW";
const BUYERS: usize = 50;

#[derive(Parser)]
#[command(bin_name = "scripts/bench receipt")]
struct Flags {
    /// How many wait
    #[arg(default_values_t = [10_000])]
    orders: Vec<usize>,
    #[arg(long, default_value = "sqlite")]
    ledger: Ledger,
    /// Of a Redis Cluster [default: one Redis]
    #[arg(long)]
    primaries: Option<usize>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let Flags { orders: sizes, ledger, primaries } = Flags::parse();
    print_head();
    for orders in sizes {
        measure(orders, Product::empty(Layout { ledger, nodes: 1, primaries }).await).await;
    }
}

async fn measure(orders: usize, product: Product) {
    let (api, process) = (product.admin(), product.processes().nodes[0]);
    open_warehouses(api).await;
    let [day, later] = [7, 9].map(|days| (Offset::UTC.to_datetime(Timestamp::now()).date() + days.days()).to_string());
    let expect = |day: &str| api.put(INBOUND, json!({"expected_on": day, "lines": [{"sku": SKU, "quantity": orders}]}));
    expect(&day).await.ok();
    preorder(api, orders, &day).await;
    assert_eq!(listed(api, "?waiting=true&").await, orders);

    let ((), time, waits) = during_checkout(api, sleep(Duration::from_secs(2))).await;
    print_row(orders, "checkout alone", time, process, waits);

    let slip = async {
        let since = api.get("/v1/events?after=now").await.ok()["next"].clone();
        expect(&later).await.ok();
        let (mut after, mut told) = (since, 0);
        while told < orders {
            let query =
                [("type", "reservation.rescheduled"), ("limit", "1000"), ("after", after.as_str().expect("a cursor"))];
            let page = api.get("/v1/events").query(&query).await.ok();
            (after, told) = (page["next"].clone(), told + page["items"].as_array().map_or(0, Vec::len));
            sleep(Duration::from_millis(if page["more"] == true { 0 } else { 200 })).await;
        }
    };
    let ((), time, waits) = during_checkout(api, slip).await;
    print_row(orders, "the day slips: all are told", time, process, waits);

    let receive = async {
        let sent = Instant::now();
        api.post(&format!("{INBOUND}/receive"), json!({})).await.ok();
        let answered = sent.elapsed();
        while api.get(&format!("{WORK_LIST}?waiting=true&limit=1")).await.ok()["items"] != json!([]) {
            sleep(Duration::from_millis(100)).await;
        }
        answered
    };
    let (answered, time, waits) = during_checkout(api, receive).await;
    assert_eq!(listed(api, "?").await, orders);
    print_row(orders, &format!("a receipt, answered in {answered:.2?}: all are listed"), time, process, waits);
}

async fn preorder(api: &Api, orders: usize, day: &str) {
    let mut sale = order(&[(SKU, 1)]);
    (sale["confirm"], sale["wait_until"]) = (json!(true), json!(day));
    let mut buyers = JoinSet::new();
    for buyer in 0..BUYERS {
        let (api, sale) = (api.clone(), sale.clone());
        buyers.spawn(async move {
            for _ in (buyer..orders).step_by(BUYERS) {
                api.post("/v1/reservations", sale.clone()).await.ok();
            }
        });
    }
    buyers.join_all().await;
}

/// How many of the preorders are on a work list.
async fn listed(api: &Api, query: &str) -> usize {
    let shipments = api.all(&format!("{WORK_LIST}{query}limit=1000")).await;
    shipments.iter().filter(|shipment| shipment["lines"][0]["sku"] == SKU).count()
}
