//! `stockroute reroute`.

use reqwest::Method;
use stockroute_model::{Label, Sku, WarehouseId};
use stockroute_wire::{RerouteReport, current::RerouteRequest};

use crate::{
    connection::Client,
    failure::{Exit, Failure},
    output::{Output, counted, or_blank},
};

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// The warehouse
    warehouse: WarehouseId,
    /// Only these SKUs [default: all]
    #[arg(value_name = "SKU")]
    skus: Vec<Sku>,
    /// Why, for the orders' histories
    #[arg(long, value_name = "TEXT")]
    reason: Option<Label>,
    /// Move units even if their line is pinned to this warehouse
    #[arg(long)]
    unpin: bool,
    /// Keep each order's promised date, even at a higher cost
    #[arg(long)]
    keep_promise: bool,
    /// Move shipments even if the warehouse has accepted them
    #[arg(long)]
    force: bool,
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let Flags { warehouse, skus, reason, unpin, keep_promise, force } = flags;
    let (path, request) =
        (format!("/v1/warehouses/{warehouse}/reroute"), RerouteRequest { skus, reason, unpin, keep_promise, force });
    let report: RerouteReport = client.change(Method::POST, &path, &request).await?;
    output.show(&report, || {
        for stuck in &report.stuck {
            let why = or_blank(stuck.refusal.as_ref().map(|problem| &problem.detail));
            output.line(format_args!("Stuck, order {}: {why}", stuck.reservation))?;
        }
        output.line(format_args!("Moved {}.", counted(report.moved.len(), "shipment")))
    })?;
    match report.stuck.len() {
        0 => Ok(()),
        count => Err(Failure::new(Exit::Partial, format!("{} could not move", counted(count, "shipment")))),
    }
}
