//! Reports, and the exports of orders and of past stock.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::future::join_all;
use jiff::Timestamp;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};
use stockroute_testkit::{Api, Shop, eventually, order};

use crate::{PROGRAM, allocations::open_channels, shop, supply::lines, with};

const FIGURES: [&str; 9] = [
    "orders",
    "split_orders",
    "late_orders",
    "shipments",
    "shipping_cost",
    "units",
    "cancelled_units",
    "returned_units",
    "rejected_units",
];
const GROUPINGS: [&str; 6] = ["day", "warehouse", "seller", "channel", "carrier", "subdivision"];

type Sums = BTreeMap<String, [u64; 9]>;

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Two warehouses of the platform's, one with a carrier, and two of the seller `acme`, which is returned too.
async fn open() -> (Shop, Api) {
    let shop = shop().await;
    open_channels(&shop).await;
    let acme = shop.as_role(json!({"role": "seller", "seller": "acme"})).await;
    for (api, id, carrier, skus) in [
        (&*shop, "east", json!("post"), ["A", "B"]),
        (&*shop, "west", Value::Null, ["A", "C"]),
        (&acme, "acme-1", json!("post"), ["B", "D"]),
        (&acme, "acme-2", Value::Null, ["C", "E"]),
    ] {
        let rate = json!({"carrier": carrier, "per_shipment": 100 * id.len(), "per_unit": 7, "transit_days": 1 + id.len() % 3});
        api.put(&format!("/v1/warehouses/{id}"), json!({"address": {"country": "US"}, "rates": [rate]})).await.ok();
        api.adjust(id, &skus.map(|sku| (sku, 500))).await.ok();
    }
    let products = ["A", "B", "C", "D", "E", "GIFT"].map(|sku| json!({"sku": sku, "tracked": sku != "GIFT"}));
    shop.post("/v1/products", json!({"products": products})).await.ok();
    (shop, acme)
}

/// Makes an order and takes it through some steps. Those that are refused do no harm.
async fn trade(shop: &Api, random: &mut StdRng) {
    let skus: Vec<_> = ["A", "B", "C", "D", "E", "GIFT"].sample(random, 3).skip(random.random_range(0..3)).collect();
    let line = |sku| json!({"sku": sku, "quantity": 3, "seller": if sku == "GIFT" { None } else { Some("*") }});
    let to = |random: &mut StdRng| json!({"country": "US", "postal_code": *["10001", "94103"].choose(random).unwrap()});
    let terms = json!({"destination": to(random), "channel": *[None, Some("shop")].choose(random).unwrap(),
                       "confirm": random.random_ratio(5, 6), "lines": Vec::from_iter(skus.iter().map(|sku| line(**sku)))});
    let mut order = shop.post("/v1/reservations", terms).await.ok();
    for _ in 0..random.random_range(0..5) {
        let one = json!({"lines": [{"line": 0, "quantity": 1}]});
        let warehouse = order["shipments"][0]["warehouse"].as_str().map(String::from);
        let reply = match (random.random_range(0..8), warehouse) {
            (0, _) => shop.step(&order, "cancel", json!({})),
            (1, _) => shop.step(&order, "edit", json!({"destination": to(random), "add": [line("A")]})),
            (2, _) => shop.step(&order, "returns", with(one, json!({"warehouse": "east"}))),
            (3 | 4, Some(id)) => shop.shipment_step(&order, &id, "reject", json!({"otherwise": "cancel"})),
            (5 | 6, Some(id)) => shop.shipment_step(&order, &id, "ship", json!({})),
            _ => shop.step(&order, "cancel", one),
        };
        order = Some(reply.await).filter(|reply| reply.status == 200).map_or(order, |reply| reply.body);
    }
}

/// The report as the last event of each order gives it, with the totals under `*`.
async fn by_events(api: &Api, grouping: &str) -> Sums {
    let events = api
        .events("type=*")
        .await
        .into_iter()
        .filter(|event| event["type"].as_str().unwrap().starts_with("reservation."));
    let last: BTreeMap<_, _> = events.map(|event| (event["data"]["id"].to_string(), event["data"].clone())).collect();
    let mut sums = Sums::new();
    for order in last.values().filter(|order| order["expires_at"].is_null()) {
        let key_of = |part: &Value| match grouping {
            "day" => json!(order["created_at"].as_str().unwrap()[..10]),
            "channel" => order["channel"].clone(),
            "subdivision" => json!(format!("US-{}", order["destination"]["subdivision"].as_str().unwrap())),
            "seller" => json!(part["warehouse"].as_str().filter(|id| id.starts_with("acme")).map(|_| "acme")),
            field => part[field].clone(),
        };
        let sum = |part: &Value, field: &str| {
            list(&part["lines"]).iter().filter_map(|line| line[field].as_u64()).sum::<u64>()
        };
        let gifts = json!({"lines": Vec::from_iter(list(&order["lines"]).iter().filter(|line| line["sku"] == "GIFT"))});
        let (mut counted_in, mut shipments) = (BTreeSet::new(), 0);
        for part in list(&order["shipments"]).iter().chain([&gifts]) {
            let units = sum(part, "quantity") - sum(part, "cancelled");
            let sent = u64::from(units > 0 && part["warehouse"].is_string());
            let figures = [
                sent,
                part["shipping_cost"].as_u64().unwrap_or(0),
                units,
                sum(part, "cancelled"),
                sum(part, "returned"),
            ];
            shipments += sent;
            for key in [key_of(part).to_string(), "*".into()] {
                sums.entry(key.clone()).or_default()[3..].iter_mut().zip(figures).for_each(|(sum, more)| *sum += more);
                counted_in.extend((units > 0).then_some(key));
            }
        }
        for key in counted_in {
            let figures = [1, u64::from(shipments > 1), u64::from(order["late"] == true)];
            sums.entry(key).or_default().iter_mut().zip(figures).for_each(|(sum, more)| *sum += more);
        }
        for rejection in list(&order["rejections"]) {
            for key in [key_of(rejection).to_string(), "*".into()] {
                sums.entry(key).or_default()[8] += sum(rejection, "quantity");
            }
        }
    }
    sums.retain(|_, figures| *figures != [0; 9]);
    sums
}

async fn by_report(api: &Api, query: &str) -> Sums {
    let report = api.get(&format!("/v1/reports/fulfillment?{query}")).await.ok();
    let items = list(&report["items"]).iter().map(|item| (item["key"].to_string(), item));
    let all = items.chain([("*".into(), &report["totals"])]);
    all.map(|(key, item)| (key, FIGURES.map(|field| item[field].as_u64().unwrap()))).collect()
}

#[tokio::test]
async fn every_grouping_equals_a_sum_over_the_events_through_edits_cancels_and_returns() {
    let ((shop, acme), random) = (open().await, &mut StdRng::seed_from_u64(25));
    for _ in 0..120 {
        trade(&shop, random).await;
    }
    for grouping in GROUPINGS {
        let sums = by_report(&shop, &format!("group_by={grouping}")).await;
        assert_eq!(sums, by_events(&shop, grouping).await, "{grouping}");
        assert!(sums["*"].iter().all(|figure| *figure > 0), "{sums:?}");
    }

    let (own, all) = (by_report(&acme, "group_by=warehouse").await, by_report(&shop, "group_by=seller").await);
    assert_eq!(Vec::from_iter(own.keys()), ["\"acme-1\"", "\"acme-2\"", "*"]);
    // Only its own shipments make an order split for a seller.
    assert_eq!((own["*"][0], &own["*"][2..]), (all["\"acme\""][0], &all["\"acme\""][2..]));
    assert!((1..all["\"acme\""][1]).contains(&own["*"][1]), "{own:?} {all:?}");
}

#[tokio::test]
async fn days_are_those_of_the_time_zone_also_when_its_clocks_change() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 9)]).await;
    let times =
        ["1999-01-01T12:00Z", "2024-11-03T04:59Z", "2024-11-03T05:00Z", "2024-11-04T05:59Z", "2024-11-04T06:00Z"];
    let rows: String = times.iter().map(|time| format!("at {time},A,1,US,{time}\n")).collect();
    shop.request("POST", "/v1/reservations/imports")
        .bytes(format!("reference,sku,quantity,country,placed_at\n{rows}"))
        .await
        .ok();
    let days = async |query: &str| {
        let sums = by_report(&shop, query).await;
        sums.iter()
            .map(|(key, figures)| format!("{} {}", key.trim_matches('"'), figures[0]))
            .collect::<Vec<_>>()
            .join(", ")
    };
    assert_eq!(days("").await, "1999-01-01 1, 2024-11-03 2, 2024-11-04 2, * 5");
    assert_eq!(
        days("from=2024-01-01&time_zone=America/Chicago").await,
        "2024-11-02 1, 2024-11-03 2, 2024-11-04 1, * 4"
    );
    assert_eq!(days("from=2024-11-03&to=2024-11-03&time_zone=America/Chicago").await, "2024-11-03 2, * 2");
    assert_eq!(days("from=2024-11-03T05:00:00Z&to=2024-11-04T05:59:00Z").await, "2024-11-03 1, * 1");
    assert_eq!(days("from=9999-12-31").await, "* 0");
    for (query, field) in
        [("time_zone=Mars", "time_zone"), ("from=2024-01-02&to=2024-01-01", "to"), ("group_by=sku", "group_by")]
    {
        shop.get(&format!("/v1/reports/fulfillment?{query}")).await.invalid(field);
    }
}

#[tokio::test]
async fn refusals_on_every_node_are_counted_by_sku_and_stay_text_in_a_spreadsheet() {
    let (shop, acme) = open().await;
    let other = shop.second_node(PROGRAM).await;
    let nodes = [&*shop, &other.api];
    join_all((0..40).map(async |number| {
        nodes[number % 2].hold(&[("A", 1_002), ("B", 1)]).await.refused(409, "insufficient_stock")
    }))
    .await;
    shop.sell(&[("=SUM(A1)", 2)]).await.refused(409, "insufficient_stock");
    let of_acme = with(order(&[]), json!({"lines": [{"sku": "D", "quantity": 600, "seller": "acme"}]}));
    shop.post("/v1/reservations", of_acme.clone()).await.refused(409, "insufficient_stock");
    shop.post("/v1/plans", of_acme).await.refused(409, "insufficient_stock");

    let has_all =
        async || Some(shop.get("/v1/reports/shortages").await.ok()).filter(|report| report["totals"]["refusals"] == 42);
    let report = eventually("the other node has written its counts", has_all).await;
    assert_eq!(
        report["items"][0],
        json!({"sku": "A", "seller": null, "refusals": 40, "units": 40_080, "missing_units": 80})
    );
    assert_eq!(shop.all("/v1/reports/shortages?limit=1").await, list(&report["items"]));
    assert_eq!(acme.all("/v1/reports/shortages").await, [report["items"][1].clone()]);
    for span in ["to=2020-01-01", "from=2999-01-01", "from=2999-01-01&to=2999-01-31"] {
        assert_eq!(shop.get(&format!("/v1/reports/shortages?{span}")).await.ok()["totals"]["units"], 0);
    }
    let file = shop.get("/v1/reports/shortages?format=csv").await.text;
    assert!(
        file.ends_with("sku,seller,refusals,units,missing_units\nA,,40,40080,80\nD,acme,1,600,100\n'=SUM(A1),,1,2,2\n"),
        "{file}"
    );

    let of_two = json!({"lines": [{"sku": "B", "quantity": 1, "seller": "acme"}, {"sku": "B", "quantity": 900}]});
    shop.post("/v1/reservations", with(order(&[]), of_two)).await.refused(409, "insufficient_stock");
    assert_eq!(acme.all("/v1/reports/shortages").await.len(), 1);
    assert_eq!(shop.all("/v1/reports/shortages").await[1]["seller"], "*");

    shop.warehouse("007", "08817", 100, &[("Z", 1)]).await;
    shop.sell(&[("Z", 1)]).await.ok();
    let file = shop.get("/v1/reports/fulfillment?group_by=warehouse&format=csv").await.text;
    assert!(
        file.contains("warehouse,orders,units,shipments,split_orders,shipping_cost,cost,")
            && file.ends_with("\n'007,1,1,1,0,100,100,0,0,0,0\n"),
        "{file}"
    );
}

#[tokio::test]
async fn an_export_as_of_a_time_has_what_the_stock_list_showed_then() {
    let ((shop, acme), random) = (open().await, &mut StdRng::seed_from_u64(1));
    let mut moments = vec![(Timestamp::UNIX_EPOCH, Vec::new())];
    shop.warehouse("gone", "08817", 100, &[]).await;
    for round in 0..8 {
        trade(&shop, random).await;
        match round {
            1 | 4 => shop.adjust("gone", &[("Z", 2)]).await.ok(),
            2 | 5 => shop.adjust("gone", &[("Z", -2)]).await.ok(),
            3 | 6 => shop.post("/v1/warehouses/gone/deletions", json!({"skus": ["Z"]})).await.ok(),
            _ => shop
                .request("PATCH", "/v1/warehouses/east/stock")
                .json(&json!({"lines": [{"sku": "A", "safety_stock": round}]}))
                .await
                .ok(),
        };
        let mut rows = Vec::new();
        for id in ["acme-1", "acme-2", "east", "gone", "west"] {
            for cell in shop.all(&format!("/v1/warehouses/{id}/stock")).await {
                let fields =
                    ["warehouse", "sku", "on_hand", "held", "committed", "available", "safety_stock", "unit_cost"];
                rows.push(fields.map(|field| cell[field].to_string().replace('"', "")).join(","));
            }
        }
        moments.push((Timestamp::now(), rows));
    }
    shop.request("DELETE", "/v1/warehouses/gone").await.ok();
    for (time, rows) in moments {
        let export = async |api: &Api| {
            let file = api.get(&format!("/v1/stock/export?as_of={time}")).await.text;
            Vec::from_iter(file.lines().skip(1).map(|row| row.rsplit_once(',').unwrap().0.to_owned()))
        };
        assert_eq!(export(&shop).await, rows, "{time}");
        assert_eq!(export(&acme).await, Vec::from_iter(rows.into_iter().filter(|row| row.starts_with("acme"))));
    }
    shop.get("/v1/stock/export?as_of=2999-01-01T00:00:00Z").await.invalid("as_of");
    let today = shop.get(&format!("/v1/stock/export?as_of={}", crate::supply::day(0))).await.text;
    assert_eq!(today.lines().count(), 9);
}

#[tokio::test]
async fn exported_orders_import_elsewhere_with_the_units_that_were_kept() {
    let [shop, elsewhere] = [shop().await, shop().await];
    let odd = "=A \"1\", é";
    for api in [&shop, &elsewhere] {
        api.warehouse("east", "08817", 100, &[("A", 9), (odd, 9)]).await;
    }
    let sell = |units: &[(&str, u32)]| {
        shop.post(
            "/v1/reservations",
            with(
                order(units),
                json!({"confirm": true, "reference": "007", "customer": "+ada",
        "destination": {"country": "US", "postal_code": "02134"}}),
            ),
        )
    };
    let first = sell(&[("A", 3), (odd, 1)]).await.ok();
    shop.step(&first, "cancel", lines(&[("A", 1)])).await.ok();
    let second = sell(&[("A", 1)]).await.ok();
    shop.step(&shop.sell(&[("A", 1)]).await.ok(), "cancel", json!({})).await.ok();
    shop.hold(&[("A", 1)]).await.ok();

    let file = shop.get("/v1/reservations/export").await.text;
    assert!(file.contains("\n'007,\"'=A \"\"1\"\", é\",,,US,,'02134,standard,,'+ada,1,"), "{file}");
    assert_eq!(elsewhere.request("POST", "/v1/reservations/imports").bytes(file).await.ok()["errors"], json!([]));
    let shown =
        |order: &Value| json!([order["reference"], order["customer"], order["created_at"], crate::parcels(order)]);
    let expected = [
        json!(["007", "+ada", first["created_at"], format!("east: 2 A, 1 {odd}")]),
        json!([second["id"], "+ada", second["created_at"], "east: 1 A"]),
    ];
    assert_eq!(Vec::from_iter(elsewhere.all("/v1/reservations").await.iter().map(shown)), expected);
    assert_eq!(shop.get("/v1/reservations/export?to=2020-01-01").await.text.lines().count(), 1);
}
