//! Deleting old history.

use axum::http::StatusCode;
use serde_json::json;
use stockroute_testkit::{Signal, eventually, order};

use super::site::{Database, SPLIT, Site};
use crate::{receiver::Receiver, with};

on_both!(
    old_history_goes_and_what_is_left_adds_up_and_rebuilds,
    an_erasure_goes_on_past_a_reservation_that_retention_has_just_deleted,
    a_finished_reservation_with_no_event_is_deleted_too,
);

async fn old_history_goes_and_what_is_left_adds_up_and_rebuilds(database: Database) {
    let mut site = Site::open(database, &[]).await;
    let (unshipped, released) = (site.sell(SPLIT).await.ok(), site.hold(SPLIT).await.ok());
    site.step(&released, "release", json!({})).await.ok();
    // More than one round of them.
    let skus: Vec<_> = (0..600).map(|number| format!("BULK-{number}")).collect();
    site.adjust("west", &skus.iter().map(|sku| (sku.as_str(), 1)).collect::<Vec<_>>()).await.ok();
    site.adjust("east", &[("A", -7)]).await.ok();
    let old = site.events("").await;
    site.node.stop(Signal::TERM);
    site.sql(
        "UPDATE movements SET recorded_at = '2020-01-01T00:00:00.000000Z', occurred_at = '2020-01-01T00:00:00.000000Z'",
    );
    site.sql("UPDATE reservation_steps SET recorded_at = '2020-01-01T00:00:00.000000Z'");
    site.node.restart().await;
    site.adjust("east", &[("A", 7)]).await.ok();
    let recent = site.hold(SPLIT).await.ok();
    site.step(&recent, "release", json!({})).await.ok();

    site.node.set("retention-days", "30");
    site.node.restart().await;
    let first_event = async || site.get("/v1/events?limit=1").until_answered().await.ok()["items"][0].clone();
    eventually("the old events are gone", async || {
        (first_event().await["data"]["change"]["on_hand"] == 7).then_some(())
    })
    .await;

    let history = site.all("/v1/warehouses/east/movements").await;
    let reasons: Vec<_> = history.iter().map(|line| line["reason"].as_str().unwrap()).collect();
    assert_eq!(reasons, ["brought_forward", "received", "held", "released"]);
    assert_eq!(history[0]["change"], json!({"on_hand": 993, "held": 0, "committed": 2}));
    site.get(&format!("/v1/events?after={}", old[3]["id"].as_str().unwrap())).await.refused(409, "invalid_state");
    let count = |time, units| json!({"counted_at": time, "lines": [{"sku": "A", "on_hand": units}]});
    site.post("/v1/warehouses/east/counts", count("2019-06-01T00:00:00Z", 993)).await.invalid("no longer kept");
    site.post("/v1/warehouses/east/counts", count("2020-06-01T00:00:00Z", 993)).await.ok();
    let net = |orders_through| {
        let times = json!({"basis": "available", "orders_through": orders_through});
        site.post("/v1/warehouses/east/counts", crate::with(count("2020-07-01T00:00:00Z", 991), times))
    };
    net("2019-06-01T00:00:00Z").await.invalid("no longer kept");
    assert_eq!(net("2020-06-01T00:00:00Z").await.ok()["items"][0]["on_hand"], 991 + 2 + 7);
    site.expect_orders(0, 1).await;

    site.redis.run::<()>("FLUSHALL");
    site.reread(&released).until_answered().await.refused(404, "not_found");
    assert_eq!(site.reread(&unshipped).until_answered().await.ok(), unshipped);
    assert_eq!(site.reread(&recent).await.ok()["status"], "released");
    assert_eq!(site.sql("SELECT count(DISTINCT reservation_id) FROM shipment_lines"), "2");
    site.expect_orders(0, 1).await;
}

/// Three released holds of one customer, which Redis has let go of.
async fn finished_orders(site: &Site) -> Vec<String> {
    let mut ids = Vec::new();
    for _ in 0..3 {
        let hold = site.post("/v1/reservations", with(order(SPLIT), json!({"customer": "ada"}))).await.ok();
        ids.push(site.step(&hold, "release", json!({})).await.ok()["id"].as_str().unwrap().to_owned());
    }
    eventually("Redis has let go of them", async || (site.size("HLEN", "records") == 0).then_some(())).await;
    ids
}

async fn an_erasure_goes_on_past_a_reservation_that_retention_has_just_deleted(database: Database) {
    let site = Site::open(database, &[]).await;
    let ids = finished_orders(&site).await;
    // The erasure lists all three. The second is deleted while it works on the first.
    let delete = "DELETE FROM reservations WHERE id IN (SELECT id FROM reservations ORDER BY id LIMIT 1 OFFSET 1) \
                  AND (SELECT count(*) FROM reservations) = 3";
    site.intercept("UPDATE ON reservation_steps", "true", delete, delete);
    let erasure = site.post("/v1/erasures", json!({"customer": "ada"})).await.ok();
    assert_eq!(erasure["erased"], json!([ids[0], ids[2]]));
}

async fn a_finished_reservation_with_no_event_is_deleted_too(database: Database) {
    let mut site = Site::open(database, &[]).await;
    finished_orders(&site).await;
    site.node.stop(Signal::TERM);
    // An id begins with the time that it was made.
    site.sql(
        "DELETE FROM reservation_steps; \
         UPDATE reservations SET updated_at = '2020-01-01T00:00:00.000000Z', id = '016f5e66-e800-7000-8000-000000000000' \
         WHERE id = (SELECT id FROM reservations ORDER BY id LIMIT 1)",
    );
    site.node.set("retention-days", "30");
    site.node.restart().await;
    eventually("the old one is gone", async || (site.sql("SELECT count(*) FROM reservations") == "2").then_some(()))
        .await;
}

#[tokio::test]
async fn a_sink_whose_cursor_was_deleted_says_so_and_keeps_no_history() {
    let settings = [("retention-days", "30"), ("webhook-allow", "127.0.0.1/32")];
    let (mut site, receiver) = (Site::open(Database::Sqlite, &settings).await, Receiver::start().await);
    let webhook = site.post("/v1/webhooks", json!({"url": receiver.url("/")})).await.ok();
    let (api, path) = (site.node.api.clone(), format!("/v1/webhooks/{}", webhook["id"].as_str().unwrap()));
    let enable = |enabled: bool| api.request("PATCH", &path).json(&json!({"enabled": enabled}));
    let mut keep_only_a_change_of = async |delta| {
        api.adjust("east", &[("A", delta)]).await.ok();
        site.node.stop(Signal::TERM);
        site.sql("UPDATE movements SET recorded_at = '2020-01-01T00:00:00.000000Z'");
        site.node.restart().await;
        let first = async || api.get("/v1/events").until_answered().await.ok()["items"][0]["data"]["change"].clone();
        eventually("the older events are gone", async || (first().await["on_hand"] == delta).then_some(())).await;
    };
    enable(false).await.ok();
    keep_only_a_change_of(1).await;

    enable(true).await.ok();
    let failure = async || api.get(&path).await.ok()["failure"]["error"].as_str().map(String::from);
    assert!(eventually("the webhook fails", failure).await.contains("replay it"));
    keep_only_a_change_of(2).await;

    api.post(&format!("{path}/replay"), json!({"after": "start"})).await.ok();
    assert_eq!(receiver.events(1).await[0]["data"]["on_hand"], 1_003);
}

/// Makes a change, stops the node, and makes all history old.
async fn age(site: &mut Site, signal: Signal) {
    site.adjust("east", &[("A", 1)]).await.ok();
    site.catch_up().await;
    site.node.stop(signal);
    site.sql("UPDATE movements SET recorded_at = '2020-01-01T00:00:00.000000Z'");
}

async fn restart_until_one_change_is_left(site: &mut Site) {
    site.node.restart().await;
    let is_alone = async || site.events("type=stock.changed").await.len() == 1;
    eventually("the older events are gone", async || is_alone().await.then_some(())).await;
}

#[tokio::test]
async fn a_webhook_that_holds_back_retention_is_named_and_can_be_moved_on() {
    let (mut site, receiver) =
        (Site::open(Database::Sqlite, &[("webhook-allow", "127.0.0.1/32")]).await, Receiver::start().await);
    receiver.answer(|_| StatusCode::SERVICE_UNAVAILABLE);
    let webhook = site.post("/v1/webhooks", json!({"url": receiver.url("/"), "after": "start"})).await.ok();
    let id = webhook["id"].as_str().unwrap();
    age(&mut site, Signal::TERM).await;
    site.node.set("retention-days", "30");
    site.node.restart().await;
    let names_it = |line: &str| line.contains("holds back retention") && line.contains(id);
    eventually("the log names the webhook", async || site.node.log().lines().any(names_it).then_some(())).await;
    assert_eq!(site.events("type=stock.changed").await.len(), 3);

    site.post(&format!("/v1/sinks/{id}/replay"), json!({"after": "now"})).await.ok();
    site.node.stop(Signal::TERM);
    restart_until_one_change_is_left(&mut site).await;
}

#[tokio::test]
async fn a_sink_whose_node_was_killed_and_that_no_other_serves_keeps_no_history() {
    let index = Receiver::start().await;
    index.answer(|_| StatusCode::SERVICE_UNAVAILABLE);
    let mut site = Site::open(Database::Sqlite, &[("search-url", &index.url("/products"))]).await;
    eventually("the sink is served", async || index.received().pop()).await;
    age(&mut site, Signal::KILL).await;
    let holders = |site: &Site| site.sql("SELECT count(holder) FROM sinks");
    assert_eq!(holders(&site), "1");

    site.node.unset("search-url");
    site.node.restart().await;
    eventually("the lease is ended", async || (holders(&site) == "0").then_some(())).await;
    // A round of retention comes at a start, and then not for ten minutes.
    site.node.set("retention-days", "30");
    restart_until_one_change_is_left(&mut site).await;
}
