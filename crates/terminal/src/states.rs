//! `stockroute stock move` and `moves`.

use reqwest::Method;
use stockroute_model::{Label, Sku, supply::StockState};
use stockroute_wire::{
    MovementsQuery,
    current::{StateChange, SupplyChange, SupplyEvent, SupplyLine},
};

use crate::{
    arguments::{state, supply_line},
    cells,
    connection::Client,
    failure::Failure,
    output::{Items, Output, Table, or_blank},
    time::local,
    warehouses::One,
};

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// Move units to another state, such as from sellable to damaged
    Move {
        #[arg(required = true, value_name = "SKU=UNITS", value_parser = supply_line)]
        lines: Vec<SupplyLine>,
        #[command(flatten)]
        warehouse: One,
        /// The state that they are in
        #[arg(long, default_value = "sellable", value_parser = state())]
        from: StockState,
        /// The state that they get
        #[arg(long, value_parser = state())]
        to: StockState,
        /// Take units off the shelf even if they are held or sold
        #[arg(long)]
        force: bool,
        /// Such as `dropped` [default: moved]
        #[arg(long)]
        reason: Option<Label>,
        /// A remark for the history
        #[arg(long)]
        note: Option<Label>,
    },
    /// Show the history of the units that cannot be sold, newest first
    Moves {
        /// Only these SKUs
        sku: Vec<Sku>,
        #[command(flatten)]
        warehouse: One,
        /// At most this many
        #[arg(long, value_name = "N", default_value_t = 50)]
        limit: usize,
    },
}

pub(crate) async fn run(action: Action, client: &Client, output: Output) -> Result<(), Failure> {
    match action {
        Action::Move { lines, warehouse, from, to, force, reason, note } => {
            let path = format!("/v1/warehouses/{}/moves", warehouse.id(client).await?);
            let moved = client.change(Method::POST, &path, &StateChange { from, to, lines, force, reason, note }).await;
            cells::show(&moved.map_err(Failure::with_force_as_a_flag)?, output)
        }
        Action::Moves { sku, warehouse, limit } => {
            let path = format!("/v1/warehouses/{}/moves", warehouse.id(client).await?);
            let query = MovementsQuery { sku, newest_first: true, ..MovementsQuery::default() };
            let items: &Vec<SupplyEvent> = &client.list(&path, &query, Some(limit)).await?;
            output.show(&Items { items }, || output.table(history(items), "No unit has been unsellable."))
        }
    }
}

fn history(items: &[SupplyEvent]) -> Table {
    let mut table = Table::new(&["Time", "SKU", "State", ">Change", ">On hand", "Reason", "By", "Note"]);
    for SupplyEvent { time, reason, note, actor, change, .. } in items {
        if let SupplyChange::Unsellable { sku, state, change, on_hand } = change {
            table.row(&[
                &local(*time),
                sku,
                state,
                &format!("{change:+}"),
                on_hand,
                reason,
                actor,
                &or_blank(note.as_ref()),
            ]);
        }
    }
    table
}
