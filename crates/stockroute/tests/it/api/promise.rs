use std::collections::BTreeMap;

use futures_util::future::join_all;
use jiff::{Timestamp, ToSpan, civil::Date};
use serde_json::{Value, json};
use stockroute_testkit::{Api, order};

use crate::{parcels, shop, with};

/// A warehouse with a hundred `A`, in a zone where it is around noon, so that no test crosses midnight.
async fn warehouse(shop: &Api, id: &str, fields: Value) -> Date {
    let zone = format!("Etc/GMT{:+}", Timestamp::now().as_second() / 3600 % 24 - 12);
    let today = Timestamp::now().in_tz(&zone).unwrap().date();
    let warehouse = with(json!({"address": {"country": "US"}, "time_zone": zone}), fields);
    shop.put(&format!("/v1/warehouses/{id}"), warehouse).await.ok();
    shop.adjust(id, &[("A", 100)]).await.ok();
    today
}

fn ships_on(plan: &Value) -> Date {
    plan["shipments"][0]["ships_on"].as_str().unwrap().parse().unwrap()
}

#[tokio::test]
async fn fastest_and_deliver_by_follow_the_promised_dates() {
    let shop = shop().await;
    let today = warehouse(&shop, "slow", json!({"handling_days": 1, "rates": [{"transit_days": 4}]})).await;
    warehouse(&shop, "quick", json!({"rates": [{"transit_days": 2, "per_shipment": 900}]})).await;
    let plan = |fields| shop.post("/v1/plans", with(order(&[("A", 1)]), fields));
    let cheapest = plan(json!({})).await.ok();
    assert_eq!(
        (ships_on(&cheapest), &cheapest["shipments"][0]["delivers_by"]),
        (today + 1.day(), &json!(today + 5.days()))
    );
    assert_eq!(parcels(&plan(json!({"strategy": "fastest"})).await.ok()), "quick: 1 A");
    assert_eq!(parcels(&plan(json!({"deliver_by": today + 4.days()})).await.ok()), "quick: 1 A");
    assert_eq!(plan(json!({"deliver_by": today + 1.day()})).await.refused(409, "no_plan")["constraint"], "deliver_by");
}

#[tokio::test]
async fn one_call_quotes_every_service_counting_the_carts_own_hold() {
    let shop = shop().await;
    let rates = json!([{"per_shipment": 500, "transit_days": 4}, {"service": "express", "per_shipment": 1500, "transit_days": 1},
        {"service": "abroad", "zone": {"include": [{"country": "CA"}]}}]);
    let today = warehouse(&shop, "east", json!({"rates": rates})).await;
    let hold = shop.hold(&[("A", 100)]).await.ok();
    let quotes = async |fields| shop.post("/v1/quotes", with(order(&[("A", 100)]), fields)).await.ok()["items"].clone();
    assert_eq!(quotes(json!({})).await[0]["refusal"]["code"], "insufficient_stock");

    let quotes = quotes(json!({"reservation": hold["id"]})).await;
    let summary = |quote: &Value| json!([quote["service"], quote["plan"]["cost"], quote["delivers_by"]]);
    let summaries: Vec<_> = quotes.as_array().unwrap().iter().map(summary).collect();
    assert_eq!(summaries, [json!(["standard", 500, today + 4.days()]), json!(["express", 1500, today + 1.day()])]);

    let path = format!("/v1/reservations/{}", hold["id"].as_str().unwrap());
    let choose = |id| shop.put(&path, with(order(&[("A", 100)]), json!({"reservation": id, "service": "express"})));
    choose(json!("0193b1c2-0000-7000-8000-000000000000")).await.invalid("reservation");
    assert_eq!(choose(hold["id"].clone()).await.ok()["cost"], 1500);
}

#[tokio::test]
async fn a_full_day_moves_the_promise_however_orders_race() {
    let shop = shop().await;
    let today = warehouse(&shop, "east", json!({"daily_capacity": 5})).await;
    let holds = join_all(
        (0..22).map(async |number| shop.hold(&[("A", 1)]).key(&number.to_string()).until_answered().await.ok()),
    )
    .await;
    let mut days = BTreeMap::new();
    holds.iter().for_each(|hold| *days.entry((ships_on(hold) - today).get_days()).or_insert(0) += 1);
    assert_eq!(days, [(0, 5), (1, 5), (2, 5), (3, 5), (4, 2)].into());
}

#[tokio::test]
async fn a_days_capacity_comes_back_with_a_release_or_a_cancel_but_not_a_shipment() {
    let shop = shop().await;
    let today = warehouse(&shop, "east", json!({"daily_capacity": 1})).await;
    let next = async || ships_on(&shop.post("/v1/plans", order(&[("A", 1)])).await.ok());
    let hold = shop.hold(&[("A", 1)]).await.ok();
    assert_eq!(next().await, today + 1.day());
    let path = format!("/v1/reservations/{}", hold["id"].as_str().unwrap());
    assert_eq!(ships_on(&shop.put(&path, order(&[("A", 2)])).await.ok()), today);
    shop.step(&hold, "release", json!({})).await.ok();
    assert_eq!(next().await, today);

    let sale = shop.sell(&[("A", 1)]).await.ok();
    shop.step(&sale, "cancel", json!({})).await.ok();
    let sale = shop.sell(&[("A", 1)]).await.ok();
    shop.shipment_step(&sale, "east", "ship", json!({})).await.ok();
    assert_eq!((ships_on(&sale), next().await), (today, today + 1.day()));
}
