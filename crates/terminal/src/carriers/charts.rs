use std::fmt::Display;

use stockroute_geography::Country;
use stockroute_model::{ChartId, ChartRow, ZoneChart};
use stockroute_wire::current::{ChartImportOptions, ChartImportReport, ChartSummary, StoredChart};

use super::{Upload, delete};
use crate::{
    connection::Client,
    failure::Failure,
    output::{Items, Output, Table, counted, inert, joined},
};

/// An import shows so many of the first rows, which are those that can have lost zeros.
const ROWS_PREVIEWED: usize = 20;

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List them
    List,
    /// Show one
    Show { id: ChartId },
    /// Create or replace one from a CSV, TSV or xlsx file
    Import(Import),
    /// Delete one that no rate names
    Delete { id: ChartId },
}

#[derive(clap::Args)]
struct Import {
    id: ChartId,
    #[command(flatten)]
    upload: Upload,
    /// Of the destinations, such as US [default: the chart's]
    #[arg(long, value_name = "CODE")]
    country: Option<Country>,
    /// How long the prefixes are; shorter ones get their leading zeros back
    #[arg(long, value_name = "N")]
    prefix_digits: Option<u8>,
    /// Show every row, and not only the first 20
    #[arg(long)]
    all: bool,
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    match flags.action.unwrap_or(Action::List) {
        Action::List => list(client, output).await,
        Action::Show { id } => {
            let stored: StoredChart = client.get(&format!("/v1/zone-charts/{id}"), &()).await?;
            output.show(&stored, || describe(&stored.chart, usize::MAX, output))
        }
        Action::Import(flags) => import(flags, client, output).await,
        Action::Delete { id } => {
            delete(&format!("/v1/zone-charts/{id}"), &format!("the zone chart {id}"), client, output).await
        }
    }
}

async fn list(client: &Client, output: Output) -> Result<(), Failure> {
    let items: &Vec<ChartSummary> = &client.list("/v1/zone-charts", &(), None).await?;
    output.show(&Items { items }, || {
        let mut table = Table::new(&["Chart", "Country", ">Rows", "Services"]);
        items.iter().for_each(|one| table.row(&[&one.id, &one.country, &one.row_count, &joined(&one.services)]));
        output.table(table, "There are no zone charts.")
    })
}

async fn import(flags: Import, client: &Client, output: Output) -> Result<(), Failure> {
    let Import { id, upload, country, prefix_digits, all } = flags;
    let (dry_run, encoding, sheet) = (upload.dry_run, upload.encoding.clone(), upload.sheet.clone());
    let query = ChartImportOptions { dry_run, country, prefix_digits, encoding, sheet };
    let report: ChartImportReport =
        client.upload(&format!("/v1/zone-charts/{id}/imports"), &query, &upload.bytes()?).await?;
    output.show(&report, || {
        describe(&report.chart.chart, if all { usize::MAX } else { ROWS_PREVIEWED }, output)?;
        upload.conclude(&format!("zone chart {id}"), report.outcome, &report.notes, output)
    })
}

fn describe(chart: &ZoneChart, most_rows: usize, output: Output) -> Result<(), Failure> {
    let titles: Vec<_> =
        [format!("Prefixes in {}", chart.country)].into_iter().chain(chart.services.iter().map(inert)).collect();
    let mut table = Table::new(&titles.iter().map(String::as_str).collect::<Vec<_>>());
    for ChartRow { from, to, zones, .. } in chart.rows.iter().take(most_rows) {
        let range = if from == to { from.to_string() } else { format!("{from}-{to}") };
        let zones = zones.iter().map(|zone| zone.as_ref().map_or(&"-" as &dyn Display, |zone| zone));
        table.row(&[&range as &dyn Display].into_iter().chain(zones).collect::<Vec<_>>());
    }
    output.table(table, "")?;
    match chart.rows.len().saturating_sub(most_rows) {
        0 => Ok(()),
        more => output.line(format_args!("and {} more, which --all lists", counted(more, "row"))),
    }
}
