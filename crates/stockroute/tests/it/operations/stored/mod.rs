//! What a release has stored opens whole.
//!
//! `tests/stored/FORMAT` has an installation for each database, as its node left it when it was killed. Those files never
//! change. A release with a new format adds its own, with `cargo test --test it -- --ignored store_an_installation`.

mod making;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{Value, json};
use stockroute_testkit::{Request, eventually, order};

use super::site::{Database, SPLIT, Site, succeed};
use crate::{
    supply::{becomes, receive},
    with,
};

on_both!(every_stored_installation_opens_whole);

const NEWEST_STORED_FORMAT: u32 = 2;
/// Holds that only the journal has, each of one `A` and one `B`.
const UNRELAYED: u64 = 3;

pub(super) fn stored(format: u32, database: Database) -> PathBuf {
    let name = if database == Database::Sqlite { "sqlite" } else { "postgres" };
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/stored/{format}/{name}"))
}

/// The SQLite one is a data folder with a private Redis.
fn site(database: Database) -> Site {
    let mut site = Site::new(database, &[]);
    if database == Database::Sqlite {
        site.node.unset("redis-url");
    }
    site
}

fn adas_order(site: &Site) -> Request {
    let terms = json!({"customer": "ada", "reference": "order-1", "confirm": true});
    site.post("/v1/reservations", with(order(SPLIT), terms)).key("kept")
}

fn copy(from: &Path, to: &Path) {
    succeed(Command::new("cp").arg("-R").arg(from).arg(to));
}

/// A later release may add fields.
fn has_all_of(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(field, then)| now.get(field).is_some_and(|now| has_all_of(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| has_all_of(now, then))
        }
        _ => now == then,
    }
}

async fn every_stored_installation_opens_whole(database: Database) {
    for format in 1..=NEWEST_STORED_FORMAT {
        let (folder, mut site) = (stored(format, database), site(database));
        if database == Database::Sqlite {
            fs::create_dir(site.node.data_dir()).unwrap();
            copy(&folder.join("redis"), &site.node.data_dir());
        } else {
            site.redis.restore(&fs::read(folder.join("dump.rdb")).unwrap());
        }
        let read = if database == Database::Sqlite { ".read" } else { "\\i" };
        site.sql(&format!("{read} '{}'", folder.join("ledger.sql").display()));
        site.node.restart().await;

        let kept: Value = serde_json::from_slice(&fs::read(folder.join("answers.json")).unwrap()).unwrap();
        for (path, then) in kept["answers"].as_object().unwrap() {
            let now = site.get(path).await.ok();
            assert!(has_all_of(&now, then), "{path} gave {then:#} and now gives {now:#}");
        }
        assert_eq!(site.with_key(kept["key"].as_str().unwrap()).get("/v1/whoami").await.ok()["seller"], "kiln");
        let sale = adas_order(&site).await;
        assert!(sale.is_replay());
        site.post("/v1/reservations", with(order(&[("A", 1)]), json!({"customer": "ada"})))
            .await
            .refused(409, "customer_limit");

        let expired = async || site.all("/v1/reservations?status=expired&reference=unrelayed").await.len() as u64;
        eventually("the journal's holds have ended", async || (expired().await == UNRELAYED).then_some(())).await;
        site.shipment_step(&sale.ok(), "west", "ship", json!({})).await.ok();
        for (warehouse, sku, levels) in [("east", "A", [1_000, 0, 2]), ("west", "B", [998, 0, 0])] {
            eventually("the levels are right", async || (site.levels(warehouse, sku).await == levels).then_some(()))
                .await;
        }
        if format >= 2 {
            go_on_with_format_2(&site).await;
        }
        site.run("reconcile").await.ok();
        assert!(!site.node.log().contains("rebuilt Redis"), "an upgrade is no loss of Redis: {}", site.node.log());
    }
}

/// The rest has been kept too: the log, a quota, the debts, the card that weighs a shipment and a deleted cell's version.
async fn go_on_with_format_2(site: &Site) {
    let find = async |reference: &str| site.all(&format!("/v1/reservations?reference={reference}")).await.remove(0);
    assert_eq!(find("logged").await["status"], "confirmed");
    assert_eq!(site.get("/v1/sellers/kiln").await.ok()["quotas"]["cells"]["limit"], 77);

    assert_eq!(site.adjust("north", &[("LATER", 1)]).await.ok()["items"][0]["available"], 0);
    becomes(site, &find("backordered").await, "north: 1 LATER").await;
    receive(site, "north/PO-1", &[]).await.ok();
    becomes(site, &find("preordered").await, "north: 3 NEW").await;

    let lighter = json!({"lines": [{"sku": "BOOK", "quantity": 1}]});
    assert_eq!(site.step(&find("weighed").await, "cancel", lighter).await.ok()["shipments"][0]["shipping_cost"], 120);

    site.adjust("north", &[("GONE", 1)]).await.ok();
    assert_eq!(site.cell("north", "GONE").await["version"], 2);
}
