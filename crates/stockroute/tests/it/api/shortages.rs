//! A refusal or an explanation gives the true reason.

use serde_json::json;
use stockroute_testkit::order;

use crate::{shop, with};

#[tokio::test]
async fn too_little_stock_names_its_cause() {
    let shop = shop().await;
    let rates = json!([{"per_shipment": 100}, {"service": "express", "per_shipment": 900}]);
    shop.put("/v1/warehouses/east", json!({"address": {"country": "US"}, "rates": rates})).await.ok();
    shop.adjust("east", &[("A", 1), ("B", 1)]).await.ok();
    let studio = json!({"seller": "kiln", "address": {"country": "US"}, "rates": [{"per_shipment": 100}]});
    shop.put("/v1/warehouses/studio", studio).await.ok();
    shop.adjust("studio", &[("VASE", 2)]).await.ok();

    for (sku, seller, service, cause) in [
        ("VASE", Some("kiln"), "express", "studio has 2, but it has no rate for express shipping"),
        ("VSAE", Some("kiln"), "standard", "No warehouse has ever had this SKU"),
        ("VASE", Some("klin"), "standard", "The seller klin has no warehouse"),
        ("VASE", None, "standard", "name it as the line's `seller`"),
        ("A", Some("kiln"), "standard", "leave out the line's `seller`"),
    ] {
        let lines = json!([{"sku": "B", "quantity": 1}, {"sku": sku, "quantity": 1, "seller": seller}]);
        let wanted = with(order(&[]), json!({"lines": lines, "service": service}));
        let problem = shop.post("/v1/reservations", wanted).await.refused(409, "insufficient_stock");
        assert!(problem["detail"].as_str().unwrap().contains(cause), "{problem}");
    }

    let problem = shop.hold(&[("A", 5), ("TYPO", 1)]).await.refused(409, "insufficient_stock");
    assert!(problem["detail"].as_str().unwrap().contains("TYPO: No warehouse has ever had"), "{problem}");

    let alone = json!({"lines": [{"sku": "VASE", "quantity": 1, "seller": "kiln"}], "service": "express"});
    let problem =
        shop.post("/v1/reservations", with(order(&[]), alone)).await.refused(422, "unserviceable_destination");
    assert!(problem["detail"].as_str().unwrap().contains("of the seller kiln has a rate for express"), "{problem}");
}

#[tokio::test]
async fn the_winner_is_explained_however_many_warehouses_are_nearer() {
    let shop = shop().await;
    for number in 0..55 {
        shop.warehouse(&format!("near-{number}"), "08817", 900, &[("A", 1)]).await;
    }
    shop.warehouse("far", "89502", 100, &[("A", 1)]).await;
    let plan = shop.post("/v1/plans", with(order(&[("A", 1)]), json!({"explain": true}))).await.ok();
    let candidates = plan["explanation"][0]["candidates"].as_array().unwrap();
    assert_eq!((&candidates[0]["warehouse"], candidates.len()), (&json!("far"), 50));
}
