use std::collections::HashMap;

use futures_util::future::join_all;
use serde_json::{Value, json};
use stockroute_testkit::{Api, eventually, order};

use crate::{PROGRAM, shop, with};

fn types(events: &[Value]) -> String {
    events.iter().map(|event| event["type"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

async fn seller(admin: &Api, name: &str, sku: &str) -> Api {
    let api = admin.as_role(json!({"role": "seller", "seller": name})).await;
    api.warehouse(&format!("{name}-1"), "30336", 100, &[(sku, 5)]).await;
    api
}

#[tokio::test]
async fn every_step_is_a_cloud_event_as_soon_as_it_is_answered() {
    let shop = shop().await;
    assert_eq!(shop.get("/v1/events").await.ok(), json!({"items": [], "next": "start", "more": false}));
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let held = shop.hold(&[("A", 2)]).await.ok();
    let events = shop.events("").await;
    assert_eq!(types(&events[..2]), "stock.changed stock.back_in_stock");
    let of = |kind: &str| events.iter().rfind(|event| event["type"] == kind).unwrap();
    let (step, change) = (of("reservation.held"), of("stock.changed"));
    assert_eq!((&step["specversion"], &step["subject"], &step["data"]), (&json!("1.0"), &held["id"], &held));
    assert_eq!(change["subject"], "east/A");
    assert_eq!(change["data"], shop.all("/v1/warehouses/east/movements").await[1]);

    shop.step(&held, "confirm", json!({})).await.ok();
    shop.shipment_step(&held, "east", "ship", json!({})).await.ok();
    let steps = shop.events("type=reservation.shipped&type=reservation.confirmed&type=reservation.held").await;
    assert_eq!(types(&steps), "reservation.held reservation.confirmed reservation.shipped");
    let all = shop.events("").await;
    assert_eq!(all[..events.len()], events);
    assert_eq!(shop.events("limit=1").await, all);
    for (index, event) in all.iter().enumerate() {
        let rest = shop.get("/v1/events").query(&[("after", event["id"].as_str().unwrap())]).await.ok();
        assert_eq!(rest["items"], json!(all[index + 1..]));
    }
}

#[tokio::test]
async fn a_cell_tells_when_it_crosses_a_line_and_a_replay_tells_the_same() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 10)]).await;
    let patch = |route: &str, field: &str, units: u32| {
        shop.request("PATCH", &format!("/v1/warehouses/east/{route}"))
            .json(&json!({"lines": [{"sku": "A", field: units}]}))
    };
    let threshold = |units| patch("thresholds", "low_stock_threshold", units);
    let lose = || json!({"force": true, "lines": [{"sku": "A", "delta": -1}]});
    let steps = [
        (threshold(5), ""),
        (shop.hold(&[("A", 5)]), ""),
        (shop.hold(&[("A", 1)]), "stock.low"),
        (shop.hold(&[("A", 1)]), ""),
        (patch("stock", "safety_stock", 3), "stock.sold_out"),
        (patch("stock", "unit_cost", 7), ""),
        (patch("stock", "safety_stock", 0), "stock.back_in_stock"),
        (shop.adjust("east", &[("A", 5)]), ""),
        (shop.hold(&[("A", 8)]), "stock.low stock.sold_out"),
        (shop.post("/v1/warehouses/east/adjustments", lose()), "stock.short"),
        (shop.post("/v1/warehouses/east/adjustments", lose()), ""),
        (shop.adjust("east", &[("A", 2)]), ""),
        (threshold(0), ""),
        (shop.adjust("east", &[("A", 9)]), "stock.back_in_stock"),
        (shop.hold(&[("A", 8)]), ""),
        (threshold(9), ""),
    ];
    let alerts =
        async || shop.events("type=stock.low&type=stock.sold_out&type=stock.back_in_stock&type=stock.short").await;
    let mut before = alerts().await;
    for (number, (request, expected)) in steps.into_iter().enumerate() {
        request.await.ok();
        let now = alerts().await;
        assert_eq!(now[..before.len()], before, "step {number}");
        assert_eq!(types(&now[before.len()..]), expected, "step {number}");
        before = now;
    }
    assert_eq!(before[1]["data"]["low_stock_threshold"], 5);
    assert_eq!(shop.all("/v1/warehouses/east/thresholds").await, [json!({"sku": "A", "low_stock_threshold": 9})]);
    let twice = json!({"lines": vec![json!({"sku": "A", "low_stock_threshold": 1}); 2]});
    shop.request("PATCH", "/v1/warehouses/east/thresholds").json(&twice).await.invalid("twice");
}

#[tokio::test]
async fn a_follower_misses_nothing_while_two_nodes_write() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 500)]).await;
    shop.warehouse("west", "89502", 100, &[("B", 500)]).await;
    let other = shop.second_node(PROGRAM).await;
    let mut feed = other.api.get("/v1/events").follow().await;
    let buyers = (0..8).map(|buyer| {
        let api = if buyer % 2 == 0 { shop.clone() } else { other.api.clone() };
        async move {
            for turn in 0..5 {
                api.sell(&[("A", 1), ("B", 1)]).key(&format!("{buyer}-{turn}")).until_answered().await.ok();
            }
        }
    });
    let (_, mut followed) = tokio::join!(join_all(buyers), feed.take(60));
    // More rows than one read takes.
    let skus: Vec<_> = (0..1_100).map(|number| format!("S{number}")).collect();
    shop.adjust("east", &skus.iter().map(|sku| (sku.as_str(), 1)).collect::<Vec<_>>()).until_answered().await.ok();

    let all = shop.events("limit=1000").await;
    let mut resumed = shop.get("/v1/events?after=start").header("Last-Event-ID", &feed.last_id).follow().await;
    assert_eq!(resumed.take(all.len() - 60).await, all[60..]);
    followed.extend(feed.take(all.len() - 60).await);
    assert_eq!(followed, all);
    let mut versions = HashMap::new();
    for change in all.iter().filter(|event| event["type"] == "stock.changed") {
        let version = versions.entry(change["subject"].as_str().unwrap()).or_insert(0);
        *version += 1;
        assert_eq!(change["data"]["version"], *version);
    }
    assert_eq!(shop.cell("west", "B").await["version"], versions["west/B"]);
}

#[tokio::test]
async fn a_seller_or_a_warehouse_gets_only_its_own_events() {
    let shop = shop().await;
    let (acme, _) = (seller(&shop, "acme", "MUG").await, seller(&shop, "rival", "SECRET").await);
    let wms = shop.as_role(json!({"role": "warehouse", "warehouses": ["acme-1"]})).await;
    let line = |sku, seller| json!({"sku": sku, "quantity": 1, "seller": seller});
    for lines in [json!([line("SECRET", "rival")]), json!([line("SECRET", "rival"), line("MUG", "acme")])] {
        shop.post("/v1/reservations", with(order(&[]), json!({"customer": "\u{e4}da", "lines": lines}))).await.ok();
    }
    let narrowed = shop.events("warehouse=acme-1").await;
    assert_eq!(narrowed.len(), 4);
    for api in [&acme, &wms] {
        let events = api.events("").await;
        assert_eq!(types(&events), types(&narrowed));
        assert_eq!(api.get("/v1/events").follow().await.take(4).await, events);
        let text = json!(events).to_string();
        assert!(["rival", "SECRET", "\u{e4}da"].iter().all(|secret| !text.contains(secret)), "{text}");
        api.get("/v1/events?warehouse=rival-1").await.refused(404, "not_found");
    }
}

#[tokio::test]
async fn a_follower_on_another_node_sees_a_new_warehouses_first_events() {
    let shop = shop().await;
    let acme = seller(&shop, "acme", "MUG").await;
    let other = shop.second_node(PROGRAM).await;
    let mut feed = other.api.with_key(&acme.key).get("/v1/events?after=now&type=stock.changed").follow().await;
    for id in ["acme-2", "acme-3", "acme-4"] {
        acme.warehouse(id, "30336", 100, &[("MUG", 1)]).await;
        assert_eq!(feed.next().await.unwrap()["data"]["warehouse"], id);
    }
}

#[tokio::test]
async fn a_followed_feed_ends_with_its_key() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let key = shop.post("/v1/keys", json!({"name": "wms", "role": "warehouse", "warehouses": ["east"]})).await.ok();
    let mut feed = shop.with_key(key["key"].as_str().unwrap()).get("/v1/events?after=now").follow().await;
    shop.request("DELETE", &format!("/v1/keys/{}", key["id"].as_str().unwrap())).await.ok();
    shop.adjust("east", &[("A", 1)]).await.ok();
    assert_eq!(feed.next().await, None);
    assert_eq!(shop.events(&format!("after={}", feed.last_id)).await.len(), 1);
}

#[tokio::test]
async fn a_key_follows_only_so_many_feeds_at_once() {
    let shop = shop().await;
    let feeds = join_all((0..100).map(|_| shop.get("/v1/events").follow())).await;
    shop.get("/v1/events").header("Accept", "text/event-stream").await.refused(429, "rate_limited");
    drop(feeds);
    // A bad cursor is looked at only once there is a seat.
    let request = shop.get("/v1/events?after=9-0-0000000000000000").header("Accept", "text/event-stream");
    eventually("a seat is free", async || request.try_send().await.ok().filter(|reply| reply.status == 409)).await;
}

#[tokio::test]
async fn a_cursor_of_another_history_is_refused_and_not_followed() {
    let (shop, twin) = (shop().await, shop().await);
    for api in [&shop, &twin] {
        api.warehouse("east", "08817", 100, &[("A", 5)]).await;
    }
    let foreign = twin.events("").await[0]["id"].as_str().unwrap().to_owned();
    assert_ne!(shop.events("").await[0]["id"], foreign);
    for cursor in [foreign.as_str(), "18446744073709551615-0-0000000000000000"] {
        let request = || shop.get("/v1/events").query(&[("after", cursor)]);
        request().await.refused(409, "invalid_state");
        request().header("Accept", "text/event-stream").await.refused(409, "invalid_state");
    }
    shop.get("/v1/events?after=7").await.invalid("after");
    shop.get("/v1/events?type=stock").await.invalid("stock.changed");
    shop.get("/v1/events")
        .header("Accept", "text/event-stream")
        .header("Last-Event-ID", "7")
        .await
        .invalid("Last-Event");
}
