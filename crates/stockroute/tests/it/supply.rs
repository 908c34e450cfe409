//! What the tests of inbounds, backorders and transfers share.

use jiff::{Timestamp, ToSpan, tz::Offset};
use serde_json::{Value, json};
use stockroute_testkit::{Api, Request, eventually, order};

use crate::with;

/// The day so many days from now, in UTC.
pub(crate) fn day(days: i64) -> String {
    (Offset::UTC.to_datetime(Timestamp::now()).date() + days.days()).to_string()
}

pub(crate) fn lines(units: &[(&str, u32)]) -> Value {
    json!({"lines": order(units)["lines"]})
}

/// A warehouse whose parcels take two days.
pub(crate) async fn open_warehouse(api: &Api, id: &str, per_shipment: u32) {
    let rates = json!([{"per_shipment": per_shipment, "transit_days": 2}]);
    let warehouse = json!({"address": {"country": "US", "postal_code": "08817"}, "rates": rates});
    api.put(&format!("/v1/warehouses/{id}"), warehouse).await.ok();
}

/// `east/PO-1` as a path.
pub(crate) fn inbound(name: &str) -> String {
    format!("/v1/warehouses/{}", name.replacen('/', "/inbounds/", 1))
}

pub(crate) fn expect(api: &Api, name: &str, in_days: i64, units: &[(&str, u32)]) -> Request {
    api.put(&inbound(name), with(lines(units), json!({"expected_on": day(in_days)})))
}

/// With no units, all that is outstanding.
pub(crate) fn receive(api: &Api, name: &str, units: &[(&str, u32)]) -> Request {
    api.post(&format!("{}/receive", inbound(name)), if units.is_empty() { json!({}) } else { lines(units) })
}

pub(crate) fn close(api: &Api, name: &str) -> Request {
    api.post(&format!("{}/close", inbound(name)), json!({}))
}

/// An order that will wait for a month. It is a hold unless `more` says otherwise.
pub(crate) fn wait_with(api: &Api, units: &[(&str, u32)], more: Value) -> Request {
    api.post("/v1/reservations", with(with(order(units), json!({"wait_until": day(30)})), more))
}

pub(crate) fn preorder(api: &Api, units: &[(&str, u32)]) -> Request {
    wait_with(api, units, json!({"confirm": true}))
}

/// The units that a plan or an order has still to send, such as `east: 2 A; east PO-1: 1 A`. One that has lost its supply
/// has `!` after that.
pub(crate) fn sources(order: &Value) -> String {
    let open = |line: &Value| {
        let [all, shipped, cancelled] =
            ["quantity", "shipped", "cancelled"].map(|field| line[field].as_u64().unwrap_or(0));
        (all > shipped + cancelled).then(|| format!("{} {}", all - shipped - cancelled, line["sku"].as_str().unwrap()))
    };
    let parcel = |one: &Value| {
        let lines: Vec<_> = one["lines"].as_array().unwrap().iter().filter_map(open).collect();
        let awaits = one["awaits"].as_str().map(|source| format!(" {source}")).unwrap_or_default();
        let mark = if one["supply_lost"] == true { "!" } else { "" };
        (!lines.is_empty())
            .then(|| format!("{}{awaits}{mark}: {}", one["warehouse"].as_str().unwrap(), lines.join(", ")))
    };
    let mut parcels: Vec<_> = order["shipments"].as_array().unwrap().iter().filter_map(parcel).collect();
    parcels.sort();
    parcels.join("; ")
}

/// Waits until an order has these [`sources`], and returns it.
pub(crate) async fn becomes(api: &Api, order: &Value, expected: &str) -> Value {
    let has_them = async || Some(api.reread(order).until_answered().await.ok()).filter(|now| sources(now) == expected);
    eventually(&format!("the order is `{expected}`"), has_them).await
}

/// Waits until a cell's `on_hand`, `held`, `committed`, `incoming` and `waiting` are these.
pub(crate) async fn settles(api: &Api, warehouse: &str, sku: &str, expected: [u64; 5]) {
    let is_so = async || {
        let cell = api.cell(warehouse, sku).await;
        (["on_hand", "held", "committed", "incoming", "waiting"].map(|field| cell[field].as_u64())
            == expected.map(Some))
        .then_some(())
    };
    eventually(&format!("{sku} in {warehouse} is {expected:?}"), is_so).await;
}

/// The reservations on a work list.
pub(crate) async fn listed(api: &Api, warehouse: &str, query: &str) -> Vec<Value> {
    let items = api.all(&format!("/v1/warehouses/{warehouse}/shipments?{query}")).await;
    items.into_iter().map(|item| item["reservation"].clone()).collect()
}
