//! A hold that has ended keeps no unit in another partition, and a leg that was rolled back leaves none there.

use serde_json::json;
use stockroute_testkit::{Signal, eventually, order};

use super::site::{Database, SPLIT, Site};
use crate::with;

on_both!(a_leg_that_could_not_be_freed_is_freed_by_another_node);
on_both!(a_net_count_adds_nothing_for_a_leg_that_was_rolled_back);

async fn a_leg_that_could_not_be_freed_is_freed_by_another_node(database: Database) {
    let mut site = Site::open(database, &[("partitions", "2")]).await;
    let mut releases = 0;
    // A hold's home is either partition. If it is the closed one, the release itself is refused, and is repeated.
    for (round, meta) in site.keys("meta").iter().cycle().enumerate().take(20) {
        let long_hold = site.post("/v1/reservations", with(order(SPLIT), json!({"ttl_seconds": 86_400})));
        let hold = long_hold.key(&round.to_string()).until_answered().await.ok();
        site.catch_up().await;
        // The node cannot open the partition again while the ledger takes no writes.
        let freeze = site.freeze_ledger();
        site.redis.run::<()>(&format!("HSET {meta} state closed"));
        let is_released = site.step(&hold, "release", json!({})).await.status == 200;
        site.node.stop(Signal::KILL);
        drop(freeze);
        site.node.restart().await;
        if is_released {
            releases += 1;
        } else {
            site.step(&hold, "release", json!({})).until_answered().await.ok();
        }
        let held = async || site.levels("east", "A").await[1] + site.levels("west", "B").await[1];
        eventually("every unit is free", async || (held().await == 0).then_some(())).await;
        if releases == 2 {
            break;
        }
    }
    assert_eq!(releases, 2, "too few releases met a closed leg");
    site.expect_orders(0, 0).await;
}

async fn a_net_count_adds_nothing_for_a_leg_that_was_rolled_back(database: Database) {
    let site = Site::open(database, &[]).await;
    let sale = site.sell(SPLIT).await.ok();
    site.step(&sale, "cancel", json!({})).await.ok();
    site.catch_up().await;
    // Both legs were prepared long ago, and rolled back just now. That of A belongs to an order that was never made.
    site.sql(
        "UPDATE movements SET reason = 'rolled_back' WHERE reason = 'cancelled';
         UPDATE movements SET recorded_at = '2020-01-01T00:00:00.000000Z', occurred_at = '2020-01-01T00:00:00.000000Z'
             WHERE reason <> 'rolled_back';
         UPDATE reservation_steps SET recorded_at = '2020-01-01T00:00:00.000000Z';
         UPDATE movements SET reservation_id = '00000000-0000-7000-8000-000000000000'
             WHERE sku = 'A' AND reservation_id IS NOT NULL",
    );
    for (warehouse, sku, time) in [("east", "A", "now"), ("west", "B", "2020-06-01T00:00:00Z")] {
        let count = json!({"basis": "available", "counted_at": time, "lines": [{"sku": sku, "on_hand": 50}]});
        let cells = site.post(&format!("/v1/warehouses/{warehouse}/counts"), count).await.ok();
        assert_eq!(cells["items"][0]["on_hand"], 50, "{sku}");
    }
}
