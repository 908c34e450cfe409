//! What a later release has stored is refused, and left as it is.

use serde_json::json;
use stockroute_reservation::FORMAT;
use stockroute_testkit::{Signal, eventually};

use super::site::{Database, SPLIT, Site};

on_both!(
    a_newer_schema_is_refused,
    a_newer_setting_stops_the_node_until_it_is_gone,
    a_newer_field_of_an_order_is_not_dropped
);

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
