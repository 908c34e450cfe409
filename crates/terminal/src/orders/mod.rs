//! `stockroute orders`.

mod changes;
mod edit;
mod import;
mod search;

use serde::Serialize;
use stockroute_model::{Label, ReservationId, Status};
use stockroute_wire::current::{Reservation, ReservationsQuery, Shipment};

use crate::{
    connection::Client,
    failure::{Exit, Failure},
    output::{Output, Table, flagged, joined, or_blank},
    shipments::{awaited, part, progress_of, units_of, way_of},
    warehouses::place,
};

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Search orders, newest first
    List(search::Flags),
    /// Show an order with its shipments
    Show(Named),
    /// Show each of an order's steps, and who took it
    History(Named),
    /// Change a paid order's address, service, date or lines
    Edit(edit::Flags),
    /// Send a shipment's units from another warehouse
    Move(changes::Move),
    /// Keep an order's units, and take it off the work lists
    Pause(changes::Pause),
    /// Put a paused order back on the work lists
    Resume(changes::Pause),
    /// Free an order's unshipped units, all or some
    Cancel(changes::Cancel),
    /// Take shipped units back
    Return(changes::Return),
    /// Sell another system's open orders, from a CSV, TSV or xlsx file
    Import(import::Flags),
    /// Write sales as an order file, which `stockroute simulate` reads
    Export(crate::export::Orders),
}

#[derive(clap::Args)]
struct Named {
    /// The order's reference or id
    order: Label,
}

/// An order that is to be changed.
#[derive(clap::Args)]
struct Target {
    #[command(flatten)]
    named: Named,
    /// Refuse if the order is no longer at this version
    #[arg(long, value_name = "N")]
    expected_version: Option<u32>,
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let order = match flags.action {
        Action::List(flags) => return search::list(flags, client, output).await,
        Action::History(named) => return search::history(named.id(client).await?, client, output).await,
        Action::Import(flags) => return import::run(flags, client, output).await,
        Action::Export(flags) => return crate::export::orders(flags, client, output).await,
        Action::Edit(flags) => return edit::run(flags, client, output).await,
        Action::Show(named) => named.find(client).await,
        Action::Move(flags) => changes::relocate(flags, client).await,
        Action::Pause(flags) => changes::pause("pause", flags, client).await,
        Action::Resume(flags) => changes::pause("resume", flags, client).await,
        Action::Cancel(flags) => changes::cancel(flags, client).await,
        Action::Return(flags) => changes::take_back(flags, client).await,
    };
    show(&order?, output)
}

pub(crate) fn show(order: &Reservation, output: Output) -> Result<(), Failure> {
    output.show(order, || describe(order, output))
}

fn describe(order: &Reservation, output: Output) -> Result<(), Failure> {
    let name = order.reference.as_ref().map_or_else(|| order.id.to_string(), ToString::to_string);
    let promise = or_blank(order.promised_by.map(|day| format!(", promised by {day}")));
    let (to, Reservation { version, cost, .. }) = (place(&order.destination), order);
    let channel = or_blank(order.channel.as_ref().map(|channel| format!(" through {channel}")));
    output.line(format_args!("{name}{channel} to {to}, version {version}: {}, for {cost}{promise}.", state(order)))?;
    if let Some(reason) = &order.pause_reason {
        output.line(format_args!("Paused for: {reason}"))?;
    }
    let mut table = Table::new(&["Warehouse", "Status", "Service", "Ships on", "Delivers by", ">Cost", "Units"]);
    for shipment in &order.shipments {
        let Shipment { warehouse, status, ships_on, delivers_by, cost, .. } = shipment;
        let status = flagged([(status.as_str(), true), progress_of(shipment)]) + &awaited(shipment, ", ");
        table.row(&[
            warehouse,
            &status,
            &way_of(shipment),
            ships_on,
            &or_blank(*delivers_by),
            cost,
            &units_of(shipment),
        ]);
    }
    output.table(table, "")?;
    // A kit's own line counts only whole kits, so its parts are listed in its place.
    let plain = order.lines.iter().filter(|line| line.components.is_empty()).map(|line| &line.units);
    let of_kits = order.shipments.iter().flat_map(|shipment| &shipment.lines).filter(|line| line.kit.is_some());
    let returned = plain.map(|line| (line.returned, &line.sku, None));
    let returned = returned.chain(of_kits.map(|line| (line.returned, &line.sku, line.kit.as_ref())));
    match joined(returned.filter(|(units, ..)| *units > 0).map(|(units, sku, kit)| part(units, sku, kit))) {
        none if none.is_empty() => Ok(()),
        returned => output.line(format_args!("Returned: {returned}")),
    }
}

/// Such as `confirmed, paused`.
fn state(order: &Reservation) -> String {
    flagged([(order.status.as_str(), true), ("paused", order.paused), ("late", order.late)])
}

impl Named {
    async fn id(&self, client: &Client) -> Result<ReservationId, Failure> {
        Ok(self.find(client).await?.id)
    }

    /// A shop may have given one reference to abandoned holds as well as to the sale, so a sale comes first.
    async fn find(&self, client: &Client) -> Result<Reservation, Failure> {
        let name = &self.order;
        if let Ok(id) = name.as_str().parse::<ReservationId>() {
            match client.get(&format!("/v1/reservations/{id}"), &()).await {
                // It may be a reference that looks like an id.
                Err(failure) if failure.exit == Exit::NotFound => {}
                outcome => return outcome,
            }
        }
        let query = ReservationsQuery { reference: Some(name.clone()), ..ReservationsQuery::default() };
        let mut found: Vec<Reservation> = client.list("/v1/reservations", &query, None).await?;
        let is_sale = |order: &Reservation| matches!(order.status, Status::Confirmed | Status::Fulfilled);
        if found.iter().any(is_sale) {
            found.retain(is_sale);
        }
        match found.len() {
            0 => Err(Failure::new(Exit::NotFound, format!("there is no order {name}"))),
            1 => Ok(found.remove(0)),
            _ => {
                let ids = joined(found.iter().map(|order| order.id));
                Err(Failure::invalid(format!("several orders have the reference {name}; give an id: {ids}")))
            }
        }
    }
}

async fn take_step<T: serde::de::DeserializeOwned>(
    id: ReservationId,
    step: &str,
    request: &impl Serialize,
    client: &Client,
) -> Result<T, Failure> {
    client.change(reqwest::Method::POST, &format!("/v1/reservations/{id}/{step}"), request).await
}
