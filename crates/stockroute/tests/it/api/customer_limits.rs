use futures_util::future::join_all;
use serde_json::{Value, json};
use stockroute_testkit::{Api, Request, Shop, order};

use crate::{PROGRAM, shop, with};

/// Each customer may have 2 `A`, which two warehouses stock, and 1 `CARD`, which is untracked.
async fn limited_shop() -> Shop {
    limit(shop().await).await
}

async fn limit(shop: Shop) -> Shop {
    shop.warehouse("east", "08817", 100, &[("A", 1), ("B", 100)]).await;
    shop.warehouse("west", "89502", 200, &[("A", 100)]).await;
    let products = json!([{"sku": "A", "customer_limit": 2}, {"sku": "CARD", "customer_limit": 1, "tracked": false}]);
    shop.post("/v1/products", json!({"products": products})).await.ok();
    shop
}

fn buy(api: &Api, customer: &str, lines: &[(&str, u32)], confirm: bool) -> Request {
    api.post("/v1/reservations", with(order(lines), json!({"customer": customer, "confirm": confirm})))
}

async fn assert_has_all(api: &Api, customer: &str) {
    buy(api, customer, &[("A", 1)], false).await.refused(409, "customer_limit");
}

#[tokio::test]
async fn one_customer_racing_from_many_connections_never_passes_the_limit() {
    let shop = limited_shop().await;
    let other = shop.second_node(PROGRAM).await;
    let nodes = [&*shop, &other.api];
    let race = async |number: usize| {
        buy(nodes[number % 2], "ada", &[("A", 1)], number.is_multiple_of(3))
            .key(&number.to_string())
            .until_answered()
            .await
    };
    let (won, lost): (Vec<_>, _) =
        join_all((0..100).map(race)).await.into_iter().partition(|reply| reply.status == 201);
    assert_eq!(won.len(), 2);
    lost.into_iter().for_each(|reply| _ = reply.refused(409, "customer_limit"));
    buy(&shop, "bob", &[("A", 2)], true).await.ok();
    buy(&shop, "ada", &[("B", 50)], true).await.ok();
}

#[tokio::test]
async fn the_allowance_comes_back_on_release_and_cancel_and_not_on_shipping_or_return() {
    let shop = limited_shop().await;
    let hold = buy(&shop, "ada", &[("A", 2)], false).await.ok();
    assert_has_all(&shop, "ada").await;
    shop.step(&hold, "release", json!({})).await.ok();

    let sale = buy(&shop, "ada", &[("A", 2)], false).await.ok();
    shop.step(&sale, "confirm", json!({})).await.ok();
    assert_has_all(&shop, "ada").await;
    shop.step(&hold, "confirm", json!({"reacquire": true})).await.refused(409, "customer_limit");

    let one = json!({"lines": [{"sku": "A", "quantity": 1}]});
    shop.step(&sale, "cancel", one.clone()).await.ok();
    buy(&shop, "ada", &[("A", 2)], true).await.refused(409, "customer_limit");
    buy(&shop, "ada", &[("A", 1)], true).await.ok();

    shop.shipment_step(&sale, "west", "ship", json!({})).await.ok();
    shop.step(&sale, "returns", with(one, json!({"warehouse": "west"}))).await.ok();
    assert_has_all(&shop, "ada").await;
}

#[tokio::test]
async fn the_limit_holds_over_lines_amendments_untracked_products_and_nameless_orders() {
    let shop = limited_shop().await;
    buy(&shop, "ada", &[("A", 2), ("A", 1)], false).await.refused(409, "customer_limit");
    shop.hold(&[("A", 3)]).await.refused(409, "customer_limit");

    buy(&shop, "ada", &[("A", 1), ("CARD", 1)], true).await.ok();
    buy(&shop, "ada", &[("CARD", 1)], true).await.refused(409, "customer_limit");
    let hold = buy(&shop, "ada", &[("B", 1)], false).await.ok();
    let amend = |cart: Value| shop.put(&format!("/v1/reservations/{}", hold["id"].as_str().unwrap()), cart);
    amend(order(&[("A", 2)])).await.refused(409, "customer_limit");
    amend(order(&[("A", 1)])).await.ok();
    assert_has_all(&shop, "ada").await;
    amend(order(&[("B", 2)])).await.ok();
    buy(&shop, "ada", &[("A", 1)], true).await.ok();

    shop.post("/v1/products", json!({"products": [{"sku": "A", "customer_limit": 0}]})).await.invalid("customer_limit");
}

#[tokio::test]
async fn a_customer_at_the_limit_takes_no_units_from_others_even_for_a_moment() {
    let shop = limit(Shop::open(PROGRAM, &[("partitions", "8")]).await).await;
    let first = buy(&shop, "ada", &[("A", 2)], false).key("first").await.ok();
    let before = shop.events("").await;
    for attempt in 0..20 {
        buy(&shop, "ada", &[("A", 1), ("B", 1)], attempt % 2 == 0).await.refused(409, "customer_limit");
    }
    assert_eq!(shop.events("").await, before);
    assert_eq!(buy(&shop, "ada", &[("A", 2)], false).key("first").await.ok(), first);

    // Only the units that can be filled count.
    buy(&shop, "bob", &[("A", 1)], true).await.ok();
    shop.adjust("west", &[("A", -97)]).await.ok();
    let partly = with(order(&[("A", 2)]), json!({"customer": "bob", "allow_partial": true}));
    assert_eq!(shop.post("/v1/reservations", partly).await.ok()["unfilled"][0]["quantity"], 1);
}

#[tokio::test]
async fn a_hold_is_reacquired_under_the_limit_of_today() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 9)]).await;
    let limit = |units: u32| shop.post("/v1/products", json!({"products": [{"sku": "A", "customer_limit": units}]}));
    limit(5).await.ok();
    let hold = buy(&shop, "ada", &[("A", 5)], false).await.ok();
    shop.step(&hold, "release", json!({})).await.ok();
    limit(1).await.ok();
    shop.step(&hold, "confirm", json!({"reacquire": true})).await.refused(409, "customer_limit");
    assert_eq!(shop.levels("east", "A").await, [9, 0, 0]);
}
