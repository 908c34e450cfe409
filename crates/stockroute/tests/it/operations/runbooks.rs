//! The manual's runbooks, on an installation that is large enough for Redis to take a while to load.

use futures_util::future::join_all;
use stockroute_testkit::Signal;

use super::site::{Database, Site, with_orders_flowing};

on_both!(twenty_thousand_sales_are_backed_up_under_traffic_and_restored);

const BEFORE_THE_BACKUP: u64 = 20_000;
const AFTER_THE_BACKUP: u64 = 500;
const CUSTOMERS: u64 = 100;

async fn sell(site: &Site, wave: &str, sales: u64) {
    let customer = async |customer| {
        for sale in 0..sales / CUSTOMERS {
            site.sell(&[("C", 1)]).key(&format!("{wave}-{customer}-{sale}")).until_answered().await.ok();
        }
    };
    join_all((0..CUSTOMERS).map(customer)).await;
}

/// Starts the node, and finds that many sales in the levels, in the tables and by their idempotency keys.
async fn expect_sales(site: &mut Site, sales: u64) {
    site.node.restart().await;
    assert_eq!(site.levels("east", "C").await, [30_000, 0, sales]);
    assert!(site.sell(&[("C", 1)]).key("first-0-0").until_answered().await.is_replay());
    site.run("reconcile").await.ok();
    assert_eq!(site.sql("SELECT count(*) FROM shipment_lines WHERE sku = 'C'"), sales.to_string());
}

async fn twenty_thousand_sales_are_backed_up_under_traffic_and_restored(database: Database) {
    let mut site = Site::new(database, &[]);
    site.node.unset("redis-url");
    let mut site = site.stocked().await;
    site.adjust("east", &[("C", 30_000)]).await.ok();
    sell(&site, "first", BEFORE_THE_BACKUP).await;
    let runbooks = async {
        site.back_up().await;
        site.run("reconcile").await.ok();
        site.run("rebuild").await.ok();
    };
    with_orders_flowing(&site, runbooks).await;
    sell(&site, "second", AFTER_THE_BACKUP).await;

    for (side, sales) in [("redis", BEFORE_THE_BACKUP + AFTER_THE_BACKUP), ("ledger", BEFORE_THE_BACKUP)] {
        site.node.stop(Signal::TERM);
        site.restore().await;
        assert!(site.node.refusal().await.contains("rebuild --keep redis"));
        site.run(&format!("rebuild --keep {side}")).await.ok();
        site.run("reconcile").await.ok();
        expect_sales(&mut site, sales).await;
    }
}
