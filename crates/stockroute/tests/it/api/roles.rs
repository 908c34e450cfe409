use std::collections::BTreeSet;

use serde_json::{Value, json};
use stockroute_testkit::{Api, eventually, order};

use crate::{PROGRAM, parcels, shop, supply, with};

/// Every route, with the roles besides `admin` that may call it.
const ROUTES: &[(&str, &str)] = &[
    ("get /v1/whoami", "checkout seller warehouse logistics storefront"),
    ("get /v1/status", ""),
    ("get /v1/keys", ""),
    ("post /v1/keys", ""),
    ("get /v1/keys/{id}", ""),
    ("delete /v1/keys/{id}", ""),
    ("get /v1/sellers", ""),
    ("get /v1/sellers/{id}", "seller"),
    ("patch /v1/sellers/{id}", ""),
    ("delete /v1/sellers/{id}", ""),
    ("post /v1/warehouses/{id}/deletions", "seller warehouse"),
    ("get /v1/zones", "seller logistics"),
    ("get /v1/zones/{id}", "seller logistics"),
    ("get /v1/zones/{id}/footprint", "seller logistics"),
    ("post /v1/zone-previews", ""),
    ("get /v1/places", "checkout seller logistics"),
    ("get /v1/skus", "checkout seller warehouse logistics"),
    ("get /v1/delivery-times", "checkout seller logistics"),
    ("put /v1/zones/{id}", ""),
    ("delete /v1/zones/{id}", ""),
    ("get /v1/channels", "seller logistics"),
    ("get /v1/channels/{id}", "seller logistics"),
    ("put /v1/channels/{id}", ""),
    ("delete /v1/channels/{id}", ""),
    ("get /v1/warehouses/{id}/allocations", "seller warehouse logistics"),
    ("patch /v1/warehouses/{id}/allocations", "seller warehouse"),
    ("get /v1/carriers", "seller logistics"),
    ("get /v1/carriers/{id}", "seller logistics"),
    ("put /v1/carriers/{id}", ""),
    ("delete /v1/carriers/{id}", ""),
    ("get /v1/rate-cards", "seller logistics"),
    ("get /v1/rate-cards/{id}", "seller logistics"),
    ("put /v1/rate-cards/{id}", ""),
    ("delete /v1/rate-cards/{id}", ""),
    ("post /v1/rate-cards/{id}/imports", ""),
    ("get /v1/zone-charts", "seller logistics"),
    ("get /v1/zone-charts/{id}", "seller logistics"),
    ("put /v1/zone-charts/{id}", ""),
    ("delete /v1/zone-charts/{id}", ""),
    ("post /v1/zone-charts/{id}/imports", ""),
    ("get /v1/products", "seller"),
    ("post /v1/products", "seller"),
    ("get /v1/products/{sku}", "seller"),
    ("put /v1/products/{sku}", "seller"),
    ("delete /v1/products/{sku}", "seller"),
    ("get /v1/warehouses", "seller warehouse logistics"),
    ("get /v1/warehouses/{id}", "seller warehouse logistics"),
    ("put /v1/warehouses/{id}", "seller"),
    ("delete /v1/warehouses/{id}", "seller"),
    ("get /v1/warehouses/{id}/stock", "seller warehouse logistics"),
    ("patch /v1/warehouses/{id}/stock", "seller warehouse"),
    ("post /v1/warehouses/{id}/adjustments", "seller warehouse"),
    ("post /v1/warehouses/{id}/counts", "seller warehouse"),
    ("get /v1/warehouses/{id}/movements", "seller warehouse logistics"),
    ("get /v1/warehouses/{id}/shipments", "seller warehouse logistics"),
    ("post /v1/warehouses/{id}/reroute", ""),
    ("get /v1/warehouses/{id}/moves", "seller warehouse logistics"),
    ("post /v1/warehouses/{id}/moves", "seller warehouse"),
    ("get /v1/warehouses/{id}/inbounds", "seller warehouse logistics"),
    ("get /v1/warehouses/{id}/inbounds/{inbound}", "seller warehouse logistics"),
    ("put /v1/warehouses/{id}/inbounds/{inbound}", "seller warehouse"),
    ("delete /v1/warehouses/{id}/inbounds/{inbound}", "seller warehouse"),
    ("post /v1/warehouses/{id}/inbounds/{inbound}/receive", "seller warehouse"),
    ("post /v1/warehouses/{id}/inbounds/{inbound}/close", "seller warehouse"),
    ("post /v1/inbounds/imports", "seller warehouse"),
    ("get /v1/incoming", "checkout seller logistics"),
    ("get /v1/warehouses/{id}/transfers", "seller warehouse logistics"),
    ("post /v1/transfers", "seller warehouse"),
    ("get /v1/transfers/{id}", "seller warehouse logistics"),
    ("post /v1/transfers/{id}/ship", "seller warehouse"),
    ("post /v1/transfers/{id}/cancel", "seller warehouse"),
    ("post /v1/erasures", ""),
    ("get /v1/stock/busiest", ""),
    ("get /v1/stock/spreads", ""),
    ("put /v1/warehouses/{id}/stock/{sku}/spread", ""),
    ("delete /v1/warehouses/{id}/stock/{sku}/spread", ""),
    ("post /v1/stock/imports", "seller warehouse"),
    ("post /v1/stock/imports/columns", "seller warehouse"),
    ("get /v1/stock/export", "seller warehouse logistics"),
    ("get /v1/reservations/export", ""),
    ("get /v1/reports/fulfillment", "seller warehouse logistics"),
    ("get /v1/reports/shortages", "seller logistics"),
    ("get /v1/availability", "checkout seller logistics storefront"),
    ("get /v1/promises", "checkout seller logistics storefront"),
    ("get /v1/pickup", "checkout seller logistics storefront"),
    ("get /v1/coverage", "checkout seller logistics"),
    ("get /v1/warehouses/{id}/thresholds", "seller warehouse logistics"),
    ("patch /v1/warehouses/{id}/thresholds", "seller warehouse"),
    ("get /v1/events", "seller warehouse"),
    ("get /v1/webhooks", "seller"),
    ("post /v1/webhooks", "seller"),
    ("get /v1/webhooks/{id}", "seller"),
    ("patch /v1/webhooks/{id}", "seller"),
    ("delete /v1/webhooks/{id}", "seller"),
    ("get /v1/webhooks/{id}/deliveries", "seller"),
    ("post /v1/webhooks/{id}/replay", "seller"),
    ("get /v1/sinks", ""),
    ("get /v1/sinks/{id}", ""),
    ("delete /v1/sinks/{id}", ""),
    ("get /v1/sinks/{id}/deliveries", ""),
    ("post /v1/sinks/{id}/replay", ""),
    ("post /v1/sinks/{id}/resync", ""),
    ("post /v1/plans", "checkout"),
    ("post /v1/quotes", "checkout"),
    ("get /v1/reservations", "checkout"),
    ("post /v1/reservations", "checkout"),
    ("get /v1/reservations/{id}", "checkout seller warehouse"),
    ("get /v1/reservations/{id}/events", "checkout"),
    ("put /v1/reservations/{id}", "checkout"),
    ("post /v1/reservations/{id}/confirm", "checkout"),
    ("post /v1/reservations/{id}/release", "checkout"),
    ("post /v1/reservations/{id}/extend", "checkout"),
    ("post /v1/reservations/{id}/cancel", "checkout"),
    ("post /v1/reservations/{id}/edit", "checkout"),
    ("post /v1/reservations/{id}/pause", "checkout"),
    ("post /v1/reservations/{id}/resume", "checkout"),
    ("post /v1/reservations/{id}/shipments/{shipment}/move", "checkout"),
    ("post /v1/reservations/{id}/shipments/{shipment}/accept", "checkout seller warehouse"),
    ("post /v1/reservations/{id}/shipments/{shipment}/ready", "checkout seller warehouse"),
    ("post /v1/reservations/imports", ""),
    ("post /v1/reservations/{id}/returns", "checkout seller warehouse"),
    ("post /v1/reservations/{id}/shipments/{shipment}/ship", "checkout seller warehouse"),
    ("post /v1/reservations/{id}/shipments/{shipment}/reject", "checkout seller warehouse"),
];

/// The method and path of each operation under `/v1`.
async fn documented(api: &Api) -> BTreeSet<String> {
    let document = api.with_key("").get("/openapi.json").await.ok();
    let paths = document["paths"].as_object().unwrap().iter().filter(|(path, _)| path.starts_with("/v1/"));
    paths
        .flat_map(|(path, item)| item.as_object().unwrap().keys().map(move |method| format!("{method} {path}")))
        .collect()
}

fn sellers_warehouse(cost: u32) -> Value {
    json!({"address": {"country": "US", "postal_code": "30336"}, "rates": [{"per_shipment": cost}]})
}

/// A seller with one warehouse, `NAME-1`, which has five `MUG`.
async fn seller(admin: &Api, name: &str, cost: u32) -> Api {
    let key =
        admin.post("/v1/keys", json!({"name": format!("{name}-erp"), "role": "seller", "seller": name})).await.ok();
    let api = admin.with_key(key["key"].as_str().unwrap());
    api.put(&format!("/v1/warehouses/{name}-1"), sellers_warehouse(cost)).await.ok();
    api.adjust(&format!("{name}-1"), &[("MUG", 5)]).await.ok();
    api
}

fn sale(lines: Value) -> Value {
    with(order(&[]), json!({"confirm": true, "customer": "ada", "lines": lines}))
}

#[tokio::test]
async fn every_route_admits_just_its_roles() {
    let shop = shop().await;
    assert_eq!(documented(&shop).await, ROUTES.iter().map(|(route, _)| route.to_string()).collect());
    shop.warehouse("east", "08817", 100, &[]).await;
    let mut callers = vec![("admin", shop.clone()), ("nobody", shop.with_key("wrong"))];
    for (role, scope) in [
        ("checkout", json!({})),
        ("seller", json!({"seller": "acme"})),
        ("warehouse", json!({"warehouses": ["east"]})),
        ("logistics", json!({})),
        ("storefront", json!({})),
    ] {
        callers.push((role, shop.as_role(with(json!({"role": role}), scope)).await));
    }
    let document = shop.get("/openapi.json").await.ok();
    for (route, allowed) in ROUTES {
        let (method, path) = route.split_once(' ').unwrap();
        let if_it_takes_returns = (*route == "get /v1/reservations").then_some("warehouse");
        let roles = Vec::from_iter(["admin"].into_iter().chain(allowed.split_whitespace()).chain(if_it_takes_returns));
        assert_eq!(document["paths"][path][method]["x-roles"], json!(roles), "{route}");
        let path = path.replace(['{', '}'], "");
        for (role, api) in &callers {
            let status = api.request(method, &path).await.status;
            match *role {
                "nobody" => assert_eq!(status, 401, "{route}"),
                role if role == "admin" || allowed.contains(role) => {
                    assert!(![401, 403, 405].contains(&status) && status < 500, "{role}: {route}: {status}");
                }
                role => assert_eq!(status, 403, "{role}: {route}"),
            }
        }
    }
}

#[tokio::test]
async fn no_route_shows_or_changes_what_is_anothers() {
    let shop = shop().await;
    let (acme, rival) = (seller(&shop, "acme", 100).await, seller(&shop, "rival", 100).await);
    rival.adjust("rival-1", &[("SECRET", 1)]).await.ok();
    rival.post("/v1/products", json!({"products": [{"sku": "SECRET"}]})).await.ok();
    let order =
        shop.post("/v1/reservations", sale(json!([{"sku": "SECRET", "quantity": 1, "seller": "rival"}]))).await.ok();
    supply::expect(&rival, "rival-1/SECRET-PO", 3, &[("SECRET", 5)]).await.ok();
    rival.put("/v1/warehouses/rival-2", sellers_warehouse(1)).await.ok();
    rival.adjust("rival-2", &[("SECRET", 1)]).await.ok();
    let ends = json!({"from": "rival-2", "to": "rival-1", "expected_on": supply::day(3)});
    let transfer = rival.post("/v1/transfers", with(supply::lines(&[("SECRET", 1)]), ends)).await.ok();
    let before = (shop.all("/v1/warehouses/rival-1/movements").await, shop.get("/v1/warehouses/rival-1").await.ok());

    let wms = shop.as_role(json!({"role": "warehouse", "warehouses": ["acme-1"]})).await;
    for route in documented(&shop).await {
        let (method, path) = route.split_once(' ').unwrap();
        let id = match path.split('/').nth(2) {
            Some("reservations") => order["id"].as_str().unwrap(),
            Some("transfers") => transfer["id"].as_str().unwrap(),
            _ => "rival-1",
        };
        let target = path.replace("{id}", id).replace("{sku}", "SECRET").replace("{inbound}", "SECRET-PO");
        let target = target.replace("{shipment}", order["shipments"][0]["id"].as_str().unwrap());
        let body = match (method, path.rsplit('/').next().unwrap()) {
            ("put", "{inbound}") => json!({"expected_on": "2030-01-01", "lines": [{"sku": "MUG", "quantity": 1}]}),
            ("put", "{sku}") => json!({"sku": "SECRET", "seller": "rival"}),
            ("put", _) => sellers_warehouse(1),
            (_, "adjustments") => json!({"lines": [{"sku": "MUG", "delta": 1}]}),
            (_, "counts") => json!({"counted_at": "now", "lines": [{"sku": "MUG", "on_hand": 1}]}),
            (_, "stock") => json!({"lines": [{"sku": "MUG", "safety_stock": 1}]}),
            (_, "moves") => json!({"from": "sellable", "to": "damaged", "lines": [{"sku": "SECRET", "quantity": 1}]}),
            (_, "allocations") => json!({"lines": [{"sku": "SECRET", "channel": "shop", "cap": null}]}),
            (_, "deletions") => json!({"skus": ["SECRET"]}),
            (_, "thresholds") => json!({"lines": [{"sku": "MUG", "low_stock_threshold": 1}]}),
            (_, "returns") => json!({"warehouse": "acme-1", "lines": [{"line": 0, "quantity": 1}]}),
            _ => json!({}),
        };
        for api in [&acme, &wms] {
            let reply = api.request(method, &target).json(&body).await;
            if path.contains('{') {
                assert!([403, 404].contains(&reply.status), "{route}: {}", reply.text);
            } else {
                assert!(!reply.text.contains("rival") && !reply.text.contains("SECRET"), "{route}: {}", reply.text);
            }
        }
    }
    acme.get("/v1/stock/export?warehouse=rival-1").await.refused(404, "not_found");
    acme.get("/v1/products?seller=rival").await.refused(403, "forbidden");
    let import = async |warehouse: &str| {
        let file = format!("warehouse,sku,qty\n{warehouse},MUG,0\n");
        acme.request("POST", "/v1/stock/imports?counted_at=2026-01-01T00:00:00Z")
            .bytes(file)
            .await
            .text
            .replace(warehouse, "")
    };
    assert_eq!(import("rival-1").await, import("absent-1").await);
    let after = (shop.all("/v1/warehouses/rival-1/movements").await, shop.get("/v1/warehouses/rival-1").await.ok());
    assert_eq!(after, before);
}

#[tokio::test]
async fn a_warehouse_stays_its_sellers() {
    let shop = shop().await;
    let (acme, rival) = (seller(&shop, "acme", 100).await, seller(&shop, "rival", 100).await);
    let put = |fields| acme.put("/v1/warehouses/acme-1", with(sellers_warehouse(1), fields));
    put(json!({"seller": "rival"})).await.refused(403, "forbidden");
    assert_eq!(put(json!({"seller": null})).await.ok()["seller"], "acme");
    acme.post("/v1/products", json!({"products": [{"sku": "X", "seller": "rival"}]})).await.refused(403, "forbidden");

    // Its history would come with the id.
    acme.adjust("acme-1", &[("MUG", -5)]).await.ok();
    acme.request("DELETE", "/v1/warehouses/acme-1").await.ok();
    let refusal = rival.put("/v1/warehouses/acme-1", sellers_warehouse(1)).await.refused(404, "not_found");
    assert!(refusal["detail"].as_str().unwrap().contains("choose another"));
    let for_rival = with(sellers_warehouse(1), json!({"seller": "rival"}));
    shop.put("/v1/warehouses/acme-1", for_rival.clone()).await.refused(409, "invalid_state");
    assert_eq!(put(json!({})).await.status, 201);
    assert_eq!(shop.put("/v1/warehouses/acme-1", for_rival).await.ok()["seller"], "rival");
}

#[tokio::test]
async fn a_seller_sees_and_moves_only_its_part_of_a_shared_order() {
    let shop = shop().await;
    let (acme, rival) = (seller(&shop, "acme", 100).await, seller(&shop, "rival", 777).await);
    rival.adjust("rival-1", &[("SECRET", 1)]).await.ok();
    shop.post("/v1/products", json!({"products": [{"sku": "MUG"}]})).await.ok();
    let lines = json!([{"sku": "MUG", "quantity": 2, "seller": "*"}, {"sku": "SECRET", "quantity": 1, "seller": "rival"},
        {"sku": "MUG", "quantity": 5, "seller": "acme"}]);
    shop.post("/v1/reservations", sale(lines)).await.ok();
    acme.adjust("acme-1", &[("MUG", 2)]).await.ok();
    rival.adjust("rival-1", &[("SECRET", 1), ("MUG", -3)]).await.ok();
    let lines =
        json!([{"sku": "MUG", "quantity": 2, "seller": "*"}, {"sku": "SECRET", "quantity": 1, "seller": "rival"}]);
    let order = shop.post("/v1/reservations", sale(lines)).await.ok();
    assert_eq!(parcels(&order), "acme-1: 2 MUG; rival-1: 1 SECRET");

    acme.shipment_step(&order, "rival-1", "reject", json!({})).await.refused(404, "not_found");
    rival.adjust("rival-1", &[("MUG", 1)]).await.ok();
    let one = json!([{"sku": "MUG", "quantity": 1}]);
    let answers = [
        (200, acme.reread(&order).await),
        (409, acme.shipment_step(&order, "acme-1", "ship", json!({"expected_version": 9})).await),
        (409, acme.shipment_step(&order, "acme-1", "reject", json!({})).await),
        (200, acme.shipment_step(&order, "acme-1", "reject", json!({"lines": one, "reason": "acme broke it"})).await),
        (200, acme.shipment_step(&order, "acme-1", "ship", json!({})).await),
        (200, acme.step(&order, "returns", json!({"warehouse": "acme-1", "lines": one})).await),
        (200, acme.get("/v1/warehouses/acme-1/shipments?status=shipped").await),
    ];
    for (status, reply) in answers {
        assert_eq!(reply.status, status, "{}", reply.text);
        for secret in ["rival", "SECRET", ":777", ":877", "\"ada\"", "\"available\""] {
            assert!(!reply.text.contains(secret), "{secret} in {}", reply.text);
        }
    }
    for reply in [rival.reread(&order).await, rival.get("/v1/warehouses/rival-1/movements").await] {
        assert!(reply.status == 200 && !reply.text.contains("acme"), "{}", reply.text);
    }
}

#[tokio::test]
async fn one_sellers_idempotency_key_means_nothing_to_another() {
    let shop = shop().await;
    for name in ["acme", "rival"] {
        let products = json!({"products": [{"sku": name}]});
        let reply = seller(&shop, name, 100).await.post("/v1/products", products).key("1").await;
        assert_eq!((reply.status, reply.is_replay()), (200, false));
    }
}

#[tokio::test]
async fn a_key_is_shown_once_and_revoked_on_every_node() {
    let shop = shop().await;
    let other = shop.second_node(PROGRAM).await;
    shop.post("/v1/keys", json!({"name": "x", "role": "seller"})).await.invalid("seller");
    shop.post("/v1/keys", json!({"name": "x", "role": "warehouse", "warehouses": ["none"]})).await.invalid("none");
    let made = shop.post("/v1/keys", json!({"name": "web", "role": "checkout"})).await.ok();
    let (path, secret) = (format!("/v1/keys/{}", made["id"].as_str().unwrap()), made["key"].as_str().unwrap());
    assert!(!shop.get("/v1/keys").await.text.contains(secret) && !shop.get(&path).await.text.contains(secret));

    let is = async |api: &Api, status| (api.with_key(secret).get("/v1/whoami").await.status == status).then_some(());
    eventually("the other node knows the key", async || is(&other.api, 200).await).await;
    shop.request("DELETE", &path).await.ok();
    assert!(is(&shop, 401).await.is_some());
    eventually("the other node drops the key", async || is(&other.api, 401).await).await;
}

#[tokio::test]
async fn a_key_past_its_rate_is_told_to_wait_and_slows_no_other() {
    let shop = shop().await;
    let (slow, usual) = (json!({"role": "logistics", "rate_limit": 1}), json!({"role": "seller", "seller": "acme"}));
    let (slow, usual) = (shop.as_role(slow).await, shop.as_role(usual).await);
    let limited =
        eventually("the limit is met", async || Some(slow.get("/v1/zones").await).filter(|reply| reply.status != 200))
            .await;
    assert_eq!(limited.headers["retry-after"], "1");
    limited.refused(429, "rate_limited");
    assert_eq!(usual.get("/v1/whoami").await.ok()["rate_limit"], 500);
    eventually("the limit passes", async || (slow.get("/v1/zones").await.status == 200).then_some(())).await;
}
