//! `stockroute events`.

use std::time::Duration;

use stockroute_model::WarehouseId;
use stockroute_wire::{
    After, Limit, WantedType,
    current::{Event, EventData, EventPage, EventsQuery, SupplyChange},
};
use tokio::time::sleep;

use crate::{
    connection::Client,
    failure::{Exit, Failure},
    output::{Output, inert, joined, note, words},
    time::local,
};

const ASK_EVERY: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// Keep printing events as they come, through restarts of the service
    #[arg(short, long)]
    follow: bool,
    /// An event's id, `start` or `now` [default: start, or now with --follow]
    #[arg(long, value_name = "CURSOR")]
    after: Option<After>,
    /// Only these types, such as stock.sold_out, or * for all under their own names
    #[arg(long = "type", value_name = "TYPE", value_delimiter = ',')]
    types: Vec<WantedType>,
    /// Only these warehouses
    #[arg(short, long, value_name = "ID", value_delimiter = ',')]
    warehouse: Vec<WarehouseId>,
}

/// With `--json`, one CloudEvent a line.
pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let Flags { follow, after, types, warehouse } = flags;
    let mut query = EventsQuery { after: after.or(follow.then_some(After::Now)), types, warehouse, limit: Limit::MAX };
    let mut is_following = false;
    loop {
        let page: EventPage = match client.get("/v1/events", &query).await {
            Err(failure) if is_following && failure.exit == Exit::Unanswered => {
                note(failure.message);
                sleep(Duration::from_secs(1)).await;
                continue;
            }
            page => page?,
        };
        if follow && !std::mem::replace(&mut is_following, true) {
            note("Following; Ctrl-C ends it.");
        }
        let mut text = String::new();
        for event in &page.items {
            let json = || serde_json::to_string(event).map_err(|error| Failure::new(Exit::Fault, error));
            text.extend([if output.is_json { json()? } else { inert(describe(event)) }.as_str(), "\n"]);
        }
        if !output.offer(text.as_bytes())? || !(page.more || follow) {
            return Ok(());
        }
        query.after = Some(After::Event(page.next));
        if !page.more {
            sleep(ASK_EVERY).await;
        }
    }
}

fn describe(Event { id, r#type: kind, subject, time, data, .. }: &Event) -> String {
    let gist = match data {
        EventData::Stock(stock) => format!("{}, {} available", stock.movement.reason, stock.movement.levels.available),
        EventData::Reservation(order) => {
            format!("from {}", joined(order.shipments.iter().map(|shipment| &shipment.warehouse)))
        }
        EventData::Supply(supply) => match &supply.change {
            SupplyChange::Unsellable { state, change, on_hand, .. } => format!("{change:+}, {on_hand} {state}"),
            SupplyChange::Receipt { sku, units, received, quantity, .. } => {
                format!("{units} × {sku}, {received} of {quantity}")
            }
            SupplyChange::Inbound { expected_on, .. } => format!("{}, for {expected_on}", supply.reason),
            SupplyChange::Transfer { .. } => supply.reason.clone(),
            SupplyChange::Allocation { sku, channel, limit, units } => {
                let units = units.map_or("none".into(), |units| units.to_string());
                format!("{sku} for {channel}, {}: {units}", words(limit))
            }
        },
    };
    format!("{}  {kind:21}  {subject}  {gist}  ({id})", local(*time))
}
