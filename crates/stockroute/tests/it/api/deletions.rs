//! Deleting cells.

use serde_json::{Value, json};
use stockroute_testkit::{Api, Request, eventually};

use super::counts::moment;
use crate::{PROGRAM, shop};

fn delete(api: &Api, skus: &[&str]) -> Request {
    api.post("/v1/warehouses/east/deletions", json!({"skus": skus}))
}

fn column(items: &[Value], field: &str) -> Vec<Value> {
    items.iter().map(|item| item[field].clone()).collect()
}

#[tokio::test]
async fn only_empty_cells_are_deleted_all_or_none_and_their_history_stays() {
    let shop = shop().await;
    let other = shop.second_node(PROGRAM).await;
    shop.warehouse("east", "08817", 100, &[("A", 2), ("B", 1)]).await;
    shop.hold(&[("B", 1)]).await.ok();
    shop.post(
        "/v1/warehouses/east/adjustments",
        json!({"force": true, "lines": [{"sku": "A", "delta": -2}, {"sku": "B", "delta": -1}]}),
    )
    .await
    .ok();

    let refusal = delete(&shop, &["A", "B"]).await.refused(409, "invalid_state");
    assert!(refusal.to_string().contains("B has 0 on hand, 1 held"), "{refusal}");
    delete(&shop, &["A", "A"]).await.invalid("A stands twice");
    assert_eq!(shop.all("/v1/warehouses/east/stock").await.len(), 2);

    for is_replay in [false, true] {
        let reply = delete(&shop, &["A", "NEVER"]).key("once").await;
        assert_eq!(reply.is_replay(), is_replay);
        assert_eq!(column(reply.ok()["items"].as_array().unwrap(), "result"), ["applied", "unchanged"]);
    }
    assert_eq!(column(&shop.all("/v1/warehouses/east/stock").await, "sku"), ["B"]);
    eventually("the other node forgets it", async || {
        (other.api.all("/v1/availability").await.len() == 1).then_some(())
    })
    .await;

    assert_eq!(shop.adjust("east", &[("A", 4)]).await.ok()["items"][0]["version"], 3);
    let history = shop.all("/v1/warehouses/east/movements?sku=A").await;
    assert_eq!(column(&history, "reason"), ["received", "adjusted", "deleted", "received"]);
    assert_eq!(column(&history, "version"), [1, 2, 0, 3]);
    assert_eq!(shop.cell("east", "A").await["version"], 3);
}

#[tokio::test]
async fn a_change_from_before_a_deletion_brings_nothing_back() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let (export, before) = (shop.get("/v1/stock/export").await.text, moment().await);
    let late = |delta: i32| {
        let lines = json!([{"sku": "A", "delta": delta}]);
        shop.post("/v1/warehouses/east/adjustments", json!({"occurred_at": before, "lines": lines}))
    };
    late(-5).key("loss").await.ok();
    delete(&shop, &["A"]).await.ok();
    assert!(late(-5).key("loss").await.is_replay());
    late(2).await.invalid("A was deleted after");

    let report = shop.request("POST", "/v1/stock/imports").bytes(export).await.ok();
    assert_eq!(report["skipped"].as_array().unwrap().len(), 1, "{report}");
    let count = |time: Value| {
        shop.post("/v1/warehouses/east/counts", json!({"counted_at": time, "lines": [{"sku": "A", "on_hand": 5}]}))
    };
    count(json!(before)).await.invalid("A was deleted after");
    assert_eq!(shop.cell("east", "A").await, Value::Null);
    count(json!("now")).await.ok();
    assert_eq!(shop.levels("east", "A").await, [5, 0, 0]);
}

#[tokio::test]
async fn a_cell_with_shards_is_not_deleted() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 100)]).await;
    shop.put("/v1/warehouses/east/stock/A/spread", json!({"shards": 2})).await.ok();
    shop.adjust("east", &[("A", -100)]).await.ok();
    assert!(delete(&shop, &["A"]).await.refused(409, "invalid_state").to_string().contains("has shards"));
}
