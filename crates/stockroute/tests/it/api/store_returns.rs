//! A store takes back what another of its owner's warehouses sent.

use serde_json::json;
use stockroute_testkit::{Signal, order};

use crate::{parcels, shop, with};

#[tokio::test]
async fn a_store_finds_its_owners_orders_by_reference_and_takes_returns_into_its_own_stock() {
    let mut shop = shop().await;
    shop.warehouse("depot", "08817", 100, &[("A", 5)]).await;
    shop.warehouse("store", "10001", 900, &[]).await;
    shop.as_role(json!({"role": "seller", "seller": "acme"})).await.warehouse("acme-1", "30336", 1, &[("B", 5)]).await;
    let lines = json!([{"sku": "A", "quantity": 3}, {"sku": "B", "quantity": 1, "seller": "acme"}]);
    let terms = json!({"confirm": true, "reference": "#1001", "customer": "ada", "lines": lines});
    let sale = shop.post("/v1/reservations", with(order(&[]), terms)).await.ok();
    shop.shipment_step(&sale, "depot", "ship", json!({"lines": [{"sku": "A", "quantity": 2}]})).await.ok();
    shop.shipment_step(&sale, "acme-1", "ship", json!({})).await.ok();

    let key = json!({"role": "warehouse", "warehouses": ["store"]});
    let (plain, till) =
        (shop.as_role(key.clone()).await, shop.as_role(with(key, json!({"takes_returns": true}))).await);
    shop.post("/v1/keys", json!({"name": "x", "role": "checkout", "takes_returns": true}))
        .await
        .invalid("takes_returns");
    let back =
        |sku: &str, to: &str| json!({"warehouse": to, "reason": "too small", "lines": [{"sku": sku, "quantity": 1}]});
    plain.get("/v1/reservations?reference=%231001").await.refused(403, "forbidden");
    plain.step(&sale, "returns", back("A", "store")).await.refused(404, "not_found");

    let found = &till.all("/v1/reservations?reference=%231001").await[0];
    assert_eq!((parcels(found).as_str(), found["customer"].is_null()), ("depot: 3 A", true));
    assert!(till.all("/v1/reservations?reference=%23100").await.is_empty());
    for query in ["", "sku=A", "reference=%231001&customer=ada"] {
        till.get(&format!("/v1/reservations?{query}")).await.refused(403, "forbidden");
    }
    for step in ["ship", "accept", "reject"] {
        till.shipment_step(&sale, "depot", step, json!({})).await.refused(404, "not_found");
    }
    till.step(&sale, "returns", back("A", "depot")).await.invalid("no warehouse depot");
    till.step(&sale, "returns", back("B", "store")).await.invalid("no B here");
    for _ in 0..2 {
        let returned = &till.step(&sale, "returns", back("A", "store")).key("receipt-1").await.ok()["returns"][0];
        assert_eq!([&returned["restocked_in"], &returned["reason"]], ["store", "too small"]);
    }
    assert_eq!([shop.levels("store", "A").await, shop.levels("depot", "A").await], [[1, 0, 0], [3, 0, 1]]);

    shop.node.stop(Signal::TERM);
    shop.node.restart().await;
    assert_eq!(till.get("/v1/whoami").until_answered().await.ok()["takes_returns"], true);
}
