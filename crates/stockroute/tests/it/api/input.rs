use serde_json::{Value, json};
use stockroute_testkit::order;

use crate::{shop, with};

#[tokio::test]
async fn a_bad_order_is_refused_by_name_and_changes_nothing() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let line = |quantity: Value| json!({"lines": [{"sku": "A", "quantity": quantity}]});
    let to = |address: Value| json!({"destination": with(json!({"country": "US"}), address)});
    let cases = [
        (line(json!(0)), "lines[0].quantity"),
        (line(json!(-1)), "lines[0].quantity"),
        (line(json!(1_000_001)), "lines[0].quantity"),
        (line(json!(1e30)), "lines[0].quantity"),
        (line(json!(u64::MAX)), "lines[0].quantity"),
        (line(json!(1.5)), "lines[0].quantity"),
        (line(json!("1")), "lines[0].quantity"),
        (json!({"lines": []}), "lines"),
        (json!({"lines": vec![json!({"sku": "A", "quantity": 1}); 2001]}), "2000"),
        (json!({"lines": [{"sku": 7, "quantity": 1}]}), "lines[0].sku"),
        (json!({"lines": [{"sku": "A\u{0}", "quantity": 1}]}), "lines[0].sku"),
        (json!({"lines": [{"sku": "A", "quantity": 1, "colour": "red"}]}), "colour"),
        (to(json!({"lat": 91, "lon": 0})), "lat"),
        (to(json!({"country": "ZZ"})), "country"),
        (to(json!({"postal_code": "1\u{0}001"})), "postal_code"),
        (json!({"strategy": "best"}), "strategy"),
        (json!({"ttl_seconds": 0}), "ttl_seconds"),
        (json!({"ttl_seconds": 2_592_001}), "ttl_seconds"),
        (json!({"reference": "a\u{0}b"}), "reference"),
        (json!({"max_shipments": 0}), "max_shipments"),
        (json!({"coupon": "x"}), "coupon"),
    ];
    for (fields, named) in cases {
        shop.post("/v1/reservations", with(order(&[("A", 1)]), fields)).await.invalid(named);
    }
    let nan = r#"{"destination": {"country": "US", "lat": NaN, "lon": 0}, "lines": [{"sku": "A", "quantity": 1}]}"#;
    for (text, named) in
        [(nan, "lat"), ("{\"lines\": [", "JSON"), ("{} x", "destination"), ("[]", "object"), ("", "destination")]
    {
        shop.request("POST", "/v1/reservations").bytes(text).await.invalid(named);
    }
    shop.hold(&[("A", 1)]).key(&"k".repeat(256)).await.invalid("Idempotency-Key");
    assert_eq!(shop.cell("east", "A").await["version"], 1);
    assert_eq!(shop.all("/v1/reservations").await.len(), 0);
}

#[tokio::test]
async fn a_bad_stock_request_is_refused_by_name_and_changes_nothing() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let good = json!({"sku": "A", "delta": 1});
    let cases = [
        ("adjustments", json!({"lines": [good, {"sku": "B", "delta": 1_000_001}]}), "lines[1].delta"),
        ("adjustments", json!({"lines": [{"sku": "A", "delta": i64::MIN}]}), "lines[0].delta"),
        ("adjustments", json!({"lines": vec![&good; 10_001]}), "10000"),
        ("adjustments", json!({"lines": vec![json!({"sku": "A", "delta": 1_000_000}); 1000]}), "1000000000"),
        ("adjustments", json!({"lines": []}), "lines"),
        ("adjustments", json!({"lines": [good], "occurred_at": "2999-01-01T00:00:00Z"}), "occurred_at"),
        ("adjustments", json!({"lines": [good], "occurred_at": "0001-01-01T00:00:00Z"}), "occurred_at"),
        ("counts", json!({"counted_at": "now", "lines": [{"sku": "A", "on_hand": -1}]}), "lines[0].on_hand"),
        ("counts", json!({"counted_at": "now", "lines": [{"sku": "A", "on_hand": 1_000_000_001}]}), "on_hand"),
        ("counts", json!({"counted_at": "2020-01-01 10:00", "lines": [{"sku": "A", "on_hand": 1}]}), "counted_at"),
        ("counts", json!({"counted_at": "now", "lines": vec![json!({"sku": "A", "on_hand": 1}); 2]}), "lines[1].sku"),
    ];
    for (route, body, named) in cases {
        shop.post(&format!("/v1/warehouses/east/{route}"), body).await.invalid(named);
    }
    let patch = shop.request("PATCH", "/v1/warehouses/east/stock");
    patch.json(&json!({"lines": [{"sku": "A", "on_hand": 9}]})).await.invalid("on_hand");
    for (query, named) in [("limit=0", "limit"), ("limit=1001", "limit"), ("after=zz", "after"), ("page=2", "page")] {
        shop.get(&format!("/v1/warehouses/east/stock?{query}")).await.invalid(named);
    }
    assert_eq!(shop.all("/v1/warehouses/east/movements").await.len(), 1);
}

#[tokio::test]
async fn every_refusal_is_a_problem_document() {
    let shop = shop().await;
    shop.get("/v1/nothing").await.refused(404, "not_found");
    shop.get("/v1/reservations/17").await.refused(404, "not_found");
    shop.get("/v1/reservations/0193b1c2-0000-7000-8000-000000000000").await.refused(404, "not_found");
    shop.adjust("nowhere", &[("A", 1)]).await.refused(404, "not_found");
    shop.request("DELETE", "/v1/plans").await.refused(405, "method_not_allowed");
    shop.with_key("wrong").get("/v1/zones").await.refused(401, "unauthenticated");
    let refusal = shop.request("POST", "/v1/plans").bytes(vec![b' '; (8 << 20) + 1]).await.refused(413, "too_large");
    assert!(refusal["detail"].as_str().unwrap().contains("8 MiB"));
}

#[tokio::test]
async fn a_body_of_too_many_objects_and_lists_is_refused_before_it_is_built() {
    let shop = shop().await;
    // The body, its address and its list are three more. Brackets in text are none.
    let put = |rate: &str, rates: usize| {
        let rates = vec![rate; rates].join(",");
        let body = format!(r#"{{"name": "\"{{[\\", "address": {{"country": "US"}}, "rates": [{rates}]}}"#);
        shop.request("PUT", "/v1/warehouses/east").bytes(body)
    };
    put("{}", 249_997).await.invalid("rates");
    for rate in ["{}", "[]"] {
        let refusal = put(rate, 249_998).await.refused(413, "too_large");
        assert!(refusal["detail"].as_str().unwrap().contains("250000 objects and lists"));
    }
}

#[tokio::test]
async fn any_text_is_a_sku() {
    let shop = shop().await;
    let skus = ["007", "7", "a:b{c}", "'; DROP TABLE cells; --", "50% & more?", "a/b", "한글 😀", "\\\"", "=1+1", "_"];
    shop.warehouse("east", "08817", 100, &skus.map(|sku| (sku, 2))).await;
    let hold = shop.hold(&skus.map(|sku| (sku, 1))).await.ok();
    shop.step(&hold, "confirm", json!({})).await.ok();
    for sku in skus {
        assert_eq!(shop.levels("east", sku).await, [2, 0, 1], "{sku}");
    }
    let mut sorted = skus;
    sorted.sort_unstable();
    let listed = shop.all("/v1/warehouses/east/stock?limit=3").await;
    assert_eq!(listed.iter().map(|cell| cell["sku"].as_str().unwrap()).collect::<Vec<_>>(), sorted);
    for (search, found) in [("%25", 1), ("_", 1), ("7", 2), ("drop", 1)] {
        assert_eq!(shop.all(&format!("/v1/warehouses/east/stock?search={search}")).await.len(), found, "{search}");
    }
}

#[tokio::test]
async fn a_refusal_says_what_the_field_should_hold() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let plan = |fields| shop.post("/v1/plans", with(order(&[("A", 1)]), fields));
    let put = |fields| shop.put("/v1/warehouses/east", with(json!({"address": {"country": "US"}}), fields));
    let late = json!({"occurred_at": "now", "lines": [{"sku": "A", "delta": 1}]});
    let cases = [
        (plan(json!({"strategy": null})), "strategy: must be a string"),
        (plan(json!({"deliver_by": "2030-01-01T00:00:00Z"})), "deliver_by: must be a date such as 2026-03-01"),
        (plan(json!({"destination": "US"})), "destination: invalid type: string \"US\", expected an object"),
        (plan(json!({"lines": 1})), "lines: invalid type: integer `1`, expected a list"),
        (
            put(json!({"cutoff_time": "2pm"})),
            "cutoff_time: must be a time on the 24-hour clock, such as 14:00, with no offset: the zone goes in time_zone",
        ),
        (put(json!({"holidays": ["12/25/2026"]})), "holidays[0]: must list dates such as 2026-03-01"),
        (put(json!({"rates": [{"per_km": "1"}]})), "rates[0].per_km: invalid type: string \"1\", expected a number"),
        (
            shop.post("/v1/warehouses/east/adjustments", late),
            "occurred_at: must be a time with its offset, such as 2026-03-01T09:30:00Z",
        ),
        (shop.get("/v1/reservations?status=held&status=expired"), "status: may be given only once"),
    ];
    for (request, detail) in cases {
        assert_eq!(request.await.refused(422, "invalid_request")["detail"], detail);
    }
    plan(json!({"max_shipments": -1})).await.invalid("expected a whole number");
    plan(json!({"occurred_at": "now"})).await.invalid("unknown field `occurred_at`");
    assert_eq!(
        shop.hold(&[("A", 6), ("B", 1)]).await.refused(409, "insufficient_stock")["detail"],
        "there is too little stock of A: 6 ordered, and 5 can be shipped there; `shortages` lists 1 more. \
         B: No warehouse has ever had this SKU; check its spelling and its case"
    );
}
