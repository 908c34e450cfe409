//! Migrating a ledger of format 1 that others use too.

use stockroute_testkit::{Lock, eventually};

use super::{
    site::{Database, Site},
    stored::stored,
};

on_both!(an_upgrade_keeps_the_rows_and_an_analysts_own_views, a_command_migrates_only_a_ledger_that_is_not_in_use);

/// Not running yet.
fn released(database: Database) -> Site {
    let site = Site::new(database, &[]);
    std::fs::create_dir(site.node.data_dir()).unwrap();
    let read = if database == Database::Sqlite { ".read" } else { "\\i" };
    site.sql(&format!("{read} '{}'", stored(1, database).join("ledger.sql").display()));
    if database == Database::Sqlite {
        site.sql("PRAGMA journal_mode = wal");
    }
    site
}

fn migrations(site: &Site) -> String {
    site.sql("SELECT count(*) FROM _sqlx_migrations")
}

async fn an_upgrade_keeps_the_rows_and_an_analysts_own_views(database: Database) {
    let mut site = released(database);
    site.sql("CREATE VIEW kept AS SELECT sku, sum(shipped) AS units FROM shipment_lines GROUP BY sku");
    if database == Database::Postgres {
        site.sql("CREATE ROLE analyst; GRANT SELECT ON reservation_events TO analyst");
        site.sql("GRANT SELECT (sku) ON shipment_lines TO analyst");
    }
    let queries = ["kept ORDER BY sku", "reservation_events ORDER BY position", "shipment_lines ORDER BY 1, 2, 3"];
    let rows = |site: &Site| queries.map(|query| site.sql(&format!("SELECT * FROM {query}")));
    let before = rows(&site);
    assert!(before.iter().all(|rows| rows.lines().count() > 2), "{before:?}");

    site.node.restart().await;
    assert_eq!(rows(&site), before);
    if database == Database::Postgres {
        assert_eq!(site.sql(&format!("SET ROLE analyst; SELECT * FROM {}", queries[1])), before[1]);
        let may_read = "SELECT has_column_privilege('analyst', 'shipment_lines', 'sku', 'SELECT'), \
                        has_table_privilege('analyst', 'shipment_lines', 'SELECT')";
        assert_eq!(site.sql(may_read), "t|f");
    }
}

async fn a_command_migrates_only_a_ledger_that_is_not_in_use(database: Database) {
    let site = released(database);
    let node = Lock::take(&mut site.client(), "BEGIN; SELECT 1 FROM partitions WHERE false");
    site.run("reconcile").await.refused("Upgrade the nodes first");
    assert_eq!(migrations(&site), "1");
    drop(node);
    eventually("the command runs", async || site.run("rebuild").await.succeeded.then_some(())).await;
    assert_ne!(migrations(&site), "1");
}

#[tokio::test]
async fn what_a_migration_cannot_keep_or_wait_for_stops_it_with_nothing_changed() {
    let mut site = released(Database::Postgres);
    let reader = Lock::take(&mut site.client(), "BEGIN; LOCK shipment_lines IN ACCESS SHARE MODE");
    assert!(site.node.refusal().await.contains("a long query or a backup"));
    drop(reader);
    site.sql("ALTER TABLE shipment_lines ENABLE ROW LEVEL SECURITY");
    assert!(site.node.refusal().await.contains("row-level security"));
    assert_eq!(migrations(&site), "1");
}
