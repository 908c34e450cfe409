//! `stockroute simulate` on many orders: `scripts/bench simulate [--orders N]`
//!
//! It runs one scenario on a tenth of the orders and then on all: over 12 warehouses with plain rates, and over the demo's
//! network with its rate cards.

use std::{
    collections::BTreeSet,
    fs,
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use clap::Parser;
use jiff::Timestamp;
use serde_json::Value;
use stockroute_bench::{
    catalogue::{Catalogue, UNITS},
    program,
    report::{Target, Verdicts},
    usage::peak_megabytes,
};
use stockroute_testkit::Node;

#[derive(Parser)]
#[command(bin_name = "scripts/bench simulate")]
struct Flags {
    #[arg(long, default_value_t = 1_000_000)]
    orders: u32,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let (Flags { orders }, folder, mut verdicts) = (Flags::parse(), tempfile::tempdir()?, Verdicts::default());
    let folder = folder.path();
    println!("| Network | Orders | Filled | Unproven | Seconds | Peak MB |\n|---|--:|--:|--:|--:|--:|");
    for name in ["plain rates", "rate cards"] {
        let skus = if name == "plain rates" { write_catalogue(folder).await? } else { write_demo(folder)? };
        let mut times = Vec::new();
        for count in [orders / 10, orders] {
            fs::write(folder.join("orders.csv"), Catalogue::order_file(&skus, 0..count, count, Timestamp::now()))?;
            let (outcome, seconds, megabytes) = simulate(folder)?;
            anyhow::ensure!(outcome["orders"] == count, "{outcome}");
            println!(
                "| {name} | {count} | {} | {} | {seconds:.1} | {megabytes:.0} |",
                outcome["filled"], outcome["unproven"]
            );
            times.push(seconds);
            if count == orders {
                verdicts.judge(&format!("Time, {name}"), seconds, " s", Target::Under(60.0));
                verdicts.judge(&format!("Memory, {name}"), megabytes, " MB", Target::Under(500.0));
                verdicts.judge(&format!("Ten times the orders, {name}"), seconds / times[0], "×", Target::Under(12.0));
            }
        }
    }
    print!("{verdicts}");
    Ok(())
}

/// As a service exports it. Returns its SKUs.
async fn write_catalogue(folder: &Path) -> anyhow::Result<Vec<String>> {
    let node = Node::start(program(), &[]).await;
    Catalogue::USUAL.put_network(&node.api).await;
    Catalogue::USUAL.put_stock(&node.api).await;
    for export in ["export --network -o network.json", "export -o stock.csv"] {
        let mut command = Command::new(program());
        command.args(export.split(' ')).env("STOCKROUTE_URL", &node.api.url).env("STOCKROUTE_KEY", &node.api.key);
        anyhow::ensure!(command.current_dir(folder).output()?.status.success(), "{export} failed");
    }
    Ok(Catalogue::USUAL.sku_names())
}

/// With more in each cell than can be sold. Returns the SKUs of Dallas, which sends anywhere in the lower 48 states.
fn write_demo(folder: &Path) -> anyhow::Result<Vec<String>> {
    fs::copy("fixtures/demo/network.json", folder.join("network.json"))?;
    let stock = fs::read_to_string("fixtures/demo/stock.csv")?;
    let cells: BTreeSet<_> =
        stock.lines().skip(1).filter_map(|row| row.rsplit_once(',')).map(|(cell, _)| cell).collect();
    let rows: String = cells.iter().map(|cell| format!("{cell},{UNITS}\n")).collect();
    fs::write(folder.join("stock.csv"), format!("warehouse,sku,on_hand\n{rows}"))?;
    Ok(cells.iter().filter_map(|cell| cell.strip_prefix("dallas,")).map(String::from).collect())
}

/// Its answer, its seconds with the reading of its files, and its peak memory.
fn simulate(folder: &Path) -> anyhow::Result<(Value, f64, f64)> {
    let mut command = Command::new(program());
    command.args("simulate --network network.json --stock stock.csv --orders orders.csv --json".split(' '));
    let (began, mut megabytes) = (Instant::now(), 0.0);
    let mut child = command.current_dir(folder).stdout(Stdio::piped()).spawn()?;
    while child.try_wait()?.is_none() {
        megabytes = peak_megabytes(child.id()).unwrap_or(megabytes);
        std::thread::sleep(Duration::from_millis(5));
    }
    let seconds = began.elapsed().as_secs_f64();
    Ok((serde_json::from_slice(&child.wait_with_output()?.stdout)?, seconds, megabytes))
}
