//! The ledger's tables, while they are behind its log.

use futures_util::future::join_all;
use serde_json::{Value, json};
use stockroute_ledger::{Batch, Ledger};
use stockroute_model::{Entry, Position};
use stockroute_testkit::{Signal, eventually, order};

use super::site::{Database, POSTGRES, SPLIT, Site};
use crate::with;

on_both!(
    sales_need_only_the_log_and_no_rebuild_loses_them,
    redis_keeps_a_finished_order_until_the_tables_have_it,
    a_backlog_of_steps_on_old_and_new_orders_is_projected_whole,
    an_erased_customer_is_in_no_page_of_the_log,
    a_new_cell_replaces_a_row_that_redis_knew_nothing_of,
    only_a_cell_that_a_window_makes_is_added_as_new,
);

async fn until_the_tables_are_stuck(site: &Site) -> Value {
    let tables =
        async || Some(site.get("/v1/status").await.ok()["tables"].clone()).filter(|it| it["fault"].is_string());
    eventually("the status has the fault", tables).await
}

async fn sales_need_only_the_log_and_no_rebuild_loses_them(database: Database) {
    let site = Site::open(database, &[]).await;
    site.catch_up().await;
    site.break_tables();
    let sale = site.sell(SPLIT).key("kept").await.ok();
    site.step(&site.hold(SPLIT).await.ok(), "confirm", json!({})).await.ok();
    assert_eq!(site.sql("SELECT count(*) FROM reservations"), "0");

    let tables = until_the_tables_are_stuck(&site).await;
    assert!(tables["lag_entries"] == 3 && tables["lag_seconds"].as_f64() > Some(0.0), "{tables}");
    assert_eq!(site.get("/readyz").await.ok()["status"], "degraded");
    let metric = format!("stockroute_tables_lag_bytes {}", tables["lag_bytes"]);
    assert!(site.get("/metrics").await.text.lines().any(|line| line == metric));
    assert!(site.node.log().contains("broken"), "{}", site.node.log());
    for list in ["reservations", "events", "events?after=now"] {
        site.get(&format!("/v1/{list}")).await.refused(503, "unavailable");
    }

    site.redis.run::<()>("FLUSHALL");
    eventually("a rebuild is tried", async || (site.node.log().matches("broken").count() > 1).then_some(())).await;
    site.hold(SPLIT).await.refused(503, "unavailable");
    site.mend_ledger();
    let repeat = site.sell(SPLIT).key("kept").until_answered().await;
    assert!(repeat.is_replay());
    assert_eq!(repeat.ok(), sale);
    site.expect_orders(0, 2).await;
    let is_well = async || (site.get("/readyz").await.body["status"] == "ok").then_some(());
    eventually("the node is well again", is_well).await;
}

async fn redis_keeps_a_finished_order_until_the_tables_have_it(database: Database) {
    let site = Site::open(database, &[]).await;
    let sale = site.sell(&[("A", 1)]).await.ok();
    site.shipment_step(&sale, "east", "ship", json!({})).await.ok();
    site.catch_up().await;
    site.break_tables();
    let back = json!({"warehouse": "east", "restock": true, "lines": [{"sku": "A", "quantity": 1}]});
    site.step(&sale, "returns", back.clone()).await.ok();

    // Its time to be forgotten comes at once, and so does that of a key that every round of the sweeper takes.
    let finished = site.keys("finished").remove(0);
    site.redis.run::<()>(&format!("ZUNIONSTORE {finished} 1 {finished} WEIGHTS 0"));
    site.redis.run::<()>(&format!("ZADD {finished} -1 witness"));
    eventually("the sweeper has been", async || (site.size("ZCARD", "finished") < 2).then_some(())).await;
    assert_eq!(site.size("HLEN", "records"), 1);
    assert!(site.step(&sale, "returns", back).await.status >= 400);

    site.mend_ledger();
    eventually("the order is forgotten", async || (site.size("HLEN", "records") == 0).then_some(())).await;
    site.expect_orders(0, 0).await;
}

/// On PostgreSQL, this many make a window that is copied in on several connections.
async fn a_backlog_of_steps_on_old_and_new_orders_is_projected_whole(database: Database) {
    const ORDERS: u64 = 120;
    const AWKWARD: &str = r#"a \N "b", \. 찻잔'"#;
    let site = Site::open(database, &[]).await;
    let hold = async |_| site.post("/v1/reservations", with(order(SPLIT), json!({"reference": AWKWARD}))).await.ok();
    let mut holds = join_all((0..ORDERS / 2).map(hold)).await;
    site.catch_up().await;
    site.break_tables();
    site.step(&holds[0], "extend", json!({"ttl_seconds": 1_000})).await.ok();
    until_the_tables_are_stuck(&site).await;
    holds.extend(join_all((0..ORDERS / 2).map(hold)).await);
    let sales = join_all(holds.iter().map(async |hold| site.step(hold, "confirm", json!({})).await.ok())).await;

    site.mend_ledger();
    site.catch_up().await;
    let mut found = site.all("/v1/reservations?sku=B").await;
    found.retain(|order| sales.contains(order));
    assert_eq!(found.len() as u64, ORDERS);
    let told = "SELECT count(*) FROM reservation_events e JOIN reservations r ON r.id = reservation_id \
                WHERE e.version = r.version AND CAST(e.document AS text) = CAST(r.document AS text)";
    assert_eq!(site.sql(told), ORDERS.to_string());
    assert_eq!(site.sql("SELECT DISTINCT reference FROM reservations"), AWKWARD);
    let positions = "SELECT count(DISTINCT position) = count(*) AND count(*) = max(position) \
                     FROM (SELECT position FROM movements UNION ALL SELECT position FROM reservation_events) AS both_kinds";
    assert!(["t", "1"].contains(&site.sql(positions).as_str()), "the positions have a gap");
    site.expect_orders(0, ORDERS).await;
}

async fn a_new_cell_replaces_a_row_that_redis_knew_nothing_of(database: Database) {
    let site = Site::open(database, &[]).await;
    site.catch_up().await;
    site.sql(
        "INSERT INTO cells (warehouse, sku, bucket, on_hand, held, committed, safety_stock, unit_cost, version, flow, \
         backdated, updated_at) SELECT warehouse, 'BULK-7', bucket, 9, 0, 0, 0, 0, 5, 0, 0, updated_at FROM cells WHERE sku = 'A'",
    );
    site.add_many_cells().await;
    site.catch_up().await;
    assert_eq!(site.sql("SELECT count(*), sum(on_hand) FROM cells WHERE sku LIKE 'BULK-%'"), "4000|4000");
    site.expect_orders(0, 0).await;
}

/// A window that took an old cell for a new one would be written all the same, at its second try.
async fn only_a_cell_that_a_window_makes_is_added_as_new(database: Database) {
    let site = Site::open(database, &[]).await;
    site.catch_up().await;
    let second_try = "NEW.ticket <> 0 AND OLD.ticket NOT IN (0, NEW.ticket)";
    site.refuse("UPDATE ON projection", second_try);

    // A count that finds what the books say leaves its cell at version 1.
    let count = json!({"counted_at": "now", "lines": [{"sku": "A", "on_hand": 1_000}, {"sku": "C", "on_hand": 3}]});
    site.post("/v1/warehouses/east/counts", count).await.ok();
    site.sell(SPLIT).await.ok();
    site.catch_up().await;
    assert_eq!(site.sql("SELECT sku, on_hand FROM cells WHERE counted_at IS NOT NULL ORDER BY sku"), "A|1000\nC|3");
    site.expect_orders(0, 1).await;
}

async fn an_erased_customer_is_in_no_page_of_the_log(database: Database) {
    let site = Site::open(database, &[]).await;
    let sale = site.post("/v1/reservations", with(order(SPLIT), json!({"customer": "lovelace", "confirm": true})));
    site.step(&sale.await.ok(), "cancel", json!({})).await.ok();
    assert!(site.post("/v1/erasures", json!({"customer": "lovelace"})).await.ok()["erased"][0].is_string());
    assert_eq!(site.sql("SELECT count(*) FROM journal_pages"), "0");
    assert_eq!(site.sql("SELECT count(*) FROM reservation_steps WHERE content LIKE '%lovelace%'"), "0");
    assert_eq!(site.sql("SELECT type FROM reservation_events WHERE document ->> 'status' = 'cancelled'"), "cancelled");
}

#[tokio::test]
async fn a_log_that_the_tables_cannot_empty_stops_new_orders_and_no_confirm() {
    let site = Site::open(Database::Sqlite, &[("max-backlog-mib", "1")]).await;
    let skus: Vec<_> = (0..200).map(|number| format!("{number:0100}")).collect();
    site.adjust("east", &skus.iter().map(|sku| (sku.as_str(), 100_000)).collect::<Vec<_>>()).await.ok();
    let hold = site.hold(SPLIT).await.ok();
    site.break_tables();

    let wide: Vec<_> = skus.iter().map(|sku| (sku.as_str(), 1)).collect();
    let is_full = async || site.sell(&wide).await.text.contains("tables are too far behind").then_some(());
    eventually("new orders are refused", is_full).await;
    assert_eq!(site.get("/readyz").await.status, 503);
    site.step(&hold, "confirm", json!({})).await.ok();
    site.mend_ledger();
    site.hold(SPLIT).until_answered().await.ok();
    site.expect_orders(1, 1).await;
}

#[tokio::test]
async fn a_node_that_cannot_read_a_page_leaves_the_lease_for_another_to_take() {
    let site = Site::open(Database::Sqlite, &[]).await;
    site.catch_up().await;
    // The append itself spoils its page, as a projector that had read it whole a moment earlier would go on to write it.
    site.sql(
        "CREATE TABLE kept (id integer, body blob); \
         CREATE TRIGGER broken AFTER INSERT ON journal_pages BEGIN \
             INSERT INTO kept VALUES (new.id, new.body); \
             UPDATE journal_pages SET body = x'ff' WHERE id = new.id; \
         END",
    );
    site.sell(SPLIT).await.ok();
    until_the_tables_are_stuck(&site).await;
    let is_idle = async || {
        let before = site.sql("SELECT ticket, beat FROM projection");
        tokio::time::sleep(std::time::Duration::from_secs(1)).await;
        (site.sql("SELECT ticket, beat FROM projection") == before).then_some(())
    };
    eventually("the lease lies idle", is_idle).await;

    site.mend_ledger();
    site.sql("UPDATE journal_pages SET body = kept.body FROM kept WHERE kept.id = journal_pages.id");
    site.catch_up().await;
    site.expect_orders(0, 1).await;
}

#[tokio::test]
async fn tables_that_wait_for_a_lock_are_named_and_stop_no_sale_of_a_spread_cell() {
    let site = Site::open(Database::Postgres, &[]).await;
    site.put("/v1/warehouses/east/stock/A/spread", json!({"shards": 4})).await.ok();
    let lock = POSTGRES.lock(site.ledger.rsplit('/').next().unwrap(), "movements");
    site.sell(&[("B", 1)]).await.ok();
    until_the_tables_are_stuck(&site).await;
    assert_eq!(site.get("/readyz").await.ok()["status"], "degraded");
    assert!(site.node.log().contains("far behind"), "{}", site.node.log());

    // This one has to gather the shards.
    site.sell(&[("A", 600)]).await.ok();
    site.step(&site.hold(&[("A", 1)]).await.ok(), "confirm", json!({})).await.ok();
    drop(lock);
    site.catch_up().await;
    assert_eq!(site.levels("east", "A").await, [1_000, 0, 601]);
}

#[tokio::test]
async fn a_window_whose_writer_is_frozen_is_written_once_by_another_node() {
    let mut site = Site::open(Database::Postgres, &[]).await;
    site.catch_up().await;
    let lock = POSTGRES.lock(site.ledger.rsplit('/').next().unwrap(), "sequences");
    site.sell(SPLIT).await.ok();
    let waits = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    eventually("the window is nearly written", async || (site.sql(waits) == "1").then_some(())).await;
    site.node.process().signal(Signal::STOP);
    drop(lock);

    let mut other = site.other_node();
    other.restart().await;
    other.api.sell(SPLIT).await.ok();
    assert_eq!(other.api.get("/v1/reservations").until_answered().await.ok()["items"].as_array().unwrap().len(), 2);
    site.node.process().signal(Signal::CONT);
    site.sell(SPLIT).until_answered().await.ok();
    site.expect_orders(0, 3).await;
    assert_eq!(site.sql("SELECT count(*) FROM reservation_events"), "3");
}

#[tokio::test]
async fn a_released_programs_commit_is_taken_once_and_is_in_the_tables_when_it_returns() {
    let mut site = Site::open(Database::Sqlite, &[]).await;
    site.node.stop(Signal::TERM);
    let ledger = Ledger::open_file(site.ledger.as_ref()).await.unwrap();
    let (_, head) = ledger.head(0).await.unwrap();
    let position = Position { number: head.position.number + 1, link: 5 };
    let entry = Entry { position, previous_link: head.position.link, time: jiff::Timestamp::now(), changes: vec![] };
    for is_taken in [true, false] {
        let batch = Batch::new(0, head.epoch, head.position, vec![entry.clone()]).unwrap();
        assert_eq!(ledger.commit(vec![batch]).await.unwrap(), [is_taken]);
        assert_eq!(site.sql("SELECT entry FROM projected"), position.number.to_string());
    }
    assert!(ledger.has(0, position).await.unwrap() && !ledger.has(0, Position { link: 6, ..position }).await.unwrap());
}
