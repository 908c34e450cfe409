//! A hold that has ended keeps no unit in another partition.

use serde_json::json;
use stockroute_testkit::{Signal, eventually, order};

use super::site::{Database, SPLIT, Site};
use crate::with;

on_both!(a_leg_that_could_not_be_freed_is_freed_by_another_node);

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
