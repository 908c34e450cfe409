//! `stockroute reconcile`.

use redis::Commands;
use serde_json::{Value, json};
use stockroute_testkit::Signal;

use super::site::{Database, SPLIT, Site, with_orders_flowing};

on_both!(
    damaged_counters_in_redis_are_found_and_mended,
    damaged_records_in_redis_are_found_and_mended,
    damage_in_the_ledger_is_found_and_mended,
    damage_that_orders_carried_into_the_ledger_is_found_and_mended,
    a_sales_lost_leg_is_found_and_mended,
    orders_that_flow_raise_no_alarm,
);

async fn damaged_counters_in_redis_are_found_and_mended(database: Database) {
    let site = Site::open(database, &[]).await;
    site.adjust("east", &[("GONE", 4), ("JUNK", 5), ("OLD", 6)]).await.ok();
    let old = counter(&site, "OLD");
    site.adjust("east", &[("OLD", 2)]).await.ok();
    set_counter(&site, "OLD", &old);
    set_counter(&site, "EXTRA", &old);
    set_counter(&site, "JUNK", b"?");
    set_on_hand(&site, "A", 1_003);
    site.redis.run::<()>(&format!("HDEL {} c:east:GONE", site.keys("counters")[0]));
    let damage = [
        "altered A: on_hand +3",
        "altered OLD: on_hand -2",
        "extra EXTRA: on_hand +6",
        "missing GONE: on_hand -4",
        "unreadable JUNK: on_hand -5",
    ];
    expect_mended(&site, &damage).await;
    site.sell(&[("A", 1_001)]).key("k").until_answered().await.refused(409, "insufficient_stock");
    site.sell(&[("GONE", 4), ("JUNK", 5), ("OLD", 8)]).key("k").until_answered().await.ok();
}

async fn damaged_records_in_redis_are_found_and_mended(database: Database) {
    let site = Site::open(database, &[]).await;
    let (records, deadlines) =
        (site.keys("meta")[0].replace("meta", "records"), site.keys("meta")[0].replace("meta", "deadlines"));
    let mut redis = site.redis.connection().unwrap();
    let mut holds = Vec::new();
    for quantity in 1..=5 {
        holds.push(site.hold(&[("A", quantity)]).await.ok());
    }
    let [gone, junk, old, endless, ended] = [0, 1, 2, 3, 4].map(|index| record_key(&holds[index]));
    let [before_sale, before_release]: [Vec<u8>; 2] = [&old, &ended].map(|key| redis.hget(&records, key).unwrap());
    site.step(&holds[4], "release", json!({})).await.ok();
    site.step(&holds[2], "confirm", json!({})).key("sale").await.ok();

    site.catch_up().await;
    let planted = [(&junk, &b"?".to_vec()), (&old, &before_sale), (&ended, &before_release)];
    let _: () = redis.hset_multiple(&records, &planted).unwrap();
    let _: () = redis.hdel(&records, gone).unwrap();
    let _: () = redis.zrem(&deadlines, endless).unwrap();
    let _: () = redis.del(site.keys("markers")).unwrap();
    let markers = format!("missing_markers: keys -{}", site.sql("SELECT count(*) FROM operations"));
    let mut damage = vec!["altered: held +3, committed -3", "extra: held +5", "missing: held -1"];
    damage.extend([&markers, "no_deadline: ", "unreadable: held -2"]);
    expect_mended(&site, &damage).await;

    assert!(site.step(&holds[2], "confirm", json!({})).key("sale").until_answered().await.is_replay());
    assert_eq!(site.size("ZCARD", "deadlines"), 3);
    for (hold, status) in holds.iter().zip(["held", "held", "confirmed", "held", "released"]) {
        assert_eq!(site.reread(hold).until_answered().await.ok()["status"], status);
    }
}

async fn damage_in_the_ledger_is_found_and_mended(database: Database) {
    let mut site = Site::open(database, &[]).await;
    site.adjust("east", &[("C", 9), ("GONE", 4)]).await.ok();
    let sale = site.sell(&[("C", 3)]).await.ok();
    site.node.stop(Signal::TERM);
    site.sql("UPDATE cells SET on_hand = 990, held = 2 WHERE sku = 'A'");
    site.sql("UPDATE cells SET safety_stock = 7 WHERE sku = 'B'");
    site.sql("DELETE FROM cells WHERE sku = 'GONE'; DELETE FROM reservations");
    let damage = [
        "extra: committed +3",
        "wrong_levels A: on_hand -10, held +2",
        "wrong_levels B: safety_stock +7",
        "wrong_levels C: committed +3",
        "wrong_levels GONE: on_hand -4",
    ];
    expect_mended(&site, &damage).await;
    site.node.restart().await;
    assert_eq!(site.reread(&sale).await.ok(), sale);
    assert_eq!([site.levels("east", "C").await, site.levels("east", "GONE").await], [[9, 0, 3], [4, 0, 0]]);
    let repairs = site.sql("SELECT sku, on_hand, version FROM movements WHERE reason = 'repair' ORDER BY sku");
    assert_eq!(repairs, "A|1000|2\nB|1000|2\nGONE|4|2");
}

async fn damage_that_orders_carried_into_the_ledger_is_found_and_mended(database: Database) {
    let site = Site::open(database, &[]).await;
    site.adjust("east", &[("COUNTED", 10)]).await.ok();
    set_on_hand(&site, "A", 1_050);
    set_on_hand(&site, "COUNTED", 15);
    site.sell(SPLIT).await.ok();
    let count = json!({"counted_at": "now", "lines": [{"sku": "COUNTED", "on_hand": 9}]});
    site.post("/v1/warehouses/east/counts", count).await.ok();
    expect_mended(&site, &["wrong_levels A: on_hand +50", "wrong_levels COUNTED: on_hand +5"]).await;
    assert_eq!(site.levels("east", "COUNTED").await, [9, 0, 0]);
    site.expect_orders(0, 1).await;
}

async fn a_sales_lost_leg_is_found_and_mended(database: Database) {
    let mut site = Site::open(database, &[("partitions", "3")]).await;
    let sale = loop {
        let sale = site.sell(&[("A", 2)]).await.ok();
        site.catch_up().await;
        if site.sql("SELECT count(*) FROM legs") == "1" {
            break sale;
        }
        site.step(&sale, "cancel", json!({})).await.ok();
    };
    site.sql("DELETE FROM legs");
    site.run("rebuild").await.ok();
    site.node.ready().await;
    expect_mended(&site, &["stray_leg: committed -2", "wrong_levels A: committed +2"]).await;
    site.shipment_step(&sale, "east", "ship", json!({})).key("k").until_answered().await.ok();
    assert_eq!(site.levels("east", "A").await, [998, 0, 0]);
}

async fn orders_that_flow_raise_no_alarm(database: Database) {
    let partitions = if database == Database::Sqlite { "4" } else { "1" };
    let site = Site::open(database, &[("partitions", partitions)]).await;
    let audits = async {
        for _ in 0..8 {
            assert!(site.run("reconcile").await.ok().ends_with("no damage\n"));
        }
    };
    with_orders_flowing(&site, audits).await;
    site.expect_orders(0, 0).await;
}

#[tokio::test]
async fn an_empty_redis_with_no_node_is_damage() {
    let mut site = Site::open(Database::Sqlite, &[]).await;
    site.node.stop(Signal::TERM);
    site.redis.run::<()>("FLUSHALL");
    assert!(site.run("reconcile --repair").await.ok().starts_with("partition 0 is empty, old or forked in Redis\n"));
    assert_eq!(site.size("HLEN", "counters"), 2);
}

/// Asserts that exactly this damage is found and fails the command, and that a repair mends it and says so.
async fn expect_mended(site: &Site, expected: &[&str]) {
    let report: Value = serde_json::from_str(&site.run("reconcile --json").await.refused("--repair")).unwrap();
    let amount = |amount: &Value| {
        let excess = amount["found"].as_i64().unwrap() - amount["expected"].as_i64().unwrap();
        format!("{} {excess:+}", amount["field"].as_str().unwrap())
    };
    let line = |damage: &Value| {
        let name: Vec<_> = [&damage["kind"], &damage["sku"]].into_iter().filter_map(Value::as_str).collect();
        let amounts: Vec<_> = damage["amounts"].as_array().unwrap().iter().map(amount).collect();
        format!("{}: {}", name.join(" "), amounts.join(", "))
    };
    let mut found: Vec<_> = report["damage"].as_array().unwrap().iter().map(line).collect();
    let mut expected = expected.to_vec();
    found.sort();
    expected.sort_unstable();
    assert_eq!(found, expected);

    assert!(site.run("reconcile --repair").await.ok().contains("mended"));
    site.run("reconcile").await.ok();
    let recorded = site.sql("SELECT report FROM maintenance WHERE action = 'repair'");
    assert_eq!(serde_json::from_str::<Vec<Value>>(&recorded).unwrap().len(), expected.len());
}

fn counter(site: &Site, sku: &str) -> Vec<u8> {
    site.redis.run(&format!("HGET {} c:east:{sku}", site.keys("counters")[0]))
}

fn set_counter(site: &Site, sku: &str, levels: &[u8]) {
    site.redis.connection().unwrap().hset(&site.keys("counters")[0], format!("c:east:{sku}"), levels).unwrap()
}

fn set_on_hand(site: &Site, sku: &str, on_hand: u32) {
    set_counter(site, sku, &[&on_hand.to_be_bytes(), &counter(site, sku)[4..]].concat());
}

fn record_key(reservation: &Value) -> Vec<u8> {
    [b"h".to_vec(), hex::decode(reservation["id"].as_str().unwrap().replace('-', "")).unwrap()].concat()
}
