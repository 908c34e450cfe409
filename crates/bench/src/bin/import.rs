//! Large stock files over HTTP, while checkout goes on: `scripts/bench import [--ledger postgres] [ROWS]...`
//!
//! Each size gets a new installation with a private Redis, a first import, and then a full snapshot in which one row in
//! a hundred differs.

use std::{
    fmt::Write,
    sync::Arc,
    time::{Duration, Instant},
};

use clap::Parser;
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use serde_json::json;
use stockroute_bench::{percentile, program, stand::Ledger, usage::peak_megabytes};
use stockroute_testkit::{Api, Node, Postgres};
use tokio::task::JoinSet;

const ZIP_CODES: [&str; 10] =
    ["08817", "89502", "30301", "60601", "75201", "98101", "80202", "33101", "90001", "02108"];
const HOLDS_A_SECOND: u32 = 200;
/// A sale, unlike a hold, waits for the ledger that the import is writing to.
const HOLDS_A_SALE: usize = 10;
const ROWS_A_CHANGE: usize = 100;
/// Checkout buys these from the start, and the files count them too.
const BEST_SELLERS: usize = 50;
const PLENTY: usize = 100_000;

/// How long checkout waited, counted from when each request was due, so that a stall cannot hide.
#[derive(Default)]
struct Waits {
    holds: Vec<Duration>,
    sales: Vec<Duration>,
    failures: usize,
}

#[derive(Parser)]
#[command(bin_name = "scripts/bench import")]
struct Flags {
    /// The files' sizes
    #[arg(default_values_t = [100_000, 1_000_000])]
    rows: Vec<usize>,
    #[arg(long, default_value = "sqlite")]
    ledger: Ledger,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let Flags { rows: sizes, ledger } = Flags::parse();
    let postgres = (ledger == Ledger::Postgres).then(|| Postgres::start(&["fsync=on"]));
    println!(
        "| Rows | Work | Seconds | Node's peak MB | Checkout p99 ms | Hold p99 ms | Sale p99 ms | Failed checkouts |"
    );
    println!("|--:|---|--:|--:|--:|--:|--:|--:|");
    let mut times = Vec::new();
    for &rows in &sizes {
        times.push(measure(rows, postgres.as_ref()).await);
    }
    for (rows, time) in sizes.iter().zip(&times).skip(1) {
        println!("\n{rows} rows took {:.1} times as long as {}.", time.div_duration_f64(times[0]), sizes[0]);
    }
}

/// Prints one size's figures, and gives the time of its first import.
async fn measure(rows: usize, postgres: Option<&Postgres>) -> Duration {
    let mut node = Node::new(program(), &[]);
    if let Some(postgres) = postgres {
        node.set("database-url", &postgres.url(&postgres.create_database()));
    }
    node.restart().await;
    let (process, api) = (node.process().id(), &node.api);
    let skus: Vec<_> = (0..BEST_SELLERS).map(sku).collect();
    let stock: Vec<_> = skus.iter().map(|sku| (sku.as_str(), PLENTY as i64)).collect();
    for (number, zip_code) in ZIP_CODES.iter().enumerate() {
        api.warehouse(&format!("w{number}"), zip_code, 500, &stock).await;
    }
    let print = |work: &str, time: Duration, mut waits: Waits| {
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
    };

    let ((), time, waits) = during_checkout(api, tokio::time::sleep(Duration::from_secs(2))).await;
    print("checkout alone", time, waits);
    let import = async |work: &str, is_revised: bool, applied: usize| {
        let query = [("counted_at", "now"), ("missing", "zero")];
        let request = api.request("POST", "/v1/stock/imports").query(&query).key(&format!("import-{is_revised}"));
        let request = request.patience(Duration::from_secs(900)).bytes(file(rows, is_revised));
        let (reply, time, waits) = during_checkout(api, request.into_future()).await;
        let report = reply.ok();
        assert_eq!((&report["applied"], &report["unchanged"]), (&json!(applied), &json!(rows - applied)));
        print(work, time, waits);
        time
    };
    let time = import("first import", false, rows).await;
    import("snapshot, 1% changed", true, rows.div_ceil(ROWS_A_CHANGE)).await;
    time
}

/// Rows in no order, which is the harder case.
fn file(rows: usize, is_revised: bool) -> String {
    let mut numbers: Vec<_> = (0..rows).collect();
    numbers.shuffle(&mut StdRng::seed_from_u64(1));
    let mut file = String::from("warehouse,sku,quantity\n");
    for number in numbers {
        let (warehouse, product) = (number % ZIP_CODES.len(), number / ZIP_CODES.len());
        let usual = if product < BEST_SELLERS { 2 * PLENTY } else { 1 + number % 500 };
        let quantity = usual + usize::from(is_revised && number % ROWS_A_CHANGE == 0);
        writeln!(file, "w{warehouse},{},{quantity}", sku(product)).expect("a string takes any text");
    }
    file
}

fn sku(number: usize) -> String {
    format!("SKU-{number:08}")
}

async fn during_checkout<T>(api: &Api, work: impl Future<Output = T>) -> (T, Duration, Waits) {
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
