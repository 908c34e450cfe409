//! `stockroute carriers`, `cards` and `charts`.

pub(crate) mod cards;
pub(crate) mod charts;

use std::path::PathBuf;

use bytes::Bytes;
use stockroute_model::{Carrier, CarrierId, Weekday};
use stockroute_stockfile::limits::MAX_FILE_BYTES;
use stockroute_wire::{
    RowNote,
    current::{StoredCarrier, TableOutcome},
};

use crate::{
    arguments,
    connection::Client,
    failure::Failure,
    file_report::show_notes,
    output::{Items, Output, Table, joined, or_blank, words},
};

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List them; `stockroute apply` sets them
    List,
    /// Delete one that no rate names
    Delete { id: CarrierId },
}

/// What importing a card and importing a chart share.
#[derive(clap::Args)]
struct Upload {
    /// The file, or - for standard input
    file: PathBuf,
    /// Change nothing, and show it as it would be
    #[arg(long)]
    dry_run: bool,
    /// The code page of a CSV file that is not UTF-8, such as windows-1252 or cp949
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The one sheet of a workbook to read
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    if let Some(Action::Delete { id }) = flags.action {
        return delete(&format!("/v1/carriers/{id}"), &format!("the carrier {id}"), client, output).await;
    }
    let items: &Vec<StoredCarrier> = &client.list("/v1/carriers", &(), None).await?;
    output.show(&Items { items }, || {
        let mut table = Table::new(&["Carrier", "Name", "Collects", "Delivers", "Cut-off", ">Holidays"]);
        for StoredCarrier { id, carrier } in items {
            let [collects, delivers] = [&carrier.collection_days, &carrier.delivery_days]
                .map(|days| days.as_ref().map_or("every day".into(), |days| joined(days.iter().map(day))));
            table.row(&[
                id,
                &or_blank(carrier.name.as_ref()),
                &collects,
                &delivers,
                &cutoffs(carrier),
                &carrier.holidays.len(),
            ]);
        }
        output.table(table, "No carrier has days of its own.")
    })
}

fn day(day: &Weekday) -> String {
    words(day).chars().take(3).collect()
}

fn cutoffs(carrier: &Carrier) -> String {
    let usual = carrier.cutoff_time.map(|time| time.0.strftime("%H:%M").to_string());
    joined(
        usual
            .into_iter()
            .chain(carrier.cutoff_times.iter().map(|(one, time)| format!("{} {}", day(one), time.0.strftime("%H:%M")))),
    )
}

async fn delete(path: &str, what: &str, client: &Client, output: Output) -> Result<(), Failure> {
    let deleted: serde_json::Value = client.remove(path).await?;
    output.show(&deleted, || output.line(format_args!("Deleted {what}.")))
}

impl Upload {
    fn bytes(&self) -> Result<Bytes, Failure> {
        arguments::read(&self.file, MAX_FILE_BYTES).map(Bytes::from)
    }

    /// Ends an import's report.
    fn conclude(&self, what: &str, outcome: TableOutcome, notes: &[RowNote], output: Output) -> Result<(), Failure> {
        show_notes(&[("Note", notes)], false, output)?;
        let (start, tense) = if self.dry_run { ("Dry run: the", "would be") } else { ("The", "is") };
        output.line(format_args!("{start} {what} {tense} {}.", words(&outcome)))
    }
}
