use serde_json::json;
use stockroute_testkit::order;

use crate::{shop, with};

#[tokio::test]
async fn an_erased_customer_is_in_no_answer_and_the_stock_is_as_it_was() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 10)]).await;
    shop.warehouse("west", "89502", 100, &[("B", 10)]).await;
    let hold = async |customer: &str, postal_code: &str| {
        let destination = json!({"country": "US", "postal_code": postal_code});
        let who = json!({"customer": customer, "reference": format!("{customer}-order"), "destination": destination});
        shop.post("/v1/reservations", with(order(&[("A", 1), ("B", 1)]), who)).await.ok()
    };
    let (shipped, released) = (hold("lovelace", "94103").await, hold("lovelace", "94103").await);
    let (open, anothers) = (hold("lovelace", "60601").await, hold("babbage", "30303").await);
    shop.step(&shipped, "confirm", json!({})).await.ok();
    for warehouse in ["east", "west"] {
        shop.shipment_step(&shipped, warehouse, "ship", json!({"tracking": "1Z-lovelace"})).await.ok();
    }
    shop.step(&released, "release", json!({})).await.ok();

    let erase = || shop.post("/v1/erasures", json!({"customer": "lovelace"}));
    let first = erase().key("once").await.ok();
    assert_eq!(first, json!({"erased": [shipped["id"], released["id"]], "open": [open["id"]], "more": false}));
    assert_eq!(erase().key("once").await.ok(), first);
    assert_eq!(shop.reread(&open).await.ok()["customer"], "lovelace");
    shop.step(&open, "release", json!({})).await.ok();
    assert_eq!(erase().await.ok()["erased"], json!([open["id"]]));

    shop.step(&released, "confirm", json!({"reacquire": true})).await.refused(409, "invalid_state");
    let back = json!({"warehouse": "east", "lines": [{"sku": "A", "quantity": 1}], "restock": true});
    assert_eq!(shop.step(&shipped, "returns", back).await.ok()["destination"]["precision"], "country");
    let shown = json!([shop.events("").await, shop.all("/v1/reservations").await]).to_string();
    assert!(["lovelace", "\"94103\"", "\"60601\""].iter().all(|trace| !shown.contains(trace)), "{shown}");
    assert_eq!(shop.reread(&anothers).await.ok(), anothers);
    assert_eq!([shop.levels("east", "A").await, shop.levels("west", "B").await], [[10, 1, 0], [9, 1, 0]]);

    shop.post("/v1/erasures", json!({})).await.invalid("just one");
    shop.post("/v1/erasures", json!({"customer": "a", "reference": "b"})).await.invalid("just one");
}
