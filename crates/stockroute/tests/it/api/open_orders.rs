//! A shop moves in with the orders that its old system has sold.

use jiff::{Timestamp, ToSpan};
use serde_json::{Value, json};
use stockroute_testkit::{Api, Request, Shop, Signal, eventually, order};

use crate::{parcels, shop, with};

fn import(shop: &Api, query: &str, file: impl Into<Vec<u8>>) -> Request {
    shop.request("POST", &format!("/v1/reservations/imports?{query}")).bytes(file)
}

fn counts(report: &Value) -> [u64; 4] {
    ["imported", "skipped", "short", "failed"].map(|name| report[name].as_u64().unwrap())
}

async fn open() -> Shop {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 3), ("B", 9)]).await;
    shop.warehouse("west", "89502", 900, &[("B", 9)]).await;
    shop
}

async fn find(shop: &Api, reference: &str) -> Value {
    shop.all(&format!("/v1/reservations?reference={reference}")).await.pop().unwrap_or_default()
}

#[tokio::test]
async fn the_oldest_orders_get_the_units_and_the_newest_are_short() {
    let shop = open().await;
    let safety = json!({"lines": [{"sku": "A", "safety_stock": 2}]});
    shop.request("PATCH", "/v1/warehouses/east/stock").json(&safety).await.ok();
    let file = "reference,sku,quantity,country,postal_code,placed_at,promised_by,warehouse\n\
        new,A,2,US,10001,2026-03-03 09:00,,\n\
        old,A,2,US,10001,2026-03-01T09:00:00-05:00,2026-03-05,\n\
        middle,A,1,US,7102,2026-03-02,,\n\
        old,B,1,,,,,west\n";
    let preview = import(&shop, "dry_run=true", file).await.ok();
    assert_eq!((counts(&preview), shop.levels("east", "A").await), ([3, 0, 1, 0], [3, 0, 0]));
    let report = import(&shop, "", file).await.ok();
    assert_eq!(with(report.clone(), json!({"dry_run": true})), preview);
    assert_eq!(
        (&report["warnings"][0]["row"], &find(&shop, "middle").await["destination"]["postal_code"]),
        (&json!(4), &json!("07102"))
    );
    assert_eq!((shop.levels("east", "A").await, &shop.cell("east", "A").await["short"]), ([3, 0, 5], &json!(2)));

    let marks = async || {
        let list = shop.all("/v1/warehouses/east/shipments?limit=1").await;
        json!(list.iter().map(|item| json!([item["reference"], item["short"]])).collect::<Vec<_>>())
    };
    assert_eq!(marks().await, json!([["old", false], ["middle", false], ["new", true]]));
    shop.post("/v1/warehouses/east/counts", json!({"counted_at": "now", "lines": [{"sku": "A", "on_hand": 2}]}))
        .await
        .ok();
    assert_eq!(marks().await, json!([["old", false], ["middle", true], ["new", true]]));
    shop.adjust("east", &[("A", 3)]).await.ok();
    assert_eq!(marks().await, json!([["old", false], ["middle", false], ["new", false]]));

    let old = find(&shop, "old").await;
    assert_eq!(parcels(&old), "east: 2 A; west: 1 B");
    let facts = json!([old["created_at"], old["promised_by"], old["late"]]);
    assert_eq!(facts, json!(["2026-03-01T14:00:00Z", "2026-03-05", true]));
    // The file's warehouse is no pin.
    assert_eq!(parcels(&shop.shipment_step(&old, "west", "reject", json!({})).await.ok()), "east: 2 A, 1 B");
    assert_eq!(counts(&import(&shop, "", file).await.ok()), [0, 3, 0, 0]);

    for (query, expected) in [
        ("from=2026-03-02&newest_first=true", json!(["new", "middle"])),
        ("to=2026-03-02", json!(["old", "middle"])),
        ("from=2026-03-01T14:00:00Z&to=2026-03-02T00:00:00Z", json!(["old"])),
        ("sku=A&late=true", json!(["old"])),
    ] {
        let found = shop.all(&format!("/v1/reservations?{query}")).await;
        assert_eq!(json!(found.iter().map(|one| &one["reference"]).collect::<Vec<_>>()), expected, "{query}");
    }
    shop.get("/v1/reservations?from=yesterday").await.invalid("from");
}

#[tokio::test]
async fn a_bad_row_is_named_and_spoils_only_its_own_order() {
    let shop = open().await;
    let rows = [
        ("good,B,1,US,10001,,,", ""),
        ("half,B,1,US,10001,,,", ""),
        ("half,B,1.5,US,10001,,,", "quantity: `1.5` must be a whole number"),
        ("typo,BB,1,US,10001,,,", "no warehouse can send `BB`"),
        ("zip,B,1,US,ABCDE,,,", "postal_code"),
        ("date,B,1,US,10001,03/04/2026,,", "may be day-first or month-first"),
        ("where,B,1,US,10001,,north,", "warehouse: `north`"),
        ("how,B,1,US,10001,,,drone", "drone"),
        ("two,B,1,US,10001,,,", ""),
        ("two,A,1,US,94103,,,", "postal_code: `94103` differs"),
        (",B,1,US,10001,,,", "reference: is blank"),
        ("cellless,NEW,1,US,10001,,west,", ""),
    ];
    let header = "reference,sku,quantity,country,postal_code,placed_at,warehouse,service";
    let file = rows.iter().fold(header.to_owned(), |file, (row, _)| format!("{file}\n{row}"));
    let report = import(&shop, "", file.clone()).await.ok();
    assert_eq!((counts(&report), &report["warnings"][0]["row"]), ([2, 0, 1, 7], &json!(13)));
    let expected: Vec<_> = (2..).zip(rows).filter(|(_, (_, words))| !words.is_empty()).collect();
    assert_eq!(report["errors"].as_array().unwrap().len(), expected.len(), "{report}");
    for (error, (row, (_, words))) in report["errors"].as_array().unwrap().iter().zip(expected) {
        assert!(error["row"] == row && error["reason"].as_str().unwrap().contains(words), "{error}");
    }
    assert_eq!([shop.levels("east", "B").await, shop.levels("west", "NEW").await], [[9, 0, 1], [0, 0, 1]]);

    assert_eq!(counts(&import(&shop, "dates=day_first&time_zone=Europe/Paris", file).await.ok()), [1, 2, 0, 6]);
    assert_eq!(find(&shop, "date").await["created_at"], "2026-04-02T22:00:00Z");
    import(&shop, "", "reference,sku,country\n1,A,US").await.invalid("lacks `quantity`");
    import(&shop, "time_zone=Mars", header).await.invalid("time_zone");
}

#[tokio::test]
async fn a_mended_file_makes_no_order_twice_and_hides_no_line() {
    let shop = open().await;
    shop.as_role(json!({"role": "seller", "seller": "acme"})).await.warehouse("acme-1", "30336", 1, &[("V", 9)]).await;
    let send =
        async |rows: &str| import(&shop, "", format!("reference,sku,quantity,country,zip,state\n{rows}")).await.ok();
    let first = send("000123,B,1,US,10001,CA\nm1,B,1,US,10001,\nw4,V,1,US,10001,").await;
    let notes = |report: &Value, list: &str| report[list].to_string();
    assert!(
        notes(&first, "errors").contains("its seller") && notes(&first, "warnings").contains("subdivision"),
        "{first}"
    );

    let again = send("123,B,1,US,10001,\nm1,B,1,US,10001,\nm1,A,1,US,10001,").await;
    assert_eq!((counts(&again), &again["warnings"][0]["row"]), ([0, 1, 0, 1], &json!(4)));
    assert!(notes(&again, "errors").contains("`000123` is here already"), "{again}");
    assert_eq!(counts(&send("000123,B,1,US,10001,\n123,B,1,US,10001,").await), [1, 1, 0, 0]);
}

#[tokio::test]
async fn an_imported_order_counts_against_limits_and_capacity_and_neither_refuses_it() {
    let shop = shop().await;
    let warehouse = json!({"seller": "acme", "address": {"country": "US"}, "rates": [{}], "daily_capacity": 1});
    shop.put("/v1/warehouses/acme-1", warehouse).await.ok();
    shop.adjust("acme-1", &[("A", 9)]).await.ok();
    shop.post("/v1/products", json!({"products": [{"sku": "A", "customer_limit": 2}]})).await.ok();
    let file = "reference,sku,quantity,country,customer,seller,warehouse\n1,A,3,US,ada,acme,\n2,A,1,US,ada,,acme-1";
    assert_eq!(counts(&import(&shop, "", file).await.ok()), [2, 0, 0, 0]);
    let list = shop.all("/v1/warehouses/acme-1/shipments").await;
    assert!(list[0]["reference"] == "1" && list[0]["ships_on"].as_str() < list[1]["ships_on"].as_str(), "{list:?}");
    let more = json!({"customer": "ada", "lines": [{"sku": "A", "quantity": 1, "seller": "acme"}]});
    shop.post("/v1/reservations", with(order(&[]), more)).await.refused(409, "customer_limit");
}

#[tokio::test]
async fn a_net_figure_from_before_the_import_knew_the_orders_that_were_placed_by_then() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 0)]).await;
    let ago = |hours: i64| Timestamp::now() - hours.hours();
    let file = format!("reference,sku,quantity,country,placed_at\nknown,A,3,US,{}\nlater,A,2,US,{}", ago(3), ago(1));
    import(&shop, "", file).await.ok();
    let count = json!({"counted_at": ago(2), "basis": "available", "lines": [{"sku": "A", "on_hand": 7}]});
    shop.post("/v1/warehouses/east/counts", count).await.ok();
    assert_eq!(shop.levels("east", "A").await, [10, 0, 5]);
}

#[tokio::test]
async fn a_file_that_is_cut_short_or_sent_twice_at_once_gives_each_order_once() {
    const ORDERS: usize = 1_500;
    let mut shop = open().await;
    let row = |number| format!("R{number},B,1,US,10001\n");
    let file = "reference,sku,quantity,country,postal_code\n".to_owned() + &(0..ORDERS).map(row).collect::<String>();
    let first = import(&shop, "", file.clone());
    let sent = tokio::spawn(async move { first.try_send().await.is_ok() });
    let is_sold_out = async || (shop.post("/v1/plans", order(&[("B", 1)])).await.status == 409).then_some(());
    eventually("the first orders are in", is_sold_out).await;
    shop.node.stop(Signal::KILL);
    sent.await.unwrap();
    shop.node.restart().await;

    let (plain, watched) =
        (import(&shop, "", file.clone()), import(&shop, "", file).header("accept", "application/x-ndjson"));
    let (plain, watched) = tokio::join!(plain.until_answered(), watched.until_answered());
    let lines: Vec<Value> = watched.text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines[0]["progress"]["total"], ORDERS);
    for [imported, skipped, ..] in [counts(&plain.ok()), counts(&lines[lines.len() - 1]["answer"])] {
        assert_eq!(imported + skipped, ORDERS as u64);
    }
    assert_eq!(shop.all("/v1/reservations?limit=1000").await.len(), ORDERS);
    let (mut covered, mut listed) = (0, 0);
    for warehouse in ["east", "west"] {
        let list = shop.all(&format!("/v1/warehouses/{warehouse}/shipments?limit=1000")).await;
        assert!(list.is_sorted_by_key(|item| item["short"] == true));
        (covered, listed) = (covered + list.iter().filter(|item| item["short"] == false).count(), listed + list.len());
    }
    assert!(listed == ORDERS && covered <= 18, "{covered} of {listed}");
    let committed = async || shop.levels("east", "B").await[2] + shop.levels("west", "B").await[2];
    eventually("what was half done is undone", async || (committed().await == ORDERS as u64).then_some(())).await;
}
