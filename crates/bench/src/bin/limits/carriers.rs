//! The limits from docs/carriers.md and docs/product-pages.md.

use stockroute_testkit::{Api, Request};

use crate::{
    limit::{
        Limit,
        Refusal::{Invalid, TooLarge},
    },
    requests::{HUGE, MANY, copies, list, products, send, warehouse},
};

pub(crate) fn limits() -> Vec<Limit> {
    vec![
        Limit::new("Carriers of a warehouse", [32, 1_000], Invalid("32"), |api, n| {
            warehouse(api, &format!(r#""rates":{}"#, list(n, |n| format!(r#"{{"carrier":"c{n}"}}"#))))
        })
        .shown_at("/rates"),
        Limit::new("Breaks of a card", [1_000, 500_000], Invalid("1000"), |api, n| card(api, n, 1)).shown_at("/breaks"),
        Limit::new("Zones of a card", [250, MANY], Invalid("250"), |api, n| card(api, 1, n)),
        Limit::new("A card's last break", [100_000, HUGE], Invalid("breaks[0]"), |api, n| {
            send(api, "PUT", "/v1/rate-cards/edge", format!(r#"{{"unit":"kg","breaks":[{n}],"prices":{{"1":[1]}}}}"#))
        })
        .shown_at("/breaks/0"),
        Limit::new("Rows of a price table", [1_000, 1_999], Invalid("1000"), |api, n| {
            let rows: String = (1..=n).map(|kg| format!("{kg},5\n")).collect();
            api.request("POST", "/v1/rate-cards/edge/imports").bytes(format!("kg,1\n{rows}"))
        })
        .shown_at("/card/breaks"),
        Limit::new("Services of a chart", [32, MANY], Invalid("32"), |api, n| chart(api, 1, n)).shown_at("/services"),
        Limit::new("Rows of a chart", [50_000, 120_000], Invalid("50000"), |api, n| chart(api, n, 1)).shown_at("/rows"),
        Limit::new("Rows of a chart's file", [50_000, 20_000_000], TooLarge("50000"), |api, n| {
            let rows: String = (0..n).map(|code| format!("{code:05},2\n")).collect();
            api.request("POST", "/v1/zone-charts/edge/imports?country=US").bytes(format!("ZIP,Ground\n{rows}"))
        })
        .shown_at("/chart/rows"),
        Limit::new("A product's side", [10_000, HUGE], Invalid("length_cm"), |api, n| {
            products(api, &format!(r#"[{{"sku":"P","length_cm":{n},"width_cm":1,"height_cm":1}}]"#))
        })
        .shown_at("/products/0/length_cm"),
        Limit::new("`opening_hours`", [28, 100_000], Invalid("28"), |api, n| {
            let hours = copies(n, r#"{"days":["mon"],"opens":"09:00","closes":"18:00"}"#);
            warehouse(api, &format!(r#""opening_hours":{hours}"#))
        })
        .shown_at("/opening_hours"),
        Limit::new("`keep_days`", [365, HUGE], Invalid("keep_days"), |api, n| {
            warehouse(api, &format!(r#""pickup":{{"ready_in_hours":1,"keep_days":{n}}}"#))
        }),
        Limit::new("SKUs to promise", [100, 5_000], Invalid("100"), |api, n| {
            api.get(&(0..n).fold("/v1/promises?country=US".to_owned(), |path, sku| format!("{path}&sku=S{sku}")))
        })
        .shown_at("/items"),
    ]
}

fn card(api: &Api, breaks: u64, zones: u64) -> Request {
    let prices: Vec<_> = (0..zones).map(|zone| format!(r#""{zone}":{}"#, copies(breaks, "1"))).collect();
    let (breaks, prices) = (list(breaks, |n| (n + 1).to_string()), prices.join(","));
    send(api, "PUT", "/v1/rate-cards/edge", format!(r#"{{"unit":"kg","breaks":{breaks},"prices":{{{prices}}}}}"#))
}

fn chart(api: &Api, rows: u64, services: u64) -> Request {
    let zones = copies(services, r#""2""#);
    let rows = list(rows, |code| format!(r#"{{"from":"{code:05}","to":"{code:05}","zones":{zones}}}"#));
    let services = list(services, |n| format!(r#""s{n}""#));
    send(api, "PUT", "/v1/zone-charts/edge", format!(r#"{{"country":"US","services":{services},"rows":{rows}}}"#))
}
