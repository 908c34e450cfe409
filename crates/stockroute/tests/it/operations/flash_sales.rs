//! A crowd that is too large for a node, and what a flash sale leaves in the stores.

use futures_util::{StreamExt, future::join_all, stream::FuturesUnordered};
use serde_json::json;
use stockroute_testkit::{Signal, order};

use super::site::{Database, SPLIT, Site};
use crate::with;

on_both!(
    shards_and_allowances_come_back_with_redis,
    a_rebuild_with_the_nodes_stopped_forgets_the_shards_of_a_gathered_cell
);

#[tokio::test]
async fn new_orders_past_the_queue_are_shed_while_a_confirm_and_other_skus_go_ahead() {
    let mut site = Site::open(Database::Sqlite, &[("max-waiting-orders", "4")]).await;
    site.adjust("west", &[("C", 1)]).await.ok();
    let (api, paid) = (site.node.api.clone(), site.hold(SPLIT).await.ok());
    // With Redis standing still, no order ends, and one SKU may have 208 of the 260 places.
    site.redis.process().signal(Signal::STOP);
    let mut crowd: FuturesUnordered<_> = (0..248).map(|_| api.hold(&[("A", 2)]).into_future()).collect();
    for _ in 0..40 {
        let reply = crowd.next().await.unwrap();
        assert_eq!(reply.headers["retry-after"], "1");
        assert!(reply.refused(503, "unavailable")["detail"].as_str().unwrap().contains("more orders than it can take"));
    }
    let confirm = tokio::spawn(api.step(&paid, "confirm", json!({})).into_future());
    // Two, as one in some thousands of SKUs shares the crowd's lane.
    let others = ["B", "C"].map(|sku| tokio::spawn(api.hold(&[(sku, 1)]).into_future()));
    tokio::time::sleep(std::time::Duration::from_millis(100)).await;
    site.redis.process().signal(Signal::CONT);

    let held = crowd.filter(|reply| std::future::ready(reply.status == 201)).count().await;
    assert_eq!((confirm.await.unwrap().ok()["status"].as_str(), held), (Some("confirmed"), 208));
    let served = join_all(others).await.into_iter().filter(|reply| reply.as_ref().unwrap().status == 201).count();
    assert!(served > 0);
    assert_eq!(site.levels("east", "A").await, [1_000, 2 * 208, 2]);
    assert!(site.get("/metrics").await.text.contains(&format!("stockroute_orders_shed_total {}\n", 42 - served)));
}

async fn shards_and_allowances_come_back_with_redis(database: Database) {
    let mut site = Site::open(database, &[("partitions", "4")]).await;
    site.post("/v1/products", json!({"products": [{"sku": "A", "customer_limit": 4}]})).await.ok();
    site.put("/v1/warehouses/east/stock/A/spread", json!({})).await.ok();
    let api = site.node.api.clone();
    let buy = async |terms| api.post("/v1/reservations", with(order(SPLIT), terms)).until_answered().await;
    let hold = buy(json!({"customer": "ada"})).await.ok();
    buy(json!({"customer": "ada", "confirm": true})).await.ok();
    site.expect_orders(1, 1).await;

    site.redis.run::<()>("FLUSHALL");
    site.node.ready().await;
    buy(json!({"customer": "ada"})).await.refused(409, "customer_limit");
    site.expect_orders(1, 1).await;

    site.node.stop(Signal::TERM);
    site.node.unset("partitions");
    site.run("rebuild --partitions 3").await.ok();
    site.node.restart().await;
    buy(json!({"customer": "ada"})).await.refused(409, "customer_limit");
    site.step(&hold, "confirm", json!({})).await.ok();
    site.expect_orders(0, 2).await;
    site.post("/v1/products", json!({"products": [{"sku": "A"}]})).await.ok();
    site.sell(&[("A", 996)]).await.ok();
    site.run("reconcile").await.ok();
}

async fn a_rebuild_with_the_nodes_stopped_forgets_the_shards_of_a_gathered_cell(database: Database) {
    let mut site = Site::open(database, &[("partitions", "4")]).await;
    let spread = "/v1/warehouses/east/stock/A/spread";
    site.put(spread, json!({})).await.ok();
    site.sell(SPLIT).await.ok();
    site.request("DELETE", spread).until_answered().await.ok();
    site.expect_orders(0, 1).await;
    site.node.stop(Signal::TERM);
    assert_ne!(site.sql("SELECT count(*) FROM shards"), "0");

    site.run("rebuild --partitions 4").await.ok();
    assert_eq!(site.sql("SELECT count(*) FROM shards"), "0");
    site.node.restart().await;
    site.put(spread, json!({})).await.ok();
    site.sell(SPLIT).await.ok();
    site.expect_orders(0, 2).await;
}
