//! `stockroute stock`, `adjust` and `count`.

use std::collections::BTreeMap;

use jiff::Timestamp;
use reqwest::Method;
use stockroute_model::{Effect, Label, Money, Sku, Units, supply::StockState};
use stockroute_wire::{
    AdjustmentLine, Code, CountedAt, CountedFigure, DeletionRequest, NewCounts, StockQuery,
    current::{AdjustmentRequest, Cell, CellSettings, CellSettingsRequest, Cells},
};

use crate::{
    arguments::{number, sku_and, state},
    basis::BasisFlags,
    cells::{show, table},
    connection::Client,
    failure::Failure,
    output::{Items, Output, counted},
    spreads, states, time, warehouses,
};

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List cells with their levels
    List {
        /// Only these SKUs
        sku: Vec<Sku>,
        #[command(flatten)]
        warehouses: warehouses::Several,
        /// Only SKUs that contain this, in any case
        #[arg(long, value_name = "TEXT")]
        search: Option<Sku>,
        /// Only cells with less on hand than is promised
        #[arg(long)]
        short: bool,
        /// At most this many cells [default: all]
        #[arg(long, value_name = "N")]
        limit: Option<usize>,
    },
    /// Change cells' settings, never their quantities
    #[command(group = clap::ArgGroup::new("setting").required(true).multiple(true))]
    Set {
        #[arg(required = true)]
        sku: Vec<Sku>,
        #[command(flatten)]
        warehouse: warehouses::One,
        /// Units that are never offered
        #[arg(long, group = "setting", value_name = "UNITS", value_parser = number::<Units>)]
        safety_stock: Option<Units>,
        /// In minor units of the currency
        #[arg(long, group = "setting", value_name = "COST", value_parser = number::<Money>)]
        unit_cost: Option<Money>,
        /// The most units that may wait as backorders
        #[arg(long, group = "setting", value_name = "UNITS", value_parser = number::<Units>)]
        backorder_limit: Option<Units>,
        /// How many days after its order a backorder is expected
        #[arg(long, group = "setting", value_name = "DAYS")]
        backorder_days: Option<u16>,
    },
    /// Delete empty cells, all or none. Their history stays
    Delete {
        #[arg(required = true)]
        sku: Vec<Sku>,
        #[command(flatten)]
        warehouse: warehouses::One,
    },
    #[command(flatten)]
    States(states::Action),
    #[command(flatten)]
    Spreads(spreads::Action),
}

#[derive(clap::Args)]
pub(crate) struct Adjust {
    /// Such as MUG-1=+12 or MUG-1=-2
    #[arg(required = true, value_name = "SKU=CHANGE", value_parser = change)]
    lines: Vec<(Sku, i64)>,
    #[command(flatten)]
    warehouse: warehouses::One,
    /// That of the units
    #[arg(long, default_value = "sellable", value_parser = state())]
    state: StockState,
    /// Such as `received` or `damaged`
    #[arg(long)]
    reason: Option<Label>,
    /// A remark for the history
    #[arg(long)]
    note: Option<Label>,
    /// Remove units even if they are held or sold
    #[arg(long)]
    force: bool,
    /// When it happened, if earlier: `2h ago`, `09:30`, `2026-03-01 09:30`
    #[arg(long, value_name = "TIME", value_parser = time::moment)]
    occurred_at: Option<Timestamp>,
}

#[derive(clap::Args)]
pub(crate) struct Count {
    /// What is on the shelf, held and sold units included, unless --basis says otherwise
    #[arg(required = true, value_name = "SKU=UNITS", value_parser = sku_and::<i64>)]
    lines: Vec<(Sku, i64)>,
    #[command(flatten)]
    warehouse: warehouses::One,
    /// That of the units that were counted
    #[arg(long, default_value = "sellable", value_parser = state())]
    state: StockState,
    /// When it was counted: `now`, `2h ago`, `09:30`, `2026-03-01 09:30`
    #[arg(long, value_name = "TIME", value_parser = time::counted_at)]
    counted_at: Option<CountedAt>,
    #[command(flatten)]
    basis: BasisFlags,
    /// Refuse the count unless the service has this figure; may be repeated
    #[arg(long, value_name = "SKU=UNITS", value_parser = sku_and::<Units>)]
    expect: Vec<(Sku, Units)>,
    /// A remark for the history
    #[arg(long)]
    note: Option<Label>,
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    match flags.action {
        Action::List { sku, warehouses, search, short, limit } => {
            let (query, mut cells) = (StockQuery { sku, search, short, ..StockQuery::default() }, Vec::<Cell>::new());
            for id in warehouses.ids(client).await? {
                let most = limit.map(|limit| limit.saturating_sub(cells.len()));
                cells.extend(client.list(&format!("/v1/warehouses/{id}/stock"), &query, most).await?);
            }
            output.show(&Items { items: &cells }, || output.table(table(&cells), "No stock matches."))
        }
        Action::Set { sku, warehouse, safety_stock, unit_cost, backorder_limit, backorder_days } => {
            let lines = sku
                .into_iter()
                .map(|sku| CellSettings { sku, safety_stock, unit_cost, backorder_limit, backorder_days })
                .collect();
            let path = format!("/v1/warehouses/{}/stock", warehouse.id(client).await?);
            show(&client.change(Method::PATCH, &path, &CellSettingsRequest { lines }).await?, output)
        }
        Action::Delete { sku, warehouse } => {
            let path = format!("/v1/warehouses/{}/deletions", warehouse.id(client).await?);
            let cells: Cells = client.change(Method::POST, &path, &DeletionRequest::new(sku)).await?;
            let deleted = cells.items.iter().filter(|cell| cell.result == Some(Effect::Applied)).count();
            output.show(&cells, || output.line(format_args!("Deleted {}.", counted(deleted, "cell"))))
        }
        Action::States(action) => states::run(action, client, output).await,
        Action::Spreads(action) => spreads::run(action, client, output).await,
    }
}

pub(crate) async fn adjust(flags: Adjust, client: &Client, output: Output) -> Result<(), Failure> {
    let Adjust { lines, warehouse, state, reason, note, force, occurred_at } = flags;
    let lines = lines.into_iter().map(|(sku, delta)| AdjustmentLine { sku, delta }).collect();
    let path = format!("/v1/warehouses/{}/adjustments", warehouse.id(client).await?);
    let changed =
        client.change(Method::POST, &path, &AdjustmentRequest { reason, note, force, occurred_at, lines, state }).await;
    show(&changed.map_err(Failure::with_force_as_a_flag)?, output)
}

pub(crate) async fn count(flags: Count, client: &Client, output: Output) -> Result<(), Failure> {
    let mut expected = BTreeMap::from_iter(flags.expect);
    let line = |(sku, units): (Sku, _)| CountedFigure::new(sku.clone(), units, expected.remove(&sku));
    let mut request = NewCounts::default();
    (request.lines, request.note) = (flags.lines.into_iter().map(line).collect(), flags.note);
    (request.basis, request.orders_through) = (flags.basis.basis, flags.basis.orders_through);
    request.state = flags.state;
    if let Some(sku) = expected.keys().next() {
        return Err(Failure::invalid(format!("--expect names {sku}, which is not counted")));
    }
    let path = format!("/v1/warehouses/{}/counts", flags.warehouse.id(client).await?);
    let send = async |counted_at| {
        let mut request = request.clone();
        request.counted_at = counted_at;
        client.change(Method::POST, &path, &request).await
    };
    let in_flags = |failure: Failure| match failure.problem().map(|problem| problem.code) {
        Some(Code::CountConflict) => {
            Failure { message: "the stock is no longer what --expect says; count again".into(), ..failure }
        }
        _ => failure,
    };
    show(
        &time::with_count_time(flags.counted_at, "When was this counted?", output, send).await.map_err(in_flags)?,
        output,
    )
}

/// The sign is required, because `MUG-1=12` reads as a count.
fn change(text: &str) -> Result<(Sku, i64), String> {
    let line = sku_and(text)?;
    let is_signed = text.rsplit('=').next().is_some_and(|figure| figure.trim().starts_with(['+', '-']));
    is_signed.then_some(line).ok_or("needs + to add or - to remove; to set a figure, use `stockroute count`".into())
}
