//! What other systems' files do to the stock, and what the report says of them.

use serde_json::{Value, json};
use stockroute_testkit::{Api, Request, Shop};

use crate::shop;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../stockfile/tests/samples/misread");
const FIRST_STOCK: [&str; 2] = ["fern LANT-TIN 20", "fern ROPE 10M 2"];

async fn open() -> Shop {
    let shop = shop().await;
    for (id, name) in [("fern", "Fern Yard"), ("moss", "Moss Shed")] {
        shop.put(&format!("/v1/warehouses/{id}"), json!({"name": name, "address": {"country": "US"}})).await.ok();
    }
    shop.adjust("fern", &[("LANT-TIN", 20), ("ROPE 10M", 2)]).await.ok();
    shop
}

fn import(shop: &Api, query: &str, file: impl Into<Vec<u8>>) -> Request {
    shop.request("POST", &format!("/v1/stock/imports?counted_at=now&warehouse=fern&{query}")).bytes(file)
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{SAMPLES}/{name}")).unwrap()
}

fn lines(cells: &Value, figure: &str) -> Vec<String> {
    let text = |cell: &Value, field: &str| cell[field].as_str().unwrap().to_owned();
    let line = |cell: &Value| format!("{} {} {}", text(cell, "warehouse"), text(cell, "sku"), cell[figure]);
    cells.as_array().unwrap().iter().map(line).collect()
}

#[tokio::test]
async fn each_sample_makes_the_right_changes_and_says_what_it_left_out() {
    let shop = open().await;
    let cases: [(&str, &[&str], (&str, &str)); 13] = [
        ("ebay-listings.csv", &["fern LANT-TIN 4", "fern PEG-OAK 17"], ("ignored_columns", "Item number")),
        ("shopify-untracked.csv", &["fern PEG-OAK 6"], ("skipped", "does not track")),
        ("unknown-location-column.csv", &["fern HOOK-ZINC 11", "fern PEG-OAK 3"], ("warnings", "inventory_location")),
        ("formula-guarded-sku.csv", &["fern 00417 5", "fern 00418 8"], ("layout", "plain")),
        ("totals-row.csv", &["fern HOOK-ZINC 4", "fern PEG-OAK 3"], ("skipped", "totals")),
        ("nbsp-in-sku.csv", &["fern ROPE\u{A0}10M 5"], ("warnings", "differs from `ROPE 10M`")),
        ("woocommerce-german.csv", &["fern PEG-OAK 14"], ("layout", "woocommerce")),
        ("odoo.csv", &["fern PEG-OAK 14"], ("ignored_columns", "Forecasted Quantity")),
        ("square.csv", &["fern PEG-OAK 6", "moss PEG-OAK 2"], ("layout", "square")),
        ("column-per-warehouse.csv", &["fern PEG-OAK 6", "moss HOOK-ZINC 9", "moss PEG-OAK 2"], ("layout", "wide")),
        ("shopify-apostrophe.csv", &["fern 5210 6"], ("layout", "shopify-products")),
        ("amazon-fba.txt", &[], ("skipped", "Amazon")),
        (
            "unused-columns.csv",
            &["fern HOOK-ZINC 3", "fern PEG-OAK 9"],
            ("ignored_columns", r#"["Unit Cost","Safety Stock","Status"]"#),
        ),
    ];
    for (name, changes, (field, words)) in cases {
        let report = import(&shop, "dry_run=true", sample(name)).await.ok();
        assert_eq!(lines(&report["changes"], "after"), changes, "{name}");
        assert!(report[field].to_string().contains(words) && report["errors"] == json!([]), "{name}: {report}");
    }
    import(&shop, "", sample("shopify-products-no-quantity.csv")).await.invalid("inventory");
    assert_eq!(lines(&shop.all("/v1/warehouses/fern/stock").await.into(), "on_hand"), FIRST_STOCK);
}

#[tokio::test]
async fn any_file_is_read_by_naming_its_columns() {
    let shop = open().await;
    let file = "品番;倉庫;在庫数;備考\nPEG-OAK;Moss Shed;14;新\n";
    import(&shop, "", file).await.invalid("sku_column");
    let columns = [("sku_column", "品番"), ("quantity_column", "在庫数"), ("warehouse_column", "倉庫")];
    let report = import(&shop, "", file).query(&columns).await.ok();
    let used = [("品番", "sku"), ("倉庫", "warehouse"), ("在庫数", "quantity")];
    assert_eq!(report["used_columns"], json!(used.map(|(title, read_as)| json!({"title": title, "read_as": read_as}))));
    assert_eq!(report["ignored_columns"], json!(["備考"]));
    assert_eq!(shop.levels("moss", "PEG-OAK").await, [14, 0, 0]);
}

#[tokio::test]
async fn settings_are_taken_only_when_asked_for_and_a_blank_leaves_one() {
    let shop = open().await;
    let settings = async |sku| {
        let cell = shop.cell("fern", sku).await;
        ["on_hand", "safety_stock", "unit_cost"].map(|field| cell[field].as_u64().unwrap())
    };
    let both = "also=safety_stock&also=unit_cost";
    for (query, configured, expected) in [
        ("", 0, [9, 0, 0]),
        (&format!("{both}&dry_run=true"), 2, [9, 0, 0]),
        ("also=unit_cost", 2, [9, 0, 120]),
        (both, 1, [9, 2, 120]),
    ] {
        assert_eq!(import(&shop, query, sample("unused-columns.csv")).await.ok()["configured"], configured, "{query}");
        assert_eq!(settings("PEG-OAK").await, expected, "{query}");
    }
    let report = import(&shop, both, "sku,qty,safety_stock,unit_cost\nPEG-OAK,8,,130\nHOOK-ZINC,1,1,1.20\n").await.ok();
    assert_eq!(report["errors"][0]["row"], 3);
    assert_eq!([settings("PEG-OAK").await, settings("HOOK-ZINC").await], [[8, 2, 130], [3, 0, 80]]);

    // A row whose count nobody edited still brings its settings.
    let export = shop.get("/v1/stock/export").await.text.replace(",2,130,", ",4,130,");
    import(&shop, both, export).await.ok();
    assert_eq!(settings("PEG-OAK").await, [8, 4, 130]);
}

#[tokio::test]
async fn a_new_sku_that_looks_like_another_is_warned_of_but_no_other_owners_is_named() {
    let shop = open().await;
    let seller = shop.as_role(json!({"name": "Kiln", "role": "seller", "seller": "kiln"})).await;
    seller.warehouse("kiln", "28801", 100, &[]).await;
    let warned = async |api: &Api, warehouse: &str| {
        let file = "sku,qty\nlant-tin,1\nROPE10M,1\n'LANT-TIN,1\nLANT-TIN,1\nNew 1,1\nnew1,1\nLANT-TON,1\n";
        let path = format!("/v1/stock/imports?counted_at=now&dry_run=true&warehouse={warehouse}");
        let report = api.request("POST", &path).bytes(file).await.ok();
        let other =
            |note: &Value| format!("{} {}", note["row"], note["reason"].as_str().unwrap().split('`').nth(1).unwrap());
        report["warnings"].as_array().unwrap().iter().map(other).collect::<Vec<_>>()
    };
    assert_eq!(warned(&shop, "moss").await, ["2 LANT-TIN", "3 ROPE 10M", "4 LANT-TIN", "7 New 1"]);
    assert_eq!(warned(&seller, "kiln").await, ["2 'LANT-TIN", "5 'LANT-TIN", "7 New 1"]);
}
