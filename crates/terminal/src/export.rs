//! `stockroute export` and `orders export`.

use std::{fs, path::PathBuf};

use indicatif::HumanBytes;
use jiff::{Timestamp, tz::TimeZone};
use serde_json::json;
use stockroute_wire::current::{ExportQuery, Moment, OrderExportQuery};

use crate::{
    connection::Client,
    failure::{Exit, Failure},
    network_file::NetworkFile,
    output::Output,
    reports::Span,
    time, warehouses,
};

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[command(flatten)]
    warehouses: warehouses::Several,
    /// The levels as they were then: `2h ago`, `2026-03-01 09:30`, or `2026-03-01` for the end of that day
    #[arg(long, value_name = "TIME", value_parser = time_or_day)]
    as_of: Option<Timestamp>,
    /// In place of stock, write the network as JSON that `apply` and `simulate` read
    #[arg(long, conflicts_with_all = ["warehouse", "as_of"])]
    network: bool,
    #[command(flatten)]
    target: Target,
}

#[derive(clap::Args)]
pub(crate) struct Orders {
    #[command(flatten)]
    span: Span,
    #[command(flatten)]
    target: Target,
}

/// Nothing is written until all has arrived, since half a file would pass for a whole one.
#[derive(clap::Args)]
struct Target {
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    if flags.network {
        let json = serde_json::to_string_pretty(&NetworkFile::stored(client, None).await?);
        return flags.target.write((json.map_err(|error| Failure::new(Exit::Fault, error))? + "\n").as_bytes(), output);
    }
    flags.target.expect_room_for_csv(output, "stock list")?;
    let query = ExportQuery { warehouse: flags.warehouses.warehouse, as_of: flags.as_of.map(Moment::Time) };
    flags.target.write(&client.download("/v1/stock/export", &query).await?, output)
}

pub(crate) async fn orders(Orders { span, target }: Orders, client: &Client, output: Output) -> Result<(), Failure> {
    target.expect_room_for_csv(output, "orders list")?;
    let query = OrderExportQuery { from: span.from, to: span.to, time_zone: span.time_zone() };
    target.write(&client.download("/v1/reservations/export", &query).await?, output)
}

impl Target {
    fn expect_room_for_csv(&self, output: Output, instead: &str) -> Result<(), Failure> {
        if output.is_json && self.output.is_none() {
            return Err(Failure::invalid(format!(
                "an export is CSV: give --output, or use `stockroute {instead} --json`"
            )));
        }
        Ok(())
    }

    fn write(&self, bytes: &[u8], output: Output) -> Result<(), Failure> {
        let Some(path) = &self.output else { return output.bytes(bytes) };
        fs::write(path, bytes).map_err(|error| Failure::new(Exit::Fault, error).about(path.display()))?;
        output.show(&json!({"file": path.to_string_lossy(), "bytes": bytes.len()}), || {
            output.line(format_args!("Wrote {} ({}).", path.display(), HumanBytes(bytes.len() as u64)))
        })
    }
}

/// Today has not ended, so it means now.
fn time_or_day(text: &str) -> Result<Timestamp, String> {
    let (zone, now) = (TimeZone::system(), Timestamp::now());
    match text.parse() {
        Ok(day @ Moment::Day(_)) => Ok(day.end(&zone).min(now.max(day.start(&zone)))),
        _ => time::moment(text).map_err(|why| why.to_string()),
    }
}
