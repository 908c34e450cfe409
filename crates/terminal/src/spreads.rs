//! `stockroute stock busiest`, `spreads`, `spread` and `gather`.

use reqwest::Method;
use serde_json::json;
use stockroute_model::{Sku, WarehouseId};
use stockroute_wire::{Allowance, BusyCell, SpreadCell, SpreadRequest};

use crate::{
    connection::Client,
    failure::Failure,
    output::{Items, Output, Table, or_blank},
    warehouses,
};

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// List the cells that changed most in the last minute
    Busiest,
    /// List the cells that are spread
    Spreads,
    /// Spread a hot cell over partitions, while it sells
    Spread {
        sku: Sku,
        #[command(flatten)]
        warehouse: warehouses::One,
        /// How many [default: one for each partition]
        #[arg(long, value_name = "N")]
        shards: Option<u16>,
    },
    /// Gather a cell that was spread
    Gather {
        sku: Sku,
        #[command(flatten)]
        warehouse: warehouses::One,
    },
}

pub(crate) async fn run(action: Action, client: &Client, output: Output) -> Result<(), Failure> {
    match action {
        Action::Busiest => {
            let items: &[BusyCell] = &client.list("/v1/stock/busiest", &(), None).await?;
            output.show(&Items { items }, || output.table(busy_table(items), "Nothing changed in the last minute."))
        }
        Action::Spreads => {
            let items: &[SpreadCell] = &client.list("/v1/stock/spreads", &(), None).await?;
            output.show(&Items { items }, || output.table(spread_table(items), "No cell is spread."))
        }
        Action::Spread { sku, warehouse, shards } => {
            let path = path(&warehouse.id(client).await?, &sku);
            let cell: SpreadCell = client.change(Method::PUT, &path, &SpreadRequest { shards }).await?;
            output.show(&cell, || output.table(spread_table(std::slice::from_ref(&cell)), ""))
        }
        Action::Gather { sku, warehouse } => {
            let warehouse = warehouse.id(client).await?;
            client.delete(&path(&warehouse, &sku)).await?;
            let gathered = json!({"gathered": {"warehouse": warehouse, "sku": sku}});
            output.show(&gathered, || output.line(format_args!("Gathered {sku} in {warehouse}.")))
        }
    }
}

fn path(warehouse: &WarehouseId, sku: &Sku) -> String {
    // A form's `+` is no space in a path.
    let sku = url::form_urlencoded::byte_serialize(sku.as_str().as_bytes()).collect::<String>().replace('+', "%20");
    format!("/v1/warehouses/{warehouse}/stock/{sku}/spread")
}

fn busy_table(cells: &[BusyCell]) -> Table {
    let mut table = Table::new(&["Warehouse", "SKU", ">Changes", ">Available", ">Shards"]);
    for BusyCell { warehouse, sku, changes, available, shards } in cells {
        table.row(&[warehouse, sku, changes, available, &or_blank(*shards)]);
    }
    table
}

fn spread_table(cells: &[SpreadCell]) -> Table {
    let mut table = Table::new(&["Warehouse", "SKU", ">Shards", ">Available in shards", ">Held in shards"]);
    for SpreadCell { warehouse, sku, shards, allowances } in cells {
        let sum = |of: fn(&Allowance) -> u32| allowances.iter().map(of).map(u64::from).sum::<u64>();
        table.row(&[warehouse, sku, shards, &sum(|shard| shard.available), &sum(|shard| shard.held)]);
    }
    table
}
