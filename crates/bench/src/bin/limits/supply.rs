//! The limits from docs/supply.md.

use stockroute_testkit::{Api, Request};

use crate::{
    limit::{
        Limit,
        Refusal::{Invalid, TooLarge},
    },
    requests::{HUGE, MANY, list, send},
};

pub(crate) fn limits() -> Vec<Limit> {
    vec![
        Limit::new("SKUs of an inbound", [2_000, MANY], Invalid("2000"), |api, n| inbound(api, "wide", n, 1))
            .shown_at("/lines"),
        Limit::new("Units on an inbound's line", [1_000_000, HUGE], Invalid("quantity"), |api, n| {
            inbound(api, "deep", 1, n)
        })
        .shown_at("/lines/0/quantity"),
        Limit::new("`backorder_days`", [730, HUGE], Invalid("backorder_days"), |api, n| {
            let line = format!(r#"{{"sku":"LATE","backorder_limit":1,"backorder_days":{n}}}"#);
            send(api, "PATCH", "/v1/warehouses/w/stock", format!(r#"{{"lines":[{line}]}}"#))
        }),
        Limit::new("Rows of a file of inbounds", [100_000, 5_000_000], TooLarge("100000"), |api, n| {
            let rows: String =
                (0..n).map(|row| format!("PO-{},I{},1,2100-01-01\n", row / 2_000, row % 2_000)).collect();
            api.request("POST", "/v1/inbounds/imports?warehouse=w")
                .bytes(format!("inbound,sku,quantity,expected_on\n{rows}"))
        }),
    ]
}

fn inbound(api: &Api, id: &str, skus: u64, units: u64) -> Request {
    let lines = list(skus, |n| format!(r#"{{"sku":"I{n}","quantity":{units}}}"#));
    let body = format!(r#"{{"expected_on":"2100-01-01","lines":{lines}}}"#);
    send(api, "PUT", &format!("/v1/warehouses/w/inbounds/{id}"), body)
}
