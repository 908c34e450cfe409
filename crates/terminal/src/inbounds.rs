//! `stockroute inbounds`.

use std::path::PathBuf;

use bytes::Bytes;
use jiff::{Timestamp, civil::Date};
use reqwest::Method;
use stockroute_model::{InboundId, Label, Sku, WarehouseId, supply::StockState};
use stockroute_stockfile::limits::MAX_FILE_BYTES;
use stockroute_wire::current::{
    CloseRequest, DateOrder, Inbound, InboundImportOptions, InboundImportReport, InboundLine, InboundRequest,
    InboundStatus, InboundsQuery, ReceiveRequest, SupplyLine,
};

use crate::{
    arguments::{self, one_of, state, supply_line},
    connection::Client,
    failure::{Exit, Failure},
    file_report::show_notes,
    output::{Items, Output, Table, counted, joined, or_blank, words},
    time,
    warehouses::{One, Several},
};

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List inbounds, the earliest first
    List {
        #[command(flatten)]
        warehouses: Several,
        /// Only those in this state
        #[arg(long, value_parser = one_of::<InboundStatus>(["open", "received", "closed"]))]
        status: Option<InboundStatus>,
        /// Only those with this SKU
        #[arg(long)]
        sku: Option<Sku>,
    },
    /// Show an inbound's lines
    Show(Which),
    /// Expect units, or change what is expected and when
    Put {
        #[command(flatten)]
        which: Which,
        /// All of its lines, with what has been received [default: those that it has]
        #[arg(value_name = "SKU=UNITS", value_parser = supply_line)]
        lines: Vec<SupplyLine>,
        /// The day, such as 2027-02-01 [default: the one that it has]
        #[arg(long, value_name = "DATE", required_unless_present = "lines")]
        expected_on: Option<Date>,
    },
    /// Shelve units that have come
    Receive {
        #[command(flatten)]
        which: Which,
        /// What came [default: all that is outstanding]
        #[arg(value_name = "SKU=UNITS", value_parser = supply_line)]
        lines: Vec<SupplyLine>,
        /// That in which they came
        #[arg(long, default_value = "sellable", value_parser = state())]
        state: StockState,
        /// When they came, if earlier: `2h ago`, `09:30`, `2026-03-01 09:30`
        #[arg(long, value_name = "TIME", value_parser = time::moment)]
        occurred_at: Option<Timestamp>,
        /// A remark for the history
        #[arg(long)]
        note: Option<Label>,
    },
    /// Say that no more will come
    Close {
        #[command(flatten)]
        which: Which,
        /// A remark for the history
        #[arg(long)]
        note: Option<Label>,
    },
    /// Forget an inbound that is finished
    Delete(Which),
    /// Put inbounds from a CSV, TSV or xlsx file
    Import(Import),
}

#[derive(clap::Args)]
struct Which {
    /// The purchase order's number, or the transfer's id
    id: InboundId,
    #[command(flatten)]
    warehouse: One,
}

#[derive(clap::Args)]
struct Import {
    /// The file, or - for standard input
    file: PathBuf,
    /// For a file with no warehouse column
    #[arg(long, short, value_name = "ID")]
    warehouse: Option<WarehouseId>,
    /// Change nothing, and count what would be done
    #[arg(long)]
    dry_run: bool,
    /// How to read a date such as 03/04/2027
    #[arg(long, value_name = "ORDER", value_parser = one_of::<DateOrder>(["day_first", "month_first"]))]
    dates: Option<DateOrder>,
    /// The code page of a file that is not UTF-8, such as windows-1252 or cp949
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// List every row number, however many
    #[arg(long)]
    all: bool,
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let inbound: Inbound = match flags.action {
        Action::List { warehouses, status, sku } => {
            return list(&warehouses, &InboundsQuery { status, sku, ..InboundsQuery::default() }, client, output).await;
        }
        Action::Import(flags) => return import(flags, client, output).await,
        Action::Delete(which) => {
            let inbound: Inbound = client.remove(&which.path(client).await?).await?;
            return output.show(&inbound, || output.line(format_args!("Deleted {}.", inbound.id)));
        }
        Action::Show(which) => client.get(&which.path(client).await?, &()).await?,
        Action::Put { which, lines, expected_on } => {
            put(&which.path(client).await?, lines, expected_on, client).await?
        }
        Action::Receive { which, lines, state, occurred_at, note } => {
            let request =
                ReceiveRequest { lines: Some(lines).filter(|lines| !lines.is_empty()), state, occurred_at, note };
            client.change(Method::POST, &format!("{}/receive", which.path(client).await?), &request).await?
        }
        Action::Close { which, note } => {
            client.change(Method::POST, &format!("{}/close", which.path(client).await?), &CloseRequest { note }).await?
        }
    };
    output.show(&inbound, || describe(&inbound, output))
}

impl Which {
    async fn path(self, client: &Client) -> Result<String, Failure> {
        Ok(format!("/v1/warehouses/{}/inbounds/{}", self.warehouse.id(client).await?, self.id))
    }
}

/// What is left out stays as it is.
async fn put(path: &str, mut lines: Vec<SupplyLine>, day: Option<Date>, client: &Client) -> Result<Inbound, Failure> {
    let expected_on = match day.filter(|_| !lines.is_empty()) {
        Some(day) => day,
        None => {
            let known: Inbound = client.get(path, &()).await.map_err(|failure| match failure.exit {
                Exit::NotFound => Failure::invalid("a new inbound needs its lines and --expected-on"),
                _ => failure,
            })?;
            if lines.is_empty() {
                let kept = |line: InboundLine| {
                    Some(SupplyLine { sku: line.sku, quantity: i64::from(line.quantity).try_into().ok()? })
                };
                lines.extend(known.lines.into_iter().filter_map(kept));
            }
            day.unwrap_or(known.expected_on)
        }
    };
    client.change(Method::PUT, path, &InboundRequest { expected_on, lines }).await
}

async fn list(warehouses: &Several, query: &InboundsQuery, client: &Client, output: Output) -> Result<(), Failure> {
    let mut items = Vec::<Inbound>::new();
    for id in warehouses.ids(client).await? {
        items.extend(client.list(&format!("/v1/warehouses/{id}/inbounds"), query, None).await?);
    }
    items.sort_by_key(|inbound| inbound.expected_on);
    output.show(&Items { items: &items }, || {
        let mut table = Table::new(&[
            "Inbound",
            "Warehouse",
            "From",
            "Expected on",
            "Status",
            ">Lines",
            ">Outstanding",
            ">Promised",
        ]);
        for Inbound { id, warehouse, from, status, expected_on, lines, .. } in &items {
            let sum = |of: fn(&InboundLine) -> u32| lines.iter().map(|line| u64::from(of(line))).sum::<u64>();
            let (from, outstanding, promised) =
                (or_blank(from.as_ref()), sum(|line| line.outstanding), sum(|line| line.promised));
            table.row(&[id, warehouse, &from, expected_on, &words(status), &lines.len(), &outstanding, &promised]);
        }
        output.table(table, "There are no such inbounds.")
    })
}

fn describe(
    Inbound { id, warehouse, from, status, expected_on, lines, .. }: &Inbound,
    output: Output,
) -> Result<(), Failure> {
    let from = or_blank(from.as_ref().map(|from| format!(" from {from}")));
    output.line(format_args!("{id}{from} to {warehouse}: {}, expected on {expected_on}.", words(status)))?;
    let mut table = Table::new(&["SKU", ">Quantity", ">Received", ">Outstanding", ">Promised", ""]);
    for InboundLine { sku, quantity, received, outstanding, promised, short, lost } in lines {
        let remarks =
            [(short, "promised will not come"), (lost, "lost in transit")].into_iter().filter(|(units, _)| **units > 0);
        table.row(&[
            sku,
            quantity,
            received,
            outstanding,
            promised,
            &joined(remarks.map(|(units, what)| format!("{units} {what}"))),
        ]);
    }
    output.table(table, "")?;
    if lines.iter().any(|line| line.short > 0) {
        return output.line("`stockroute shipments --supply-lost` lists the orders that have nowhere else to go.");
    }
    Ok(())
}

async fn import(flags: Import, client: &Client, output: Output) -> Result<(), Failure> {
    let Import { file, warehouse, dry_run, dates, encoding, sheet, all } = flags;
    let bytes = Bytes::from(arguments::read(&file, MAX_FILE_BYTES)?);
    let query = InboundImportOptions { warehouse, dry_run, dates, encoding, sheet };
    let report: InboundImportReport = client.upload("/v1/inbounds/imports", &query, &bytes).await?;
    let InboundImportReport { created, changed, unchanged, errors, ignored_columns, .. } = &report;
    output.show(&report, || {
        if !ignored_columns.is_empty() {
            output.line(format_args!("Columns ignored: {}", joined(ignored_columns)))?;
        }
        show_notes(&[("Error", errors)], all, output)?;
        let (new, tense) = (counted(*created as usize, "inbound"), if dry_run { "would be " } else { "" });
        output.line(format_args!("{new} {tense}created, {changed} {tense}changed, {unchanged} unchanged."))
    })?;
    match errors.len() {
        0 => Ok(()),
        count => Err(Failure::new(Exit::Partial, format!("{} could not be used", counted(count, "row")))),
    }
}
