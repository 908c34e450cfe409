//! `stockroute allocations`.

use reqwest::Method;
use stockroute_model::{ChannelId, Sku, Units};
use stockroute_wire::current::{Allocation, AllocationLine, Allocations, AllocationsQuery, AllocationsRequest};

use crate::{
    arguments::number,
    connection::Client,
    failure::Failure,
    output::{Items, Output, Table, or_blank},
    warehouses::{One, Several},
};

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List what is protected and capped, and what each channel has left
    List {
        /// Only these SKUs
        sku: Vec<Sku>,
        #[command(flatten)]
        warehouses: Several,
        /// Only this channel's
        #[arg(long, value_name = "ID")]
        channel: Option<ChannelId>,
    },
    /// Protect units for a channel, or cap it; each figure that is given counts from now on
    #[command(group = clap::ArgGroup::new("figures").args(["protected", "cap"]).multiple(true).required(true))]
    Set {
        /// Each gets the same figures
        #[arg(required = true)]
        sku: Vec<Sku>,
        #[command(flatten)]
        warehouse: One,
        /// Whose figures they are
        #[arg(long, value_name = "ID")]
        channel: ChannelId,
        /// Units that nobody else can take, or `none`
        #[arg(long, value_name = "UNITS", value_parser = figure)]
        protected: Option<Figure>,
        /// The most that the channel may take, or `none`
        #[arg(long, value_name = "UNITS", value_parser = figure)]
        cap: Option<Figure>,
    },
}

/// With no units, it is removed.
#[derive(Clone, Copy)]
struct Figure(Option<Units>);

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let mut items = Vec::new();
    match flags.action {
        Action::List { sku, warehouses, channel } => {
            let query = AllocationsQuery { sku, channel, ..AllocationsQuery::default() };
            for id in warehouses.ids(client).await? {
                items.extend(client.list(&format!("/v1/warehouses/{id}/allocations"), &query, None).await?);
            }
        }
        Action::Set { sku, warehouse, channel, protected, cap } => {
            let [protected, cap] = [protected, cap].map(|given| given.map(|Figure(units)| units));
            let line = |sku| AllocationLine { sku, channel: channel.clone(), protected, cap };
            let request = AllocationsRequest { lines: sku.into_iter().map(line).collect() };
            let path = format!("/v1/warehouses/{}/allocations", warehouse.id(client).await?);
            items = client.change::<Allocations>(Method::PATCH, &path, &request).await?.items;
        }
    }
    output.show(&Items { items: &items }, || output.table(table(&items), "Nothing is allocated."))
}

fn table(allocations: &[Allocation]) -> Table {
    let mut table = Table::new(&["Warehouse", "SKU", "Channel", ">Protected left", ">Cap left", ">Available"]);
    let of =
        |left: Option<u32>, all: Option<u32>| or_blank(left.zip(all).map(|(left, all)| format!("{left} of {all}")));
    for one in allocations {
        let (protected, cap) = (of(one.protected_left, one.protected), of(one.cap_left, one.cap));
        table.row(&[&one.warehouse, &one.sku, &one.channel, &protected, &cap, &one.available]);
    }
    table
}

fn figure(text: &str) -> Result<Figure, String> {
    (text != "none").then(|| number(text)).transpose().map(Figure)
}
