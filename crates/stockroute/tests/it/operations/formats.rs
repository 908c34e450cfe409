//! What a release has stored opens whole, and what a later one has stored is refused.
//!
//! `tests/stored/FORMAT` has an installation for each database, as its node left it when it was killed. Those files never
//! change. A release with a new format adds its own, with `cargo test --test it -- --ignored store_an_installation`.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{Map, Value, json};
use stockroute_reservation::FORMAT;
use stockroute_testkit::{Postgres, Request, Signal, eventually, order};

use super::site::{Database, SPLIT, Site, succeed};
use crate::with;

on_both!(
    every_stored_installation_opens_whole,
    a_newer_schema_is_refused,
    a_newer_setting_stops_the_node_until_it_is_gone,
    a_newer_field_of_an_order_is_not_dropped
);

const LAST_RELEASED_FORMAT: u32 = 1;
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
    for format in 1..=LAST_RELEASED_FORMAT {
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
        site.run("reconcile").await.ok();
        assert!(!site.node.log().contains("rebuilt Redis"), "an upgrade is no loss of Redis: {}", site.node.log());
    }
}

async fn a_newer_schema_is_refused(database: Database) {
    let mut site = Site::open(database, &[]).await;
    site.node.stop(Signal::TERM);
    site.sql("INSERT INTO _sqlx_migrations SELECT 9999, description, installed_on, success, checksum, 0 FROM _sqlx_migrations LIMIT 1");
    assert!(site.node.refusal().await.contains("newer Stockroute, to version 9999"));
}

#[tokio::test]
async fn a_newer_layout_or_journal_is_refused_and_left_as_it_is() {
    let mut site = Site::open(Database::Sqlite, &[]).await;
    site.node.stop(Signal::TERM);
    let (meta, journal) = (site.keys("meta").remove(0), site.keys("journal").remove(0));
    let (newer, epoch): (_, String) = (FORMAT + 1, site.redis.run(&format!("HGET {meta} epoch")));
    let said = format!("newer Stockroute, in format {newer}");

    site.redis.run::<()>(&format!("HSET {meta} format {newer}"));
    assert!(site.node.refusal().await.contains(&said));

    site.redis.run::<()>(&format!("HSET {meta} format {FORMAT}"));
    let number: u64 = site.redis.run(&format!("HINCRBY {meta} number 1"));
    site.redis.run::<()>(&format!("XADD {journal} {number}-0 format {newer} unheard of"));
    assert!(site.node.refusal().await.contains(&said));
    assert_eq!(site.redis.run::<String>(&format!("HGET {meta} epoch")), epoch);
}

#[tokio::test]
async fn a_newer_record_stops_the_node_and_is_left_as_it_is() {
    let mut site = Site::open(Database::Sqlite, &[("partitions", "1")]).await;
    let hold = site.hold(SPLIT).await.ok();
    site.catch_up().await;
    let (records, mut redis) = (site.keys("records").remove(0), site.redis.connection().unwrap());
    let mut all = || redis::cmd("HGETALL").arg(&records).query::<Vec<(Vec<u8>, Vec<u8>)>>(&mut redis).unwrap();
    let (key, mut record) = all().remove(0);
    // The version follows the stamp and two entries' numbers. A part that this release does not know goes last.
    record[20] += 1;
    record.extend([99, 0]);
    redis::cmd("HSET").arg(&records).arg(&key).arg(&record).exec(&mut site.redis.connection().unwrap()).unwrap();

    let said = format!("newer Stockroute, in format {}", record[20]);
    let problem = site.step(&hold, "confirm", json!({})).await.refused(503, "unavailable");
    assert!(problem["detail"].as_str().unwrap().contains("newer Stockroute"), "{problem}");
    expect_stopped(&site, &said).await;
    site.node.stop(Signal::KILL);
    site.run("reconcile --repair").await.refused("newer Stockroute");
    assert_eq!(all(), [(key, record)]);
}

async fn a_newer_setting_stops_the_node_until_it_is_gone(database: Database) {
    let site = Site::open(database, &[]).await;
    site.as_role(json!({"role": "checkout"})).await;
    for table in ["warehouses", "api_keys"] {
        let store = |from: &str, to: &str| {
            let document = edited_document(database, from, to);
            site.sql(&format!(
                "BEGIN; UPDATE sequences SET value = value + 1 WHERE name = 'settings'; UPDATE {table} SET document = \
                 {document}, revision = (SELECT value FROM sequences WHERE name = 'settings'); COMMIT"
            ));
        };
        store(r#""name":"#, r#""unheard_of":1,"name":"#);
        store(r#""active":"#, r#""unheard_of":1,"active":"#);
        expect_stopped(&site, "a setting that it cannot read").await;
        assert!(site.node.log().contains("unheard_of"));

        store(r#""unheard_of":1,"#, "");
        site.hold(SPLIT).until_answered().await.ok();
    }
}

async fn a_newer_field_of_an_order_is_not_dropped(database: Database) {
    let mut site = Site::open(database, &[]).await;
    site.sell(SPLIT).await.ok();
    site.node.stop(Signal::TERM);
    let document = edited_document(database, r#""quantity":"#, r#""unheard_of":1,"quantity":"#);
    site.sql(&format!("UPDATE reservations SET document = {document}"));
    site.node.restart().await;
    let refusal = site.get("/v1/reservations").await.refused(503, "unavailable");
    assert!(refusal.to_string().contains("a newer Stockroute") && site.node.log().contains("unheard_of"), "{refusal}");
    site.node.stop(Signal::TERM);
    site.run("rebuild").await.refused("unheard_of");
}

/// SQL for the column `document`, with one text replaced by another.
fn edited_document(database: Database, from: &str, to: &str) -> String {
    let edited = format!("replace(CAST(document AS text), '{from}', '{to}')");
    if database == Database::Postgres { format!("CAST({edited} AS json)") } else { edited }
}

/// Waits until the node takes no order, and both its health and its log say why.
async fn expect_stopped(site: &Site, why: &str) {
    eventually("the node to stop serving", async || {
        let health = site.get("/readyz").await;
        (health.status == 503 && health.body.to_string().contains(why) && site.node.log().contains(why)).then_some(())
    })
    .await;
    site.hold(SPLIT).await.refused(503, "unavailable");
}

#[tokio::test]
#[ignore = "it writes the files that the other tests read, once for each format"]
async fn store_an_installation() {
    for database in [Database::Sqlite, Database::Postgres] {
        let (folder, mut site) = (stored(FORMAT, database), site(database));
        assert!(!folder.exists(), "format {FORMAT} is stored already");
        site.node.set("partitions", "3");
        site.node.set("webhook-allow", "127.0.0.0/8");
        let mut site = site.stocked().await;
        let kept = fill(&site).await;
        let redis_url = match database {
            Database::Sqlite => format!("unix://{}", site.node.data_dir().join("redis.sock").display()),
            Database::Postgres => site.redis.url(),
        };
        site.catch_up().await;
        make_keys_last(&site, &redis_url);

        let freeze = site.freeze_ledger();
        let hold = with(order(&[("A", 1), ("B", 1)]), json!({"ttl_seconds": 2, "reference": "unrelayed"}));
        for _ in 0..UNRELAYED {
            site.post("/v1/reservations", hold.clone()).await.ok();
        }
        site.kill_before_thaw(freeze);

        fs::create_dir_all(&folder).unwrap();
        let sql = if database == Database::Sqlite {
            let is_gone = async || redis::Client::open(&*redis_url).unwrap().get_connection().err();
            eventually("the private Redis has ended", is_gone).await;
            copy(&site.node.data_dir().join("redis"), &folder);
            site.sql(".dump")
        } else {
            fs::write(folder.join("dump.rdb"), site.redis.snapshot()).unwrap();
            succeed(Command::new(Postgres::program("pg_dump")).args(["--no-owner", "--inserts", &site.ledger]))
        };
        let statements = sql.lines().filter(|line| !line.is_empty() && !line.starts_with(['-', '\\']));
        fs::write(folder.join("ledger.sql"), statements.flat_map(|line| [line, "\n"]).collect::<String>()).unwrap();
        fs::write(folder.join("answers.json"), format!("{kept}\n")).unwrap();
    }
}

/// Makes one of everything that is stored. Returns a seller's key, and the answers that must stay the same.
async fn fill(site: &Site) -> Value {
    site.put(
        "/v1/zones/us",
        json!({"include": [{"country": "US"}], "exclude": [{"country": "US", "postal_codes": ["995*"]}]}),
    )
    .await
    .ok();
    let rates = json!([{"zone": "us", "transit_days": 2, "per_shipment": 700, "per_km": 0.1}]);
    let address = json!({"country": "US", "postal_code": "30303"});
    let south = json!({"address": address, "rates": rates, "daily_capacity": 5, "cutoff_time": "14:00", "time_zone": "America/New_York"});
    site.put("/v1/warehouses/south", south).await.ok();
    let products = json!([{"sku": "A", "customer_limit": 2, "weight_kg": 0.4, "tags": ["fragile"]}, {"sku": "CARD", "tracked": false}]);
    site.post("/v1/products", json!({"products": products})).await.ok();
    let count = json!({"counted_at": "now", "lines": [{"sku": "B", "on_hand": 1}, {"sku": "찻잔", "on_hand": 9}]});
    site.post("/v1/warehouses/south/counts", count).await.ok();
    let patch = |path, line| site.request("PATCH", path).json(&json!({"lines": [line]}));
    patch("/v1/warehouses/south/stock", json!({"sku": "찻잔", "safety_stock": 1, "unit_cost": 250})).await.ok();
    patch("/v1/warehouses/south/thresholds", json!({"sku": "찻잔", "low_stock_threshold": 7})).await.ok();
    site.put("/v1/warehouses/east/stock/A/spread", json!({})).await.ok();
    let webhook = site.post("/v1/webhooks", json!({"url": site.url, "types": ["stock.short"]})).await.ok();
    let webhook = format!("/v1/webhooks/{}", webhook["id"].as_str().unwrap());
    site.request("PATCH", &webhook).json(&json!({"enabled": false})).await.ok();
    let key = site.as_role(json!({"role": "seller", "seller": "kiln"})).await.key;

    let eventful = site.sell(&[("B", 1), ("찻잔", 3), ("CARD", 1)]).await.ok();
    let reject = json!({"lines": [{"sku": "B", "quantity": 1}], "reason": "broken", "out_of_stock": true});
    let pinned = json!({"lines": [{"sku": "B", "quantity": 1, "warehouse": "west"}], "confirm": true});
    let shipped = site.post("/v1/reservations", with(order(&[]), pinned)).await.ok();
    site.shipment_step(&shipped, "west", "ship", json!({"tracking": "1Z999"})).await.ok();
    site.shipment_step(&eventful, "south", "reject", reject).await.ok();
    site.step(&eventful, "cancel", json!({"lines": [{"sku": "B", "quantity": 1}]})).await.ok();
    site.shipment_step(&eventful, "south", "ship", json!({"lines": [{"sku": "찻잔", "quantity": 1}]})).await.ok();
    let sale = adas_order(site).await.ok();

    let mut paths = ["zones", "warehouses", "products", "keys", "warehouses/south/stock", "warehouses/south/movements"]
        .map(|path| format!("/v1/{path}"))
        .to_vec();
    paths.extend([eventful, shipped, sale].map(|each| format!("/v1/reservations/{}", each["id"].as_str().unwrap())));
    paths.extend(["/v1/events?warehouse=south", "/v1/warehouses/south/thresholds"].map(String::from));
    paths.push(webhook);
    let mut answers = Map::new();
    for path in paths {
        let mut answer = site.get(&path).await.ok();
        answer.as_object_mut().unwrap().retain(|field, _| !["next", "cursor", "lag"].contains(&field.as_str()));
        answers.insert(path, answer);
    }
    json!({"key": key, "answers": answers})
}

/// No setting keeps an idempotency key for as long as these files must last.
fn make_keys_last(site: &Site, redis_url: &str) {
    const UNTIL_2100: &str = "for _, id in ipairs(redis.call('HKEYS', KEYS[1])) do \
        local marker = redis.call('HGET', KEYS[1], id) \
        redis.call('HSET', KEYS[1], id, marker:sub(1, 9) .. struct.pack('>I4', 4102444801) .. marker:sub(14)) end";
    let mut redis = redis::Client::open(redis_url).unwrap().get_connection().unwrap();
    for key in redis::cmd("KEYS").arg("*:markers").query::<Vec<String>>(&mut redis).unwrap() {
        redis::cmd("EVAL").arg((UNTIL_2100, 1, key)).exec(&mut redis).unwrap();
    }
    site.sql("UPDATE operations SET expires_at = '2100-01-01T00:00:00.000000Z'");
}
