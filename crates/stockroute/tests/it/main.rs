//! The program, tested from outside on real servers.

#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

mod allocations;
mod api;
mod changelog;
mod cluster;
mod docs;
mod faults;
mod guards;
mod operations;
mod receiver;
mod serve;
mod supply;
mod terminal;
mod uploads;

use std::time::Duration;

use serde_json::Value;
use stockroute_testkit::{Request, Shop};

const PROGRAM: &str = env!("CARGO_BIN_EXE_stockroute");

async fn shop() -> Shop {
    Shop::open(PROGRAM, &[]).await
}

/// Places an order that is older than any placed later. Those of one millisecond are in no order.
async fn in_turn(order: Request) -> Value {
    let placed = order.await.ok();
    tokio::time::sleep(Duration::from_millis(2)).await;
    placed
}

/// An object with more fields.
fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

/// What a plan or a reservation takes from where, such as `east: 2 A, 1 B; west: 1 A`.
fn parcels(plan: &Value) -> String {
    let line = |line: &Value| format!("{} {}", line["quantity"], line["sku"].as_str().unwrap());
    let parcel = |shipment: &Value| {
        let lines: Vec<_> = shipment["lines"].as_array().unwrap().iter().map(line).collect();
        format!("{}: {}", shipment["warehouse"].as_str().unwrap(), lines.join(", "))
    };
    let mut parcels: Vec<_> = plan["shipments"].as_array().unwrap().iter().map(parcel).collect();
    parcels.sort();
    parcels.join("; ")
}
