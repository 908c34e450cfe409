//! `stockroute history`.

use stockroute_model::Sku;
use stockroute_wire::{Movement, MovementsQuery};

use crate::{
    connection::Client,
    failure::Failure,
    output::{Items, Output, Table, joined, note},
    time::local,
    warehouses,
};

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// Only these SKUs
    sku: Vec<Sku>,
    #[command(flatten)]
    warehouse: warehouses::One,
    /// How many of the latest changes
    #[arg(long, value_name = "N", default_value_t = 50)]
    limit: usize,
    /// Every change
    #[arg(long, conflicts_with = "limit")]
    all: bool,
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let path = format!("/v1/warehouses/{}/movements", flags.warehouse.id(client).await?);
    let query = MovementsQuery { sku: flags.sku, newest_first: true, ..MovementsQuery::default() };
    let most = if flags.all { usize::MAX } else { flags.limit };
    let mut movements: Vec<Movement> = client.list(&path, &query, Some(most.saturating_add(1))).await?;
    if movements.len() > most {
        movements.truncate(most);
        note(format_args!("These are the latest {most}; --all shows the earlier ones too."));
    }
    movements.reverse();
    output.show(&Items { items: &movements }, || {
        let mut table = Table::new(&["Time", "SKU", "Reason", ">On hand", ">Held", ">Committed", "By", ""]);
        for Movement { time, occurred_at, sku, reason, note, actor, reservation, change, levels, .. } in &movements {
            let level = |now: u32, by: i64| if by == 0 { now.to_string() } else { format!("({by:+}) {now}") };
            let remarks = [
                note.as_ref().map(ToString::to_string),
                reservation.map(|id| format!("order {id}")),
                (time.duration_since(*occurred_at).as_secs() > 0).then(|| format!("as of {}", local(*occurred_at))),
            ];
            table.row(&[
                &local(*time),
                sku,
                reason,
                &level(levels.on_hand, change.on_hand),
                &level(levels.held, change.held),
                &level(levels.committed, change.committed),
                actor,
                &joined(remarks.into_iter().flatten()),
            ]);
        }
        output.table(table, "Nothing has changed.")
    })
}
