//! Units that are damaged, being checked or set aside.

use serde_json::{Value, json};
use stockroute_testkit::{Api, Request, Shop};

use crate::{shop, supply::*, with};

async fn open() -> Shop {
    let shop = shop().await;
    open_warehouse(&shop, "east", 100).await;
    open_warehouse(&shop, "west", 900).await;
    shop
}

fn change(api: &Api, from: &str, to: &str, units: &[(&str, u32)], force: bool) -> Request {
    api.post("/v1/warehouses/east/moves", with(lines(units), json!({"from": from, "to": to, "force": force})))
}

#[tokio::test]
async fn a_move_takes_promised_units_only_by_force_and_missing_ones_never() {
    let shop = open().await;
    shop.adjust("east", &[("A", 5), ("B", 1)]).await.ok();
    shop.sell(&[("A", 2)]).await.ok();
    let first = || change(&shop, "sellable", "damaged", &[("A", 2), ("B", 1)], false).key("once");
    let moved = first().await.ok();
    let shown = |cell: &Value| ["sku", "on_hand", "available", "unsellable"].map(|field| cell[field].clone());
    let cells: Vec<_> = moved["items"].as_array().unwrap().iter().map(shown).collect();
    assert_eq!(json!(cells), json!([["A", 3, 1, {"damaged": 2}], ["B", 0, 0, {"damaged": 1}]]));
    assert_eq!(first().await.ok(), moved);

    let refusal = change(&shop, "sellable", "set_aside", &[("A", 2)], false).await.refused(409, "insufficient_stock");
    assert_eq!(refusal["shortages"], json!([{"sku": "A", "requested": 2, "available": 1}]));
    change(&shop, "sellable", "set_aside", &[("A", 4)], true).await.refused(409, "insufficient_stock");
    change(&shop, "damaged", "sellable", &[("A", 1), ("B", 2)], true).await.refused(409, "insufficient_stock");
    change(&shop, "damaged", "damaged", &[("A", 1)], false).await.invalid("to");
    let forced = change(&shop, "sellable", "set_aside", &[("A", 2)], true).await.ok()["items"][0].clone();
    assert_eq!((&forced["short"], &forced["unsellable"]), (&json!(1), &json!({"damaged": 2, "set_aside": 2})));
    change(&shop, "set_aside", "quality_control", &[("A", 2)], false).await.ok();

    let history = shop.all("/v1/warehouses/east/moves?sku=A").await;
    let history: Vec<_> = history.iter().map(|line| json!([line["state"], line["change"]])).collect();
    assert_eq!(json!(history), json!([["damaged", 2], ["set_aside", 2], ["set_aside", -2], ["quality_control", 2]]));
    assert_eq!(shop.events("type=unsellable.changed").await.len(), 5);
    shop.post("/v1/warehouses/east/deletions", json!({"skus": ["B"]})).await.refused(409, "invalid_state");
}

#[tokio::test]
async fn adjustments_counts_and_returns_take_a_state_and_leave_the_shelf_alone() {
    let shop = open().await;
    shop.adjust("east", &[("A", 5)]).await.ok();
    let adjust = |delta| {
        shop.post(
            "/v1/warehouses/east/adjustments",
            json!({"state": "damaged", "lines": [{"sku": "A", "delta": delta}]}),
        )
    };
    let count = |more, line| {
        shop.post(
            "/v1/warehouses/east/counts",
            with(json!({"state": "damaged", "lines": [with(json!({"sku": "A"}), line)]}), more),
        )
    };
    let damaged =
        |answer: Value| (answer["items"][0]["on_hand"].clone(), answer["items"][0]["unsellable"]["damaged"].clone());
    assert_eq!(damaged(adjust(3).await.ok()), (json!(5), json!(3)));
    adjust(-4).await.refused(409, "insufficient_stock");
    count(json!({}), json!({"on_hand": 1})).await.invalid("needs expected_on_hand");
    count(json!({}), json!({"on_hand": 1, "expected_on_hand": 5})).await.refused(409, "count_conflict");
    assert_eq!(
        damaged(count(json!({}), json!({"on_hand": 2, "expected_on_hand": 3})).await.ok()),
        (json!(5), json!(2))
    );

    let counted_at = jiff::Timestamp::now();
    adjust(10).await.ok();
    assert_eq!(
        damaged(count(json!({"counted_at": counted_at}), json!({"on_hand": 1})).await.ok()),
        (json!(5), json!(11))
    );
    count(json!({"counted_at": "now", "basis": "available"}), json!({"on_hand": 1})).await.invalid("basis");

    let sale = shop.sell(&[("A", 2)]).await.ok();
    shop.shipment_step(&sale, "east", "ship", json!({})).await.ok();
    let back = with(lines(&[("A", 1)]), json!({"warehouse": "west", "state": "quality_control"}));
    assert_eq!(shop.step(&sale, "returns", back).await.ok()["returns"][0]["state"], "quality_control");
    let cell = shop.cell("west", "A").await;
    assert_eq!((&cell["on_hand"], &cell["unsellable"]), (&json!(0), &json!({"quality_control": 1})));
    shop.request("DELETE", "/v1/warehouses/west").await.refused(409, "invalid_state");
}

#[tokio::test]
async fn an_export_shows_the_pools_where_there_are_any_and_imports_unchanged() {
    let shop = open().await;
    shop.adjust("east", &[("A", 5)]).await.ok();
    let export = async || shop.get("/v1/stock/export").await.text;
    assert!(export().await.lines().next().unwrap().ends_with("as_of"));
    change(&shop, "sellable", "damaged", &[("A", 2)], false).await.ok();
    expect(&shop, "east/PO-1", 5, &[("A", 7)]).await.ok();
    preorder(&shop, &[("A", 4)]).await.ok();
    let file = export().await;
    let rows: Vec<_> = file.lines().collect();
    assert!(
        rows[0].ends_with("as_of,incoming,waiting,damaged,quality_control,set_aside,backorder_limit,backorder_days")
    );
    assert!(rows[1].starts_with("east,A,3,0,3,0,") && rows[1].ends_with("Z,7,1,2,0,0,0,0"), "{file}");
    let report = shop.request("POST", "/v1/stock/imports").bytes(file).await.ok();
    assert_eq!((&report["unchanged"], &report["errors"]), (&json!(1), &json!([])), "{report}");
}
