//! `stockroute channels`.

use reqwest::Method;
use serde_json::json;
use stockroute_model::{Channel, ChannelId, Label, WarehouseId};
use stockroute_wire::current::StoredChannel;

use crate::{
    connection::Client,
    failure::Failure,
    output::{Items, Output, Table, joined, or_blank},
};

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the channels
    List,
    /// Make a channel, or replace its name and warehouses
    Put {
        id: ChannelId,
        /// What people call it
        #[arg(long, value_name = "TEXT")]
        name: Option<Label>,
        /// A warehouse that its orders may take from; may be repeated [default: all]
        #[arg(long, short, value_name = "ID")]
        warehouse: Vec<WarehouseId>,
    },
    /// Delete a channel that has no key and no allocation
    Delete { id: ChannelId },
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    match flags.action {
        Action::List => {
            let items = &all(client).await?;
            output.show(&Items { items }, || output.table(table(items), "There are no channels."))
        }
        Action::Put { id, name, warehouse } => {
            let mut channel = Channel::default();
            (channel.name, channel.warehouses) = (name, warehouse.into_iter().collect());
            let stored: StoredChannel = client.change(Method::PUT, &format!("/v1/channels/{id}"), &channel).await?;
            output.show(&stored, || output.table(table(std::slice::from_ref(&stored)), ""))
        }
        Action::Delete { id } => {
            let stored: StoredChannel = client.remove(&format!("/v1/channels/{id}")).await?;
            output.show(&json!({"deleted": stored}), || output.line(format_args!("Deleted {id}.")))
        }
    }
}

pub(crate) async fn all(client: &Client) -> Result<Vec<StoredChannel>, Failure> {
    client.list("/v1/channels", &(), None).await
}

fn table(channels: &[StoredChannel]) -> Table {
    let mut table = Table::new(&["Channel", "Name", "Warehouses"]);
    for StoredChannel { id, channel } in channels {
        let warehouses = if channel.warehouses.is_empty() { "all".into() } else { joined(&channel.warehouses) };
        table.row(&[id, &or_blank(channel.name.as_ref()), &warehouses]);
    }
    table
}
