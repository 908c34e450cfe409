//! A deleted cell stays deleted, through a rebuild, an audit and a restore.

use serde_json::json;
use stockroute_testkit::{Signal, eventually};

use super::site::{Database, Site};

on_both!(a_deleted_warehouses_cells_leave_both_stores, a_restore_that_keeps_redis_keeps_its_deletions);

async fn a_deleted_warehouses_cells_leave_both_stores(database: Database) {
    let mut site = Site::open(database, &[]).await;
    let skus: Vec<_> = (0..1_200).map(|number| format!("S{number}")).collect();
    site.warehouse("old", "30336", 100, &skus.iter().map(|sku| (sku.as_str(), 0)).collect::<Vec<_>>()).await;
    assert_eq!(site.size("HLEN", "counters"), 1_202);
    site.request("DELETE", "/v1/warehouses/old").await.ok();
    eventually("its cells go", async || (site.size("HLEN", "counters") == 2).then_some(())).await;

    site.catch_up().await;
    site.redis.run::<()>("FLUSHALL");
    site.node.ready().await;
    site.expect_orders(0, 0).await;
    assert_eq!((site.size("HLEN", "counters"), site.sql("SELECT count(*) FROM cells")), (2, "2".into()));
    assert_eq!(site.sql("SELECT count(*) FROM movements WHERE warehouse = 'old'"), "2400");
    site.run("reconcile").await.ok();
}

async fn a_restore_that_keeps_redis_keeps_its_deletions(database: Database) {
    let mut site = Site::open(database, &[]).await;
    site.adjust("east", &[("GONE", 3), ("AGAIN", 3)]).await.ok();
    site.back_up().await;
    site.adjust("east", &[("GONE", -3), ("AGAIN", -3)]).await.ok();
    site.post("/v1/warehouses/east/deletions", json!({"skus": ["GONE", "AGAIN"]})).await.ok();
    site.adjust("east", &[("AGAIN", 7)]).await.ok();

    site.node.stop(Signal::TERM);
    site.restore().await;
    site.run("rebuild --keep redis").await.ok();
    site.run("reconcile").await.ok();
    site.node.restart().await;
    assert!(site.cell("east", "GONE").await.is_null());
    assert_eq!(site.levels("east", "AGAIN").await, [7, 0, 0]);
    let versions = "SELECT max(version) FROM movements WHERE sku = 'AGAIN' AND reason";
    assert_eq!(["<>", "="].map(|is| site.sql(&format!("{versions} {is} 'restore'"))), ["1", "2"]);
}
