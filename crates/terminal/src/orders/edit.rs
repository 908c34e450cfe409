//! `stockroute orders edit`.

use jiff::civil::Date;
use stockroute_geography::{Address, Country};
use stockroute_model::{LinePick, Quantity, SellerScope, Service, Sku, WarehouseId};
use stockroute_wire::{
    Warned,
    current::{EditRequest, Reservation},
};

use super::{Target, describe, take_step};
use crate::{
    arguments::{Picks, line_and_units, order_line, order_lines, sku_and},
    connection::Client,
    failure::Failure,
    output::Output,
};

#[derive(clap::Args)]
pub(super) struct Flags {
    #[command(flatten)]
    target: Target,
    /// The new address's country [default: the order's]
    #[arg(long, value_name = "CODE")]
    country: Option<Country>,
    /// The new address's postal code [default: the order's, if the country stays]
    #[arg(long, value_name = "CODE")]
    postal_code: Option<String>,
    /// The new address's state or province
    #[arg(long, value_name = "CODE")]
    subdivision: Option<String>,
    /// Another shipping service
    #[arg(long, value_name = "NAME")]
    service: Option<Service>,
    /// The day by which all must arrive
    #[arg(long, value_name = "DATE")]
    deliver_by: Option<Date>,
    /// Lift the day by which all must arrive
    #[arg(long, conflicts_with = "deliver_by")]
    any_day: bool,
    /// Wait for supply that is expected by this day, where the shelves lack units
    #[arg(long, value_name = "DATE")]
    wait_until: Option<Date>,
    /// Send the units that wait from a shelf, or refuse
    #[arg(long, conflicts_with = "wait_until")]
    no_wait: bool,
    /// A new line; may be repeated
    #[arg(long, value_name = "SKU[=UNITS]", value_parser = order_line)]
    add: Vec<(Sku, Quantity)>,
    /// Whose stock the new lines are: a seller's id, or * for anyone's [default: the platform's]
    #[arg(long, value_name = "ID", requires = "add")]
    seller: Option<SellerScope>,
    /// The store at which the new lines are collected
    #[arg(long, value_name = "ID", requires = "add")]
    pickup: Option<WarehouseId>,
    /// Unshipped units to cancel; may be repeated
    #[arg(long, value_name = "SKU=UNITS", value_parser = sku_and::<Quantity>)]
    remove: Vec<(Sku, Quantity)>,
    /// As --remove, by the order's line, counted from 0
    #[arg(long, value_name = "LINE=UNITS", value_parser = line_and_units)]
    remove_line: Vec<LinePick>,
    /// Lift the pins of the units that are planned again
    #[arg(long)]
    unpin: bool,
    /// Take units even from a shipment that has been accepted
    #[arg(long)]
    force: bool,
    /// Change nothing, and show the new shipments, cost and date
    #[arg(long)]
    dry_run: bool,
}

pub(super) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let before = flags.target.named.find(client).await?;
    let has_address = flags.country.is_some() || flags.postal_code.is_some() || flags.subdivision.is_some();
    let country = flags.country.unwrap_or(before.destination.country);
    let kept = before.destination.postal_code.clone().filter(|_| country == before.destination.country);
    let address = Address { postal_code: flags.postal_code.or(kept), subdivision: flags.subdivision, ..country.into() };
    let seller = flags.seller.unwrap_or_default();
    let request = EditRequest {
        destination: has_address.then_some(address),
        service: flags.service,
        deliver_by: if flags.any_day { Some(None) } else { flags.deliver_by.map(Some) },
        wait_until: if flags.no_wait { Some(None) } else { flags.wait_until.map(Some) },
        add: order_lines(flags.add, &seller, flags.pickup.as_ref()),
        remove: Picks { lines: flags.remove, line: flags.remove_line }.named().unwrap_or_default(),
        unpin: flags.unpin,
        force: flags.force,
        dry_run: flags.dry_run,
        expected_version: flags.target.expected_version,
    };
    let edited: Warned<Reservation> = take_step(before.id, "edit", &request, client).await?;
    output.show(&edited, || {
        describe(&edited.answer, output)?;
        edited.warnings.iter().try_for_each(|warning| output.line(format_args!("Warning: {}", warning.detail)))?;
        let promise = before.promised_by.map(|day| format!(", promised by {day}")).unwrap_or_default();
        match request.dry_run {
            true => {
                output.line(format_args!("This was a dry run. The order is as it was: for {}{promise}.", before.cost))
            }
            false => output.line(format_args!("It was for {}{promise}.", before.cost)),
        }
    })
}
