use serde_json::json;

use crate::shop;

#[tokio::test]
async fn an_adjustment_spares_promised_units_unless_it_is_forced() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5), ("B", 5)]).await;
    let hold = shop.hold(&[("A", 3)]).await.ok();
    let refusal = shop.adjust("east", &[("B", 1), ("A", -1), ("A", -2)]).await.refused(409, "insufficient_stock");
    assert_eq!(refusal["shortages"], json!([{"sku": "A", "requested": 3, "available": 2}]));
    assert_eq!([shop.levels("east", "A").await, shop.levels("east", "B").await], [[5, 3, 0], [5, 0, 0]]);

    let forced = json!({"reason": "flood", "force": true, "lines": [{"sku": "A", "delta": -9}]});
    let cell = &shop.post("/v1/warehouses/east/adjustments", forced).await.ok()["items"][0];
    assert_eq!((&cell["on_hand"], &cell["short"], &cell["reservations"]), (&json!(0), &json!(3), &json!([hold["id"]])));
    assert_eq!(shop.all("/v1/warehouses/east/stock?short=true").await.len(), 1);
}

#[tokio::test]
async fn safety_stock_is_not_sold() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let configure = |line| shop.request("PATCH", "/v1/warehouses/east/stock").json(&json!({"lines": [line]}));
    configure(json!({"sku": "A", "safety_stock": 2})).await.ok();
    let cell = &configure(json!({"sku": "A", "unit_cost": 9})).await.ok()["items"][0];
    assert_eq!((&cell["on_hand"], &cell["safety_stock"], &cell["available"]), (&json!(5), &json!(2), &json!(3)));
    shop.hold(&[("A", 4)]).await.refused(409, "insufficient_stock");
    shop.hold(&[("A", 3)]).await.ok();
}

#[tokio::test]
async fn the_history_says_who_changed_what_and_why() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5), ("B", 1)]).await;
    let checkout = shop.as_role(json!({"role": "checkout"})).await;
    let wms = shop.as_role(json!({"role": "warehouse", "warehouses": ["east"]})).await;
    let hold = checkout.hold(&[("A", 2)]).await.ok();
    checkout.step(&hold, "confirm", json!({})).await.ok();
    wms.shipment_step(&hold, "east", "ship", json!({})).await.ok();

    let history = shop.all("/v1/warehouses/east/movements?sku=A&limit=3").await;
    let told = |movement: &serde_json::Value| {
        let who = movement["actor"].as_str().unwrap().split(' ').next().unwrap();
        let [reason, change, on_hand, version] =
            ["reason", "change", "on_hand", "version"].map(|field| &movement[field]);
        format!(
            "{version} {who} {reason} {}/{}/{} to {on_hand}",
            change["on_hand"], change["held"], change["committed"]
        )
    };
    let expected = [
        r#"1 admin "received" 5/0/0 to 5"#,
        r#"2 checkout "held" 0/2/0 to 5"#,
        r#"3 checkout "confirmed" 0/-2/2 to 5"#,
        r#"4 warehouse "shipped" -2/0/-2 to 3"#,
    ];
    assert_eq!(history.iter().map(told).collect::<Vec<_>>(), expected);
    assert!(history[1..].iter().all(|movement| movement["reservation"] == hold["id"]));
    assert!(
        history.is_sorted_by_key(|movement| movement["time"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap())
    );
    let newest_first = shop.all("/v1/warehouses/east/movements?sku=A&limit=3&newest_first=true").await;
    assert!(newest_first.iter().rev().eq(&history));
}

#[tokio::test]
async fn the_work_list_has_what_is_sold_until_all_of_it_is_sent() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 9)]).await;
    shop.hold(&[("A", 1)]).await.ok();
    let (first, second) = (shop.sell(&[("A", 3)]).await.ok(), shop.sell(&[("A", 1)]).await.ok());
    let listed = async |query| shop.all(&format!("/v1/warehouses/east/shipments?limit=1{query}")).await;
    assert_eq!((listed("").await.len(), listed("&status=held").await.len()), (2, 1));

    let part = json!({"lines": [{"sku": "A", "quantity": 2}], "tracking": "1Z1"});
    assert_eq!(shop.shipment_step(&first, "east", "ship", part.clone()).await.ok()["status"], "confirmed");
    shop.shipment_step(&first, "east", "ship", part).await.invalid("lines[0].quantity");
    shop.shipment_step(&second, "east", "ship", json!({})).await.ok();
    let [item] = &listed("").await[..] else { panic!("one shipment is left") };
    assert_eq!((&item["reservation"], &item["lines"][0]["shipped"]), (&first["id"], &json!(2)));

    for _ in 0..2 {
        let done = shop.shipment_step(&first, "east", "ship", json!({"tracking": "1Z2"})).await.ok();
        assert_eq!((&done["status"], &done["version"]), (&json!("fulfilled"), &json!(3)));
        assert_eq!(done["shipments"][0]["tracking"], json!(["1Z1", "1Z2"]));
    }
    assert_eq!((listed("").await.len(), listed("&status=shipped").await.len()), (0, 2));
    assert_eq!(shop.levels("east", "A").await, [5, 1, 0]);
}
