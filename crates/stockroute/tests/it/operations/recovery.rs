//! Redis loses writes, and no operator comes.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use stockroute_testkit::{PATIENCE, Proxy, RedisServer, Signal, eventually};

use super::site::{Database, SPLIT, Site};

on_both!(
    sales_and_their_keys_survive_flushall,
    sales_survive_an_old_snapshot,
    sales_survive_a_failover_to_a_lagging_replica,
    a_fork_that_has_grown_past_the_ledger_is_not_believed,
    a_crash_in_the_middle_of_a_rebuild_is_survived,
    sentinel_is_followed_to_the_new_primary,
);

async fn sales_and_their_keys_survive_flushall(database: Database) {
    let site = Site::open(database, &[("partitions", "3")]).await;
    let hold = site.hold(SPLIT).await.ok();
    let steps = [
        site.sell(SPLIT).key("sale"),
        site.step(&hold, "extend", json!({"ttl_seconds": 600})).key("extend"),
        site.adjust("east", &[("C", 7)]).key("delivery"),
    ];
    let mut answers = Vec::new();
    for step in &steps {
        answers.push(step.until_answered().await.ok());
    }
    site.redis.run::<()>("FLUSHALL");
    for (step, answer) in steps.iter().zip(answers) {
        let again = step.until_answered().await;
        assert!(again.is_replay());
        assert_eq!(again.ok(), answer);
    }
    assert_eq!(site.levels("east", "C").await, [7, 0, 0]);
    site.expect_orders(1, 1).await;
}

async fn sales_survive_an_old_snapshot(database: Database) {
    let mut site = Site::open(database, &[]).await;
    let snapshot = site.redis.snapshot();
    let sale = site.sell(SPLIT).key("sale").await.ok();
    site.redis.restore(&snapshot);
    expect_sale_kept(&site, &sale).await;
}

async fn sales_survive_a_failover_to_a_lagging_replica(database: Database) {
    let mut site = Site::new(database, &[]);
    let (address, replication) = (Proxy::to(site.redis.port).await, Proxy::to(site.redis.port).await);
    site.node.set("redis-url", &format!("redis://127.0.0.1:{}", address.port));
    let site = site.stocked().await;
    let replica = replica_of(replication.port).await;
    replication.block();
    let sale = site.sell(SPLIT).key("sale").await.ok();
    replica.run::<()>("REPLICAOF NO ONE");
    address.switch_to(replica.port);
    expect_sale_kept(&site, &sale).await;
    assert!(site.node.log().contains("rebuilt Redis from the ledger"));
}

async fn a_fork_that_has_grown_past_the_ledger_is_not_believed(database: Database) {
    let mut site = Site::open(database, &[]).await;
    let trunk = site.redis.snapshot();
    let freeze = site.freeze_ledger();
    let mut lost = Vec::new();
    for _ in 0..5 {
        lost.push(site.hold(SPLIT).await.ok());
    }
    site.kill_before_thaw(freeze);
    let fork = site.redis.snapshot();
    let forked: u64 = site.redis.run(&format!("HGET {} number", site.keys("meta")[0]));

    site.redis.restore(&trunk);
    site.node.restart().await;
    let sale = site.sell(SPLIT).key("sale").await.ok();
    assert!(forked > site.sql("SELECT entry FROM partitions").parse().unwrap());
    site.redis.restore(&fork);
    expect_sale_kept(&site, &sale).await;
    site.reread(&lost[4]).until_answered().await.refused(404, "not_found");
}

#[tokio::test]
async fn a_step_is_not_refused_while_what_redis_lost_may_still_reach_the_ledger() {
    let mut site = Site::open(Database::Postgres, &[]).await;
    let (snapshot, freeze) = (site.redis.snapshot(), site.stall_appends());
    let hold = site.hold(SPLIT).await.ok();
    until_an_append_waits(&site).await;
    site.redis.restore(&snapshot);
    site.reread(&hold).until_answered().await.refused(404, "not_found");

    let confirm = site.step(&hold, "confirm", json!({}));
    confirm.try_send().await.unwrap().refused(503, "unavailable");
    drop(freeze);
    assert_eq!(confirm.until_answered().await.ok()["status"], "confirmed");
    site.expect_orders(0, 1).await;
}

#[tokio::test]
async fn a_repeat_never_shows_the_order_as_it_was_before_its_step() {
    let site = Site::open(Database::Postgres, &[]).await;
    let hold = site.hold(SPLIT).await.ok();
    site.catch_up().await;
    let as_held = ["records", "markers"].map(|name| {
        let key = site.keys(name).remove(0);
        (site.redis.run::<Vec<u8>>(&format!("DUMP {key}")), key)
    });
    let (confirm, stall) = (site.step(&hold, "confirm", json!({})).key("pay"), site.stall_appends());
    let sent_twice = async { tokio::join!(confirm.try_send(), confirm.try_send()) };
    // One has acted and the other has met its marker, and both wait for the log. Then Redis shows what a replica would.
    let fail_over = async {
        until_an_append_waits(&site).await;
        tokio::time::sleep(Duration::from_secs(1)).await;
        for (dump, key) in &as_held {
            redis::cmd("RESTORE").arg((key, 0, dump, "REPLACE")).exec(&mut site.redis.connection().unwrap()).unwrap();
        }
        drop(stall);
    };
    let ((one, other), ()) = tokio::join!(sent_twice, fail_over);
    let mut replies = [one.unwrap(), other.unwrap()];
    replies.sort_by_key(|reply| reply.status);
    let [sale, repeat] = replies;
    assert_eq!(sale.ok()["status"], "confirmed");
    assert!(repeat.refused(503, "unavailable")["detail"].as_str().unwrap().contains("lost its newest writes"));
}

#[tokio::test]
async fn a_repeat_whose_key_expires_while_it_waits_is_told_so() {
    let site = Site::open(Database::Postgres, &[("idempotency-seconds", "1")]).await;
    let hold = site.hold(SPLIT).await.ok();
    site.catch_up().await;
    let (confirm, stall) = (site.step(&hold, "confirm", json!({})).key("pay"), site.stall_appends());
    let outlast_the_key = async {
        until_an_append_waits(&site).await;
        // A key's life is rounded up to a whole second.
        tokio::time::sleep(Duration::from_secs(2)).await;
        drop(stall);
    };
    let (one, other, ()) = tokio::join!(confirm.try_send(), confirm.try_send(), outlast_the_key);
    let mut replies = [one.unwrap(), other.unwrap()];
    replies.sort_by_key(|reply| reply.status);
    let [sale, repeat] = replies;
    assert_eq!(sale.ok()["status"], "confirmed");
    assert!(repeat.refused(503, "unavailable")["detail"].as_str().unwrap().contains("has just expired"));
    site.expect_orders(0, 1).await;
}

async fn a_crash_in_the_middle_of_a_rebuild_is_survived(database: Database) {
    let mut site = Site::open(database, &[]).await;
    site.add_many_cells().await;
    let sale = site.sell(SPLIT).key("sale").await.ok();
    let began = Instant::now();
    loop {
        site.redis.run::<()>("FLUSHALL");
        while site.keys("counters").is_empty() {
            assert!(began.elapsed() < PATIENCE, "no rebuild was caught in the middle");
        }
        site.node.stop(Signal::KILL);
        let is_caught = site.has_partition_that_is("loading");
        site.node.restart().await;
        if is_caught {
            break;
        }
    }
    assert_eq!(site.size("HLEN", "counters"), 4_002);
    expect_sale_kept(&site, &sale).await;
}

async fn sentinel_is_followed_to_the_new_primary(database: Database) {
    let mut site = Site::new(database, &[]);
    let replica = replica_of(site.redis.port).await;
    let sentinel = RedisServer::sentinel(&site.redis);
    site.node.set("redis-url", &format!("redis+sentinel://127.0.0.1:{}/shop", sentinel.port));
    let mut site = site.stocked().await;
    let sale = site.sell(SPLIT).key("sale").await.ok();
    site.redis.kill();
    expect_sale_kept(&site, &sale).await;
    assert!(replica.run::<String>("INFO replication").contains("role:master"));
}

async fn replica_of(port: u16) -> RedisServer {
    let replica = RedisServer::start(&[&format!("replicaof 127.0.0.1 {port}")]);
    let is_in_step = || replica.run::<String>("INFO replication").contains("master_link_status:up");
    eventually("the replica is in step", async || is_in_step().then_some(())).await;
    replica
}

/// The sale's units cannot be sold again, its key is remembered, and orders are taken.
async fn expect_sale_kept(site: &Site, sale: &Value) {
    site.sell(&[("A", 999)]).key("greedy").until_answered().await.refused(409, "insufficient_stock");
    assert_eq!(site.sell(SPLIT).key("sale").until_answered().await.ok(), *sale);
    site.sell(SPLIT).key("next").until_answered().await.ok();
    site.expect_orders(0, 2).await;
}

/// Returns once the relay has read the journal, and its append has met [`Site::stall_appends`].
async fn until_an_append_waits(site: &Site) {
    let waiting =
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    eventually("an append waits", async || (site.sql(waiting) == "1").then_some(())).await;
}
