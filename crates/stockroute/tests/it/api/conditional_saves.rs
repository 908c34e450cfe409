//! `If-Match` and `If-None-Match` on a `PUT`.

use futures_util::future::join_all;
use serde_json::{Value, json};
use stockroute_testkit::Reply;

use crate::{shop, supply, with};

fn tag(reply: &Reply) -> String {
    reply.headers["etag"].to_str().unwrap().into()
}

/// Each kind of resource, with a body that differs for each number.
fn resources(number: u32) -> [(&'static str, Value); 8] {
    let name = format!("Version {number}");
    let row = json!({"from": "100", "to": "199", "zones": [number.to_string()]});
    [
        ("/v1/zones/z", json!({"include": [{"center": {"lat": 40, "lon": -74}, "radius_km": number}]})),
        ("/v1/warehouses/w", json!({"name": name, "address": {"country": "us", "postal_code": "08817"}})),
        ("/v1/channels/c", json!({"name": name})),
        ("/v1/carriers/c", json!({"name": name})),
        ("/v1/rate-cards/c", json!({"unit": "kg", "breaks": [1], "prices": {"2": [number]}})),
        ("/v1/zone-charts/c", json!({"country": "US", "services": ["ground"], "rows": [row]})),
        ("/v1/products/P", json!({"sku": "P", "weight_kg": number})),
        ("/v1/warehouses/w/inbounds/PO", with(supply::lines(&[("A", number)]), json!({"expected_on": "2099-01-01"}))),
    ]
}

#[tokio::test]
async fn a_save_replaces_only_what_was_read_and_can_be_repeated() {
    let shop = shop().await;
    for (((path, first), (_, second)), (_, third)) in resources(1).into_iter().zip(resources(2)).zip(resources(3)) {
        let put = |body: &Value, header, value: &str| shop.put(path, body.clone()).header(header, value);
        put(&first, "if-match", "*").await.refused(412, "version_conflict");
        let made = put(&first, "if-none-match", "*").await;
        assert_eq!((made.status, tag(&made)), (201, tag(&shop.get(path).await)), "{path}");
        assert_eq!(put(&first, "if-none-match", "*").await.status, 200, "{path}");
        put(&second, "if-none-match", "*").await.refused(412, "version_conflict");

        let saved = put(&second, "if-match", &format!("W/{}", tag(&made))).await;
        assert_eq!((saved.status, tag(&saved)), (200, tag(&shop.get(path).await)), "{path}");
        assert_eq!(put(&second, "if-match", &tag(&made)).await.ok(), saved.body, "{path}");
        put(&third, "if-match", &tag(&made)).await.refused(412, "version_conflict");
        put(&third, "if-none-match", &tag(&saved)).await.invalid("If-None-Match");
        assert_eq!(shop.get(path).await.ok(), saved.body, "{path}");
    }
    shop.put("/v1/products/P", json!({"sku": "Q"})).await.invalid("as in the path");
}

#[tokio::test]
async fn of_many_who_save_over_one_reading_just_one_succeeds() {
    let shop = shop().await;
    for (index, (path, first)) in resources(1).into_iter().enumerate() {
        let read = tag(&shop.put(path, first).await);
        let save =
            async |number| shop.put(path, resources(number)[index].1.clone()).header("if-match", &read).await.status;
        let mut statuses = join_all((2..8).map(save)).await;
        statuses.sort_unstable();
        assert_eq!(statuses, [200, 412, 412, 412, 412, 412], "{path}");
    }
}
