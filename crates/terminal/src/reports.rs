//! `stockroute report`.

use jiff::tz::TimeZone;
use stockroute_wire::{
    Limit, ReportFormat,
    current::{
        FulfillmentFigures, FulfillmentQuery, FulfillmentReport, Grouping, Moment, ShortagesQuery, ShortagesReport,
    },
};

use crate::{
    arguments::{number, one_of},
    connection::Client,
    failure::Failure,
    output::{Output, Table, percent, words},
};

const GROUPINGS: [&str; 6] = ["day", "warehouse", "seller", "channel", "carrier", "subdivision"];

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[command(subcommand)]
    report: Report,
}

#[derive(clap::Subcommand)]
enum Report {
    /// Orders, shipments, splits and costs
    Fulfillment {
        #[command(flatten)]
        span: Span,
        /// What each row is of
        #[arg(long, alias = "group-by", default_value = "day", value_parser = one_of::<Grouping>(GROUPINGS))]
        by: Grouping,
        /// Write the report as CSV
        #[arg(long, conflicts_with = "json")]
        csv: bool,
    },
    /// The SKUs for which orders were refused, the most units first
    Shortages {
        #[command(flatten)]
        span: Span,
        /// At most so many, up to 1,000
        #[arg(long, value_name = "N", default_value = "100", value_parser = number::<Limit>)]
        limit: Limit,
        /// Write them all as CSV
        #[arg(long, conflicts_with_all = ["json", "limit"])]
        csv: bool,
    },
}

#[derive(clap::Args)]
pub(crate) struct Span {
    /// From the start of this day, or from this time [default: the first]
    #[arg(long, value_name = "WHEN")]
    pub(crate) from: Option<Moment>,
    /// To the end of this day, or until this time [default: now]
    #[arg(long, value_name = "WHEN")]
    pub(crate) to: Option<Moment>,
    /// Whose days, such as America/Chicago [default: this computer's]
    #[arg(long, value_name = "NAME")]
    time_zone: Option<String>,
}

impl Span {
    pub(crate) fn time_zone(&self) -> Option<String> {
        self.time_zone.clone().or_else(|| TimeZone::system().iana_name().map(Into::into))
    }
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let format = |csv| if csv { ReportFormat::Csv } else { ReportFormat::Json };
    match flags.report {
        Report::Fulfillment { span, by: group_by, csv } => {
            let (path, time_zone) = ("/v1/reports/fulfillment", span.time_zone());
            let query = FulfillmentQuery { from: span.from, to: span.to, time_zone, group_by, format: format(csv) };
            if csv {
                return output.bytes(&client.download(path, &query).await?);
            }
            let report = client.get(path, &query).await?;
            output.show(&report, || output.table(fulfillment(&report), "Nothing was sold."))
        }
        Report::Shortages { span, limit, csv } => {
            let (path, time_zone) = ("/v1/reports/shortages", span.time_zone());
            let query =
                ShortagesQuery { from: span.from, to: span.to, time_zone, format: format(csv), after: None, limit };
            if csv {
                return output.bytes(&client.download(path, &query).await?);
            }
            let report = client.get(path, &query).await?;
            output.show(&report, || {
                output.table(shortages(&report), "No order was refused for lack of stock.")?;
                report.next.iter().try_for_each(|_| output.line("and more, which --limit or --csv lists"))
            })
        }
    }
}

fn fulfillment(report: &FulfillmentReport) -> Table {
    let figures = [">Orders", ">Units", ">Shipments", ">Split", ">Shipping cost", ">Late", ">Rejected", ">Returned"];
    let mut table = Table::new(&[&[words(&report.group_by).as_str()][..], &figures].concat());
    let none = if report.group_by == Grouping::Seller { "(platform)" } else { "(none)" };
    let items = report.items.iter().map(|item| (item.key.as_deref().unwrap_or(none), &item.figures));
    for (name, figures) in items.chain((!report.items.is_empty()).then_some(("(all)", &report.totals))) {
        let FulfillmentFigures {
            orders,
            units,
            shipments,
            shipping_cost,
            late_orders,
            rejected_units,
            returned_units,
            ..
        } = figures;
        let split = percent(figures.split_orders, *orders);
        table.row(&[
            &name,
            orders,
            units,
            shipments,
            &split,
            shipping_cost,
            late_orders,
            rejected_units,
            returned_units,
        ]);
    }
    table
}

fn shortages(report: &ShortagesReport) -> Table {
    let mut table = Table::new(&["SKU", "Seller", ">Refusals", ">Units", ">Missing"]);
    for item in &report.items {
        let (seller, figures) = (Option::<String>::from(item.seller.clone()).unwrap_or_default(), &item.figures);
        table.row(&[&item.sku, &seller, &figures.refusals, &figures.units, &figures.missing_units]);
    }
    table
}
