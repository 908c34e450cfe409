//! The demo's last month: some of the orders that the simulation's example has, moved to end within the last day.

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use jiff::{SignedDuration, Timestamp, tz::Offset};
use stockroute_fulfillment::{Call, Parts, current::Intent};
use stockroute_wire::{
    Limit, ShipRequest,
    current::{OrderImportOptions, Reservation, ReservationsQuery},
};

const ORDERS: &str = include_str!("../../fixtures/demo/orders.csv");
const ONE_ORDER_IN: u32 = 5;
/// The guides show the stock and the history of these, which no order here may change.
const LEFT_ALONE: [&str; 7] = [
    "APRON-BLACK-M",
    "ARMCHAIR-SAND",
    "COFFEE-BEANS-1KG",
    "ESPRESSO-MACHINE",
    "KETTLE-NAVY",
    "MUG-NAVY",
    "POWERBANK-BLACK",
];
const DAY: SignedDuration = SignedDuration::from_hours(24);
const PROMISED_DAYS: i32 = 7;
/// Newer orders are still to be sent.
const DAYS_TO_SHIP: i32 = 2;
/// The numbers of two orders that are past their promised day, and were never sent.
const FORGOTTEN: [u32; 2] = [2200, 2210];

pub(super) async fn load(parts: &Parts, call: &Call) -> Result<()> {
    let now = Timestamp::now();
    let report = parts.order_imports.import(call, &OrderImportOptions::default(), file(now)?.into(), drop).await?.value;
    ensure!(report.errors.is_empty(), "they have errors: {:?}", report.errors);

    let query = ReservationsQuery { limit: Limit::MAX, ..ReservationsQuery::default() };
    let mut sales = parts.orders.reservations(&call.actor, query).await?.items;
    sales.retain(|sale| sale.created_at < now - DAY * DAYS_TO_SHIP && !sale.late);
    try_join_all(sales.iter().map(|sale| ship(parts, call, sale))).await.map(drop)
}

fn file(now: Timestamp) -> Result<String> {
    let mut rows = Vec::new();
    for line in ORDERS.lines().skip(1) {
        let [reference, time, rest] = line.splitn(3, ',').collect::<Vec<_>>()[..] else { continue };
        let number: u32 = reference.trim_start_matches('D').parse()?;
        if number.is_multiple_of(ONE_ORDER_IN) && !LEFT_ALONE.iter().any(|sku| rest.contains(sku)) {
            rows.push((number, time.parse::<Timestamp>()?, rest));
        }
    }
    let (_, last, _) = rows.last().context("there are none")?;
    let shift = DAY * i32::try_from(now.duration_since(*last).as_hours().div_euclid(24))?;
    let mut file = String::from("reference,customer,placed_at,promised_by,country,postal_code,sku,quantity\n");
    for (number, time, rest) in &rows {
        let promised_by = Offset::UTC.to_datetime(*time + shift + DAY * PROMISED_DAYS).date();
        let promised_by = if FORGOTTEN.contains(number) { promised_by.to_string() } else { String::new() };
        file += &format!("WEB-{number},customer-{},{},{promised_by},{rest}\n", number % 307, *time + shift);
    }
    Ok(file)
}

/// They left before the demo's stock was counted, so that stays as it is.
async fn ship(parts: &Parts, call: &Call, sale: &Reservation) -> Result<()> {
    for shipment in &sale.shipments {
        let tracking = format!("TRK{:010}", rand::random::<u32>()).parse()?;
        let request = ShipRequest {
            tracking: Some(tracking),
            occurred_at: Some(sale.created_at + DAY / 2),
            ..ShipRequest::default()
        };
        super::step(parts, call, sale, Intent::Ship(shipment.id, request)).await?;
    }
    Ok(())
}
