//! `stockroute sinks`.

use reqwest::Method;
use serde_json::json;
use stockroute_wire::{After, ReplayRequest, Sink, Standing};
use uuid::Uuid;

use crate::{
    connection::Client,
    failure::Failure,
    output::{Items, Output, Table, or_blank},
    time::local,
};

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List sinks, with their lag and any failure
    List,
    /// Move a sink's cursor, back or forward
    Replay {
        /// `kafka`, `search` or a webhook's id
        #[arg(value_parser = sink_id)]
        id: String,
        /// An event's id, `start`, or `now` to skip all that is waiting
        #[arg(long, value_name = "CURSOR")]
        after: After,
    },
    /// Write every SKU to the search index again
    Resync,
    /// Delete a webhook, or a Kafka or search sink that no node serves, with its cursor and its log
    Delete {
        /// `kafka`, `search` or a webhook's id
        #[arg(value_parser = sink_id)]
        id: String,
    },
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    match flags.action {
        Action::List => {
            let items: &[Sink] = &client.list("/v1/sinks", &(), None).await?;
            output.show(&Items { items }, || output.table(table(items), "There is no sink."))
        }
        Action::Replay { id, after } => {
            let path = format!("/v1/sinks/{id}/replay");
            let sink: Sink = client.change(Method::POST, &path, &ReplayRequest { after }).await?;
            output.show(&sink, || output.table(table(std::slice::from_ref(&sink)), ""))
        }
        Action::Resync => {
            let sink: Sink = client.change(Method::POST, "/v1/sinks/search/resync", &json!({})).await?;
            output.show(&sink, || output.line("The resync has begun; `sinks list` shows any failure."))
        }
        Action::Delete { id } => {
            let sink: Sink = client.remove(&format!("/v1/sinks/{id}")).await?;
            output.show(&json!({"deleted": sink}), || output.line(format_args!("Deleted the sink {id}.")))
        }
    }
}

fn sink_id(text: &str) -> Result<String, &'static str> {
    match text {
        "kafka" | "search" => Ok(text.into()),
        _ => text.parse::<Uuid>().map(String::from).map_err(|_| "must be `kafka`, `search` or a webhook's id"),
    }
}

fn table(sinks: &[Sink]) -> Table {
    let mut table = Table::new(&["Id", "Kind", "Enabled", ">Lag", "Cursor", "Failure"]);
    for Sink { id, kind, standing: Standing { enabled, cursor, lag, failure } } in sinks {
        let failure = failure.as_ref().map(|run| format!("since {}: {}", local(run.since), run.error));
        table.row(&[id, kind, &if *enabled { "yes" } else { "no" }, lag, cursor, &or_blank(failure)]);
    }
    table
}
