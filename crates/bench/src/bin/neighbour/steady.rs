//! The shop's own traffic: on each node a checkout that quotes, holds and confirms, and a storefront. And another
//! seller, who reads its lists.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use serde_json::{Value, json};
use stockroute_bench::percentile;
use stockroute_testkit::{Api, Request, order};
use tokio::{task::JoinSet, time::sleep};

use crate::{
    market::{Market, SKUS},
    neighbour::warehouse,
};

const BETWEEN_ORDERS: Duration = Duration::from_millis(20);
const BETWEEN_READS: Duration = Duration::from_millis(60);
/// The storefront asks for all of these at once.
const REGIONS: [&str; 5] = [
    "country=US",
    "country=US&postal_code=10001",
    "country=US&seller=*",
    "country=US&subdivision=KS&seller=*",
    "zone=us&seller=*",
];

pub(crate) struct Steady {
    record: Arc<Record>,
    clients: JoinSet<()>,
}

#[derive(Default)]
struct Record {
    times: Mutex<Times>,
    failures: Mutex<Vec<String>>,
    must_stop: AtomicBool,
}

/// Of each step of checkout, on each node.
#[derive(Default)]
pub(crate) struct Times(BTreeMap<(&'static str, usize), Vec<Duration>>);

impl Steady {
    pub(crate) async fn begin(market: &Market) -> Self {
        let (record, mut clients) = (Arc::<Record>::default(), JoinSet::new());
        for (number, node) in market.nodes.iter().enumerate() {
            clients.spawn(record.clone().check_out(node.api.as_role(json!({"role": "checkout"})).await, number));
            let storefront = node.api.as_role(json!({"role": "storefront"})).await;
            for region in REGIONS {
                clients.spawn(record.clone().read(storefront.clone(), format!("/v1/availability?sku=MUG&{region}")));
            }
        }
        let rival = market.admin().as_role(json!({"role": "seller", "seller": "rival"})).await;
        rival.put("/v1/warehouses/nook", warehouse([json!({})])).await.ok();
        clients.spawn(record.clone().read(rival, "/v1/warehouses/nook/stock?search=a".into()));
        Self { record, clients }
    }

    /// The times since this was last called.
    pub(crate) fn take(&self) -> Times {
        std::mem::take(&mut self.record.times.lock())
    }

    /// Waits for the requests under way, and tells of any that failed.
    pub(crate) async fn end(self) -> Option<String> {
        self.record.must_stop.store(true, Relaxed);
        self.clients.join_all().await;
        let failures = self.record.failures.lock();
        failures.first().map(|first| format!("{} of the shop's requests failed, first {first}", failures.len()))
    }
}

impl Record {
    async fn check_out(self: Arc<Self>, api: Api, node: usize) {
        let cart = order(&SKUS.map(|sku| (sku, 1)));
        let mut from_anyone = cart.clone();
        from_anyone["lines"][0]["seller"] = "*".into();
        while !self.must_stop.load(Relaxed) {
            self.time(("quote", node), api.post("/v1/quotes", cart.clone())).await;
            self.time(("open quote", node), api.post("/v1/quotes", from_anyone.clone())).await;
            if let Some(hold) = self.time(("hold", node), api.post("/v1/reservations", cart.clone())).await {
                self.time(("confirm", node), api.step(&hold, "confirm", json!({}))).await;
            }
            sleep(BETWEEN_ORDERS).await;
        }
    }

    async fn read(self: Arc<Self>, api: Api, path: String) {
        while !self.must_stop.load(Relaxed) {
            self.send(api.get(&path)).await;
            sleep(BETWEEN_READS).await;
        }
    }

    async fn time(&self, step: (&'static str, usize), request: Request) -> Option<Value> {
        let began = Instant::now();
        let answer = self.send(request).await;
        self.times.lock().0.entry(step).or_default().push(began.elapsed());
        answer
    }

    async fn send(&self, request: Request) -> Option<Value> {
        let failure = match request.try_send().await {
            Ok(reply) if reply.status < 300 => return Some(reply.body),
            Ok(reply) => format!("{} {}", reply.status, reply.body["detail"]),
            Err(error) => error.to_string(),
        };
        self.failures.lock().push(failure);
        None
    }
}

impl Times {
    /// The step whose median grew most on either node, with its milliseconds in each. One that never ended is endless.
    pub(crate) fn most_slowed(&self, later: &Self) -> (&'static str, f64, f64) {
        let median = |times: &Vec<Duration>| percentile(&mut times.clone(), 0.5).as_secs_f64() * 1e3;
        let steps =
            self.0.iter().map(|(step, times)| (step.0, median(times), later.0.get(step).map_or(f64::INFINITY, median)));
        steps.max_by(|a, b| (a.2 / a.1).total_cmp(&(b.2 / b.1))).unwrap()
    }
}
