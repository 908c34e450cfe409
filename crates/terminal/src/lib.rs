//! The commands of `stockroute` that are clients of the HTTP API.
//!
//! This crate serves the program. Its commands and flags are promised, and its Rust items are not.

#![doc(hidden)]

pub mod admin_key;
mod allocations;
mod apply;
mod arguments;
mod availability;
mod basis;
mod carriers;
mod cells;
mod channels;
mod connection;
mod erase;
mod events;
mod exit;
mod export;
mod failure;
mod file_report;
mod history;
mod import;
mod inbounds;
mod keys;
mod network_file;
mod network_table;
mod orders;
mod output;
mod plan;
mod product_pages;
mod progress_lines;
mod reports;
mod reroute;
mod sellers;
mod settings;
mod shipments;
mod simulate;
mod sinks;
mod spreads;
mod states;
mod stock;
mod time;
mod transfers;
mod warehouses;

use std::{pin::Pin, process::ExitCode};

use clap::{Args, Subcommand};

pub use self::network_file::NetworkFile;
use self::{connection::Client, exit::exit, failure::Failure, output::Output, settings::Settings};

#[derive(Subcommand)]
#[expect(private_interfaces, reason = "the program only parses one and hands it back")]
pub enum Command {
    /// Create, list and revoke API keys
    Keys(Remote<keys::Flags>),
    /// Show and change sellers' quotas, suspend a seller, or remove one
    Sellers(Remote<sellers::Flags>),
    /// List the warehouses that the key may see
    Warehouses(Remote<warehouses::Flags>),
    /// List stock, change its settings, move units that cannot be sold, delete empty cells, or spread a hot cell
    Stock(Remote<stock::Flags>),
    /// Add or remove units, all lines or none
    Adjust(Remote<stock::Adjust>),
    /// Record what is on the shelf
    Count(Remote<stock::Count>),
    /// Count stock from a CSV, TSV or xlsx file
    Import(Remote<import::Flags>),
    /// Write stock, now or as it was, as a CSV file that imports again; or write the network
    Export(Remote<export::Flags>),
    /// Expect, receive and close purchase orders, or import them
    Inbounds(Remote<inbounds::Flags>),
    /// Send units to another warehouse
    Transfers(Remote<transfers::Flags>),
    /// List, make and delete sales channels
    Channels(Remote<channels::Flags>),
    /// Protect units for a channel, cap it, and see what it has left
    Allocations(Remote<allocations::Flags>),
    /// Show who changed a warehouse's stock, when and why
    History(Remote<history::Flags>),
    /// List events, or follow them
    Events(Remote<events::Flags>),
    /// Show how far Kafka, the search index and webhooks have come, send again, or delete one
    Sinks(Remote<sinks::Flags>),
    /// List the shipments to send
    Shipments(Remote<shipments::List>),
    /// Record that a shipment is being picked, after which others change it only by force
    Accept(Remote<shipments::Which>),
    /// Record that a pickup is ready to be collected
    Ready(Remote<shipments::Ready>),
    /// Give a shipment up, in whole or in part, for other warehouses to send
    Reject(Remote<shipments::Reject>),
    /// Move all open orders away from a closed warehouse, or the excess from its short cells
    Reroute(Remote<reroute::Flags>),
    /// Find, edit, move, pause and cancel paid orders, take returns, or import open orders
    Orders(Remote<orders::Flags>),
    /// Record that a shipment has left or been collected, in whole or in part
    Ship(Remote<shipments::Ship>),
    /// Erase the customer, reference and destination of finished reservations, for good
    Erase(Remote<erase::Flags>),
    /// Plan an order and explain the choice, holding nothing
    Plan(Remote<plan::Flags>),
    /// Show by when SKUs must be ordered, and when they then arrive
    Promises(Remote<product_pages::Promises>),
    /// List the nearest stores that offer pickup
    Pickup(Remote<product_pages::Pickup>),
    /// Show what a region has and can get
    Availability(Remote<availability::Flags>),
    /// Show what is coming to a region, and when
    Incoming(Remote<availability::Region>),
    /// Report what each subdivision of a country can get, and the gaps
    Coverage(Remote<availability::Coverage>),
    /// Show within how many days each subdivision of a country gets an order that is placed now
    DeliveryTimes(Remote<availability::Delivery>),
    /// Report on sales and their costs, or on the SKUs that lost sales
    Report(Remote<reports::Flags>),
    /// Sell a file of orders from a file of stock, with no server, and compare scenarios
    Simulate(Box<simulate::Flags>),
    /// List carriers' days and cut-offs
    Carriers(Remote<carriers::Flags>),
    /// Import carriers' price tables, and show or delete them
    Cards(Remote<carriers::cards::Flags>),
    /// Import carriers' zone charts, and show or delete them
    Charts(Remote<carriers::charts::Flags>),
    /// Bring zones, carriers, warehouses, channels and products in line with a network file
    Apply(Remote<apply::Flags>),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

/// A command's own flags, and those that every client has.
#[derive(Args)]
#[command(after_long_help = failure::EXIT_CODES)]
pub struct Remote<T: Args> {
    #[command(flatten)]
    flags: T,
    #[command(flatten)]
    settings: Settings,
}

/// It is boxed so that it is compiled in this crate, which is not optimised, and not in the program's.
pub fn run(command: Command, program: clap::Command) -> Pin<Box<dyn Future<Output = ExitCode>>> {
    Box::pin(dispatch(command, program))
}

async fn dispatch(command: Command, mut program: clap::Command) -> ExitCode {
    match command {
        Command::Keys(remote) => remote.run(keys::run).await,
        Command::Sellers(remote) => remote.run(sellers::run).await,
        Command::Warehouses(remote) => remote.run(warehouses::run).await,
        Command::Stock(remote) => remote.run(stock::run).await,
        Command::Adjust(remote) => remote.run(stock::adjust).await,
        Command::Count(remote) => remote.run(stock::count).await,
        Command::Import(remote) => remote.run(import::run).await,
        Command::Export(remote) => remote.run(export::run).await,
        Command::Inbounds(remote) => remote.run(inbounds::run).await,
        Command::Transfers(remote) => remote.run(transfers::run).await,
        Command::Channels(remote) => remote.run(channels::run).await,
        Command::Allocations(remote) => remote.run(allocations::run).await,
        Command::Incoming(remote) => remote.run(availability::incoming).await,
        Command::History(remote) => remote.run(history::run).await,
        Command::Events(remote) => remote.run(events::run).await,
        Command::Sinks(remote) => remote.run(sinks::run).await,
        Command::Shipments(remote) => remote.run(shipments::list).await,
        Command::Accept(remote) => remote.run(shipments::accept).await,
        Command::Reject(remote) => remote.run(shipments::reject).await,
        Command::Reroute(remote) => remote.run(reroute::run).await,
        Command::Orders(remote) => remote.run(orders::run).await,
        Command::Ship(remote) => remote.run(shipments::ship).await,
        Command::Erase(remote) => remote.run(erase::run).await,
        Command::Plan(remote) => remote.run(plan::run).await,
        Command::Availability(remote) => remote.run(availability::run).await,
        Command::DeliveryTimes(remote) => remote.run(availability::delivery_times).await,
        Command::Coverage(remote) => remote.run(availability::coverage).await,
        Command::Ready(remote) => remote.run(shipments::ready).await,
        Command::Promises(remote) => remote.run(product_pages::promises).await,
        Command::Pickup(remote) => remote.run(product_pages::pickup).await,
        Command::Carriers(remote) => remote.run(carriers::run).await,
        Command::Cards(remote) => remote.run(carriers::cards::run).await,
        Command::Charts(remote) => remote.run(carriers::charts::run).await,
        Command::Apply(remote) => remote.run(apply::run).await,
        Command::Report(remote) => remote.run(reports::run).await,
        Command::Simulate(flags) => {
            let output = Output { is_json: flags.json };
            exit(simulate::run(&flags, output), output)
        }
        Command::Completions { shell } => {
            let (output, mut script) = (Output { is_json: false }, Vec::new());
            clap_complete::generate(shell, &mut program, "stockroute", &mut script);
            exit(output.bytes(&script), output)
        }
    }
}

impl<T: Args> Remote<T> {
    async fn run(self, command: impl AsyncFnOnce(T, &Client, Output) -> Result<(), Failure>) -> ExitCode {
        let output = Output { is_json: self.settings.json };
        let outcome = async { command(self.flags, &Client::new(&self.settings)?, output).await };
        exit(outcome.await, output)
    }
}
