//! Redis as operators set it up: ACLs, Sentinels with users, and eviction policies.

use serde_json::json;
use stockroute_testkit::{RedisServer, eventually};

use super::site::{Database, SPLIT, Site, with_orders_flowing};

/// The rule that docs/stores.md gives, after the user's name and password.
fn documented_rights() -> &'static str {
    let manual = include_str!("../../../../../docs/stores.md");
    manual.lines().find_map(|line| line.strip_prefix("ACL SETUSER stockroute on >PASSWORD ")).unwrap()
}

fn site_with_rights(rights: &str) -> Site {
    let mut site = Site::new(Database::Sqlite, &[("partitions", "2")]);
    site.redis.run::<()>(&format!("ACL SETUSER shop on >secret {rights}"));
    site.node.set("redis-url", &site.redis.url().replace("//", "//shop:secret@"));
    site
}

#[tokio::test]
async fn the_documented_acl_allows_all_that_nodes_and_commands_do() {
    let mut site = site_with_rights(documented_rights()).stocked().await;
    site.put("/v1/warehouses/east/stock/A/spread", json!({})).await.ok();
    with_orders_flowing(&site, site.run("rebuild")).await.ok();
    site.node.ready().await;
    site.settle_legs().await;
    site.hold(SPLIT).await.ok();
    site.catch_up().await;
    site.redis.run::<()>("FLUSHALL");
    site.redis.run::<()>("SCRIPT FLUSH");
    site.node.ready().await;
    site.expect_orders(1, 0).await;
    site.node.stop(stockroute_testkit::Signal::TERM);
    site.node.unset("partitions");
    site.run("rebuild --partitions 1").await.ok();
    // The client introduces itself to servers that let it, and goes on if it may not.
    let denied = format!("{:?}", site.redis.run::<redis::Value>("ACL LOG"));
    assert_eq!(denied.matches("\"object\"").count(), denied.matches("client|setinfo").count(), "{denied}");
}

#[tokio::test]
async fn a_missing_right_is_named_at_the_start() {
    for command in ["TIME", "XTRIM", "EVAL"] {
        let said = site_with_rights(&format!("{} -{command}", documented_rights())).node.refusal().await;
        assert!(said.contains(&format!("its ACL must allow this user {command} on")), "{said}");
    }
}

#[tokio::test]
async fn sentinels_are_asked_as_a_named_user() {
    let mut site = site_with_rights(documented_rights());
    let sentinel = RedisServer::sentinel(&site.redis);
    sentinel.run::<()>("ACL SETUSER asker on >word +@all");
    sentinel.run::<()>("ACL SETUSER default off");
    let url = format!("redis+sentinel://shop:secret@127.0.0.1:{}/shop?sentinel_password=word", sentinel.port);
    site.node.set("redis-url", &url);
    assert!(site.node.refusal().await.contains("--redis-url"));

    site.node.set("redis-url", &format!("{url}&sentinel_username=asker"));
    let site = site.stocked().await;
    site.sell(SPLIT).await.ok();
    site.expect_orders(0, 1).await;
}

#[tokio::test]
async fn a_volatile_policy_is_taken_and_evicts_nothing_of_ours() {
    let site = Site::new(Database::Sqlite, &[]);
    site.redis.run::<()>("CONFIG SET maxmemory-policy volatile-lru");
    let site = site.stocked().await;
    site.hold(SPLIT).key("kept").await.ok();
    site.redis.run::<()>("CONFIG SET maxmemory 1");
    eventually("Redis is full", async || (site.get("/readyz").await.status == 503).then_some(())).await;
    site.redis.run::<()>("CONFIG SET maxmemory 0");
    assert!(site.redis.run::<String>("INFO stats").contains("evicted_keys:0"));
    site.expect_orders(1, 0).await;
}
