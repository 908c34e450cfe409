//! The documented tables that are views.

use serde_json::{Value, json};

use super::site::{Database, SPLIT, Site};

on_both!(
    a_step_is_stored_as_what_it_changed_and_shown_whole,
    a_query_by_reservation_position_warehouse_or_sku_is_indexed,
);

async fn a_step_is_stored_as_what_it_changed_and_shown_whole(database: Database) {
    let site = Site::open(database, &[]).await;
    let skus: Vec<_> = (0..100).map(|number| format!("찻잔-{number}")).collect();
    site.adjust("east", &skus.iter().map(|sku| (sku.as_str(), 5)).collect::<Vec<_>>()).await.ok();
    let sale = site.sell(&skus.iter().map(|sku| (sku.as_str(), 1)).collect::<Vec<_>>()).await.ok();
    let mut documents = Vec::new();
    for sku in [&skus[3], &skus[50], &skus[99]] {
        site.catch_up().await;
        documents.push(site.sql("SELECT document FROM reservations"));
        site.step(&sale, "cancel", json!({"lines": [{"sku": sku, "quantity": 1}]})).await.ok();
    }
    site.catch_up().await;
    documents.push(site.sql("SELECT document FROM reservations"));
    assert_eq!(site.sql("SELECT document FROM reservation_events ORDER BY position"), documents.join("\n"));
    let stored: usize = site.sql("SELECT sum(length(content)) FROM reservation_steps").parse().unwrap();
    assert!(stored < documents[0].len() * 11 / 10, "{stored} bytes for an order of {}", documents[0].len());
    assert_eq!(site.sql("SELECT count(*), sum(quantity), sum(cancelled) FROM shipment_lines"), "100|100|3");
}

async fn a_query_by_reservation_position_warehouse_or_sku_is_indexed(database: Database) {
    let site = Site::open(database, &[]).await;
    let id = site.sell(SPLIT).await.ok()["id"].as_str().unwrap().to_owned();
    site.catch_up().await;
    for query in [
        format!("reservation_events WHERE reservation_id = '{id}'"),
        "reservation_events WHERE position = 3".into(),
        format!("shipment_lines WHERE reservation_id = '{id}'"),
        "shipment_lines WHERE warehouse = 'east' AND status = 'confirmed'".into(),
        "shipment_lines WHERE sku = 'A'".into(),
    ] {
        assert_ne!(site.sql(&format!("SELECT count(*) FROM {query}")), "0", "{query}");
        if database == Database::Sqlite {
            let plan = site.sql(&format!("EXPLAIN QUERY PLAN SELECT * FROM {query}"));
            assert!(plan.lines().all(|step| !step.contains("SCAN") || step.contains("VIRTUAL")), "{query}: {plan}");
        } else {
            let explain = format!("SET enable_seqscan = off; EXPLAIN (FORMAT JSON) SELECT * FROM {query}");
            let plan: Value = serde_json::from_str(&site.sql(&explain)).unwrap();
            assert!(!reads_a_whole_table(&plan[0]["Plan"]), "{query}: {plan:#}");
        }
    }
}

fn reads_a_whole_table(plan: &Value) -> bool {
    let is_whole = plan["Relation Name"].is_string() && plan["Index Cond"].is_null() && plan["Recheck Cond"].is_null();
    is_whole || plan["Plans"].as_array().into_iter().flatten().any(reads_a_whole_table)
}
