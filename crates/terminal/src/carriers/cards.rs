use std::fmt::Display;

use stockroute_model::{CardId, CardZone, RateCard};
use stockroute_wire::{
    Decimal,
    current::{CardImportOptions, CardImportReport, StoredCard, TableUnit},
};

use super::{Upload, delete};
use crate::{
    arguments::one_of,
    connection::Client,
    failure::Failure,
    output::{Items, Output, Table, inert, joined, or_blank},
};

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
    Show { id: CardId },
    /// Create or replace one from a CSV, TSV or xlsx file
    Import(Import),
    /// Delete one that no rate names
    Delete { id: CardId },
}

#[derive(clap::Args)]
struct Import {
    id: CardId,
    #[command(flatten)]
    upload: Upload,
    /// For weights of which the file does not say it
    #[arg(long, value_parser = one_of::<TableUnit>(["kg", "g", "lb", "oz"]))]
    unit: Option<TableUnit>,
    /// Cubic centimetres a kilogram, or cubic inches a pound [default: the card's]
    #[arg(long, value_name = "N")]
    dim_divisor: Option<f64>,
    /// The decimal places of the currency: 0 for yen [default: 2]
    #[arg(long, value_name = "N")]
    minor_digits: Option<u8>,
    /// Settles figures such as 1.234
    #[arg(long, value_name = "MARK", value_parser = one_of::<Decimal>(["point", "comma"]))]
    decimal: Option<Decimal>,
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    match flags.action.unwrap_or(Action::List) {
        Action::List => list(client, output).await,
        Action::Show { id } => {
            let stored: StoredCard = client.get(&format!("/v1/rate-cards/{id}"), &()).await?;
            output.show(&stored, || describe(&stored.card, output))
        }
        Action::Import(flags) => import(flags, client, output).await,
        Action::Delete { id } => {
            delete(&format!("/v1/rate-cards/{id}"), &format!("the rate card {id}"), client, output).await
        }
    }
}

async fn list(client: &Client, output: Output) -> Result<(), Failure> {
    let items: &Vec<StoredCard> = &client.list("/v1/rate-cards", &(), None).await?;
    output.show(&Items { items }, || {
        let mut table = Table::new(&["Card", ">Breaks", ">Heaviest", ">Divisor", "Zones"]);
        for StoredCard { id, card } in items {
            let heaviest = format!("{} {}", or_blank(card.breaks.last()), card.unit);
            table.row(&[id, &card.breaks.len(), &heaviest, &or_blank(card.dim_divisor), &joined(zones(card))]);
        }
        output.table(table, "There are no rate cards.")
    })
}

async fn import(flags: Import, client: &Client, output: Output) -> Result<(), Failure> {
    let Import { id, upload, unit, dim_divisor, minor_digits, decimal } = flags;
    let (dry_run, encoding, sheet) = (upload.dry_run, upload.encoding.clone(), upload.sheet.clone());
    let query = CardImportOptions { dry_run, unit, dim_divisor, minor_digits, decimal, encoding, sheet };
    let report: CardImportReport =
        client.upload(&format!("/v1/rate-cards/{id}/imports"), &query, &upload.bytes()?).await?;
    output.show(&report, || {
        describe(&report.card.card, output)?;
        upload.conclude(&format!("rate card {id}"), report.outcome, &report.notes, output)
    })
}

fn describe(card: &RateCard, output: Output) -> Result<(), Failure> {
    let zones = zones(card);
    let titles = [format!(">Up to ({})", card.unit)]
        .into_iter()
        .chain(zones.iter().map(|zone| format!(">Zone {}", inert(zone))));
    let titles: Vec<_> = titles.collect();
    let mut table = Table::new(&titles.iter().map(String::as_str).collect::<Vec<_>>());
    for (index, weight) in card.breaks.iter().enumerate() {
        let prices = zones.iter().filter_map(|zone| card.prices[*zone].get(index)).map(|price| price as &dyn Display);
        table.row(&[weight as &dyn Display].into_iter().chain(prices).collect::<Vec<_>>());
    }
    output.table(table, "")?;
    let size =
        card.dim_divisor.map_or("Size does not count".into(), |divisor| format!("The divisor for size is {divisor}"));
    output.line(format_args!("Prices are in minor units. {size}."))
}

/// With 10 after 9.
fn zones(card: &RateCard) -> Vec<&CardZone> {
    let mut zones: Vec<_> = card.prices.keys().collect();
    zones.sort_by_key(|zone| zone.as_str().parse::<u32>().ok());
    zones
}
