//! The `stockroute` program: flags, wiring and commands.

mod admin_key;
mod backup;
mod data_folder;
mod demo;
mod logging;
mod maintenance;
mod private_redis;
mod serve;
mod sinks;
mod stores;

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};

use crate::logging::LogFlags;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Plans, holds and sells orders across warehouses.
#[derive(Parser)]
#[command(name = "stockroute", version)]
struct Program {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the service
    Serve(Box<serve::Flags>),
    /// Compare Redis, the ledger and the open reservations, while orders flow
    Reconcile(maintenance::ReconcileFlags),
    /// Load Redis again from the ledger, or move to another Redis or number of partitions
    Rebuild(maintenance::RebuildFlags),
    /// Copy a SQLite ledger to a new file, while orders flow
    Backup(backup::Flags),
    /// Put a backup in place of a SQLite ledger, with the node stopped
    Restore(backup::Flags),
    /// Write the manual pages into a folder
    #[command(hide = true)]
    Manual { folder: PathBuf },
    #[command(flatten)]
    Client(Box<stockroute_terminal::Command>),
}

#[tokio::main]
async fn main() -> ExitCode {
    run(Program::parse().command).await.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

async fn run(command: Command) -> Result<ExitCode> {
    match &command {
        Command::Serve(flags) => flags.log.start()?,
        _ => LogFlags::default().start()?,
    }
    // This fails only if a provider is installed already.
    #[expect(deprecated, reason = "ring builds with a C compiler alone, and in seconds")]
    let _ = rustls::crypto::ring::default_provider().install_default();

    match command {
        Command::Serve(flags) => serve::run(*flags).await?,
        Command::Reconcile(flags) => maintenance::reconcile(flags).await?,
        Command::Rebuild(flags) => maintenance::rebuild(flags).await?,
        Command::Backup(flags) => backup::back_up(flags).await?,
        Command::Restore(flags) => backup::restore(flags).await?,
        Command::Manual { folder } => {
            clap_mangen::generate_to(Program::command(), &folder).with_context(|| folder.display().to_string())?;
        }
        Command::Client(command) => return Ok(stockroute_terminal::run(*command, Program::command()).await),
    }
    Ok(ExitCode::SUCCESS)
}
