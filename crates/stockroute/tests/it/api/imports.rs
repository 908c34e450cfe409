use futures_util::future::join_all;
use serde_json::{Value, json};
use stockroute_testkit::{Api, Request};

use super::counts::sell_and_ship;
use crate::shop;

fn import(shop: &Api, query: &str, file: &str) -> Request {
    shop.request("POST", &format!("/v1/stock/imports?{query}")).bytes(file)
}

/// `applied`, `unchanged`, `skipped` and `errors`, which with `merged` account for every row.
fn tally(report: &Value) -> [u64; 4] {
    let size = |field: &str| report[field].as_u64().unwrap_or_else(|| report[field].as_array().unwrap().len() as u64);
    let tally = ["applied", "unchanged", "skipped", "errors"].map(size);
    assert_eq!(tally.iter().sum::<u64>() + size("merged"), size("rows"), "{report}");
    tally
}

#[tokio::test]
async fn good_rows_are_applied_once_and_every_row_is_accounted_for() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5), ("B", 2)]).await;
    let file = "warehouse,sku,qty\neast,A,8\neast,B,2\neast,NEW,1\neast,C,\nnorth,A,1\neast,D,5.5\n";
    import(&shop, "", file).await.invalid("counted_at");
    let at = format!("counted_at={}", jiff::Timestamp::now());

    let preview = import(&shop, &format!("{at}&dry_run=true"), file).await.ok();
    let change = |row, sku, before: Value, after| json!({"row": row, "warehouse": "east", "sku": sku, "before": before, "after": after});
    assert_eq!(preview["changes"], json!([change(2, "A", json!(5), 8), change(4, "NEW", Value::Null, 1)]));
    assert_eq!(shop.all("/v1/warehouses/east/movements").await.len(), 2);

    let report = import(&shop, &at, file).await.ok();
    assert_eq!([tally(&preview), tally(&report)], [[2, 1, 1, 2]; 2]);
    assert_eq!([&report["skipped"][0]["row"], &report["errors"][0]["row"], &report["errors"][1]["row"]], [5, 6, 7]);
    sell_and_ship(&shop, 1).await;
    assert_eq!(tally(&import(&shop, &at, file).await.ok()), [0, 3, 1, 2]);
    assert_eq!(shop.levels("east", "A").await, [7, 0, 0]);
}

#[tokio::test]
async fn an_export_edited_in_one_row_and_imported_later_undoes_no_sale() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 100), ("B", 10), ("=SUM(1)", 3), ("007", 4)]).await;
    shop.warehouse("west", "89502", 900, &[("B", 1)]).await;
    let export = shop.get("/v1/stock/export").await.text;
    assert!(!export.contains(",=SUM"), "{export}");
    sell_and_ship(&shop, 7).await;
    shop.adjust("east", &[("B", -2)]).await.ok();

    let edited = export.replace("east,B,10,", "east,B,15,");
    let upload = async {
        sell_and_ship(&shop, 1).await;
        import(&shop, "", &edited).await.ok()
    };
    let (report, _) = tokio::join!(upload, join_all((0..20).map(|_| sell_and_ship(&shop, 1))));
    assert_eq!(tally(&report), [1, 4, 0, 0]);
    let cells = shop.all("/v1/warehouses/east/stock").await;
    let on_hand: Vec<_> =
        cells.iter().map(|cell| (cell["sku"].as_str().unwrap(), cell["on_hand"].as_u64().unwrap())).collect();
    assert_eq!(on_hand, [("007", 4), ("=SUM(1)", 3), ("A", 72), ("B", 13)]);

    let again = import(&shop, "", &export.replace("east,B,10,", "east,B,16,")).await.ok();
    assert_eq!(tally(&again), [0, 4, 1, 0]);
    assert!(again["skipped"][0]["reason"].as_str().unwrap().contains("edit a new export"));
}

#[tokio::test]
async fn a_full_snapshot_empties_what_it_leaves_out_unless_it_looks_truncated() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 1), ("B", 1), ("BLANK", 1), ("GONE", 1)]).await;
    shop.warehouse("west", "89502", 100, &[("GONE", 1)]).await;
    let query = "warehouse=east&counted_at=now&missing=zero";
    import(&shop, query, "sku,qty\nA,9\n").await.invalid("truncated");
    import(&shop, &format!("{query}&max_missing_percent=101"), "sku,qty\nA,9\n").await.invalid("max_missing_percent");
    assert_eq!(shop.levels("east", "A").await[0], 1);

    let report = import(&shop, query, "sku,qty\nA,9\nB,1\nBLANK,\n").await.ok();
    assert_eq!((tally(&report), &report["zeroed"]), ([1, 1, 1, 0], &json!(1)));
    for (warehouse, sku, on_hand) in [("east", "GONE", 0), ("east", "BLANK", 1), ("west", "GONE", 1)] {
        assert_eq!(shop.levels(warehouse, sku).await[0], on_hand);
    }
}

#[tokio::test]
async fn options_reach_the_reader() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[]).await;
    let file = b"sku;qty\nCAF\xc9;1.234\nCAF\xc9;6\n";
    let send = |options: &str| {
        shop.request("POST", &format!("/v1/stock/imports?warehouse=east&counted_at=now{options}")).bytes(file)
    };
    send("").await.invalid("encoding");
    assert_eq!(tally(&send("&encoding=windows-1252&decimal=comma&duplicates=sum").await.ok()), [1, 0, 0, 0]);
    assert_eq!(shop.levels("east", "CAFÉ").await[0], 1240);
}
