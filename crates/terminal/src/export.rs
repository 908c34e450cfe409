//! `stockroute export`.

use std::{fs, path::PathBuf};

use indicatif::HumanBytes;
use serde_json::json;
use stockroute_wire::ExportQuery;

use crate::{
    connection::Client,
    failure::{Exit, Failure},
    output::Output,
    warehouses,
};

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[command(flatten)]
    warehouses: warehouses::Several,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// Nothing is written until all has arrived, since half a file would pass for a snapshot.
pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    if output.is_json && flags.output.is_none() {
        return Err(Failure::invalid("an export is CSV: give --output, or use `stockroute stock list --json`"));
    }
    let csv = client.download("/v1/stock/export", &ExportQuery { warehouse: flags.warehouses.warehouse }).await?;
    let Some(path) = flags.output else { return output.bytes(&csv) };
    fs::write(&path, &csv).map_err(|error| Failure::new(Exit::Fault, error).about(path.display()))?;
    output.show(&json!({"file": path.to_string_lossy(), "bytes": csv.len()}), || {
        output.line(format_args!("Wrote {} ({}).", path.display(), HumanBytes(csv.len() as u64)))
    })
}
