//! Promises and pickup over HTTP, from 12 depots and 2,000 stores, and what a zone chart for each store costs.
//!
//! It reads a node's memory, so it needs Linux.

use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};
use stockroute_bench::{percentile, program, usage};
use stockroute_geography::{Gazetteer, Region};
use stockroute_testkit::{Api, Shop};

const DEPOTS: usize = 12;
const STORES: usize = 2_000;
const SKUS: usize = 1_000;
/// The first SKUs are in every store. Each store also has as many of the others.
const BEST_SELLERS: usize = 50;
const SKUS_A_PAGE: usize = 50;
const REQUESTS: usize = 1_000;
const ZONES: std::ops::RangeInclusive<u32> = 2..=8;
const CHART_ROWS: usize = 200;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let samples = Gazetteer::builtin().samples(Region::Country("US".parse()?))?;
    let zips: Vec<_> = samples.into_iter().filter_map(|place| place.postal_code).collect();
    let (mut shop, rng) = (Shop::open(program(), &[]).await, &mut StdRng::seed_from_u64(1));
    let storefront = shop.as_role(json!({"role": "storefront"})).await;
    put_carriers(&shop).await;
    let addresses: Vec<_> =
        zips.sample(rng, DEPOTS + STORES).map(|zip| json!({"country": "US", "postal_code": zip})).collect();
    let (depots, stores) = addresses.split_at(DEPOTS);
    for (number, address) in depots.iter().enumerate() {
        let id = format!("depot-{number}");
        put_shipper(&shop, &id, json!({"address": address}), rng).await;
        stock(&shop, &id, 0..SKUS).await;
    }
    for (number, address) in stores.iter().enumerate() {
        let id = format!("store-{number}");
        shop.put(&format!("/v1/warehouses/{id}"), store(address)).await.ok();
        let others = rand::seq::index::sample(rng, SKUS - BEST_SELLERS, BEST_SELLERS);
        stock(&shop, &id, (0..BEST_SELLERS).chain(others.into_iter().map(|sku| sku + BEST_SELLERS))).await;
    }

    println!("| Request | Median | p99 |\n|---|---|---|");
    let mut measure = async |name: &str, route: &str, count: usize, among: usize| {
        let mut times = Vec::new();
        for _ in 0..REQUESTS {
            let skus = rand::seq::index::sample(rng, among, count).into_iter().map(|sku| format!("&sku=S{sku}"));
            let zip = zips.choose(rng).expect("there are ZIP codes");
            times.push(time(&storefront, &format!("/v1/{route}&postal_code={zip}{}", String::from_iter(skus))).await);
        }
        let [median, p99] = [0.5, 0.99].map(|share| percentile(&mut times, share).as_secs_f64() * 1e3);
        println!("| {name} | {median:.1} ms | {p99:.1} ms |");
    };
    let promises = "promises?country=US";
    measure("Promises for 50 SKUs", promises, SKUS_A_PAGE, SKUS).await;
    measure("Promises for 50 best sellers", promises, SKUS_A_PAGE, BEST_SELLERS).await;
    measure("Pickup of a best seller, the nearest 100 stores", "pickup?country=US&limit=100", 1, BEST_SELLERS).await;
    measure(
        "Pickup of any SKU, the nearest 100 stores that have it",
        "pickup?country=US&in_stock=true&limit=100",
        1,
        SKUS,
    )
    .await;

    let node = shop.node.process().id();
    let before = usage::megabytes(node);
    let charts = &mut StdRng::seed_from_u64(2);
    for (number, address) in stores.iter().enumerate() {
        put_shipper(&shop, &format!("store-{number}"), store(address), charts).await;
    }
    let kilobytes_a_store = (usage::megabytes(node) - before) * 1e3 / STORES as f64;
    measure("Promises for 50 SKUs, when the stores ship too", promises, SKUS_A_PAGE, SKUS).await;
    measure("Promises for 50 best sellers, when the stores ship too", promises, SKUS_A_PAGE, BEST_SELLERS).await;
    println!(
        "\nA store's chart of {CHART_ROWS} rows, with its rates, takes {kilobytes_a_store:.0} kB of a node's memory."
    );
    Ok(())
}

/// Each has a card of 150 breaks.
async fn put_carriers(api: &Api) {
    for (carrier, base, cutoff) in [("ground", 900, "17:00"), ("air", 2_400, "15:00")] {
        api.put(&format!("/v1/carriers/{carrier}"), json!({"cutoff_time": cutoff})).await.ok();
        let prices =
            |zone: u32| (zone.to_string(), Value::from_iter((1..=150).map(|pounds| base + zone * pounds * 20)));
        let card =
            json!({"unit": "lb", "breaks": Vec::from_iter(1..=150), "prices": Value::from_iter(ZONES.map(prices))});
        api.put(&format!("/v1/rate-cards/{carrier}"), card).await.ok();
    }
}

fn store(address: &Value) -> Value {
    let hours = json!([{"days": ["mon", "tue", "wed", "thu", "fri", "sat"], "opens": "09:00", "closes": "20:00"}]);
    json!({"address": address, "rates": [], "opening_hours": hours, "pickup": {"ready_in_hours": 2, "keep_days": 7}})
}

/// Gives the warehouse a chart of its own, and a service by each carrier.
async fn put_shipper(api: &Api, id: &str, mut warehouse: Value, rng: &mut StdRng) {
    let row = |from: usize| {
        let zones = [(); 2].map(|()| rng.random_range(ZONES).to_string());
        json!({"from": format!("{from:03}"), "to": format!("{:03}", from + 1_000 / CHART_ROWS - 1), "zones": zones})
    };
    let rows: Value = (0..1_000).step_by(1_000 / CHART_ROWS).map(row).collect();
    api.put(&format!("/v1/zone-charts/{id}"), json!({"country": "US", "services": ["ground", "air"], "rows": rows}))
        .await
        .ok();
    let rate = |(service, carrier, days)| json!({"service": service, "carrier": carrier, "card": carrier, "chart": id, "chart_service": carrier, "transit_days": days});
    warehouse["rates"] =
        [("standard", "ground", rng.random_range(2..6)), ("express", "air", 1)].into_iter().map(rate).collect();
    warehouse["time_zone"] =
        ["America/New_York", "America/Chicago", "America/Los_Angeles"][rng.random_range(0..3)].into();
    api.put(&format!("/v1/warehouses/{id}"), warehouse).await.ok();
}

async fn stock(api: &Api, id: &str, skus: impl Iterator<Item = usize>) {
    let lines: Value = skus.map(|sku| json!({"sku": format!("S{sku}"), "delta": 5})).collect();
    api.post(&format!("/v1/warehouses/{id}/adjustments"), json!({"lines": lines}))
        .key("fill")
        .until_answered()
        .await
        .ok();
}

/// Until the whole body has arrived.
async fn time(api: &Api, path: &str) -> Duration {
    let (request, began) = (api.get(path), Instant::now());
    let bytes = request.download().await;
    assert!(bytes > 1_000, "{path} answered only {bytes} bytes");
    began.elapsed()
}
