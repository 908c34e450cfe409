//! Purchase orders from a file.

use serde_json::{Value, json};
use stockroute_testkit::{Api, Shop};

use crate::{shop, supply::*};

async fn open() -> Shop {
    let shop = shop().await;
    open_warehouse(&shop, "east", 100).await;
    open_warehouse(&shop, "west", 900).await;
    shop
}

async fn import(api: &Api, query: &str, file: &str) -> Value {
    api.request("POST", &format!("/v1/inbounds/imports?{query}")).bytes(file).await.ok()
}

fn counts(report: &Value) -> [u64; 3] {
    ["created", "changed", "unchanged"].map(|field| report[field].as_u64().unwrap())
}

#[tokio::test]
async fn a_file_puts_its_inbounds_and_can_be_sent_again() {
    let shop = open().await;
    let file = "PO Number;SKU;Qty;ETA;Warehouse;Supplier\nPO-1;A;4;25.03.2037;east;x\nPO-2;A;1;2037-04-01;west;y\nPO-1;A;2;25.03.2037;east;x\n";
    let tried = import(&shop, "dry_run=true", file).await;
    assert_eq!((counts(&tried), &tried["ignored_columns"]), ([2, 0, 0], &json!(["Supplier"])));
    shop.get(&inbound("east/PO-1")).await.refused(404, "not_found");
    assert_eq!(counts(&import(&shop, "", file).await), [2, 0, 0]);
    let made = shop.get(&inbound("east/PO-1")).await.ok();
    assert_eq!((&made["expected_on"], &made["lines"][0]["quantity"]), (&json!("2037-03-25"), &json!(6)));
    assert_eq!(counts(&import(&shop, "", file).await), [0, 0, 2]);

    close(&shop, "west/PO-2").await.ok();
    let later = import(&shop, "", &file.replace("2037", "2038")).await;
    assert_eq!((counts(&later), &later["errors"][0]["row"]), ([0, 1, 0], &json!(3)));
}

#[tokio::test]
async fn a_row_that_cannot_be_read_names_its_cause_and_changes_no_inbound() {
    let shop = open().await;
    let head = "inbound,sku,quantity,expected_on\nPO-1,A,1,2037-01-13\n";
    for (row, cause) in [
        ("PO-1,B,many,2037-01-13", "quantity"),
        ("PO-1,B,1,2037-01-14", "differs"),
        ("PO-2,B,1,03/04/2037", "day-first"),
        (",B,1,2037-01-13", "inbound: is blank"),
        ("PO 2,B,1,2037-01-13", "A-Z"),
        ("PO-2,B,1,000,2037-01-13", "more fields"),
    ] {
        let report = import(&shop, "warehouse=east", &format!("{head}{row}\n")).await;
        assert_eq!((counts(&report), &report["errors"][0]["row"]), ([0, 0, 0], &json!(3)), "{report}");
        assert!(report["errors"][0]["reason"].as_str().unwrap().contains(cause), "{report}");
    }
    shop.request("POST", "/v1/inbounds/imports").bytes(head).await.invalid("no `warehouse` column");
    shop.request("POST", "/v1/inbounds/imports")
        .bytes("sku,quantity\nA,1\n")
        .await
        .invalid("lacks `inbound` and `expected_on`");
    let acme = shop.as_role(json!({"role": "seller", "seller": "acme"})).await;
    let report = import(&acme, "", "po,sku,qty,eta,warehouse\nPO-1,A,1,2037-01-13,east\n").await;
    assert!(report["errors"][0]["reason"].as_str().unwrap().starts_with("warehouse"), "{report}");
    assert_eq!(
        counts(&import(&shop, "warehouse=east&dates=day_first", &format!("{head}PO-2,B,1,03/04/2037\n")).await),
        [2, 0, 0]
    );
}
