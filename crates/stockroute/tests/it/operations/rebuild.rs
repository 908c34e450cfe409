//! `stockroute rebuild`, and moves.

use std::{
    process::Stdio,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use stockroute_testkit::{Cluster, PATIENCE, Signal, eventually};

use super::site::{Database, SPLIT, Site, with_orders_flowing};

on_both!(
    a_rebuild_beside_a_node_loses_no_hold,
    another_installations_redis_is_refused_until_it_is_discarded,
    open_orders_move_between_numbers_of_partitions,
    a_move_finishes_the_steps_that_a_dead_node_left,
    a_move_that_is_killed_loses_nothing,
);

async fn a_rebuild_beside_a_node_loses_no_hold(database: Database) {
    let mut site = Site::open(database, &[("partitions", "2")]).await;
    let rebuilds = async {
        for _ in 0..3 {
            assert!(site.run("rebuild").await.ok().starts_with("Rebuilt"));
        }
    };
    with_orders_flowing(&site, rebuilds).await;
    site.node.ready().await;
    site.settle_legs().await;
    site.expect_orders(0, 0).await;
}

async fn another_installations_redis_is_refused_until_it_is_discarded(database: Database) {
    let (mut site, mut other) = tokio::join!(Site::open(database, &[("partitions", "3")]), Site::open(database, &[]));
    site.sell(SPLIT).await.ok();
    site.node.stop(Signal::TERM);
    other.node.stop(Signal::TERM);
    let changes = || {
        other
            .redis
            .run::<String>("INFO persistence")
            .lines()
            .find(|line| line.starts_with("rdb_changes"))
            .map(String::from)
    };
    let before = changes().unwrap();

    site.run(&format!("rebuild --to-redis-url {}", other.redis.url())).await.refused("another installation");
    site.node.set("redis-url", &other.redis.url());
    assert!(site.node.refusal().await.contains("rebuild --keep ledger"));
    for command in ["reconcile --repair", "rebuild", "rebuild --keep redis", "rebuild --partitions 2"] {
        site.run(command).await.refused("another installation");
    }
    assert_eq!(changes().unwrap(), before);

    site.run("rebuild --keep ledger").await.ok();
    site.node.restart().await;
    site.expect_orders(0, 1).await;
}

async fn open_orders_move_between_numbers_of_partitions(database: Database) {
    let mut site = Site::open(database, &[]).await;
    let mut orders = Vec::new();
    for (round, partitions) in [5, 2, 7, 1].into_iter().enumerate() {
        orders.extend(open_orders(&site, round).await);
        site.node.stop(Signal::TERM);
        site.run(&format!("rebuild --partitions {partitions}")).await.ok();
        assert_eq!(site.keys("meta").len(), partitions);
        assert_eq!(site.size("HLEN", "counters"), 2);
        site.node.restart().await;
        site.expect_orders(orders.len() as u64, orders.len() as u64).await;
        if partitions == 7 {
            finish_orders(&site, std::mem::take(&mut orders)).await;
        }
    }
    finish_orders(&site, orders).await;
}

#[tokio::test]
async fn one_redis_moves_to_a_cluster_and_is_refused_until_it_moves_back() {
    let (mut site, cluster) = (Site::open(Database::Postgres, &[]).await, Cluster::start(3, 0, &[]));
    let orders = open_orders(&site, 0).await;
    site.node.stop(Signal::TERM);
    assert!(site.run(&format!("rebuild --to-redis-url {}", cluster.url())).await.ok().contains("Partitions: 32"));
    assert!(cluster.servers.iter().all(|primary| primary.run::<u64>("DBSIZE") >= 10));
    assert_eq!(site.redis.run::<u64>("DBSIZE"), 1);
    assert!(site.node.refusal().await.contains("another installation"));

    site.node.set("redis-url", &cluster.url());
    site.node.restart().await;
    site.expect_orders(3, 3).await;

    site.node.stop(Signal::TERM);
    let back = format!("rebuild --to-redis-url {}", site.redis.url());
    site.run(&back).await.refused("delete its `stockroute:*` keys");
    site.redis.run::<()>(&format!("DEL {}", site.keys("*").join(" ")));
    assert!(site.run(&back).await.ok().contains("Partitions: 1;"));
    site.node.set("redis-url", &site.redis.url());
    site.node.restart().await;
    finish_orders(&site, orders).await;
}

async fn a_move_finishes_the_steps_that_a_dead_node_left(database: Database) {
    let mut site = Site::open(database, &[("partitions", "5")]).await;
    let (hold, sale) = (away(&site, false).await, away(&site, true).await);
    let steps = [site.step(&hold, "confirm", json!({})), site.shipment_step(&sale, "east", "ship", json!({}))];
    let steps = steps.map(|step| step.key("step"));

    // The log takes neither the shipment's decision nor the confirmation's prepare, so both wait in Redis.
    let entries =
        || site.keys("meta").iter().map(|key| site.redis.run::<u64>(&format!("HGET {key} number"))).sum::<u64>();
    site.run("reconcile").await.ok();
    let of_legs = site.sql("SELECT DISTINCT partition_number FROM legs");
    site.pass_over_pages(&format!("NEW.partition_number <> {of_legs}"));
    let before = entries();
    steps[1].try_send().await.unwrap().refused(503, "unavailable");
    assert_eq!(entries(), before + 2);
    site.pass_over_pages("true");
    let prepare = async || {
        let _ = tokio::time::timeout(Duration::from_millis(100), steps[0].try_send()).await;
        (entries() > before + 2).then_some(())
    };
    eventually("the confirmation is prepared", prepare).await;
    site.kill_before_thaw(site.freeze_ledger());
    site.mend_ledger();

    site.run("rebuild --partitions 1").await.ok();
    assert_eq!(site.sql("SELECT on_hand, held, committed FROM cells WHERE sku = 'A'"), "998|2|0");
    site.node.unset("partitions");
    site.node.restart().await;
    assert!(steps[1].until_answered().await.is_replay());
    steps[0].until_answered().await.ok();
    assert_eq!(site.levels("east", "A").await, [998, 0, 2]);
    site.run("reconcile").await.ok();
}

/// An order for two A whose home is not in the partition of their warehouse.
async fn away(site: &Site, is_sale: bool) -> Value {
    loop {
        let order = if is_sale { site.sell(&[("A", 2)]) } else { site.hold(&[("A", 2)]) }.await.ok();
        site.catch_up().await;
        if site.sql(&format!("SELECT count(*) FROM legs WHERE reservation_id = '{}'", order["id"].as_str().unwrap()))
            == "1"
        {
            return order;
        }
        site.step(&order, if is_sale { "cancel" } else { "release" }, json!({})).await.ok();
    }
}

async fn a_move_that_is_killed_loses_nothing(database: Database) {
    let mut site = Site::open(database, &[("partitions", "2")]).await;
    site.add_many_cells().await;
    let orders = open_orders(&site, 0).await;
    for (state, partitions) in [("closed", "3"), ("loading", "4")] {
        site.node.stop(Signal::TERM);
        site.node.unset("partitions");
        let mut command = site.node.command(&["rebuild", "--partitions", partitions]);
        let mut command = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let began = Instant::now();
        while !site.has_partition_that_is(state) && command.try_wait().unwrap().is_none() {
            assert!(began.elapsed() < PATIENCE);
        }
        command.kill().and_then(|()| command.wait()).unwrap();
        site.node.restart().await;
        site.expect_orders(3, 3).await;
    }
    finish_orders(&site, orders).await;
}

#[tokio::test]
async fn the_commands_find_the_private_redis_with_or_without_a_node() {
    let mut site = Site::new(Database::Sqlite, &[]);
    site.node.unset("redis-url");
    site.run("reconcile").await.refused("has no ledger");
    // A path this long puts the socket elsewhere.
    site.node.set("data-dir", site.node.data_dir().join("deep".repeat(30)).to_str().unwrap());
    let mut site = site.stocked().await;
    site.hold(SPLIT).await.ok();
    site.run("rebuild").await.ok();
    site.node.ready().await;
    site.expect_orders(1, 0).await;
    site.node.stop(Signal::TERM);
    site.run("rebuild --partitions 2").await.ok();
    assert_eq!(site.run("reconcile").await.ok(), "Counters: 2; open reservations: 1; no damage\n");
}

/// Three holds, each with a sale and that sale's key.
async fn open_orders(site: &Site, round: usize) -> Vec<(Value, Value, String)> {
    let mut orders = Vec::new();
    for key in (0..3).map(|number| format!("{round}-{number}")) {
        orders.push((site.hold(SPLIT).await.ok(), site.sell(SPLIT).key(&key).await.ok(), key));
    }
    orders
}

/// Every order can take its next steps, and then nothing is left promised.
async fn finish_orders(site: &Site, orders: Vec<(Value, Value, String)>) {
    for (hold, sale, key) in orders {
        assert_eq!(site.sell(SPLIT).key(&key).await.ok(), sale);
        for (reservation, step) in [(&hold, "confirm"), (&hold, "cancel"), (&sale, "cancel")] {
            site.step(reservation, step, json!({})).await.ok();
        }
    }
    site.expect_orders(0, 0).await;
}
