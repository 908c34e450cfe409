//! A store is down or full, and nodes start and stop.

use std::{fs, time::Duration};

use serde_json::json;
use stockroute_testkit::{Node, Proxy, Signal, eventually, order};

use super::site::{Database, POSTGRES, SPLIT, Site};

on_both!(
    a_dead_nodes_entries_are_relayed_by_another,
    a_backlog_of_many_pages_is_relayed_once_and_in_order,
    a_full_redis_still_releases,
    nodes_that_start_together_migrate_once,
    finished_reservations_leave_redis_and_stay_readable,
    sigterm_finishes_requests_and_relays_the_journal,
);

#[tokio::test]
async fn with_the_database_down_holds_go_on_up_to_the_backlog_and_sales_wait() {
    let (mut site, database) =
        (Site::new(Database::Postgres, &[("max-backlog-mib", "1")]), Proxy::to(POSTGRES.port).await);
    let url = site.ledger.replace(&format!(":{}/", POSTGRES.port), &format!(":{}/", database.port));
    site.node.set("database-url", &url);
    let site = site.stocked().await;
    let skus: Vec<_> = (0..200).map(|number| format!("{number:0100}")).collect();
    site.adjust("east", &skus.iter().map(|sku| (sku.as_str(), 100)).collect::<Vec<_>>()).await.ok();
    let hold = site.hold(SPLIT).await.ok();

    database.block();
    let steps = [site.step(&hold, "confirm", json!({})), site.sell(SPLIT), site.adjust("west", &[("C", 5)])];
    let steps = steps.map(|step| step.key("once"));
    for step in &steps {
        step.try_send().await.unwrap().refused(503, "unavailable");
    }
    assert_eq!(site.get("/readyz").await.ok()["status"], "degraded");
    let wide: Vec<_> = skus.iter().map(|sku| (sku.as_str(), 1)).collect();
    let mut holds = Vec::new();
    let refusal = loop {
        match site.hold(&wide).await {
            held if held.status == 201 => holds.push(held.body),
            refusal => break refusal.refused(503, "unavailable"),
        }
    };
    assert!(holds.len() > 5 && refusal["detail"].as_str().unwrap().contains("too far behind"), "{refusal}");
    site.get("/readyz").await.refused(503, "unavailable");
    site.post("/v1/plans", order(SPLIT)).await.ok();
    site.step(&holds.pop().unwrap(), "release", json!({})).await.ok();

    database.mend();
    let held = format!("SELECT held FROM cells WHERE sku = '{}'", skus[0]);
    eventually("the ledger catches up", async || (site.sql(&held) == holds.len().to_string()).then_some(())).await;
    for step in steps.iter().chain(&steps) {
        step.until_answered().await.ok();
    }
    assert_eq!(site.levels("west", "C").await, [5, 0, 0]);
    site.expect_orders(0, 2).await;
    assert_eq!(site.get("/readyz").await.ok()["status"], "ok");
}

#[tokio::test]
async fn a_product_page_needs_no_database() {
    let (mut site, database) = (Site::new(Database::Postgres, &[]), Proxy::to(POSTGRES.port).await);
    let url = site.ledger.replace(&format!(":{}/", POSTGRES.port), &format!(":{}/", database.port));
    site.node.set("database-url", &url);
    let site = site.stocked().await;
    let store =
        json!({"address": {"country": "US", "postal_code": "10012"}, "pickup": {"ready_in_hours": 2, "keep_days": 7}});
    site.put("/v1/warehouses/soho", store).await.ok();
    site.adjust("soho", &[("SOCK", 1)]).await.ok();
    let front = site.as_role(json!({"role": "storefront"})).await;

    database.block();
    let is_noticed = async || (site.get("/readyz").await.body["status"] == "degraded").then_some(());
    eventually("the node has lost its database", is_noticed).await;
    let question = "sku=SOCK&country=US&postal_code=10001";
    assert_eq!(front.get(&format!("/v1/promises?{question}")).await.ok()["items"][0]["sku"], "SOCK");
    assert_eq!(front.get(&format!("/v1/pickup?{question}")).await.ok()["items"][0]["in_stock"], true);
}

#[tokio::test]
async fn a_node_that_loses_every_race_to_commit_still_starts_and_sells() {
    let site = Site::open(Database::Postgres, &[]).await;
    site.adjust("east", &[("PLENTY", 1_000_000)]).await.ok();
    // The other node's commits are slow, so that the journal always has more, and the loser's are never accepted.
    site.sql(
        "CREATE FUNCTION race() RETURNS trigger AS $$ BEGIN \
             IF current_setting('application_name') = 'loser' THEN RETURN NULL; END IF; \
             PERFORM pg_sleep(0.3); RETURN NEW; \
         END $$ LANGUAGE plpgsql; \
         CREATE TRIGGER race BEFORE UPDATE OF entry ON partitions FOR EACH ROW EXECUTE FUNCTION race()",
    );
    let mut loser = site.other_node();
    loser.set("database-url", &format!("{}?application_name=loser", site.ledger));
    let rush = async {
        loop {
            site.hold(&[("PLENTY", 1)]).await;
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    let sale = async {
        loser.restart().await;
        loser.api.sell(SPLIT).key("once").until_answered().await.ok()
    };
    assert_eq!(tokio::select! { sale = sale => sale, never = rush => never }["status"], "confirmed");
    site.expect_orders(0, 1).await;
}

#[tokio::test]
async fn with_redis_down_the_node_lives_and_is_not_ready() {
    let mut site = Site::open(Database::Sqlite, &[]).await;
    site.redis.kill();
    site.get("/readyz").await.refused(503, "unavailable");
    site.hold(SPLIT).await.refused(503, "unavailable");
    site.get("/healthz").await.ok();

    // The rebuild cannot raise its fence.
    let freeze = site.freeze_ledger();
    site.redis.restart();
    let is_rebuilding = async || site.get("/readyz").await.text.contains("rebuilt").then_some(());
    eventually("the node says that it rebuilds", is_rebuilding).await;
    site.get("/readyz").await.refused(503, "unavailable");
    drop(freeze);
    site.node.ready().await;
    site.hold(SPLIT).await.ok();
}

async fn a_dead_nodes_entries_are_relayed_by_another(database: Database) {
    let mut site = Site::open(database, &[]).await;
    let mut other = site.other_node();
    other.restart().await;
    let freeze = site.freeze_ledger();
    site.hold(SPLIT).await.ok();
    site.kill_before_thaw(freeze);
    let events = || site.sql("SELECT type FROM reservation_events");
    assert_eq!(
        eventually("the hold is relayed", async || Some(events()).filter(|rows| !rows.is_empty())).await,
        "held"
    );
}

async fn a_backlog_of_many_pages_is_relayed_once_and_in_order(database: Database) {
    const HOLDS: usize = 20;
    let site = Site::open(database, &[]).await;
    let mut other = site.other_node();
    other.restart().await;
    let skus: Vec<_> = (0..200).map(|number| format!("{number:0100}")).collect();
    site.adjust("east", &skus.iter().map(|sku| (sku.as_str(), 100)).collect::<Vec<_>>()).await.ok();

    // Each of these holds is about 80 KB of journal.
    let freeze = site.freeze_ledger();
    let wide: Vec<_> = skus.iter().map(|sku| (sku.as_str(), 1)).collect();
    for _ in 0..HOLDS {
        site.hold(&wide).await.ok();
    }
    drop(freeze);
    site.sell(SPLIT).key("last").until_answered().await.ok();

    site.catch_up().await;
    let held = site.sql(&format!("SELECT held FROM movements WHERE sku = '{}' ORDER BY position", skus[0]));
    assert_eq!(held.lines().collect::<Vec<_>>(), (0..=HOLDS).map(|units| units.to_string()).collect::<Vec<_>>());
    site.expect_orders(0, 1).await;
}

async fn a_full_redis_still_releases(database: Database) {
    let site = Site::open(database, &[("partitions", "3")]).await;
    let hold = site.hold(SPLIT).await.ok();
    site.redis.run::<()>("CONFIG SET maxmemory 1");
    assert!(site.hold(SPLIT).await.refused(503, "unavailable")["detail"].to_string().contains("out of memory"));
    site.get("/readyz").await.refused(503, "unavailable");
    assert_eq!(site.step(&hold, "release", json!({})).await.ok()["status"], "released");
    site.expect_orders(0, 0).await;
    site.redis.run::<()>("CONFIG SET maxmemory 0");
    site.hold(SPLIT).await.ok();
}

async fn nodes_that_start_together_migrate_once(database: Database) {
    let site = Site::new(database, &[]);
    fs::create_dir(site.node.data_dir()).unwrap();
    let mut nodes = [(); 4].map(|()| site.other_node());
    nodes.iter_mut().for_each(Node::launch);
    for node in &mut nodes {
        node.ready().await;
    }
    nodes[0].api.warehouse("east", "08817", 100, &[]).await;
    for (number, node) in nodes.iter().enumerate() {
        let delivery = node.api.adjust("east", &[("A", 1)]).key(&number.to_string());
        eventually("the node knows the warehouse", async || {
            (delivery.until_answered().await.status == 200).then_some(())
        })
        .await;
    }
    assert_eq!(nodes[0].api.levels("east", "A").await, [4, 0, 0]);
    assert_eq!(site.sql("SELECT on_hand FROM cells"), "4");
}

async fn finished_reservations_leave_redis_and_stay_readable(database: Database) {
    let site = Site::open(database, &[]).await;
    let (hold, sale) = (site.hold(SPLIT).await.ok(), site.sell(&[("A", 1)]).key("sale").await.ok());
    let released = site.step(&hold, "release", json!({})).await.ok();
    let shipped = site.shipment_step(&sale, "east", "ship", json!({})).await.ok();
    assert_eq!(site.size("HLEN", "records"), 2);
    let is_tidy = || site.size("HLEN", "records") + site.size("XLEN", "journal") == 0;
    eventually("Redis has let go of them", async || is_tidy().then_some(())).await;
    assert_eq!([site.reread(&hold).await.ok(), site.reread(&sale).await.ok()], [released, shipped]);
    assert_eq!(site.sell(&[("A", 1)]).key("sale").await.ok()["id"], sale["id"]);
}

async fn sigterm_finishes_requests_and_relays_the_journal(database: Database) {
    let mut site = Site::open(database, &[]).await;
    let freeze = site.freeze_ledger();
    let sale = tokio::spawn(site.sell(SPLIT).into_future());
    eventually("the sale waits for the ledger", async || (site.size("HLEN", "records") == 1).then_some(())).await;
    site.hold(SPLIT).await.ok();
    site.node.process().signal(Signal::TERM);
    eventually("the node stops listening", async || site.get("/healthz").try_send().await.err()).await;
    drop(freeze);
    assert_eq!(sale.await.unwrap().ok()["status"], "confirmed");
    assert!(eventually("the node ends", async || site.node.process().exit_status()).await.success());
    assert_eq!(site.sql("SELECT status FROM reservations ORDER BY status"), "confirmed\nheld");
}
