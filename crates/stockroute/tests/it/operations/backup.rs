//! Backup and restore, with the commands of docs/operations.md.

use std::process::Command;

use serde_json::json;
use stockroute_testkit::{Postgres, Signal, eventually};

use super::site::{Database, SPLIT, Site, succeed};

on_both!(
    a_backup_alone_brings_back_an_installation,
    a_restored_ledger_is_refused_until_redis_is_discarded,
    a_restored_ledger_takes_over_what_redis_kept,
);

async fn a_backup_alone_brings_back_an_installation(database: Database) {
    let mut site = Site::new(database, &[]);
    if database == Database::Sqlite {
        site.node.unset("redis-url");
    }
    let mut site = site.stocked().await;
    let sale = site.sell(SPLIT).key("sale").await.ok();
    back_up(&site);
    site.node.stop(Signal::TERM);
    if database == Database::Sqlite {
        std::fs::remove_dir_all(site.node.data_dir()).and_then(|()| std::fs::create_dir(site.node.data_dir())).unwrap();
    } else {
        site.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
        site.redis.restart();
    }
    restore(&site);
    site.node.restart().await;
    assert_eq!(site.sell(SPLIT).key("sale").await.ok(), sale);
    site.expect_orders(0, 1).await;
}

async fn a_restored_ledger_is_refused_until_redis_is_discarded(database: Database) {
    let mut site = Site::open(database, &[]).await;
    site.sell(SPLIT).await.ok();
    back_up(&site);
    let later = site.sell(SPLIT).await.ok();
    // Against the docs, the node is left running.
    restore(&site);
    let is_refused = async || site.get("/readyz").await.text.contains("restored from an older backup").then_some(());
    eventually("the node refuses", is_refused).await;
    site.hold(SPLIT).await.refused(503, "unavailable");
    for command in ["rebuild", "reconcile --repair"] {
        site.run(command).await.refused("--keep redis");
    }
    assert_eq!(site.size("HLEN", "records"), 2);

    site.run("rebuild --keep ledger").await.ok();
    site.node.ready().await;
    site.reread(&later).await.refused(404, "not_found");
    site.expect_orders(0, 1).await;
}

async fn a_restored_ledger_takes_over_what_redis_kept(database: Database) {
    let mut site = Site::open(database, &[("partitions", "3")]).await;
    let (forgotten, confirmed) = (site.sell(SPLIT).await.ok(), site.hold(SPLIT).await.ok());
    site.expect_orders(1, 1).await;
    back_up(&site);
    site.step(&forgotten, "cancel", json!({})).await.ok();
    let confirmed = site.step(&confirmed, "confirm", json!({})).await.ok();
    let (sale, hold) = (site.sell(SPLIT).key("sale").await.ok(), site.hold(SPLIT).await.ok());
    site.adjust("west", &[("C", 7)]).key("delivery").await.ok();
    eventually("Redis forgets what is finished", async || site.keys("finished").is_empty().then_some(())).await;
    let before = site.events("").await;
    site.node.stop(Signal::TERM);

    restore(&site);
    assert!(site.node.refusal().await.contains("rebuild --keep redis"));
    let said = site.run("rebuild --keep redis").await.ok();
    assert_eq!(
        said.lines().filter(|line| line.len() == 36 && !line.contains(' ')).collect::<Vec<_>>(),
        [&forgotten["id"]]
    );

    site.redis.run::<()>("FLUSHALL");
    site.node.restart().await;
    for reservation in [&confirmed, &sale, &hold] {
        assert_eq!(site.reread(reservation).await.ok(), *reservation);
    }
    assert_eq!(site.sell(SPLIT).key("sale").await.ok(), sale);
    assert!(site.adjust("west", &[("C", 7)]).key("delivery").await.is_replay());
    assert_eq!(site.levels("west", "C").await, [7, 0, 0]);
    site.expect_orders(1, 2).await;

    // The feed goes on from the backup's last event, and gives no lost event's id to another.
    let after = site.events("").await;
    let kept = before.iter().zip(&after).take_while(|(old, new)| old == new).count();
    assert!(kept > 0 && after[kept..].iter().any(|event| event["data"]["reason"] == "restore"));
    let lost = site.get("/v1/events").query(&[("after", before[kept]["id"].as_str().unwrap())]);
    lost.await.refused(409, "invalid_state");
}

fn back_up(site: &Site) {
    match site.database {
        Database::Sqlite => run(site, Command::new("sqlite3").args([&site.ledger, ".backup backup.db"])),
        Database::Postgres => {
            let flags = ["--format=custom", "--file=backup.dump", &site.ledger];
            run(site, Command::new(Postgres::program("pg_dump")).args(flags));
        }
    }
}

fn restore(site: &Site) {
    match site.database {
        Database::Sqlite => run(site, Command::new("sqlite3").args([&site.ledger, ".restore backup.db"])),
        Database::Postgres => {
            let flags = ["--clean", "--if-exists", "--single-transaction", "--dbname", &site.ledger, "backup.dump"];
            run(site, Command::new(Postgres::program("pg_restore")).args(flags));
        }
    }
}

fn run(site: &Site, command: &mut Command) {
    succeed(command.current_dir(site.node.data_dir().parent().unwrap()));
}
