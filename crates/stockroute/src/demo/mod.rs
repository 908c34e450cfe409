//! The sample installation in `fixtures/demo`.

mod history;
mod stories;

use std::net::SocketAddr;

use anyhow::{Context, Result, ensure};
use jiff::{Timestamp, ToSpan, tz::Offset};
use stockroute_fulfillment::{Call, Parts, Precondition, StepRefusal, current::Intent};
use stockroute_terminal::NetworkFile;
use stockroute_wire::{
    CountedAt, ImportOptions,
    current::{InboundRequest, Products, Reservation},
};

const NETWORK: &str = include_str!("../../fixtures/demo/network.json");
const STOCK: &str = include_str!("../../fixtures/demo/stock.csv");
/// Each with its warehouse, its id, the days until it is expected, and its lines.
const INBOUNDS: &str = include_str!("../../fixtures/demo/inbounds.json");
/// No warehouse has both of its products.
const ORDER: &str = include_str!("../../fixtures/demo/order.json");

pub(crate) async fn load(parts: &Parts, admin_key: &str) -> Result<()> {
    let call = Call::new(parts.settings.authenticate(admin_key).context("the admin key is not valid")?);
    let NetworkFile { zones, carriers, rate_cards, zone_charts, warehouses, channels, products } =
        serde_json::from_str(NETWORK)?;
    for (id, zone) in zones {
        parts.settings.put_zone(&id, zone, Precondition::None).await?;
    }
    for (id, carrier) in carriers {
        parts.carriers.put_carrier(id, carrier, Precondition::None).await?;
    }
    for (id, card) in rate_cards {
        parts.carriers.put_card(id, card, Precondition::None).await?;
    }
    for (id, chart) in zone_charts {
        parts.carriers.put_chart(id, chart, Precondition::None).await?;
    }
    for (id, warehouse) in warehouses {
        parts.settings.put_warehouse(&call.actor, &id, warehouse, Precondition::None).await?;
    }
    for (id, channel) in channels {
        parts.settings.put_channel(id, channel, Precondition::None).await?;
    }
    parts.settings.put_products(&call, Products { products }).await?;
    let mut query = ImportOptions::default();
    query.counted_at = Some(CountedAt::Now);
    let report = parts.stock_imports.import(&call, &query, STOCK.into()).await?.value;
    ensure!(report.errors.is_empty(), "the sample stock has errors: {:?}", report.errors);
    for (warehouse, id, days, lines) in serde_json::from_str::<Vec<(_, _, i64, _)>>(INBOUNDS)? {
        let request = InboundRequest {
            expected_on: Offset::UTC.to_datetime(Timestamp::now()).date().checked_add(days.days())?,
            lines,
        };
        parts.inbounds.put(&call.actor, &warehouse, &id, &request, &Precondition::None).await?;
    }
    history::load(parts, &call).await.context("the past orders")?;
    stories::load(parts, &call).await.context("today's orders")
}

async fn step(parts: &Parts, call: &Call, order: &Reservation, intent: Intent) -> Result<()> {
    parts.orders.step(call, order.id, &intent).await.map_err(StepRefusal::into_error)?;
    Ok(())
}

/// A link and a command to try. A key that the operator chose is not given, and so stays out of the log.
pub(crate) fn invitation(address: SocketAddr, key: Option<&str>) -> String {
    // A browser sends a fragment to no server.
    let fragment = key.map(|key| format!("#key={key}")).unwrap_or_default();
    let key = key.unwrap_or("$STOCKROUTE_ADMIN_KEY");
    format!(
        "\nOpen the console: http://{address}/{fragment}\n\n\
         Hold an order that ships from two warehouses:\n\n\
         curl -s http://{address}/v1/reservations -H \"Authorization: Bearer {key}\" --data '{}'\n",
        ORDER.replace('\n', "")
    )
}
