//! The console's files, and the routes that it was the first to need. Its pages are tested in `crates/api/console`.

use serde_json::{Value, json};
use stockroute_testkit::{Node, RedisServer, eventually};

use crate::{PROGRAM, in_turn, shop};

#[tokio::test]
async fn the_console_is_served_without_a_key_and_under_a_strict_policy() {
    let shop = shop().await;
    let visitor = shop.with_key("none");
    let page = visitor.get("/").await;
    assert_eq!((page.status, page.headers["content-type"].to_str().unwrap()), (200, "text/html"));
    let policy = page.headers["content-security-policy"].to_str().unwrap();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{policy}");

    let tag = page.headers["etag"].to_str().unwrap();
    for known in [tag, &format!("\"old\", W/{tag}")] {
        let again = visitor.get("/").header("if-none-match", known).await;
        assert_eq!((again.status, again.text.as_str()), (304, ""));
    }
    assert_eq!(visitor.get("/").header("if-none-match", "\"old\"").await.status, 200);
    assert_eq!(visitor.get("/console/main.js").await.headers["content-type"], "text/javascript");
    for outside in ["/console/nothing.js", "/console/..%2Fpackage.json"] {
        visitor.get(outside).await.refused(404, "not_found");
    }
}

#[tokio::test]
async fn a_timeline_has_each_step_with_the_reservation_as_it_left_it() {
    let shop = shop().await;
    shop.warehouse("east", "08817", 500, &[("A", 5)]).await;
    let hold = in_turn(shop.hold(&[("A", 2)])).await;
    let other = shop.hold(&[("A", 1)]).await.ok();
    shop.step(&hold, "confirm", json!({})).await.ok();
    shop.shipment_step(&hold, "east", "ship", json!({})).await.ok();

    let path = format!("/v1/reservations/{}/events", hold["id"].as_str().unwrap());
    let first = shop.get(&path).query(&[("limit", "2")]).await.ok();
    let rest = shop.get(&path).query(&[("after", first["next"].as_str().unwrap())]).await.ok();
    let entries = [&first, &rest].into_iter().flat_map(|page| page["items"].as_array().unwrap());
    let steps: Value = entries.map(|entry| json!([entry["step"], entry["reservation"]["status"]])).collect();
    assert_eq!(steps, json!([["held", "held"], ["confirmed", "confirmed"], ["shipped", "fulfilled"]]));
    assert_eq!(first["items"][0]["reservation"], hold);
    shop.get("/v1/reservations/00000000-0000-4000-8000-000000000000/events").await.refused(404, "not_found");

    let newest = shop.get("/v1/reservations?newest_first=true&limit=1").await.ok();
    let older = shop.get(&format!("/v1/reservations?newest_first=true&after={}", newest["next"].as_str().unwrap()));
    assert_eq!([&newest["items"][0]["id"], &older.await.ok()["items"][0]["id"]], [&other["id"], &hold["id"]]);
}

#[tokio::test]
async fn a_footprint_lies_in_its_zone_and_is_thinned_to_a_bound() {
    let shop = shop().await;
    let colorado = json!({"include": [{"country": "US", "subdivisions": ["CO"]}]});
    shop.put("/v1/zones/co", colorado).await.ok();
    shop.put("/v1/zones/us", json!({"include": [{"country": "US"}]})).await.ok();
    let points = async |zone: &str| -> Vec<[f64; 2]> {
        serde_json::from_value(shop.get(&format!("/v1/zones/{zone}/footprint")).await.ok()["points"].take()).unwrap()
    };
    let state = points("co").await;
    assert!(state.len() > 300);
    assert!(state.iter().all(|[lon, lat]| (-109.1..-102.0).contains(lon) && (36.9..41.1).contains(lat)));
    assert!((1_000..=4_000).contains(&points("us").await.len()));
    shop.get("/v1/zones/nowhere/footprint").await.refused(404, "not_found");
}

#[tokio::test]
async fn the_status_answers_while_redis_is_down_and_says_so() {
    let mut redis = RedisServer::start(&[]);
    let node = Node::start(PROGRAM, &[("redis-url", &redis.url())]).await;
    let when = async |condition: &str| {
        let is_so = async || {
            Some(node.api.get("/v1/status").await.ok())
                .filter(|status| status["partitions"][0]["condition"] == condition)
        };
        eventually(condition, is_so).await
    };
    let status = when("open").await;
    assert_eq!((&status["version"], &status["ledger"]["up"]), (&json!(env!("CARGO_PKG_VERSION")), &json!(true)));
    assert!(status["partitions"][0]["backlog_bytes"].is_u64() && status["partitions"][0]["fault"].is_null());

    redis.kill();
    let partition = &when("unavailable").await["partitions"][0];
    assert!(partition["backlog_bytes"].is_null() && partition["fault"].is_string(), "{partition}");
}
