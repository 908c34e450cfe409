//! Quotas, suspension and removal.

use futures_util::future::join_all;
use serde_json::{Value, json};
use stockroute_testkit::{Api, Reply, Request, eventually, order};

use crate::{PROGRAM, shop, with};

fn warehouse(services: &[&str]) -> Value {
    let rates: Vec<_> = services.iter().map(|service| json!({"service": service})).collect();
    json!({"address": {"country": "US", "postal_code": "30336"}, "rates": rates})
}

/// The seller `acme`, whose warehouse `shed` has five `MUG`.
async fn acme(admin: &Api) -> Api {
    let seller = admin.as_role(json!({"role": "seller", "seller": "acme"})).await;
    seller.put("/v1/warehouses/shed", warehouse(&["standard"])).await.ok();
    seller.adjust("shed", &[("MUG", 5)]).await.ok();
    seller
}

fn edit(admin: &Api, body: Value) -> Request {
    admin.request("PATCH", "/v1/sellers/acme").json(&body)
}

async fn used(api: &Api, quota: &str) -> u64 {
    api.get("/v1/sellers/acme").await.ok()["quotas"][quota]["used"].as_u64().unwrap()
}

fn a_mug() -> Value {
    with(order(&[]), json!({"lines": [{"sku": "MUG", "quantity": 1, "seller": "acme"}]}))
}

#[track_caller]
fn over(reply: Reply, quota: &str) {
    let detail = reply.refused(409, "invalid_state")["detail"].to_string();
    assert!(detail.contains(&format!("the quota `{quota}`")), "{detail}");
}

#[tokio::test]
async fn each_quota_is_named_when_it_refuses_and_nothing_is_left_behind() {
    let shop = shop().await;
    let seller = acme(&shop).await;
    let products = json!({"products": [{"sku": "A"}, {"sku": "B"}]});
    let file = "/v1/stock/imports?warehouse=shed&counted_at=now";
    let growths = [
        ("warehouses", seller.put("/v1/warehouses/barn", warehouse(&[]))),
        (
            "warehouse_bytes",
            seller.put("/v1/warehouses/shed", with(warehouse(&["standard"]), json!({"name": "A longer name"}))),
        ),
        ("rates", seller.put("/v1/warehouses/shed", warehouse(&["standard", "standard"]))),
        ("services", seller.put("/v1/warehouses/shed", warehouse(&["standard", "express"]))),
        ("products", seller.post("/v1/products", products)),
        ("product_bytes", seller.post("/v1/products", json!({"products": [{"sku": "A", "tags": ["glass"]}]}))),
        ("cells", seller.adjust("shed", &[("MUG", 1), ("C", 0)])),
        ("cells", seller.post("/v1/warehouses/shed/counts", json!({"lines": [{"sku": "D", "on_hand": 1}]}))),
        (
            "cells",
            seller
                .request("PATCH", "/v1/warehouses/shed/stock")
                .json(&json!({"lines": [{"sku": "E", "unit_cost": 1}]})),
        ),
        ("cells", seller.request("POST", file).bytes("sku,qty\nMUG,1\nF,1\n")),
    ];
    for (quota, growth) in growths {
        let before = edit(&shop, json!({"quotas": {quota: used(&seller, quota).await}})).await.ok();
        let events = shop.events("").await.len();
        over(growth.try_send().await.unwrap(), quota);
        assert_eq!((seller.get("/v1/sellers/acme").await.ok(), shop.events("").await.len()), (before.clone(), events));

        let after = edit(&shop, json!({"quotas": {quota: null}})).await.ok();
        assert!(after["quotas"][quota]["limit"].as_u64() > before["quotas"][quota]["limit"].as_u64());
        growth.await.ok();
    }
}

#[tokio::test]
async fn a_seller_who_is_over_a_quota_still_works_on_every_node_and_can_shrink() {
    let shop = shop().await;
    let seller = acme(&shop).await;
    seller.put("/v1/warehouses/barn", warehouse(&["standard", "express"])).await.ok();
    edit(&shop, json!({"quotas": {"warehouses": 1, "cells": 0, "rates": 1, "services": 1}})).await.ok();
    let other = shop.second_node(PROGRAM).await;
    let seller = other.api.with_key(&seller.key);

    seller.adjust("shed", &[("MUG", 1)]).await.ok();
    other.api.post("/v1/reservations", a_mug()).await.ok();
    seller.put("/v1/warehouses/barn", warehouse(&["express"])).await.ok();
    over(seller.adjust("barn", &[("MUG", 1)]).await, "cells");
    let keeper = other.api.as_role(json!({"role": "warehouse", "warehouses": ["barn"]})).await;
    over(keeper.adjust("barn", &[("MUG", 1)]).await, "cells");
    other.api.adjust("barn", &[("MUG", 1)]).await.ok();
    assert_eq!([used(&seller, "cells").await, used(&seller, "rates").await], [2, 2]);
}

#[tokio::test]
async fn requests_that_race_do_not_pass_the_quota_of_cells() {
    let shop = shop().await;
    let seller = acme(&shop).await;
    edit(&shop, json!({"quotas": {"cells": 4}})).await.ok();
    let replies =
        join_all((0..20).map(|number| seller.adjust("shed", &[(&format!("S{number}"), 1)]).into_future())).await;
    assert_eq!((replies.iter().filter(|reply| reply.status == 200).count(), used(&seller, "cells").await), (3, 4));
}

#[tokio::test]
async fn requests_that_race_to_make_the_same_last_cell_all_pass() {
    let shop = shop().await;
    let seller = acme(&shop).await;
    edit(&shop, json!({"quotas": {"cells": 2}})).await.ok();
    for reply in join_all((0..8).map(|_| seller.adjust("shed", &[("CUP", 1)]).into_future())).await {
        reply.ok();
    }
    assert_eq!(seller.levels("shed", "CUP").await, [8, 0, 0]);
}

#[tokio::test]
async fn thresholds_that_have_no_cell_are_bounded_too() {
    let shop = shop().await;
    let seller = acme(&shop).await;
    edit(&shop, json!({"quotas": {"cells": 2}})).await.ok();
    let set = |sku: &str, level: u32| {
        let lines = json!({"lines": [{"sku": sku, "low_stock_threshold": level}]});
        seller.request("PATCH", "/v1/warehouses/shed/thresholds").json(&lines)
    };
    for (sku, level) in [("A", 1), ("B", 1), ("B", 2)] {
        set(sku, level).await.ok();
    }
    over(set("C", 1).await, "cells");
    set("A", 0).await.ok();
    set("C", 1).await.ok();
}

#[tokio::test]
async fn the_ids_of_deleted_warehouses_are_bounded_too() {
    let shop = shop().await;
    let seller = acme(&shop).await;
    edit(&shop, json!({"quotas": {"warehouses": 2}})).await.ok();
    for number in 1..20 {
        seller.put(&format!("/v1/warehouses/w{number}"), warehouse(&[])).await.ok();
        seller.request("DELETE", &format!("/v1/warehouses/w{number}")).await.ok();
    }
    over(seller.put("/v1/warehouses/w20", warehouse(&[])).await, "warehouses");
    seller.put("/v1/warehouses/w7", warehouse(&[])).await.ok();
}

#[tokio::test]
async fn a_seller_reads_only_its_own_quotas_and_a_mistake_is_named() {
    let shop = shop().await;
    let (seller, rival) = (acme(&shop).await, shop.as_role(json!({"role": "seller", "seller": "rival"})).await);
    assert_eq!(seller.get("/v1/sellers/acme").await.ok()["quotas"]["cells"], json!({"used": 1, "limit": 250_000}));
    rival.get("/v1/sellers/acme").await.refused(404, "not_found");
    assert_eq!(
        shop.all("/v1/sellers?limit=1").await.iter().map(|one| &one["id"]).collect::<Vec<_>>(),
        ["acme", "rival"]
    );
    edit(&shop, json!({"quotas": {"shelves": 1}})).await.invalid("shelves");
    edit(&shop, json!({"quotas": {"cells": -1}})).await.invalid("cells");
    shop.request("PATCH", "/v1/sellers/acne").json(&json!({"suspended": true})).await.refused(404, "not_found");
}

#[tokio::test]
async fn suspension_stops_keys_and_sales_until_it_ends() {
    let shop = shop().await;
    let seller = acme(&shop).await;
    let keeper = shop.as_role(json!({"role": "warehouse", "warehouses": ["shed"]})).await;
    let hold = shop.post("/v1/reservations", a_mug()).await.ok();
    let mut feed = seller.get("/v1/events?after=now").follow().await;
    let deliverable = async || {
        shop.get("/v1/availability?country=US&sku=MUG&seller=acme").await.ok()["items"][0]["deliverable"].clone()
    };
    assert_eq!(deliverable().await, 4);

    assert_eq!(edit(&shop, json!({"suspended": true})).await.ok()["suspended"], true);
    let other = shop.second_node(PROGRAM).await;
    for key in [&seller.key, &keeper.key] {
        for node in [&shop.node, &other] {
            assert!(
                node.api
                    .with_key(key)
                    .get("/v1/whoami")
                    .await
                    .refused(403, "forbidden")
                    .to_string()
                    .contains("suspended")
            );
        }
    }
    assert_eq!(feed.next().await, None);
    assert_eq!(deliverable().await, 0);
    other.api.post("/v1/reservations", a_mug()).await.refused(422, "unserviceable_destination");
    shop.step(&hold, "confirm", json!({})).await.ok();

    edit(&shop, json!({"suspended": false})).await.ok();
    assert_eq!(seller.levels("shed", "MUG").await, [5, 0, 1]);
    assert_eq!(deliverable().await, 4);
}

#[tokio::test]
async fn suspension_reaches_untracked_products_and_keys_that_serve_others_too() {
    let shop = shop().await;
    let seller = acme(&shop).await;
    shop.warehouse("east", "08817", 100, &[("TEA", 1)]).await;
    seller.post("/v1/products", json!({"products": [{"sku": "MUG", "tracked": false}]})).await.ok();
    let keeper = shop.as_role(json!({"role": "warehouse", "warehouses": ["east", "shed"]})).await;
    shop.post("/v1/reservations", a_mug()).await.ok();

    edit(&shop, json!({"suspended": true})).await.ok();
    shop.post("/v1/reservations", a_mug()).await.refused(422, "unserviceable_destination");
    keeper.adjust("shed", &[("MUG", 1)]).await.refused(403, "forbidden");
    keeper.adjust("east", &[("TEA", 1)]).await.ok();
}

#[tokio::test]
async fn removal_waits_for_suspension_and_open_orders_and_then_leaves_only_history() {
    let shop = stockroute_testkit::Shop::open(PROGRAM, &[("webhook-allow", "127.0.0.0/8")]).await;
    let seller = acme(&shop).await;
    shop.as_role(json!({"role": "warehouse", "warehouses": ["shed"]})).await;
    seller.post("/v1/products", json!({"products": [{"sku": "MUG"}]})).await.ok();
    seller.post("/v1/webhooks", json!({"url": format!("{}/healthz", shop.url), "types": ["stock.short"]})).await.ok();
    let sale = shop.post("/v1/reservations", with(a_mug(), json!({"confirm": true}))).await.ok();
    let remove = || shop.request("DELETE", "/v1/sellers/acme");

    assert!(remove().await.refused(409, "invalid_state").to_string().contains("suspend it first"));
    edit(&shop, json!({"suspended": true})).await.ok();
    assert_eq!(shop.all("/v1/webhooks").await[0]["enabled"], false);
    assert!(remove().await.refused(409, "invalid_state").to_string().contains(sale["id"].as_str().unwrap()));
    assert_eq!(shop.levels("shed", "MUG").await, [5, 0, 1]);

    shop.step(&sale, "cancel", json!({})).await.ok();
    remove().await.ok();
    for list in ["sellers", "warehouses", "products", "keys", "webhooks"] {
        assert_eq!(shop.all(&format!("/v1/{list}")).await, [] as [Value; 0], "{list}");
    }
    seller.get("/v1/whoami").await.refused(401, "unauthenticated");
    let reasons = eventually("its cell is deleted", async || {
        let events = shop.events("type=stock.changed").await;
        let reasons: Vec<_> = events.iter().map(|event| event["data"]["reason"].as_str().unwrap().to_owned()).collect();
        reasons.contains(&"deleted".into()).then_some(reasons)
    });
    assert_eq!(reasons.await, ["received", "confirmed", "cancelled", "removed", "deleted"]);
    shop.reread(&sale).await.ok();
}

#[tokio::test]
async fn a_cart_is_quoted_only_by_the_services_of_those_it_may_buy_from() {
    let shop = shop().await;
    let seller = acme(&shop).await;
    shop.warehouse("east", "08817", 100, &[("TEA", 1)]).await;
    shop.post("/v1/products", json!({"products": [{"sku": "TEA"}, {"sku": "MUG"}]})).await.ok();
    seller.put("/v1/warehouses/shed", warehouse(&["pigeon"])).await.ok();
    for (sku, from, expected) in [
        ("TEA", None, vec!["standard"]),
        ("TEA", Some("*"), vec!["standard"]),
        ("MUG", Some("*"), vec!["pigeon", "standard"]),
    ] {
        let cart = with(
            order(&[]),
            json!({"lines": [with(json!({"sku": sku, "quantity": 1}), from.map_or(json!({}), |from| json!({"seller": from})))]}),
        );
        let quotes = shop.post("/v1/quotes", cart).await.ok();
        assert_eq!(
            quotes["items"].as_array().unwrap().iter().map(|quote| &quote["service"]).collect::<Vec<_>>(),
            expected
        );
    }
}

#[tokio::test]
async fn a_seller_whose_zones_are_too_much_to_survey_reaches_a_part_and_changes_no_others_figure() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("MUG", 3)]).await;
    let circles: Vec<_> =
        (0..1_000).map(|at| json!({"center": {"lat": 26 + at % 22, "lon": -122 + at % 50}, "radius_km": 1})).collect();
    let rates = json!([{"zone": {"include": circles}}, {}]);
    shop.put("/v1/warehouses/shed", with(warehouse(&[]), json!({"seller": "acme", "rates": rates}))).await.ok();
    shop.adjust("shed", &[("MUG", 5)]).await.ok();
    let figures = async |region: &str| {
        let totals =
            shop.get(&format!("/v1/availability?sku=MUG&seller=*&country=US{region}")).await.ok()["items"][0].clone();
        ["deliverable", "partly_deliverable", "min_deliverable"].map(|figure| totals[figure].as_u64().unwrap())
    };
    assert_eq!(figures("").await, [3, 5, 3]);
    assert_eq!(figures("&subdivision=KS").await, [8, 0, 8]);
}
