//! `stockroute shipments` and `ship`.

use jiff::Timestamp;
use reqwest::Method;
use stockroute_model::{Label, LinePick, Quantity, ReservationId, ShipmentStatus, Sku};
use stockroute_wire::{Line, Reservation, ShipRequest, Shipment, ShipmentsQuery, WorkItem};

use crate::{
    arguments::{number, one_of, sku_and},
    connection::Client,
    failure::{Exit, Failure},
    output::{Items, Output, Table, joined, or_blank},
    time,
    warehouses::{Several, place},
};

#[derive(clap::Args)]
pub(crate) struct List {
    #[command(flatten)]
    warehouses: Several,
    /// `confirmed` shipments are those to send
    #[arg(long, default_value = "confirmed")]
    #[arg(value_parser = one_of::<ShipmentStatus>(ShipmentStatus::ALL.iter().map(|status| status.as_str())))]
    status: ShipmentStatus,
}

#[derive(clap::Args)]
pub(crate) struct Ship {
    /// The order's reference or id, or the shipment's id
    order: String,
    /// What left [default: all that is still to send]
    #[arg(value_name = "SKU=UNITS", value_parser = sku_and::<Quantity>)]
    lines: Vec<(Sku, Quantity)>,
    /// Units of one of the order's lines, counted from 0, where a SKU stands on several; may be repeated
    #[arg(long, value_name = "LINE=UNITS", value_parser = line_and_units)]
    line: Vec<LinePick>,
    #[command(flatten)]
    warehouses: Several,
    /// The carrier's tracking number
    #[arg(long, value_name = "TEXT")]
    tracking: Option<Label>,
    /// When it left, if earlier: `2h ago`, `09:30`, `2026-03-01 09:30`
    #[arg(long, value_name = "TIME", value_parser = time::moment)]
    occurred_at: Option<Timestamp>,
}

pub(crate) async fn list(flags: List, client: &Client, output: Output) -> Result<(), Failure> {
    let items = &work_list(&flags.warehouses, flags.status, client).await?;
    output.show(&Items { items }, || {
        let mut table = Table::new(&["Order", "Reference", "Warehouse", "Ships on", "Service", "To", "Units"]);
        for WorkItem { shipment, reservation, reference, destination, .. } in items {
            let units = match shipment.status {
                ShipmentStatus::Held | ShipmentStatus::Confirmed => contents(shipment, unsent),
                ShipmentStatus::Shipped => contents(shipment, |line| line.shipped),
                ShipmentStatus::Cancelled => contents(shipment, |line| line.quantity),
            };
            let (Shipment { warehouse, ships_on, service, .. }, reference) = (shipment, or_blank(reference.as_ref()));
            table.row(&[reservation, &reference, warehouse, ships_on, service, &place(destination), &units]);
        }
        output.table(table, &format!("There are no {} shipments.", flags.status))
    })
}

pub(crate) async fn ship(flags: Ship, client: &Client, output: Output) -> Result<(), Failure> {
    let (order, shipment) = find(&flags.order, &flags.warehouses, client).await?;
    let by_sku = flags.lines.into_iter().map(|(sku, quantity)| LinePick { sku: Some(sku), line: None, quantity });
    let lines = Some(by_sku.chain(flags.line).collect::<Vec<_>>()).filter(|lines| !lines.is_empty());
    let request =
        ShipRequest { lines, tracking: flags.tracking, occurred_at: flags.occurred_at, expected_version: None };
    let path = format!("/v1/reservations/{order}/shipments/{}/ship", shipment.id);
    let reservation: Reservation = client.change(Method::POST, &path, &request).await?;
    output.show(&reservation, || {
        let mut table = Table::new(&["Warehouse", "SKU", ">Ordered", ">Shipped", ">To send"]);
        for line in reservation.shipments.iter().filter(|one| one.id == shipment.id).flat_map(|one| &one.lines) {
            table.row(&[&shipment.warehouse, &line.sku, &line.quantity, &line.shipped, &unsent(line)]);
        }
        output.table(table, "")
    })
}

async fn work_list(warehouses: &Several, status: ShipmentStatus, client: &Client) -> Result<Vec<WorkItem>, Failure> {
    let (query, mut items) = (ShipmentsQuery { status: Some(status), ..ShipmentsQuery::default() }, Vec::new());
    for id in warehouses.ids(client).await? {
        items.extend(client.list(&format!("/v1/warehouses/{id}/shipments"), &query, None).await?);
    }
    Ok(items)
}

/// The one shipment that a name means. By its order's id it is found even once it has left, so a repeat succeeds.
async fn find(name: &str, warehouses: &Several, client: &Client) -> Result<(ReservationId, Shipment), Failure> {
    let mut found = Vec::new();
    if let Ok(id) = name.parse::<ReservationId>() {
        let shipments = match client.get::<Reservation>(&format!("/v1/reservations/{id}"), &()).await {
            Err(failure) if failure.exit == Exit::NotFound => Vec::new(),
            outcome => outcome?.shipments,
        };
        let is_meant =
            |one: &Shipment| warehouses.warehouse.is_empty() || warehouses.warehouse.contains(&one.warehouse);
        let is_live = |one: &Shipment| one.status != ShipmentStatus::Cancelled;
        found.extend(shipments.into_iter().filter(is_meant).filter(is_live).map(|shipment| (id, shipment)));
    }
    if found.is_empty() {
        let is_named = |item: &WorkItem| {
            item.reference.as_ref().is_some_and(|text| text.as_str() == name) || item.shipment.id.to_string() == name
        };
        let open = work_list(warehouses, ShipmentStatus::Confirmed, client).await?;
        found.extend(open.into_iter().filter(is_named).map(|item| (item.reservation, item.shipment)));
    }
    match found.len() {
        0 => Err(Failure::new(Exit::NotFound, format!("{name} has nothing to send; see `stockroute shipments`"))),
        1 => Ok(found.remove(0)),
        _ => {
            let choices = joined(found.iter().map(|(_, one)| format!("{} from {}", one.id, one.warehouse)));
            Err(Failure::invalid(format!("{name} has several shipments; give --warehouse, or an id: {choices}")))
        }
    }
}

fn contents(shipment: &Shipment, units: impl Fn(&Line) -> u32) -> String {
    joined(shipment.lines.iter().filter(|line| units(line) > 0).map(|line| format!("{} × {}", units(line), line.sku)))
}

fn unsent(line: &Line) -> u32 {
    line.quantity.saturating_sub(line.shipped).saturating_sub(line.cancelled)
}

fn line_and_units(text: &str) -> Result<LinePick, String> {
    let (line, units) = text.split_once('=').ok_or("must be like 0=3")?;
    Ok(LinePick { sku: None, line: Some(number(line)?), quantity: number(units)? })
}
