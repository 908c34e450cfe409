//! Large stock files over HTTP, while checkout goes on: `scripts/bench import [--ledger postgres] [ROWS]...`
//!
//! Each size gets a new installation with a private Redis, a first import, and then a full snapshot in which one row in
//! a hundred differs.

use std::{fmt::Write, time::Duration};

use clap::Parser;
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use serde_json::json;
use stockroute_bench::{
    program,
    stand::Ledger,
    trickle::{BEST_SELLERS, PLENTY, ZIP_CODES, during_checkout, open_warehouses, print_head, print_row, sku},
};
use stockroute_testkit::{Node, Postgres};

const ROWS_A_CHANGE: usize = 100;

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
    print_head();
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
    open_warehouses(api).await;
    let print = |work: &str, time, waits| print_row(rows, work, time, process, waits);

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
