//! The `stockroute` program: flags, wiring and commands.

mod admin_key;
mod client;
mod data_folder;
mod demo;
mod listener;
mod maintenance;
mod network_file;
mod private_redis;
mod serve;
mod sinks;
mod stores;

use std::{io::IsTerminal, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};
use tracing_subscriber::EnvFilter;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Plans, holds and sells orders across warehouses.
#[derive(Parser)]
#[command(version)]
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
    #[command(flatten)]
    Client(Box<client::Command>),
}

#[tokio::main]
async fn main() -> ExitCode {
    let program = Program::parse();
    let filter = EnvFilter::try_from_env("STOCKROUTE_LOG").unwrap_or_else(|_| "info,sqlx=error".into());
    let is_terminal = std::io::stderr().is_terminal();
    tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr).with_ansi(is_terminal).init();
    // This fails only if a provider is installed already.
    #[expect(deprecated, reason = "ring builds with a C compiler alone, and in seconds")]
    let _ = rustls::crypto::ring::default_provider().install_default();

    let outcome = match program.command {
        Command::Serve(flags) => serve::run(*flags).await,
        Command::Reconcile(flags) => maintenance::reconcile(flags).await,
        Command::Rebuild(flags) => maintenance::rebuild(flags).await,
        Command::Client(command) => return client::run(*command, Program::command()).await,
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
