//! What one key can do. The numbered cases are those that could once take a node down or slow it.

use std::{sync::Arc, time::Duration};

use futures_util::future::{BoxFuture, join_all};
use serde_json::{Value, json};
use stockroute_testkit::{Api, Request, order};
use tokio::join;

use crate::neighbour::{Neighbour, import, warehouse};

type Act = fn(Neighbour) -> BoxFuture<'static, ()>;

pub(crate) struct Case {
    pub(crate) name: &'static str,
    /// What is there before anything is measured.
    pub(crate) prepare: Act,
    /// Goes on until it is stopped.
    pub(crate) nuisance: Act,
    /// The statuses that it must get, and no others but 429 and 503.
    pub(crate) answers: &'static [u16],
}

macro_rules! cases {
    ($($name:literal: $prepare:ident, $nuisance:ident, $answers:expr;)+) => {
        pub(crate) const ALL: &[Case] = &[$(Case {
            name: $name,
            prepare: |neighbour| Box::pin($prepare(neighbour)),
            nuisance: |neighbour| Box::pin($nuisance(neighbour)),
            answers: &$answers,
        }),+];
    };
}

cases! {
    "1. Puts huge warehouses": a_large_warehouse, put_huge_warehouses, [200, 409];
    "1. Leaves 50 lists unread": a_large_warehouse, leave_lists_unread, [];
    "2. Adjusts new SKUs by 0": almost_all_cells, make_empty_cells, [200, 409];
    "3. Reads the feed of an order in 1,000 parts": an_order_in_parts, read_a_heavy_feed, [200];
    "3. Leaves 100 streams of it unread": an_order_in_parts, leave_feeds_unread, [];
    "4. Surveys 1,000 circles a warehouse": circles, survey_and_edit, [200];
    "5. Searches 200,000 SKUs on 400 connections": many_cells, search, [200];
    "6. Adjusts 4,000 lines four times a second": nothing, adjust_as_a_seller, [200];
    "7. Offers 1,000 services a warehouse": nothing, offer_services, [201, 409];
    "8. Puts invalid warehouses under new ids": nothing, put_invalid_warehouses, [422];
    "9. Stalls uploads, with three other sellers": nothing, stall_uploads, [200];
    "Imports files of 250 MiB": nothing, import_huge_files, [200];
    "Makes and deletes products and webhooks": nothing, use_small_routes, [200, 201, 204];
    "Makes and deletes warehouses": nothing, churn_warehouses, [201, 204];
    "Puts products with the most tags": nothing, put_products, [200];
    "Imports 250,000 rows again and again": many_cells, import_again, [200];
    "Leaves 200 exports unread": many_cells, leave_exports_unread, [];
    "Counts, configures and deletes cells": many_cells, change_cells, [200];
    "Puts, receives and lists large inbounds": nothing, keep_inbounds, [200, 201];
    "Sets allocations, and lists kits of 100 parts": large_kits, allocate_and_list_kits, [200];
"Sends small changes with new keys": nothing, send_small_changes, [200];
    "Reads history, reports, thresholds and short cells": many_cells, read_lists, [200];
    "Replays the feed to streams and webhooks": many_cells, replay_the_feed, [200];
    "Asks for coverage and footprints": circles, ask_for_reports, [200];
    "Asks for promises, stores and rate cards": circles, ask_for_dates, [200];
    "Reads and rejects large orders": large_orders, work_on_large_orders, [200, 409];
    "Ships and takes back a large order, line by line": nothing, ship_in_parts, [200];
    "A warehouse's key adjusts 4,000 lines": nothing, adjust_as_a_warehouse, [200];
    "A storefront's key lists and surveys": many_cells, browse_greedily, [200];
}

const STY: &str = "/v1/warehouses/sty";
const SHIPPED: &str = "/v1/events?limit=1000&type=reservation.shipped";
const SECOND: Duration = Duration::from_secs(1);

/// The same request every time, whose body is made once.
fn always(request: Request) -> impl Fn(u32) -> Arc<Request> {
    in_turn([request])
}

fn in_turn<const N: usize>(requests: [Request; N]) -> impl Fn(u32) -> Arc<Request> {
    let requests = requests.map(Arc::new);
    move |number| requests[number as usize % N].clone()
}

fn lines(count: usize, prefix: &str, field: &str, value: u32) -> Value {
    json!({"lines": (0..count).map(|number| json!({"sku": format!("{prefix}{number}"), field: value})).collect::<Value>()})
}

/// 1,000 rates, each with a zone of so many postal codes.
fn zoned(codes: usize) -> Value {
    let codes =
        |rate: usize| (0..codes).map(|code| format!("{:05}", (rate * 97 + code * 3) % 100_000)).collect::<Value>();
    warehouse((0..1_000).map(|rate| json!({"zone": {"include": [{"country": "US", "postal_codes": codes(rate)}]}})))
}

fn circled(seed: u32) -> Value {
    let circle = |number: u32| {
        let center = json!({"lat": 26 + number % 22, "lon": -122.0 + f64::from((number + seed) % 100) / 2.0});
        json!({"zone": {"include": [{"center": center, "radius_km": 20 + seed}]}, "transit_days": number % 9})
    };
    warehouse((0..999).map(circle))
}

async fn nothing(_: Neighbour) {}

async fn a_large_warehouse(hog: Neighbour) {
    hog.seller.put(STY, zoned(480)).await.ok();
}

async fn many_cells(hog: Neighbour) {
    hog.stock(200_000).await;
}

async fn almost_all_cells(hog: Neighbour) {
    hog.stock(230_000).await;
}

/// As many of twenty such warehouses as the quota allows.
async fn circles(hog: Neighbour) {
    for seed in 0..20 {
        let reply = hog.seller.put(&format!("/v1/warehouses/ring-{seed}"), circled(seed)).await;
        assert_eq!(reply.status, if seed < 5 { 201 } else { 409 }, "{}", reply.text);
    }
    hog.seller.adjust("ring-0", &[("MUG", 5)]).await.ok();
}

async fn sell_2000_lines(hog: &Neighbour) -> Value {
    let mut sale = order(&[]);
    sale["lines"] =
        (0..2_000).map(|number| json!({"sku": format!("L{number}"), "quantity": 1, "seller": "hog"})).collect();
    sale["confirm"] = true.into();
    hog.admin.post(&format!("{STY}/adjustments"), lines(2_000, "L", "delta", 1)).await.ok();
    hog.admin.post("/v1/reservations", sale).await.ok()
}

async fn an_order_in_parts(hog: Neighbour) {
    let sale = sell_2000_lines(&hog).await;
    for part in 0..1_000 {
        hog.admin
            .shipment_step(&sale, "sty", "ship", json!({"lines": [{"line": part, "quantity": 1}]}))
            .download()
            .await;
    }
}

async fn large_orders(hog: Neighbour) {
    for _ in 0..40 {
        sell_2000_lines(&hog).await;
    }
}

async fn put_huge_warehouses(hog: Neighbour) {
    let puts = [hog.seller.put(STY, zoned(480)), hog.seller.put("/v1/warehouses/huge", zoned(950))];
    // Each once by itself, as it may get no turn beside the other.
    for put in &puts {
        hog.send(put).await;
    }
    hog.repeat(3, SECOND / 4, in_turn(puts)).await;
}

async fn leave_lists_unread(hog: Neighbour) {
    hog.stall(&hog.seller, 50, "GET /v1/warehouses", "", b"").await;
}

async fn make_empty_cells(hog: Neighbour) {
    let adjust = |number| {
        hog.seller.post(&format!("{STY}/adjustments"), lines(5_000, &format!("N{number}-"), "delta", 0)).into()
    };
    hog.repeat(2, SECOND / 4, adjust).await;
}

async fn read_a_heavy_feed(hog: Neighbour) {
    hog.flood(8, always(hog.seller.get(SHIPPED))).await;
}

async fn leave_feeds_unread(hog: Neighbour) {
    hog.stall(&hog.seller, 100, &format!("GET {SHIPPED}"), "Accept: text/event-stream\r\n", b"").await;
}

async fn survey_and_edit(hog: Neighbour) {
    let edit = |number| hog.seller.put(STY, warehouse([json!({"per_shipment": number})])).into();
    join!(hog.flood(4, always(hog.seller.get("/v1/availability?country=US"))), hog.repeat(1, SECOND / 10, edit));
}

async fn search(hog: Neighbour) {
    hog.flood(400, always(hog.seller.get(&format!("{STY}/stock?search=zzz")))).await;
}

async fn adjust_as(hog: &Neighbour, api: &Api) {
    hog.repeat(4, SECOND, always(api.post(&format!("{STY}/adjustments"), lines(4_000, "S", "delta", 1)))).await;
}

async fn adjust_as_a_seller(hog: Neighbour) {
    adjust_as(&hog, &hog.seller).await;
}

async fn adjust_as_a_warehouse(hog: Neighbour) {
    adjust_as(&hog, &hog.admin.as_role(json!({"role": "warehouse", "warehouses": ["sty"]})).await).await;
}

/// Half of its warehouses have the most services that the quota allows, and half have 1,000 of their own.
async fn offer_services(hog: Neighbour) {
    let put = |number: u32| {
        let service =
            |rate| if number.is_multiple_of(2) { format!("s{}", rate % 19) } else { format!("s{number}-{rate}") };
        let rates = (0..1_000).map(|rate| json!({"service": service(rate)}));
        hog.seller.put(&format!("/v1/warehouses/w{number}"), warehouse(rates)).into()
    };
    hog.repeat(1, SECOND / 10, put).await;
}

async fn put_invalid_warehouses(hog: Neighbour) {
    let invalid = json!({"address": {"country": "US"}});
    hog.flood(8, |number| hog.seller.put(&format!("/v1/warehouses/w{number}"), invalid.clone()).into()).await;
}

/// What is answered is a fifth seller's large body and file, and the admin's.
async fn stall_uploads(hog: Neighbour) {
    let seller = async |name: String| hog.admin.as_role(json!({"role": "seller", "seller": name})).await;
    let stall = async |number: u32| {
        let (api, start) = (seller(format!("slow-{number}")).await, vec![b' '; 65 << 20]);
        let [json, file] = [8 << 20, 256 << 20].map(|bytes| format!("Content-Length: {bytes}\r\n"));
        join!(
            hog.stall(&api, 1, "POST /v1/products", &json, &start[..7 << 20]),
            hog.stall(&api, 1, "POST /v1/stock/imports", &file, &start),
        )
    };
    let padded = |api: &Api| {
        api.request("POST", "/v1/products").bytes(r#"{"products": [{"sku": "A"}]}"#.to_owned() + &" ".repeat(1 << 20))
    };
    let others = async {
        loop {
            tokio::time::sleep(SECOND).await;
            for request in [padded(&hog.seller), padded(&hog.admin), import(&hog.seller, 10), import(&hog.admin, 10)] {
                assert_eq!(request.status().await.unwrap(), 200);
            }
            hog.send(&padded(&hog.seller)).await;
        }
    };
    let ((), _) = join!(others, join_all((0..4).map(stall)));
}

async fn import_huge_files(hog: Neighbour) {
    let note = "x".repeat(1_000);
    let rows: String = (0..250_000).map(|number| format!("S{number},1,{note}\n")).collect();
    let path = "/v1/stock/imports?warehouse=sty&counted_at=now&dry_run=true";
    let huge = hog.seller.request("POST", path).bytes(format!("sku,on_hand,note\n{rows}"));
    drop(rows);
    join!(hog.repeat(2, SECOND, always(huge)), hog.repeat(1, SECOND, always(hog.seller.get(STY))));
}

async fn use_small_routes(hog: Neighbour) {
    let reads = ["/v1/whoami", "/v1/zones", "/v1/zones/us", "/v1/sellers/hog", "/v1/webhooks", "/v1/warehouses"];
    let webhook = json!({"url": format!("{}/healthz", hog.admin.url), "types": ["stock.short"]});
    let churn = async {
        loop {
            hog.send(&hog.seller.post("/v1/products", json!({"products": [{"sku": "A"}]}))).await;
            hog.send(&hog.seller.get("/v1/products/A")).await;
            hog.send(&hog.seller.request("DELETE", "/v1/products/A")).await;
            let made = hog.seller.post("/v1/webhooks", webhook.clone()).await;
            hog.note(made.status);
            if let Some(id) = made.body["id"].as_str() {
                hog.send(&hog.seller.request("DELETE", &format!("/v1/webhooks/{id}"))).await;
            }
        }
    };
    let ((), ()) = join!(churn, hog.repeat(2, SECOND / 100, in_turn(reads.map(|path| hog.seller.get(path)))));
}

async fn churn_warehouses(hog: Neighbour) {
    for number in 0.. {
        let path = format!("/v1/warehouses/w{}", number % 900);
        hog.send(&hog.seller.put(&path, warehouse([json!({})]))).await;
        hog.send(&hog.seller.request("DELETE", &path)).await;
    }
}

async fn put_products(hog: Neighbour) {
    let put = |number| {
        let tags: Value = (0..64).map(|tag| format!("t{tag}")).collect();
        let products: Value =
            (0..2_000).map(|product| json!({"sku": format!("P{number}-{product}"), "tags": tags})).collect();
        hog.seller.post("/v1/products", json!({"products": products})).into()
    };
    hog.repeat(2, SECOND, put).await;
}

async fn import_again(hog: Neighbour) {
    join!(
        hog.repeat(3, SECOND, always(import(&hog.seller, 250_000))),
        hog.repeat(1, SECOND, always(hog.seller.get(STY)))
    );
}

async fn leave_exports_unread(hog: Neighbour) {
    hog.stall(&hog.seller, 200, "GET /v1/stock/export", "", b"").await;
}

async fn change_cells(hog: Neighbour) {
    let mut count = lines(10_000, "S", "on_hand", 3);
    count["counted_at"] = "now".into();
    let absent: Value = (0..10_000).map(|number| format!("E{number}")).collect();
    let changes = [
        hog.seller.post(&format!("{STY}/counts"), count),
        hog.seller.request("PATCH", &format!("{STY}/stock")).json(&lines(10_000, "E", "safety_stock", 1)),
        hog.seller.post(&format!("{STY}/deletions"), json!({"skus": absent})),
        hog.seller.request("PATCH", &format!("{STY}/thresholds")).json(&lines(10_000, "S", "low_stock_threshold", 2)),
    ];
    hog.repeat(5, SECOND / 4, in_turn(changes)).await;
}

async fn keep_inbounds(hog: Neighbour) {
    let mut inbound = lines(2_000, "I", "quantity", 1_000);
    inbound["expected_on"] = "2100-01-01".into();
    let put = |number: u32| hog.seller.put(&format!("{STY}/inbounds/PO-{number}"), inbound.clone()).into();
    hog.seller.put(&format!("{STY}/inbounds/first"), inbound.clone()).await.ok();
    let receive = hog.seller.post(&format!("{STY}/inbounds/first/receive"), lines(2_000, "I", "quantity", 1));
    let lists = [
        "/v1/incoming?limit=1000".into(),
        format!("{STY}/inbounds?sku=none"),
        format!("{STY}/inbounds"),
        format!("{STY}/stock?limit=1000"),
    ];
    join!(
        hog.repeat(2, SECOND, put),
        hog.repeat(2, SECOND, always(receive)),
        hog.flood(20, in_turn(lists.map(|path| hog.seller.get(&path))))
    );
}

async fn large_kits(hog: Neighbour) {
    hog.stock(1_000).await;
    hog.admin.put("/v1/channels/market", json!({})).await.ok();
    let parts = lines(100, "S", "quantity", 1)["lines"].take();
    let kits: Value = (0..1_000).map(|number| json!({"sku": format!("KIT{number}"), "components": parts})).collect();
    hog.seller.post("/v1/products", json!({"products": kits})).await.ok();
}

async fn allocate_and_list_kits(hog: Neighbour) {
    let line = |number| json!({"sku": format!("S{number}"), "channel": "market", "protected": 1, "cap": 9});
    let path = format!("{STY}/allocations");
    let allocate = hog.seller.request("PATCH", &path).json(&json!({"lines": (0..1_000).map(line).collect::<Value>()}));
    let lists = [format!("{path}?limit=1000"), "/v1/availability?limit=1000&channel=market".into()];
    join!(hog.repeat(2, SECOND / 4, always(allocate)), hog.flood(20, in_turn(lists.map(|path| hog.seller.get(&path)))));
}

async fn send_small_changes(hog: Neighbour) {
    hog.flood(50, |number| hog.seller.adjust("sty", &[("S", 1)]).key(&number.to_string()).into()).await;
}

async fn read_lists(hog: Neighbour) {
    let skus: String = (0..5_000).map(|number| format!("&sku=S{}", number * 40)).collect();
    let lists = [
        format!("{STY}/movements?limit=1000{skus}"),
        format!("{STY}/movements?limit=1000&newest_first=true"),
        format!("{STY}/stock?short=true"),
        format!("{STY}/stock?limit=1000"),
        format!("{STY}/thresholds"),
        "/v1/products?limit=1000".into(),
        "/v1/skus?search=ü".into(),
        "/v1/reports/fulfillment?group_by=warehouse".into(),
        "/v1/reports/shortages".into(),
        format!("/v1/stock/export?as_of={}", jiff::Timestamp::now()),
        "/v1/availability?limit=1000".into(),
    ];
    hog.flood(50, in_turn(lists.map(|path| hog.seller.get(&path)))).await;
}

/// It asks for a type of event that never comes, so each reader goes through the whole history and nothing is sent.
async fn replay_the_feed(hog: Neighbour) {
    let mut replays = Vec::new();
    for _ in 0..16 {
        let webhook = json!({"url": format!("{}/healthz", hog.admin.url), "types": ["stock.short"], "after": "start"});
        let id = hog.admin.post("/v1/webhooks", with_seller(webhook)).await.ok()["id"].clone();
        replays.push(Arc::new(
            hog.seller.post(&format!("/v1/webhooks/{}/replay", id.as_str().unwrap()), json!({"after": "start"})),
        ));
    }
    join!(
        hog.repeat(1, SECOND / 4, |number| replays[number as usize % replays.len()].clone()),
        hog.flood(4, always(hog.seller.get("/v1/events?type=stock.short"))),
        hog.stall(&hog.seller, 100, "GET /v1/events?type=stock.short", "Accept: text/event-stream\r\n", b""),
    );
}

fn with_seller(mut body: Value) -> Value {
    body["seller"] = "hog".into();
    body
}

async fn ask_for_reports(hog: Neighbour) {
    let reports = [
        "/v1/zones/us/footprint",
        "/v1/coverage?country=US&sku=MUG",
        "/v1/delivery-times?country=US&sku=MUG&by_subdivision=true",
        "/v1/places?country=US&lat=39.5&lon=119.8",
        "/v1/availability?country=US&postal_code=10001",
        "/v1/availability?zone=us",
        "/v1/availability",
    ];
    hog.flood(11, in_turn(reports.map(|path| hog.seller.get(path)))).await;
}

async fn ask_for_dates(hog: Neighbour) {
    let prices = |zone: u32| (zone.to_string(), Value::from_iter(1..=1_000));
    let card =
        json!({"unit": "kg", "breaks": Vec::from_iter(1..=1_000), "prices": Value::from_iter((0..250).map(prices))});
    hog.admin.put("/v1/rate-cards/large", card).await.ok();
    let skus: String = (1..100).map(|number| format!("&sku=S{number}")).collect();
    let page = |route: &str| format!("/v1/{route}?country=US&postal_code=10001&seller=hog&sku=MUG{skus}");
    let questions = [page("promises"), page("pickup"), "/v1/rate-cards".into(), "/v1/rate-cards/large".into()];
    hog.flood(20, in_turn(questions.map(|path| hog.seller.get(&path)))).await;
}

async fn ship_in_parts(hog: Neighbour) {
    let sale = sell_2000_lines(&hog).await;
    for line in 0..2_000 {
        let lines = json!([{"line": line, "quantity": 1}]);
        hog.send(&hog.seller.shipment_step(&sale, "sty", "ship", json!({"lines": lines}))).await;
        hog.send(&hog.seller.step(&sale, "returns", json!({"lines": lines, "warehouse": "sty"}))).await;
    }
}

async fn work_on_large_orders(hog: Neighbour) {
    let sale = hog.admin.get("/v1/reservations?sku=L0&limit=1").await.ok()["items"][0].clone();
    let requests = [
        hog.seller.get(&format!("{STY}/shipments?limit=1000")),
        hog.seller.reread(&sale),
        hog.seller.shipment_step(&sale, "sty", "accept", json!({})),
        hog.seller.shipment_step(&sale, "sty", "reject", json!({})),
    ];
    hog.flood(20, in_turn(requests)).await;
}

async fn browse_greedily(hog: Neighbour) {
    let api = hog.admin.as_role(json!({"role": "storefront"})).await;
    let ask = |number: u32| match number % 3 {
        0 => api.get("/v1/availability?seller=hog&limit=1000").into(),
        1 => api.get("/v1/availability?limit=1000").into(),
        _ => api.get(&format!("/v1/availability?sku=MUG&service=s{number}")).into(),
    };
    hog.flood(50, ask).await;
}
