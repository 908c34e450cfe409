//! Availability and the coverage report over HTTP, with 200 warehouses and 100,000 SKUs, and what they cost holds.

use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};
use stockroute_bench::{percentile, program};
use stockroute_geography::{Gazetteer, Region};
use stockroute_testkit::{Api, Shop};
use tokio::time::sleep;

const WAREHOUSES: usize = 200;
const SKUS: usize = 100_000;
/// The first SKUs are in every warehouse.
const BEST_SELLERS: usize = 100;
const WAREHOUSES_A_SKU: usize = 5;
const SKUS_A_QUERY: usize = 50;
const REQUESTS: usize = 1_000;
const REPORTS: usize = 10;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (gazetteer, us, rng) = (Gazetteer::builtin(), "US".parse()?, &mut StdRng::seed_from_u64(1));
    let zips: Vec<_> =
        gazetteer.samples(Region::Country(us))?.into_iter().filter_map(|place| place.postal_code).collect();
    let states: Vec<_> =
        gazetteer.subdivisions(us).iter().map(|state| format!("&subdivision={}", state.code)).collect();
    let postal_codes: Vec<_> = zips.iter().map(|zip| format!("&postal_code={zip}")).collect();
    let shop = Shop::open(program(), &[]).await;
    fill(&shop, &zips, rng).await;
    let storefront = shop.as_role(json!({"role": "storefront"})).await;

    println!("| Request | Median | p99 |\n|---|---|---|");
    for (name, path) in [
        ("Coverage of the US, 50 best sellers", format!("/v1/coverage?country=US{}", skus(BEST_SELLERS, rng))),
        ("50 SKUs in the US", format!("/v1/availability?country=US{}", skus(SKUS, rng))),
        ("50 SKUs everywhere", format!("/v1/availability?limit=50{}", skus(SKUS, rng))),
    ] {
        let (mut first, mut again) = (Vec::new(), Vec::new());
        for _ in 0..REPORTS {
            put_zone(&shop).await;
            first.push(time(&shop, &path).await);
            again.push(time(&shop, &path).await);
        }
        print(&format!("{name}, after a zone changed"), first);
        print(&format!("{name}, again"), again);
    }

    shop.get("/v1/coverage?country=US&sku=S0").await.ok();
    for (name, api, among, regions) in [
        ("50 SKUs in a state", &*shop, SKUS, &states),
        ("50 best sellers in a state", &*shop, BEST_SELLERS, &states),
        ("50 best sellers in a state, totals only", &storefront, BEST_SELLERS, &states),
        ("50 SKUs at a postal code", &*shop, SKUS, &postal_codes),
    ] {
        let mut times = Vec::new();
        for _ in 0..REQUESTS {
            times.push(time(api, &query(regions, among, rng)).await);
        }
        print(name, times);
    }

    print("A hold, alone", holds(&shop, rng).await);
    let pages: Vec<_> = (0..REQUESTS).map(|_| query(&states, SKUS, rng)).collect();
    let browse = async {
        for path in pages.iter().cycle() {
            time(&storefront, path).await;
        }
    };
    let report = async {
        loop {
            put_zone(&shop).await;
            time(&shop, "/v1/coverage?country=US&sku=S0").await;
        }
    };
    tokio::select! {
        times = holds(&shop, rng) => print("A hold, beside a client that asks for 50 SKUs without pause", times),
        () = browse => {}
    }
    tokio::select! {
        times = holds(&shop, rng) => print("A hold, beside a client that changes a zone and asks for coverage", times),
        () = report => {}
    }
    Ok(())
}

async fn put_zone(api: &Api) {
    let offshore = ["AK", "HI", "PR", "GU", "VI", "AS", "MP", "AA", "AE", "AP"];
    let zone = json!({"include": [{"country": "US"}], "exclude": [{"country": "US", "subdivisions": offshore}]});
    api.put("/v1/zones/mainland", zone).await.ok();
}

/// Each warehouse has two rates by distance, then one by postal code, one for the mainland or one for anywhere.
async fn fill(api: &Api, zips: &[String], rng: &mut StdRng) {
    put_zone(api).await;
    let products: Vec<_> =
        (0..SKUS).step_by(10).map(|sku| json!({"sku": format!("S{sku}"), "tags": ["hazmat"]})).collect();
    api.post("/v1/products", json!({"products": products})).await.ok();
    let mut stock = vec![Vec::from_iter(0..BEST_SELLERS); WAREHOUSES];
    for sku in BEST_SELLERS..SKUS {
        rand::seq::index::sample(rng, WAREHOUSES, WAREHOUSES_A_SKU)
            .into_iter()
            .for_each(|index| stock[index].push(sku));
    }
    for (index, skus) in stock.iter().enumerate() {
        let zip = zips.choose(rng).expect("there are ZIP codes");
        let zone = match index % 4 {
            0 => json!({"include": [{"country": "US", "postal_codes": [format!("{}*", &zip[..1])]}]}),
            1 | 2 => json!("mainland"),
            _ => Value::Null,
        };
        let rates = json!([
            {"max_km": 300, "transit_days": 1},
            {"max_km": 1200, "transit_days": 2},
            {"zone": zone, "transit_days": 5, "excluded_tags": ["hazmat"]},
        ]);
        let path = format!("/v1/warehouses/w{index}");
        api.put(&path, json!({"address": {"country": "US", "postal_code": zip}, "rates": rates})).await.ok();
        let line = |sku| json!({"sku": format!("S{sku}"), "delta": rng.random_range(1..500)});
        let lines: Vec<_> = skus.iter().map(line).collect();
        api.post(&format!("{path}/adjustments"), json!({"lines": lines})).key("fill").until_answered().await.ok();
    }
}

fn skus(among: usize, rng: &mut StdRng) -> String {
    rand::seq::index::sample(rng, among, SKUS_A_QUERY).into_iter().map(|sku| format!("&sku=S{sku}")).collect()
}

fn query(regions: &[String], among: usize, rng: &mut StdRng) -> String {
    format!("/v1/availability?country=US{}{}", regions.choose(rng).expect("there are regions"), skus(among, rng))
}

/// Until the whole body has arrived.
async fn time(api: &Api, path: &str) -> Duration {
    let (request, began) = (api.get(path), Instant::now());
    let bytes = request.download().await;
    assert!(bytes > 1_000, "{path} answered only {bytes} bytes");
    began.elapsed()
}

async fn holds(api: &Api, rng: &mut StdRng) -> Vec<Duration> {
    let mut times = Vec::new();
    for _ in 0..REQUESTS {
        let (sku, began) = (format!("S{}", rng.random_range(1..10)), Instant::now());
        api.hold(&[(&sku, 1)]).await.ok();
        times.push(began.elapsed());
        sleep(Duration::from_millis(1)).await;
    }
    times
}

fn print(name: &str, mut times: Vec<Duration>) {
    let [median, p99] = [0.5, 0.99].map(|share| percentile(&mut times, share).as_secs_f64() * 1e3);
    println!("| {name} | {median:.1} ms | {p99:.1} ms |");
}
