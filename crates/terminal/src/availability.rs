//! `stockroute availability`, `incoming`, `coverage` and `delivery-times`.

use jiff::civil::Date;
use stockroute_geography::Country;
use stockroute_model::{Availability, ChannelId, SellerScope, Service, Sku, Totals, ZoneId};
use stockroute_wire::{
    CoverageQuery, CoverageReport, CoverageRow, ReportFormat,
    current::{AvailabilityQuery, DeliveryTime, DeliveryTimes, DeliveryTimesQuery, IncomingLine},
};

use crate::{
    connection::Client,
    failure::Failure,
    output::{Items, Output, Table, joined, or_blank},
};

const FIGURES: [&str; 5] = [">In region", ">Deliverable", ">Partly", ">Worst place", ">Days"];

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[command(flatten)]
    region: Region,
    /// List each SKU's warehouses in place of its totals
    #[arg(long)]
    by_warehouse: bool,
}

#[derive(clap::Args)]
pub(crate) struct Region {
    /// Only these SKUs
    sku: Vec<Sku>,
    /// An ISO code, such as US [default: everywhere]
    #[arg(long)]
    country: Option<Country>,
    /// An ISO code or name, such as CA
    #[arg(long, requires = "country")]
    subdivision: Option<String>,
    /// One postal code of the country
    #[arg(long, requires = "country")]
    postal_code: Option<String>,
    /// A zone's id
    #[arg(long, conflicts_with = "country")]
    zone: Option<ZoneId>,
    #[command(flatten)]
    source: Source,
    /// As this channel's orders see it [default: the key's channel, or none]
    #[arg(long, value_name = "ID")]
    channel: Option<ChannelId>,
    /// Count the supply that is expected by this day
    #[arg(long, value_name = "DATE")]
    wait_until: Option<Date>,
    /// At most this many rows [default: all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

#[derive(clap::Args)]
pub(crate) struct Coverage {
    /// The SKUs to report on
    #[arg(required = true)]
    sku: Vec<Sku>,
    /// An ISO code, such as US
    #[arg(long)]
    country: Country,
    #[command(flatten)]
    source: Source,
    /// Write the report as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

#[derive(clap::Args)]
pub(crate) struct Delivery {
    /// The SKU to report on
    sku: Sku,
    /// An ISO code, such as US
    #[arg(long)]
    country: Country,
    #[command(flatten)]
    source: Source,
    /// Only the subdivisions that wait longer than so many days
    #[arg(long, value_name = "DAYS")]
    over: Option<u16>,
}

#[derive(clap::Args)]
struct Source {
    /// The shipping service [default: standard]
    #[arg(long)]
    service: Option<Service>,
    /// A seller's id, or `*` for anyone's stock [default: the platform's, or the key's seller's]
    #[arg(long, value_parser = |text: &str| SellerScope::try_from(Some(text.to_owned())))]
    seller: Option<SellerScope>,
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let (by_warehouse, limit, query) = (flags.by_warehouse, flags.region.limit, flags.region.query());
    let items: Vec<Availability> = client.list("/v1/availability", &query, limit).await?;
    if by_warehouse && items.iter().any(|item| item.warehouses.is_none()) {
        return Err(Failure::invalid("--by-warehouse: a storefront's key is shown only totals"));
    }
    output.show(&Items { items: &items }, || {
        output.table(if by_warehouse { supplies(&items) } else { totals(&items) }, "Nothing is in stock.")
    })
}

pub(crate) async fn incoming(region: Region, client: &Client, output: Output) -> Result<(), Failure> {
    let limit = region.limit;
    let items: &Vec<IncomingLine> = &client.list("/v1/incoming", &region.query(), limit).await?;
    output.show(&Items { items }, || {
        let mut table =
            Table::new(&["Expected on", "SKU", "Warehouse", "Inbound", ">Outstanding", ">Promised", "Reach", ">Days"]);
        for IncomingLine { expected_on, warehouse, inbound, sku, outstanding, promised, reach, transit_days, .. } in
            items
        {
            table.row(&[expected_on, sku, warehouse, inbound, outstanding, promised, reach, &or_blank(*transit_days)]);
        }
        output.table(table, "Nothing is coming.")
    })
}

impl Region {
    fn query(self) -> AvailabilityQuery {
        let Self { sku, country, subdivision, postal_code, zone, source, channel, wait_until, .. } = self;
        let (service, seller) = (source.service, source.seller.unwrap_or_default());
        AvailabilityQuery {
            sku,
            country,
            subdivision,
            postal_code,
            zone,
            service,
            seller,
            wait_until,
            channel,
            after: None,
            limit: None,
        }
    }
}

pub(crate) async fn coverage(flags: Coverage, client: &Client, output: Output) -> Result<(), Failure> {
    let Coverage { sku, country, source: Source { service, seller }, csv } = flags;
    let format = if csv { ReportFormat::Csv } else { ReportFormat::Json };
    let query = CoverageQuery { country, sku, service, seller: seller.unwrap_or_default(), format };
    if csv {
        return output.bytes(&client.download("/v1/coverage", &query).await?);
    }
    let report: CoverageReport = client.get("/v1/coverage", &query).await?;
    output.show(&report, || {
        let mut table = Table::new(&[&["SKU", "Code", "Name", "Reach"][..], &FIGURES].concat());
        for CoverageRow { sku, subdivision, name, reach, totals } in &report.items {
            let [here, all, part, worst, days] = &figures(totals);
            table.row(&[sku, &or_blank(subdivision.as_ref()), name, reach, here, all, part, worst, days]);
        }
        output.table(table, "")?;
        for gap in &report.gaps {
            for (extent, codes) in [("any", &gap.unserved), ("all", &gap.partly_served)] {
                if !codes.is_empty() {
                    output.line(format_args!("{} does not reach {extent} of {}.", gap.sku, joined(codes)))?;
                }
            }
        }
        if report.gaps.is_empty() { output.line("There are no gaps.") } else { Ok(()) }
    })
}

pub(crate) async fn delivery_times(flags: Delivery, client: &Client, output: Output) -> Result<(), Failure> {
    let Delivery { sku, country, source: Source { service, seller }, over } = flags;
    let (sku, country, seller) = (vec![sku], Some(country), seller.unwrap_or_default());
    let query = DeliveryTimesQuery { sku, country, service, seller, by_subdivision: true, ..Default::default() };
    let mut times: DeliveryTimes = client.get("/v1/delivery-times", &query).await?;
    times.items.retain(|time| over.is_none() || time.days > over);
    output.show(&times, || {
        let mut table = Table::new(&["SKU", "Code", ">Days"]);
        for DeliveryTime { sku, subdivision, days } in &times.items {
            table.row(&[sku, &or_blank(subdivision.as_ref()), &or_blank(*days)]);
        }
        output.table(table, "None waits that long.")
    })
}

fn totals(items: &[Availability]) -> Table {
    let mut table = Table::new(&[&["SKU"][..], &FIGURES].concat());
    for item in items {
        let [here, all, part, worst, days] = &figures(&item.totals);
        table.row(&[&item.sku, here, all, part, worst, days]);
    }
    table
}

fn supplies(items: &[Availability]) -> Table {
    let mut table = Table::new(&["SKU", "Warehouse", ">Available", "In region", "Reach", ">Days"]);
    for item in items {
        for supply in item.warehouses.iter().flatten() {
            let (here, days) = (if supply.in_region { "yes" } else { "no" }, or_blank(supply.transit_days));
            table.row(&[&item.sku, &supply.warehouse, &supply.available, &here, &supply.reach, &days]);
        }
    }
    table
}

fn figures(totals: &Totals) -> [String; 5] {
    let units = |units: u64| if totals.tracked || units == 0 { units.to_string() } else { "untracked".into() };
    let Totals { in_region, deliverable, partly_deliverable, min_deliverable, transit_days, .. } = *totals;
    [units(in_region), units(deliverable), units(partly_deliverable), units(min_deliverable), or_blank(transit_days)]
}
