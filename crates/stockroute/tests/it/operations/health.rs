//! A failure that lasts is named by `/readyz`, `/v1/status`, a metric and the log, and the node recovers by itself.

use serde_json::json;
use stockroute_testkit::{Node, Postgres, Proxy, Signal, eventually, order};

use super::site::{Database, POSTGRES, SPLIT, Site};
use crate::with;

on_both!(
    a_locked_ledger_is_named_before_any_sale_meets_it,
    a_ledger_that_refuses_sales_is_named,
    settings_that_cannot_be_refreshed_are_named,
);

/// `logged` is the log's word for it, which may say more than the public is told.
async fn expect_named(node: &Node, duty: &str, cause: &str, logged: &str) {
    let shows = async |path: &str, words: &str| {
        let what = format!("{path} says: {words}");
        eventually(&what, async || node.api.get(path).await.text.contains(words).then_some(())).await;
    };
    shows("/readyz", cause).await;
    shows("/v1/status", cause).await;
    shows("/metrics", &format!("stockroute_failing{{duty=\"{duty}\"}} 1")).await;
    eventually("the log names it", async || node.log().contains(logged).then_some(())).await;
}

async fn expect_recovery(node: &mut Node) {
    node.ready().await;
    let is_well = async || {
        let metrics = node.api.get("/metrics").await.text;
        let mut duties = metrics.lines().filter(|line| line.starts_with("stockroute_failing")).peekable();
        let status = node.api.get("/v1/status").await.ok();
        duties.peek().is_some() && duties.all(|line| line.ends_with(" 0")) && status["ledger"]["up"] == true
    };
    eventually("nothing is failing", async || is_well().await.then_some(())).await;
}

/// Holds go on and a confirm is refused with the cause. After the mending, the same confirm acts once.
async fn expect_sales_to_stop_until(site: &mut Site, cause: &str, mend: impl FnOnce(&Site)) {
    expect_named(&site.node, "ledger", cause, cause).await;
    assert_eq!(site.get("/v1/status").await.ok()["ledger"]["up"], false);
    let hold = site.hold(SPLIT).await.ok();
    let confirm = site.step(&hold, "confirm", json!({})).key("once");
    let refusal = confirm.try_send().await.unwrap().refused(503, "unavailable");
    assert!(refusal["detail"].to_string().contains(cause), "{refusal}");

    mend(site);
    expect_recovery(&mut site.node).await;
    assert_eq!(confirm.until_answered().await.ok()["status"], "confirmed");
}

async fn a_locked_ledger_is_named_before_any_sale_meets_it(database: Database) {
    let mut site = Site::open(database, &[]).await;
    let freeze = site.freeze_ledger();
    expect_sales_to_stop_until(&mut site, "is locked by another session", |_| drop(freeze)).await;
    site.expect_orders(0, 1).await;
}

async fn a_ledger_that_refuses_sales_is_named(database: Database) {
    let mut site = Site::open(database, &[]).await;
    site.refuse("INSERT ON journal_pages", "true");
    site.hold(SPLIT).await.ok();
    expect_sales_to_stop_until(&mut site, "refuses a statement", Site::mend_ledger).await;
    site.expect_orders(1, 1).await;
}

#[tokio::test]
async fn read_only_sessions_are_named_and_replaced() {
    let mut site = Site::open(Database::Postgres, &[]).await;
    let name = site.sql("SELECT current_database()");
    POSTGRES.make_read_only(&name);
    site.run("reconcile").await.refused("it is read-only, as a standby is");
    expect_sales_to_stop_until(&mut site, "is read-only", |_| POSTGRES.make_writable(&name)).await;
    site.expect_orders(0, 1).await;
    site.put("/v1/zones/west", json!({"include": [{"country": "US"}]})).until_answered().await.ok();
}

/// With the proxy that the node reaches its primary through.
async fn site_on(primary: &Postgres) -> (Site, Proxy) {
    let (mut site, address) = (Site::new(Database::Postgres, &[]), Proxy::to(primary.port).await);
    site.node.set("database-url", &format!("postgres://postgres@127.0.0.1:{}/postgres", address.port));
    (site.stocked().await, address)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_node_that_is_pointed_at_a_standby_and_back_sells_again() {
    let primary = Postgres::start(&[]);
    let (mut site, address) = site_on(&primary).await;
    let standby = primary.synchronous_standby();
    address.switch_to(standby.port);
    // The sessions on the standby stay open, as when only a name in DNS changes.
    expect_sales_to_stop_until(&mut site, "is read-only", |_| address.send_new_connections_to(primary.port)).await;
    site.expect_orders(0, 1).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_standby_that_is_promoted_has_every_sale_and_takes_more() {
    let mut primary = Postgres::start(&[]);
    let (mut site, address) = site_on(&primary).await;
    let standby = primary.synchronous_standby();
    let sale = site.sell(SPLIT).key("before").await.ok();
    primary.kill();
    address.switch_to(standby.port);
    expect_sales_to_stop_until(&mut site, "is read-only", |_| standby.promote()).await;

    site.catch_up().await;
    site.redis.run::<()>("FLUSHALL");
    assert_eq!(site.sell(SPLIT).key("before").until_answered().await.ok(), sale);
    site.expect_orders(0, 2).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_synchronous_standby_that_is_gone_is_named() {
    let primary = Postgres::start(&[]);
    let (mut site, _address) = site_on(&primary).await;
    drop(primary.synchronous_standby());
    site.hold(SPLIT).await.ok();
    let cause = "waits for a synchronous standby";
    expect_named(&site.node, "ledger", cause, cause).await;

    primary.sql("postgres", "ALTER SYSTEM RESET synchronous_standby_names");
    primary.sql("postgres", "SELECT pg_reload_conf()");
    expect_recovery(&mut site.node).await;
    site.sell(SPLIT).await.ok();
    site.expect_orders(1, 1).await;
}

#[tokio::test]
async fn a_limit_on_connections_is_named() {
    let mut site = Site::new(Database::Postgres, &[]);
    // The limit does not hold for a superuser.
    let name = site.sql("SELECT current_database()");
    site.sql(&format!("CREATE ROLE {name} LOGIN; ALTER DATABASE {name} OWNER TO {name}"));
    site.node.set("database-url", &site.ledger.replace("//postgres@", &format!("//{name}@")));
    let mut site = site.stocked().await;
    site.sql(&format!("ALTER ROLE {name} CONNECTION LIMIT 0"));
    site.sql(&format!("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = '{name}'"));
    let cause = "has no connection to spare";
    expect_named(&site.node, "ledger", cause, cause).await;

    site.sql(&format!("ALTER ROLE {name} CONNECTION LIMIT -1"));
    expect_recovery(&mut site.node).await;
    site.sell(SPLIT).await.ok();
}

async fn settings_that_cannot_be_refreshed_are_named(database: Database) {
    let mut site = Site::open(database, &[]).await;
    let mut other = site.other_node();
    other.restart().await;
    let key = site.post("/v1/keys", json!({"name": "till", "role": "checkout"})).await.ok();
    let till = other.api.with_key(key["key"].as_str().unwrap());
    eventually("the other node knows the key", async || (till.hold(SPLIT).await.status == 201).then_some(())).await;

    // It must not be frozen while it has the lock itself.
    let freeze = site.freeze_ledger();
    other.process().signal(Signal::STOP);
    drop(freeze);
    site.request("DELETE", &format!("/v1/keys/{}", key["id"].as_str().unwrap())).until_answered().await.ok();
    site.node.stop(Signal::TERM);
    site.sql("ALTER TABLE api_keys RENAME TO hidden");
    other.process().signal(Signal::CONT);
    let cause = "the settings in use are not those in the ledger";
    expect_named(&other, "settings", cause, cause).await;

    site.sql("ALTER TABLE hidden RENAME TO api_keys");
    expect_recovery(&mut other).await;
    assert_eq!(till.hold(SPLIT).await.status, 401);
}

#[tokio::test]
async fn a_time_zone_that_the_host_lacks_keeps_its_warehouse_and_one_that_nobody_has_is_named() {
    let mut site = Site::open(Database::Sqlite, &[]).await;
    let warehouse = json!({"address": {"country": "US"}, "time_zone": "US/Eastern"});
    site.put("/v1/warehouses/legacy", warehouse.clone()).await.ok();

    // A host whose database has one zone, and not that one.
    let zones = tempfile::tempdir().unwrap();
    std::fs::copy("/usr/share/zoneinfo/UTC", zones.path().join("UTC")).unwrap();
    site.node.settings.push(("TZDIR".into(), zones.path().display().to_string()));
    site.node.restart().await;
    assert_eq!(site.get("/v1/warehouses/legacy").await.ok()["time_zone"], "US/Eastern");

    site.node.stop(Signal::TERM);
    site.sql("UPDATE warehouses SET document = replace(document, 'US/Eastern', 'Mars/Olympus')");
    site.node.launch();
    eventually("the node listens", async || site.get("/healthz").try_send().await.ok()).await;
    expect_named(&site.node, "settings", "the warehouse legacy is left out", "Mars/Olympus").await;
    site.put("/v1/warehouses/legacy", warehouse).await.ok();
    expect_recovery(&mut site.node).await;
}

#[tokio::test]
async fn a_stored_range_with_a_dash_still_opens_and_is_flagged() {
    let mut site = Site::open(Database::Sqlite, &[]).await;
    let zone = json!({"include": [{"country": "KE", "postal_codes": ["80100...80499"]}]});
    site.put("/v1/zones/coast", zone.clone()).await.ok();
    site.put("/v1/warehouses/port", json!({"address": {"country": "KE"}, "rates": [{"zone": zone}]})).await.ok();
    site.node.stop(Signal::TERM);
    for table in ["zones", "warehouses"] {
        site.sql(&format!("UPDATE {table} SET document = replace(document, '0...8', '0-8')"));
    }
    site.node.restart().await;

    assert!(site.node.log().contains("coast has a postal rule"), "{}", site.node.log());
    assert_eq!(site.all("/v1/zones").await[0]["warnings"][0]["code"], "doubtful_postal_rule");
    for path in ["/v1/zones/coast", "/v1/warehouses/port"] {
        let stored = site.get(path).await.ok();
        assert!(stored["warnings"][0]["detail"].as_str().unwrap().contains("LOW...HIGH"), "{stored}");
        assert_eq!(site.put(path, stored.clone()).await.ok(), stored);
    }
}

#[tokio::test]
async fn a_redis_that_refuses_holds_is_named() {
    let mut site = Site::open(Database::Sqlite, &[]).await;
    for (harm, cause, cure) in [
        ("CONFIG SET maxmemory 1", "Redis is out of memory", "CONFIG SET maxmemory 0"),
        ("ACL SETUSER default -time", "its ACL must allow", "ACL SETUSER default +time"),
        ("CONFIG SET min-replicas-to-write 1", "it has too few replicas", "CONFIG SET min-replicas-to-write 0"),
    ] {
        site.redis.run::<()>(harm);
        expect_named(&site.node, "holds", cause, cause).await;
        site.hold(SPLIT).await.refused(503, "unavailable");
        site.redis.run::<()>(cure);
        expect_recovery(&mut site.node).await;
        site.hold(SPLIT).await.ok();
    }
    site.expect_orders(3, 0).await;
}

#[tokio::test]
async fn a_right_that_only_a_real_hold_needs_is_named_when_it_is_taken_away() {
    let mut site = Site::open(Database::Sqlite, &[]).await;
    site.redis.run::<()>("ACL SETUSER default -xadd");
    site.hold(SPLIT).await.refused(503, "unavailable");
    let cause = "its ACL must allow this user XADD";
    expect_named(&site.node, "rights", cause, cause).await;

    site.redis.run::<()>("ACL SETUSER default +xadd");
    expect_recovery(&mut site.node).await;
    site.hold(SPLIT).await.ok();
    site.expect_orders(1, 0).await;
}

#[tokio::test]
async fn a_sweep_that_fails_is_named_and_its_holds_end_when_it_works_again() {
    let mut site = Site::open(Database::Sqlite, &[]).await;
    site.redis.run::<()>("ACL SETUSER default -zrange");
    site.post("/v1/reservations", with(order(SPLIT), json!({"ttl_seconds": 1}))).await.ok();
    let cause = "holds that are due cannot be ended";
    expect_named(&site.node, "expiry", cause, cause).await;

    site.redis.run::<()>("ACL SETUSER default +zrange");
    expect_recovery(&mut site.node).await;
    eventually("the hold has ended", async || (site.levels("east", "A").await[1] == 0).then_some(())).await;
}

#[tokio::test]
async fn retention_that_fails_is_named_and_tried_again() {
    let mut site = Site::open(Database::Sqlite, &[]).await;
    site.catch_up().await;
    site.node.stop(Signal::TERM);
    site.sql("UPDATE movements SET recorded_at = '2020-01-01T00:00:00.000000Z'");
    site.refuse("DELETE ON movements", "true");
    site.node.set("retention-days", "30");
    site.node.restart().await;
    let cause = "old history cannot be deleted";
    expect_named(&site.node, "retention", cause, cause).await;

    site.mend_ledger();
    expect_recovery(&mut site.node).await;
    assert_eq!(site.events("type=stock.changed").await.len(), 1);
}
