//! Inbounds, backorders, transfers and unsellable units through rebuilds, repairs and retention.

use serde_json::{Value, json};
use stockroute_testkit::{Signal, eventually};

use super::site::{Database, Site};
use crate::{supply::*, with};

on_both!(
    every_pool_and_every_debt_survives_a_flush_and_a_move_between_partitions,
    reconcile_finds_and_mends_a_damaged_pool_or_debt,
    retention_forgets_only_the_inbounds_that_are_finished,
    a_transfer_whose_node_died_half_way_gets_its_inbound,
);

/// Returns an order that has two of its three P set aside, and a backorder for one Q.
async fn fill_every_pool(site: &Site) -> [Value; 2] {
    expect(site, "east/PO-1", 5, &[("P", 5)]).await.ok();
    let whole = json!({"confirm": true, "lines": [{"sku": "P", "quantity": 3, "split": false}]});
    let preordered = wait_with(site, &[], whole).await.ok();
    receive(site, "east/PO-1", &[("P", 2)]).await.ok();
    site.request("PATCH", "/v1/warehouses/west/stock")
        .json(&json!({"lines": [{"sku": "Q", "backorder_limit": 4}]}))
        .await
        .ok();
    site.post("/v1/warehouses/east/moves", with(lines(&[("A", 3)]), json!({"from": "sellable", "to": "damaged"})))
        .await
        .ok();
    let transfer = with(lines(&[("A", 9)]), json!({"from": "east", "to": "west", "expected_on": day(2)}));
    let id = site.post("/v1/transfers", transfer).await.ok()["id"].clone();
    site.post(&format!("/v1/transfers/{}/ship", id.as_str().unwrap()), lines(&[("A", 4)])).await.ok();
    [preordered, preorder(site, &[("Q", 1)]).await.ok()]
}

async fn everything(site: &Site) -> Vec<Vec<Value>> {
    let mut lists = Vec::new();
    for list in ["east/stock", "west/stock", "east/inbounds", "west/inbounds", "east/transfers"] {
        lists.push(site.all(&format!("/v1/warehouses/{list}")).await);
    }
    lists
}

/// The debts are still known if nobody else can have the next units.
async fn serve_both(site: &Site, [preordered, backordered]: &[Value; 2]) {
    assert_eq!(site.adjust("west", &[("Q", 1)]).until_answered().await.ok()["items"][0]["available"], 0);
    receive(site, "east/PO-1", &[]).until_answered().await.ok();
    becomes(site, preordered, "east: 3 P").await;
    becomes(site, backordered, "west: 1 Q").await;
    settles(site, "east", "P", [5, 0, 3, 0, 0]).await;
    site.run("reconcile").await.ok();
}

async fn every_pool_and_every_debt_survives_a_flush_and_a_move_between_partitions(database: Database) {
    let mut site = Site::open(database, &[]).await;
    let orders = fill_every_pool(&site).await;
    let before = everything(&site).await;
    site.run("reconcile").await.ok();
    assert_eq!(site.sql("SELECT warehouse, sku, state, on_hand FROM unsellable_stock"), "east|A|damaged|3");
    let lines = "SELECT warehouse, from_warehouse, expected_on, sku, quantity, received FROM inbound_lines WHERE NOT closed ORDER BY 1";
    assert_eq!(site.sql(lines), format!("east||{}|P|5|2\nwest|east|{}|A|9|0", day(5), day(2)));
    assert_eq!(site.sql("SELECT count(*) FROM cells"), "5");

    site.redis.run::<()>("FLUSHALL");
    assert_eq!(everything(&site).await, before);
    site.node.stop(Signal::TERM);
    site.run("rebuild --partitions 5").await.ok();
    site.node.restart().await;
    assert_eq!(everything(&site).await, before);
    serve_both(&site, &orders).await;
}

async fn reconcile_finds_and_mends_a_damaged_pool_or_debt(database: Database) {
    let site = Site::open(database, &[]).await;
    let orders = fill_every_pool(&site).await;
    let (before, counters) = (everything(&site).await, site.keys("counters").remove(0));
    site.redis.run::<()>(&format!("HDEL {counters} c:east/damaged:A c:east/inbound/PO-1:*"));
    let found = site.run("reconcile").await;
    assert!(!found.succeeded && found.stdout.contains("\"A\" in east/damaged is missing"), "{}", found.stdout);
    site.run("reconcile --repair").await.ok();

    site.sql("UPDATE pools SET committed = 4 WHERE pool = 'backorder'");
    site.sql("UPDATE debts SET owed = 0 WHERE sku = 'Q'");
    site.run("rebuild").await.ok();
    let found = site.run("reconcile").await;
    assert!(found.stdout.contains("committed is 4, should be 1"), "{}", found.stdout);
    assert!(found.stdout.contains("owed is 0, should be 1"), "{}", found.stdout);
    site.run("reconcile --repair").await.ok();
    assert_eq!(everything(&site).await, before);
    serve_both(&site, &orders).await;
}

async fn retention_forgets_only_the_inbounds_that_are_finished(database: Database) {
    let mut site = Site::open(database, &[]).await;
    let orders = fill_every_pool(&site).await;
    expect(&site, "east/DONE", 1, &[("A", 1)]).await.ok();
    receive(&site, "east/DONE", &[]).await.ok();
    site.catch_up().await;
    site.node.stop(Signal::TERM);
    for (table, column) in [
        ("movements", "recorded_at"),
        ("reservation_steps", "recorded_at"),
        ("pool_movements", "recorded_at"),
        ("pools", "updated_at"),
    ] {
        site.sql(&format!("UPDATE {table} SET {column} = '2020-01-01T00:00:00.000000Z'"));
    }
    site.node.restart().await;
    site.adjust("east", &[("A", 1)]).await.ok();
    site.node.set("retention-days", "30");
    site.node.restart().await;
    eventually("the finished inbound is gone", async || {
        (site.get(&inbound("east/DONE")).await.status == 404).then_some(())
    })
    .await;
    site.catch_up().await;
    assert_eq!(site.sql("SELECT count(*) FROM pool_movements"), "0");
    assert_eq!(site.sql("SELECT count(*) FROM pools WHERE pool LIKE '%DONE'"), "0");
    assert_eq!(site.cell("east", "A").await["unsellable"], json!({"damaged": 3}));
    assert_eq!(site.events("type=*").await.len(), 1);
    serve_both(&site, &orders).await;
}

async fn a_transfer_whose_node_died_half_way_gets_its_inbound(database: Database) {
    let mut site = Site::open(database, &[]).await;
    let (counters, freeze) = (site.keys("counters").remove(0), site.freeze_ledger());
    let request = site
        .post("/v1/transfers", with(lines(&[("A", 9)]), json!({"from": "east", "to": "west", "expected_on": day(2)})));
    let is_committed = async || (site.redis.run::<u64>(&format!("HLEN {counters}")) > 2).then_some(());
    tokio::select! {
        reply = request.try_send() => panic!("it was answered without the ledger: {reply:?}"),
        () = eventually("the sender has the transfer", is_committed) => {}
    }
    site.kill_before_thaw(freeze);
    site.node.restart().await;
    settles(&site, "west", "A", [0, 0, 0, 9, 0]).await;
}
