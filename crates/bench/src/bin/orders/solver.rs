//! The solver's row: quotes for a case set, one at a time and over HTTP, so the times include the whole request.

use std::{
    collections::BTreeMap,
    io::Read,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use stockroute_bench::{
    percentile,
    report::{
        Target::{AtLeast, Under},
        Verdicts,
    },
    stand::Product,
};
use stockroute_testkit::Api;

use crate::Flags;

const GZIP: [u8; 2] = [0x1f, 0x8b];

/// A figure for each SKU of each warehouse.
type Cells = BTreeMap<String, BTreeMap<String, u64>>;

/// Zones, warehouses, products and orders are as the API takes them.
#[derive(Deserialize)]
pub(crate) struct Cases {
    zones: Map<String, Value>,
    warehouses: Map<String, Value>,
    products: Vec<Value>,
    stock: Cells,
    #[serde(default)]
    unit_costs: Cells,
    orders: Vec<Map<String, Value>>,
    /// For each order `{STRATEGY: {"cost": N}}` of the best plan, or null if it cannot be filled.
    answers: Vec<Value>,
}

impl Cases {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let read = || {
            let mut bytes = std::fs::read(path)?;
            if bytes.starts_with(&GZIP) {
                let packed = std::mem::take(&mut bytes);
                flate2::read::GzDecoder::new(packed.as_slice()).read_to_end(&mut bytes)?;
            }
            let cases: Self = serde_json::from_slice(&bytes)?;
            ensure!(cases.orders.len() == cases.answers.len(), "it needs as many `answers` as `orders`");
            ensure!(cases.answers.iter().any(Value::is_object), "it has no order that can be filled");
            Ok(cases)
        };
        read().with_context(|| format!("--cases {}", path.display()))
    }

    async fn load(&self, api: &Api) {
        for (kind, settings) in [("zones", &self.zones), ("warehouses", &self.warehouses)] {
            for (id, setting) in settings {
                api.put(&format!("/v1/{kind}/{id}"), setting.clone()).await.ok();
            }
        }
        for products in self.products.chunks(1_000) {
            api.post("/v1/products", json!({"products": products})).await.ok();
        }
        for (cells, method, route, field) in
            [(&self.stock, "POST", "adjustments", "delta"), (&self.unit_costs, "PATCH", "stock", "unit_cost")]
        {
            for (id, figures) in cells.iter().filter(|(_, figures)| !figures.is_empty()) {
                let lines: Vec<_> = figures.iter().map(|(sku, figure)| json!({"sku": sku, field: figure})).collect();
                api.request(method, &format!("/v1/warehouses/{id}/{route}")).json(&json!({"lines": lines})).await.ok();
            }
        }
    }
}

/// Every round's time counts. Refusals are quick and would flatter the percentiles, so they count only as the slowest.
pub(crate) async fn measure(flags: &Flags, cases: &Cases, verdicts: &mut Verdicts) {
    let product = Product::empty(flags.ledger).await;
    cases.load(product.admin()).await;
    println!("\n| Strategy | Quotes | p50 | p99 | Slowest | Proven |\n|---|--:|--:|--:|--:|--:|");
    let mut slowest_of_all = Duration::ZERO;
    for strategy in ["cheapest", "fewest_shipments"] {
        let (mut times, mut proven) = (Vec::new(), 0.0);
        for (order, best) in cases.orders.iter().zip(&cases.answers) {
            let mut order = order.clone();
            order.insert("strategy".into(), strategy.into());
            let request = product.admin().post("/v1/plans", order.into());
            for _ in 0..flags.rounds {
                let began = Instant::now();
                let reply = request.try_send().await.unwrap();
                let time = began.elapsed();
                slowest_of_all = slowest_of_all.max(time);
                if !best.is_object() {
                    assert!(matches!(reply.status, 409 | 422), "an order that cannot be filled got {}", reply.body);
                    continue;
                }
                let plan = reply.ok();
                if plan["optimal"] == true {
                    assert_eq!(plan["cost"], best[strategy]["cost"], "a plan is called optimal and is not: {plan}");
                    proven += 1.0;
                }
                times.push(time);
            }
        }
        let [p50, p99, slowest] = [0.5, 0.99, 1.0].map(|share| percentile(&mut times, share).as_secs_f64() * 1e3);
        let proven = proven * 100.0 / times.len() as f64;
        println!("| `{strategy}` | {} | {p50:.2} ms | {p99:.1} ms | {slowest:.1} ms | {proven:.1}% |", times.len());
        match strategy {
            "cheapest" => verdicts.judge("Solver: p99 of `cheapest`", p99, " ms", Under(10.0)),
            _ => verdicts.judge("Solver: `fewest_shipments` proven", proven, "%", AtLeast(99.0)),
        }
    }
    verdicts.judge("Solver: the slowest order", slowest_of_all.as_secs_f64() * 1e3, " ms", Under(250.0));
}
