//! Reports through retention, upgrades and failures.

use jiff::Timestamp;
use serde_json::{Value, json};
use stockroute_testkit::{Signal, eventually};

use super::site::{Database, SPLIT, Site};

on_both!(
    retention_leaves_the_reports_whole_and_says_which_levels_are_gone,
    the_sales_of_an_earlier_release_are_added,
    refusals_are_counted_once_through_a_failing_ledger_and_a_stop,
);

async fn totals(site: &Site, report: &str) -> Value {
    site.get(&format!("/v1/reports/{report}")).until_answered().await.ok()["totals"].take()
}

async fn retention_leaves_the_reports_whole_and_says_which_levels_are_gone(database: Database) {
    let mut site = Site::open(database, &[]).await;
    let sale = site.sell(&[("A", 3)]).await.ok();
    site.shipment_step(&sale, "east", "ship", json!({})).await.ok();
    let before = totals(&site, "fulfillment").await;
    site.node.stop(Signal::TERM);
    for table in ["movements", "reservation_steps"] {
        site.sql(&format!("UPDATE {table} SET recorded_at = '2020-01-01T00:00:00.000000Z'"));
    }
    site.node.restart().await;
    let kept_since = Timestamp::now();
    site.adjust("east", &[("A", 1)]).await.ok();
    site.node.set("retention-days", "30");
    site.node.restart().await;
    eventually("the sale is deleted", async || (site.reread(&sale).await.status == 404).then_some(())).await;

    assert_eq!((totals(&site, "fulfillment").await, &before["units"]), (before.clone(), &json!(3)));
    let refusal = site.get("/v1/stock/export?as_of=2019-06-01T00:00:00Z").await.refused(409, "invalid_state");
    assert!(refusal["detail"].as_str().unwrap().contains("retention has removed"), "{refusal}");
    let file = site.get(&format!("/v1/stock/export?as_of={kept_since}")).await.text;
    assert!(file.contains("\neast,A,997,0,0,997,") && file.contains("\nwest,B,1000,"), "{file}");
}

async fn the_sales_of_an_earlier_release_are_added(database: Database) {
    let mut site = Site::open(database, &[]).await;
    let rows: String = (0..600).map(|number| format!("{number},A,1,US\n")).collect();
    site.request("POST", "/v1/reservations/imports")
        .bytes(format!("reference,sku,quantity,country\n{rows}"))
        .await
        .ok();
    site.sell(SPLIT).await.ok();
    site.hold(SPLIT).await.ok();
    let before = totals(&site, "fulfillment").await;
    site.node.stop(Signal::TERM);
    // As the migration leaves them, but for the rows of a sale that has taken a step since.
    site.sql("DELETE FROM sales WHERE other_parts IS NULL");
    site.sql("INSERT INTO sales_backfill VALUES ('00000000-0000-0000-0000-000000000000')");
    site.node.restart().await;
    eventually("the backfill ends", async || (site.sql("SELECT count(*) FROM sales_backfill") == "0").then_some(()))
        .await;
    assert_eq!((totals(&site, "fulfillment").await, &before["orders"]), (before.clone(), &json!(601)));
}

async fn refusals_are_counted_once_through_a_failing_ledger_and_a_stop(database: Database) {
    let mut site = Site::open(database, &[]).await;
    let refuse = async |site: &Site| site.hold(&[("A", 1_001)]).await.refused(409, "insufficient_stock");
    refuse(&site).await;
    assert_eq!(totals(&site, "shortages").await["refusals"], 1);
    site.refuse("INSERT ON shortages", "true");
    refuse(&site).await;
    assert_eq!(site.get("/v1/reports/shortages").await.status, 503);
    site.mend_ledger();
    refuse(&site).await;
    site.node.stop(Signal::TERM);
    site.node.restart().await;
    refuse(&site).await;
    assert_eq!(totals(&site, "shortages").await, json!({"refusals": 4, "units": 4_004, "missing_units": 4}));
}
