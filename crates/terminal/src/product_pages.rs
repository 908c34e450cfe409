//! `stockroute promises` and `pickup`.

use stockroute_geography::Country;
use stockroute_model::{ChannelId, Quantity, SellerScope, Service, Sku};
use stockroute_wire::{
    Limit, Page,
    current::{PickupQuery, PickupStore, Promise, PromisesQuery},
};

use crate::{
    arguments::number,
    connection::Client,
    failure::Failure,
    output::{Items, Output, Table, joined, or_blank},
    time,
};

/// What a customer looks at, and from where.
#[derive(clap::Args)]
struct Visit {
    /// Of each SKU [default: 1]
    #[arg(long, value_name = "UNITS", value_parser = number::<Quantity>)]
    quantity: Option<Quantity>,
    /// The customer's country, such as US
    #[arg(long, value_name = "CODE")]
    country: Country,
    /// The customer's postal code
    #[arg(long, value_name = "CODE")]
    postal_code: Option<String>,
    /// A state or province, such as CA
    #[arg(long, value_name = "CODE")]
    subdivision: Option<String>,
    /// Whose stock: a seller's id, or * for anyone's [default: the platform's]
    #[arg(long, value_name = "ID")]
    seller: Option<SellerScope>,
    /// As this channel's orders see it [default: the key's channel, or none]
    #[arg(long, value_name = "ID")]
    channel: Option<ChannelId>,
}

#[derive(clap::Args)]
pub(crate) struct Promises {
    /// Each is promised as if it were ordered alone
    #[arg(required = true)]
    sku: Vec<Sku>,
    #[command(flatten)]
    visit: Visit,
    /// One shipping service [default: all]
    #[arg(long, value_name = "NAME")]
    service: Option<Service>,
}

#[derive(clap::Args)]
pub(crate) struct Pickup {
    /// A store is in stock if it has them all
    sku: Vec<Sku>,
    #[command(flatten)]
    visit: Visit,
    /// Only stores this near
    #[arg(long, value_name = "KM")]
    radius_km: Option<f64>,
    /// Only stores that have it
    #[arg(long)]
    in_stock: bool,
    /// At most this many
    #[arg(long, value_name = "N", default_value_t = 10)]
    limit: usize,
}

pub(crate) async fn promises(
    Promises { sku, visit, service }: Promises,
    client: &Client,
    output: Output,
) -> Result<(), Failure> {
    let Visit { quantity, country, postal_code, subdivision, seller, channel } = visit;
    let seller = seller.unwrap_or_default();
    let query = PromisesQuery {
        sku,
        quantity,
        country,
        postal_code,
        subdivision,
        lat: None,
        lon: None,
        seller,
        service,
        channel,
    };
    let items = &client.get::<Page<Promise>>("/v1/promises", &query).await?.items;
    output.show(&Items { items }, || {
        let mut table = Table::new(&["SKU", "Service", "Order by", "Ships on", "Delivers by"]);
        for Promise { sku, service, order_by, ships_on, delivers_by } in items {
            table.row(&[sku, service, &time::local(*order_by), ships_on, &or_blank(*delivers_by)]);
        }
        output.table(table, "")?;
        let unpromised: Vec<_> = query.sku.iter().filter(|sku| items.iter().all(|item| item.sku != **sku)).collect();
        if unpromised.is_empty() {
            return Ok(());
        }
        output.line(format_args!("Nothing can be promised of {}; `stockroute plan` says why.", joined(unpromised)))
    })
}

pub(crate) async fn pickup(flags: Pickup, client: &Client, output: Output) -> Result<(), Failure> {
    let Pickup {
        sku, visit: Visit { quantity, country, postal_code, subdivision, seller, channel }, radius_km, ..
    } = flags;
    let query = PickupQuery {
        sku,
        quantity,
        country,
        postal_code,
        subdivision,
        lat: None,
        lon: None,
        seller: seller.unwrap_or_default(),
        radius_km,
        in_stock: flags.in_stock.then_some(true),
        channel,
        after: None,
        limit: Limit::default(),
    };
    let items: &Vec<PickupStore> = &client.list("/v1/pickup", &query, Some(flags.limit)).await?;
    output.show(&Items { items }, || {
        let mut table = Table::new(&["Store", "Name", ">km", "Ready by"]);
        for PickupStore { warehouse, name, distance_km, ready_by, .. } in items {
            let ready = ready_by.map_or("out of stock".into(), time::local);
            table.row(&[warehouse, &or_blank(name.as_ref()), &format!("{distance_km:.1}"), &ready]);
        }
        output.table(table, "There is no such store.")
    })
}
