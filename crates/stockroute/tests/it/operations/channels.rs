//! Allocations through rebuilds and repairs.

use serde_json::json;
use stockroute_testkit::{Signal, eventually};

use super::site::{Database, Site};
use crate::allocations::*;

on_both!(crowds_end_at_their_caps_and_protected_units_through_flushes, reconcile_finds_and_mends_a_damaged_allocation);

/// Of the 1,000 `A`, 960 are protected for the shop.
async fn open(database: Database) -> Site {
    let site = Site::open(database, &[]).await;
    open_channels(&site).await;
    allocate(&site, "shop", json!({"protected": 960})).await.ok();
    allocate(&site, "market", json!({"cap": 15})).await.ok();
    allocate(&site, "outlet", json!({"protected": 10, "cap": 12})).await.ok();
    site
}

async fn crowds_end_at_their_caps_and_protected_units_through_flushes(database: Database) {
    let mut site = open(database).await;
    let sale = take(&site, "market", 5, json!({"confirm": true})).await.ok();
    take(&site, "outlet", 4, json!({"confirm": true})).await.ok();
    site.redis.run::<()>("FLUSHALL");
    assert_eq!(race(&[&site], ["market", "outlet"], 30, &[("B", 1)]).await, [10, 8]);
    site.catch_up().await;

    site.node.stop(Signal::TERM);
    site.run("rebuild --partitions 5").await.ok();
    site.node.restart().await;
    assert_eq!(race(&[&site], ["market", "outlet", ""], 30, &[]).await, [0, 0, 13]);
    site.step(&sale, "cancel", json!({})).await.ok();
    site.catch_up().await;
    site.redis.run::<()>("FLUSHALL");
    // An attempt that meets a partition which is still being rebuilt keeps its units for a moment.
    let has_all =
        async || (take(&site, "shop", 960, json!({})).key("all").until_answered().await.status == 201).then_some(());
    eventually("the shop gets its protected units", has_all).await;
    assert_eq!(race(&[&site], ["market", "outlet"], 30, &[]).await, [5, 0]);
    site.run("reconcile").await.ok();
}

async fn reconcile_finds_and_mends_a_damaged_allocation(database: Database) {
    let site = open(database).await;
    take(&site, "market", 5, json!({"confirm": true})).await.ok();
    take(&site, "outlet", 4, json!({"confirm": true})).await.ok();
    let before = left(&site).await;
    site.run("reconcile").await.ok();

    site.sql("UPDATE pools SET committed = 1 WHERE pool LIKE 'cap/market/%' OR pool LIKE 'protected/outlet/%'");
    site.sql("UPDATE debts SET protected = 7 WHERE sku = 'A'");
    site.run("rebuild").await.ok();
    let found = site.run("reconcile").await;
    assert!(found.stdout.contains("committed is 1, should be 5"), "{}", found.stdout);
    site.run("reconcile --repair").await.ok();
    site.run("reconcile").await.ok();
    assert_eq!((left(&site).await, &site.cell("east", "A").await["protected"]), (before, &json!(966)));
}
