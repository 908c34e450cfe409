//! The log, which goes to standard error.

use std::io::{IsTerminal, stderr};

use anyhow::{Context, Result};
use clap::builder::BoolishValueParser;
use tracing_subscriber::EnvFilter;

#[derive(Default, clap::Args)]
#[group(skip)]
pub(crate) struct LogFlags {
    /// How the log is written
    #[arg(long, env = "STOCKROUTE_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: Format,

    /// Log a line for each request
    #[arg(long, env = "STOCKROUTE_ACCESS_LOG", value_parser = BoolishValueParser::new())]
    access_log: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

impl LogFlags {
    pub(crate) fn start(&self) -> Result<()> {
        let wanted = std::env::var("STOCKROUTE_LOG").unwrap_or_default();
        let access = if self.access_log { "debug" } else { "off" };
        // Of two directives for one target, the later holds.
        let filter =
            EnvFilter::try_new(format!("info,sqlx=error,access={access},{wanted}")).context("STOCKROUTE_LOG")?;
        let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(stderr);
        match self.log_format {
            Format::Text => log.with_ansi(stderr().is_terminal()).init(),
            Format::Json => log.json().flatten_event(true).with_span_list(false).init(),
        }
        Ok(())
    }
}
