//! `stockroute keys`.

use reqwest::Method;
use serde_json::json;
use stockroute_model::{ChannelId, Label, Role, SellerId, WarehouseId};
use stockroute_wire::current::{Key, KeyRequest};
use uuid::Uuid;

use crate::{
    arguments::one_of,
    connection::Client,
    failure::Failure,
    output::{Items, Output, Table, joined, note, or_blank},
    time::local,
};

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a key and print its secret, which is shown only once
    Create {
        /// Who uses it, as the history will say
        name: Label,
        /// What it may do
        #[arg(long)]
        #[arg(value_parser = one_of::<Role>(Role::ALL.iter().map(|role| role.as_str())))]
        role: Role,
        /// For the seller role: whose key it is
        #[arg(long, value_name = "ID")]
        seller: Option<SellerId>,
        /// For the warehouse role: a warehouse that it runs; may be repeated
        #[arg(long, short, value_name = "ID")]
        warehouse: Vec<WarehouseId>,
        /// Requests a second on each node [default: 500 for a seller, otherwise no limit]
        #[arg(long, value_name = "N")]
        rate_limit: Option<u32>,
        /// For the warehouse role: it may find any of its owner's orders by reference, and take a return of it
        #[arg(long)]
        takes_returns: bool,
        /// For the checkout and storefront roles: the one channel that it sells for
        #[arg(long, value_name = "ID")]
        channel: Option<ChannelId>,
    },
    /// List keys, without their secrets
    List,
    /// Revoke a key
    Revoke {
        /// Its id, as `keys list` shows it
        id: Uuid,
    },
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    match flags.action {
        Action::Create { name, role, seller, warehouse, rate_limit, takes_returns, channel } => {
            let request = KeyRequest { name, role, seller, warehouses: warehouse, rate_limit, takes_returns, channel };
            let key: Key = client.change(Method::POST, "/v1/keys", &request).await?;
            output.show(&key, || {
                note(format_args!("Made the {} key {}. Keep its secret, which is not shown again:", key.role, key.id));
                output.line(or_blank(key.key.as_ref()))
            })
        }
        Action::List => {
            let items: &[Key] = &client.list("/v1/keys", &(), None).await?;
            output.show(&Items { items }, || output.table(table(items), "No key has been made."))
        }
        Action::Revoke { id } => {
            let key: Key = client.remove(&format!("/v1/keys/{id}")).await?;
            output.show(&json!({"revoked": key}), || output.line(format_args!("Revoked {}.", key.name)))
        }
    }
}

fn table(keys: &[Key]) -> Table {
    let mut table = Table::new(&["Id", "Name", "Role", "For", ">Rate limit", "Made"]);
    for key in keys {
        let scope = key.seller.as_ref().map_or_else(|| joined(&key.warehouses), ToString::to_string);
        let scope = if key.takes_returns { format!("{scope}; takes returns") } else { scope };
        let scope = key.channel.as_ref().map_or(scope, |channel| format!("the channel {channel}"));
        table.row(&[&key.id, &key.name, &key.role, &scope, &or_blank(key.rate_limit), &local(key.created_at)]);
    }
    table
}
