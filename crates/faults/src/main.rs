use std::{fs, path::PathBuf, process::ExitCode};

use clap::Parser;
use stockroute_faults::{Options, Trial};

/// Breaks a running Stockroute under load, and audits what is left.
#[derive(Parser)]
struct Flags {
    /// Decides the faults and the clients' choices, though not their timing [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// Run on three primaries with replicas, and add failover and resharding
    #[arg(long)]
    cluster: bool,
    /// [default: the service's own]
    #[arg(long)]
    partitions: Option<u16>,
    /// Go on until there have been this many faults
    #[arg(long, default_value_t = 200)]
    faults: usize,
    /// Go on until this many operations have been answered
    #[arg(long, default_value_t = 200_000)]
    operations: usize,
    /// Run a flash sale of this many units of one spread cell, and count attempts to buy as the operations
    #[arg(long, value_name = "UNITS")]
    flash_sale: Option<u32>,
    #[arg(long, default_value_t = 48, value_parser = clap::value_parser!(u16).range(1..))]
    clients: u16,
    /// The program under test [default: the stockroute beside this one]
    #[arg(long)]
    program: Option<PathBuf>,
    /// Begin on this earlier stockroute, and upgrade to the program under load
    #[arg(long, value_name = "PROGRAM")]
    upgrade_from: Option<PathBuf>,
    /// Where a run with violations leaves its history, the ledger and the nodes' logs
    #[arg(long, value_name = "FOLDER", default_value = "target/faults")]
    evidence: PathBuf,
}

#[tokio::main]
async fn main() -> std::io::Result<ExitCode> {
    let Flags { seed, cluster, partitions, faults, operations, flash_sale, clients, program, upgrade_from, evidence } =
        Flags::parse();
    let program = fs::canonicalize(program.unwrap_or(std::env::current_exe()?.with_file_name("stockroute")))?;
    let upgrade_from = upgrade_from.map(fs::canonicalize).transpose()?;
    let seed = seed.unwrap_or_else(rand::random);
    let options = Options {
        program,
        upgrade_from,
        seed,
        cluster,
        partitions,
        faults,
        operations,
        dock_calls: 0,
        flash_sale,
        clients,
        long_faults: true,
    };
    let trial = Trial::run(&options).await;
    let books = trial.books().await;
    let report = trial.report(&books);
    println!("{report}");
    if report.violations.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    let folder = evidence.join(seed.to_string());
    trial.save(&books, &folder)?;
    println!("The evidence is in {}", folder.display());
    Ok(ExitCode::FAILURE)
}
