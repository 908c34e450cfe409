//! A steady trickle of checkouts beside an import, and the table of how both fared.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use serde_json::json;
use stockroute_testkit::Api;
use tokio::task::JoinSet;

use crate::{percentile, usage::peak_megabytes};

pub const ZIP_CODES: [&str; 10] =
    ["08817", "89502", "30301", "60601", "75201", "98101", "80202", "33101", "90001", "02108"];
const HOLDS_A_SECOND: u32 = 200;
/// A sale, unlike a hold, waits for the ledger that the import is writing to.
const HOLDS_A_SALE: usize = 10;
/// Checkout buys these from the start, and stock files count them too.
pub const BEST_SELLERS: usize = 50;
pub const PLENTY: usize = 100_000;

/// How long checkout waited, counted from when each request was due, so that a stall cannot hide.
#[derive(Default)]
pub struct Waits {
    holds: Vec<Duration>,
    sales: Vec<Duration>,
    failures: usize,
}

/// One warehouse for each of the ZIP codes, with plenty of the best sellers.
pub async fn open_warehouses(api: &Api) {
    let skus: Vec<_> = (0..BEST_SELLERS).map(sku).collect();
    let stock: Vec<_> = skus.iter().map(|sku| (sku.as_str(), PLENTY as i64)).collect();
    for (number, zip_code) in ZIP_CODES.iter().enumerate() {
        api.warehouse(&format!("w{number}"), zip_code, 500, &stock).await;
    }
}

pub fn print_head() {
    println!(
        "| Rows | Work | Seconds | Node's peak MB | Checkout p99 ms | Hold p99 ms | Sale p99 ms | Failed checkouts |"
    );
    println!("|--:|---|--:|--:|--:|--:|--:|--:|");
}

/// `process` is the node's.
pub fn print_row(rows: usize, work: &str, time: Duration, process: u32, mut waits: Waits) {
    let mut all = [&*waits.holds, &*waits.sales].concat();
    let [all, holds, sales] = [&mut all, &mut waits.holds, &mut waits.sales].map(|waits| match waits.is_empty() {
        true => f64::NAN,
        false => percentile(waits, 0.99).as_secs_f64() * 1e3,
    });
    let (seconds, memory) = (time.as_secs_f64(), peak_megabytes(process).unwrap_or(f64::NAN));
    println!(
        "| {rows} | {work} | {seconds:.1} | {memory:.0} | {all:.1} | {holds:.1} | {sales:.1} | {} |",
        waits.failures
    );
}

pub fn sku(number: usize) -> String {
    format!("SKU-{number:08}")
}

pub async fn during_checkout<T>(api: &Api, work: impl Future<Output = T>) -> (T, Duration, Waits) {
    let (began, api) = (Instant::now(), Arc::new(api.clone()));
    let (mut ticks, mut checkouts) = (tokio::time::interval(Duration::from_secs(1) / HOLDS_A_SECOND), JoinSet::new());
    tokio::pin!(work);
    let outcome = loop {
        tokio::select! {
            outcome = &mut work => break outcome,
            due = ticks.tick() => drop(checkouts.spawn(checkout(api.clone(), checkouts.len(), due.into_std()))),
        }
    };
    let (time, mut waits) = (began.elapsed(), Waits::default());
    for checkout in checkouts.join_all().await {
        match checkout {
            Some((hold, sale)) => {
                waits.holds.push(hold);
                waits.sales.extend(sale);
            }
            None => waits.failures += 1,
        }
    }
    (outcome, time, waits)
}

/// The wait for a hold of two lines, and for its sale if it has one.
async fn checkout(api: Arc<Api>, number: usize, due: Instant) -> Option<(Duration, Option<Duration>)> {
    let (first, second) = (sku(number % BEST_SELLERS), sku((number + 7) % BEST_SELLERS));
    let hold = api.hold(&[(&first, 1), (&second, 2)]).try_send().await.ok().filter(|reply| reply.status == 201)?;
    let held = Instant::now();
    if !number.is_multiple_of(HOLDS_A_SALE) {
        return Some((held - due, None));
    }
    api.step(&hold.body, "confirm", json!({})).try_send().await.ok().filter(|reply| reply.status == 200)?;
    Some((held - due, Some(held.elapsed())))
}
