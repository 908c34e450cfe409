//! Lets one key do its worst beside a steady checkout and storefront, on nodes whose memory is capped.
//!
//! It needs Linux. It prints a table, and fails if a node died, a request of the shop's failed, or checkout was slowed.

#![allow(clippy::unwrap_used, reason = "a failure here should stop the run")]

mod cases;
mod market;
mod neighbour;
mod steady;

use std::{process::ExitCode, time::Duration};

use clap::Parser;
use stockroute_testkit::Postgres;
use tokio::time::sleep;

use self::{
    cases::Case,
    market::Market,
    neighbour::{Neighbour, warehouse},
    steady::Steady,
};

const MOST_SLOWED: f64 = 3.0;

#[derive(Parser)]
struct Flags {
    /// Run only the cases whose names contain one of these
    only: Vec<String>,
    /// How long each case lasts. One that has not had all its answers by then lasts twice as long
    #[arg(long, default_value = "15", value_parser = stockroute_bench::seconds)]
    seconds: Duration,
    /// The most memory that each node may map
    #[arg(long, default_value_t = 1024)]
    memory_mib: u64,
    /// Keep the ledger in PostgreSQL, and not in SQLite
    #[arg(long)]
    postgres: bool,
}

#[tokio::main]
async fn main() -> ExitCode {
    let flags = Flags::parse();
    let postgres = flags.postgres.then(|| Postgres::start(&["fsync=on"]));
    let is_wanted = |case: &&Case| flags.only.is_empty() || flags.only.iter().any(|part| case.name.contains(part));
    println!(
        "| One key | Its answers | Checkout alone, ms | Beside it | Slowed | Peak MiB | |\n|---|---|--:|--:|--:|--:|---|"
    );
    let mut verdicts = Vec::new();
    for case in cases::ALL.iter().filter(is_wanted) {
        verdicts.push(run(case, Market::open(flags.memory_mib, postgres.as_ref()).await, flags.seconds).await);
    }
    ExitCode::from(u8::from(verdicts.is_empty() || verdicts.contains(&false)))
}

/// Prints the case's row, and says whether all was well.
async fn run(case: &Case, mut market: Market, time: Duration) -> bool {
    let neighbour = Neighbour::of(market.admin()).await;
    (case.prepare)(neighbour.clone()).await;
    // The other node hears of the settings, and the tables catch up.
    market.admin().get("/v1/reservations?limit=1").until_answered().await.ok();
    sleep(Duration::from_secs(1)).await;
    let steady = Steady::begin(&market).await;
    sleep(time / 3).await;
    let alone = steady.take();

    let nuisance = tokio::spawn((case.nuisance)(neighbour.clone()));
    sleep(time).await;
    // A seller that has spent its share waits, so a case of a few huge requests may not have made them all yet.
    if neighbour.unexpected(case.answers).is_some() {
        sleep(time).await;
    }
    let beside = steady.take();
    let mut faults = Vec::new();
    nuisance.abort();
    if nuisance.await.is_err_and(|ended| ended.is_panic()) {
        faults.push("the case itself failed".into());
    }
    faults.extend(steady.end().await);
    faults.extend(neighbour.unexpected(case.answers));
    let newcomer = market.admin().put("/v1/warehouses/newcomer", warehouse([])).status().await;
    faults.extend((newcomer.ok() != Some(201)).then(|| "no new warehouse is taken".into()));
    let peak_mib = market.peak_mib().unwrap_or_else(|last_words| {
        faults.push(format!("a node died: {last_words}"));
        0
    });

    let (step, before, after) = alone.most_slowed(&beside);
    faults.extend((after > MOST_SLOWED * before).then(|| format!("slowed more than {MOST_SLOWED} times")));
    let verdict = if faults.is_empty() { "held".into() } else { format!("**{}**", faults.join("; ")) };
    let (name, answers, ratio) = (case.name, neighbour.answers(), after / before);
    println!("| {name} | {answers} | {step} {before:.2} | {after:.2} | {ratio:.1}× | {peak_mib} | {verdict} |");
    faults.is_empty()
}
