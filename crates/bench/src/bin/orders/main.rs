//! Orders through the product and through three baselines, against the targets. It reads `/proc`, so it needs Linux.

#![allow(clippy::unwrap_used, reason = "a failure here should stop the benchmark")]

mod baseline;
mod memory;
mod race;
mod series;
mod solver;
mod speed;
mod trial;

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use clap::{Parser, ValueEnum, value_parser};
use stockroute_bench::{report::Verdicts, seconds, stand::Ledger};

use crate::{solver::Cases, speed::Speed};

/// The product's, because this program also serves the baselines.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Measures the product and its baselines in turn, each on new stores, and prints Markdown.
#[derive(Parser)]
#[command(bin_name = "scripts/bench orders")]
struct Flags {
    /// The rows to run [default: all but the soak]
    #[arg(value_name = "ROW")]
    rows: Vec<Row>,

    /// The length of a round
    #[arg(long, default_value = "10", value_parser = seconds)]
    seconds: Duration,

    /// How many rounds a median is taken over. A fifth of a round warms each server up
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,

    /// Leave out the baselines
    #[arg(long)]
    only_product: bool,

    #[arg(long, default_value = "postgres")]
    ledger: Ledger,

    /// The solver's case set, as JSON or gzipped JSON
    #[arg(long, value_name = "FILE", required_if_eq("rows", "solver"))]
    cases: Option<PathBuf>,

    /// The length of the soak
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = seconds)]
    soak_seconds: Duration,

    /// The orders that arrive each second in the soak
    #[arg(long, value_name = "ORDERS", default_value_t = 1_000, value_parser = value_parser!(u32).range(1..))]
    soak_rate: u32,

    /// The sizes of pool that the row lock is tried with. Its best counts
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "4,16,64")]
    #[arg(value_parser = value_parser!(u16).range(1..=256))]
    row_lock_connections: Vec<u16>,

    /// Be a baseline's server
    #[arg(long, hide = true, value_name = "JSON")]
    serve: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Row {
    /// Three-line holds over 10,000 SKUs
    Holds,
    /// One hot SKU
    Hot,
    /// Hold, and confirm after 2,000 newer holds
    Confirm,
    /// Two nodes against one
    Nodes,
    /// One cell on a cluster, spread and not
    Spread,
    /// What a sale costs the appends, which take turns
    Append,
    /// p50 and p99 of a hold at half of peak load
    Latency,
    /// Ten times the SKUs
    Skus,
    /// Ten times the open reservations
    Open,
    /// 2,000 warehouses against 12
    Warehouses,
    /// The solver on --cases
    Solver,
    /// Redis's memory for a cell and for an open hold
    Memory,
    /// Memory over ten minutes of finished orders
    Soak,
}

fn main() -> Result<()> {
    let flags = Flags::parse();
    match &flags.serve {
        Some(setup) => tokio::runtime::Runtime::new()?.block_on(baseline::serve(serde_json::from_str(setup)?)),
        None => tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(measure(&flags)),
    }
}

async fn measure(flags: &Flags) -> Result<()> {
    let cases = flags.cases.as_deref().map(Cases::read).transpose()?;
    if cfg!(debug_assertions) {
        println!("This is a debug build: its figures say nothing about the product.\n");
    }
    let is_wanted = |row: &&Row| if flags.rows.is_empty() { **row != Row::Soak } else { flags.rows.contains(row) };
    let (speed, mut verdicts) = (Speed(flags), Verdicts::default());
    for row in Row::value_variants().iter().filter(is_wanted) {
        let verdicts = &mut verdicts;
        match row {
            Row::Holds => speed.holds(verdicts).await,
            Row::Hot => speed.hot(verdicts).await,
            Row::Confirm => speed.confirm(verdicts).await,
            Row::Nodes => speed.nodes(verdicts).await,
            Row::Spread => speed.spread(verdicts).await,
            Row::Append => speed.append(verdicts).await,
            Row::Latency => speed.latency(verdicts).await,
            Row::Skus => speed.skus(verdicts).await,
            Row::Open => speed.open(verdicts).await,
            Row::Warehouses => speed.warehouses(verdicts).await,
            Row::Solver => match &cases {
                Some(cases) => solver::measure(flags, cases, verdicts).await,
                None => println!("\nThe solver is left out: it needs --cases."),
            },
            Row::Memory => memory::sizes(flags, verdicts).await,
            Row::Soak => memory::soak(flags, verdicts).await,
        }
    }
    print!("{verdicts}");
    Ok(())
}
