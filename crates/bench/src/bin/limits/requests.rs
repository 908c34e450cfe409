//! The limits on JSON requests, from docs/api.md, docs/routing.md and docs/geography.md.

use serde_json::json;
use stockroute_testkit::{Api, Request};

use crate::{
    MIB,
    limit::{
        Limit,
        Refusal::{Invalid, TooLarge},
    },
};

const MILLION: u64 = 1_000_000;
const BILLION: u64 = 1_000_000_000;
/// A text that nearly fills a body.
const LONG: u64 = 8 * MILLION;
/// A request's line or a header has less room than a body.
const LONG_IN_HEAD: u64 = 60_000;
/// Nearly as many objects or lists as a body may have.
pub(crate) const MANY: u64 = 249_000;
pub(crate) const HUGE: u64 = u64::MAX;
const ONE_LINE: &str = r#"[{"sku":"S0","quantity":1}]"#;

/// What the requests draw on. A unit of `DEAR` costs 10¹⁵ to ship.
pub(crate) async fn stock(api: &Api) {
    api.warehouse("w", "89502", 500, &[("MANY", 1_000_000)]).await;
    adjust(api, &list(2_000, |n| format!(r#"{{"sku":"S{n}","delta":100}}"#))).await.ok();
    count(api, "FULL", BILLION - 1).await.ok();
    let dear = json!({"address": {"country": "US"}, "rates": [{"per_kg": BILLION}]});
    api.put("/v1/warehouses/dear", dear).await.ok();
    api.adjust("dear", &[("DEAR", 1_000_000)]).await.ok();
    api.post("/v1/products", json!({"products": [{"sku": "DEAR", "weight_kg": MILLION}]})).await.ok();
}

pub(crate) fn limits() -> Vec<Limit> {
    [names(), orders(), stock_requests(), network(), zones()].into_iter().flatten().collect()
}

fn names() -> Vec<Limit> {
    vec![
        Limit::new("Characters of a zone's id", [64, LONG_IN_HEAD], Invalid("64"), |api, n| {
            api.put(&format!("/v1/zones/{}", text(n)), json!({"include": [{"country": "US"}]}))
        })
        .shown_at("/id"),
        Limit::new("Characters of a warehouse's id", [64, LONG_IN_HEAD], Invalid("64"), |api, n| {
            api.put(&format!("/v1/warehouses/{}", text(n)), json!({"address": {"country": "US"}}))
        })
        .shown_at("/id"),
        Limit::new("Characters of a seller's id", [64, LONG], Invalid("seller"), |api, n| {
            send(api, "POST", "/v1/keys", format!(r#"{{"name":"k","role":"seller","seller":"{}"}}"#, text(n)))
        })
        .shown_at("/seller"),
        Limit::new("Characters of a SKU", [128, LONG / 4], Invalid("lines[0].sku"), |api, n| {
            adjust(api, &format!(r#"[{{"sku":"{}","delta":1}}]"#, "📦".repeat(n as usize)))
        })
        .shown_at("/items/0/sku"),
        Limit::new("Characters of a name", [256, LONG], Invalid("name"), |api, n| {
            warehouse(api, &format!(r#""name":"{}""#, text(n)))
        })
        .shown_at("/name"),
        Limit::new("Characters of a reference", [256, LONG], Invalid("reference"), |api, n| {
            sell(api, &format!(r#"{ONE_LINE},"reference":"{}""#, text(n)))
        })
        .shown_at("/reference"),
        Limit::new("Characters of a reason", [256, LONG], Invalid("reason"), |api, n| {
            adjust(api, &format!(r#"[{{"sku":"S0","delta":1}}],"reason":"{}""#, text(n)))
        }),
        Limit::new("Characters of a note", [256, LONG], Invalid("note"), |api, n| {
            adjust(api, &format!(r#"[{{"sku":"S0","delta":1}}],"note":"{}""#, text(n)))
        }),
        Limit::new("Bytes of an idempotency key", [255, LONG_IN_HEAD], Invalid("255"), |api, n| {
            sell(api, ONE_LINE).key(&text(n))
        }),
    ]
}

fn orders() -> Vec<Limit> {
    vec![
        Limit::new("Bytes of JSON", [8 * MIB, 1024 * MIB], TooLarge("8 MiB"), padded),
        Limit::new("Bytes of JSON in chunks", [8 * MIB, 1024 * MIB], TooLarge("8 MiB"), |api, n| {
            padded(api, n).header("Transfer-Encoding", "chunked")
        }),
        Limit::new("Objects and lists of JSON", [250_000, 2_700_000], TooLarge("250000"), crowded),
        Limit::new("Lines of an order", [2_000, MANY], Invalid("2000"), |api, n| {
            sell(api, &list(n, |n| format!(r#"{{"sku":"S{n}","quantity":1}}"#)))
        })
        .shown_at("/lines"),
        Limit::new("Units on an order's line", [MILLION, HUGE], Invalid("lines[0].quantity"), |api, n| {
            sell(api, &format!(r#"[{{"sku":"MANY","quantity":{n}}}]"#))
        })
        .shown_at("/lines/0/quantity"),
        Limit::new("`ttl_seconds`", [2_592_000, HUGE], Invalid("ttl_seconds"), |api, n| {
            order(api, &format!(r#"{ONE_LINE},"ttl_seconds":{n}"#))
        }),
        Limit::new("`exclude_warehouses`", [10_000, 2 * MILLION], Invalid("10000"), |api, n| {
            sell(api, &format!(r#"{ONE_LINE},"exclude_warehouses":{}"#, copies(n, r#""x""#)))
        }),
        Limit::new("A plan's cost, in 10¹⁵", [9_223, MILLION], Invalid("9223372036854775807"), |api, n| {
            sell(api, &format!(r#"[{{"sku":"DEAR","quantity":{n}}}]"#))
        }),
    ]
}

fn stock_requests() -> Vec<Limit> {
    vec![
        Limit::new("Lines of an adjustment", [10_000, MANY], Invalid("10000"), |api, n| {
            adjust(api, &list(n, |n| format!(r#"{{"sku":"A{n}","delta":1}}"#)))
        })
        .shown_at("/items"),
        Limit::new("Lines of a count", [10_000, MANY], Invalid("10000"), |api, n| {
            let lines = list(n, |n| format!(r#"{{"sku":"C{n}","on_hand":1}}"#));
            send(api, "POST", "/v1/warehouses/w/counts", format!(r#"{{"counted_at":"now","lines":{lines}}}"#))
        })
        .shown_at("/items"),
        Limit::new("Lines of cells' settings", [10_000, MANY], Invalid("10000"), |api, n| {
            let lines = list(n, |n| format!(r#"{{"sku":"A{n}","unit_cost":1}}"#));
            send(api, "PATCH", "/v1/warehouses/w/stock", format!(r#"{{"lines":{lines}}}"#))
        })
        .shown_at("/items"),
        Limit::new("Units on an adjustment's line", [MILLION, HUGE], Invalid("lines[0].delta"), |api, n| {
            adjust(api, &format!(r#"[{{"sku":"NEW","delta":{n}}}]"#))
        })
        .shown_at("/items/0/on_hand"),
        Limit::new("Units in a cell, by a count", [BILLION, HUGE], Invalid("lines[0].on_hand"), |api, n| {
            count(api, "COUNTED", n)
        })
        .shown_at("/items/0/on_hand"),
        Limit::new("Units in a cell, by adjusting", [BILLION, 10 * BILLION], Invalid("1000000000"), |api, n| {
            let more = n - (BILLION - 1);
            let line = |index| format!(r#"{{"sku":"FULL","delta":{}}}"#, MILLION.min(more - index * MILLION));
            adjust(api, &list(more.div_ceil(MILLION), line))
        })
        .shown_at("/items/0/on_hand"),
        Limit::new("Items of a page", [1_000, HUGE], Invalid("limit"), |api, n| {
            api.get(&format!("/v1/warehouses/w/stock?limit={n}"))
        })
        .shown_at("/items"),
    ]
}

fn network() -> Vec<Limit> {
    vec![
        Limit::new("Products of a request", [10_000, MANY], Invalid("10000"), |api, n| {
            products(api, &list(n, |n| format!(r#"{{"sku":"P{n}"}}"#)))
        })
        .shown_at("/products"),
        Limit::new("Tags of a product", [64, 800_000], Invalid("64"), |api, n| {
            products(api, &format!(r#"[{{"sku":"P","tags":{}}}]"#, list(n, |n| format!(r#""t{n}""#))))
        })
        .shown_at("/products/0/tags"),
        Limit::new("`weight_kg`", [MILLION, HUGE], Invalid("weight_kg"), |api, n| {
            products(api, &format!(r#"[{{"sku":"P","weight_kg":{n}}}]"#))
        })
        .shown_at("/products/0/weight_kg"),
        Limit::new("Rates of a warehouse", [1_000, MANY], Invalid("1000"), |api, n| {
            warehouse(api, &format!(r#""rates":{}"#, copies(n, "{}")))
        })
        .shown_at("/rates"),
        Limit::new("Holidays of a warehouse", [1_000, 600_000], Invalid("1000"), |api, n| {
            let day = |n| format!(r#""{}-{:02}-01""#, 2030 + n / 12 % 1_000, 1 + n % 12);
            warehouse(api, &format!(r#""holidays":{}"#, list(n, day)))
        })
        .shown_at("/holidays"),
        Limit::new("`handling_days`", [365, HUGE], Invalid("handling_days"), |api, n| {
            warehouse(api, &format!(r#""handling_days":{n}"#))
        })
        .shown_at("/handling_days"),
        Limit::new("Tags of a rate", [64, 800_000], Invalid("64"), |api, n| {
            rate(api, "excluded_tags", list(n, |n| format!(r#""t{n}""#)))
        })
        .shown_at("/rates/0/excluded_tags"),
        Limit::new("`transit_days`", [365, HUGE], Invalid("transit_days"), |api, n| rate(api, "transit_days", n)),
        Limit::new("`per_shipment`", [BILLION, HUGE], Invalid("per_shipment"), |api, n| rate(api, "per_shipment", n)),
        Limit::new("`per_km`", [BILLION, HUGE], Invalid("per_km"), |api, n| rate(api, "per_km", n)),
        Limit::new("`per_unit`", [BILLION, HUGE], Invalid("per_unit"), |api, n| rate(api, "per_unit", n)),
        Limit::new("`per_unit_km`", [BILLION, HUGE], Invalid("per_unit_km"), |api, n| rate(api, "per_unit_km", n)),
        Limit::new("`per_kg`", [BILLION, HUGE], Invalid("per_kg"), |api, n| rate(api, "per_kg", n)),
        Limit::new("`max_km`", [BILLION, HUGE], Invalid("max_km"), |api, n| rate(api, "max_km", n)),
    ]
}

fn zones() -> Vec<Limit> {
    vec![
        Limit::new("Areas of a zone", [1_000, MANY], Invalid("1000"), |api, n| {
            zone(api, &copies(n, r#"{"country":"US"}"#))
        })
        .shown_at("/include"),
        Limit::new("Polygons of a zone", [1_000, MANY / 6], Invalid("1000"), |api, n| {
            shape(api, "MultiPolygon", &copies(n, "[[[0,0],[1,0],[1,1],[0,0]]]"))
        })
        .shown_at("/include/0/geometry/coordinates"),
        Limit::new("Postal rules of a zone", [100_000, MILLION], Invalid("100000"), |api, n| {
            let rules = list(n, |n| format!(r#""{:05}""#, n % 100_000));
            zone(api, &format!(r#"[{{"country":"US","postal_codes":{rules}}}]"#))
        })
        .shown_at("/include/0/postal_codes"),
        Limit::new("Subdivisions of a zone", [100_000, 600_000], Invalid("100000"), |api, n| {
            zone(api, &format!(r#"[{{"country":"US","subdivisions":{}}}]"#, copies(n, r#""Wyoming""#)))
        })
        .shown_at("/include/0/subdivisions"),
        Limit::new("Positions of a zone", [100_000, MANY], Invalid("100000"), |api, n| {
            shape(api, "Polygon", &polygon(n))
        })
        .shown_at("/include/0/geometry/coordinates/0"),
    ]
}

pub(crate) fn send(api: &Api, method: &str, path: &str, body: String) -> Request {
    api.request(method, path).header("Content-Type", "application/json").bytes(body)
}

/// `lines` may go on to further fields, here and in [`adjust`].
fn order(api: &Api, lines: &str) -> Request {
    send(api, "POST", "/v1/reservations", format!(r#"{{"destination":{{"country":"US"}},"lines":{lines}}}"#))
}

/// Unlike a hold, a sale also shows that the ledger takes it.
fn sell(api: &Api, lines: &str) -> Request {
    order(api, &format!(r#"{lines},"confirm":true"#))
}

fn adjust(api: &Api, lines: &str) -> Request {
    send(api, "POST", "/v1/warehouses/w/adjustments", format!(r#"{{"lines":{lines}}}"#))
}

fn padded(api: &Api, bytes: u64) -> Request {
    let start = br#"{"lines":[{"sku":"S0","delta":1}]}"#;
    let mut body = vec![b' '; bytes as usize];
    body[..start.len()].copy_from_slice(start);
    api.request("POST", "/v1/warehouses/w/adjustments").bytes(body)
}

fn count(api: &Api, sku: &str, on_hand: u64) -> Request {
    api.post("/v1/warehouses/w/counts", json!({"counted_at": "now", "lines": [{"sku": sku, "on_hand": on_hand}]}))
}

pub(crate) fn products(api: &Api, products: &str) -> Request {
    send(api, "POST", "/v1/products", format!(r#"{{"products":{products}}}"#))
}

pub(crate) fn warehouse(api: &Api, fields: &str) -> Request {
    send(api, "PUT", "/v1/warehouses/edge", format!(r#"{{"address":{{"country":"US"}},{fields}}}"#))
}

fn rate(api: &Api, field: &str, value: impl std::fmt::Display) -> Request {
    warehouse(api, &format!(r#""rates":[{{"{field}":{value}}}]"#))
}

fn zone(api: &Api, areas: &str) -> Request {
    send(api, "PUT", "/v1/zones/edge", format!(r#"{{"include":{areas}}}"#))
}

fn shape(api: &Api, kind: &str, coordinates: &str) -> Request {
    zone(api, &format!(r#"[{{"geometry":{{"type":"{kind}","coordinates":{coordinates}}}}}]"#))
}

fn polygon(positions: u64) -> String {
    let position = |index| {
        let (sin, cos) = (std::f64::consts::TAU * (index % (positions - 1)) as f64 / (positions - 1) as f64).sin_cos();
        format!("[{:.6},{:.6}]", 10.0 * cos - 100.0, 10.0 * sin + 40.0)
    };
    format!("[{}]", list(positions, position))
}

/// A warehouse of this many objects and lists: three rates with a polygon each, or far more with nothing in them.
fn crowded(api: &Api, containers: u64) -> Request {
    const BESIDES_POSITIONS: u64 = 3 + 3 * 7;
    let rate = |index| {
        let coordinates = polygon((containers - BESIDES_POSITIONS + index) / 3);
        format!(r#"{{"zone":{{"include":[{{"geometry":{{"type":"Polygon","coordinates":{coordinates}}}}}]}}}}"#)
    };
    let rates = if containers < MILLION { list(3, rate) } else { copies(containers - 3, "{}") };
    warehouse(api, &format!(r#""rates":{rates}"#))
}

fn text(length: u64) -> String {
    "a".repeat(length as usize)
}

pub(crate) fn list(length: u64, item: impl Fn(u64) -> String) -> String {
    format!("[{}]", (0..length).map(item).collect::<Vec<_>>().join(","))
}

pub(crate) fn copies(length: u64, item: &str) -> String {
    format!("[{}{item}]", format!("{item},").repeat(length as usize - 1))
}
