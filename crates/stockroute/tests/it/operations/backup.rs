//! Backup and restore, with the commands of docs/operations.md.

use std::{path::PathBuf, process::Command};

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
    site.back_up().await;
    site.node.stop(Signal::TERM);
    if database == Database::Sqlite {
        std::fs::remove_dir_all(site.node.data_dir()).and_then(|()| std::fs::create_dir(site.node.data_dir())).unwrap();
    } else {
        site.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
        site.redis.restart();
    }
    site.restore().await;
    site.node.restart().await;
    assert_eq!(site.sell(SPLIT).key("sale").await.ok(), sale);
    site.expect_orders(0, 1).await;
}

async fn a_restored_ledger_is_refused_until_redis_is_discarded(database: Database) {
    let mut site = Site::open(database, &[]).await;
    site.sell(SPLIT).await.ok();
    site.back_up().await;
    let later = site.sell(SPLIT).await.ok();
    // Against the docs, the node is left running. Our own command would refuse that.
    match database {
        Database::Sqlite => drop(site.sql(&format!(".restore {}", site.folder().join("backup.db").display()))),
        Database::Postgres => site.restore().await,
    }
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
    site.back_up().await;
    site.step(&forgotten, "cancel", json!({})).await.ok();
    let confirmed = site.step(&confirmed, "confirm", json!({})).await.ok();
    let (sale, hold) = (site.sell(SPLIT).key("sale").await.ok(), site.hold(SPLIT).await.ok());
    site.adjust("west", &[("C", 7)]).key("delivery").await.ok();
    eventually("Redis forgets what is finished", async || site.keys("finished").is_empty().then_some(())).await;
    let before = site.events("").await;
    site.node.stop(Signal::TERM);

    site.restore().await;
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

#[tokio::test]
async fn backup_and_restore_overwrite_nothing_by_mistake() {
    let mut site = Site::open(Database::Sqlite, &[]).await;
    site.back_up().await;
    site.run("backup backup.db").await.refused("exists already");
    site.run("backup no/such/folder.db").await.refused("cannot write no/such/folder.db");
    site.run("restore backup.db").await.refused("stop it first");
    site.sell(SPLIT).await.ok();
    site.node.stop(Signal::TERM);

    let whole = std::fs::read(site.folder().join("backup.db")).unwrap();
    for damaged in [&whole[..whole.len() / 2], b"sku,on_hand", b""] {
        std::fs::write(site.folder().join("damaged.db"), damaged).unwrap();
        site.run("restore damaged.db").await.refused("is not a whole backup, so nothing was changed");
    }
    site.run("restore absent.db").await.refused("there is no file absent.db");
    site.node.restart().await;
    site.expect_orders(0, 1).await;

    let on_postgres = Site::new(Database::Postgres, &[]);
    on_postgres.run("backup backup.db").await.refused("use pg_dump");
    on_postgres.run("restore backup.db").await.refused("use pg_restore");
}

#[tokio::test]
async fn a_ledger_that_a_node_was_given_by_its_url_is_not_replaced_under_it() {
    let mut site = Site::new(Database::Sqlite, &[]);
    site.node.set("database-url", &format!("sqlite://{}", site.folder().join("elsewhere.db").display()));
    let mut site = site.stocked().await;
    site.back_up().await;
    site.run("restore backup.db").await.refused("elsewhere.db; stop it first");
    site.node.stop(Signal::TERM);
    site.restore().await;
}

#[tokio::test]
async fn damaged_files_of_redis_are_not_set_aside_when_they_alone_have_sales() {
    let mut site = Site::new(Database::Sqlite, &[]);
    site.node.unset("redis-url");
    let mut site = site.stocked().await;
    site.back_up().await;
    site.sell(SPLIT).await.ok();
    site.node.stop(Signal::TERM);
    site.restore().await;
    let files = std::fs::read_dir(site.node.data_dir().join("redis/appendonlydir")).unwrap();
    let file = files.map(|entry| entry.unwrap().path()).find(|path| path.extension().unwrap() == "aof").unwrap();
    let whole = std::fs::read(&file).unwrap();
    std::fs::write(&file, [whole.clone(), vec![0; 512]].concat()).unwrap();

    assert!(site.node.refusal().await.contains("redis-check-aof --fix"));
    site.run("rebuild --keep redis").await.refused("redis-check-aof --fix");
    std::fs::write(&file, whole).unwrap();
    site.run("rebuild --keep redis").await.ok();
    site.node.restart().await;
    site.expect_orders(0, 1).await;
}

impl Site {
    /// Where its commands run.
    fn folder(&self) -> PathBuf {
        self.node.data_dir().parent().unwrap().into()
    }

    pub(super) async fn back_up(&self) {
        match self.database {
            Database::Sqlite => drop(self.run("backup backup.db").await.ok()),
            Database::Postgres => self.tool("pg_dump", &["--format=custom", "--file=backup.dump", &self.ledger]).await,
        }
    }

    pub(super) async fn restore(&self) {
        let flags = ["--clean", "--if-exists", "--single-transaction", "--dbname", &self.ledger, "backup.dump"];
        match self.database {
            Database::Sqlite => drop(self.run("restore backup.db").await.ok()),
            Database::Postgres => self.tool("pg_restore", &flags).await,
        }
    }

    async fn tool(&self, name: &str, flags: &[&str]) {
        let mut command = Command::new(Postgres::program(name));
        command.args(flags).current_dir(self.folder());
        tokio::task::spawn_blocking(move || succeed(&mut command)).await.unwrap();
    }
}
