//! `stockroute simulate`, which needs no server.

mod checks;
mod inputs;
mod running;
mod scenarios;

use std::{fs, path::PathBuf};

use jiff::tz::TimeZone;
use serde::Serialize;
use stockroute_model::{Strategy, WarehouseId};
use stockroute_simulation::{Outcome, page};
use stockroute_stockfile::Options;
use stockroute_wire::current::DateOrder;

use crate::{
    arguments::one_of,
    failure::{EXIT_CODES, Exit, Failure},
    output::{Output, Table, counted, joined, note, or_blank, percent},
    plan::STRATEGIES,
};

#[derive(clap::Args)]
#[command(after_long_help = EXIT_CODES)]
pub(crate) struct Flags {
    /// As `apply` reads it; if repeated, each is laid over those before it
    #[arg(long, required = true, value_name = "FILE")]
    network: Vec<PathBuf>,
    /// The stock at the start, as `import` reads it; may be repeated
    #[arg(long, required = true, value_name = "FILE")]
    stock: Vec<PathBuf>,
    /// As `orders import` reads it; may be repeated
    #[arg(long, required = true, value_name = "FILE")]
    orders: Vec<PathBuf>,
    /// What is received on which day, as `inbounds import` reads it; may be repeated
    #[arg(long, visible_alias = "receipts", value_name = "FILE")]
    inbounds: Vec<PathBuf>,

    /// A scenario for each, as in nearest,cheapest
    #[arg(long, value_delimiter = ',', default_value = "cheapest", value_parser = one_of::<Strategy>(STRATEGIES), help_heading = "Scenarios")]
    strategy: Vec<Strategy>,
    /// Also try the network with this file laid over it; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Scenarios")]
    change: Vec<PathBuf>,
    /// Also try this whole other network; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Scenarios")]
    other_network: Vec<PathBuf>,
    /// Also try the network with these warehouses closed; may be repeated
    #[arg(long, value_name = "ID[,ID]", help_heading = "Scenarios")]
    close: Vec<String>,
    /// First try each line from the warehouse that the order file names for it
    #[arg(long, help_heading = "Scenarios")]
    as_shipped: bool,

    /// Fill as many of an order's units as possible
    #[arg(long, help_heading = "Every order")]
    allow_partial: bool,
    /// At most this many shipments
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Every order")]
    max_shipments: Option<u32>,
    /// Wait for inbounds that come within so many days, where the shelves lack units
    #[arg(long, value_name = "DAYS", help_heading = "Every order")]
    wait_days: Option<u16>,

    /// Of stock and inbounds, in a file with no column for it
    #[arg(long, short, value_name = "ID", help_heading = "Reading files")]
    warehouse: Option<WarehouseId>,
    /// How to read a date such as 03/04/2027
    #[arg(long, value_name = "ORDER", value_parser = one_of::<DateOrder>(["day_first", "month_first"]), help_heading = "Reading files")]
    dates: Option<DateOrder>,
    /// That of a placed_at with no offset, and of the day on which an order counts as placed
    #[arg(long, value_name = "NAME", default_value = "UTC", value_parser = time_zone, help_heading = "Reading files")]
    time_zone: TimeZone,
    /// The code page of files that are not UTF-8, such as windows-1252 or cp949
    #[arg(long, value_name = "NAME", help_heading = "Reading files")]
    encoding: Option<String>,

    /// Write a page with charts and maps
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    html: Option<PathBuf>,
    /// Write each order's plan or refusal, as a line of JSON
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    plans: Option<PathBuf>,
    /// Print one JSON document in place of the table
    #[arg(long, help_heading = "Results")]
    pub(crate) json: bool,
}

/// What `--json` prints: the first scenario's figures, and then all.
#[derive(Serialize)]
struct Results<'a> {
    #[serde(flatten)]
    first: Option<&'a Outcome>,
    scenarios: &'a [Outcome],
}

pub(crate) fn run(flags: &Flags, output: Output) -> Result<(), Failure> {
    checks::spare_the_inputs(flags)?;
    let scenarios = scenarios::all(flags)?;
    let (inputs, rows_in_error) = inputs::read(flags, &scenarios)?;
    checks::warnings(&scenarios, &inputs).iter().for_each(|warning| note(format_args!("Warning: {warning}.")));
    let write_page = |text: &str| match &flags.html {
        Some(path) => fs::write(path, text).map_err(|error| Failure::new(Exit::Fault, error).about(path.display())),
        None => Ok(()),
    };
    // A path that cannot be written is better found before the work.
    write_page("")?;
    let outcomes = running::run_all(&inputs, &scenarios, flags.plans.as_deref())?;
    flags.html.iter().try_for_each(|_| write_page(&page(&scenarios, &outcomes)))?;

    output.show(&Results { first: outcomes.first(), scenarios: &outcomes }, || {
        output.table(table(&outcomes), "")?;
        for outcome in outcomes.iter().filter(|outcome| !outcome.refused.is_empty()) {
            let causes =
                outcome.refused.iter().map(|(code, orders)| format!("{orders} for {}", code.replace('_', " ")));
            output.line(format_args!("Refused with {}: {}.", outcome.name, joined(causes)))?;
        }
        Ok(())
    })?;
    match rows_in_error {
        0 => Ok(()),
        count => Err(Failure::new(Exit::Partial, format!("{} could not be used", counted(count, "row")))),
    }
}

impl Flags {
    fn file_options(&self) -> Options {
        Options { encoding: self.encoding.clone(), ..Options::default() }
    }
}

fn table(outcomes: &[Outcome]) -> Table {
    let mut table =
        Table::new(&["Scenario", ">Orders", ">Filled", ">Shipments", ">Split", ">Days", ">Cost", ">An order", ">"]);
    for (number, one) in outcomes.iter().enumerate() {
        let [days, each] = [one.mean_days_to_deliver, one.cost_of_an_order()]
            .map(|mean| or_blank(mean.map(|mean| format!("{mean:.1}"))));
        let change = or_blank(one.dearer_than(&outcomes[0]).filter(|_| number > 0).map(|more| format!("{more:+.1}%")));
        let (filled, split) = (percent(one.filled, one.orders), percent(one.split_orders, one.sold()));
        table.row(&[&one.name, &one.orders, &filled, &one.shipments, &split, &days, &one.cost, &each, &change]);
    }
    table
}

fn time_zone(name: &str) -> Result<TimeZone, &'static str> {
    TimeZone::get(name).or(Err("must be an IANA time zone, such as America/Chicago"))
}
