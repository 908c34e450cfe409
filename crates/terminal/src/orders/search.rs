//! `stockroute orders list` and `history`.

use stockroute_model::{ChannelId, Label, ReservationId, Sku, Status};
use stockroute_wire::current::{Blockage, Moment, Reservation, ReservationsQuery, TimelineEntry};

use super::state;
use crate::{
    arguments::one_of,
    connection::Client,
    failure::Failure,
    output::{Items, Output, Table, joined, or_blank},
    time::local,
    warehouses::place,
};

#[derive(clap::Args)]
pub(super) struct Flags {
    /// Only orders in this state
    #[arg(long, value_parser = one_of::<Status>(Status::ALL.iter().map(|status| status.as_str())))]
    status: Option<Status>,
    /// Only orders with this reference
    #[arg(long, value_name = "TEXT")]
    reference: Option<Label>,
    /// Only this customer's
    #[arg(long, value_name = "TEXT")]
    customer: Option<Label>,
    /// Only those with this in their reference or customer, in any case, or at the end of their id
    #[arg(long, value_name = "TEXT")]
    search: Option<Label>,
    /// Only sales that a shelf is short for, that wait for supply, or that cannot be sent as they are
    #[arg(long, value_name = "WHY", value_parser = one_of::<Blockage>(["short", "waiting", "stuck"]))]
    blocked: Option<Blockage>,
    /// Only this channel's
    #[arg(long, value_name = "ID")]
    channel: Option<ChannelId>,
    /// Only orders with this SKU
    #[arg(long)]
    sku: Option<Sku>,
    /// Made on or after this day in UTC, or at or after this time
    #[arg(long, value_name = "WHEN")]
    from: Option<Moment>,
    /// Made on or before this day in UTC, or before this time
    #[arg(long, value_name = "WHEN")]
    to: Option<Moment>,
    /// Only those that will miss their promised date, or have
    #[arg(long)]
    late: bool,
    /// Only those that are paused
    #[arg(long)]
    paused: bool,
    /// At most so many
    #[arg(long, value_name = "N", default_value_t = 100)]
    limit: usize,
}

pub(super) async fn list(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let Flags { status, reference, customer, search, blocked, channel, sku, from, to, late, paused, limit } = flags;
    let (late, paused) = (late.then_some(true), paused.then_some(true));
    let newest = ReservationsQuery { newest_first: true, ..ReservationsQuery::default() };
    let query = ReservationsQuery {
        status,
        reference,
        customer,
        search,
        blocked,
        channel,
        sku,
        from,
        to,
        late,
        paused,
        ..newest
    };
    let items: &[Reservation] = &client.list("/v1/reservations", &query, Some(limit)).await?;
    output.show(&Items { items }, || {
        let mut table = Table::new(&["Order", "Reference", "Made", "Status", "To", "Promised by"]);
        for order in items {
            let (reference, promised) = (or_blank(order.reference.as_ref()), or_blank(order.promised_by));
            table.row(&[
                &order.id,
                &reference,
                &local(order.created_at),
                &state(order),
                &place(&order.destination),
                &promised,
            ]);
        }
        output.table(table, "There are no such orders.")
    })
}

pub(super) async fn history(id: ReservationId, client: &Client, output: Output) -> Result<(), Failure> {
    let items: &[TimelineEntry] = &client.list(&format!("/v1/reservations/{id}/events"), &(), None).await?;
    output.show(&Items { items }, || {
        let mut table = Table::new(&["Time", "Step", "By", "Status", "From", "Reason"]);
        for TimelineEntry { time, action, actor, reason, reservation: order, .. } in items {
            let from = joined(order.shipments.iter().map(|shipment| &shipment.warehouse));
            table.row(&[&local(*time), action, actor, &state(order), &from, &or_blank(reason.as_ref())]);
        }
        output.table(table, "Its steps are older than the history that is kept.")
    })
}
