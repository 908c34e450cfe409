//! `stockroute shipments`, `accept`, `ready`, `ship` and `reject`.

use jiff::Timestamp;
use reqwest::Method;
use stockroute_model::{CarrierId, Label, ReservationId, Service, ShipmentStatus, Sku, WeightUnit, supply::Source};
use stockroute_wire::{
    Otherwise, ShipRequest,
    current::{
        AcceptRequest, ReadyRequest, RejectRequest, Reservation, ReservationsQuery, Shipment, ShipmentLine,
        ShipmentsQuery, WorkItem,
    },
};

use crate::{
    arguments::{Picks, one_of},
    connection::Client,
    failure::{Exit, Failure},
    orders,
    output::{Items, Output, Table, flagged, joined, or_blank},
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
    /// Only those that have been accepted, or with `false` those that have not
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    accepted: Option<bool>,
    /// Those that wait for supply, in place of those on the shelf
    #[arg(long)]
    waiting: bool,
    /// Only those that wait for this inbound, or for `backorder`
    #[arg(long, value_name = "ID")]
    awaits: Option<Source>,
    /// Only those whose units will not come, and that have nowhere else to go
    #[arg(long)]
    supply_lost: bool,
    /// Only those that the customer collects, or with `false` those that are sent
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    pickup: Option<bool>,
    /// Only the pickups that have not been collected in time
    #[arg(long)]
    overdue: bool,
}

/// One shipment.
#[derive(clap::Args)]
pub(crate) struct Which {
    /// The order's reference or id, or the shipment's id
    order: String,
    #[command(flatten)]
    warehouses: Several,
}

#[derive(clap::Args)]
pub(crate) struct Ready {
    #[command(flatten)]
    which: Which,
    /// When it was ready, if earlier: `2h ago`, `09:30`, `2026-03-01 09:30`
    #[arg(long, value_name = "TIME", value_parser = time::moment)]
    occurred_at: Option<Timestamp>,
}

#[derive(clap::Args)]
pub(crate) struct Reject {
    #[command(flatten)]
    which: Which,
    #[command(flatten)]
    units: Picks,
    /// Why, for the order's history
    #[arg(long, value_name = "TEXT")]
    reason: Option<Label>,
    /// Write the units off, so that they are not sold again
    #[arg(long)]
    out_of_stock: bool,
    /// Write off with them all of these SKUs that no other order has
    #[arg(long)]
    shelf_empty: bool,
    /// Cancel the units that have nowhere to go [default: refuse]
    #[arg(long, value_name = "RULE", value_parser = one_of::<Otherwise>(["cancel"]))]
    otherwise: Option<Otherwise>,
    /// Let units go even if their line is pinned to this warehouse
    #[arg(long)]
    unpin: bool,
    /// Keep the promised date, even at a higher cost
    #[arg(long)]
    keep_promise: bool,
}

#[derive(clap::Args)]
pub(crate) struct Ship {
    #[command(flatten)]
    which: Which,
    #[command(flatten)]
    units: Picks,
    /// The carrier's tracking number
    #[arg(long, value_name = "TEXT")]
    tracking: Option<Label>,
    /// When it left, if earlier: `2h ago`, `09:30`, `2026-03-01 09:30`
    #[arg(long, value_name = "TIME", value_parser = time::moment)]
    occurred_at: Option<Timestamp>,
}

pub(crate) async fn list(flags: List, client: &Client, output: Output) -> Result<(), Failure> {
    let List { status, accepted, waiting, awaits, supply_lost, pickup, overdue, .. } = flags;
    let [waiting, supply_lost, overdue] = [waiting, supply_lost, overdue].map(|flag| flag.then_some(true));
    let query = ShipmentsQuery {
        status: Some(status),
        accepted,
        waiting,
        awaits,
        supply_lost,
        pickup,
        overdue,
        ..ShipmentsQuery::default()
    };
    let items = &work_list(&flags.warehouses, &query, client).await?;
    output.show(&Items { items }, || {
        let mut table = Table::new(&["Order", "Reference", "Warehouse", "Ships on", "Service", "To", "Units", "Notes"]);
        for WorkItem { shipment, reservation, reference, destination, late, short, .. } in items {
            let units = units_of(shipment);
            let (Shipment { warehouse, ships_on, .. }, reference) = (shipment, or_blank(reference.as_ref()));
            let notes = flagged([progress_of(shipment), ("short", *short), ("late", *late)]);
            let notes = notes.clone() + &awaited(shipment, if notes.is_empty() { "" } else { ", " });
            table.row(&[
                reservation,
                &reference,
                warehouse,
                ships_on,
                &way_of(shipment),
                &place(destination),
                &units,
                &notes,
            ]);
        }
        output.table(table, &format!("There are no {status} shipments."))
    })
}

pub(crate) async fn ship(flags: Ship, client: &Client, output: Output) -> Result<(), Failure> {
    let Ship { which, units, tracking, occurred_at } = flags;
    let (order, shipment) = find(&which, client).await?;
    let request = ShipRequest { lines: units.named(), tracking, occurred_at, expected_version: None };
    let path = format!("/v1/reservations/{order}/shipments/{}/ship", shipment.id);
    let reservation: Reservation = client.change(Method::POST, &path, &request).await?;
    output.show(&reservation, || {
        let mut table = Table::new(&["Warehouse", "SKU", ">Ordered", ">Shipped", ">To send", ""]);
        for line in reservation.shipments.iter().filter(|one| one.id == shipment.id).flat_map(|one| &one.lines) {
            let kit = or_blank(line.kit.as_ref().map(|kit| format!("of {kit}")));
            table.row(&[&shipment.warehouse, &line.sku, &line.quantity, &line.shipped, &unsent(line), &kit]);
        }
        output.table(table, "")
    })
}

pub(crate) async fn accept(which: Which, client: &Client, output: Output) -> Result<(), Failure> {
    let (order, shipment) = find(&which, client).await?;
    let path = format!("/v1/reservations/{order}/shipments/{}/accept", shipment.id);
    let reservation: Reservation = client.change(Method::POST, &path, &AcceptRequest::default()).await?;
    output.show(&reservation, || {
        output.line(format_args!("{} is picking {}.", shipment.warehouse, contents(&shipment, unsent)))
    })
}

pub(crate) async fn ready(Ready { which, occurred_at }: Ready, client: &Client, output: Output) -> Result<(), Failure> {
    let (order, shipment) = find_among(&which, Some(true), client).await?;
    let path = format!("/v1/reservations/{order}/shipments/{}/ready", shipment.id);
    let request = ReadyRequest { occurred_at, expected_version: None };
    let reservation: Reservation = client.change(Method::POST, &path, &request).await?;
    output.show(&reservation, || {
        let collect_by = reservation.shipments.iter().find(|one| one.id == shipment.id).and_then(|one| one.collect_by);
        let until = or_blank(collect_by.map(|time| format!(" until {}", time::local(time))));
        output.line(format_args!(
            "{} keeps {} for the customer{until}.",
            shipment.warehouse,
            contents(&shipment, unsent)
        ))
    })
}

pub(crate) async fn reject(flags: Reject, client: &Client, output: Output) -> Result<(), Failure> {
    let Reject { which, units, reason, out_of_stock, shelf_empty, otherwise, unpin, keep_promise } = flags;
    let ((order, shipment), lines) = (find(&which, client).await?, units.named());
    let request = RejectRequest {
        lines,
        reason,
        out_of_stock,
        shelf_empty,
        otherwise,
        unpin,
        keep_promise,
        expected_version: None,
    };
    let path = format!("/v1/reservations/{order}/shipments/{}/reject", shipment.id);
    orders::show(&client.change(Method::POST, &path, &request).await?, output)
}

async fn work_list(warehouses: &Several, query: &ShipmentsQuery, client: &Client) -> Result<Vec<WorkItem>, Failure> {
    let mut items = Vec::new();
    for id in warehouses.ids(client).await? {
        items.extend(client.list(&format!("/v1/warehouses/{id}/shipments"), query, None).await?);
    }
    Ok(items)
}

async fn find(which: &Which, client: &Client) -> Result<(ReservationId, Shipment), Failure> {
    find_among(which, None, client).await
}

/// The one shipment that a name means, among the pickups or the others if `pickup` says which. By its order's id it is
/// found even once it has left, so a repeat succeeds.
async fn find_among(
    Which { order, warehouses }: &Which,
    pickup: Option<bool>,
    client: &Client,
) -> Result<(ReservationId, Shipment), Failure> {
    let (name, mut found) = (order.as_str(), Vec::new());
    let shipments_of = |Reservation { id, shipments, .. }| {
        let is_meant =
            |one: &Shipment| warehouses.warehouse.is_empty() || warehouses.warehouse.contains(&one.warehouse);
        let live = shipments.into_iter().filter(|one| one.status != ShipmentStatus::Cancelled);
        live.filter(is_meant).map(|shipment| (id, shipment)).collect::<Vec<_>>()
    };
    if let Ok(id) = name.parse::<ReservationId>() {
        match client.get(&format!("/v1/reservations/{id}"), &()).await {
            Err(failure) if failure.exit == Exit::NotFound => {}
            outcome => found = shipments_of(outcome?),
        }
    }
    if found.is_empty() {
        let is_named = |item: &WorkItem| {
            item.reference.as_ref().is_some_and(|text| text.as_str() == name) || item.shipment.id.to_string() == name
        };
        let open = work_list(warehouses, &ShipmentsQuery::default(), client).await?;
        found.extend(open.into_iter().filter(is_named).map(|item| (item.reservation, item.shipment)));
    }
    if let Some(reference) = name.parse().ok().filter(|_| found.is_empty()) {
        // A paused order is on no work list, and only some keys may search for it.
        let paused =
            ReservationsQuery { reference: Some(reference), paused: Some(true), ..ReservationsQuery::default() };
        match client.list("/v1/reservations", &paused, None).await {
            Err(failure) if failure.exit == Exit::Denied => {}
            outcome => found.extend(outcome?.into_iter().flat_map(shipments_of)),
        }
    }
    if found.len() > 1 && found.iter().any(|(_, one)| Some(one.pickup) == pickup) {
        found.retain(|(_, one)| Some(one.pickup) == pickup);
    }
    match found.len() {
        0 => Err(Failure::new(
            Exit::NotFound,
            format!("{name} has nothing to send, waits for supply, or is paused; see `stockroute shipments`"),
        )),
        1 => Ok(found.remove(0)),
        _ => {
            let choices = joined(found.iter().map(|(_, one)| format!("{} from {}", one.id, one.warehouse)));
            Err(Failure::invalid(format!("{name} has several shipments; give --warehouse, or an id: {choices}")))
        }
    }
}

/// Such as `standard`, `standard by post, 2.5 kg in 2 parcels` or `pickup`.
pub(crate) fn carriage(
    service: &Service,
    is_pickup: bool,
    carrier: Option<&CarrierId>,
    (weight, unit, parcels): (Option<f64>, Option<WeightUnit>, Option<u64>),
) -> String {
    if is_pickup {
        return "pickup".into();
    }
    let by = or_blank(carrier.map(|carrier| format!(" by {carrier}")));
    let weight = or_blank(weight.zip(unit).map(|(weight, unit)| format!(", {weight} {unit}")));
    format!(
        "{service}{by}{weight}{}",
        or_blank(parcels.filter(|count| *count > 1).map(|count| format!(" in {count} parcels")))
    )
}

pub(crate) fn way_of(one: &Shipment) -> String {
    carriage(&one.service, one.pickup, one.carrier.as_ref(), (one.billable_weight, one.weight_unit, one.parcels))
}

/// The word for how far its warehouse has come, and whether that has begun.
pub(crate) fn progress_of(shipment: &Shipment) -> (&'static str, bool) {
    match shipment {
        Shipment { overdue: true, .. } => ("overdue", true),
        Shipment { ready_at: Some(_), status: ShipmentStatus::Confirmed, .. } => ("ready", true),
        _ => ("accepted", shipment.accepted_at.is_some()),
    }
}

/// What it waits for, after a separator. Empty if it is on the shelf.
pub(crate) fn awaited(shipment: &Shipment, separator: &str) -> String {
    let loss = if shipment.supply_lost { " (supply lost)" } else { "" };
    or_blank(shipment.awaits.as_ref().map(|source| format!("{separator}awaits {source}{loss}")))
}

/// What it has still to send; or once it is over, what it sent or would have.
pub(crate) fn units_of(shipment: &Shipment) -> String {
    match shipment.status {
        ShipmentStatus::Held | ShipmentStatus::Confirmed => contents(shipment, unsent),
        ShipmentStatus::Shipped => contents(shipment, |line| line.shipped),
        ShipmentStatus::Cancelled => contents(shipment, |line| line.quantity),
    }
}

fn contents(shipment: &Shipment, units: impl Fn(&ShipmentLine) -> u32) -> String {
    joined(
        shipment
            .lines
            .iter()
            .filter(|line| units(line) > 0)
            .map(|line| part(units(line), &line.sku, line.kit.as_ref())),
    )
}

/// Such as `2 × MUG`, or `4 × LEG of TABLE`.
pub(crate) fn part(units: u32, sku: &Sku, kit: Option<&Sku>) -> String {
    format!("{units} × {sku}{}", or_blank(kit.map(|kit| format!(" of {kit}"))))
}

fn unsent(line: &ShipmentLine) -> u32 {
    line.quantity.saturating_sub(line.shipped).saturating_sub(line.cancelled)
}
