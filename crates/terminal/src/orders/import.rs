//! `stockroute orders import`.

use std::path::PathBuf;

use bytes::Bytes;
use stockroute_stockfile::limits::MAX_FILE_BYTES;
use stockroute_wire::current::{DateOrder, OrderImportOptions, OrderImportReport};

use crate::{
    arguments::{self, one_of},
    connection::Client,
    failure::{Exit, Failure},
    file_report::{show_columns, show_notes},
    output::{Output, counted},
};

#[derive(clap::Args)]
pub(super) struct Flags {
    /// The file, or - for standard input
    file: PathBuf,
    /// Change nothing, and count what would be done
    #[arg(long)]
    dry_run: bool,
    /// How to read a date such as 03/04/2027
    #[arg(long, value_name = "ORDER", value_parser = one_of::<DateOrder>(["day_first", "month_first"]))]
    dates: Option<DateOrder>,
    /// That of a placed_at with no offset, such as America/Chicago [default: UTC]
    #[arg(long, value_name = "NAME")]
    time_zone: Option<String>,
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

pub(super) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let Flags { file, dry_run, dates, time_zone, encoding, sheet, all } = flags;
    let bytes = Bytes::from(arguments::read(&file, MAX_FILE_BYTES)?);
    let query = OrderImportOptions { dry_run, dates, time_zone, encoding, sheet };
    let report: OrderImportReport = client.upload("/v1/reservations/imports", &query, &bytes).await?;
    output.show(&report, || {
        show_columns(&report.used_columns, &report.ignored_columns, output)?;
        show_notes(&[("Warning", &report.warnings), ("Error", &report.errors)], all, output)?;
        let OrderImportReport { rows, imported, short, skipped, failed, .. } = report;
        let (orders, rows) = (counted((imported + skipped + failed) as usize, "order"), counted(rows as usize, "row"));
        let tense = if dry_run { "would be " } else { "" };
        output.line(format_args!(
            "{orders} in {rows}: {imported} {tense}imported ({short} short), {skipped} already here, {failed} in error."
        ))?;
        if dry_run { output.line("This was a dry run, and changed nothing.") } else { Ok(()) }
    })?;
    match report.errors.len() {
        0 => Ok(()),
        count => Err(Failure::new(Exit::Partial, format!("{} could not be used", counted(count, "row")))),
    }
}
